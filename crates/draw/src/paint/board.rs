//! One board: its tiles or puyos, and then its marks.

use super::geometry::BoardLayout;
use super::{marks, puyos, tiles};
use crate::board::BoardView;
use crate::display_list::{DisplayList, Point};

/// The most pixels that a board takes when it is drawn alone.
const MAX_SIZE_ALONE: Point = (720.0, 720.0);

/// A display list that holds `board` and nothing else.
pub fn board_alone(board: &BoardView) -> DisplayList {
    let layout = BoardLayout::fit(board, MAX_SIZE_ALONE);
    let mut list = DisplayList::new(layout.size);
    paint(&mut list, board, layout, 0.0);
    list
}

/// Paints `board`, with its settling puyos moved down by up to `rows_fallen`. While they are
/// falling, the marks are left out.
pub fn paint(list: &mut DisplayList, board: &BoardView, layout: BoardLayout, rows_fallen: f32) {
    if board.theme.has_puyos() && layout.is_detailed() {
        puyos::paint(list, board, layout, rows_fallen);
    } else {
        tiles::paint(list, board, layout);
    }
    if rows_fallen == 0.0 {
        marks::paint(list, board, layout);
    }
}
