//! The cells that a field of letters is written in.

use gridfall_grid::text::GridFormat;

/// The empty cell.
pub const EMPTY: u8 = b'.';

/// The plain form of a field, for [`gridfall_grid::text::read`].
/// [`GameReader::read_grid`](crate::GameReader::read_grid) also reads the forms that people paste.
pub const FORMAT: GridFormat =
    GridFormat::new("ABCDEFGHIJKLMNOPQRSTUVWXYZ.", CELL_NAMES).refusing(b'O', NO_GARBAGE);

pub(crate) const CELL_NAMES: &str = "a letter or .";

pub(crate) const NO_GARBAGE: &str = "`O` means garbage, which this problem does not have";
