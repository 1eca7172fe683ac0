//! A grid as a project stores it: one string for each row.

use gridfall_grid::Grid;

use crate::diagnostic::{JsDiagnostic, JsResult};

/// Enough for the largest real Piet programs. The command line takes far more.
pub const MAX_CELLS: usize = 50_000_000;

pub fn grid_to_rows(grid: &Grid) -> JsResult<Vec<String>> {
    check_size(grid)?;
    Ok(grid.rows().map(|row| String::from_utf8_lossy(row).into()).collect())
}

pub fn rows_to_grid(rows: &[String]) -> JsResult<Grid> {
    let grid = Grid::from_rows(rows)
        .ok_or_else(|| JsDiagnostic::error("ragged-rows", "the rows do not make a rectangle"))?;
    check_size(&grid)?;
    Ok(grid)
}

fn check_size(grid: &Grid) -> JsResult<()> {
    if grid.cells().len() > MAX_CELLS {
        let message =
            format!("the playground takes up to {MAX_CELLS} cells: use the command line for more");
        return Err(JsDiagnostic::error("too-many-cells", message));
    }
    Ok(())
}
