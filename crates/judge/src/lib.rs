//! Piet, Puyo Puyo and Meteor as problems that solutions can be tested on, with their input
//! generators and their known mistakes.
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
//! To test a solution, pass [`Problem::spec`] to [`gridfall_stress::judge`]. That is not a sandbox:
//! the solution runs with the rights of the calling process.

mod deprecated;
mod diagnosis;
mod grid_problem;
mod layout;
mod meteor;
mod model;
mod piet;
mod problem;
mod puyo;
mod rng;
mod shrink;
mod size;
mod spec;
mod statement;
mod suite;

#[allow(deprecated)]
pub use deprecated::{Counterexample, Error, Fault, Report, Stage, Trial, Verdict};
use gridfall_grid::Pos;
pub use problem::{Case, Problem};
pub use size::Size;

/// [`gridfall_stress::mismatch`] as a position: the line and the byte in it at which two outputs
/// first differ. White space at the end of a line, or of the output, does not count.
///
/// ```
/// use gridfall_grid::Pos;
/// use gridfall_judge::first_difference;
///
/// assert_eq!(first_difference(b"AB\nCD\n", b"AB \r\nCD"), None);
/// assert_eq!(first_difference(b"AB\nCD\n", b"AB\nC D\n"), Some(Pos::new(1, 1)));
/// ```
pub fn first_difference(expected: &[u8], actual: &[u8]) -> Option<Pos> {
    gridfall_stress::mismatch(expected, actual).map(|(row, col)| Pos::new(row, col))
}
