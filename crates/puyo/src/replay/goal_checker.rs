//! Testing a goal against turns as they are played.

use std::collections::HashSet;

use super::link::ScoredLink;
use super::record::Turn;
use crate::goal::{Condition, Measure};
use crate::{Goal, Group};

pub(super) struct GoalChecker {
    goal: Goal,
    /// The colours that have popped so far.
    colors: HashSet<u8>,
    /// How many of the goal's target have popped so far.
    count: usize,
}

impl GoalChecker {
    pub fn new(goal: Goal) -> Self {
        Self { goal, colors: HashSet::new(), count: 0 }
    }

    /// Takes the game's next turn into account, and returns whether the goal is met after it.
    pub fn is_met_after(&mut self, turn: &Turn) -> bool {
        self.goal.condition.is_none_or(|condition| self.satisfies(condition, &turn.links))
            && self.goal.clear.is_none_or(|target| target.is_cleared(&turn.after))
    }

    fn satisfies(&mut self, condition: Condition, links: &[ScoredLink]) -> bool {
        let sizes = |link: &ScoredLink| -> Vec<usize> {
            let is_wanted =
                |group: &&Group| condition.target.includes(link.before.cell_at(group.cells[0]));
            link.groups.iter().filter(is_wanted).map(|group| group.cells.len()).collect()
        };
        let count = |link: &ScoredLink| {
            let garbage = link
                .cleared
                .iter()
                .filter(|&&pos| condition.target.includes(link.before.cell_at(pos)));
            sizes(link).iter().sum::<usize>() + garbage.count()
        };
        let colors = |link: &ScoredLink| {
            link.groups.iter().map(|group| group.letter).collect::<HashSet<_>>()
        };
        self.colors.extend(links.iter().flat_map(colors));
        self.count += links.iter().map(count).sum::<usize>();
        let values: Vec<_> = match condition.measure {
            Measure::Chain => vec![links.len()],
            Measure::Colors => links.iter().map(|link| colors(link).len()).collect(),
            Measure::Count => links.iter().map(count).collect(),
            Measure::Places => links.iter().map(|link| sizes(link).len()).collect(),
            Measure::Group => links.iter().flat_map(sizes).collect(),
            Measure::AccumColors => vec![self.colors.len()],
            Measure::AccumCount => vec![self.count],
        };
        values.into_iter().any(|value| condition.accepts(value))
    }
}
