//! A placement that is being considered, and what the search has shown about it.

use std::cmp::Ordering;

use gridfall_puyo::{ChainScore, Field, Pair, Placement};

use super::advice::{Plan, RankedMove};
use super::beam::{Beam, BeamSearch, Line, placed};
use crate::evaluate::Evaluator;

/// The width of the beam over the visible pairs.
const VISIBLE_WIDTH: usize = 8;

pub struct Candidate {
    pub placement: Placement,
    fires: ChainScore,
    pub loses: bool,
    /// The best lines that start with the placement, and use all the visible pairs.
    pub beam: Beam,
    /// The value of that beam at the end of each invented future.
    pub samples: Vec<f32>,
}

impl Candidate {
    /// Searches the lines that put `pairs[0]` at `placement`.
    pub fn new(
        search: &mut BeamSearch,
        field: Field,
        pairs: &[Pair],
        placement: Placement,
    ) -> Self {
        let (mut after, mut beam) = (placed(field, pairs[0], placement), Beam::new(field));
        search.advance_if(&mut beam, pairs[0], 1, |&other| other == placement);
        pairs[1..].iter().for_each(|&pair| search.advance(&mut beam, pair, VISIBLE_WIDTH));
        Self {
            placement,
            fires: after.simulate(),
            loses: after.is_dead(),
            beam,
            samples: Vec::new(),
        }
    }

    /// The mean of the samples, or the beam's own value if there are none.
    pub fn value(&self) -> f32 {
        match self.samples.len() {
            0 => self.beam.value(),
            count => self.samples.iter().sum::<f32>() / count as f32,
        }
    }

    /// Puts the better candidate first. One with fewer samples was dropped from the race earlier.
    pub fn rank(&self, other: &Self) -> Ordering {
        (self.loses.cmp(&other.loses))
            .then(other.samples.len().cmp(&self.samples.len()))
            .then(other.value().total_cmp(&self.value()))
    }

    pub fn to_ranked_move(&self, target: u32) -> RankedMove {
        let Self { placement, fires, loses, .. } = *self;
        RankedMove { placement, fires, loses, plan: self.plan(target) }
    }

    /// The chain that the visible pairs fire for `target` points, or else the one that is ready
    /// after them.
    fn plan(&self, target: u32) -> Option<Plan> {
        let plan = |line: Line, trigger, chain| Plan {
            placements: line.placements[1..].iter().flatten().copied().collect(),
            trigger,
            chain,
            game: line.field.into(),
        };
        if self.beam.has_reached(target) || self.beam.lines.is_empty() {
            let (line, chain) = self.beam.fired.filter(|(line, _)| line.placements[1].is_some())?;
            return Some(plan(line, None, chain));
        }
        self.beam.lines.iter().copied().find_map(|mut line| {
            let (trigger, chain) = Evaluator::new().best_chain(&line.field)?;
            trigger.add_to(&mut line.field);
            Some(plan(line, Some(trigger), chain))
        })
    }
}
