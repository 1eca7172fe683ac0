//! Reading a problem folder: testcase.ac's layout, of which plain `.in` and `.out` files are a part.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use serde::Deserialize;

use super::sources::{ProblemSources, StoredCase};
use crate::error::Result;
use crate::{Limits, StressError};

/// A program that does nothing holds this much more memory here than Baekjoon counts for it, which
/// matters only under the lowest limits.
const BASE_MEGABYTES: u64 = 2;
const LOW_MEGABYTES: u64 = 16;

/// The keys of `metadata.yaml` that affect judging.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Metadata {
    time_limit_ms: u32,
    memory_limit_mb: u32,
    is_special_judge: bool,
    output_only: bool,
    /// The language tags of some files.
    codes: BTreeMap<String, String>,
}

impl ProblemSources {
    /// Finds the parts of a problem in `folder`, or in its subfolder `test` if it has no inputs.
    pub fn from_folder(folder: &Path) -> Result<Self> {
        let mut sources = read_folder(folder)?;
        let tests = folder.join("test");
        if sources.stored_cases.is_empty() && tests.is_dir() {
            sources.stored_cases = read_folder(&tests)?.stored_cases;
        }
        Ok(sources)
    }
}

fn read_folder(folder: &Path) -> Result<ProblemSources> {
    let names =
        file_names(folder).map_err(|cause| StressError::Read { path: folder.into(), cause })?;
    let find = |name: &str| names.contains(name).then(|| folder.join(name));
    let metadata =
        find("metadata.yaml").map_or(Ok(Metadata::default()), |it| read_metadata(&it))?;
    let answers: BTreeSet<_> = names.iter().flat_map(|name| answer_names(name)).collect();

    let mut sources = ProblemSources { is_folder: true, ..ProblemSources::default() };
    sources.limits = metadata.limits(sources.limits);
    (sources.validator, sources.checker) = (find("validator.cpp"), find("checker.cpp"));
    for name in names.iter().filter(|&name| !answers.contains(name)) {
        let path = folder.join(name);
        // Other tags choose a standard of C or C++, and the toolchain tries each of those anyway.
        if metadata.codes.get(name).is_some_and(|tag| tag == "pypy3") {
            sources.languages.insert(path.clone(), "pypy");
        }
        if has_role(name, "correct") {
            sources.references.push(path);
        } else if has_role(name, "generator") {
            sources.generators.push(path);
        } else if has_role(name, "singlegen") || is_input(name) {
            let answer = answer_names(name).iter().find_map(|answer| find(answer));
            let is_program = has_role(name, "singlegen");
            sources.stored_cases.push(StoredCase { input: Some(path), is_program, answer });
        }
    }

    if metadata.output_only {
        sources.stored_cases = vec![StoredCase { input: None, is_program: false, answer: None }];
        (sources.generators, sources.validator) = (Vec::new(), None);
    }
    if metadata.is_special_judge && sources.checker.is_none() {
        let warning = "the problem has several right outputs, but the folder has no checker.cpp: \
                       a wrong answer may be another right one";
        sources.warnings.push(warning.into());
    }
    Ok(sources)
}

/// The names of the files in `folder`, without hidden ones.
fn file_names(folder: &Path) -> io::Result<BTreeSet<String>> {
    let entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    let files = entries.into_iter().filter(|entry| entry.path().is_file());
    let names = files.filter_map(|entry| entry.file_name().into_string().ok());
    Ok(names.filter(|name| !name.starts_with('.')).collect())
}

fn read_metadata(path: &Path) -> Result<Metadata> {
    let read = || {
        let bytes = fs::read(path)?;
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        serde_norway::from_str::<Option<Metadata>>(&text).map_err(io::Error::other)
    };
    read()
        .map(Option::unwrap_or_default)
        .map_err(|cause| StressError::Read { path: path.into(), cause })
}

impl Metadata {
    /// A limit that is absent or 0 is the usual one.
    fn limits(&self, usual: Limits) -> Limits {
        let time = match self.time_limit_ms {
            0 => usual.time,
            milliseconds => Duration::from_millis(milliseconds.into()),
        };
        let memory = match u64::from(self.memory_limit_mb) {
            0 => usual.memory,
            megabytes @ ..LOW_MEGABYTES => (megabytes + BASE_MEGABYTES) << 20,
            megabytes => megabytes << 20,
        };
        Limits::new(time, memory)
    }
}

