//! A real Piet program.

use gridfall_piet::{CodelColor, EofRule, WhiteRule};
use gridfall_wasm_common::{CellIndex, JsResult};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::rows::checked_grid;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Program {
    /// Each codel's character in ascii-piet, as it is inside a row.
    rows: Vec<String>,
    input: String,
    npiet: bool,
    max_steps: u32,
    /// A cell of each block at which playing pauses.
    breakpoints: Vec<CellIndex>,
    /// For opening a file: the codel size, or 0 to find it.
    codel_size: usize,
    /// For opening a file: whether colours off the palette count as the nearest, and not as white.
    nearest: bool,
    /// For opening a file: a size such as `7.5` or `10x5`, which replaces `codel_size`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    exact_codel_size: Option<String>,
    /// For opening a file: whether transparent pixels count as white.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    transparent_as_white: Option<bool>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[tsify(optional, type = "\"slide\" | \"block\"")]
    white: Option<WhiteRule>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    dp_bug: Option<bool>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[tsify(optional, type = "\"skip\" | \"minus-one\" | \"halt\"")]
    eof: Option<EofRule>,
}

impl Program {
    pub fn check(&self) -> JsResult<()> {
        checked_grid(&self.rows, &CodelColor::ALL.map(|color| color.letter() as u8)).map(drop)
    }
}
