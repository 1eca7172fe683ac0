//! The interface that the playground's five tools share.

use gridfall_draw::BoardView;
use gridfall_grid::Grid;
use gridfall_grid::text::{self, GridFormat, Parsed};

use crate::diagnostic::{JsDiagnostic, JsResult};
use crate::report::RecordedRun;
use crate::rows::{grid_to_rows, rows_to_grid};

/// The project of one tool: its grid and its settings.
pub trait Tool {
    /// The cells, one character each.
    fn rows(&self) -> &[String];

    /// The symbols that the editor offers, with their names. The last is the empty cell.
    fn palette(&self) -> Vec<(u8, String)>;

    /// Every symbol that a cell may hold.
    fn symbols(&self) -> Vec<u8> {
        self.palette().into_iter().map(|(symbol, _)| symbol).collect()
    }

    /// Checks any rule on the grid besides its symbols, such as a fixed size.
    fn check(&self, _grid: &Grid) -> JsResult<()> {
        Ok(())
    }

    /// How the editor shows `grid`, which may be only a part of the project's rows.
    fn board(&self, grid: &Grid) -> BoardView;

    /// Reads a file into a project with the same settings. Also returns the reader's notes and
    /// warnings.
    fn open(&self, file: &[u8]) -> JsResult<(Self, Vec<JsDiagnostic>)>
    where
        Self: Sized;

    /// Runs the project. `grid` holds its rows, which have been checked.
    fn run(&self, grid: Grid) -> JsResult<RecordedRun>;
}

/// Pairs each symbol with its name.
pub fn named_symbols(symbols: &[u8], names: &[&str]) -> Vec<(u8, String)> {
    symbols.iter().zip(names).map(|(&symbol, &name)| (symbol, name.into())).collect()
}

/// Reads a text file of rows. Also returns a note for each line that was skipped.
pub fn read_rows(file: &[u8], format: &GridFormat) -> JsResult<(Vec<String>, Vec<JsDiagnostic>)> {
    let Parsed { value: grid, skipped, .. } = text::read(file, format)?;
    Ok((grid_to_rows(&grid)?, skipped.into_iter().map(JsDiagnostic::from).collect()))
}

/// The cells of a tool's project, if they make a grid that the tool accepts.
pub fn checked_grid(tool: &dyn Tool) -> JsResult<Grid> {
    let grid = rows_to_grid(tool.rows())?;
    let mut is_symbol = [false; 256];
    for symbol in tool.symbols() {
        is_symbol[usize::from(symbol)] = true;
    }
    if !grid.cells().iter().all(|&cell| is_symbol[usize::from(cell)]) {
        return Err(JsDiagnostic::error("unknown-cell", "a cell is not one of this tool's"));
    }
    tool.check(&grid)?;
    Ok(grid)
}
