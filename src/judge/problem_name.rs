//! Problems as they are named on the command line.

use std::ffi::OsStr;
use std::path::PathBuf;

use clap::builder::{PathBufValueParser, PossibleValue, TypedValueParser};
use gridfall_judge::Problem;

pub const PROBLEM_HELP: &str =
    "A built-in problem, by name or by Baekjoon number (15949, 11559, 10703), or a problem folder";

/// Each built-in problem, with its number on Baekjoon.
const BUILT_IN: [(Problem, &str); 3] =
    [(Problem::Piet, "15949"), (Problem::Puyo, "11559"), (Problem::Meteor, "10703")];

#[derive(Clone)]
pub enum ProblemName {
    BuiltIn(Problem),
    Folder(PathBuf),
}

impl ProblemName {
    /// A built-in name wins over a folder, which can be written as `./puyo`.
    pub fn parse(name: PathBuf) -> Result<Self, &'static str> {
        let is_named = |(problem, number): &(Problem, &str)| {
            name.as_os_str() == problem.name() || name.as_os_str() == *number
        };
        match BUILT_IN.into_iter().find(is_named) {
            Some((problem, _)) => Ok(Self::BuiltIn(problem)),
            None if name.is_dir() => Ok(Self::Folder(name)),
            None => Err("expected piet, puyo, meteor, or the path of a problem folder"),
        }
    }
}

/// Parses a [`ProblemName`], and offers the built-in names to help texts and shell completion.
#[derive(Clone)]
pub struct ProblemNameParser;

impl TypedValueParser for ProblemNameParser {
    type Value = ProblemName;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<ProblemName, clap::Error> {
        PathBufValueParser::new().try_map(ProblemName::parse).parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(BUILT_IN.into_iter().map(|(problem, _)| problem.name().into())))
    }
}
