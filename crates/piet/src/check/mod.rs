//! What can be told about a program without running it.
//!
//! Every path is followed, with what little is known about the stack on it. So each finding is
//! certain, but a program with no findings may still have faults.
//!
//! ```
//! use gridfall_piet::{Command, Picture, check};
//!
//! // Red to dark red pushes, and the way back pops. Nothing ever reaches the blue.
//! let picture = Picture::load(b"ld i", &Default::default())?;
//! let findings = check::check(&picture);
//! assert!(!findings.can_end);
//! assert_eq!(findings.unreachable.len(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod guess;

use std::collections::BTreeMap;

use gridfall_grid::Pos;

use self::guess::Guess;
use crate::graph::{Graph, State};
use crate::{CodelColor, Command, Picture};

/// The findings about one program, in the specification's dialect.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CheckReport {
    /// How many blocks have a colour other than white and black.
    pub blocks: usize,
    /// The first codel of each of them that no path enters, in reading order.
    pub unreachable: Vec<Pos>,
    /// Whether any path leads to an end. If none does, the program never ends.
    pub can_end: bool,
    /// The commands that never have enough operands, in the reading order of their exits.
    pub underflows: Vec<Underflow>,
}

/// A command that is skipped on every path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Underflow {
    /// The codel that its move leaves.
    pub exit: Pos,
    /// The codel that its move enters.
    pub entered: Pos,
    /// The command.
    pub command: Command,
}

/// Follows every path through `picture`.
pub fn check(picture: &Picture) -> CheckReport {
    let mut graph = Graph::new(picture);
    let (paths, can_end) = Paths::follow(&mut graph);

    let mut is_starved = BTreeMap::new();
    for (state, guess) in paths.reached {
        let Some(command) = graph.step(state).and_then(|step| step.command) else { continue };
        if let Some((attempt, entered)) = graph.way(state).departure.way_out {
            let underflow = Underflow { exit: attempt.exit, entered, command };
            *is_starved.entry(underflow).or_insert(true) &= guess.must_underflow(command);
        }
    }
    let underflows =
        is_starved.into_iter().filter_map(|(underflow, always)| always.then_some(underflow));

    let (mut blocks, mut unreachable) = (0, Vec::new());
    for (first, was_entered) in graph.blocks.survey() {
        if ![CodelColor::WHITE, CodelColor::BLACK].contains(&picture.color(first)) {
            blocks += 1;
            unreachable.extend((!was_entered).then_some(first));
        }
    }
    CheckReport { blocks, unreachable, can_end, underflows: underflows.collect() }
}

#[derive(Default)]
struct Paths {
    reached: Vec<(State, Guess)>,
    /// By state, its place in `reached`.
    places: Vec<Option<u32>>,
    /// The places whose guesses have changed since they were followed.
    pending: Vec<u32>,
}

impl Paths {
    /// Also says whether any path ends.
    fn follow(graph: &mut Graph) -> (Self, bool) {
        let mut paths = Self::default();
        let Some((_, start)) = graph.start() else { return (paths, true) };
        paths.arrive(start, Guess::EMPTY);
        let mut can_end = false;
        while let Some(place) = paths.pending.pop() {
            let (state, guess) = paths.reached[place as usize];
            let Some(step) = graph.step(state) else {
                can_end = true;
                continue;
            };
            let after = step.command.map_or(guess, |command| guess.after(command, step.size));
            match step.command {
                Some(command @ (Command::Pointer | Command::Switch)) => {
                    guess
                        .steerings()
                        .for_each(|value| paths.arrive(step.next.steered(command, value), after));
                }
                _ => paths.arrive(step.next, after),
            }
        }
        (paths, can_end)
    }

    fn arrive(&mut self, state: State, guess: Guess) {
        self.places.resize(self.places.len().max(state.index() + 1), None);
        let fresh = self.reached.len() as u32;
        let place = *self.places[state.index()].get_or_insert(fresh);
        if place == fresh {
            self.reached.push((state, guess));
        } else if !self.reached[place as usize].1.widen(guess) {
            return;
        }
        self.pending.push(place);
    }
}

/// The earlier name of [`CheckReport`].
#[deprecated = "renamed to `CheckReport`"]
pub type Findings = CheckReport;
