//! A problem whose programs are compiled, as an implementation of [`ProblemSpec`].

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use super::cases::Inputs;
use super::helpers::Helper;
use super::output::{compare, compare_with_tolerance};
use super::reference::Reference;
use super::shrink::{shrink, unless_broken};
use super::sources::ProblemSources;
use super::text::{fingerprint, normalize, trim_lines};
use crate::error::Result;
use crate::{
    Budget, Cancel, Cases, Check, InputSize, Limits, Options, ProblemSpec, Shrinker, StressError,
    TestCase, Toolchain, Validity, parallel, parallel_map,
};

/// How long inputs are generated if [`Options::seconds`] does not say.
const SEARCH_TIME: Duration = Duration::from_secs(10);
/// How long a reference may take on a generated input, at least.
const REFERENCE_TIME: Duration = Duration::from_secs(2);
/// [`CompiledProblem::generate`] chooses among this many inputs of the generators.
const SAMPLE_SIZE: usize = 15;

/// A problem made from [`ProblemSources`]. It keeps notes on one test, so each needs a new one.
#[derive(Debug)]
pub struct CompiledProblem {
    sources: ProblemSources,
    inputs: Inputs,
    reference: Option<Reference>,
    checker: Option<Helper>,
    is_shrinking: AtomicBool,
    coverage: Mutex<Coverage>,
}

/// What the search has and has not compared.
#[derive(Debug, Default)]
struct Coverage {
    /// The size in bytes of the largest input with an expected output.
    largest_compared: usize,
    uncompared: HashSet<u64>,
    /// How many cases were skipped as too slow for the reference itself.
    unfair: usize,
    has_failure: bool,
}

impl CompiledProblem {
    /// Compiles the programs of a problem, side by side.
    pub fn build(
        mut sources: ProblemSources,
        toolchain: &Toolchain,
        cancel: Cancel,
    ) -> Result<Self> {
        // A folder may hold a built program beside its source.
        let is_unknown = |path: &mut PathBuf| sources.is_folder && !toolchain.knows(path);
        for path in sources.generators.extract_if(.., is_unknown) {
            sources
                .warnings
                .push(format!("{} was skipped: its language is not known", path.display()));
        }
        let stored = sources.stored_cases.iter().filter(|case| case.is_program);
        let single: Vec<_> = (sources.validator.iter().chain(&sources.checker))
            .chain(&sources.generators)
            .chain(stored.flat_map(|case| &case.input))
            .collect();
        // Each job is a list of files, of which the first that can be built is taken.
        let mut jobs: Vec<_> = single.into_iter().map(std::slice::from_ref).collect();
        jobs.extend(Some(&sources.references[..]).filter(|references| !references.is_empty()));
        let built = parallel_map(parallel::cores(), &jobs, |paths| {
            let build = |path: &Path| Helper::build(path, &sources, toolchain, cancel);
            build(&paths[0])
                .or_else(|error| paths[1..].iter().find_map(|it| build(it).ok()).ok_or(error))
        });
        let mut built = built.into_iter().collect::<Result<Vec<_>>>()?.into_iter();

        let mut inputs = Inputs::default();
        inputs.format.clone_from(&sources.format);
        inputs.validator = sources.validator.as_ref().and_then(|_| built.next());
        let checker = sources.checker.as_ref().and_then(|_| built.next());
        inputs.generators.extend(built.by_ref().take(sources.generators.len()));
        for case in &sources.stored_cases {
            let program =
                case.input.as_ref().filter(|_| case.is_program).and_then(|_| built.next());
            inputs.stored.push((case.clone(), program));
        }
        inputs.index_stored_cases()?;
        let reference = built.next().map(Reference::new);
        let (is_shrinking, coverage) = Default::default();
        Ok(Self { sources, inputs, reference, checker, is_shrinking, coverage })
    }

    /// A valid input from the generators, if there are any: the shortest, the median or the longest
    /// of a few.
    pub fn generate(&self, seed: u64, size: InputSize, cancel: Cancel) -> Result<Option<Vec<u8>>> {
        let runs: Vec<_> = self.inputs.generator_runs(seed).take(SAMPLE_SIZE).collect();
        let inputs = parallel_map(parallel::cores(), &runs, |&(generator, seed)| {
            self.inputs.run_generator(generator, Some(seed), cancel)
        });
        let mut inputs = inputs.into_iter().collect::<Result<Vec<_>>>()?;
        inputs.sort_by_key(Vec::len);
        Ok(inputs.into_iter().nth(match size {
            InputSize::Small => 0,
            InputSize::Medium => SAMPLE_SIZE / 2,
            InputSize::Max => SAMPLE_SIZE - 1,
        }))
    }

