//! The trait that a problem implements.

use std::borrow::Cow;

use crate::error::Result;
use crate::report::{Failure, Finding};
use crate::{Cancel, Check, Limits, Options, Runner, Shrinker, mismatch};

/// A problem that solutions can be tested on. Inputs and outputs are bytes.
///
/// An error from any method ends the test with no verdict.
pub trait ProblemSpec: Sync {
    /// The limits of one run, before the allowance for the solution's language.
    fn limits(&self) -> Limits;

    /// The cases, in the order in which to run them.
    ///
    /// Each is taken just before it runs, under a lock, so the iterator may consult a clock but
    /// should leave costly work to [`TestCase::lazy`]. It must end unless [`Options::seconds`] is set.
    fn cases<'a>(&'a self, options: &'a Options) -> Cases<'a>;

    /// Checks one of [`Options::inputs`]. The problem's own cases are not passed through this.
    fn validate(&self, input: &[u8], cancel: Cancel) -> Result<Validity>;

    /// The right output for a valid input, or `None` if that cannot be found in time. Without it,
    /// only a crash or an exceeded limit fails the run.
    fn expected(&self, input: &[u8], cancel: Cancel) -> Result<Option<Vec<u8>>>;

    /// Whether `actual` is a right output. By default it must have no [`mismatch`] with `expected`.
    fn check(&self, input: &[u8], expected: &[u8], actual: &[u8], cancel: Cancel) -> Result<Check> {
        let _ = (input, cancel);
        Ok(mismatch(expected, actual).map_or(Check::Right, |_| Check::Wrong(None)))
    }

    /// Offers `shrinker` valid inputs that are simpler than `input`, on which the solution fails.
    fn shrink(&self, input: &[u8], shrinker: &mut Shrinker) -> Result<()> {
        let _ = (input, shrinker);
        Ok(())
    }

    /// Looks for the cause of a failure, with further runs of the solution if it needs them.
    fn diagnose(&self, failure: &Failure, runner: &Runner) -> Result<Vec<Finding>> {
        let _ = (failure, runner);
        Ok(Vec::new())
    }

    /// Why the expected output is the right one, for people to read.
    fn explain(&self, input: &[u8]) -> Option<String> {
        let _ = input;
        None
    }

    /// What the user should know about the test that has just ended, such as what it left out.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }
}

/// The result of [`ProblemSpec::validate`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Validity {
    /// The input as a solution must be given it, for example with plain line ends.
    Valid(Vec<u8>),
    /// Why the input is not valid.
    Invalid(String),
}

/// The result of [`ProblemSpec::cases`].
pub type Cases<'a> = Box<dyn Iterator<Item = TestCase<'a>> + Send + 'a>;

type MakeInput<'a> = Box<dyn FnOnce(Cancel) -> Result<Option<Vec<u8>>> + Send + 'a>;

/// A valid input, and a label that says what kind of input it is.
///
/// Cases of one kind should share a label: the sanitizers are run on a few cases of each.
pub struct TestCase<'a> {
    pub(crate) label: Cow<'static, str>,
    pub(crate) make: MakeInput<'a>,
    pub(crate) progress: Option<f64>,
}

impl<'a> TestCase<'a> {
    /// A case whose input is ready.
    pub fn new(label: impl Into<Cow<'static, str>>, input: Vec<u8>) -> Self {
        Self::lazy(label, |_| Ok(Some(input)))
    }

    /// A case whose input is made by the thread that runs it. `None` skips the case.
    pub fn lazy(
        label: impl Into<Cow<'static, str>>,
        make: impl FnOnce(Cancel) -> Result<Option<Vec<u8>>> + Send + 'a,
    ) -> Self {
        Self { label: label.into(), make: Box::new(make), progress: None }
    }

    /// States the `fraction` of the search that is done when this case starts.
    pub fn with_progress(self, fraction: f64) -> Self {
        Self { progress: Some(fraction), ..self }
    }
}
