//! Assembling a game from a field, steps and a goal that are given separately.

use std::fmt;

use gridfall_grid::{Diagnostic, ToDiagnostic, serialize_as_diagnostic};

use super::error::GameReadError;
use super::reader::GameReader;
use crate::syntax::trim;
use crate::{Field, Game, Goal, Step};

/// Some parts of a game. They replace those of another game, or make one on an empty field.
///
/// ```
/// use gridfall_puyo::{Game, GameReader};
///
/// let parts = GameReader::new().parse_parts(None, Some("RG,GB"), Some("chain=2"))?;
/// let game: Game = "RRR...\tYY".parse()?;
/// assert_eq!(parts.applied_to(game).to_string(), "RRR...\tRG GB\tchain=2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameParts {
    /// The field, if it is given.
    pub field: Option<Field>,
    /// The steps, if they are given. The list may be empty.
    pub steps: Option<Vec<Step>>,
    /// The goal, if it is given.
    pub goal: Option<Goal>,
}

impl GameParts {
    /// Whether no part is given.
    pub fn is_empty(&self) -> bool {
        self.field.is_none() && self.steps.is_none() && self.goal.is_none()
    }

    /// `game`, with each part that is given in place of its own.
    #[inline]
    pub fn applied_to(&self, mut game: Game) -> Game {
        if let Some(field) = self.field {
            game.field = field;
        }
        if let Some(steps) = &self.steps {
            game.steps.clone_from(steps);
        }
        game.goal = self.goal.or(game.goal);
        game
    }
}

/// One of the three parts of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it all")]
pub enum GamePart {
    Field,
    Steps,
    Goal,
}

impl fmt::Display for GamePart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["field", "steps", "goal"][*self as usize])
    }
}

/// An error in the text of one part of a game.
#[derive(Debug, thiserror::Error)]
#[error("in the {part}: {error}")]
#[non_exhaustive]
pub struct PartError {
    /// The part whose text is wrong.
    pub part: GamePart,
    /// What is wrong, and where in that text.
    pub error: GameReadError,
}

impl ToDiagnostic for PartError {
    fn to_diagnostic(&self) -> Diagnostic {
        let mut diagnostic = self.error.to_diagnostic();
        diagnostic.message = format!("in the {}: {}", self.part, diagnostic.message);
        diagnostic
    }
}

serialize_as_diagnostic!(PartError);

impl GameReader {
    /// Reads the parts that are given. A blank goal counts as not given.
    pub fn parse_parts(
        &self,
        field: Option<&str>,
        steps: Option<&str>,
        goal: Option<&str>,
    ) -> Result<GameParts, PartError> {
        fn in_part<E: Into<GameReadError>>(part: GamePart) -> impl Fn(E) -> PartError {
            move |error| PartError { part, error: error.into() }
        }
        let field = field.map(|text| self.parse_field(text));
        let goal = goal.filter(|text| !trim(text).is_empty()).map(str::parse::<Goal>);
        Ok(GameParts {
            field: field.transpose().map_err(in_part(GamePart::Field))?,
            steps: steps.map(Step::parse_list).transpose().map_err(in_part(GamePart::Steps))?,
            goal: goal.transpose().map_err(in_part(GamePart::Goal))?,
        })
    }
}
