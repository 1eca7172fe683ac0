//! Turns boards and scenes into display lists.

mod board;
mod geometry;
mod marks;
mod page;
mod puyos;
mod tiles;

pub use self::board::board_alone;
pub use self::page::page;
