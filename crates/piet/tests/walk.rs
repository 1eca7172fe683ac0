//! The walk against a plain one that looks at every cell of a block for every attempt.

use std::collections::HashSet;

use gridfall_grid::{Direction, Grid, Pos};
use gridfall_piet::walk::{self, WalkError, WalkEvent, WalkExplanation};
use gridfall_piet::{Heading, Side};

fn block_at(grid: &Grid, start: Pos) -> Vec<Pos> {
    let (mut block, mut pending) = (HashSet::from([start]), vec![start]);
    while let Some(pos) = pending.pop() {
        let same = grid.neighbors(pos).filter(|&next| grid[next] == grid[start]);
        pending.extend(same.filter(|&next| block.insert(next)));
    }
    block.into_iter().collect()
}

fn exit(block: &[Pos], heading: Heading) -> Pos {
    let side = heading.dp.turned(if heading.cc == Side::Left { -1 } else { 1 });
    let along = |pos: Pos, way: Direction| {
        pos.row as isize * way.offset().0 + pos.col as isize * way.offset().1
    };
    *block.iter().max_by_key(|&&pos| (along(pos, heading.dp), along(pos, side))).unwrap()
}

/// The first `limit` letters, and every attempt that was made on the way.
fn plain_walk(grid: &Grid, limit: usize) -> (String, Vec<(Pos, Heading)>) {
    let (mut pos, mut heading) = (Pos::default(), Heading::START);
    let (mut letters, mut attempts) = (String::new(), Vec::new());
    'blocks: while letters.len() < limit {
        letters.push(grid[pos].into());
        let block = block_at(grid, pos);
        for failure in 0..8 {
            let exit = exit(&block, heading);
            attempts.push((exit, heading));
            if let Some(next) = grid.neighbor(exit, heading.dp).filter(|&p| grid[p] != b'X') {
                pos = next;
                continue 'blocks;
            }
            match (failure % 2, heading.cc) {
                (0, Side::Left) => heading.cc = Side::Right,
                (0, Side::Right) => heading.cc = Side::Left,
                _ => heading.dp = heading.dp.turned(1),
            }
        }
        break;
    }
    (letters, attempts)
}

fn random_grid(rng: &mut fastrand::Rng) -> Grid {
    let width = if rng.u8(..8) == 0 { rng.usize(60..140) } else { rng.usize(1..12) };
    let letters = rng.choice([&b"AAAAAAAAAAAABX"[..], b"AAABX", b"ABX", b"ABCDXX"]).unwrap();
    let mut grid = Grid::from_fn(width, rng.usize(1..10), |_| *rng.choice(letters).unwrap());
    grid[Pos::default()] = b'A';
    grid
}

#[test]
fn letters_attempts_and_loops_match_a_plain_walk() {
    let mut rng = fastrand::Rng::with_seed(15949);
    let (mut halting, mut endless) = (0, 0);
    for _ in 0..2000 {
        let grid = random_grid(&mut rng);
        let mut attempts = Vec::new();
        let answer = walk::observe(&grid, |event| match event {
            WalkEvent::Move(step) => {
                attempts.extend(step.blocked.map(|attempt| (attempt.exit, attempt.heading)));
                attempts.push((step.exit, step.heading));
                assert_eq!(grid.neighbor(step.exit, step.heading.dp), Some(step.entered));
            }
            WalkEvent::Halt(blocked) => attempts.extend(blocked.map(|a| (a.exit, a.heading))),
            _ => unreachable!(),
        });
        match answer {
            Ok(letters) => {
                halting += 1;
                assert_eq!(plain_walk(&grid, letters.len() + 1), (letters, attempts), "{grid}");
            }
            Err(WalkError::Endless(cycle)) => {
                endless += 1;
                let letters = cycle.lead_in + &cycle.letters.repeat(3);
                let plain = plain_walk(&grid, letters.len());
                assert_eq!(plain.0, letters, "{grid}");
                assert!(plain.1.starts_with(&attempts), "{grid}");
            }
            Err(error) => panic!("{error}"),
        }
    }
    assert!(halting > 200 && endless > 200, "{halting} halt and {endless} do not");
}

#[test]
fn errors_name_the_cause() {
    let error = |row| walk::letters(&Grid::from_rows([row]).unwrap()).unwrap_err().to_string();
    assert_eq!(error("XA"), "the top-left cell is black (X), so the walk has nowhere to start");
    assert_eq!(
        error("AB"),
        "the walk never ends: after move 1 it repeats BA, a loop of 2 moves \
         that returns to row 1, column 2 with DP right, CC left"
    );
}

#[test]
fn huge_blocks_need_no_deep_stack() {
    let solid = Grid::filled(2000, 2000, b'A');
    let is_wall = |p: Pos| p.col % 2 == 1 && p.row != [1999, 0][p.col / 2 % 2];
    let snake = Grid::from_fn(2000, 2000, |pos| if is_wall(pos) { b'X' } else { b'A' });
    assert_eq!(walk::letters(&solid).unwrap(), "A");
    assert_eq!(walk::letters(&snake).unwrap(), "A");
}

#[test]
fn a_long_explanation_keeps_its_two_ends() {
    let grid = Grid::from_rows(["AB".repeat(500)]).unwrap();
    let text = WalkExplanation::of(&grid).to_string();
    assert!(text.contains("Move 20: B to A\n"), "{text}");
    assert!(text.contains("… moves 21 to 1979 are left out …\n\nMove 1980: "), "{text}");
    assert!(text.lines().count() < 150);
}
