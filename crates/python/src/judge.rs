//! Testing a solution, and making and validating inputs.

use std::ffi::OsString;
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use gridfall_grid::text;
use gridfall_judge::{Problem, Size};
use gridfall_stress::{
    CompiledProblem, Format, InputSize, Observer, Options, ProblemSources, ProblemSpec, Solution,
    Toolchain, Validity, judge,
};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::convert::{choose, to_json};
use crate::error::{invalid, raise, raise_located, raise_stress};
use crate::interrupt::{Interrupt, interruptible};

/// A problem, as Python gives it.
#[derive(FromPyObject)]
pub enum ProblemArgument {
    BuiltIn(String),
    Folder(PathBuf),
    Described(Description),
}

/// The keywords of `stress` that describe a problem.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Description {
    format: Option<PyBackedBytes>,
    reference: Option<PathBuf>,
    generator: Option<PathBuf>,
    validator: Option<PathBuf>,
    checker: Option<PathBuf>,
    tolerance: Option<f64>,
}

/// A solution, as Python gives it.
#[derive(FromPyObject)]
pub enum SolutionArgument {
    Source(PathBuf),
    Command(Vec<OsString>),
}

/// The keywords that say how a solution is run.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct OptionKeywords {
    inputs: Vec<PyBackedBytes>,
    seed: u64,
    seconds: Option<f64>,
    jobs: Option<NonZero<usize>>,
    time_limit: Option<f64>,
    memory_limit: Option<u64>,
    language: Option<String>,
}

impl Observer for Interrupt {
    fn is_cancelled(&self) -> bool {
        self.is_set()
    }
}

#[pyfunction]
pub fn judge_solution(
    py: Python<'_>,
    problem: ProblemArgument,
    solution: SolutionArgument,
    options: OptionKeywords,
) -> PyResult<String> {
    let solution = match solution {
        SolutionArgument::Source(path) => Solution::Source(path),
        SolutionArgument::Command(words) => Solution::Command(words),
    };
    interruptible(py, move |interrupt| {
        let toolchain = Toolchain::for_user().map_err(raise_stress)?;
        let problem: Box<dyn ProblemSpec> = match problem {
            ProblemArgument::BuiltIn(name) => Box::new(built_in(&name)?.spec()),
            ProblemArgument::Folder(folder) => {
                let sources = ProblemSources::from_folder(&folder).map_err(raise_stress)?;
                Box::new(compile(sources, &toolchain, interrupt)?)
            }
            ProblemArgument::Described(description) => {
                Box::new(compile(description.into_sources()?, &toolchain, interrupt)?)
            }
        };
        let report = judge(&*problem, &solution, &toolchain, &options.into_options(), interrupt);
        Ok(to_json(&report.map_err(raise_stress)?))
    })
}

#[pyfunction]
pub fn generate_input(
    py: Python<'_>,
    problem: ProblemArgument,
    seed: u64,
    size: &str,
) -> PyResult<String> {
    let sizes = [
        ("small", (Size::Small, InputSize::Small)),
        ("medium", (Size::Medium, InputSize::Medium)),
        ("max", (Size::Max, InputSize::Max)),
    ];
    let (built_in_size, size) = choose("size", size, sizes)?;
    interruptible(py, move |interrupt| {
        let input = match problem {
            ProblemArgument::BuiltIn(name) => {
                return Ok(built_in(&name)?.generate(seed, built_in_size).input());
            }
            ProblemArgument::Folder(folder) => {
                let mut sources = ProblemSources::default();
                sources.generators =
                    ProblemSources::from_folder(&folder).map_err(raise_stress)?.generators;
                let toolchain = Toolchain::for_user().map_err(raise_stress)?;
                let problem = compile(sources, &toolchain, interrupt)?;
                problem.generate(seed, size, &|| interrupt.is_set()).map_err(raise_stress)?
            }
            ProblemArgument::Described(description) => {
                let input = description.format()?.map(|format| format.generate(seed, size));
                input.transpose().map_err(|error| raise_located("invalid-format", error))?
            }
        };
        let input = input.ok_or_else(|| invalid("cannot-judge", "the problem has no generator"))?;
        Ok(String::from_utf8_lossy(&input).into_owned())
    })
}

#[pyfunction]
pub fn validate_input(
    py: Python<'_>,
    problem: ProblemArgument,
    input: PyBackedBytes,
) -> PyResult<()> {
    let no_validator = || invalid("cannot-judge", "the problem has no validator");
    interruptible(py, move |interrupt| match problem {
        ProblemArgument::BuiltIn(name) => {
            built_in(&name)?.validate(&input[..]).map(drop).map_err(raise)
        }
        ProblemArgument::Folder(folder) => {
            let mut sources = ProblemSources::default();
            let validator = ProblemSources::from_folder(&folder).map_err(raise_stress)?.validator;
            sources.validator = Some(validator.ok_or_else(no_validator)?);
            let toolchain = Toolchain::for_user().map_err(raise_stress)?;
            let problem = compile(sources, &toolchain, interrupt)?;
            match problem.validate(&input, &|| interrupt.is_set()).map_err(raise_stress)? {
                Validity::Valid(_) => Ok(()),
                Validity::Invalid(reason) => Err(invalid("invalid-input", reason)),
            }
        }
        ProblemArgument::Described(description) => {
            let format = description.format()?.ok_or_else(no_validator)?;
            let validated = format.validate(text::decode(&input).as_bytes());
            validated.map(drop).map_err(|error| raise_located("invalid-input", error))
        }
    })
}

impl Description {
    fn format(&self) -> PyResult<Option<Format>> {
        let format = self.format.as_ref().map(|file| Format::parse(&text::decode(file)));
        format.transpose().map_err(|error| raise_located("invalid-format", error))
    }

    fn into_sources(self) -> PyResult<ProblemSources> {
        let mut sources = ProblemSources::default();
        sources.format = self.format()?;
        sources.references.extend(self.reference);
        sources.generators.extend(self.generator);
        sources.validator = self.validator;
        sources.checker = self.checker;
        sources.tolerance = self.tolerance;
        Ok(sources)
    }
}

impl OptionKeywords {
    fn into_options(self) -> Options {
        let named = |(n, input): (_, &PyBackedBytes)| (format!("inputs[{n}]"), input.to_vec());
        let mut options = Options::default();
        options.inputs = self.inputs.iter().enumerate().map(named).collect();
        options.seed = self.seed;
        options.seconds = self.seconds.map(Duration::from_secs_f64);
        options.jobs = self.jobs;
        options.time_limit = self.time_limit.map(Duration::from_secs_f64);
        options.memory_limit = self.memory_limit.map(|megabytes| megabytes << 20);
        options.build.language = self.language;
        options
    }
}

fn built_in(name: &str) -> PyResult<Problem> {
    let problems = [Problem::Piet, Problem::Puyo, Problem::Meteor];
    choose("problem", name, problems.map(|problem| (problem.name(), problem)))
}

fn compile(
    sources: ProblemSources,
    toolchain: &Toolchain,
    interrupt: &Interrupt,
) -> PyResult<CompiledProblem> {
    CompiledProblem::build(sources, toolchain, &|| interrupt.is_set()).map_err(raise_stress)
}
