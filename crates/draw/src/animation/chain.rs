//! A chain on any field: the start, each link marked and then popped, and what is left.

use std::time::Duration;

use gridfall_grid::{Grid, pluralize};
use gridfall_puyo::chain::{self, Options};

use super::Animation;
use super::reel::Reel;
use crate::board::Mark;
use crate::theme::{EMPTY, Theme};
use crate::view::View;
use crate::{BoardView, Scene};

/// The tiles that all the recorded links may take together.
const TILE_BUDGET: usize = 1 << 24;
/// The most links that a still shows.
pub const STORYBOARD: usize = 19;
pub const PACE: Duration = Duration::from_millis(600);

struct Chain {
    start: BoardView,
    reel: Reel<Link>,
    end: BoardView,
    links: usize,
}

struct Link {
    number: usize,
    board: BoardView,
    pops: String,
}

/// The chain of a field of letters.
pub fn chain(grid: &Grid, options: Options) -> impl Animation + use<> {
    let start = BoardView { is_settling: options.settle, ..BoardView::puyos(grid) };
    let mut reel = Reel::new(TILE_BUDGET / start.tiles.cells().len());
    let ending = chain::observe(grid, options, |link| {
        reel.offer(|| {
            let groups = link.groups();
            let cells = groups.iter().flat_map(|group| group.cells.iter().copied());
            let board = BoardView::new(Theme::Puyos, View::of(grid), |pos| link.cell(pos));
            let pops = gridfall_puyo::describe(&groups);
            Link { number: link.number(), board: board.marked(cells, Mark::Pops), pops }
        });
    });
    Chain { start, reel, end: BoardView::puyos(&ending.field), links: ending.links }
}

impl Animation for Chain {
    fn scenes(&self) -> usize {
        2 * self.reel.moments.len() + 2
    }

    fn scene(&self, index: usize) -> Scene {
        let scene = match index.checked_sub(1).map(|index| self.reel.moments.get(index / 2)) {
            None => Scene::new("The field", [self.start.clone()]).fact("Links", 0),
            Some(None) => Scene::new(self.outcome(), [self.end.clone()]).fact("Links", self.links),
            Some(Some(Link { number, board, pops })) => {
                let board = if index % 2 == 1 { board.clone() } else { popped(board) };
                Scene::new(format!("Link {number}"), [board])
                    .fact("Links", number)
                    .fact("Pops", pops)
            }
        };
        scene.note(self.reel.note("link"))
    }

    fn still(&self) -> Scene {
        let links = self.reel.moments.iter().take(STORYBOARD);
        let pops: Vec<_> =
            links.clone().map(|link| format!("{}: {}", link.number, link.pops)).collect();
        let boards = links.map(|link| link.board.clone().titled(format!("Link {}", link.number)));
        let boards: Vec<_> = boards.chain([self.end.clone().titled("What is left")]).collect();
        let shown = boards.len() - 1;
        Scene::new(self.outcome(), boards)
            .fact("Links", self.links)
            .fact("Pops", pops.join("\n"))
            .note((shown < self.links).then(|| format!("Only {shown} of the links are drawn.")))
    }

    fn pace(&self) -> Duration {
        super::pace(self.scenes(), PACE, Duration::from_secs(60))
    }
}

impl Chain {
    fn outcome(&self) -> String {
        match self.links {
            0 => "Nothing pops".into(),
            links => format!("A chain of {}", pluralize(links, "link")),
        }
    }
}

/// `board` once its marked puyos have burst, and before the rest fall.
pub fn popped(board: &BoardView) -> BoardView {
    let mut board = BoardView { is_settling: true, ..board.clone() };
    for (tile, mark) in board.marks.iter_mut().filter(|(_, mark)| *mark == Mark::Pops) {
        *mark = Mark::Burst(std::mem::replace(&mut board.tiles[*tile], EMPTY));
    }
    board
}
