//! Recognising slips in how a solution reads, prints or is set up, whatever the problem.

use std::collections::HashSet;

use crate::compare::lines;
use crate::toolchain::Source;
use crate::{Execution, Fault};

/// Calls that open a file for reading, in the languages of the built-in table.
const OPENS_FOR_READING: &[&str] = &[
    "open(",
    "open (",
    "Open(",
    "ifstream",
    "FileInputStream",
    "FileReader",
    "File(",
    "readFileSync",
    "read_to_string",
];
/// Calls that send output to a file.
const OPENS_FOR_WRITING: &[&str] =
    &["stdout", "ofstream", "setOut", "FileWriter", "FileOutputStream", "\"w\"", "'w'"];
/// The most characters of a solution's source or output that are quoted.
const MAX_QUOTED: usize = 80;

/// Advice for a solution that never read its standard input, if its `source` shows why.
pub(crate) fn input_from_file(source: &Source) -> Option<String> {
    let is_culprit = |line: &str| !line.contains("stdout") && contains_any(line, OPENS_FOR_READING);
    let (number, line) = find_line(source, is_culprit)?;
    Some(format!(
        "It never reads its standard input, which is where the input is given. \
         Line {number} reads a file instead: `{line}`."
    ))
}

/// Advice for a slip that shows in a failed `run`.
pub(crate) fn in_run(
    run: &Execution,
    expected: Option<&[u8]>,
    source: Option<&Source>,
) -> Option<String> {
    match run.fault? {
        Fault::ExitCode(_) if String::from_utf8_lossy(&run.stderr).contains("RecursionError") => {
            Some(
                "It exceeds Python's recursion limit, which is 1000 calls unless it is raised. \
                 Call sys.setrecursionlimit(10**6) first, and check that the recursion ends."
                    .into(),
            )
        }
        Fault::WrongOutput if run.stdout.is_empty() && run.has_created_files => {
            let (number, line) = find_line(source?, |line| contains_any(line, OPENS_FOR_WRITING))?;
            Some(format!(
                "It prints nothing on its standard output, which is where the answer is read. \
                 Line {number} writes to a file instead: `{line}`."
            ))
        }
        Fault::WrongOutput => in_output(expected?, &run.stdout),
        _ => None,
    }
}

/// Advice for an output that holds the expected one, but with more text or in another layout.
fn in_output(expected: &[u8], actual: &[u8]) -> Option<String> {
    let visible = |text| <[u8]>::iter(text).filter(|byte| !byte.is_ascii_whitespace());
    if expected.trim_ascii().is_empty() {
        return None;
    } else if visible(expected).eq(visible(actual)) {
        return Some("Its output differs from the answer only in spaces or line breaks.".into());
    } else if visible(expected).eq(visible(actual).filter(|&&byte| byte != 0)) {
        return Some("It prints the right answer, but with NUL characters ('\\0') in it.".into());
    }
    let extra = first_extra_text(expected, actual)?;
    Some(format!(
        "It prints the right answer, but other text too, such as `{}`. \
         If that is a prompt or a debug print, remove it or send it to standard error.",
        quote(&String::from_utf8_lossy(extra))
    ))
}

/// If the lines of `expected` appear in `actual` in order, each perhaps after a prompt, returns
/// the first other text in `actual` that cannot be taken for a part of an answer.
fn first_extra_text<'a>(expected: &[u8], actual: &'a [u8]) -> Option<&'a [u8]> {
    let is_prompt = |text: &[u8]| {
        let has_words = text.iter().any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii());
        has_words && text.last().is_some_and(|last| b" :>=?".contains(last))
    };
    let kind = |&byte: &u8| match byte {
        b'0'..=b'9' | b'-' => b'0',
        b'A'..=b'Z' => b'A',
        b'a'..=b'z' => b'a',
        _ => byte,
    };
    let usual: HashSet<u8> = expected.iter().chain(b" ").map(kind).collect();
    let is_foreign = |text: &&[u8]| text.iter().any(|byte| !usual.contains(&kind(byte)));
    let (mut wanted, mut extra) = (lines(expected).peekable(), None);
    for line in lines(actual) {
        let before = wanted.peek().and_then(|wanted| line.strip_suffix(*wanted));
        let before = before.filter(|before| before.is_empty() || is_prompt(before));
        if before.is_some() {
            wanted.next();
        }
        extra = extra.or(Some(before.unwrap_or(line)).filter(is_foreign));
    }
    extra.filter(|_| wanted.peek().is_none())
}

/// The number and the text of the first line of code that has a string literal and `is_culprit`.
fn find_line(source: &Source, is_culprit: impl Fn(&str) -> bool) -> Option<(usize, String)> {
    let is_comment = |line: &str| ["//", "#", "/*", "*"].iter().any(|mark| line.starts_with(mark));
    // Code between `#ifndef ONLINE_JUDGE` and the next directive is not compiled.
    let mut is_compiled = true;
    let mut lines = (1..).zip(source.text.lines().map(str::trim)).filter(|(_, line)| {
        if line.starts_with('#') {
            is_compiled =
                !(line.contains("ifndef") && contains_any(line, &["ONLINE_JUDGE", "BOJ"]));
        }
        is_compiled
    });
    let found =
        lines.find(|(_, line)| line.contains(['"', '\'']) && !is_comment(line) && is_culprit(line));
    found.map(|(number, line)| (number, quote(line)))
}

fn contains_any(line: &str, phrases: &[&str]) -> bool {
    phrases.iter().any(|phrase| line.contains(phrase))
}

fn quote(text: &str) -> String {
    let text = text.trim();
    match text.char_indices().nth(MAX_QUOTED) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_that_is_not_compiled_is_not_blamed() {
        let advice = |text: &str| {
            let (path, file_name, main_class) = Default::default();
            input_from_file(&Source { path, text: text.into(), file_name, main_class })
        };
        let open = "freopen(\"in\", \"r\", stdin);";
        assert_eq!(advice(&format!("// {open}\n#ifndef ONLINE_JUDGE\n{open}\n#endif")), None);
        assert!(advice(&format!("#ifndef BOJ\n#endif\n{open}")).unwrap().contains("Line 3"));
    }

    #[test]
    fn extra_text_is_told_from_a_wrong_answer() {
        let advice = |actual: &str| in_output(b"10\nAB\n", actual.as_bytes()).unwrap_or_default();
        assert!(advice("rows = 3\n10\nAB\n").contains("`rows = 3`"));
        assert!(advice("Enter the field: 10\nAB\n").contains("`Enter the field:`"));
        assert!(advice("10\nAB\ndone\n").contains("`done`"));
        assert!(advice("10\nA B\n").contains("spaces or line breaks"));
        assert!(advice("10\nAB\0\n").contains("NUL"));
        for wrong in
            ["110\nAB\n", "10\nCAB\n", "AB\n10\n", "1 10\nAB\n", "-1\n10\nAB\n", "10\n", ""]
        {
            assert_eq!(advice(wrong), "", "{wrong:?}");
        }
    }
}
