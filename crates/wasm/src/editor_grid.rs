//! A project's cells while they are being edited.

use std::cell::OnceCell;
use std::collections::HashSet;

use gridfall_grid::{Grid, Pos, Regions};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::convert::{from_js, to_js};
use crate::diagnostic::JsResult;
use crate::geometry::{Area, CellIndex};
use crate::project::Project;
use crate::rows::{MAX_CELLS, grid_to_rows};
use crate::scene::BoardDrawing;

/// A copy of the cells in WebAssembly's memory, so that a brush stroke passes only the rows that
/// it changes.
#[wasm_bindgen(js_name = Sheet)]
pub struct EditorGrid {
    project: Project,
    grid: Grid,
    /// The blocks and their sizes, found on first use and dropped when a row changes.
    blocks: OnceCell<(Regions, Vec<usize>)>,
}

/// A symbol of the palette, with a drawing of one cell of it.
#[derive(Serialize, Tsify)]
pub struct Brush {
    symbol: char,
    name: String,
    svg: String,
}

/// A connected region of one symbol, identified by one of its cells.
#[derive(Serialize, Tsify)]
pub struct Block {
    cell: CellIndex,
    size: usize,
}

#[wasm_bindgen(js_class = Sheet)]
impl EditorGrid {
    #[wasm_bindgen(constructor)]
    pub fn new(project: Ts<Project>) -> JsResult<Self> {
        let project = from_js(project)?;
        Ok(Self { grid: project.grid()?, project, blocks: OnceCell::new() })
    }

    /// The most cells that a grid may have.
    #[wasm_bindgen(js_name = mostCells)]
    pub fn max_cells() -> usize {
        MAX_CELLS
    }

    /// Replaces a row that has been painted on.
    #[wasm_bindgen(js_name = setRow)]
    pub fn set_row(&mut self, row: usize, symbols: &str) {
        symbols
            .bytes()
            .enumerate()
            .for_each(|(col, symbol)| self.grid[Pos::new(row, col)] = symbol);
        self.blocks.take();
    }

    /// The palette. Its last brush is the one that erases.
    pub fn brushes(&self) -> JsResult<Vec<Ts<Brush>>> {
        let tool = self.project.tool();
        let brush = |(symbol, name)| {
            let svg = tool.board(&Grid::filled(1, 1, symbol)).to_svg();
            to_js(&Brush { symbol: char::from(symbol), name, svg })
        };
        tool.palette().into_iter().map(brush).collect()
    }

    /// A drawing of all the cells, scaled down if there are many.
    pub fn overview(&self) -> JsResult<Ts<BoardDrawing>> {
        to_js(&BoardDrawing::from(&self.project.tool().board(&self.grid)))
    }

    /// A drawing of the cells of `area`, which lies inside the grid.
    #[wasm_bindgen(js_name = picture)]
    pub fn draw_area(&self, area: Ts<Area>) -> JsResult<Ts<BoardDrawing>> {
        let area = from_js(area)?;
        let part = Grid::from_fn(area.width, area.height, |pos| self.grid[area.to_absolute(pos)]);
        to_js(&BoardDrawing { area, ..BoardDrawing::from(&self.project.tool().board(&part)) })
    }

    /// The blocks that are visible in `area`, each by its first cell there.
    pub fn blocks(&self, area: Ts<Area>) -> JsResult<Vec<Ts<Block>>> {
        let (area, (regions, sizes)) = (from_js(area)?, self.blocks_and_sizes());
        let mut seen = HashSet::new();
        let cells = Grid::from_fn(area.width, area.height, |pos| area.to_absolute(pos));
        let firsts = cells.cells().iter().filter(|&&pos| seen.insert(regions.at(pos)));
        firsts
            .map(|&pos| to_js(&Block { cell: pos.into(), size: sizes[regions.at(pos)] }))
            .collect()
    }

    #[wasm_bindgen(js_name = blockSize)]
    pub fn block_size(&self, cell: Ts<CellIndex>) -> JsResult<usize> {
        let (regions, sizes) = self.blocks_and_sizes();
        Ok(sizes[regions.at(from_js(cell)?.into())])
    }

    /// The rows with the whole block at `cell` painted in `symbol`.
    pub fn filled(&self, cell: Ts<CellIndex>, symbol: char) -> JsResult<Vec<String>> {
        let (regions, mut grid) = (&self.blocks_and_sizes().0, self.grid.clone());
        let block = regions.at(from_js(cell)?.into());
        for span in regions.runs().filter(|span| span.region == block) {
            span.cols.for_each(|col| grid[Pos::new(span.row, col)] = symbol as u8);
        }
        grid_to_rows(&grid)
    }

    fn blocks_and_sizes(&self) -> &(Regions, Vec<usize>) {
        self.blocks.get_or_init(|| {
            let regions = Regions::of(&self.grid);
            let sizes = regions.sizes();
            (regions, sizes)
        })
    }
}
