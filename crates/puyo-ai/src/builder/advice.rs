//! What the builder says about a position.

use std::fmt;

use gridfall_grid::{Diagnostic, Severity, ToDiagnostic, pluralize, serialize_as_diagnostic};
use gridfall_puyo::replay::IllegalStep;
use gridfall_puyo::{ChainScore, Game, Pair, Placement};
use serde::Serialize;

use crate::Trigger;

/// The placements of a pair, ranked. It displays as a table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Advice {
    /// The pair that is to be placed.
    pub pair: Pair,
    /// Every placement that is in reach, best first. There is at least one, and those that lose the
    /// game come last.
    pub moves: Vec<RankedMove>,
    /// Whether the search ran to its end, and was not stopped.
    pub complete: bool,
}

/// One placement, and where it leads.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RankedMove {
    /// Where the pair goes.
    pub placement: Placement,
    /// The chain that the placement itself fires.
    pub fires: ChainScore,
    /// Whether the placement loses the game.
    pub loses: bool,
    /// The chain that the placement builds toward. `None` if it loses, if it fires a long chain
    /// itself, or if no chain is in sight.
    pub plan: Option<Plan>,
}

/// A chain that can be fired after a move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Plan {
    /// Where the later visible pairs go, in order.
    pub placements: Vec<Placement>,
    /// The puyos that then start the chain. `None` if the last of those pairs starts it.
    pub trigger: Option<Trigger>,
    /// The chain.
    pub chain: ChainScore,
    /// The field just before the chain, for a replay or a share URL.
    pub game: Game,
}

/// Why there is no advice.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum AdviceError {
    #[error("there is no pair to place")]
    NoPair,
    #[error("the game is over: column 3 has reached row 12, or is blocked above it")]
    GameOver,
    #[error(transparent)]
    IllegalStep(#[from] IllegalStep),
}

impl ToDiagnostic for AdviceError {
    fn to_diagnostic(&self) -> Diagnostic {
        Diagnostic::new(Severity::Error, self.into(), self)
    }
}

serialize_as_diagnostic!(AdviceError);

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.moves.iter().try_for_each(|ranked| writeln!(f, "{}  {ranked}", ranked.placement))
    }
}

/// What the move does, in words.
impl fmt::Display for RankedMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut effects = Vec::new();
        if self.fires.links > 0 {
            effects.push(format!("fires {}", describe(self.fires)));
        }
        if self.loses {
            effects.push("loses the game".to_owned());
        }
        effects.extend(self.plan.iter().map(Plan::to_string));
        if effects.is_empty() {
            return f.write_str("has no chain in sight");
        }
        f.write_str(&effects.join(", and "))
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let placements = self.placements.iter().map(Placement::to_string);
        let steps: Vec<_> = placements.chain(self.trigger.iter().map(Trigger::to_string)).collect();
        write!(f, "builds {}: {}", describe(self.chain), steps.join(", then "))
    }
}

fn describe(chain: ChainScore) -> String {
    format!("{} for {}", pluralize(chain.links as usize, "link"), chain.score)
}
