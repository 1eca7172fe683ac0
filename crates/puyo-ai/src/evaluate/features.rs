//! What the network is told about a field.

use gridfall_puyo::{ChainScore, Color, Field};

use super::bitboard;
use super::off;
use super::patterns::CellCodes;
use super::triggers::Trigger;

struct Table<const N: usize> {
    start: usize,
    sizes: [usize; N],
}

impl<const N: usize> Table<N> {
    const fn end(&self) -> usize {
        let (mut length, mut n) = (1, 0);
        while n < N {
            length *= self.sizes[n];
            n += 1;
        }
        self.start + length
    }

    const fn then<const M: usize>(&self, sizes: [usize; M]) -> Table<M> {
        Table { start: self.end(), sizes }
    }

    #[inline(always)]
    fn feature(&self, values: [usize; N]) -> u16 {
        let index =
            (0..N).fold(0, |index, n| index * self.sizes[n] + values[n].min(self.sizes[n] - 1));
        (self.start + index) as u16
    }
}

const HEIGHT: Table<2> = Table { start: 0, sizes: [6, 14] };
const STEP: Table<2> = HEIGHT.then([5, 13]);
const COUNT: Table<1> = STEP.then([79]);
const LINKS: Table<2> = COUNT.then([20, 3]);
const SCORE: Table<1> = LINKS.then([48]);
const WHERE: Table<3> = SCORE.then([6, 12, 3]);
const LEFT_COUNT: Table<1> = WHERE.then([50]);
const LEFT_HEIGHT: Table<2> = LEFT_COUNT.then([6, 12]);
const LEFT_STEP: Table<2> = LEFT_HEIGHT.then([5, 9]);
const OTHER: Table<3> = LEFT_STEP.then([11, 3, 8]);
const OTHER2: Table<3> = OTHER.then([6, 3, 16]);
const WINDOW: Table<3> = OTHER2.then([5, 9, 8]);
const TOP: Table<2> = WINDOW.then([2, 1024]);
const DEEP: Table<1> = TOP.then([256]);
const LEFT: Table<2> = DEEP.then([2, 1024]);
const UNUSED: Table<3> = LEFT.then([11, 5, 5]);
const COLORS: Table<2> = UNUSED.then([2, 16]);
const FAR: Table<1> = COLORS.then([256]);
const NEAR_TRIGGER: Table<3> = FAR.then([5, 7, 16]);
pub const FEATURE_COUNT: usize = NEAR_TRIGGER.end();

const AROUND: [(isize, isize); 10] =
    [(0, 1), (0, -1), (-1, 0), (1, 0), (-1, 1), (1, 1), (-1, -1), (1, -1), (0, 2), (0, -2)];
const FARTHER: [(isize, isize); 8] =
    [(0, 1), (0, -1), (-1, 0), (1, 0), (-1, -2), (1, -2), (0, -3), (0, -2)];

#[derive(Clone)]
pub struct Features {
    list: [u16; 256],
    length: u8,
}

pub struct Probe<'a> {
    pub trigger: Trigger,
    pub chain: ChainScore,
    pub remainder: &'a Field,
}

impl Features {
    pub const EMPTY: Self = Self { list: [0; 256], length: 0 };

    #[inline(always)]
    pub fn as_slice(&self) -> &[u16] {
        &self.list[..self.length.into()]
    }

    #[inline(always)]
    fn add<const N: usize>(&mut self, table: Table<N>, values: [usize; N]) {
        self.list[usize::from(self.length)] = table.feature(values);
        self.length += 1;
    }

