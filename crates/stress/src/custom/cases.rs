//! The sources of a problem's inputs: stored cases, generator programs and a format.

use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};

use super::helpers::{Helper, file_name};
use super::sources::StoredCase;
use super::text::{fingerprint, normalize};
use crate::error::Result;
use crate::format::Planned;
use crate::{Cancel, Cases, Format, LocatedError, StressError, TestCase, Validity};

/// A validator that accepts none of this many inputs from the format is taken to be broken.
const MAX_FIRST_ATTEMPTS: usize = 200;

/// Everything that makes or validates an input.
#[derive(Debug, Default)]
pub struct Inputs {
    pub format: Option<Format>,
    pub validator: Option<Helper>,
    pub generators: Vec<Helper>,
    /// Each stored case, with its program if it has one.
    pub stored: Vec<(StoredCase, Option<Helper>)>,
    /// The stored answers, by the fingerprint of their input.
    answers: Mutex<HashMap<u64, StoredCase>>,
    /// How many of the format's inputs were made, and how many of those the validator rejected.
    made: AtomicUsize,
    rejected: AtomicUsize,
    stored_started: AtomicUsize,
    /// Why the format could not be met at the size that was wanted.
    shortfall: OnceLock<LocatedError>,
}

impl Inputs {
    /// Sorts the stored cases with the smallest first and programs last, and indexes their answers.
    pub fn index_stored_cases(&mut self) -> Result<()> {
        let size = |case: &StoredCase| {
            case.input.as_ref().and_then(|it| it.metadata().ok()).map(|it| it.len())
        };
        self.stored.sort_by_cached_key(|(case, _)| (case.is_program, size(case)));
        for (case, _) in
            self.stored.iter().filter(|(case, _)| !case.is_program && case.answer.is_some())
        {
            self.stored_input(case, None, &|| false)?;
        }
        Ok(())
    }

    /// Checks an input against the format and the validator.
    pub fn validate(&self, mut input: Vec<u8>, cancel: Cancel) -> Result<Validity> {
        if let Some(format) = &self.format {
            match format.validate(&input) {
                Ok(clean) => input = clean,
                Err(error) => return Ok(Validity::Invalid(error.to_string())),
            }
        }
        match &self.validator {
            Some(validator) => validator.validate(input, cancel),
            None => Ok(Validity::Valid(input)),
        }
    }

    /// The stored answer for `input`, if there is one.
    pub fn stored_answer(&self, input: &[u8]) -> Result<Option<Vec<u8>>> {
        let answers = self.answers.lock().expect("no thread panics");
        let case = if answers.is_empty() { None } else { answers.get(&fingerprint(input)) };
        case.and_then(|case| case.answer.as_deref()).map(read_text).transpose()
    }

    fn stored_input(
        &self,
        case: &StoredCase,
        program: Option<&Helper>,
        cancel: Cancel,
    ) -> Result<Vec<u8>> {
        let input = match program {
            Some(program) => self.run_generator(program, None, cancel)?,
            None => case.input.as_deref().map_or(Ok(Vec::new()), read_text)?,
        };
        if case.answer.is_some() {
            self.answers
                .lock()
                .expect("no thread panics")
                .insert(fingerprint(&input), case.clone());
        }
        Ok(input)
    }

    /// The cases that are always the same. `notice` is told of each input before it is run.
    pub fn stored_cases<'a>(&'a self, notice: impl Fn(&[u8]) + Copy + Send + 'a) -> Cases<'a> {
        Box::new(self.stored.iter().map(move |(case, program)| {
            let label = case.input.as_deref().map_or("no input".into(), file_name);
            TestCase::lazy(label, move |cancel| {
                let input = self.stored_input(case, program.as_ref(), cancel)?;
                self.stored_started.fetch_add(1, Relaxed);
                notice(&input);
                Ok(Some(input))
            })
        }))
    }

