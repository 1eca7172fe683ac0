//! The cases of one trial, in the order in which they are run: small ones first.

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::OnceLock;

use gridfall_grid::Grid;

use crate::dice::Dice;
use crate::subject::{Aim, Forecast, Subject, Traits, fingerprint};
use crate::{Size, parallel};

/// A case that is made when it is first needed: most wrong solutions never get to the large ones.
pub(crate) struct Plan {
    pub aim: &'static Aim,
    /// Whether even a slow solution must be run on it.
    pub is_essential: bool,
    dice: Dice,
    turn: usize,
    kept: OnceLock<Grid>,
}

impl Plan {
    pub fn grid(&self) -> Cow<'_, Grid> {
        /// Larger grids are made again rather than kept.
        const KEPT_CELLS: usize = 1 << 16;
        if let Some(grid) = self.kept.get() {
            return Cow::Borrowed(grid);
        }
        match (self.aim.make)(&mut self.dice.clone(), self.turn) {
            grid if grid.cells().len() > KEPT_CELLS => Cow::Owned(grid),
            grid => Cow::Borrowed(self.kept.get_or_init(|| grid)),
        }
    }
}

pub(crate) fn plan(subject: &Subject, dice: &Dice) -> Vec<Plan> {
    let plans = |size| {
        let aims = subject.aims.iter().enumerate().filter(move |(_, aim)| aim.size == size);
        aims.flat_map(|(kind, aim)| {
            (0..aim.count + aim.extra).map(move |turn| Plan {
                aim,
                is_essential: turn < aim.count,
                dice: dice.fork(kind).fork(turn),
                turn,
                kept: OnceLock::new(),
            })
        })
    };
    let mut larger: Vec<_> = plans(Size::Medium).chain(plans(Size::Max)).collect();
    // The kinds take turns, so that each gets its share of whatever time there is.
    larger.sort_by_key(|plan| (plan.aim.size, plan.turn));
    let mut suite = distil(subject, plans(Size::Small).collect());
    suite.extend(larger);
    suite
}

/// Sorts small cases by size, and keeps as essential the smallest one to show each trait.
///
/// Making a case costs a thousandth of running one, so it pays to make many and choose.
fn distil(subject: &Subject, pool: Vec<Plan>) -> Vec<Plan> {
    let usual_models: Vec<_> =
        subject.mistakes.iter().map(|mistake| (mistake.models)().swap_remove(0)).collect();
    let surveys = parallel::map(&pool, |plan| {
        let (grid, mut traits) = (plan.grid(), Traits::default());
        (subject.traits)(&grid, &mut traits);
        let answer = Forecast::Prints((subject.answer)(&grid));
        for (number, model) in usual_models.iter().enumerate() {
            let output = model(&grid);
            traits.add("mistake", (number, output == answer, output == Forecast::NeverEnds));
        }
        (subject.weight(&grid), fingerprint(&*grid), traits)
    });
    let mut pool: Vec<_> = pool.into_iter().zip(surveys).collect();
    pool.sort_by_key(|(_, (weight, ..))| *weight);

    let (mut grids, mut shown) = (HashSet::new(), HashSet::new());
    let sift = |(plan, (_, grid, Traits(traits))): (Plan, _)| {
        let known = shown.len();
        shown.extend(traits);
        let (is_essential, is_extra) = (shown.len() > known, !plan.is_essential);
        ((is_essential || is_extra) && grids.insert(grid)).then_some(Plan { is_essential, ..plan })
    };
    pool.into_iter().filter_map(sift).collect()
}
