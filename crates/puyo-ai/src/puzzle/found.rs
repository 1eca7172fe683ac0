//! The puzzles that a search finds.

use gridfall_puyo::{Game, Site, Solution, Step};
use serde::ser::{Serialize, SerializeStruct, Serializer};

/// A question with exactly one solution. It serialises as `question`, `url` and `solution`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// The field, the steps and the goal. No pair is placed.
    pub question: Game,
    /// The only solution.
    pub solution: Solution,
}

impl Puzzle {
    /// A pon2 URL of the question, which holds no placement. pon2 has no iron or walls, so a
    /// question with those gets [`Game::to_any_share_url`].
    pub fn share_url(&self) -> String {
        self.question.to_share_url(Site::Pon2).unwrap_or_else(|_| self.question.to_any_share_url())
    }

    /// Whether the goal is not met before the last pair.
    pub fn needs_every_pair(&self) -> bool {
        uses_every_pair(&self.solution, &self.question)
    }
}

impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Puzzle", 3)?;
        object.serialize_field("question", &self.question)?;
        object.serialize_field("url", &self.share_url())?;
        object.serialize_field("solution", &self.solution)?;
        object.end()
    }
}

/// The result of generating puzzles, or of reordering one's pairs.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct PuzzleList {
    /// The puzzles, in the same order on any number of threads.
    pub puzzles: Vec<Puzzle>,
    /// Whether the search ran to its end. If it was stopped, the list is the start of the full one.
    pub complete: bool,
}

/// The index of the last pair among the steps, or 0 if there is none.
pub(super) fn last_pair(game: &Game) -> usize {
    game.steps.iter().rposition(|step| matches!(step, Step::Pair(..))).unwrap_or(0)
}

pub(super) fn uses_every_pair(solution: &Solution, question: &Game) -> bool {
    solution.placements().len() > last_pair(question)
}
