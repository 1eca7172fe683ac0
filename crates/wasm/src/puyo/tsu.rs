//! A game or a puzzle, as the page stores it.

use gridfall_grid::text::Parsed;
use gridfall_puyo::{Field, Game, GameReader, Solution, Step};
use gridfall_wasm_common::{JsDiagnostic, JsResult};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::rows::{checked_grid, grid_to_rows};

#[derive(Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Tsu {
    /// All 13 rows.
    rows: Vec<String>,
    /// The steps and the goal are as the user typed them, so they may not be valid.
    steps: String,
    goal: String,
    clear_hidden_garbage: bool,
}

impl Tsu {
    pub fn field(&self) -> JsResult<Field> {
        let grid = checked_grid(&self.rows, b"RGBYPOHIW.")?;
        Field::from_grid(&grid)
            .filter(|_| grid.height() == Field::HEIGHT)
            .ok_or_else(|| JsDiagnostic::error("field-size", "a field has 13 rows of 6 cells"))
    }

    pub fn game(&self) -> JsResult<Game> {
        let parts = GameReader::new().parse_parts(None, Some(&self.steps), Some(&self.goal));
        let parts = parts
            .map_err(|error| JsDiagnostic::in_part(&format!("the {}", error.part), error.error))?;
        Ok(parts.applied_to(self.field()?.into()))
    }

    pub fn is_puzzle(&self) -> bool {
        self.game().is_ok_and(|game| is_puzzle(&game))
    }

    pub fn open(&self, file: &[u8]) -> JsResult<Parsed<Self>> {
        let parsed = GameReader::new().read(file).map_err(JsDiagnostic::from_game_error)?;
        let game = &parsed.value;
        let (rows, steps) = (grid_to_rows(&game.field.to_grid())?, Step::format_list(&game.steps));
        let goal = game.goal.map(|goal| goal.to_string()).unwrap_or_default();
        Ok(parsed.map(|_| Self { rows, steps, goal, ..*self }))
    }

    pub fn unplayed(self) -> Self {
        let Ok(game) = self.game() else { return self };
        Self { steps: Step::format_list(&Solution::default().applied_to(&game).steps), ..self }
    }
}

/// Whether `game` has a goal, and a pair to reach it with.
pub fn is_puzzle(game: &Game) -> bool {
    game.goal.is_some() && game.steps.iter().any(|step| matches!(step, Step::Pair(..)))
}
