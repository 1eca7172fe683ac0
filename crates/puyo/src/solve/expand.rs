//! Playing one step in every way, with several placements in each register.

use fearless_simd::{Simd, dispatch};

use super::puzzle::{NodeState, Position, Puzzle};
use crate::kernel::{ChainQueue, FinishedChain, MAX_FIELDS, Many, Planes, Width};
use crate::placement::LANDINGS;
use crate::reach::distinct;
use crate::{Cell, Field, Pair, Placement, Placements, Step};

/// The most children that a position has.
pub(super) const MAX_CHILDREN: usize = Placement::COUNT;

/// A placement, or `None` for a garbage step, and where it leads.
pub(super) type Child = (Option<Placement>, NodeState);

/// Tags are a parent's index times this, plus a placement's.
const TAGS: usize = MAX_CHILDREN.next_power_of_two();

pub(super) struct Expander<'a> {
    puzzle: &'a Puzzle,
    queue: Box<ChainQueue<{ MAX_CHILDREN * MAX_CHILDREN + MAX_FIELDS }>>,
}

impl<'a> Expander<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, queue: Box::new(ChainQueue::new(puzzle.rules.garbage_rows())) }
    }

    /// Appends the children of `parent` that are not hopeless, in order.
    pub fn children(&mut self, parent: &Position, children: &mut Vec<Child>) {
        dispatch!(self.puzzle.backend.level(), simd => self.children_on(simd, parent, children));
    }

    /// Counts the ways in which `pair`, the last step, solves each of up to [`MAX_CHILDREN`] `parents`.
    /// Nearly all the time goes here. Only chains that are long enough ever leave the registers.
    pub fn finishes(&mut self, parents: &[Position], pair: Pair) -> [u8; MAX_CHILDREN] {
        dispatch!(self.puzzle.backend.level(), simd => self.finishes_on(simd, parents, pair))
    }

    #[inline(always)]
    fn children_on<S: Simd>(&mut self, simd: S, parent: &Position, children: &mut Vec<Child>) {
        let (puzzle, mut placed, mut placements) =
            (self.puzzle, [parent.field; MAX_CHILDREN], [None; MAX_CHILDREN]);
        let mut count = 1;
        match puzzle.steps[usize::from(parent.depth)] {
            Step::Pair(pair, _) => {
                count = 0;
                for placement in moves(&parent.field, pair) {
                    placed[count].land(pair, placement);
                    placements[count] = Some(placement);
                    count += 1;
                }
            }
            Step::Garbage(counts) => placed[0].drop_cells(Cell::Garbage, counts),
            Step::Hard(counts) => placed[0].drop_cells(Cell::Hard, counts),
        }
        let mut chains = placed.map(|field| FinishedChain { tag: 0, links: 0, reading: 0, field });
        let length = self.queue.admit_all(Many(simd), &placed[..count]);
        self.queue.play(Many(simd), length, &puzzle.goal, 1, |chain| chains[chain.tag] = chain);
        for n in 0..count {
            if let Some(state) = puzzle.judge(parent, || placed[n], &chains[n]) {
                children.push((placements[n], state));
            }
        }
    }

    #[inline(always)]
    fn finishes_on<S: Simd>(
        &mut self,
        simd: S,
        parents: &[Position],
        pair: Pair,
    ) -> [u8; MAX_CHILDREN] {
        let (puzzle, width, fields) = (self.puzzle, Many(simd), Many::<S>::FIELDS);
        let mut length = 0;
        for (index, parent) in parents.iter().enumerate() {
            let planes = Planes::repeat(width, &parent.field);
            let offered = each_bit_twice(moves(&parent.field, pair).0);
            for register in 0..distinct(pair).len().div_ceil(fields) {
                let first = register * fields;
                let lifts = [width.load(&LANDINGS[0][first..]), width.load(&LANDINGS[1][first..])];
                let (placed, tag) = (planes.with_pair(pair, lifts), index * TAGS + first);
                length = self.queue.admit(width, length, placed, offered >> (2 * first), tag);
            }
        }
        let mut counts = [0; MAX_CHILDREN];
        self.queue.play(
            width,
            length,
            &puzzle.goal,
            puzzle.least_links(),
            #[inline(always)]
            |chain| {
                let parent = &parents[chain.tag / TAGS];
                let placed = || {
                    let mut field = parent.field;
                    field.land(pair, Placement::from_index(chain.tag % TAGS));
                    field
                };
                counts[chain.tag / TAGS] +=
                    u8::from(puzzle.judge(parent, placed, &chain).is_some());
            },
        );
        counts
    }
}

#[inline(always)]
fn moves(field: &Field, pair: Pair) -> Placements {
    Placements(field.reachable_when_settled().0 & distinct(pair).0)
}

/// The form in which the kernel takes a choice of fields.
#[inline(always)]
fn each_bit_twice(bits: u32) -> u64 {
    let mut spread = u64::from(bits);
    for shift in [16, 8, 4, 2, 1] {
        spread = (spread | spread << shift) & (u64::MAX / ((1 << shift) + 1));
    }
    spread * 3
}
