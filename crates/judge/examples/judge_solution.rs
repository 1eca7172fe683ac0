//! Tests a solution to Meteor, and prints the verdict and its cause.

use gridfall_judge::Problem;
use gridfall_stress::{Options, Solution, StressError, Toolchain, judge};

fn main() -> Result<(), StressError> {
    let solution = Solution::Source("examples/judge/overhang.py".into());
    let report =
        judge(&Problem::Meteor.spec(), &solution, &Toolchain::new()?, &Options::default(), &())?;
    println!("{}", report.verdict());
    if let Some(failure) = report.failure {
        print!("{}", String::from_utf8_lossy(&failure.input));
        println!("{}", failure.diagnosis().unwrap_or_default());
    }
    Ok(())
}
