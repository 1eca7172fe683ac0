//! The built-in problems as they are named on the command line.

use clap::ValueEnum;
use gridfall_judge::Problem;

#[derive(Clone, Copy, ValueEnum)]
pub enum ProblemName {
    /// Also 15949
    #[value(alias = "15949")]
    Piet,
    /// Also 11559
    #[value(alias = "11559")]
    Puyo,
    /// Also 10703
    #[value(alias = "10703")]
    Meteor,
}

impl From<ProblemName> for Problem {
    fn from(name: ProblemName) -> Self {
        [Self::Piet, Self::Puyo, Self::Meteor][name as usize]
    }
}
