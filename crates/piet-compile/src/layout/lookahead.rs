//! Picks where each lane starts and how it ends, by trying each way and drawing a little further.
//!
//! The place of a lane decides how much white it takes to come back to it, a few rows later.

use super::canvas::Canvas;
use super::pen::RIGHT;
use super::plan::{Plan, Task, Vertical};
use super::snake::{Choice, Shape, Snake};

/// A trial draws as many further moves as would fill this many rows.
const HORIZON_ROWS: usize = 3;
/// A trial draws at most this many further jumps and targets.
const HORIZON_LANE_ITEMS: usize = 10;
/// The number of equal steps, up to a whole row, by which the start of a lane may be delayed.
const DELAY_STEPS: usize = 5;
/// About how many times as long it takes to draw with lookahead as without.
pub const SLOWDOWN: usize = 12;

/// A finished layout.
pub struct Drawn {
    pub canvas: Canvas,
    /// The row in which the code ends.
    pub last_row: isize,
}

/// Draws `plan`, unless it meets a dead end or needs more than `max_rows`.
pub fn draw(plan: &Plan, shape: Shape, max_rows: usize, looks_ahead: bool) -> Option<Drawn> {
    let mut snake = Snake::new(plan, shape)?;
    for index in (0..plan.items.len()).filter(|_| looks_ahead) {
        let choices = choices(plan, index, shape.width);
        if choices.is_empty() {
            continue;
        }
        let (saved, horizon) = (snake.save(), horizon(plan, index, shape.width));
        let trials = choices.into_iter().filter_map(|choice| {
            snake.choice = (index, choice);
            let used = snake
                .draw_until(horizon, max_rows)
                .map(|()| used_codels(&snake, horizon == plan.items.len()));
            snake.restore(&saved);
            Some((used?, choice))
        });
        let (_, best) = trials.min_by_key(|&(used, _)| used)?;
        snake.choice = (index, best);
        snake.draw_until(index + 1, max_rows)?;
    }
    snake.draw_until(plan.items.len(), max_rows)?;
    let (last_row, canvas) = (snake.pen.head.row, snake.pen.canvas);
    (canvas.height() <= max_rows).then_some(Drawn { canvas, last_row })
}

/// The ways to draw an item, if there are several.
fn choices(plan: &Plan, index: usize, width: usize) -> Vec<Choice> {
    let delayed =
        |step| Choice { delay: (step * width / DELAY_STEPS) as isize, ..Choice::default() };
    match plan.items[index].task {
        Task::Jump { lane, .. } | Task::Target(lane) if plan.lanes[lane].items[0] == index => {
            (0..=DELAY_STEPS).map(delayed).collect()
        }
        Task::Target(lane) if plan.lanes[lane].direction == Vertical::Down => {
            [false, true].map(|keeps_next_row| Choice { keeps_next_row, delay: 0 }).into()
        }
        _ => Vec::new(),
    }
}

/// The item before which a trial stops.
fn horizon(plan: &Plan, index: usize, width: usize) -> usize {
    let mut lane_items = 0;
    let is_beyond = |&later: &usize| {
        lane_items += usize::from(!matches!(plan.items[later].task, Task::Run(_)));
        lane_items > HORIZON_LANE_ITEMS || plan.distance(index, later) > HORIZON_ROWS * width
    };
    (index + 1..plan.items.len()).find(is_beyond).unwrap_or(plan.items.len())
}

/// The area that lies behind the head.
fn used_codels(snake: &Snake, is_finished: bool) -> isize {
    let (head, width) = (snake.pen.head, snake.pen.canvas.width());
    if is_finished {
        return snake.pen.canvas.height() as isize * width;
    }
    head.row * width + if head.direction == RIGHT { head.col } else { width - head.col }
}
