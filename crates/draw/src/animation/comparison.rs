//! The right run on an input, with its answer beside what a solution printed.

use std::time::Duration;

use gridfall_grid::{Grid, Pos};

use super::Animation;
use crate::board::Mark;
use crate::theme::Theme;
use crate::view::View;
use crate::{BoardView, Scene};

/// An answer of one long line is folded at this width.
const FOLD: usize = 12;
/// Stands where one output has nothing and the other has something.
const NOTHING: u8 = b' ';

struct Comparison<F> {
    run: F,
    verdict: String,
    outputs: [BoardView; 2],
    difference: String,
}

/// Plays `run`, and sets its `expected` output beside the `actual` one with the differences marked.
pub fn comparison<F: Animation>(
    run: F,
    verdict: &str,
    expected: &[u8],
    actual: &[u8],
) -> impl Animation + use<F> {
    let theme = Some(run.scene(0).boards[0].theme).filter(|&theme| theme != Theme::Puyos);
    let is_line = !expected.trim_ascii_end().contains(&b'\n');
    let [expected, actual] = [expected, actual].map(|output| lines(output, is_line));
    // A flood of output is cut off soon after the answer's end.
    let side = |measure: fn(&[&[u8]]) -> usize| {
        measure(&actual).clamp(measure(&expected), measure(&expected) + FOLD).max(1)
    };
    let width = side(|lines| lines.iter().map(|line| line.len()).max().unwrap_or(0));
    let height = side(|lines| lines.len());
    let [expected, actual] = [expected, actual].map(|lines| {
        let cell = |pos: Pos| lines.get(pos.row)?.get(pos.col).copied();
        Grid::from_fn(width, height, |pos| cell(pos).unwrap_or(NOTHING))
    });

    let differences = || expected.positions().filter(|&pos| expected[pos] != actual[pos]);
    let (first, whole) = (differences().next(), View::of(&expected));
    let view =
        first.filter(|_| whole.needs_close_up()).map_or(whole.clone(), |pos| whole.close_up(pos));
    let board = |title, output: &Grid| {
        let symbol =
            |pos| Some(output[pos]).filter(|byte| matches!(byte, b' '..=b'~')).unwrap_or(b'?');
        let board = BoardView::new(theme.unwrap_or(Theme::Letters), view.clone(), symbol);
        board.marked(differences(), Mark::Differs).titled(title)
    };
    let difference = match first {
        None => String::new(),
        Some(pos) if is_line => format!("character {}", pos.row * FOLD + pos.col + 1),
        Some(pos) => pos.to_string(),
    };
    let outputs = [board("Expected", &expected), board("Actual", &actual)];
    Comparison { run, verdict: verdict.into(), outputs, difference }
}

fn lines(output: &[u8], is_folded: bool) -> Vec<&[u8]> {
    let lines = output.trim_ascii_end().split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end);
    let length = if is_folded { FOLD } else { usize::MAX };
    lines
        .flat_map(|line| line.chunks(length).chain(line.is_empty().then_some(line)))
        .take(1 << 16)
        .collect()
}

impl<F: Animation> Animation for Comparison<F> {
    fn scenes(&self) -> usize {
        self.run.scenes()
    }

    fn scene(&self, index: usize) -> Scene {
        self.beside_outputs(self.run.scene(index))
    }

    fn still(&self) -> Scene {
        // A walk is best told by its whole path, and the others by how they begin.
        let is_walk = self.run.scene(0).boards[0].theme == Theme::Letters;
        self.beside_outputs(self.run.scene(if is_walk { usize::MAX } else { 0 }))
    }

    fn pace(&self) -> Duration {
        self.run.pace()
    }
}

impl<F> Comparison<F> {
    fn beside_outputs(&self, mut run: Scene) -> Scene {
        let input = run.boards.swap_remove(0).titled("Input");
        Scene::new(&self.verdict, [input].into_iter().chain(self.outputs.clone()))
            .fact("First difference", &self.difference)
            .fact("The right run", run.caption)
    }
}
