//! A program as a graph. A state is a block with DP and CC, and each state has one move.
//!
//! A move is worked out when it is first needed, and then remembered.

use std::sync::Arc;

use gridfall_grid::{Grid, Pos};

use crate::blocks::{Blocks, Departure};
use crate::{CodelColor, Command, Heading, Picture};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State(u32);

impl State {
    fn new(block: usize, heading: Heading) -> Self {
        Self((block * 8 + heading.index()) as u32)
    }

    /// A small number that no other state has.
    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn heading(self) -> Heading {
        Heading::from_index(self.index())
    }

    /// The state after `command`, which is `pointer` or `switch`, has taken `value`.
    #[inline]
    pub fn steered(self, command: Command, value: i64) -> Self {
        let times = (value & 3) as usize;
        let (turns, flips) = if command == Command::Pointer { (times, 0) } else { (0, times) };
        Self::new(self.index() / 8, self.heading().steered(turns, flips))
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Move {
    /// There is none after a slide through white.
    pub command: Option<Command>,
    /// The size of the block that is left.
    pub size: u32,
    pub next: State,
}

/// A move as it lies on the picture.
pub(crate) struct Way {
    pub departure: Departure,
    /// The white codels at which a slide turned.
    pub corners: Vec<Pos>,
    /// The coloured codel that it reaches, unless the program ends.
    pub arrival: Option<(Pos, Heading)>,
}

pub(crate) struct Graph {
    codels: Arc<Grid>,
    pub blocks: Blocks<Arc<Grid>>,
    /// By state. A state that ends the program is asked for too seldom to be worth remembering.
    moves: Vec<Option<Move>>,
}

impl Graph {
    pub fn new(picture: &Picture) -> Self {
        let codels = picture.codels.clone();
        Self { blocks: Blocks::new(codels.clone(), CodelColor::BLACK.0), codels, moves: Vec::new() }
    }

    /// The first coloured codel and the state there, unless the program ends before it has one.
    pub fn start(&mut self) -> Option<(Pos, State)> {
        let corner =
            Some(Pos::default()).filter(|&corner| self.color(corner) != CodelColor::BLACK)?;
        let (pos, heading) = self.slide(corner, Heading::START, &mut Vec::new())?;
        Some((pos, self.state(pos, heading)))
    }

    /// The move from `state`, unless the program ends there.
    #[inline]
    pub fn step(&mut self, state: State) -> Option<Move> {
        self.moves[state.index()].or_else(|| self.work_out(state))
    }

    pub fn way(&self, state: State) -> Way {
        let departure = self.blocks.leave(self.blocks[state.index() / 8], state.heading());
        let mut corners = Vec::new();
        let slide =
            |(attempt, pos): (crate::Attempt, _)| self.slide(pos, attempt.heading, &mut corners);
        Way { departure, arrival: departure.way_out.and_then(slide), corners }
    }

    pub fn color(&self, pos: Pos) -> CodelColor {
        CodelColor(self.codels[pos])
    }

    #[cold]
    fn work_out(&mut self, state: State) -> Option<Move> {
        let Way { departure, arrival, .. } = self.way(state);
        let ((attempt, beyond), (pos, heading)) = (departure.way_out?, arrival?);
        self.moves[state.index()] = Some(Move {
            command: Command::between(self.color(attempt.exit), self.color(beyond)),
            size: self.blocks[state.index() / 8].size(),
            next: self.state(pos, heading),
        });
        self.moves[state.index()]
    }

    fn state(&mut self, pos: Pos, heading: Heading) -> State {
        let block = self.blocks.at(pos);
        self.moves.resize(self.moves.len().max(8 * (block + 1)), None);
        State::new(block, heading)
    }

    /// Slides from `pos` to the first coloured codel, which may be `pos` itself.
    fn slide(
        &self,
        mut pos: Pos,
        mut heading: Heading,
        corners: &mut Vec<Pos>,
    ) -> Option<(Pos, Heading)> {
        // Brent's method: a slide that goes round comes back to the latest of these landmarks.
        let mut landmark = None;
        while self.color(pos) == CodelColor::WHITE {
            if let Some(next) = self.blocks.open_cell(pos, heading) {
                pos = next;
                continue;
            } else if landmark == Some((pos, heading.dp)) {
                return None;
            }
            corners.push(pos);
            if corners.len().is_power_of_two() {
                landmark = Some((pos, heading.dp));
            }
            heading = heading.steered(1, 1);
        }
        Some((pos, heading))
    }
}
