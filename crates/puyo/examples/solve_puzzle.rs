//! Finds every way to make a chain of two links with one pair, and prints a share URL for each.

use gridfall_puyo::{Amount, Color, Game, Goal, Pair, Solver, Step};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let steps = vec![Step::Pair(Pair::new(Color::Red, Color::Green), None)];
    let puzzle = Game::new("RRR.../GGGB..".parse()?, steps, Some(Goal::chain(Amount::Exactly(2))));
    for solution in Solver::new(&puzzle)?.all()? {
        println!("{solution} {}", solution.applied_to(&puzzle).to_any_share_url());
    }
    Ok(())
}
