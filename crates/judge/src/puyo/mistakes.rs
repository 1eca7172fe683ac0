//! A plain simulation that can be made to go wrong in each known way.
//!
//! What a slip does depends on the order in which a solution scans cells and neighbours, so each
//! mistake is modelled in every usual order.

use gridfall_grid::{Direction, Grid, Pos};
use gridfall_puyo::chain::EMPTY;

use super::{HEIGHT, WIDTH};
use crate::subject::{Forecast, Mistake, Model, models};

pub const MISTAKES: &[Mistake] = &[
    Mistake {
        advice: "It applies gravity after each group. All the groups of a link pop at the same \
                 time, so clear them all first, and only then let puyos fall.",
        models: || in_every_scan(&[true, false].map(|forgets| Slip::FallsEarly { forgets })),
    },
    Mistake {
        advice: "It counts groups, not links. Groups that pop at the same time are one link: \
                 clear them all in one round, and add 1 for the round.",
        models: || in_every_scan(&[Slip::CountsGroups, Slip::OneGroupALink]),
    },
    Mistake {
        advice: "It takes the depth of its search for the size of the group, so a T shape does not \
                 pop. Count every cell that the search reaches.",
        models: || in_every_order(&[Search::Deep, Search::Wide, Search::Paths].map(Slip::Depth)),
    },
    Mistake {
        advice: "It pops only four puyos of a larger group. \
                 Finish the search, and clear every cell of the group.",
        models: || {
            let searches = [Search::Wide, Search::Deep, Search::Stacked];
            let fours = [Four::First, Four::Last, Four::AtATime];
            in_every_order(
                searches.map(|search| fours.map(|four| Slip::Four(search, four))).as_flattened(),
            )
        },
    },
    Mistake {
        advice: "It fills holes in the wrong order, or only in part, when puyos fall. Go up each \
                 column from the bottom, and move each puyo all the way to the lowest free cell.",
        models: || {
            in_every_scan(&FALLS.map(Slip::Falls)).into_iter().step_by(SCANS.len()).collect()
        },
    },
];

#[derive(Clone, Copy, PartialEq)]
enum Slip {
    /// It may or may not forget which cells it has searched.
    FallsEarly {
        forgets: bool,
    },
    CountsGroups,
    OneGroupALink,
    Depth(Search),
    Four(Search, Four),
    Falls(Fall),
}

#[derive(Clone, Copy, PartialEq)]
enum Search {
    /// Recursion.
    Deep,
    /// A queue.
    Wide,
    /// A stack.
    Stacked,
    /// Recursion that takes its marks back, and so tries every path.
    Paths,
}

#[derive(Clone, Copy, PartialEq)]
enum Four {
    First,
    Last,
    /// The search stops at four, and the rest may make another group.
    AtATime,
}

#[derive(Clone, Copy, PartialEq)]
enum Fall {
    /// One pass of swaps with the cell below, from the top or from the bottom.
    OnePass { downwards: bool },
    /// From the top, each puyo moves to the column's lowest hole.
    TopFirst,
    /// The column is refilled upside down.
    Reversed,
    /// From the top or the bottom, each hole takes the nearest or the highest puyo above it.
    Holes { downwards: bool, nearest: bool },
    /// From the bottom, everything above a hole moves down by one.
    Shifts,
}

const FALLS: [Fall; 8] = [
    Fall::TopFirst,
    Fall::Reversed,
    Fall::Shifts,
    Fall::OnePass { downwards: true },
    Fall::OnePass { downwards: false },
    Fall::Holes { downwards: true, nearest: true },
    Fall::Holes { downwards: true, nearest: false },
    Fall::Holes { downwards: false, nearest: false },
];

/// The cell that a scan comes to at each step.
const SCANS: [fn(usize) -> Pos; 5] = [
    |step| Pos::new(step / WIDTH, step % WIDTH),
    |step| Pos::new(HEIGHT - 1 - step / WIDTH, step % WIDTH),
    |step| Pos::new(HEIGHT - 1 - step / WIDTH, WIDTH - 1 - step % WIDTH),
    |step| Pos::new(step % HEIGHT, step / HEIGHT),
    |step| Pos::new(HEIGHT - 1 - step % HEIGHT, step / HEIGHT),
];

#[derive(Clone, Copy)]
struct Habit {
    slip: Slip,
    scan: fn(usize) -> Pos,
    neighbours: [Direction; 4],
}

fn habits(slips: &[Slip], neighbours: [Direction; 4]) -> impl Iterator<Item = Habit> {
    slips.iter().flat_map(move |&slip| SCANS.map(|scan| Habit { slip, scan, neighbours }))
}

fn in_every_scan(slips: &[Slip]) -> Vec<Model> {
    models(habits(slips, Direction::ALL), simulate)
}

fn in_every_order(slips: &[Slip]) -> Vec<Model> {
    let fours =
        (0..256).map(|code: usize| [0, 2, 4, 6].map(|shift| Direction::ALL[code >> shift & 3]));
    let orders = fours.filter(|order| Direction::ALL.iter().all(|side| order.contains(side)));
    models(orders.flat_map(|order| habits(slips, order)), simulate)
}

