//! Compiles a line of Python, and saves the picture with ten pixels to a codel.

use gridfall_piet::picture::PictureFormat;
use gridfall_piet_compile::{CompiledProgram, Language, LayoutOptions};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let program =
        CompiledProgram::compile("print(sum(n * n for n in range(10)))", Language::Python)?;
    let picture = program.draw(&LayoutOptions::default())?.picture;
    std::fs::write("squares.png", picture.encode(PictureFormat::Png, 10)?)?;
    println!("squares.png has {} × {} codels", picture.width(), picture.height());
    Ok(())
}
