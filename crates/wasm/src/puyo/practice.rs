//! A game on an empty field, with the pairs that the real game deals.

use gridfall_puyo::Step;
use gridfall_wasm_common::JsResult;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Practice {
    /// Selects one of the game's queues.
    seed: u16,
    /// The pairs that have been placed.
    steps: String,
}

impl Practice {
    pub fn check(&self) -> JsResult<()> {
        Ok(Step::parse_list(&self.steps).map(drop)?)
    }
}
