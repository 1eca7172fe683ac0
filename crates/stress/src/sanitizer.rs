//! Running a C or C++ solution under AddressSanitizer and UndefinedBehaviorSanitizer.

use std::borrow::Cow;
use std::time::Duration;

use crate::error::Result;
use crate::parallel::find_first;
use crate::toolchain::Source;
use crate::{Budget, Cancel, Invocation, Limits, Phase, Program, Runner, Warning};

/// The time for running an accepted solution under the sanitizers.
const TIME: Duration = Duration::from_secs(1);
/// The most inputs that are kept of each label.
const INPUTS_PER_LABEL: usize = 16;
/// No further input is kept for a label that has this many bytes.
const BYTES_PER_LABEL: usize = 1 << 20;
/// No further input is kept once all labels together have this many bytes.
const BYTES_IN_ALL: usize = 64 << 20;

/// Plain words for what the sanitizers report, by a phrase of the report.
const DESCRIPTIONS: &[(&str, &str)] = &[
    ("size()' failed", "an index is out of bounds"),
    ("empty()' failed", "an element is taken from an empty container"),
    ("heap-buffer-overflow", "out of bounds of a block on the heap"),
    ("stack-buffer-", "out of bounds of a local array"),
    ("global-buffer-overflow", "out of bounds of a global array"),
    ("heap-use-after-free", "of memory that has been freed"),
    ("stack-use-after-", "of a local variable that no longer exists"),
    ("stack-overflow", "the stack overflows: the recursion is endless or too deep"),
    ("SEGV", "an invalid address is used"),
    ("FPE", "a division by zero"),
    ("ABRT", "the program aborts, after a failed assertion or an uncaught exception"),
];

/// Inputs that passed: the first few of each label.
#[derive(Default)]
pub(crate) struct Sample {
    by_label: Vec<(Cow<'static, str>, Vec<Vec<u8>>)>,
    bytes: usize,
}

impl Sample {
    pub fn offer(&mut self, label: Cow<'static, str>, input: Vec<u8>) {
        if self.bytes >= BYTES_IN_ALL {
            return;
        }
        let index = self.by_label.iter().position(|(known, _)| *known == label);
        let index = index.unwrap_or_else(|| {
            self.by_label.push((label, Vec::new()));
            self.by_label.len() - 1
        });
        let inputs = &mut self.by_label[index].1;
        let bytes: usize = inputs.iter().map(Vec::len).sum();
        if inputs.len() < INPUTS_PER_LABEL && bytes < BYTES_PER_LABEL {
            self.bytes += input.len();
            inputs.push(input);
        }
    }

