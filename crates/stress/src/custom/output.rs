//! Comparing an output with the reference's, when there is no checker.

use super::text::{parse, tokens, trim_lines};
use crate::Check;

/// Ignores white space at the end of a line, and takes a line break for a space, as Baekjoon does.
pub fn compare(expected: &[u8], actual: &[u8]) -> Check {
    let is_equal = expected == actual || trim_lines(expected, b' ') == trim_lines(actual, b' ');
    if is_equal { Check::Right } else { Check::Wrong(None) }
}

/// Compares token by token. Numbers may differ by `tolerance`, absolutely or relatively.
pub fn compare_with_tolerance(expected: &[u8], actual: &[u8], tolerance: f64) -> Check {
    let number = |token| parse::<f64>(token).filter(|number| number.is_finite());
    for (index, (right, given)) in tokens(expected).zip(tokens(actual)).enumerate() {
        let reason = match (number(right), number(given)) {
            _ if right == given => continue,
            (Some(right), Some(given)) => {
                let (error, scale) = ((right - given).abs(), right.abs().max(1.0));
                // The epsilon keeps a difference of exactly the tolerance from failing by rounding.
                if error <= (tolerance + f64::EPSILON) * scale {
                    continue;
                }
                format!("is {given}, but should be within {tolerance:e} of {right}")
            }
            _ => "differs".into(),
        };
        return Check::Wrong(Some(format!("Token {} {reason}.", index + 1)));
    }
    match (tokens(expected).count(), tokens(actual).count()) {
        (right, given) if right == given => Check::Right,
        (right, given) => {
            Check::Wrong(Some(format!("The number of tokens is {given}, not {right}.")))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_break_is_a_space_but_other_spaces_count() {
        let is_right = |actual: &str| compare(b" *\n1 2\n", actual.as_bytes()) == Check::Right;
        assert!(is_right(" * \r\n1\n2") && is_right(" * 1 2 \n\n"));
        assert!(!is_right("*\n1 2\n") && !is_right(" *\n12\n") && !is_right(" *\n1 2 3"));
    }

    #[test]
    fn the_tolerance_is_absolute_or_relative() {
        let is_right = |actual: &str| {
            compare_with_tolerance(b"area 0.5 2000000", actual.as_bytes(), 1e-6) == Check::Right
        };
        assert!(is_right("area\n0.500001 2.000001e6"));
        for wrong in
            ["area 0.500002 2e6", "area 0.5 2000003", "area nan 2e6", "Area 0.5 2e6", "area 0.5"]
        {
            assert!(!is_right(wrong), "{wrong}");
        }
    }
}
