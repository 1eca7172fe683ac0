//! Draws a Puyo chain to the file that the argument names, or else to `chain.svg`.

use gridfall_draw::{DrawingFormat, animation};
use gridfall_grid::Grid;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).unwrap_or("chain.svg".into());
    let field = Grid::from_rows(["G..", "RG.", "RRG", "RGG"]).ok_or("the rows differ in length")?;
    let chain = animation::chain(&field, Default::default());
    std::fs::write(&path, DrawingFormat::from_path(&path)?.encode(&chain))?;
    Ok(())
}
