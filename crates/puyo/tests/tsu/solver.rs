use std::ops::ControlFlow;

use fastrand::Rng;
use gridfall_grid::Backend;
use gridfall_puyo::{Game, SolveError, Solver};

use crate::{plain, random};

#[test]
fn the_pruned_search_finds_what_a_plain_one_does_for_every_kind_of_goal() {
    let mut rng = Rng::with_seed(4);
    let backends: Vec<_> = Backend::available().collect();
    for kind in random::KINDS {
        let mut solvable = 0;
        for round in 0..80 {
            let mut field = random::field(&mut rng);
            if round % 4 > 0 {
                field.simulate();
            }
            let length = if round % 10 == 0 { 3 } else { rng.usize(1..=2) };
            let steps = (0..length).map(|_| random::step(&mut rng, 2)).collect();
            let game = Game::new(field, steps, Some(random::goal(&mut rng, kind)));
            let expected = plain::solve(&game);
            let solver = Solver::new(&game).unwrap().backend(backends[round % backends.len()]);
            let mut solver = solver.memory(rng.choice([0, 20_000, 1 << 20]).unwrap());
            let found = solver.all().unwrap();
            assert_eq!(
                found.iter().map(ToString::to_string).collect::<Vec<_>>(),
                expected,
                "{game}"
            );
            assert_eq!(solver.count(), Ok(found.len() as u64), "{game}");
            assert_eq!(solver.first().unwrap().as_ref(), found.first(), "{game}");
            for solution in found.iter().take(5) {
                let solved_at = solution.applied_to(&game).replay().unwrap().solved_at;
                assert_eq!(solved_at, Some(solution.placements().len() - 1), "{game} {solution}");
            }
            solvable += usize::from(!found.is_empty());
        }
        assert!(solvable >= 10, "only {solvable} puzzles of {kind:?} have a solution");
    }
}

const LONG: &str = "RG..BY/RGBBYY\tRG BY RG BG YR\tchain=4";

#[test]
fn threads_change_neither_the_solutions_nor_their_order() {
    let game = LONG.parse().unwrap();
    let all = |threads| Solver::new(&game).unwrap().threads(threads).all().unwrap();
    let alone = all(1);
    assert!(alone.len() > 10 && alone.is_sorted());
    assert_eq!(all(3), alone);
}

#[test]
fn a_search_can_be_stopped() {
    for threads in [1, 2] {
        let solver = Solver::new(&LONG.parse().unwrap()).unwrap().threads(threads);
        assert_eq!(
            solver.on_progress(|_| ControlFlow::Break(())).count(),
            Err(SolveError::Stopped)
        );
    }
}