    #[inline(always)]
    pub fn describe(
        &mut self,
        field: &Field,
        triggers: &[Trigger],
        chains: &[ChainScore],
        remainders: &[Field],
    ) {
        self.length = 0;
        let heights = field.heights();
        for x in 0..6 {
            self.add(HEIGHT, [x, heights[x]]);
        }
        for x in 0..5 {
            self.add(STEP, [x, (heights[x] + 6).saturating_sub(heights[x + 1])]);
        }
        self.add(COUNT, [heights.iter().sum()]);
        let codes = CellCodes::new(field);
        let main = super::main_chain(triggers, chains);
        let mut all = [[0; 16]; 6];
        for x in 0..6 {
            let patterns = codes.patterns(x, AROUND);
            all[x] = patterns;
            let h = heights[x];
            if !off(1) {
                for depth in 0..2.min(h) {
                    self.add(TOP, [depth, patterns[(h - 1 - depth) & 15].into()]);
                }
            }
            if !off(2) {
                for y in 0..h.saturating_sub(2) {
                    self.add(DEEP, [usize::from(patterns[y & 15] & 255)]);
                }
            }
            if !off(3) {
                let far = codes.patterns(x, FARTHER);
                for depth in 0..2.min(h) {
                    self.add(FAR, [far[(h - 1 - depth) & 15].into()]);
                }
            }
        }
        let remainder = main.map_or(field, |n| &remainders[n]);
        let left_heights = remainder.heights();
        self.add(LEFT_COUNT, [left_heights.iter().sum()]);
        for x in 0..6 {
            self.add(LEFT_HEIGHT, [x, left_heights[x]]);
        }
        for x in 0..5 {
            self.add(LEFT_STEP, [x, (left_heights[x] + 4).saturating_sub(left_heights[x + 1])]);
        }
        if !off(4) {
            let left_codes = CellCodes::new(remainder);
            for x in 0..6 {
                let patterns = left_codes.patterns(x, AROUND);
                for y in 0..left_heights[x] {
                    self.add(
                        LEFT,
                        [usize::from(y + 1 == left_heights[x]), patterns[y & 15].into()],
                    );
                }
            }
        }
        let Some(main) = main else { return };
        let (trigger, chain) = (triggers[main], chains[main]);
        let (column, level, extra) = (
            usize::from(trigger.column),
            usize::from(trigger.level),
            usize::from(trigger.count - 1),
        );
        self.add(LINKS, [chain.links as usize, extra]);
        self.add(SCORE, [chain.score.isqrt() as usize / 8]);
        self.add(WHERE, [column, level, extra]);
        if !off(5) {
            for (n, (other, other_chain)) in triggers.iter().zip(chains).enumerate() {
                if n == main {
                    continue;
                }
                let shorter = (chain.links as usize).saturating_sub(other_chain.links as usize);
                let class = if other_chain.links <= 3 {
                    other_chain.links as usize + 4
                } else {
                    shorter.min(4)
                };
                self.add(
                    OTHER,
                    [usize::from(other.column) + 5 - column, usize::from(other.count - 1), class],
                );
                if other_chain.links > 1 && !off(6) {
                    self.add(
                        OTHER2,
                        [
                            other.column.into(),
                            usize::from(other.count - 1),
                            other_chain.links as usize,
                        ],
                    );
                }
            }
        }
        if !off(7) {
            let same = bitboard::columns(field.bitboard(trigger.color));
            for x in column.saturating_sub(2)..(column + 3).min(6) {
                self.add(
                    WINDOW,
                    [
                        x + 2 - column,
                        (heights[x] + 4).saturating_sub(level),
                        (usize::from(same[x]) << 3 >> heights[x]) & 7,
                    ],
                );
            }
        }
        if !off(8) {
            let mut different = [0u32; 6];
            let mut low = [0u16; 6];
            for color in Color::ALL {
                let (a, b) = (
                    bitboard::columns(field.bitboard(color)),
                    bitboard::columns(remainder.bitboard(color)),
                );
                for x in 0..6 {
                    different[x] |= u32::from(a[x]) << 16 << (16 - heights[x]).min(15)
                        ^ u32::from(b[x]) << 16 << (16 - left_heights[x]).min(15);
                    low[x] |= a[x] ^ b[x];
                }
            }
            for x in 0..6 {
                let top = (different[x].leading_zeros() as usize).min(left_heights[x]);
                self.add(UNUSED, [x + 5 - column, top, left_heights[x] - top]);
            }
        }
        if !off(9) {
            for color in Color::ALL {
                let count = remainder.count(color);
                if count > 0 {
                    self.add(COLORS, [usize::from(color == trigger.color), count]);
                }
            }
        }
        if !off(10) {
            for x in column.saturating_sub(1)..(column + 2).min(6) {
                for y in level.saturating_sub(2)..heights[x].min(level + 5) {
                    self.add(
                        NEAR_TRIGGER,
                        [x + 2 - column, y + 2 - level, usize::from(all[x][y & 15] & 15)],
                    );
                }
            }
        }
    }
}
