//! A project is everything that a user has entered into one tool.

use gridfall_grid::Grid;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::diagnostic::JsResult;
use crate::tool::{Tool, checked_grid};
use crate::tools::{Chain, Meteor, Program, Tsu, Walk};

/// Share URLs and the browser's storage hold its JSON, and must open in every later release. So
/// a field may be added, with a default, but never renamed or removed.
#[derive(Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(tag = "tool", rename_all = "lowercase")]
pub enum Project {
    Walk(Walk),
    Piet(Program),
    Chain(Chain),
    Tsu(Tsu),
    Meteor(Meteor),
}

impl Project {
    pub fn tool(&self) -> &dyn Tool {
        match self {
            Self::Walk(walk) => walk,
            Self::Piet(program) => program,
            Self::Chain(chain) => chain,
            Self::Tsu(tsu) => tsu,
            Self::Meteor(meteor) => meteor,
        }
    }

    /// The project's cells. They are checked, because a share URL can hold anything.
    pub fn grid(&self) -> JsResult<Grid> {
        checked_grid(self.tool())
    }
}
