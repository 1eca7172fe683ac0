//! Pictures print what CPython prints.

use gridfall_piet_compile::Language;

use crate::support::{draw, run_every_way};
use crate::{cpython, random_programs};

/// Compares `count` programs that raise nothing, with seeds from `first_seed` on.
fn compare_random_programs(first_seed: u64, count: usize) {
    let seeds = (first_seed..).take(count + count / 4);
    let cases: Vec<_> = seeds.clone().map(random_programs::generate).collect();
    let Some(outputs) = cpython::outputs(&cases) else { return };
    assert!(outputs.iter().flatten().count() >= count, "too many programs raise an exception");
    let cases = seeds.zip(cases).zip(outputs).filter_map(|(case, output)| Some((case, output?)));
    for ((seed, (source, input)), expected) in cases.take(count) {
        for actual in run_every_way(&draw(&source, Language::Python), &input) {
            assert_eq!(actual, expected, "seed {seed}, with the input {input:?}:\n{source}");
        }
    }
}

#[test]
fn random_programs_print_what_cpython_prints() {
    compare_random_programs(0, 150);
}

#[test]
#[ignore = "takes minutes"]
fn ten_thousand_random_programs_print_what_cpython_prints() {
    compare_random_programs(1000, 10_000);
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
