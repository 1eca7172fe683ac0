//! The three kinds of cell, as the characters that stand for them.

/// A cell of the falling body.
pub const METEOR: u8 = b'X';
/// A cell of the terrain.
pub const GROUND: u8 = b'#';
/// An empty cell.
pub const AIR: u8 = b'.';
