//! `judge test`, `generate` and `validate` on problem folders.

use std::path::Path;

use super::harness::{Folder, assert_mentions, assert_verdict};
use crate::support::{has, run};

fn example(name: &str) -> String {
    Path::new("examples/stress").join(name).canonicalize().unwrap().to_str().unwrap().into()
}

#[test]
fn a_folder_with_a_generator_and_a_validator_serves_every_command() {
    if !has("python3") || !has("g++") {
        return;
    }
    let (folder, problem) = (Folder::new(), &example("subarray"));
    let report = folder.judge(&[problem, &example("mine.py"), "--json"]).json();
    assert_verdict(&report, "WA");
    assert_eq!([&report["input"], &report["expected"]], ["1\n-1\n", "-1\n"]);
    let own = folder.judge(&[problem, &example("subarray/correct.py"), "--json", "--seconds", "1"]);
    assert_verdict(&own.json(), "AC");

    let input = run(&mut folder.subcommand("generate", &[problem, "--seed", "3"]), b"");
    let validate = |input: &[u8]| run(&mut folder.subcommand("validate", &[problem]), input);
    assert_eq!(validate(input.answer().as_bytes()).answer(), "valid\n");
    assert_eq!(validate(b"1\r\n5 \r\n\r\n").answer(), "valid\n");
    validate(b"2\n5\n").assert_fails(1, "expected an integer");
}

#[test]
fn plain_cases_are_run_smallest_first() {
    let folder = Folder::new();
    for (name, text) in
        [("a.in", "1\n2\n3\n"), ("a.out", "1\n2\n3"), ("b.in", "1\r\n2"), ("b.out", "1\r\n2\r\n")]
    {
        folder.write(&format!("problem/test/{name}"), text);
    }
    for problem in ["problem", "problem/test"] {
        let report = folder.judge(&[problem, "--json", "--", "cat"]).json();
        assert_verdict(&report, "AC");
        assert_eq!(report["cases"], 2);
    }
    let report = folder.judge(&["problem", "--json", "--", "head", "-1"]).json();
    assert_eq!([&report["verdict"], &report["input"]], ["WA", "1\n2\n"]);

    folder.write("problem/test/c.in", "no answer");
    let report = folder.judge(&["problem", "--json", "--", "cat"]).json();
    assert_mentions(&report, "warnings", "1 input was not compared");
}

#[test]
fn the_limits_and_the_checker_of_a_folder_apply() {
    if !has("g++") {
        return;
    }
    let folder = Folder::new();
    folder.write("set/problem/metadata.yaml", "timeLimitMs: 200\nisSpecialJudge: true\n");
    folder.write("set/problem/1.in", "3\n");
    folder.write("set/problem/1.out", "1\n");
    folder.write("third_party/testlib/testlib.h", "#include <cstdio>\n");
    let odd = "#include \"testlib.h\"\nint main(int, char** files) { return fgetc(fopen(files[2], \"r\")) % 2 ? 0 : 1; }";
    folder.write("set/problem/checker.cpp", odd);
    for (script, verdict) in [("echo 3", "AC"), ("echo 2", "WA"), ("sleep 1; echo 3", "TLE")] {
        assert_verdict(
            &folder.judge(&["set/problem", "--json", "--", "sh", "-c", script]).json(),
            verdict,
        );
    }
}

#[test]
fn an_input_that_is_too_slow_for_the_reference_itself_is_skipped() {
    if !has("gcc") {
        return;
    }
    let folder = Folder::new();
    folder.write("problem/metadata.yaml", "timeLimitMs: 100\n");
    folder.write("problem/1.in", "0\n");
    folder.write("problem/2.in", "150\n");
    let busy = "#include <stdio.h>\n#include <time.h>\n\
        int main() { int ms; scanf(\"%d\", &ms); while (clock() < ms * (CLOCKS_PER_SEC / 1000)); }";
    folder.write("problem/correct.c", busy);
    let args = ["problem", "problem/correct.c", "--json", "--time-limit", "0.1"];
    let report = folder.judge(&args[..3]).json();
    assert_verdict(&report, "AC");
    assert_mentions(&report, "warnings", "for 1 of the inputs");
    assert_verdict(&folder.judge(&args).json(), "TLE");
}

#[test]
fn a_folder_that_cannot_judge_says_what_it_lacks() {
    let folder = Folder::new();
    folder.write("problem/1.in", "3\n");
    folder.judge(&["problem", "--", "cat"]).assert_fails(2, "has no answers");
    folder.judge(&["absent", "--", "cat"]).assert_fails(2, "or the path of a problem folder");
    run(&mut folder.subcommand("generate", &["problem"]), b"").assert_fails(2, "has no generator");
    run(&mut folder.subcommand("validate", &["problem"]), b"").assert_fails(2, "has no validator");
}
