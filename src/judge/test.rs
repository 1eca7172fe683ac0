//! `gridfall judge test`

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use gridfall_draw::{Animation, animation};
use gridfall_judge::Problem;
use gridfall_meteor::Sky;
use gridfall_stress::{Failure, Solution};

use super::options::JudgeOptions;
use super::problem_name::{PROBLEM_HELP, ProblemName, ProblemNameParser};
use super::{custom, session};
use crate::error::{CliError, CliResult};
use crate::output;
use crate::render::RenderArgs;

const EXAMPLES: &str = "\
Examples:
  gridfall judge test puyo solution.cpp
  gridfall judge test 15949 Main.java --input mine.txt --save test
  gridfall judge test meteor -- ./a.out
  gridfall judge test testcase-ac/testcase/boj/1753 solution.py

This is not a sandbox: the solution runs with all your rights.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[arg(help = PROBLEM_HELP, value_parser = ProblemNameParser)]
    problem: ProblemName,
    /// The solution: a file of C, C++, Java, Kotlin, Python, JavaScript, Rust or Go
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    source: Option<PathBuf>,
    #[command(flatten)]
    options: JudgeOptions,
    #[command(flatten)]
    render: RenderArgs,
    /// In place of SOURCE, a program and its arguments, which no shell reads
    #[arg(last = true, conflicts_with = "language")]
    command: Vec<OsString>,
}

impl Args {
    pub fn run(self) -> CliResult {
        let is_drawn = self.render.is_wanted()?;
        let solution = self.source.map_or(Solution::Command(self.command), Solution::Source);
        let problem = match self.problem {
            ProblemName::BuiltIn(problem) => problem,
            ProblemName::Folder(_) if is_drawn => {
                return Err(CliError::usage("only the built-in problems can be drawn"));
            }
            ProblemName::Folder(folder) => return test_folder(&folder, &solution, &self.options),
        };
        session::run(
            &self.options,
            &solution,
            problem.name(),
            |_, _| Ok(Box::new(problem.spec())),
            |failure| {
                if is_drawn && failure.is_none() {
                    output::note("no input broke it, so there is nothing to draw");
                }
                failure.map_or(Ok(()), |failure| self.render.show(|| compare(problem, failure)))
            },
        )
    }
}

fn test_folder(folder: &Path, solution: &Solution, options: &JudgeOptions) -> CliResult {
    let sources = custom::read_folder(folder)?;
    if sources.references.is_empty() && sources.stored_cases.iter().all(|it| it.answer.is_none()) {
        return Err(CliError::usage(format!(
            "{} has no answers: expected NAME.in with NAME.out, or a solution called correct_*",
            folder.display()
        )));
    }
    session::run(
        options,
        solution,
        "found",
        |toolchain, cancel| Ok(Box::new(custom::compile(sources, toolchain, cancel)?)),
        |_| Ok(()),
    )
}

/// The simulation of the failing input, with the expected output beside the actual one.
fn compare(problem: Problem, failure: &Failure) -> impl Animation {
    let case = problem.validate(&failure.input[..]).expect("only valid inputs are run");
    let simulation: Box<dyn Animation> = match problem {
        Problem::Piet => Box::new(animation::walk(case.grid().clone())),
        Problem::Puyo => Box::new(animation::chain(case.grid(), Default::default())),
        Problem::Meteor => {
            Box::new(animation::fall(Sky::from_grid(case.grid()).expect("the case is valid")))
        }
    };
    let verdict = failure.fault.verdict();
    let caption = format!("{verdict}: {}", verdict.meaning());
    animation::comparison(simulation, &caption, case.answer().as_bytes(), &failure.stdout)
}
