//! Finds the smallest input that breaks a solution to one of the three problems, and names the
//! mistake.
//!
//! ```
//! use gridfall_judge::{Problem, Size};
//!
//! let case = Problem::Meteor.generate(7, Size::Small);
//! assert!(Problem::Meteor.validate(case.input().as_bytes()).is_ok());
//!
//! let broken = Problem::Meteor.validate(&b"3 3\nX..\n#..\n###\n"[..]).unwrap_err();
//! assert!(broken.to_string().contains("a row of air"));
//! ```
//!
//! [`Trial`] runs a solution on such cases. It is not a sandbox: the solution runs as you.

mod budget;
mod compare;
mod diagnose;
mod dice;
mod meteor;
mod parallel;
mod piet;
mod problem;
mod puyo;
mod run;
mod shrink;
mod statement;
mod subject;
mod suite;
mod trial;
mod verdict;

pub use compare::first_difference;
pub use problem::{Case, Problem, Size};
pub use trial::{Counterexample, Error, Report, Stage, Trial};
pub use verdict::{Fault, Verdict};
