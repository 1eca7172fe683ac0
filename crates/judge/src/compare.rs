//! Output compared as judges compare it.

use gridfall_grid::Pos;

/// The line and the byte in it at which two outputs first differ, or `None` if a judge would call
/// them equal: white space at the end of a line, or of the output, does not count.
///
/// ```
/// use gridfall_grid::Pos;
/// use gridfall_judge::first_difference;
///
/// assert_eq!(first_difference(b"AB\nCD\n", b"AB \r\nCD"), None);
/// assert_eq!(first_difference(b"AB\nCD\n", b"AB\nC D\n"), Some(Pos::new(1, 1)));
/// ```
pub fn first_difference(expected: &[u8], actual: &[u8]) -> Option<Pos> {
    if expected == actual {
        return None;
    }
    let (mut expected, mut actual) = (lines(expected), lines(actual));
    for row in 0.. {
        let (expected, actual) = match (expected.next(), actual.next()) {
            (None, None) => break,
            (Some(expected), Some(actual)) => (expected, actual),
            _ => return Some(Pos::new(row, 0)),
        };
        if expected != actual {
            let shared = expected.iter().zip(actual).take_while(|(a, b)| a == b).count();
            return Some(Pos::new(row, shared));
        }
    }
    None
}

fn lines(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output.trim_ascii_end().split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_trailing_white_space_is_forgiven() {
        let differs_at = |actual: &str| first_difference(b"X.\n##\n", actual.as_bytes());
        assert_eq!(differs_at("X.\t \r\n##\n\n \n"), None);
        assert_eq!(differs_at(" X.\n##\n"), Some(Pos::new(0, 0)));
        assert_eq!(differs_at("\nX.\n##\n"), Some(Pos::new(0, 0)));
        assert_eq!(differs_at("X.##\n"), Some(Pos::new(0, 2)));
        assert_eq!(differs_at("X.\n"), Some(Pos::new(1, 0)));
        assert_eq!(differs_at("X.\n##\0\n"), Some(Pos::new(1, 2)));
        assert_eq!(differs_at("X.\n##\n##\n"), Some(Pos::new(2, 0)));
        assert_eq!(differs_at(""), Some(Pos::new(0, 0)));
    }
}
