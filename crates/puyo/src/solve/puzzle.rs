//! A puzzle made ready for search: when a position is solved, and when it is hopeless.

use gridfall_grid::Backend;

use super::color_counts::ColorCounts;
use super::{SolveError, Solver};
use crate::goal::{Condition, Measure};
use crate::kernel::FinishedChain;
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
pub(super) enum NodeState {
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
    to_come: Vec<ColorCounts>,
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
        puzzle.to_come = vec![ColorCounts::default(); puzzle.steps.len() + 1];
        for (depth, &step) in puzzle.steps.iter().enumerate().rev() {
            puzzle.to_come[depth] = puzzle.to_come[depth + 1] + ColorCounts::of_step(step);
        }
        Ok(puzzle)
    }

    /// Whether the step at `depth` can meet the goal only by popping. The step before it failed,
    /// and without a pop no puyo leaves and no tally grows. Only a chain of 0 can be new.
    pub fn needs_pop(&self, depth: usize) -> bool {
        depth > 0
            && !matches!(
                self.goal.condition,
                Some(Condition { measure: Measure::Chain, amount: 0, .. })
            )
    }

    /// A shorter chain does not meet the goal.
    pub fn least_links(&self) -> usize {
        self.goal
            .condition
            .filter(|condition| condition.measure == Measure::Chain)
            .map_or(1, |condition| condition.amount.into())
    }

    /// Judges the chain that followed a step from `parent`. `placed` gives the field before it.
    #[inline(always)]
    pub fn judge(
        &self,
        parent: &Position,
        placed: impl FnOnce() -> Field,
        chain: &FinishedChain,
    ) -> Option<NodeState> {
        let left = ColorCounts::of(&chain.field);
        let mut child =
            Position { field: chain.field, depth: parent.depth + 1, tally: parent.tally };
        let is_achieved = match self.goal.condition {
            None => true,
            Some(condition @ Condition { measure: Measure::Chain, .. }) => {
                condition.accepts(chain.links)
            }
            Some(condition @ Condition { measure: Measure::AccumColors, .. }) => {
                child.tally |= (ColorCounts::of(&placed()) - left).colors();
                condition.accepts(child.tally.count_ones() as usize)
            }
            Some(condition @ Condition { measure: Measure::AccumCount, .. }) => {
                child.tally += (ColorCounts::of(&placed()) - left).only(condition.target).total();
                condition.accepts(child.tally.into())
            }
            Some(_) => chain.reading > 0,
        };
        let to_clear = self.goal.clear.map_or(ColorCounts::default(), |target| left.only(target));
        if is_achieved && to_clear.total() == 0 {
            return Some(NodeState::Solved);
        } else if usize::from(child.depth) == self.steps.len() || child.field.is_dead() {
            return None;
        }
        let poppable = (left + self.to_come[usize::from(child.depth)]).poppable();
        // What is still to come can vanish in row 14, but what is in the field leaves only by popping.
        let has_hope = poppable.covers(to_clear)
            && self
                .goal
                .condition
                .is_none_or(|condition| is_in_reach(condition, child.tally, poppable));
        has_hope.then_some(NodeState::Open(child))
    }
}

/// Whether `condition` could be achieved if the `poppable` puyos could be arranged at will.
#[inline(always)]
fn is_in_reach(condition: Condition, tally: u16, poppable: ColorCounts) -> bool {
    let (least, most) = match condition.measure {
        Measure::Chain => (0, poppable.groups()),
        Measure::Places => (0, poppable.only(condition.target).groups()),
        Measure::Group => (0, poppable.only(condition.target).largest_color()),
        Measure::Colors | Measure::AccumColors => {
            (tally.count_ones() as u16, (tally | poppable.colors()).count_ones() as u16)
        }
        Measure::Count | Measure::AccumCount => {
            (tally, tally + poppable.only(condition.target).total())
        }
    };
    condition.amount <= most && (condition.at_least || least <= condition.amount)
}
