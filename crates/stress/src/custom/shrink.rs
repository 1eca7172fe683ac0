//! Shrinking a failing input with whatever the problem has: a format, generators or a validator.

use std::time::Duration;

use super::cases::Inputs;
use super::helpers::Helper;
use super::text_shrink::shrink_text;
use crate::error::Result;
use crate::oracle::Oracle;
use crate::{Cancel, Shrinker, StressError, Validity};

/// The time for shrinking. It starts again whenever the input has lost a quarter of its size.
const SHRINK_TIME: Duration = Duration::from_secs(10);
/// How long, and among how many seeds, a shorter failing input is sought from the generators.
const RESEED_TIME: Duration = Duration::from_secs(3);
const RESEED_COUNT: usize = 300;

pub fn shrink(inputs: &Inputs, input: &[u8], shrinker: &mut Shrinker) -> Result<()> {
    let input = match inputs.format {
        Some(_) => input.to_vec(),
        None => reseed(inputs, input, shrinker)?,
    };
    shrinker.allow(SHRINK_TIME);
    let validator = inputs.validator.as_ref();
    let mut oracle = SolutionOracle { shrinker, validator, size_at_renewal: input.len() };
    match &inputs.format {
        Some(format) => format.shrink(&input, &mut oracle).map(drop),
        None if validator.is_some() => shrink_text(&input, &mut oracle).map(drop),
        // Nothing can tell whether an edited input is valid.
        None => Ok(()),
    }
}

/// The shortest failing input among `input` and those of further seeds.
fn reseed(inputs: &Inputs, input: &[u8], shrinker: &mut Shrinker) -> Result<Vec<u8>> {
    let mut shortest = input.to_vec();
    let mut runs =
        inputs.generator_runs(shrinker.seed()).take(RESEED_COUNT).enumerate().collect::<Vec<_>>();
    shrinker.allow(RESEED_TIME);
    loop {
        let generate = |&(_, (generator, seed)): &(usize, (&Helper, u32)), cancel: Cancel| {
            let input = unless_broken(inputs.run_generator(generator, Some(seed), cancel))?;
            Ok(input.filter(|input| input.len() < shortest.len()))
        };
        let Some(found) = shrinker.first_failing(runs.iter().copied(), generate)? else {
            return Ok(shortest);
        };
        shortest = generate(&found, shrinker.cancel())?.unwrap_or(shortest);
        runs.retain(|&(index, _)| index > found.0);
    }
}

/// `None` if a helper program failed. Once a failure is known, that only rules out a candidate.
pub fn unless_broken<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(StressError::Helper { .. }) => Ok(None),
        result => result.map(Some),
    }
}

/// Runs the solution on the candidates that the validator accepts.
struct SolutionOracle<'a, 'b> {
    shrinker: &'a mut Shrinker<'b>,
    validator: Option<&'a Helper>,
    size_at_renewal: usize,
}

impl Oracle for SolutionOracle<'_, '_> {
    type Error = StressError;

    fn first_failing<T: Send>(
        &mut self,
        candidates: impl Iterator<Item = T> + Send,
        render: impl Fn(&T) -> Option<Vec<u8>> + Sync,
    ) -> Result<Option<T>> {
        let validator = self.validator;
        let found = self.shrinker.first_failing(candidates, |candidate, cancel| {
            // Many candidates in a row may be rejected with no run, which would notice this.
            if cancel() {
                return Err(StressError::Interrupted);
            }
            match (render(candidate), validator) {
                (Some(input), Some(validator)) => {
                    match unless_broken(validator.validate(input, cancel))? {
                        Some(Validity::Valid(input)) => Ok(Some(input)),
                        _ => Ok(None),
                    }
                }
                (input, _) => Ok(input),
            }
        })?;
        let is_renewable = !self.shrinker.fault().is_limit();
        if let Some(size) =
            found.as_ref().filter(|_| is_renewable).and_then(render).map(|it| it.len())
            && 4 * size <= 3 * self.size_at_renewal
        {
            self.size_at_renewal = size;
            self.shrinker.allow(SHRINK_TIME);
        }
        Ok(found)
    }

    fn is_spent(&self) -> bool {
        self.shrinker.is_spent()
    }
}
