//! A program written against the first release keeps working.
#![cfg(unix)]
#![allow(deprecated)]

use gridfall_judge::{Error, Fault, Problem, Trial, Verdict};

#[test]
fn a_trial_gives_its_report_and_its_errors() {
    let run = |words: &[&str], is_interrupted: bool| {
        let command: Vec<_> = words.iter().map(Into::into).collect();
        Trial::new(Problem::Puyo).run(&command, &|_| {}, &|| is_interrupted)
    };
    let report = run(&["sh", "-c", "echo oops >&2; exit 3"], false).unwrap();
    assert_eq!((report.verdict(), report.cases), (Verdict::RuntimeError, 1));
    let failure = report.failure.unwrap();
    assert_eq!((failure.fault, &failure.stderr[..]), (Fault::ExitCode(3), &b"oops\n"[..]));
    assert_eq!(failure.case.answer(), "0\n");
    assert!(!failure.aim.is_empty());

    assert!(matches!(run(&["./no-such-program"], false), Err(Error::CannotStart { .. })));
    assert!(matches!(run(&[], false), Err(Error::CannotStart { .. })));
    assert!(matches!(run(&["true"], true), Err(Error::Interrupted)));
}