    fn coverage(&self) -> MutexGuard<'_, Coverage> {
        self.coverage.lock().expect("no thread panics")
    }

    fn insist_on(&self, input: &[u8]) {
        self.reference.iter().for_each(|reference| reference.insist_on(input));
    }

    /// How long the reference may take on a generated input.
    fn reference_time(&self, reference: &Reference, options: &Options) -> Duration {
        let time = REFERENCE_TIME.max(options.seconds.unwrap_or_default() / 10);
        if self.sources.is_folder {
            return time.max(3 * reference.limits_for(self.sources.limits).time);
        }
        time.max(options.time_limit.unwrap_or_default())
    }

    /// `case`, to be skipped if a folder's own reference answers it only near or past the time limit.
    /// That limit was set for the judge's machine, which may be faster than this one.
    fn if_fair<'a>(&'a self, case: TestCase<'a>, reference: &'a Reference) -> TestCase<'a> {
        let fair_time = reference.limits_for(self.sources.limits).time * 3 / 4;
        let TestCase { label, make, progress } = case;
        let make = move |cancel: Cancel| {
            let Some(input) = make(cancel)? else { return Ok(None) };
            if reference.measure(&input, cancel)?.is_some_and(|time| time > fair_time) {
                self.coverage().unfair += 1;
                return Ok(None);
            }
            Ok(Some(input))
        };
        TestCase { progress, ..TestCase::lazy(label, make) }
    }

    fn uncompared_warning(&self, coverage: &Coverage) -> Option<String> {
        let inputs = match coverage.uncompared.len() {
            0 => return None,
            1 => "1 input was".into(),
            count => format!("{count} inputs were"),
        };
        let reason = match self.reference {
            None => "there is no reference and no stored answer".into(),
            Some(_) => format!(
                "the reference is too slow (the largest input that it answered has {} bytes)",
                coverage.largest_compared
            ),
        };
        Some(format!(
            "{inputs} not compared, as {reason}: only crashes and limits were checked there"
        ))
    }
}

impl ProblemSpec for CompiledProblem {
    fn limits(&self) -> Limits {
        self.sources.limits
    }

    fn cases<'a>(&'a self, options: &'a Options) -> Cases<'a> {
        if let Some(reference) = &self.reference {
            reference.begin_search(self.reference_time(reference, options));
        }
        let budget = options.seconds.is_none().then(|| Budget::start(SEARCH_TIME));
        // With no time given, a format's search goes at least as far as its largest inputs.
        let minimum =
            if self.inputs.generators.is_empty() { crate::format::OPENING_CASES } else { 1 };
        let generated =
            self.inputs.generated_cases(options.seed).zip(0..).map_while(move |(case, index)| {
                let Some(budget) = &budget else { return Some(case) };
                let progress = budget.fraction_spent();
                (index < minimum || progress < 1.0).then(|| case.with_progress(progress))
            });
        let cases = self.inputs.stored_cases(move |input| self.insist_on(input)).chain(generated);
        match self
            .reference
            .as_ref()
            .filter(|_| self.sources.is_folder && options.time_limit.is_none())
        {
            Some(reference) => Box::new(cases.map(move |case| self.if_fair(case, reference))),
            None => Box::new(cases),
        }
    }

    fn validate(&self, input: &[u8], cancel: Cancel) -> Result<Validity> {
        let input = normalize(input);
        let mut validity = self.inputs.validate(input.clone(), cancel)?;
        // A testlib validator rejects the spaces and blank lines that editors leave at the ends.
        let trimmed = normalize(&trim_lines(&input, b'\n'));
        if matches!(validity, Validity::Invalid(_)) && trimmed != input {
            validity = self.inputs.validate(trimmed, cancel)?;
        }
        if let Validity::Valid(input) = &validity {
            self.insist_on(input);
        }
        Ok(validity)
    }

    fn expected(&self, input: &[u8], cancel: Cancel) -> Result<Option<Vec<u8>>> {
        let is_shrinking = self.is_shrinking.load(Relaxed);
        let is_rationed = !is_shrinking && !self.sources.is_folder;
        let answer = match (self.inputs.stored_answer(input)?, &self.reference) {
            (None, Some(reference)) => reference.answer(input, is_rationed, cancel),
            (stored, _) => Ok(stored),
        };
        if is_shrinking {
            return Ok(unless_broken(answer)?.flatten());
        }
        let (answer, mut coverage) = (answer?, self.coverage());
        if answer.is_some() {
            coverage.largest_compared = coverage.largest_compared.max(input.len());
        } else if !coverage.has_failure {
            coverage.uncompared.insert(fingerprint(input));
        }
        Ok(answer)
    }

    fn check(&self, input: &[u8], expected: &[u8], actual: &[u8], cancel: Cancel) -> Result<Check> {
        let check = match (&self.checker, self.sources.tolerance) {
            (Some(checker), _) if self.sources.is_folder => checker.check(
                input,
                &trim_lines(expected, b'\n'),
                &trim_lines(actual, b'\n'),
                cancel,
            ),
            (Some(checker), _) => checker.check(input, expected, actual, cancel),
            (None, Some(tolerance)) => Ok(compare_with_tolerance(expected, actual, tolerance)),
            (None, None) => Ok(compare(expected, actual)),
        };
        match check {
            Err(StressError::Helper { .. }) if self.is_shrinking.load(Relaxed) => Ok(Check::Right),
            check => check,
        }
    }

    fn shrink(&self, input: &[u8], shrinker: &mut Shrinker) -> Result<()> {
        self.coverage().has_failure = true;
        self.is_shrinking.store(true, Relaxed);
        let result = shrink(&self.inputs, input, shrinker);
        self.is_shrinking.store(false, Relaxed);
        result
    }

    fn warnings(&self) -> Vec<String> {
        let coverage = self.coverage();
        let mut warnings = self.sources.warnings.clone();
        if !coverage.has_failure {
            warnings.extend(self.uncompared_warning(&coverage));
            warnings.extend(self.inputs.warnings());
            warnings.extend((coverage.unfair > 0).then(|| {
                format!(
                    "on this machine the reference itself needs most of the time limit, or more, \
                     for {} of the inputs: those were skipped",
                    coverage.unfair
                )
            }));
        } else if self.inputs.format.is_none() && self.inputs.validator.is_none() {
            warnings.push(
                "the input was not edited to shrink it: that needs a format or a validator".into(),
            );
        }
        warnings
    }
}
