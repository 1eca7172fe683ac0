//! The known mistakes in Puyo Puyo, and the ways in which each is written.
//!
//! What a slip does depends on the order in which a solution visits cells and neighbours, so it is
//! modelled in every usual order.

use gridfall_grid::Direction;

use super::faulty_gravity::Gravity;
use super::faulty_simulation::{Order, Part, SCANS, Search, Slip, simulate};
use crate::model::{self, Model, PredictedOutput};

const SLIPS: &[Slip] = &[
    Slip::FallsEarly { forgets_marks: true },
    Slip::FallsEarly { forgets_marks: false },
    Slip::CountsGroups { one_at_a_time: false },
    Slip::CountsGroups { one_at_a_time: true },
    Slip::Depth { tries_every_path: false },
    Slip::Depth { tries_every_path: true },
    Slip::KeepsMarks,
    Slip::Pops(Part::First),
    Slip::Pops(Part::Last),
    Slip::Pops(Part::FourAtATime),
    Slip::Pops(Part::FinishedAfterFourth),
    Slip::Pops(Part::OnLongPath),
    Slip::Falls(Gravity::TopFirst),
    Slip::Falls(Gravity::Reversed),
    Slip::Falls(Gravity::Shifts),
    Slip::Falls(Gravity::OnePass { downwards: true }),
    Slip::Falls(Gravity::OnePass { downwards: false }),
    Slip::Falls(Gravity::Holes { downwards: true, nearest: true }),
    Slip::Falls(Gravity::Holes { downwards: true, nearest: false }),
    Slip::Falls(Gravity::Holes { downwards: false, nearest: false }),
    Slip::Falls(Gravity::ByGroup { is_sorted: true, is_cleared: true }),
    Slip::Falls(Gravity::ByGroup { is_sorted: true, is_cleared: false }),
    Slip::Falls(Gravity::ByGroup { is_sorted: false, is_cleared: true }),
    Slip::Falls(Gravity::ByGroup { is_sorted: false, is_cleared: false }),
    Slip::Falls(Gravity::OneGap { lowest: true }),
    Slip::Falls(Gravity::OneGap { lowest: false }),
];

fn advice(slip: Slip) -> &'static str {
    match slip {
        Slip::FallsEarly { .. } => {
            "It applies gravity after each group. All the groups of a link pop at the same \
             time, so clear them all first, and only then let puyos fall."
        }
        Slip::CountsGroups { .. } => {
            "It counts groups, not links. Groups that pop at the same time are one link: \
             clear them all in one round, and add 1 for the round."
        }
        Slip::Depth { .. } => {
            "It takes the depth of its search for the size of the group, so a T shape does not \
             pop. Count every cell that the search reaches."
        }
        Slip::Pops(Part::First | Part::Last | Part::FourAtATime) => {
            "It pops only four puyos of a larger group. \
             Finish the search, and clear every cell of the group."
        }
        Slip::KeepsMarks => {
            "It never finds a second link, as when the marks of visited cells are not cleared. \
             Clear them before each round, and go on until nothing pops."
        }
        Slip::Falls(_) => {
            "It fills holes in the wrong order, or only in part, when puyos fall. Go up each \
             column from the bottom, and move each puyo all the way to the lowest free cell."
        }
        Slip::Pops(Part::FinishedAfterFourth | Part::OnLongPath) => {
            "It leaves part of a group behind, as it clears cells while its search is still going on. \
             Finish the search, and clear every cell of the group."
        }
    }
}

pub fn models(mistakes: usize) -> Vec<Model> {
    model::combine(SLIPS, mistakes, advice, orders, |grid, slips, order| {
        PredictedOutput::Prints(format!("{}\n", simulate(grid, slips, order)))
    })
}

/// The orders that can make a difference to a solution with these slips.
fn orders(slips: &[Slip]) -> Vec<Order> {
    let has = |test: fn(&Slip) -> bool| slips.iter().any(test);
    let needs_recursion =
        has(|slip| matches!(slip, Slip::Pops(Part::FinishedAfterFourth | Part::OnLongPath)));
    let search_matters = has(|slip| {
        matches!(
            slip,
            Slip::Depth { .. }
                | Slip::Pops(_)
                | Slip::Falls(Gravity::ByGroup { is_sorted: false, .. })
        )
    });
    let searches = match search_matters && !needs_recursion {
        true => &[Search::Recursion, Search::Queue, Search::Stack][..],
        false => &[Search::Recursion],
    };
    let sequences =
        (0..256).map(|code: usize| [0, 2, 4, 6].map(|shift| Direction::ALL[code >> shift & 3]));
    let permutations =
        sequences.filter(|order| Direction::ALL.iter().all(|side| order.contains(side)));

    let mut orders = Vec::new();
    for neighbors in permutations.take(if search_matters { 24 } else { 1 }) {
        for &search in searches {
            orders.extend(SCANS.map(|scan| Order { scan, search, neighbors }));
        }
    }
    orders
}
