//! A game played step by step, with everything that happens.
//!
//! Positions are those of [`Field::to_grid`]: row 0 is the hidden 13th row.
//!
//! ```
//! use gridfall_puyo::Game;
//!
//! let game: Game = "G...../RGG.../RRG...\tBR:2N RB:1N".parse()?;
//! for turn in game.replay()?.turns {
//!     for link in turn.links {
//!         println!("link {}: {} points, {} so far", link.number, link.score, link.total);
//!     }
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod explain;
mod goal_checker;
mod link;

use gridfall_grid::Pos;

use self::goal_checker::GoalChecker;
pub use self::link::ScoredLink;
use crate::field::positions;
use crate::{Cell, Field, Game, GarbageCounter, Rules, Step, UnreachablePlacement};

/// What happened in a game. It displays as an account of each link.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replay {
    /// The field at the start, once it has settled.
    pub start: Field,
    /// The chain of the field itself if it has one, and then each step that was played.
    pub turns: Vec<Turn>,
    /// The number of links in the longest chain.
    pub chains: usize,
    /// The score of all the links.
    pub score: u64,
    /// The garbage that was sent.
    pub garbage: u64,
    /// What would go with the next pop.
    pub purse: GarbageCounter,
    /// Whether any chain emptied the field.
    pub all_clear: bool,
    /// The field at the end.
    pub field: Field,
    /// The index of the first step after which the goal was met.
    pub solved_at: Option<usize>,
    /// How many placed pairs were not played, because the game was lost before them.
    pub cut_off: usize,
    /// How many pairs had no placement and were passed over, to play one that had.
    pub passed_over: usize,
}

/// One step, and the chain that follows it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// The step and its index in the game. `None` for the chain of the field itself.
    pub step: Option<(usize, Step)>,
    /// The field before anything falls.
    pub before: Field,
    /// Where each falling puyo comes to rest, a pair's axis first. Those past row 13 vanish, and
    /// are not here.
    pub landed: Vec<(Pos, Cell)>,
    /// The field with those puyos in it.
    pub placed: Field,
    /// The chain, which is empty if nothing pops.
    pub links: Vec<ScoredLink>,
    /// The field once nothing more pops.
    pub after: Field,
}

impl Turn {
    /// Whether the chain emptied the field.
    pub fn is_all_clear(&self) -> bool {
        !self.links.is_empty() && self.after.is_empty()
    }
}

/// A step that cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("step {}, {step}, cannot be played: {reason}", index + 1)]
#[non_exhaustive]
pub struct IllegalStep {
    /// Its index in the game.
    pub index: usize,
    /// The step.
    pub step: Step,
    /// Why not.
    pub reason: UnreachablePlacement,
}

impl Game {
    /// Plays the field and the placed steps, until the game is lost.
    ///
    /// A pair with no placement is passed over if a later one has one, and otherwise ends the
    /// replay. In a puzzle, groups that stand in the field pop with the first step's chain.
    pub fn replay(&self) -> Result<Replay, IllegalStep> {
        self.replay_with(Rules::default())
    }

    /// [`Game::replay`] with chosen rules.
    pub fn replay_with(&self, rules: Rules) -> Result<Replay, IllegalStep> {
        let mut replay = Replay::new(self.field);
        let mut checker = self.goal.map(GoalChecker::new);
        let is_placed = |step: &Step| matches!(step, Step::Pair(_, Some(_)));
        let is_open = |step: &Step| matches!(step, Step::Pair(_, None));
        let decided = self.steps.iter().rposition(is_placed).map_or(0, |last| last + 1);
        let has_move = decided > 0 || self.steps.first().is_some_and(|step| !is_open(step));
        if self.goal.is_none() || !has_move {
            replay.play(None, replay.field, Vec::new(), rules);
            replay.turns.retain(|turn| !turn.links.is_empty());
        }
        for (index, &step) in self.steps.iter().enumerate() {
            if index >= decided && (is_open(&step) || replay.solved_at.is_some()) {
                break;
            } else if is_open(&step) {
                replay.passed_over += 1;
                continue;
            }
            let (placed, landed) = drop_step(replay.field, step).map_err(|reason| IllegalStep {
                index,
                step,
                reason,
            })?;
            let turn = replay.play(Some((index, step)), placed, landed, rules);
            if checker.as_mut().is_some_and(|checker| checker.is_met_by(turn)) {
                replay.solved_at.get_or_insert(index);
            }
            if replay.field.is_dead() {
                replay.cut_off =
                    self.steps[index + 1..].iter().filter(|step| is_placed(step)).count();
                break;
            }
        }
        Ok(replay)
    }
}

impl Replay {
    fn new(mut start: Field) -> Self {
        start.settle();
        Self {
            start,
            turns: Vec::new(),
            chains: 0,
            score: 0,
            garbage: 0,
            purse: GarbageCounter::default(),
            all_clear: false,
            field: start,
            solved_at: None,
            cut_off: 0,
            passed_over: 0,
        }
    }

    fn play(
        &mut self,
        step: Option<(usize, Step)>,
        placed: Field,
        landed: Vec<(Pos, Cell)>,
        rules: Rules,
    ) -> &Turn {
        let before = std::mem::replace(&mut self.field, placed);
        let mut links = Vec::new();
        while let Some(link) =
            ScoredLink::pop(self.field, links.len() + 1, self.score, &mut self.purse, rules)
        {
            (self.field, self.score) = (link.after, link.total);
            self.garbage += u64::from(link.garbage);
            links.push(link);
        }
        let turn = Turn { step, before, landed, placed, links, after: self.field };
        self.chains = self.chains.max(turn.links.len());
        if turn.is_all_clear() {
            self.all_clear = true;
            self.purse.earn_all_clear();
        }
        self.turns.push(turn);
        &self.turns[self.turns.len() - 1]
    }
}

/// The field with `step` in it, and where its puyos landed.
fn drop_step(before: Field, step: Step) -> Result<(Field, Vec<(Pos, Cell)>), UnreachablePlacement> {
    let mut field = before;
    let new_cells = match step {
        Step::Pair(_, None) => Vec::new(),
        Step::Pair(pair, Some(placement)) => {
            field.place(pair, placement)?;
            before.landing(placement).map(positions).concat()
        }
        Step::Garbage(counts) | Step::Hard(counts) => {
            field.drop_cells(
                if step == Step::Hard(counts) { Cell::Hard } else { Cell::Garbage },
                counts,
            );
            positions(std::array::from_fn(|x| field.occupied()[x] ^ before.occupied()[x]))
        }
    };
    Ok((field, new_cells.into_iter().map(|pos| (pos, field.at(pos))).collect()))
}

/// The earlier name of [`ScoredLink`].
#[deprecated = "renamed to `ScoredLink`"]
pub type Link = ScoredLink;

impl Replay {
    /// Whether the last turn emptied the field.
    pub fn ends_in_all_clear(&self) -> bool {
        self.turns.last().is_some_and(Turn::is_all_clear)
    }
}
