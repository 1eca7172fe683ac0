//! The stack: a flat top that traces work on, over a deep in which deep rolls are cheap.
//!
//! A big integer leaves a 0 in its place and is kept aside. Traces see only what lies above the
//! highest one, so they never have to ask whether a value is big.

mod chunked;
mod number;
mod window;

use std::fmt::{self, Display};

use dashu_int::IBig;
use dashu_int::ops::BitTest;

use self::chunked::{ChunkedStack, LARGEST_CHUNK};
pub(crate) use self::number::Number;
pub use self::window::{SHALLOW, Window, roll_shallow};
use crate::run_error::RunError;

/// A deep roll that moves no more values than this leaves the rest where they are.
const FEW: usize = 64;
const _: () = assert!(2 * FEW + LARGEST_CHUNK <= SHALLOW);

/// A machine's stack of integers.
pub struct Stack {
    deep: ChunkedStack,
    /// The first `height` of these are the top of the stack.
    slots: Vec<i64>,
    height: usize,
    /// The big integers, each with its place from the bottom, in order.
    bigs: Vec<(usize, IBig)>,
    big_words: usize,
    limit: usize,
}

impl Stack {
    pub(crate) fn new(limit: usize) -> Self {
        Self {
            deep: ChunkedStack::default(),
            slots: Vec::new(),
            height: 0,
            bigs: Vec::new(),
            big_words: 0,
            limit,
        }
    }

    /// How many values it holds.
    #[inline]
    pub fn len(&self) -> usize {
        self.deep.len() + self.height
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The values, from the top down.
    pub fn values(&self) -> impl Iterator<Item = impl Display> {
        self.entries().map(|(small, big)| {
            fmt::from_fn(move |f| match big {
                Some(big) => big.fmt(f),
                None => small.fmt(f),
            })
        })
    }

    /// The top `most` values with the topmost last, and with huge ones told by their size.
    pub fn summary(&self, most: usize) -> String {
        let name = |(small, big): (i64, Option<&IBig>)| match big {
            Some(big) if big.bit_len() > 256 => format!("({}-bit number)", big.bit_len()),
            Some(big) => big.to_string(),
            None => small.to_string(),
        };
        let mut names: Vec<_> = self.entries().take(most).map(name).collect();
        names.extend((self.len() > most).then(|| format!("({} more)", self.len() - most)));
        names.reverse();
        names.join(" ")
    }

    /// The values from the top down, with `None` for each that does not fit in an `i64`.
    pub(crate) fn small_values(&self) -> impl Iterator<Item = Option<i64>> {
        self.entries().map(|(small, big)| big.is_none().then_some(small))
    }

    fn entries(&self) -> impl Iterator<Item = (i64, Option<&IBig>)> {
        let mut bigs = self.bigs.iter().rev().peekable();
        let smalls = self.slots[..self.height].iter().rev().chain(self.deep.values().rev());
        smalls.zip((0..self.len()).rev()).map(move |(&small, place)| {
            (small, bigs.next_if(|big| big.0 == place).map(|big| &big.1))
        })
    }

    #[inline]
    pub(crate) fn push(&mut self, number: Number) -> Result<(), RunError> {
        let added = if let Number::Big(big) = &number { words(big) } else { 0 };
        if self.len() + self.big_words + added >= self.limit {
            return Err(RunError::StackLimit(self.limit));
        } else if !self.make_room(1) {
            return Err(RunError::OutOfMemory);
        }
        self.slots[self.height] = match number {
            Number::Small(small) => small,
            Number::Big(big) => {
                self.big_words += added;
                self.bigs.push((self.len(), big));
                0
            }
        };
        self.height += 1;
        Ok(())
    }

    /// The top value, of a stack that has one.
    #[inline]
    pub(crate) fn pop(&mut self) -> Number {
        self.surface(1);
        self.height -= 1;
        let place = self.len();
        match self.bigs.pop_if(|big| big.0 == place) {
            None => Number::Small(self.slots[self.height]),
            Some((_, big)) => {
                self.big_words -= words(&big);
                Number::Big(big)
            }
        }
    }

    /// Buries the top `count` values at `depth`, which is more than that.
    pub(crate) fn roll(&mut self, depth: usize, count: usize) {
        let base = self.len() - depth;
        if depth <= SHALLOW {
            self.surface(depth);
            roll_shallow(&mut self.slots[self.height - depth..self.height], count as i64);
        } else if count > 0 {
            self.roll_deep(base, count, depth - count);
        }
        let first = self.bigs.partition_point(|big| big.0 < base);
        let bigs = &mut self.bigs[first..];
        let raised = bigs.partition_point(|big| big.0 < base + depth - count);
        bigs[..raised].iter_mut().for_each(|big| big.0 += count);
        bigs[raised..].iter_mut().for_each(|big| big.0 -= depth - count);
        bigs.rotate_left(raised);
    }

    /// Swaps the `upper` values at the top with the `lower` ones between `base` and them.
    fn roll_deep(&mut self, base: usize, upper: usize, lower: usize) {
        if self.height > SHALLOW - FEW {
            self.bury_all_but(SHALLOW / 2);
        }
        if upper <= FEW {
            self.surface(upper);
            self.height -= upper;
            self.deep.insert(base, &self.slots[self.height..][..upper]);
        } else if lower <= FEW && self.make_room(lower) {
            self.deep.remove(base, &mut self.slots[self.height..][..lower]);
            self.height += lower;
        } else {
            self.bury_all_but(0);
            self.deep.swap(base, base + lower);
        }
    }

    /// What a trace may work on, with `needs` values and room for `grows` more if that can be had.
    #[inline]
    pub(crate) fn window(&mut self, needs: usize, grows: usize) -> Window<'_> {
        self.surface(needs);
        self.make_room(grows);
        let floor = self.bigs.last().map_or(0, |big| (big.0 + 1).saturating_sub(self.deep.len()));
        let allowed = self.limit.saturating_sub(self.deep.len() + self.big_words);
        let ceiling = allowed.clamp(self.height, self.slots.len());
        Window {
            slots: &mut self.slots[..ceiling],
            floor: floor.min(self.height),
            height: &mut self.height,
        }
    }

    /// Brings up chunks from the deep until the top has `wanted` values.
    #[inline]
    fn surface(&mut self, wanted: usize) {
        while self.height < wanted
            && let Some(chunk) = self.deep.pop()
        {
            self.slots.resize(self.slots.len().max(self.height + chunk.len()), 0);
            self.slots.copy_within(..self.height, chunk.len());
            self.slots[..chunk.len()].copy_from_slice(&chunk);
            self.height += chunk.len();
        }
    }

    fn bury_all_but(&mut self, kept: usize) {
        self.deep.extend(&self.slots[..self.height - kept]);
        self.slots.copy_within(self.height - kept..self.height, 0);
        self.height = kept;
    }

    #[inline]
    fn make_room(&mut self, values: usize) -> bool {
        self.height + values <= self.slots.len() || self.grow(values)
    }

    #[cold]
    fn grow(&mut self, values: usize) -> bool {
        let more = (self.slots.len() / 4).max(values).max(FEW);
        self.slots
            .try_reserve_exact(more)
            .map(|()| self.slots.resize(self.slots.len() + more, 0))
            .is_ok()
    }
}

fn words(big: &IBig) -> usize {
    big.bit_len().div_ceil(64)
}
