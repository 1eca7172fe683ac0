//! What the playground in `web/` asks of the engine. The page knows no rule: it holds a
//! `Project`, and this crate reads, draws, runs and shares it.
//!
//! The TypeScript types of everything that crosses over are generated from the types here.

mod fault;
mod link;
mod picture;
mod project;
mod run;
mod sheet;
mod tools;

use tsify::{Ts, Tsify};

use crate::fault::Fallible;

/// Hands `value` to JavaScript.
fn send<T: Tsify + serde::Serialize>(value: T) -> Fallible<Ts<T>> {
    Ok(Ts::from_rust(&value)?)
}