/// Whether the file is called `ROLE.EXTENSION` or `ROLE_ANYTHING.EXTENSION`.
fn has_role(name: &str, role: &str) -> bool {
    let Some((stem, _)) = name.rsplit_once('.') else { return false };
    stem.strip_prefix(role).is_some_and(|rest| rest.is_empty() || rest.starts_with('_'))
}

fn is_input(name: &str) -> bool {
    !has_role(name, "rejected") && (name.starts_with("testcase") || split_at_in(name).is_some())
}

/// The parts of `name` around the first `.in` that does not begin a longer word, such as `.ini`.
fn split_at_in(name: &str) -> Option<(&str, &str)> {
    let mut parts =
        name.match_indices(".in").map(|(start, it)| (&name[..start], &name[start + it.len()..]));
    parts.find(|(_, after)| !after.starts_with(char::is_alphabetic))
}

/// The names that the answer file of the input or program `name` may have.
fn answer_names(name: &str) -> Vec<String> {
    match split_at_in(name) {
        _ if has_role(name, "singlegen") => vec![format!("{name}.out")],
        Some((before, after)) => ["out", "ans"].map(|it| format!("{before}.{it}{after}")).into(),
        None => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(files: &[(&str, &str)]) -> Result<ProblemSources> {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        ProblemSources::from_folder(folder.path())
    }

    fn name(path: &impl AsRef<Path>) -> &str {
        path.as_ref().file_name().unwrap().to_str().unwrap()
    }

    #[test]
    fn each_file_gets_its_role() {
        let files = "correct_b.py correct.cpp correction.md generator_1.cpp rejected_a.in.cpp \
            singlegen_1.py singlegen_1.py.out testcase_1.in.txt testcase_1.out.txt testcase_2.txt \
            a.in a.ans b.in.2 b.out.2 desktop.ini ._a.in validator.cpp checker.cpp description.md";
        let sources = read(&Vec::from_iter(files.split(' ').map(|name| (name, "")))).unwrap();
        assert_eq!(
            Vec::from_iter(sources.references.iter().map(name)),
            ["correct.cpp", "correct_b.py"]
        );
        assert_eq!(Vec::from_iter(sources.generators.iter().map(name)), ["generator_1.cpp"]);
        assert!(sources.validator.is_some() && sources.checker.is_some());
        let cases = sources.stored_cases.iter().map(|case| {
            (name(case.input.as_ref().unwrap()), case.is_program, case.answer.as_ref().map(name))
        });
        assert_eq!(
            Vec::from_iter(cases),
            [
                ("a.in", false, Some("a.ans")),
                ("b.in.2", false, Some("b.out.2")),
                ("singlegen_1.py", true, Some("singlegen_1.py.out")),
                ("testcase_1.in.txt", false, Some("testcase_1.out.txt")),
                ("testcase_2.txt", false, None),
            ]
        );
    }

    #[test]
    fn the_metadata_gives_limits_and_languages() {
        let metadata = "\u{feff}title: \"A: B\"\r\ntimeLimitMs: 500 # short\r\nmemoryLimitMb: 128\r\n\
                        outputOnly: true\r\ncodes:\r\n  correct.py: pypy3\r\n";
        let sources =
            read(&[("metadata.yaml", metadata), ("correct.py", ""), ("a.in", "")]).unwrap();
        assert_eq!(sources.limits, Limits::new(Duration::from_millis(500), 128 << 20));
        assert_eq!(Vec::from_iter(sources.languages.into_values()), ["pypy"]);
        assert_eq!(
            sources.stored_cases,
            [StoredCase { input: None, is_program: false, answer: None }]
        );

        assert_eq!(
            read(&[("metadata.yaml", "")]).unwrap().limits,
            ProblemSources::default().limits
        );
        let error = read(&[("metadata.yaml", "title: x\ntimeLimitMs: soon")]).unwrap_err();
        assert!(error.to_string().contains("line 2 column 14"), "{error}");
    }
}