    /// Cases from the generators, or else from the format. They end only if there are no more.
    pub fn generated_cases(&self, seed: u64) -> Cases<'_> {
        if let Some(format) = self.format.as_ref().filter(|_| self.generators.is_empty()) {
            return self.format_cases(format, seed);
        }
        Box::new(self.generator_runs(seed).map(move |(generator, seed)| {
            let make =
                move |cancel: Cancel| self.run_generator(generator, Some(seed), cancel).map(Some);
            TestCase::lazy(generator.name.clone(), make)
        }))
    }

    /// Each generator in turn, with the seed to give it. The seeds fit an `int`, and start at 1.
    pub fn generator_runs(&self, seed: u64) -> impl Iterator<Item = (&Helper, u32)> + Send {
        let rounds = if self.generators.is_empty() { 0 } else { u64::MAX };
        (0..rounds).flat_map(move |round| {
            let seed = seed.wrapping_mul(1_000_003).wrapping_add(round) % (i32::MAX as u64) + 1;
            self.generators.iter().map(move |generator| (generator, seed as u32))
        })
    }

    /// A generator's input, which must be valid.
    pub fn run_generator(
        &self,
        generator: &Helper,
        seed: Option<u32>,
        cancel: Cancel,
    ) -> Result<Vec<u8>> {
        let input = generator.generate(seed, cancel)?;
        match self.validate(input.clone(), cancel)? {
            Validity::Valid(input) => Ok(input),
            Validity::Invalid(reason) => {
                let command =
                    seed.map_or(generator.name.clone(), |it| format!("{} {it}", generator.name));
                Err(StressError::Helper {
                    role: if self.validator.is_some() {
                        "generator or the validator"
                    } else {
                        "generator"
                    },
                    reason: format!("the output of `{command}` is not a valid input: {reason}"),
                    input: Some(input),
                })
            }
        }
    }

    fn format_cases<'a>(&'a self, format: &'a Format, seed: u64) -> Cases<'a> {
        Box::new(format.schedule(seed).enumerate().map(move |(index, planned)| {
            TestCase::lazy(planned.label(), move |cancel| {
                if index == 0 {
                    return self.first_format_input(format, seed, cancel).map(Some);
                }
                // The first case has shown that the format can be met, so one that cannot is skipped.
                let report = |error| drop(self.shortfall.set(error));
                let Ok(input) = format.make(planned, report).map_err(report) else {
                    return Ok(None);
                };
                let Some(validator) = &self.validator else { return Ok(Some(input)) };
                self.made.fetch_add(1, Relaxed);
                let Validity::Valid(input) = validator.validate(input, cancel)? else {
                    self.rejected.fetch_add(1, Relaxed);
                    return Ok(None);
                };
                Ok(Some(input))
            })
        }))
    }

    /// The first input of the format that the validator accepts.
    fn first_format_input(&self, format: &Format, seed: u64, cancel: Cancel) -> Result<Vec<u8>> {
        let mut rejections = Vec::new();
        let small = format.schedule(seed).filter(|planned: &Planned| !planned.is_largest());
        for planned in small.take(MAX_FIRST_ATTEMPTS) {
            let input = format.make(planned, drop).map_err(StressError::Format)?;
            match self.validate(input.clone(), cancel)? {
                Validity::Valid(input) => return Ok(input),
                Validity::Invalid(reason) => rejections.push((input, reason)),
            }
        }
        let count = rejections.len();
        let (input, reason) = rejections.into_iter().next().expect("a schedule is never empty");
        let reason = format!("it rejects all of the format's first {count} inputs: {reason}");
        Err(StressError::Helper { role: "validator", reason, input: Some(input) })
    }

    /// What a search that found no failure has left out.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        let (stored, started) = (self.stored.len(), self.stored_started.load(Relaxed));
        if started < stored {
            warnings.push(format!("the time ran out after {started} of the {stored} stored cases"));
        }
        if let Some(error) = self.shortfall.get() {
            warnings.push(format!("the largest size was not reached: {}", error.message));
        }
        let (made, rejected) = (self.made.load(Relaxed), self.rejected.load(Relaxed));
        if made >= 100 && rejected > made * 9 / 10 {
            warnings.push(format!(
                "the validator rejected {rejected} of the format's {made} inputs: \
                 a stricter format or a generator would test more"
            ));
        }
        warnings
    }
}

fn read_text(path: &Path) -> Result<Vec<u8>> {
    let bytes = fs::read(path).map_err(|cause| StressError::Read { path: path.into(), cause })?;
    Ok(normalize(&bytes))
}
