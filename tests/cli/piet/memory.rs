//! A lack of memory gives a message, and never an abort.
#![cfg(target_os = "linux")]

use std::process::Command;

use crate::support::{BINARY, Run, run};

/// Runs gridfall with at most 24 MB of data.
fn with_little_memory(args: &[&str], input: impl AsRef<[u8]>) -> Run {
    let script = "ulimit -d 24000 && exec \"$0\" \"$@\"";
    run(Command::new("sh").args(["-c", script, BINARY]).args(args), input.as_ref())
}

#[test]
fn a_walk_that_is_too_large() {
    let grid = ("AB".repeat(1500) + "\n").repeat(3000);
    with_little_memory(&["piet", "walk"], grid).assert_fails(2, "not enough memory");
}

#[test]
fn a_check_that_is_too_large() {
    with_little_memory(&["piet", "check", "-"], "ld".repeat(500_000))
        .assert_fails(2, "not enough memory");
}

#[test]
fn a_run_whose_stack_or_path_is_too_large() {
    for program in ["ld?sv?\n  ?  ?\n  ????".to_owned(), "ld".repeat(500_000)] {
        with_little_memory(&["piet", "run", "-"], program).assert_fails(3, "not enough memory");
    }
}

#[test]
fn a_huge_file_of_another_kind_is_not_read() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(800 << 20).unwrap();
    let check = |path, input| with_little_memory(&["piet", "check", path], input);
    check(file.path().to_str().unwrap(), vec![]).assert_fails(2, "binary data");
    check("-", vec![0; 50 << 20]).assert_fails(2, "binary data");
}
