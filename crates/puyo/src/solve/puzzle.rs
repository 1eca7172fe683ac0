//! A puzzle made ready for search: when a position is solved, and when it is hopeless.

use gridfall_grid::Backend;

use super::census::Census;
use super::{SolveError, Solver};
use crate::goal::{Feat, Measure};
use crate::kernel::Finished;
use crate::{Field, Game, Goal, Rules, Step};

/// All that the rest of the search depends on.
#[derive(Clone, Copy, Default)]
pub(super) struct Position {
    pub field: Field,
    /// How many steps have been played.
    pub depth: u16,
    /// For goals that accumulate: the set of colours that have popped, or the number of puyos.
    pub tally: u16,
}

/// Where a step leads, unless that is nowhere.
#[derive(Clone, Copy)]
pub(super) enum Fate {
    Solved,
    Open(Position),
}

pub(super) struct Puzzle {
    pub start: Position,
    pub steps: Vec<Step>,
    pub goal: Goal,
    pub rules: Rules,
    pub backend: Backend,
    /// By depth, the puyos of the steps that are still to come.
    to_come: Vec<Census>,
}

impl Puzzle {
    pub fn new(game: &Game) -> Result<Self, SolveError> {
        let goal = game.goal.ok_or(SolveError::NoGoal)?;
        match game.steps.len() {
            0 => return Err(SolveError::NoSteps),
            1..=Solver::MAX_STEPS => {}
            _ => return Err(SolveError::TooManySteps),
        }
        let mut start = Position { field: game.field, ..Position::default() };
        start.field.settle();
        let (steps, rules, backend) = (game.steps.clone(), Rules::default(), Backend::current());
        let mut puzzle = Self { start, steps, goal, rules, backend, to_come: Vec::new() };
        // Garbage pops nothing, so none that falls after the last pair can matter.
        while let [.., Step::Garbage(_) | Step::Hard(_)] = puzzle.steps[..]
            && puzzle.needs_pop(puzzle.steps.len() - 1)
        {
            puzzle.steps.pop();
        }
        puzzle.to_come = vec![Census::default(); puzzle.steps.len() + 1];
        for (depth, &step) in puzzle.steps.iter().enumerate().rev() {
            puzzle.to_come[depth] = puzzle.to_come[depth + 1] + Census::of_step(step);
        }
        Ok(puzzle)
    }

    /// Whether the step at `depth` can meet the goal only by popping. The step before it failed,
    /// and without a pop no puyo leaves and no tally grows. Only a chain of 0 can be new.
    pub fn needs_pop(&self, depth: usize) -> bool {
        depth > 0
            && !matches!(self.goal.feat, Some(Feat { measure: Measure::Chain, amount: 0, .. }))
    }

    /// A shorter chain does not meet the goal.
    pub fn least_links(&self) -> usize {
        self.goal
            .feat
            .filter(|feat| feat.measure == Measure::Chain)
            .map_or(1, |feat| feat.amount.into())
    }

    /// Judges the chain that followed a step from `parent`. `placed` gives the field before it.
    #[inline(always)]
    pub fn judge(
        &self,
        parent: &Position,
        placed: impl FnOnce() -> Field,
        chain: &Finished,
    ) -> Option<Fate> {
        let left = Census::of(&chain.field);
        let mut child =
            Position { field: chain.field, depth: parent.depth + 1, tally: parent.tally };
        let is_achieved = match self.goal.feat {
            None => true,
            Some(feat @ Feat { measure: Measure::Chain, .. }) => feat.accepts(chain.links),
            Some(feat @ Feat { measure: Measure::AccumColors, .. }) => {
                child.tally |= (Census::of(&placed()) - left).colors();
                feat.accepts(child.tally.count_ones() as usize)
            }
            Some(feat @ Feat { measure: Measure::AccumCount, .. }) => {
                child.tally += (Census::of(&placed()) - left).only(feat.target).total();
                feat.accepts(child.tally.into())
            }
            Some(_) => chain.reading > 0,
        };
        let to_clear = self.goal.clear.map_or(Census::default(), |target| left.only(target));
        if is_achieved && to_clear.total() == 0 {
            return Some(Fate::Solved);
        } else if usize::from(child.depth) == self.steps.len() || child.field.is_dead() {
            return None;
        }
        let poppable = (left + self.to_come[usize::from(child.depth)]).poppable();
        // What is still to come can vanish in row 14, but what is in the field leaves only by popping.
        let has_hope = poppable.covers(to_clear)
            && self.goal.feat.is_none_or(|feat| is_in_reach(feat, child.tally, poppable));
        has_hope.then_some(Fate::Open(child))
    }
}

/// Whether `feat` could be achieved if the `poppable` puyos could be arranged at will.
#[inline(always)]
fn is_in_reach(feat: Feat, tally: u16, poppable: Census) -> bool {
    let (least, most) = match feat.measure {
        Measure::Chain => (0, poppable.groups()),
        Measure::Places => (0, poppable.only(feat.target).groups()),
        Measure::Group => (0, poppable.only(feat.target).largest_color()),
        Measure::Colors | Measure::AccumColors => {
            (tally.count_ones() as u16, (tally | poppable.colors()).count_ones() as u16)
        }
        Measure::Count | Measure::AccumCount => (tally, tally + poppable.only(feat.target).total()),
    };
    feat.amount <= most && (feat.at_least || least <= feat.amount)
}
