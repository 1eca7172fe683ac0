//! The WebAssembly module of the playground in `web/`. The page contains no rule of any
//! simulation: it holds a `Project`, and this crate reads, draws, runs and shares it.
//!
//! The TypeScript type of every value that is passed to or from the page is generated from the
//! Rust type here. The names that JavaScript sees are stable, so some differ from those in Rust.

mod convert;
mod diagnostic;
mod editor_grid;
mod geometry;
mod open;
mod project;
mod report;
mod rows;
mod run;
mod scene;
mod share_url;
mod tool;
mod tools;
