//! Lays out a plan at one width.
//!
//! The code runs right along the first row, left along the second, and so on. Jumps travel in
//! vertical white *lanes*, which the rows cross. A jump enters its lane by `pointer`, or by meeting
//! black. It leaves the lane by meeting black, which always turns it clockwise: so a downward lane
//! ends in a row that runs left, and an upward lane ends in a row that runs right.

use std::ops::RangeInclusive;

use gridfall_piet::Command::{Add, Duplicate, Pointer};

use super::canvas::{Canvas, Cell};
use super::pen::{Checkpoint, Column, Head, LEFT, LEFT_TURN_WIDTH, Pen, RIGHT, Tip};
use super::plan::{LaneId, Plan, Task};
use super::trap;
use crate::expand::Move;

/// The layout gives up when this many turns in a row place nothing.
const MAX_IDLE_TURNS: usize = 6;
/// A lane beside more codels than this is never crossed in colour, which would slow its jumps.
const MAX_SHARED_LANE_LENGTH: usize = 2000;
/// The columns that a turn leaves free for a trap that bends up from two rows below.
const TRAP_INDENT: isize = 3;

/// The choices that the search for the smallest picture varies.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub width: usize,
    /// Whether to keep to choices that cannot lead to a dead end, at some cost in size.
    pub is_cautious: bool,
    /// A lane that passes more rows than about this lies beside the margin or another lane.
    pub packing_rows: usize,
    /// The row whose turn leaves room for the trap.
    pub indented_row: Option<isize>,
}

/// A finished layout.
pub struct Drawn {
    pub canvas: Canvas,
    /// The row in which the code ends.
    pub last_row: isize,
}

/// Draws `plan`, unless it does not fit the width or needs more than `max_rows`.
pub fn draw(plan: &Plan, shape: Shape, max_rows: usize) -> Option<Drawn> {
    let pen = Pen::new(shape.width)?;
    let mut snake = Snake { plan, shape, pen, next: 0, open_lanes: Vec::new() };
    let (mut row_start, mut idle_turns) = (0, 0);
    loop {
        let checkpoints = snake.fill_row();
        if snake.next == plan.items.len() {
            let (last_row, canvas) = (snake.pen.head.row, snake.pen.canvas);
            return (canvas.height() <= max_rows).then_some(Drawn { canvas, last_row });
        }
        snake.end_row(checkpoints)?;
        idle_turns = if snake.next == row_start { idle_turns + 1 } else { 0 };
        row_start = snake.next;
        (idle_turns < MAX_IDLE_TURNS && snake.pen.head.row < max_rows as isize).then_some(())?;
    }
}

struct Snake<'a> {
    plan: &'a Plan,
    shape: Shape,
    pen: Pen,
    /// The index of the next item to draw.
    next: usize,
    /// Each open lane, and its column.
    open_lanes: Vec<(LaneId, isize)>,
}

