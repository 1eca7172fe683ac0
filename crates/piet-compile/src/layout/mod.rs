//! Lays out moves as a picture, and searches for the shape that makes it smallest.

mod canvas;
mod pen;
mod plan;
mod snake;
mod trap;

use gridfall_grid::Grid;
use gridfall_piet::CodelColor;

use self::plan::Plan;
use self::snake::{Drawn, Shape};
use crate::error::CompileErrorKind;
use crate::expand::MoveCode;
use crate::source::Span;

/// The most codels in a picture.
const MAX_CODELS: usize = 50_000_000;
/// The narrowest picture that has room for its turns.
const MIN_WIDTH: usize = 7;
/// The search tries as many shapes as it takes to draw about this many codels of moves.
const SEARCH_CODELS: usize = 150_000;
/// The search tries at least this many widths.
const MIN_WIDTHS_TRIED: usize = 5;
/// In a taller picture, the row that the trap may take is not worth a second layout.
const MAX_ROWS_FOR_INDENT: isize = 24;

/// The colour of each codel, and the source of the command that runs on leaving it.
pub struct Layout {
    pub colors: Grid<CodelColor>,
    pub spans: Grid<Option<Span>>,
}

/// The smallest layout found, of the given width if there is one.
pub fn lay_out(code: &MoveCode, width: Option<usize>) -> Result<Layout, CompileErrorKind> {
    let plan = Plan::new(code);
    let mut search = Search { plan: &plan, best: None };
    match width {
        Some(width) => search.try_width(width),
        None => candidate_widths(&plan).for_each(|width| search.try_width(width)),
    }
    let mut wider = width.unwrap_or(0).max(plan.max_open_lanes() + MIN_WIDTH);
    while search.best.is_none() && wider * plan.max_open_lanes().max(1) < MAX_CODELS {
        wider += 1 + wider / 8;
        search.try_width(wider);
    }
    let canvas =
        search.best.ok_or(CompileErrorKind::PictureTooLarge { max_codels: MAX_CODELS })?.canvas;
    match (width, canvas.width() as usize) {
        (Some(width), sufficient) if width != sufficient => {
            Err(CompileErrorKind::TooNarrow { width, sufficient })
        }
        _ => {
            let (colors, spans) = canvas.finish();
            Ok(Layout { colors, spans })
        }
    }
}

/// Widths spread evenly over the range in which the best one usually lies.
fn candidate_widths(plan: &Plan) -> impl Iterator<Item = usize> {
    let (length, lanes) = (plan.length().max(1), plan.max_open_lanes());
    let narrowest = MIN_WIDTH + lanes + length.min(1000).isqrt() / 3;
    let widest = (3 * length.isqrt() + 6).min(120) + 4 * lanes;
    let count = (SEARCH_CODELS / length / 2).max(MIN_WIDTHS_TRIED);
    let step = (widest.saturating_sub(narrowest) / count).max(1);
    (narrowest..=widest.max(narrowest)).step_by(step)
}

struct Search<'a> {
    plan: &'a Plan,
    best: Option<Drawn>,
}

impl Search<'_> {
    fn try_width(&mut self, width: usize) {
        let shape = Shape { width, is_cautious: false, packing_rows: 4, indented_row: None };
        let unpacked = Shape { packing_rows: MAX_CODELS / width.max(1), ..shape };
        if !(self.try_shape(shape) | self.try_shape(unpacked)) {
            self.try_shape(Shape { is_cautious: true, ..unpacked });
        }
    }

    /// Returns whether the plan could be drawn.
    fn try_shape(&mut self, shape: Shape) -> bool {
        let Some(last_row) = self.draw(shape) else { return false };
        if (2..MAX_ROWS_FOR_INDENT).contains(&last_row) {
            self.draw(Shape { indented_row: Some(last_row - 2), ..shape });
        }
        true
    }

    /// Draws the plan, and keeps it if it is the smallest yet. Returns the last row of its code.
    fn draw(&mut self, shape: Shape) -> Option<isize> {
        let area = |drawn: &Drawn| drawn.canvas.width() as usize * drawn.canvas.height();
        let max_rows = MAX_CODELS.checked_div(shape.width).filter(|&rows| rows > 0)?;
        let drawn = snake::draw(self.plan, shape, max_rows)?;
        let last_row = drawn.last_row;
        if self.best.as_ref().is_none_or(|best| area(&drawn) < area(best)) {
            self.best = Some(drawn);
        }
        Some(last_row)
    }
}
