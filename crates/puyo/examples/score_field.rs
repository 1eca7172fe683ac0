//! Plays a field's chain, and prints its length, its score and the field that is left.

use gridfall_puyo::Field;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut field: Field = "G...../RG..../RRG.../RGGB..".parse()?;
    let chain = field.simulate();
    println!("{} links score {} and leave {field}", chain.links, chain.score);
    Ok(())
}