impl Snake<'_> {
    /// Draws items while they fit. Returns the states before the last few, which can be undone.
    fn fill_row(&mut self) -> Vec<Checkpoint> {
        let mut checkpoints = Vec::new();
        while let Some(item) = self.plan.items.get(self.next) {
            let checkpoint = self.pen.checkpoint();
            self.pen.span = item.span;
            let drawn = match item.task {
                Task::Run(next) => self.pen.run(next),
                Task::Jump { lane, is_conditional } => self.jump(lane, is_conditional),
                Task::Target(lane) if self.plan.lanes[lane].is_upward => self.upward_target(lane),
                Task::Target(lane) => self.downward_target(lane),
                Task::Halt => self.halt(),
            };
            match (drawn, item.task) {
                (None, _) => {
                    self.pen.restore(checkpoint);
                    break;
                }
                (_, Task::Run(_)) => checkpoints.push(checkpoint),
                _ => checkpoints.clear(),
            }
            self.next += 1;
        }
        checkpoints
    }

    /// Turns into the next row, and takes back moves until there is room to.
    fn end_row(&mut self, mut checkpoints: Vec<Checkpoint>) -> Option<()> {
        (self.pen.head.tip != Tip::Gone).then_some(())?;
        let is_indented = self.shape.indented_row == Some(self.pen.head.row);
        let indent = if is_indented { TRAP_INDENT } else { 0 };
        loop {
            self.pen.span = self.plan.items[self.next].span;
            self.update_sharing();
            let skips_row = self.pen.head.direction == LEFT && self.next_row_needs_black_above();
            if self.pen.attempt(|pen| pen.turn(indent, skips_row)).is_some() {
                return Some(());
            }
            self.pen.restore(checkpoints.pop()?);
            self.next -= 1;
        }
    }

    /// Whether the next row is likely to hold the target of an upward lane.
    fn next_row_needs_black_above(&self) -> bool {
        let reach = self.shape.width.saturating_sub(4 + 2 * self.open_lanes.len()).max(1);
        let items = (self.next..self.plan.items.len())
            .take_while(|&index| self.plan.distance(self.next, index) < reach);
        let lanes = &self.plan.lanes;
        let mut deciding = items.filter_map(|index| match self.plan.items[index].task {
            Task::Target(lane) => Some(lanes[lane].is_upward),
            Task::Jump { is_conditional: false, .. } => Some(false),
            _ => None,
        });
        deciding.next() == Some(true)
    }

    fn is_lane(&self, col: isize) -> bool {
        self.pen.columns.get(col as usize).is_some_and(|&column| column != Column::Free)
    }

    /// Stops rows from crossing a lane in colour shortly before a jump has to enter it, since a
    /// block on a lane needs white above it.
    fn update_sharing(&mut self) {
        for &(lane, col) in &self.open_lanes {
            let items = &self.plan.lanes[lane].items;
            let next_use = items[items.partition_point(|&item| item < self.next)];
            let is_near = self.plan.distance(self.next, next_use) < 2 * self.shape.width
                && matches!(self.plan.items[next_use].task, Task::Jump { .. });
            let is_long = self.plan.lane_length(lane) > MAX_SHARED_LANE_LENGTH;
            let is_shared = !(is_near || is_long || self.shape.is_cautious);
            self.pen.columns[col as usize] = Column::Lane { is_shared };
        }
    }

    /// The columns in which lanes leave room for the turns.
    fn lane_range(&self) -> RangeInclusive<isize> {
        let (left, right) = if self.shape.is_cautious { (1, 3) } else { (0, 1) };
        LEFT_TURN_WIDTH + left..=self.pen.canvas.width() - 1 - right
    }

    /// The columns from the head onwards in which `lane` may start.
    fn columns_for_new(&self, lane: LaneId) -> Vec<isize> {
        let (head, range) = (self.pen.head, self.lane_range());
        let is_long = self.plan.lane_length(lane) > self.shape.packing_rows * self.shape.width;
        let is_packed = |col: isize| {
            [col - 1, col + 1]
                .iter()
                .any(|&beside| self.is_lane(beside) || !range.contains(&beside))
        };
        let ahead = (0..self.pen.canvas.width()).map(|cells| head.ahead(cells).1);
        ahead
            .filter(|&col| range.contains(&col) && !self.is_lane(col))
            .filter(|&col| self.pen.canvas.get((head.row + 1, col)) == Cell::Free)
            .filter(|&col| !is_long || is_packed(col))
            .collect()
    }

    /// Records that the next item uses `lane` in `col`, and closes the lane after its last item.
    fn use_lane(&mut self, lane: LaneId, col: isize) {
        self.open_lanes.retain(|&(open, _)| open != lane);
        self.pen.columns[col as usize] = Column::Free;
        if self.plan.lanes[lane].items.last() != Some(&self.next) {
            self.open_lanes.push((lane, col));
            self.pen.columns[col as usize] = Column::Lane { is_shared: false };
        }
    }

    fn column_of(&self, lane: LaneId) -> Option<isize> {
        self.open_lanes.iter().find(|&&(open, _)| open == lane).map(|&(_, col)| col)
    }

    fn jump(&mut self, lane: LaneId, is_conditional: bool) -> Option<()> {
        let is_upward = self.plan.lanes[lane].is_upward;
        let columns = self.column_of(lane).map_or_else(|| self.columns_for_new(lane), |c| vec![c]);
        let col = columns.into_iter().find(|&col| {
            self.pen.attempt(|pen| leave_row(pen, col, is_upward, is_conditional)).is_some()
        })?;
        self.use_lane(lane, col);
        Some(())
    }

    fn downward_target(&mut self, lane: LaneId) -> Option<()> {
        let col = self.column_of(lane)?;
        if self.pen.head.tip == Tip::Gone {
            if matches!(self.plan.items[self.next + 1].task, Task::Halt) {
                return trap::below(&mut self.pen, col);
            }
            self.resume_leftwards(col)?;
        }
        (self.pen.head.direction == LEFT).then_some(())?;
        self.pen.slide_to(col)?;
        self.pen.canvas.require((self.pen.head.row + 1, col), Cell::Black)?;
        self.use_lane(lane, col);
        Some(())
    }

    /// Starts the path again on the lane in `col`, in the first row that is clear to its left.
    fn resume_leftwards(&mut self, col: isize) -> Option<()> {
        let head = self.pen.head;
        let is_row_usable = head.direction == LEFT && head.distance_to(col) > 1;
        if !is_row_usable {
            self.pen.next_row()?;
            if self.pen.has_black(self.pen.head.row, col) {
                self.pen.next_row()?;
            }
        }
        self.pen.head = Head { col, direction: LEFT, tip: Tip::White, ..self.pen.head };
        Some(())
    }

    fn upward_target(&mut self, lane: LaneId) -> Option<()> {
        if self.pen.head.tip == Tip::Gone {
            self.pen.next_row()?;
            self.pen.next_row()?;
            self.pen.head = Head { col: -1, direction: RIGHT, tip: Tip::White, ..self.pen.head };
        }
        (self.pen.head.direction == RIGHT).then_some(())?;
        let col = self.columns_for_new(lane).into_iter().find(|&col| {
            let drawn = self.pen.attempt(|pen| {
                pen.slide_to(col)?;
                pen.canvas.require((pen.head.row - 1, col), Cell::Black)
            });
            drawn.is_some()
        })?;
        if self.pen.head.tip == Tip::Block {
            self.pen.head.tip = Tip::FixedBlock;
        }
        self.use_lane(lane, col);
        Some(())
    }

    fn halt(&mut self) -> Option<()> {
        let pen = &mut self.pen;
        if pen.head.tip == Tip::Gone {
            return Some(());
        }
        trap::in_row(pen, trap::UP).or_else(|| trap::in_row(pen, trap::DOWN)).or_else(|| {
            let head = pen.head;
            (0..pen.canvas.width()).map(|cells| head.ahead(cells).1).find_map(|col| {
                pen.attempt(|pen| {
                    leave_row(pen, col, false, false)?;
                    trap::below(pen, col)
                })
            })
        })
    }
}

/// Draws a jump into the lane in `col`.
fn leave_row(pen: &mut Pen, col: isize, is_upward: bool, is_conditional: bool) -> Option<()> {
    (pen.head.distance_to(col) >= 0).then_some(())?;
    let is_clockwise = is_upward == (pen.head.direction == LEFT);
    let turn_at_black = |pen: &mut Pen| {
        pen.slide_to(col)?;
        pen.canvas.require(pen.head.ahead(1), Cell::Black)
    };
    if is_conditional {
        // Tripling by additions leaves an empty stack empty, so that the jump is then not taken.
        let tripling = if is_clockwise { &[][..] } else { &[Duplicate, Duplicate, Add, Add] };
        tripling.iter().try_for_each(|&command| pen.run(command.into()))?;
        pen.run_into(Pointer, col)?;
    } else if !(is_clockwise && pen.attempt(turn_at_black).is_some()) {
        pen.run(Move::push(if is_clockwise { 1 } else { 3 }))?;
        pen.run_into(Pointer, col)?;
    }
    pen.head.tip = if is_conditional { Tip::FixedBlock } else { Tip::Gone };
    Some(())
}
