//! What one kind of grid allows.

/// The cells that one kind of grid is made of, and how large it may be.
#[derive(Clone, Debug)]
pub struct Format {
    is_cell: [bool; 256],
    pub(super) described: &'static str,
    pub(super) refusal: Option<(char, &'static str)>,
    pub(super) max_cells: u64,
}

impl Format {
    /// A grid of up to a billion `cells`, which are ASCII with letters in upper case.
    /// `described` lists them for error messages.
    pub const fn new(cells: &str, described: &'static str) -> Self {
        let (mut is_cell, mut rest) = ([false; 256], cells.as_bytes());
        while let [cell, tail @ ..] = rest {
            is_cell[*cell as usize] = true;
            rest = tail;
        }
        Self { is_cell, described, refusal: None, max_cells: 1_000_000_000 }
    }

    /// Refuses `cell` with a message of its own.
    pub const fn refusing(mut self, cell: u8, message: &'static str) -> Self {
        self.is_cell[cell as usize] = false;
        self.refusal = Some((cell as char, message));
        self
    }

    /// Sets the most cells that a grid may have.
    pub const fn with_max_cells(mut self, max_cells: u64) -> Self {
        self.max_cells = max_cells;
        self
    }

    /// The cell that `typed` stands for, in either case.
    pub(super) fn cell(&self, typed: char) -> Option<u8> {
        let cell = u8::try_from(typed.to_ascii_uppercase()).ok()?;
        self.is_cell[usize::from(cell)].then_some(cell)
    }

    pub(super) fn are_cells(&self, row: &[u8]) -> bool {
        // No early exit: a loop without branches is faster on the clean rows that matter.
        row.iter().fold(true, |all, &byte| all & self.is_cell[usize::from(byte)])
    }
}