fn simulate(grid: &Grid, habit: Habit) -> Forecast {
    let (mut grid, mut links) = (grid.clone(), 0);
    while let groups @ 1.. = habit.pop(&mut grid) {
        links += if habit.slip == Slip::CountsGroups { groups } else { 1 };
        match habit.slip {
            Slip::Falls(fall) => fall.apply(&mut grid),
            _ => _ = grid.settle(EMPTY),
        }
    }
    Forecast::Prints(format!("{links}\n"))
}

impl Habit {
    /// One scan of the field. Says how many groups popped.
    fn pop(self, grid: &mut Grid) -> usize {
        let (mut seen, mut groups) = (grid.map(|_| false), 0);
        for start in (0..WIDTH * HEIGHT).map(self.scan) {
            if grid[start] == EMPTY || seen[start] {
                continue;
            }
            let mut found = self.search(grid, start, &seen);
            if matches!(self.slip, Slip::Four(_, Four::AtATime)) {
                found.truncate(4);
            }
            let size = match self.slip {
                Slip::Depth(Search::Paths) => self.longest_path(grid, &mut vec![start]),
                Slip::Depth(_) => found.iter().map(|&(_, depth)| depth).max().unwrap_or(0),
                _ => found.len(),
            };
            found.iter().for_each(|&(pos, _)| seen[pos] = self.slip != Slip::Depth(Search::Paths));
            if size < 4 {
                continue;
            }
            let popped = match self.slip {
                Slip::Four(_, Four::First) => &found[..4],
                Slip::Four(_, Four::Last) => &found[size - 4..],
                _ => &found,
            };
            popped.iter().for_each(|&(pos, _)| grid[pos] = EMPTY);
            groups += 1;
            match self.slip {
                Slip::OneGroupALink => break,
                Slip::FallsEarly { forgets } => {
                    grid.settle(EMPTY);
                    seen = seen.map(|&seen| seen && !forgets);
                }
                _ => {}
            }
        }
        groups
    }

    /// The group at `start` in the order in which it is found, each cell with the search's depth.
    fn search(self, grid: &Grid, start: Pos, seen: &Grid<bool>) -> Vec<(Pos, usize)> {
        let search = match self.slip {
            Slip::Depth(search) | Slip::Four(search, _) => search,
            _ => Search::Wide,
        };
        let (mut found, mut waiting) = (Vec::new(), vec![(start, 1)]);
        let holds = |cells: &[(Pos, usize)], pos| cells.iter().any(|&(known, _)| known == pos);
        while !waiting.is_empty() {
            let (pos, depth) =
                waiting.remove(if search == Search::Wide { 0 } else { waiting.len() - 1 });
            if holds(&found, pos) {
                continue;
            }
            found.push((pos, depth));
            let known = waiting.len();
            for next in self.alike(grid, pos).filter(|&next| !seen[next]) {
                if search == Search::Deep || !holds(&waiting, next) {
                    waiting.push((next, depth + 1));
                }
            }
            if search == Search::Deep {
                waiting[known..].reverse();
            }
        }
        found
    }

    /// How far `path` can be led through its group, up to four cells.
    fn longest_path(self, grid: &Grid, path: &mut Vec<Pos>) -> usize {
        let mut longest = path.len();
        for next in self.alike(grid, path[path.len() - 1]) {
            if longest < 4 && !path.contains(&next) {
                path.push(next);
                longest = longest.max(self.longest_path(grid, path));
                path.pop();
            }
        }
        longest
    }

    fn alike(self, grid: &Grid, pos: Pos) -> impl Iterator<Item = Pos> {
        let neighbours =
            self.neighbours.into_iter().filter_map(move |side| grid.neighbor(pos, side));
        neighbours.filter(move |&next| grid[next] == grid[pos])
    }
}

impl Fall {
    fn apply(self, grid: &mut Grid) {
        for col in 0..WIDTH {
            let mut column: [u8; HEIGHT] = std::array::from_fn(|row| grid[Pos::new(row, col)]);
            self.rearrange(&mut column);
            (0..HEIGHT).for_each(|row| grid[Pos::new(row, col)] = column[row]);
        }
    }

    /// Lets a column fall. Its first cell is the top one.
    fn rearrange(self, column: &mut [u8; HEIGHT]) {
        let rows = |downwards| {
            (0..HEIGHT).map(move |step| if downwards { step } else { HEIGHT - 1 - step })
        };
        match self {
            Self::OnePass { downwards } => {
                for row in rows(downwards).filter(|&row| row > 0) {
                    if column[row] == EMPTY {
                        column.swap(row - 1, row);
                    }
                }
            }
            Self::TopFirst => {
                for row in rows(true) {
                    if let Some(hole) = (row..HEIGHT).rfind(|&hole| column[hole] == EMPTY) {
                        column.swap(row, hole);
                    }
                }
            }
            Self::Reversed => {
                column.reverse();
                column.sort_by_key(|&cell| cell != EMPTY);
            }
            Self::Holes { downwards, nearest } => {
                for hole in rows(downwards) {
                    let mut above = (0..hole).filter(|&row| column[row] != EMPTY);
                    let puyo = if nearest { above.next_back() } else { above.next() };
                    if let Some(puyo) = puyo.filter(|_| column[hole] == EMPTY) {
                        column.swap(puyo, hole);
                    }
                }
            }
            Self::Shifts => {
                for hole in rows(false) {
                    if column[hole] == EMPTY {
                        column[..=hole].rotate_right(1);
                    }
                }
            }
        }
    }
}
