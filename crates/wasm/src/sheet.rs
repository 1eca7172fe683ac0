//! A project's cells as the editor sees them.

use std::cell::OnceCell;
use std::collections::HashSet;

use gridfall_grid::{Grid, Pos, Regions};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::fault::Fallible;
use crate::picture::{Area, Cell, Picture};
use crate::project::{MOST_CELLS, Project, rows_of};
use crate::send;

#[wasm_bindgen]
pub struct Sheet {
    project: Project,
    grid: Grid,
    /// The regions and their sizes.
    blocks: OnceCell<(Regions, Vec<usize>)>,
}

/// Something to paint with.
#[derive(Serialize, Tsify)]
pub struct Brush {
    symbol: char,
    name: String,
    svg: String,
}

/// An area of one symbol, named by one of its cells.
#[derive(Serialize, Tsify)]
pub struct Block {
    cell: Cell,
    size: usize,
}

#[wasm_bindgen]
impl Sheet {
    #[wasm_bindgen(constructor)]
    pub fn new(project: Ts<Project>) -> Fallible<Self> {
        let project = project.to_rust()?;
        Ok(Self { grid: project.grid()?, project, blocks: OnceCell::new() })
    }

    /// The most cells that a sheet may have.
    #[wasm_bindgen(js_name = mostCells)]
    pub fn most_cells() -> usize {
        MOST_CELLS
    }

    /// Takes in a row that has been painted on.
    #[wasm_bindgen(js_name = setRow)]
    pub fn set_row(&mut self, row: usize, symbols: &str) {
        symbols
            .bytes()
            .enumerate()
            .for_each(|(col, symbol)| self.grid[Pos::new(row, col)] = symbol);
        self.blocks.take();
    }

    /// The palette. Its last brush is the one that erases.
    pub fn brushes(&self) -> Fallible<Vec<Ts<Brush>>> {
        let tool = self.project.tool();
        let brush = |(symbol, name)| {
            let svg = tool.board(&Grid::filled(1, 1, symbol)).to_svg();
            send(Brush { symbol: char::from(symbol), name, svg })
        };
        tool.palette().into_iter().map(brush).collect()
    }

    /// All the cells, sampled if there are many.
    pub fn overview(&self) -> Fallible<Ts<Picture>> {
        send(Picture::from(&self.project.tool().board(&self.grid)))
    }

    /// The cells of `area`, which lies inside the sheet.
    pub fn picture(&self, area: Ts<Area>) -> Fallible<Ts<Picture>> {
        let area = area.to_rust()?;
        let part = Grid::from_fn(area.width, area.height, |pos| self.grid[area.place(pos)]);
        send(Picture { area, ..Picture::from(&self.project.tool().board(&part)) })
    }

    /// The blocks that show in `area`, each by its first cell there.
    pub fn blocks(&self, area: Ts<Area>) -> Fallible<Vec<Ts<Block>>> {
        let (area, (regions, sizes)) = (area.to_rust()?, self.labelled());
        let mut seen = HashSet::new();
        let cells = Grid::from_fn(area.width, area.height, |pos| area.place(pos));
        let firsts = cells.cells().iter().filter(|&&pos| seen.insert(regions.at(pos)));
        firsts.map(|&pos| send(Block { cell: pos.into(), size: sizes[regions.at(pos)] })).collect()
    }

    #[wasm_bindgen(js_name = blockSize)]
    pub fn block_size(&self, cell: Ts<Cell>) -> Fallible<usize> {
        let (regions, sizes) = self.labelled();
        Ok(sizes[regions.at(cell.to_rust()?.into())])
    }

    /// The rows with the whole block at `cell` painted in `symbol`.
    pub fn filled(&self, cell: Ts<Cell>, symbol: char) -> Fallible<Vec<String>> {
        let (regions, mut grid) = (&self.labelled().0, self.grid.clone());
        let block = regions.at(cell.to_rust()?.into());
        for run in regions.runs().filter(|run| run.region == block) {
            run.cols.for_each(|col| grid[Pos::new(run.row, col)] = symbol as u8);
        }
        rows_of(&grid)
    }

    fn labelled(&self) -> &(Regions, Vec<usize>) {
        self.blocks.get_or_init(|| {
            let regions = Regions::of(&self.grid);
            let sizes = regions.sizes();
            (regions, sizes)
        })
    }
}
