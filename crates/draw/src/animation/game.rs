//! A game of Tsu: each step falling, and each link marked and then popped.

use std::borrow::Borrow;
use std::time::Duration;

use gridfall_grid::{Direction, Grid, Pos, pluralize};
use gridfall_puyo::replay::{Link, Replay, Turn};
use gridfall_puyo::{Field, Step, describe};

use super::Animation;
use super::chain::{PACE, STORYBOARD, popped};
use crate::board::Mark;
use crate::theme::EMPTY;
use crate::{BoardView, Scene};

/// The rows above the field in which a pair waits.
const HEADROOM: usize = 2;

struct Game<R> {
    replay: R,
    moments: Vec<Moment>,
}

/// A part of a turn, with the score and the garbage sent up to then.
struct Moment {
    turn: usize,
    phase: Phase,
    score: u64,
    garbage: u64,
}

#[derive(Clone, Copy)]
enum Phase {
    Falls,
    Marked(usize),
    Popped(usize),
}

/// A game, as it was played.
pub fn game(replay: impl Borrow<Replay>) -> impl Animation {
    let (mut moments, mut score, mut garbage) = (Vec::new(), 0, 0);
    for (turn, Turn { step, links, .. }) in replay.borrow().turns.iter().enumerate() {
        moments.extend(step.map(|_| Moment { turn, phase: Phase::Falls, score, garbage }));
        for (index, link) in links.iter().enumerate() {
            (score, garbage) = (link.total, garbage + u64::from(link.garbage));
            let phases = [Phase::Marked(index), Phase::Popped(index)];
            moments.extend(phases.map(|phase| Moment { turn, phase, score, garbage }));
        }
    }
    Game { replay, moments }
}

impl<R: Borrow<Replay>> Animation for Game<R> {
    fn scenes(&self) -> usize {
        self.moments.len() + 1
    }

    fn scene(&self, index: usize) -> Scene {
        let replay = self.replay.borrow();
        let Some(&Moment { turn, phase, score, garbage }) = self.moments.get(index) else {
            return ending(replay, [board(&replay.field)]);
        };
        let turn = &replay.turns[turn];
        let of_link = |link: &Link, board| {
            let Link { number, popped, multiplier, score, .. } = link;
            Scene::new(format!("Link {number}"), [board])
                .fact("Pops", describe(&link.groups))
                .fact("This link", format!("10 × {popped} × {multiplier} = {score}"))
        };
        let scene = match phase {
            Phase::Falls => {
                Scene::new(step_name(turn), [falling(turn)]).fact("Pops", "").fact("This link", "")
            }
            Phase::Marked(link) => of_link(&turn.links[link], marked(&turn.links[link])),
            Phase::Popped(link) => of_link(&turn.links[link], popped(&marked(&turn.links[link]))),
        };
        scene.fact("Score", score).fact("Garbage sent", garbage)
    }

    /// Every step and link if there is room, and otherwise the longest chain.
    fn still(&self) -> Scene {
        let replay = self.replay.borrow();
        let is_whole = self.moments.iter().filter(|m| !matches!(m.phase, Phase::Popped(_))).count()
            <= STORYBOARD;
        let longest = replay.turns.iter().rev().max_by_key(|turn| turn.links.len());
        let turns: Vec<_> =
            if is_whole { replay.turns.iter().collect() } else { Vec::from_iter(longest) };
        let mut boards = Vec::new();
        for turn in turns {
            let has_room = turn.step.is_some() && turn.links.len() < STORYBOARD;
            boards.extend(has_room.then(|| falling(turn).titled(step_name(turn))));
            let title = |link: &Link| format!("Link {}: +{}", link.number, link.score);
            boards.extend(turn.links.iter().map(|link| marked(link).titled(title(link))));
        }
        boards.push(board(&replay.field).titled("The end"));
        ending(replay, boards).note((!is_whole).then(|| "Only the longest chain is drawn.".into()))
    }

    fn pace(&self) -> Duration {
        super::pace(self.scenes(), PACE, Duration::from_secs(90))
    }
}

fn ending(replay: &Replay, boards: impl IntoIterator<Item = BoardView>) -> Scene {
    let caption = match replay {
        Replay { solved_at: Some(index), .. } => format!("The goal is met at step {}", index + 1),
        _ if replay.field.is_dead() => "The game is lost".into(),
        Replay { chains: 0, .. } => "Nothing pops".into(),
        Replay { chains, .. } => format!("A chain of {}", pluralize(*chains, "link")),
    };
    Scene::new(caption, boards)
        .fact("Longest chain", replay.chains)
        .fact("All clear", if replay.all_clear { "yes" } else { "no" })
        .fact("Score", replay.score)
        .fact("Garbage sent", replay.garbage)
}

fn step_name(turn: &Turn) -> String {
    turn.step.map(|(index, step)| format!("Step {}: {step}", index + 1)).unwrap_or_default()
}

fn board(field: &Field) -> BoardView {
    let mut cells = vec![EMPTY; HEADROOM * Field::WIDTH];
    cells.extend(field.to_grid().cells());
    let grid = Grid::from_cells(Field::WIDTH, cells).expect("the rows are whole");
    BoardView { hidden_rows: HEADROOM + 1, ..BoardView::puyos(&grid) }
}

fn marked(link: &Link) -> BoardView {
    let cells = link.groups.iter().flat_map(|group| &group.cells).chain(&link.cleared);
    board(&link.before).marked(cells.map(|pos| Pos::new(pos.row + HEADROOM, pos.col)), Mark::Pops)
}

/// The field with the turn's puyos above it, about to fall.
fn falling(turn: &Turn) -> BoardView {
    let mut board = BoardView { is_settling: true, ..board(&turn.before) };
    if let Some((_, Step::Pair(pair, Some(placement)))) = turn.step {
        let row_of = |is_above| usize::from(placement.side() != is_above);
        board.tiles[Pos::new(row_of(Direction::Down), placement.column())] = pair.axis.letter();
        board.tiles[Pos::new(row_of(Direction::Up), placement.child_column())] =
            pair.child.letter();
    } else {
        let top = turn.landed.iter().map(|(pos, _)| pos.row).min().unwrap_or(0);
        for (pos, cell) in &turn.landed {
            board.tiles[Pos::new(pos.row - top, pos.col)] = cell.letter();
        }
    }
    board
}
