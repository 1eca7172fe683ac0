//! `judge generate` and `judge validate` with `--format`.

use std::fs;

use crate::support::{Run, gridfall};

const LIST: &str = "N:1..2e5; A[N]:1..1e9";

fn generate(format: &str, seed: &str, size: &str) -> Run {
    gridfall(&["judge", "generate", "--format", format, "--seed", seed, "--size", size], "")
}

fn validate(format: &str, input: impl AsRef<[u8]>) -> Run {
    gridfall(&["judge", "validate", "--format", format], input)
}

#[test]
fn a_generated_input_of_each_size_is_valid() {
    let format = "examples/stress/graph.txt";
    for (size, lines) in [("small", 2..=20), ("medium", 500..=3000), ("max", 200_001..=200_001)] {
        let input = generate(format, "1", size);
        assert!(lines.contains(&input.answer().lines().count()), "{size}");
        assert_eq!(validate(format, &input.stdout).answer(), "valid\n");
    }
}

#[test]
fn the_seed_decides_the_input() {
    let input = |seed| generate(LIST, seed, "medium").stdout;
    assert_eq!(input("5"), input("5"));
    assert_ne!(input("5"), input("6"));
}

#[test]
fn an_invalid_input_is_a_no_and_an_invalid_format_is_an_error() {
    validate(LIST, "2\n5 0\n")
        .assert_fails(1, "line 2, column 3: expected A, an integer from 1 to");
    validate("N:1..5; A[M]:1..5", "").assert_fails(2, "line 1, column 11: unknown name `M`");
    validate("missing.txt", "").assert_fails(2, "neither a file nor a format");
    generate("A[3]:1..2; where distinct(A)", "0", "small").assert_fails(2, "`distinct(A)`");
    generate("N:1..1e12; A[N]:1..2", "0", "max").assert_fails(2, "too large");
}

#[test]
fn files_saved_on_windows_are_read() {
    let folder = tempfile::tempdir().unwrap();
    let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let paths = ["format.txt", "input.txt"].map(|name| folder.path().join(name));
    fs::write(&paths[0], utf16("\u{feff}N:1..9 # 개수\r\nA[N]:1..9\r\n")).unwrap();
    fs::write(&paths[1], utf16("\u{feff}2\r\n1 2 \r\n\r\n")).unwrap();
    let [format, input] = paths.each_ref().map(|path| path.to_str().unwrap());
    assert_eq!(gridfall(&["judge", "validate", "--format", format, input], "").answer(), "valid\n");
}
