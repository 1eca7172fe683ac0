//! Puyo Puyo.

pub mod chain;
mod diagram;
mod group;

pub use group::Group;
