//! The meteor's fall, a row a scene.

use std::borrow::Borrow;
use std::time::Duration;

use gridfall_grid::pluralize;
use gridfall_meteor::{AIR, METEOR, Sky};

use super::Animation;
use crate::board::Mark;
use crate::theme::{Theme, WAKE};
use crate::view::View;
use crate::{BoardView, Scene};

struct Falling<S>(S);

/// The fall of a sky's meteor. Its last scene marks the cells that make contact.
pub fn fall(sky: impl Borrow<Sky>) -> impl Animation {
    Falling(sky)
}

impl<S: Borrow<Sky>> Animation for Falling<S> {
    fn scenes(&self) -> usize {
        self.0.borrow().fall().distance() + 1
    }

    fn scene(&self, index: usize) -> Scene {
        let sky = self.0.borrow();
        let (fall, view) = (sky.fall(), View::whole(sky.width(), sky.height()));
        let (distance, fallen) = (fall.distance(), index.min(fall.distance()));
        let cell = |pos| match fall.cell(pos, fallen) {
            AIR if fall.cell(pos, 0) == METEOR => WAKE,
            cell => cell,
        };
        let mut boards = vec![BoardView::new(Theme::Sky, view.clone(), cell)];
        let first = fall.contacts().next();
        if let Some(first) = first.filter(|_| view.needs_close_up()) {
            let close_up = BoardView::new(Theme::Sky, view.close_up(first), cell);
            boards.push(close_up.titled(format!("Close to {first}")));
        }
        let scene = match first {
            None => Scene::new("There is no meteor", boards),
            Some(_) if fallen < distance => Scene::new("The meteor falls", boards),
            Some(first) => {
                let marked = |board: BoardView| board.marked(fall.contacts(), Mark::Contact);
                let caption = format!("It lands after {}", pluralize(distance, "row"));
                let cells = pluralize(fall.contacts().count(), "cell");
                return Scene::new(caption, boards.into_iter().map(marked))
                    .fact("Rows fallen", fallen)
                    .fact("Rests on", cells)
                    .fact("First contact", first);
            }
        };
        scene.fact("Rows fallen", fallen)
    }

    fn pace(&self) -> Duration {
        super::pace(self.scenes(), Duration::from_millis(160), Duration::from_secs(4))
    }
}
