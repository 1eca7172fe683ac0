//! `gridfall judge stress`

use std::path::PathBuf;

use clap::ArgGroup;
use gridfall_stress::{InputSize, ProblemSources, Solution};

use super::format::NamedFormat;
use super::options::JudgeOptions;
use super::{custom, session};
use crate::error::CliResult;

const EXAMPLES: &str = "\
Examples:
  gridfall judge stress mine.cpp --reference brute.py --format 'N:1..2e5; A[N]:1..1e9'
  gridfall judge stress mine.cpp --reference brute.py --format format.txt --input big.txt
  gridfall judge stress mine.py --reference right.cpp --generator gen.py --checker check.cpp

Formats:
  N:1..2e5 K:1..N                  integers on one line; `;` starts the next line
  A[N]:1..1e9    S[N]:[a-z]        N integers; a word of N letters
  M * { u:1..N v:1..N }            M lines
  Q * { \"push\" x:1..9 | \"pop\" }    each line is one of these
  where tree(N, u, v)              also distinct, sorted, increasing, simple, connected,
                                   and comparisons such as sum(N) <= 2e5

The search takes 10 seconds, and the limits are 2 seconds and 256 MB, unless flags say otherwise.
This is not a sandbox: the programs run with all your rights.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group = ArgGroup::new("inputs").args(["format", "generator", "input"]).required(true).multiple(true))]
pub struct Args {
    /// The solution to test
    source: PathBuf,
    /// A right solution, which may be a slow brute force
    #[arg(long, value_name = "SOURCE")]
    reference: PathBuf,
    /// The input's format, or a file of it
    #[arg(long, allow_hyphen_values = true)]
    format: Option<String>,
    /// A program that takes a seed as its argument and prints an input
    #[arg(long, value_name = "SOURCE")]
    generator: Option<PathBuf>,
    /// A program that reads an input and exits with 0 if it is valid
    #[arg(long, value_name = "SOURCE")]
    validator: Option<PathBuf>,
    /// A program that takes the files INPUT OUTPUT ANSWER, and exits with 0 if right and 1 if wrong
    #[arg(long, value_name = "SOURCE")]
    checker: Option<PathBuf>,
    /// Allow this absolute or relative error in numbers, such as 1e-6
    #[arg(long, value_name = "E", value_parser = tolerance, conflicts_with = "checker")]
    tolerance: Option<f64>,
    #[command(flatten)]
    options: JudgeOptions,
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    let tolerance = text.parse().ok().filter(|it: &f64| it.is_finite() && *it >= 0.0);
    tolerance.ok_or("give a number that is not negative, such as 1e-6")
}

impl Args {
    pub fn run(self) -> CliResult {
        let mut sources = ProblemSources::default();
        if let Some(named) = self.format.as_deref().map(NamedFormat::load).transpose()? {
            // A format that cannot be met is reported before anything is compiled.
            if self.generator.is_none() {
                named.format.generate(0, InputSize::Small).map_err(|error| named.error(&error))?;
            }
            sources.format = Some(named.format);
        }
        sources.references.push(self.reference);
        sources.generators.extend(self.generator);
        sources.validator = self.validator;
        sources.checker = self.checker;
        sources.tolerance = self.tolerance;
        session::run(
            &self.options,
            &Solution::Source(self.source),
            "stress",
            |toolchain, cancel| Ok(Box::new(custom::compile(sources, toolchain, cancel)?)),
            |_| Ok(()),
        )
    }
}
