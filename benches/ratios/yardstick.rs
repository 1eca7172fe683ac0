//! A baseline for Piet in Rust: a plain interpreter over a table of moves, on unchecked integers. It
//! uses the same method as the C baseline, and so confirms that baseline's speed.

use std::collections::HashSet;
use std::hint::black_box;
use std::mem::{replace, take};

use gridfall_grid::{Direction, Grid, Pos, Regions};
use gridfall_piet::{CodelColor, Command, Picture};

/// For each state, which is block × 8 + DP × 2 + CC: the command, the block's size and the next
/// state. The second field is the first state.
pub struct Moves(Vec<Option<(Option<Command>, u32, u32)>>, usize);

impl Moves {
    pub fn of(picture: &Picture) -> Self {
        let grid = Grid::from_fn(picture.width(), picture.height(), |pos| {
            picture.color(pos).index() as u8
        });
        let regions = Regions::of(&grid);
        let mut blocks = vec![Vec::new(); regions.count()];
        grid.positions().for_each(|pos| blocks[regions.at(pos)].push(pos));
        let ahead = |pos, heading: usize| {
            grid.neighbor(pos, Direction::ALL[heading / 2])
                .filter(|&next| picture.color(next) != CodelColor::BLACK)
        };
        let slide = |mut pos, mut heading: usize| {
            let mut seen = HashSet::new();
            while picture.color(pos) == CodelColor::WHITE {
                match ahead(pos, heading) {
                    Some(next) => pos = next,
                    None if !seen.insert((pos, heading)) => return None,
                    None => heading = ((heading + 2) % 8) ^ 1,
                }
            }
            Some(regions.at(pos) * 8 + heading)
        };
        let leave = |state: usize| {
            let block = Some(&blocks[state / 8]).filter(|block| grid[block[0]] < 18)?;
            let attempts = (0..8_usize)
                .map(|failed| ((state + failed / 2 * 2) % 8) ^ (failed.div_ceil(2) % 2));
            let (beyond, heading) = attempts
                .into_iter()
                .find_map(|heading| Some((ahead(exit(block, heading), heading)?, heading)))?;
            let command = Command::between(picture.color(block[0]), picture.color(beyond));
            Some((command, block.len() as u32, slide(beyond, heading)? as u32))
        };
        Self((0..8 * blocks.len()).map(leave).collect(), slide(Pos::default(), 0).unwrap())
    }

    pub fn run(&self, mut input: &str) -> String {
        let (mut state, mut stack, mut output) = (self.1, Vec::<i64>::new(), String::new());
        while let Some((command, size, next)) = self.0[state] {
            state = next as usize;
            let Some(command) = command else { continue };
            let popped = match (command, &mut stack[..]) {
                (Command::Push, _) => push(&mut stack, Some(size.into())),
                (Command::Pop, [.., _]) => 1,
                (Command::Add, [.., a, b]) => put(a, a.wrapping_add(*b)),
                (Command::Subtract, [.., a, b]) => put(a, a.wrapping_sub(*b)),
                (Command::Multiply, [.., a, b]) => put(a, a.wrapping_mul(*b)),
                (Command::Divide, [.., a, b]) if *b != 0 => put(a, *a / *b),
                (Command::Mod, [.., a, b]) if *b != 0 => put(a, (*a % *b + *b) % *b),
                (Command::Greater, [.., a, b]) => put(a, (*a > *b).into()),
                (Command::Not, [.., a]) => put(a, (*a == 0).into()) - 1,
                (Command::Pointer, &mut [.., a]) => {
                    put(&mut state, next as usize & !6 | (next as usize + 2 * (a & 3) as usize) & 6)
                }
                (Command::Switch, &mut [.., a]) => {
                    put(&mut state, next as usize ^ (a & 1) as usize)
                }
                (Command::Duplicate, &mut [.., a]) => push(&mut stack, Some(a)),
                (Command::Roll, [rest @ .., depth, count]) if *depth as usize <= rest.len() => {
                    let base = rest.len() - *depth as usize;
                    roll(&mut rest[base..], *count);
                    2
                }
                (Command::InNumber, _) => push(&mut stack, take(&mut input).trim().parse().ok()),
                (Command::InChar, _) => {
                    let byte = input.bytes().next().inspect(|_| input = &input[1..]);
                    push(&mut stack, byte.map(i64::from))
                }
                (Command::OutNumber, [.., a]) => print(&mut output, &a.to_string()),
                (Command::OutChar, [.., a]) => {
                    print(&mut output, char::from(*a as u8).encode_utf8(&mut [0; 4]))
                }
                _ => 0,
            };
            stack.truncate(stack.len() - popped);
        }
        output
    }
}

fn exit(block: &[Pos], heading: usize) -> Pos {
    let dp = Direction::ALL[heading / 2];
    let along = |pos: &Pos, way: Direction| {
        pos.row as isize * way.offset().0 + pos.col as isize * way.offset().1
    };
    *block
        .iter()
        .max_by_key(|pos| (along(pos, dp), along(pos, dp.turned([-1, 1][heading % 2]))))
        .unwrap()
}

// Each of these returns the number of values to pop.

fn push(stack: &mut Vec<i64>, value: Option<i64>) -> usize {
    value.into_iter().for_each(|value| stack.push(value));
    0
}

fn put<T>(place: &mut T, value: T) -> usize {
    *place = value;
    1
}

fn print(output: &mut String, text: &str) -> usize {
    output.push_str(text);
    1
}

fn roll(values: &mut [i64], count: i64) {
    let depth = values.len() as i64;
    match if (0..depth).contains(&count) { count } else { count.rem_euclid(depth.max(1)) } {
        0 => {}
        // One value at a time: a vector load would stall on the pushes just before it.
        1 if depth < 9 => {
            let top = values[values.len() - 1];
            values.iter_mut().fold(top, |carried, value| replace(value, black_box(carried)));
        }
        count => values.rotate_right(count as usize),
    }
}
