//! Pictures print what CPython prints.

use gridfall_piet_compile::Language;

use crate::support::{draw, run_every_way};
use crate::{cpython, random_programs};

/// Compares the programs of the given seeds. Returns how many raised nothing, and were compared.
fn compare_random_programs(seeds: std::ops::Range<u64>) -> Option<usize> {
    let cases: Vec<_> = seeds.clone().map(random_programs::generate).collect();
    let outputs = cpython::outputs(&cases)?;
    for (seed, ((source, input), expected)) in seeds.zip(cases.iter().zip(&outputs)) {
        let Some(expected) = expected else { continue };
        for actual in run_every_way(&draw(source, Language::Python), input) {
            assert_eq!(&actual, expected, "seed {seed}, with the input {input:?}:\n{source}");
        }
    }
    Some(outputs.iter().flatten().count())
}

#[test]
fn random_programs_print_what_cpython_prints() {
    if let Some(compared) = compare_random_programs(0..150) {
        assert!(compared > 100, "only {compared} programs raised nothing");
    }
}

#[test]
#[ignore = "takes minutes"]
fn ten_thousand_random_programs_print_what_cpython_prints() {
    let compared = compare_random_programs(1000..13_000).expect("Python is needed");
    println!("{compared} programs raised nothing, and were compared");
    assert!(compared >= 10_000);
}

#[test]
fn written_programs_print_what_cpython_prints() {
    let programs = include_str!("programs.txt").split("\n=== ").skip(1);
    let programs = programs.map(|program| program.split_once('\n').unwrap().1);
    let cases = programs.map(|program| program.split_once("\n---\n").unwrap_or((program, "")));
    let cases: Vec<_> = cases.map(|(source, input)| (source.into(), input.into())).collect();
    let Some(outputs) = cpython::outputs(&cases) else { return };
    for ((source, input), expected) in cases.iter().zip(outputs) {
        let actual = run_every_way(&draw(source, Language::Python), input);
        assert_eq!(actual, vec![expected.expect(source); 4], "{source}");
    }
}
