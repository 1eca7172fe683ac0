//! A program that uses the released names still compiles and works.
#![allow(deprecated)]

use gridfall_draw::{Board, Colours, Film, Scene, Terminal, film};
use gridfall_grid::Grid;

struct Reversed<F>(F);

impl<F: film::Film> Film for Reversed<F> {
    fn scenes(&self) -> usize {
        self.0.scenes()
    }

    fn scene(&self, index: usize) -> Scene {
        self.0.scene((self.scenes() - 1).saturating_sub(index))
    }
}

#[test]
fn the_released_names_work() {
    let grid = Grid::from_rows(["AAX", "XBX", "CCC"]).unwrap();
    let reversed: Box<dyn Film> = Box::new(Reversed(film::walk(grid.clone())));
    let terminal = Terminal { width: 80, height: 24, colours: Colours::None };
    assert_eq!(terminal.draw(&reversed.still())[0], "Start in A");
    assert_eq!(Board::letters(&grid).rows(), 0..3);
}
