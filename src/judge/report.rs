//! A trial's verdict, for people and as JSON.

use std::fmt::{self, Formatter};

use gridfall_grid::text::printable;
use gridfall_grid::{Pos, centered_range, pluralize};
use gridfall_judge::{Counterexample, Fault, Report, Trial, first_difference};
use serde::Serialize;

use crate::error::CliResult;
use crate::output;

/// The lines and the columns of a text that are shown.
const SHOWN: (usize, usize) = (30, 100);
/// An input with more cells than this is too large to study on a screen.
const LARGE: usize = 3000;
const LINES_OF_LARGE: usize = 6;
/// In JSON, the bytes of output that are kept beyond the length of the answer.
const SURPLUS: usize = 1 << 16;

pub fn json(report: &Report) -> CliResult {
    #[derive(Serialize)]
    struct Json<'a> {
        verdict: String,
        cases: usize,
        time_seconds: f64,
        memory_bytes: u64,
        #[serde(flatten)]
        failure: Option<Failed<'a>>,
    }
    #[derive(Serialize)]
    struct Failed<'a> {
        input: String,
        expected: String,
        actual: String,
        diagnosis: Option<&'a str>,
        stderr: String,
    }

    let failure = report.failure.as_ref().map(|failure| {
        let expected = failure.case.answer();
        let actual = &failure.stdout[..failure.stdout.len().min(expected.len() + SURPLUS)];
        Failed {
            input: failure.case.input(),
            actual: String::from_utf8_lossy(actual).into_owned(),
            expected,
            diagnosis: failure.diagnosis,
            stderr: String::from_utf8_lossy(&failure.stderr).into_owned(),
        }
    });
    output::json(&Json {
        verdict: report.verdict().to_string(),
        cases: report.cases,
        time_seconds: report.time.as_secs_f64(),
        memory_bytes: report.memory,
        failure,
    })
}

pub fn text(trial: &Trial, report: &Report) -> CliResult {
    let Report { cases, time, memory, failure, .. } = report;
    let Some(failure) = failure else {
        let (cases, time, memory) = (pluralize(*cases, "case"), time.as_secs_f64(), *memory as f64);
        let worst = format!("{time:.3} s and {:.1} MB", memory / f64::from(1 << 20));
        return output::print(format_args!("AC: all {cases} pass, in at most {worst}.\n"));
    };
    output::print(fmt::from_fn(|f| {
        let verdict = failure.fault.verdict();
        writeln!(f, "{verdict}: {} on case {cases} ({}).", verdict.meaning(), failure.aim)?;
        tell_fault(f, trial, failure.fault)?;
        let cells = failure.case.grid().cells().len();
        if failure.fault == Fault::TooSlow && cells < 100 && *cases > 1 {
            writeln!(f, "On an input this small, it most likely never ends.")?;
        }
        let (most, explained) =
            if cells > LARGE { (LINES_OF_LARGE, 1) } else { (SHOWN.0, usize::MAX) };
        let hint = if cells > LARGE { ", which --save DIR keeps whole" } else { "" };
        writeln!(f, "\nThe smallest input found{hint}:")?;
        show(f, failure.case.input().as_bytes(), None, most)?;
        show_outputs(f, failure, most)?;
        writeln!(f, "\nWhy that is expected:")?;
        let explanation = failure.case.explanation();
        for line in
            explanation.split("\n\n").take(explained).flat_map(|part| part.lines().chain([""]))
        {
            writeln!(f, "{}", format!("  {}", excerpt(line, 0).0).trim_end())?;
        }
        failure.diagnosis.map_or(Ok(()), |advice| writeln!(f, "The mistake: {advice}"))
    }))
}

fn tell_fault(f: &mut Formatter, trial: &Trial, fault: Fault) -> fmt::Result {
    let seconds = trial.time_limit.as_secs_f64();
    match fault {
        Fault::ExitCode(code) => writeln!(f, "It exited with code {code}."),
        Fault::Signal(signal) => match signal_hook::low_level::signal_name(signal) {
            Some(name) => writeln!(f, "It was killed by {name}."),
            None => writeln!(f, "It was killed by signal {signal}."),
        },
        Fault::TooSlow => writeln!(f, "It computed for over {seconds} s."),
        Fault::Asleep => writeln!(f, "It slept or waited for over {seconds} s."),
        Fault::TooMuchMemory => writeln!(f, "It held over {} MB.", trial.memory_limit >> 20),
        Fault::TooMuchOutput => writeln!(f, "It printed over {} MB.", Trial::OUTPUT_LIMIT >> 20),
        _ => Ok(()),
    }
}

fn show_outputs(f: &mut Formatter, failure: &Counterexample, most: usize) -> fmt::Result {
    let Counterexample { case, stdout, stderr, .. } = failure;
    let expected = case.answer();
    let has_output = !stdout.trim_ascii().is_empty();
    let difference = first_difference(expected.as_bytes(), stdout).filter(|_| has_output);
    writeln!(f, "\nExpected:")?;
    show(f, expected.as_bytes(), difference, most)?;
    match difference {
        Some(Pos { row, col }) => {
            writeln!(f, "\nActual, which differs from line {}, column {}:", row + 1, col + 1)?
        }
        None => writeln!(f, "\nActual:{}", if has_output { "" } else { " nothing." })?,
    }
    show(f, stdout, difference, most)?;
    if !stderr.trim_ascii().is_empty() {
        writeln!(f, "\nIts standard error:")?;
        for line in String::from_utf8_lossy(stderr).lines() {
            writeln!(f, "  {}", line.chars().map(printable).collect::<String>())?;
        }
    }
    Ok(())
}

/// Prints `text` indented, or the `most` lines around `mark`, which gets a caret.
fn show(f: &mut Formatter, text: &[u8], mark: Option<Pos>, most: usize) -> fmt::Result {
    let text = text.trim_ascii_end();
    let (focus, lines) = (mark.unwrap_or_default(), || text.split(|&byte| byte == b'\n'));
    let count = if text.is_empty() { 0 } else { lines().count() };
    let rows = centered_range(focus.row, most, count.max(mark.map_or(0, |mark| mark.row + 1)));
    if rows.start > 0 {
        writeln!(f, "  … {} …", pluralize(rows.start, "line"))?;
    }
    for (row, line) in rows.clone().zip(lines().chain([&[][..]]).skip(rows.start)) {
        let line = &line[..line.len().min(focus.col + 4 * SHOWN.1)];
        let (line, offset) = excerpt(String::from_utf8_lossy(line).trim_end(), focus.col);
        writeln!(f, "  {line}")?;
        if mark.is_some() && row == focus.row {
            writeln!(f, "  {:offset$}^", "")?;
        }
    }
    if rows.end < count {
        writeln!(f, "  … {} …", pluralize(count - rows.end, "more line"))?;
    }
    Ok(())
}

/// The part of `line` around column `focus`, safe to print, and where that column is in it.
fn excerpt(line: &str, focus: usize) -> (String, usize) {
    let length = line.chars().count();
    // The window does not depend on the length, so that two outputs line up.
    let cols = centered_range(focus, SHOWN.1, usize::MAX / 2);
    let [before, after] =
        [cols.start > 0, cols.end < length].map(|is_cut| if is_cut { "…" } else { "" });
    let kept: String = line.chars().skip(cols.start).take(cols.len()).map(printable).collect();
    (format!("{before}{kept}{after}"), focus - cols.start + before.chars().count())
}
