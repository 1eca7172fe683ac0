//! Letting floating puyos fall, and dropping garbage into a field.

use std::{array, mem, slice};

use crate::field::Plane;
use crate::{Cell, Field, Obstacle};

impl Field {
    /// Whether no puyo floats.
    #[inline]
    pub fn is_settled(&self) -> bool {
        self.is_ready_for_kernel() || self.has_obstacles() && self.settled() == *self
    }

    /// Lets floating puyos fall. Nothing pops.
    #[inline]
    pub fn settle(&mut self) {
        if !self.is_ready_for_kernel() {
            self.close_gaps();
        }
    }

    /// Drops `counts[column]` of `cell` into each column. Those that do not fit vanish.
    pub fn drop_cells(&mut self, cell: Cell, counts: [u8; Self::WIDTH]) {
        self.settle();
        let mut cells = Plane::default();
        for ((lane, height), count) in cells.iter_mut().zip(self.outline().heights()).zip(counts) {
            let top = (height + usize::from(count)).min(Self::HEIGHT);
            *lane = (1 << top) - (1 << height);
        }
        self.fill(cells, cell);
    }

    /// Whether the field is settled and has no obstacles, as the vector kernel requires.
    #[inline(always)]
    pub(crate) fn is_ready_for_kernel(&self) -> bool {
        Self::are_ready_for_kernel(slice::from_ref(self))
    }

    #[inline(always)]
    pub(crate) fn are_ready_for_kernel(fields: &[Self]) -> bool {
        // In a column, `lane & (lane + 1)` is the cells above the lowest gap. In the lanes that
        // mark obstacles, `lane & (lane + 0)` is the marks. So one test finds both.
        const ADDEND: Plane = [1, 1, 1, 1, 1, 1, 0, 0];
        let mut found = Plane::default();
        for occupied in fields.iter().map(Self::occupied) {
            found = array::from_fn(|x| found[x] | occupied[x] & (occupied[x] + ADDEND[x]));
        }
        found == Plane::default()
    }

    /// The shape that a falling puyo meets: a settled field without obstacles, in which each column
    /// reaches as high as it does in this field after settling.
    #[inline(always)]
    pub(crate) fn outline(&self) -> Self {
        if self.is_ready_for_kernel() { *self } else { self.settled().filled_to_tops() }
    }

    #[cold]
    fn filled_to_tops(&self) -> Self {
        let mut filled = self.occupied().map(|lane| (lane + 1).next_power_of_two() - 1);
        filled[Self::WIDTH..].fill(0);
        let mut outline = Self::EMPTY;
        outline.fill(filled, Cell::Garbage);
        outline
    }

    fn settled(mut self) -> Self {
        self.close_gaps();
        self
    }

    /// Moves each cell down to the floor, a wall or another cell.
    #[cold]
    fn close_gaps(&mut self) {
        let before = mem::take(self);
        for column in 0..Self::WIDTH {
            let mut free_level = 0;
            for level in 0..Self::HEIGHT {
                match (before.obstacle(column, level), before.get(column, level)) {
                    (None, Cell::Empty) => continue,
                    (None, cell) => self.set(column, free_level, cell),
                    (Some(Obstacle::Iron), _) => {
                        self.set_obstacle(column, free_level, Obstacle::Iron);
                    }
                    (Some(Obstacle::Wall), _) => {
                        self.set_obstacle(column, level, Obstacle::Wall);
                        free_level = level;
                    }
                }
                free_level += 1;
            }
        }
    }
}
