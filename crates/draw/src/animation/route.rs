//! A pointer's way over a picture, for the judge's walk and for real programs alike.

use std::collections::HashSet;

use gridfall_grid::Pos;
use gridfall_piet::{Attempt, Heading};

use crate::BoardView;
use crate::board::Mark;
use crate::theme::Theme;
use crate::view::View;

/// More lines than this would only blacken the picture.
const MOST_LINES: usize = 40_000;

/// Every line that the pointer has passed along, once each, in the order first drawn.
#[derive(Clone, Debug, Default)]
pub struct Route {
    lines: Vec<[Pos; 2]>,
    seen: HashSet<[Pos; 2]>,
    end: Pos,
}

/// The pointer at one moment, and how it came there.
#[derive(Clone, Debug)]
pub struct Stop {
    /// The cells at which this leg began, turned and ended.
    leg: Vec<Pos>,
    heading: Heading,
    blocked: Vec<Attempt>,
    /// How many of the route's lines had been drawn.
    lines: usize,
}

impl Route {
    /// Moves to `cell` and draws no line.
    pub fn jump_to(&mut self, cell: Pos) {
        self.end = cell;
    }

    /// Goes on through `cells`, and gives the cell that this leg began at.
    pub fn extend(&mut self, cells: impl IntoIterator<Item = Pos>) -> Pos {
        let start = self.end;
        for cell in cells {
            let line = [std::mem::replace(&mut self.end, cell), cell];
            if line[0] != cell && self.lines.len() < MOST_LINES && self.seen.insert(line) {
                self.lines.push(line);
            }
        }
        start
    }

    /// The present moment, reached along `leg`. With no leg the pointer has stayed where it was.
    pub fn stop(
        &self,
        leg: &[Pos],
        heading: Heading,
        blocked: impl Iterator<Item = Attempt>,
    ) -> Stop {
        let leg = if leg.is_empty() { vec![self.end] } else { leg.to_vec() };
        Stop { leg, heading, blocked: blocked.collect(), lines: self.lines.len() }
    }

    /// The picture at `stop`, and a close-up if the picture is large.
    pub fn boards(
        &self,
        stop: &Stop,
        theme: Theme,
        view: View,
        cell: impl Fn(Pos) -> u8,
    ) -> Vec<BoardView> {
        let close_up = view.needs_close_up().then(|| view.close_up(stop.pos()));
        let mut boards = vec![self.drawn_on(BoardView::new(theme, view, &cell), stop)];
        boards.extend(close_up.map(|view| {
            let board =
                BoardView::new(theme, view, &cell).titled(format!("Close to {}", stop.pos()));
            self.drawn_on(board, stop)
        }));
        boards
    }

    pub fn note(&self) -> Option<String> {
        (self.lines.len() == MOST_LINES)
            .then(|| format!("The path is drawn for its first {MOST_LINES} lines."))
    }

    fn drawn_on(&self, mut board: BoardView, stop: &Stop) -> BoardView {
        let tiles = |&[from, to]: &[Pos; 2]| Some([board.view.tile(from)?, board.view.tile(to)?]);
        let lines = self.lines[..stop.lines].iter().filter_map(tiles);
        board.trail = lines.filter(|[from, to]| from != to).collect();
        let leg = stop.leg.array_windows().filter_map(tiles);
        board.marks = leg.map(|[from, to]| (to, Mark::From(from))).collect();
        for attempt in &stop.blocked {
            board = board.marked([attempt.exit], Mark::Blocked(attempt.heading));
        }
        board.marked([stop.pos()], Mark::Pointer(stop.heading))
    }
}

impl Stop {
    pub fn pos(&self) -> Pos {
        self.leg[self.leg.len() - 1]
    }

    pub fn heading(&self) -> String {
        format!("{}, {}", self.heading.dp, self.heading.cc)
    }

    /// The failed attempts, each as an arrow for DP and a letter for CC.
    pub fn blocked(&self) -> String {
        let name = |Attempt { heading, .. }: &Attempt| {
            format!("{}{}", heading.dp.arrow(), ['L', 'R'][heading.cc as usize])
        };
        let names: Vec<_> = self.blocked.iter().map(name).collect();
        names.join(" ")
    }
}
