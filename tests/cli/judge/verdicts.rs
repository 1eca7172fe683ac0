//! `judge test` on solutions that are right, and on ones with a single slip.

use std::fs;
use std::process::Command;

use super::slips::{self, Slip};
use crate::support::{Run, gridfall, run, skip};

/// Judges the example solution to `problem` after an edit.
fn judge(problem: &str, edit: (&str, &str), flags: &[&str]) -> Option<Run> {
    let folder = tempfile::tempdir().unwrap();
    let Some(program) = slips::compile(problem, edit, folder.path()) else {
        skip("there is no C compiler");
        return None;
    };
    Some(gridfall(&[&["judge", "test", problem], flags, &["--", program.to_str()?]].concat(), ""))
}

fn assert_caught(slips: &[Slip], problem: &str) {
    for Slip { edit, diagnosis, most, .. } in slips.iter().filter(|slip| slip.problem == problem) {
        let Some(run) = judge(problem, *edit, &["--json"]) else { return };
        let report = run.json();
        assert_eq!(run.code, Some(1), "{edit:?} is not caught");
        let input = report["input"].as_str().unwrap();
        assert_eq!(gridfall(&["judge", "validate", problem], input).answer(), "valid\n");
        assert_ne!(report["expected"], report["actual"]);
        assert!(slips::size(problem, input) <= *most, "{edit:?} is shrunk only to\n{input}");
        match report["diagnosis"].as_str() {
            Some(found) => {
                assert!(!diagnosis.is_empty() && found.contains(diagnosis), "{edit:?}: {found}")
            }
            None => assert_eq!(*diagnosis, "", "{edit:?} is not diagnosed"),
        }
    }
}

#[test]
fn each_modelled_mistake_is_caught_shrunk_and_named() {
    ["piet", "puyo", "meteor"].iter().for_each(|problem| assert_caught(slips::KNOWN, problem));
}

#[test]
fn other_slips_are_caught_and_shrunk_but_get_no_guess() {
    ["piet", "puyo", "meteor"].iter().for_each(|problem| assert_caught(slips::UNKNOWN, problem));
}

#[test]
fn slow_falls_are_told_from_slow_printing() {
    let by_row = "for (; fall > 1; fall--) for (int r = rows - 1; r >= 0; r--) for (int c = 0; c < cols; c++) \
        if (sky[r][c] == 'X') sky[r][c] = '.', sky[r + 1][c] = 'X'; for (int r = rows - 1;";
    let by_character =
        "{ for (int c = 0; c < cols; c++) putchar(sky[r][c]), fflush(stdout); puts(\"\"); }";
    for (edit, words) in [
        (("for (int r = rows - 1;", by_row), "one row at a time"),
        (("puts(sky[r]);", by_character), "a character at a time"),
    ] {
        let Some(run) = judge("meteor", edit, &[]) else { return };
        assert!(run.text().starts_with("TLE") && run.text().contains(words), "{}", run.text());
    }
}

#[test]
fn a_correct_solution_is_accepted_whatever_white_space_it_trails() {
    for (problem, edit) in [
        ("piet", ("puts(letters)", "printf(\"%s\", letters)")),
        ("puyo", ("%d\\n", "%d \\r\\n\\n")),
        ("meteor", ("", "")),
    ] {
        let Some(run) = judge(problem, edit, &["--json", "--seed", "5"]) else { return };
        let report = run.json();
        assert_eq!((run.code, &report["verdict"]), (Some(0), &"AC".into()), "{report}");
        assert!(report["cases"].as_u64() > Some(100) && report["memory_bytes"].as_u64() > Some(0));
    }
}

#[test]
fn a_failure_is_shown_drawn_and_saved_beside_what_was_there() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name).to_str().unwrap().to_owned();
    fs::write(path("meteor-1.in"), "mine").unwrap();
    let flags = ["--save", &path(""), "--render", &path("failure.svg")];
    let Some(failed) = judge("meteor", ("meteor[c] >= 0 && ", ""), &flags) else { return };
    assert_eq!(failed.code, Some(1));
    for part in [
        "WA: wrong answer on case",
        "\nExpected:\n",
        "differs from line",
        "^\n",
        "The meteor falls",
        "\nThe mistake: ",
    ] {
        assert!(failed.text().contains(part), "{part:?} is not in:\n{}", failed.text());
    }
    let picture = fs::read_to_string(path("failure.svg")).unwrap();
    assert!(picture.contains(">Expected<") && picture.contains(">Actual<"));

    assert_eq!(fs::read_to_string(path("meteor-1.in")).unwrap(), "mine");
    let answer = fs::read_to_string(path("meteor-2.out")).unwrap();
    assert_eq!(gridfall(&["meteor", "drop", &path("meteor-2.in")], "").answer(), answer);

    if Command::new("oj").arg("--help").output().is_err() {
        return skip("oj is not installed, so it does not read the saved case");
    }
    ["meteor-1.in", "failure.svg"]
        .into_iter()
        .for_each(|name| fs::remove_file(path(name)).unwrap());
    let solver = format!("'{}' meteor drop", crate::support::BINARY);
    for (command, code) in [(&solver[..], 0), ("cat", 1)] {
        let oj = run(Command::new("oj").args(["test", "-d", &path(""), "-c", command]), b"");
        assert_eq!(oj.code, Some(code), "{}", oj.text());
    }
}
