//! The judge's Piet walk: the start, each move, and the end.

use std::borrow::Borrow;
use std::iter;

use gridfall_grid::{Grid, pluralize};
use gridfall_piet::Heading;
use gridfall_piet::walk::{self, Error, Event};

use super::reel::Reel;
use super::route::{Route, Stop};
use super::{Animation, tail};
use crate::Scene;
use crate::theme::Theme;
use crate::view::View;

/// More than any walk on the judge's 100×100 cells can have.
const MOST_MOVES: usize = 1 << 17;

struct Walk<G> {
    grid: G,
    route: Route,
    /// The start and the moves, each with its number.
    reel: Reel<(usize, Stop)>,
    end: Stop,
    letters: String,
    outcome: String,
}

/// The walk over a grid of letters. An endless one is followed for one round of its loop.
pub fn walk(grid: impl Borrow<Grid>) -> impl Animation {
    let (mut route, mut reel) = (Route::default(), Reel::new(MOST_MOVES));
    let (mut heading, mut moves, mut halt) = (Heading::START, 0, None);
    reel.offer(|| (0, route.stop(&[], heading, iter::empty())));
    let answer = walk::observe(grid.borrow(), |event| match event {
        Event::Move(step) => {
            let leg = [route.extend([step.exit, step.entered]), step.exit, step.entered];
            (heading, moves) = (step.heading, moves + 1);
            reel.offer(|| (moves, route.stop(&leg, heading, step.blocked)));
        }
        Event::Halt(attempts) => halt = Some(attempts),
        _ => {}
    });
    let end = route.stop(&[], heading, halt.into_iter().flatten());
    let (letters, outcome) = match answer {
        Ok(letters) => (letters, format!("It halts after {}", pluralize(moves, "move"))),
        Err(Error::Endless(round)) => {
            let outcome = format!("It never ends: a loop of {} moves", round.letters.len());
            let again = round.letters.chars().take(1);
            (round.lead_in.chars().chain(round.letters.chars()).chain(again).collect(), outcome)
        }
        Err(_) => (String::new(), "It cannot start on black".into()),
    };
    Walk { grid, route, reel, end, letters, outcome }
}

impl<G: Borrow<Grid>> Animation for Walk<G> {
    fn scenes(&self) -> usize {
        self.reel.moments.len() + 1
    }

    fn scene(&self, index: usize) -> Scene {
        let grid = self.grid.borrow();
        let (stop, moves) = match self.reel.moments.get(index) {
            Some((moves, stop)) => (stop, Some(*moves)),
            None => (&self.end, None),
        };
        let cut = moves.and_then(|moves| self.letters.char_indices().nth(moves + 1));
        let letters = cut.map_or(&self.letters[..], |(end, _)| &self.letters[..end]);
        let mut latest = letters.chars().rev();
        let caption = match (moves, latest.next(), latest.next()) {
            (Some(moves), Some(to), Some(from)) => format!("Move {moves}: {from} to {to}"),
            (Some(_), Some(first), None) => format!("Start in {first}"),
            _ => self.outcome.clone(),
        };
        Scene::new(
            caption,
            self.route.boards(stop, Theme::Letters, View::of(grid), |pos| grid[pos]),
        )
        .fact("DP, CC", stop.heading())
        .fact("Blocked", stop.blocked())
        .fact("Blocks visited", tail(letters, 160))
        .note(self.reel.note("move"))
        .note(self.route.note())
    }
}
