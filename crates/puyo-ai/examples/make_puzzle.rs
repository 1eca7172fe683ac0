//! Makes three puzzles, and prints each question with its answer.

use gridfall_puyo_ai::puzzle::{PuzzleMaker, PuzzleRequest};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let request = PuzzleRequest::new(3, "chain=7".parse()?).count(3);
    for puzzle in PuzzleMaker::new().generate(&request)?.puzzles {
        println!("{} is solved by {}", puzzle.share_url(), puzzle.solution);
    }
    Ok(())
}
