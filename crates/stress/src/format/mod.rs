//! Input formats: a description of a problem's input that generates, validates and shrinks it.
//!
//! `parse` turns the text into an `ast`. `read` walks that over an input's text, and `generate`
//! walks it to make one. Both fill a `state`, and `check` its conditions. `shrink` edits the values
//! that were read, and has `generate` make a valid input of them again.

mod ast;
mod check;
mod error;
mod expr;
mod generate;
mod interval;
mod mismatch;
mod parse;
mod read;
mod shrink;
mod state;
#[cfg(test)]
mod tests;
mod union_find;

use self::ast::Ast;
pub use self::error::LocatedError;
pub use self::generate::InputSize;
use self::generate::{Constraints, Oversize, Schedule, TinyInputs};
pub(crate) use self::generate::{OPENING_CASES, Planned};
use self::shrink::InputShrinker;
use crate::oracle::Oracle;

/// A description of a problem's input.
///
/// ```
/// use gridfall_stress::{Format, InputSize};
///
/// let format = Format::parse("N:1..2e5; P[N]:1..N; where distinct(P)")?;
/// let input = format.generate(7, InputSize::Small)?;
/// assert_eq!(format.validate(&input)?, input);
///
/// let error = format.validate(b"3\n2 1 2\n").unwrap_err();
/// assert_eq!(error.to_string(), "line 2, column 5: `distinct(P)` does not hold: this occurs twice");
/// # Ok::<(), gridfall_stress::LocatedError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Format {
    ast: Ast,
    constraints: Constraints,
}

impl Format {
    /// The most bytes that the text of a format may have.
    pub const MAX_BYTES: usize = parse::MAX_FORMAT_BYTES;
    /// The most bytes that an input may have.
    pub const MAX_INPUT_BYTES: usize = ast::MAX_INPUT_BYTES;

    /// Reads the text of a format.
    pub fn parse(text: &str) -> Result<Self, LocatedError> {
        let mut ast = parse::parse(text)?;
        let constraints = Constraints::new(&mut ast);
        Ok(Self { ast, constraints })
    }

    /// Makes a valid input. The same seed gives the same one.
    ///
    /// The error points at the part of the format that could not be met.
    pub fn generate(&self, seed: u64, size: InputSize) -> Result<Vec<u8>, LocatedError> {
        Ok(generate::generate(&self.ast, &self.constraints, seed, size)?.text)
    }

    /// Checks an input, and returns it with single spaces and a line feed after each line.
    ///
    /// The error points at a place in the input.
    pub fn validate(&self, input: &[u8]) -> Result<Vec<u8>, LocatedError> {
        Ok(read::read(&self.ast, input)?.text)
    }

    /// The cases of a search, in order. Each becomes an input through [`Format::make`].
    pub(crate) fn schedule(&self, seed: u64) -> impl Iterator<Item = Planned> + Send {
        Schedule::new(&self.ast, TinyInputs::new(&self.ast, &self.constraints), seed)
    }

    /// Makes the input of a case. If the largest size had to be lowered, `on_shortfall` is told why.
    pub(crate) fn make(
        &self,
        case: Planned,
        on_shortfall: impl FnOnce(LocatedError),
    ) -> Result<Vec<u8>, LocatedError> {
        match case {
            Planned::Tiny(input) => Ok(input),
            Planned::Random { style, rng } => {
                let (input, shortfall) = generate::random_input(
                    &self.ast,
                    &self.constraints,
                    style,
                    Oversize::Reduce,
                    rng,
                )?;
                if let Some(error) = shortfall {
                    on_shortfall(error);
                }
                Ok(input.text)
            }
        }
    }

    /// Returns the smallest input found on which `oracle` still fails. An invalid one is left as it is.
    pub(crate) fn shrink<O: Oracle>(
        &self,
        input: &[u8],
        oracle: &mut O,
    ) -> Result<Vec<u8>, O::Error> {
        let (ast, constraints) = (&self.ast, &self.constraints);
        let Ok(input) = read::read(ast, input) else { return Ok(input.to_vec()) };
        let mut shrinker = InputShrinker { ast, constraints, oracle, input };
        shrinker.run()?;
        Ok(shrinker.input.text)
    }
}
