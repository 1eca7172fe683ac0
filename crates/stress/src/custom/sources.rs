//! The description of a problem, before its programs are compiled.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use crate::{Format, Limits};

/// What a problem is made of. Every part is optional.
///
/// The programs are source files, and follow the conventions of testlib.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ProblemSources {
    /// The limits of one run of a solution.
    pub limits: Limits,
    /// Right solutions, which may be slow. The first one that can be built is used.
    pub references: Vec<PathBuf>,
    /// Validates and shrinks inputs. It generates them too, unless there are generators.
    pub format: Option<Format>,
    /// Programs that take a seed as their first argument, and print an input.
    pub generators: Vec<PathBuf>,
    /// Inputs that are always the same.
    pub stored_cases: Vec<StoredCase>,
    /// A program that reads an input, and exits with 0 if it is valid.
    pub validator: Option<PathBuf>,
    /// A program that is given the files of an input, an output and the reference's output. It
    /// exits with 0 to accept the output, with 1 or 2 to reject it, and with 3 if it cannot tell.
    pub checker: Option<PathBuf>,
    /// Without a checker, the absolute or relative error that is allowed in real numbers.
    pub tolerance: Option<f64>,
    /// The language of each program whose extension does not decide it.
    pub(super) languages: BTreeMap<PathBuf, &'static str>,
    /// Whether it is a folder. Its reference is fast, and its checker gets outputs with no white
    /// space at the end of a line or of the file.
    pub(super) is_folder: bool,
    pub(super) warnings: Vec<String>,
}

/// An input that is always the same.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StoredCase {
    /// The file that holds the input, or the program that prints it. `None` is the empty input.
    pub input: Option<PathBuf>,
    /// Whether `input` is a program.
    pub is_program: bool,
    /// The file that holds a right output.
    pub answer: Option<PathBuf>,
}

impl Default for ProblemSources {
    /// No parts, and the usual limits of 2 seconds and 256 MB.
    fn default() -> Self {
        Self {
            limits: Limits::new(Duration::from_secs(2), 256 << 20),
            references: Vec::new(),
            format: None,
            generators: Vec::new(),
            stored_cases: Vec::new(),
            validator: None,
            checker: None,
            tolerance: None,
            languages: BTreeMap::new(),
            is_folder: false,
            warnings: Vec::new(),
        }
    }
}

impl ProblemSources {
    /// The path of every file.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        let stored =
            self.stored_cases.iter().flat_map(|case| case.input.iter().chain(&case.answer));
        let programs = self.references.iter().chain(&self.generators);
        programs.chain(&self.validator).chain(&self.checker).chain(stored)
    }
}