    /// The first input of each label, then the second of each, and so on.
    fn interleaved(&self) -> impl Iterator<Item = &Vec<u8>> {
        let nth = |nth| self.by_label.iter().filter_map(move |(_, inputs)| inputs.get(nth));
        (0..INPUTS_PER_LABEL).flat_map(nth)
    }
}

/// An error that a sanitizer reported.
#[derive(Debug, PartialEq)]
pub(crate) struct Defect {
    /// The user's source file and the line, as `name:line`.
    pub place: String,
    pub what: String,
}

impl From<Defect> for Warning {
    fn from(Defect { place, what }: Defect) -> Self {
        Self::UndefinedBehavior { place, what }
    }
}

/// The first defect that the sanitized `program` shows on the inputs of `sample`.
pub(crate) fn check_sample(
    program: &Program,
    sample: &Sample,
    runner: &Runner,
) -> Result<Option<Defect>> {
    let budget = Budget::start(TIME);
    let inputs = sample.interleaved().take_while(|_| !budget.is_spent());
    let found = find_first(runner.jobs(), inputs, |_, input, cancel| {
        runner.observer.progress(Phase::Sanitizing, budget.fraction_spent());
        check(program, input, runner.limits(), &|| cancel() || runner.observer.is_cancelled())
    })?;
    Ok(found.map(|(_, defect)| defect))
}

/// The first defect that the sanitized `program` shows on `input`.
pub(crate) fn check(
    program: &Program,
    input: &[u8],
    limits: Limits,
    cancel: Cancel,
) -> Result<Option<Defect>> {
    // The sanitizers slow a program, and need memory of their own. The stack stays as it was, so
    // that an endless recursion ends in a report before it exceeds the memory limit.
    let time = 2 * limits.time + Duration::from_secs(1);
    let limits = Limits { time, idle: time, memory: limits.memory.saturating_mul(4), ..limits };
    let run = program.run(&Invocation::new(input, limits), cancel)?;
    let report = String::from_utf8_lossy(&run.stderr);
    Ok(program.source().and_then(|source| parse(&report, source)))
}

/// The first error in a sanitizer's `report`, at the innermost line that is in the user's source.
fn parse(report: &str, source: &Source) -> Option<Defect> {
    const UNDEFINED: &str = ": runtime error: ";
    const ADDRESS: &str = "ERROR: AddressSanitizer: ";
    let start = [UNDEFINED, ADDRESS].iter().filter_map(|marker| report.find(marker)).min()?;
    let line_start = report[..start].rfind('\n').map_or(0, |newline| newline + 1);
    let (before, error) = report.split_at(line_start);
    let first_line = error.lines().next()?;

    let what = if let Some((_, message)) = first_line.split_once(UNDEFINED) {
        message.to_owned()
    } else {
        let kind = first_line.split_once(ADDRESS)?.1.split(' ').next()?;
        // A failed assertion of the C++ library is printed just before the report of the abort.
        let assertion = before.lines().rev().take(3).find(|line| line.contains("Assertion"));
        let evidence = [assertion.unwrap_or(""), kind].concat();
        let known = DESCRIPTIONS.iter().find(|(phrase, _)| evidence.contains(phrase));
        let description = known.map_or(kind, |(_, description)| description);
        match error.lines().nth(1).and_then(|line| line.split_once(" of size")) {
            Some(("READ", _)) if known.is_some() => format!("a read {description}"),
            Some(("WRITE", _)) if known.is_some() => format!("a write {description}"),
            _ => description.to_owned(),
        }
    };

    let own_path = source.path.display().to_string();
    let line_number = error.lines().find_map(|line| {
        let mut names = [&source.file_name, &own_path].into_iter();
        let (_, rest) = names.find_map(|name| {
            let is_whole_name = |before: &str| before.is_empty() || before.ends_with([' ', '/']);
            line.split_once(&format!("{name}:")).filter(|(before, _)| is_whole_name(before))
        })?;
        rest.split(|c: char| !c.is_ascii_digit()).next()?.parse::<usize>().ok()
    })?;
    Some(Defect { place: format!("{own_path}:{line_number}"), what })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(report: &str) -> Option<String> {
        let (text, main_class) = Default::default();
        let source =
            Source { path: "a b.cpp".into(), file_name: "Main.cpp".into(), text, main_class };
        parse(report, &source).map(|Defect { place, what }| format!("{place}: {what}"))
    }

    #[test]
    fn a_report_gives_the_innermost_line_of_the_solution() {
        let heap = "debug\n==1==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x6\n\
            READ of size 4 at 0x6 thread T0\n  #0 0x1 in f() /src/NotMain.cpp:90\n  \
            #1 0x2 in g() /tmp/b/Main.cpp:12:7\n  #2 0x3 in main /tmp/b/Main.cpp:30\n";
        assert_eq!(
            parsed(heap).unwrap(),
            "a b.cpp:12: a read out of bounds of a block on the heap"
        );

        let vector = "stl_vector.h:1123: Assertion '__n < this->size()' failed.\n\
            AddressSanitizer:DEADLYSIGNAL\n=====\n==1==ERROR: AddressSanitizer: ABRT on unknown\n  \
            #5 0x2 in main (main:arm64) Main.cpp:8\n";
        assert_eq!(parsed(vector).unwrap(), "a b.cpp:8: an index is out of bounds");

        let index = "Main.cpp:5:9: runtime error: index 6 out of bounds for type 'char [6]'\n";
        assert_eq!(parsed(index).unwrap(), "a b.cpp:5: index 6 out of bounds for type 'char [6]'");
    }

    #[test]
    fn a_report_that_names_no_line_of_the_solution_is_ignored() {
        assert_eq!(parsed("==1==ERROR: AddressSanitizer: SEGV on unknown address\n"), None);
        assert_eq!(parsed("Main.cpp:5: my own debug print\n"), None);
    }
}
