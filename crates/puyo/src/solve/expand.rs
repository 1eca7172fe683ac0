//! Playing one step in every way, with several placements in each register.

use fearless_simd::{Simd, dispatch};

use super::puzzle::{NodeState, Position, Puzzle};
use crate::kernel::{ChainQueue, FinishedChain, MAX_FIELDS, Many, Planes, Width};
use crate::placement::LANDINGS;
use crate::reach::distinct_placements;
use crate::{Cell, Field, Pair, Placement, Placements, Step};

/// The most children that a position has.
pub(super) const MAX_CHILDREN: usize = Placement::COUNT;

/// A placement, or `None` for a garbage step, and the state after it.
pub(super) type Child = (Option<Placement>, NodeState);

/// A field's tag in the queue is its parent's index times this, plus its placement's index.
const TAGS_PER_PARENT: usize = MAX_CHILDREN.next_power_of_two();

pub(super) struct Expander<'a> {
    puzzle: &'a Puzzle,
    queue: Box<ChainQueue<{ MAX_CHILDREN * MAX_CHILDREN + MAX_FIELDS }>>,
}

impl<'a> Expander<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, queue: Box::new(ChainQueue::new(puzzle.rules.garbage_rows())) }
    }

    /// Appends the children of `parent` that are not pruned, in order.
    pub fn children(&mut self, parent: &Position, children: &mut Vec<Child>) {
        if self.puzzle.has_obstacles {
            return children_with_obstacles(self.puzzle, parent, children);
        }
        dispatch!(self.puzzle.backend.level(), simd => self.children_on(simd, parent, children));
    }

    /// Counts the ways in which `pair`, the last step, solves each of up to [`MAX_CHILDREN`]
    /// `parents`. Nearly all the time goes here. Only chains that are long enough ever leave the
    /// registers.
    pub fn count_last_step(&mut self, parents: &[Position], pair: Pair) -> [u8; MAX_CHILDREN] {
        dispatch!(self.puzzle.backend.level(), simd => self.count_last_step_on(simd, parents, pair))
    }

    #[inline(always)]
    fn children_on<S: Simd>(&mut self, simd: S, parent: &Position, children: &mut Vec<Child>) {
        let (puzzle, mut placed, mut placements) =
            (self.puzzle, [parent.field; MAX_CHILDREN], [None; MAX_CHILDREN]);
        let mut count = 1;
        match puzzle.steps[usize::from(parent.depth)] {
            Step::Pair(pair, given) => {
                count = 0;
                for placement in moves(&parent.field, pair, given) {
                    placed[count].land(pair, parent.field.landing(placement));
                    placements[count] = Some(placement);
                    count += 1;
                }
            }
            Step::Garbage(counts) => placed[0].drop_cells(Cell::Garbage, counts),
            Step::Hard(counts) => placed[0].drop_cells(Cell::Hard, counts),
        }
        let mut chains = placed.map(FinishedChain::without_links);
        let length = self.queue.admit_all(Many(simd), &placed[..count]);
        self.queue.play(Many(simd), length, &puzzle.goal, 1, |chain| chains[chain.tag] = chain);
        for n in 0..count {
            if let Some(state) = puzzle.classify(parent, || placed[n], &chains[n]) {
                children.push((placements[n], state));
            }
        }
    }

    #[inline(always)]
    fn count_last_step_on<S: Simd>(
        &mut self,
        simd: S,
        parents: &[Position],
        pair: Pair,
    ) -> [u8; MAX_CHILDREN] {
        let (puzzle, width, fields) = (self.puzzle, Many(simd), Many::<S>::FIELDS);
        let mut length = 0;
        for (index, parent) in parents.iter().enumerate() {
            let planes = Planes::repeat(width, &parent.field);
            let offered = each_bit_twice(moves(&parent.field, pair, None).0);
            for register in 0..distinct_placements(pair).len().div_ceil(fields) {
                let first = register * fields;
                let multipliers =
                    [width.load(&LANDINGS[0][first..]), width.load(&LANDINGS[1][first..])];
                let (placed, tag) =
                    (planes.with_pair(pair, multipliers), index * TAGS_PER_PARENT + first);
                length = self.queue.admit(width, length, placed, offered >> (2 * first), tag);
            }
        }
        let mut counts = [0; MAX_CHILDREN];
        self.queue.play(
            width,
            length,
            &puzzle.goal,
            puzzle.min_links(),
            #[inline(always)]
            |chain| {
                let parent = &parents[chain.tag / TAGS_PER_PARENT];
                let placed = || {
                    let mut field = parent.field;
                    let placement = Placement::from_index(chain.tag % TAGS_PER_PARENT);
                    field.land(pair, parent.field.landing(placement));
                    field
                };
                counts[chain.tag / TAGS_PER_PARENT] +=
                    u8::from(puzzle.classify(parent, placed, &chain).is_some());
            },
        );
        counts
    }
}

/// [`Expander::children`] on the slow path, one placement at a time.
fn children_with_obstacles(puzzle: &Puzzle, parent: &Position, children: &mut Vec<Child>) {
    let mut add_child = |placement, placed: Field| {
        let chain = placed.play_stepwise(puzzle.rules, &puzzle.goal);
        let puyos_only = FinishedChain { field: chain.field.without_obstacles(), ..chain };
        match puzzle.classify(parent, || placed.without_obstacles(), &puyos_only) {
            Some(NodeState::Solved) => children.push((placement, NodeState::Solved)),
            Some(NodeState::Open(child)) if !chain.field.is_dead() => {
                let child = Position { field: chain.field, ..child };
                children.push((placement, NodeState::Open(child)));
            }
            _ => {}
        }
    };
    match puzzle.steps[usize::from(parent.depth)] {
        Step::Pair(pair, given) => {
            let outline = parent.field.outline();
            for placement in moves(&outline, pair, given) {
                let mut placed = parent.field;
                placed.land(pair, outline.landing(placement));
                add_child(Some(placement), placed);
            }
        }
        step @ (Step::Garbage(counts) | Step::Hard(counts)) => {
            let mut placed = parent.field;
            let cell = if step == Step::Hard(counts) { Cell::Hard } else { Cell::Garbage };
            placed.drop_cells(cell, counts);
            add_child(None, placed);
        }
    }
}

/// The legal moves for `pair`, or only the `given` one.
#[inline(always)]
fn moves(field: &Field, pair: Pair, given: Option<Placement>) -> Placements {
    let allowed = given.map_or(distinct_placements(pair).0, |placement| 1 << placement.index());
    Placements(field.reachable_when_settled().0 & allowed)
}

/// Doubles each bit, because the kernel takes a choice of fields as two bits for each.
#[inline(always)]
fn each_bit_twice(bits: u32) -> u64 {
    let mut spread = u64::from(bits);
    for shift in [16, 8, 4, 2, 1] {
        spread = (spread | spread << shift) & (u64::MAX / ((1 << shift) + 1));
    }
    spread * 3
}
