//! The front end: from Python source to a typed tree.

mod check;
mod constraints;
mod node_span;
mod parse;
mod solver;
pub mod tree;
pub mod types;
mod unsupported;

pub use self::check::check;
