//! A field, the steps that follow, and perhaps a goal.

use crate::{Field, Goal, Pair, Placement};

/// What a share link holds: a position to play, a whole game, or a puzzle.
///
/// It parses from a link or from `field<TAB>steps<TAB>goal`, and displays as the latter.
///
/// ```
/// use gridfall_puyo::{Game, Site};
///
/// let game: Game = "RRR.GG\tRG:45 GG".parse()?;
/// assert_eq!(game.replay()?.score, 40);
/// assert_eq!(game.to_share_url(Site::Puyop)?.parse::<Game>()?, game);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Game {
    /// The field at the start. Puyos may float in it.
    pub field: Field,
    /// What falls, in order.
    pub steps: Vec<Step>,
    /// What makes it a puzzle.
    pub goal: Option<Goal>,
}

impl Game {
    /// The most steps that are read from a text or a link.
    pub const MAX_STEPS: usize = 100_000;

    /// The game of these parts.
    pub fn new(field: Field, steps: Vec<Step>, goal: Option<Goal>) -> Self {
        Self { field, steps, goal }
    }
}

impl From<Field> for Game {
    fn from(field: Field) -> Self {
        Self::new(field, Vec::new(), None)
    }
}

/// One thing that falls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Step {
    /// A pair, and where it is put if that is decided: `RG` or `RG:34`.
    Pair(Pair, Option<Placement>),
    /// So much garbage in each column: `O010001`.
    Garbage([u8; Field::WIDTH]),
    /// So much hard garbage in each column: `H010001`.
    Hard([u8; Field::WIDTH]),
}
