//! Counting the solutions of puzzles, against an exhaustive search.

use std::fs;

use gridfall_puyo::{Field, Game, Solver, Step};

use crate::measure::{BINARY, Ratio, medians, own_time, process_time, quiet, report, table};

/// The columns of the tables of puzzles.
const ID: usize = 0;
const URL: usize = 1;
const STEPS: usize = 3;
const GOAL: usize = 4;

pub fn solver() {
    let Some(solved) = table("data/puyo/nazo-solved.tsv") else { return };
    let Some(open) = table("data/puyo/nazo-open.tsv") else { return };
    compare_with_exhaustive_search(&solved);

    let folder = tempfile::tempdir().unwrap();
    let print_time = |name: &str, rows: Vec<&Vec<String>>| {
        let urls = folder.path().join("urls");
        fs::write(&urls, rows.iter().map(|row| format!("{}\n", row[URL])).collect::<String>())
            .unwrap();
        let time = process_time(quiet(BINARY, &["puyo", "solve", "--batch"]).arg(&urls));
        println!("  {:<40} {time:>9.2?}", format!("{name} ({})", rows.len()));
    };
    print_time("four pairs or more", solved.iter().filter(|row| pairs(row) >= 4).collect());
    for id in ["91", "93"] {
        print_time(&format!("puzzle {id}"), open.iter().filter(|row| row[ID] == id).collect());
    }
    let is_medium = |row: &&Vec<String>| (5..=6).contains(&row[STEPS].split(' ').count());
    print_time("5 or 6 steps, with no known count", open.iter().filter(is_medium).collect());
}

fn pairs(row: &[String]) -> usize {
    row[STEPS].split(' ').filter(|step| step.len() == 2).count()
}

/// Uses the puzzles of four pairs whose goal is `chain=N`, on one thread.
fn compare_with_exhaustive_search(rows: &[Vec<String>]) {
    let puzzle = |row: &Vec<String>| {
        let links: u32 = row[GOAL].strip_prefix("chain=")?.parse().ok()?;
        let game: Game = row[URL].parse().unwrap();
        (pairs(row) == 4 && game.steps.len() == 4).then_some((game, links))
    };
    let puzzles: Vec<_> = rows.iter().filter_map(puzzle).collect();
    let solver = |(game, _): &(Game, u32)| Solver::new(game).unwrap().count().unwrap();
    let exhaustive = |(game, links): &(Game, u32)| count(game.field, &game.steps, *links);
    assert!(puzzles.iter().all(|puzzle| solver(puzzle) == exhaustive(puzzle)));

    let [ours, plain] = medians(
        3,
        [&mut || own_time(|| puzzles.iter().map(solver).sum::<u64>()), &mut || {
            own_time(|| puzzles.iter().map(exhaustive).sum::<u64>())
        }],
    );
    let case = format!("four pairs and a chain to make ({})", puzzles.len());
    report(&case, ours, ("exhaustive search", plain), Ratio::Speed);
}

/// The baseline tries every list of placements with the same kernel, and has no pruning or table.
fn count(field: Field, steps: &[Step], links: u32) -> u64 {
    let [Step::Pair(pair, _), rest @ ..] = steps else { return 0 };
    let solutions_after = |placement| {
        let mut next = field;
        next.place(*pair, placement).unwrap();
        match next.simulate().links == links {
            true => 1,
            false if next.is_dead() => 0,
            false => count(next, rest, links),
        }
    };
    field.placements(*pair).map(solutions_after).sum()
}
