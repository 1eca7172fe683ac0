//! Playing out chains, for one field or many.

use fearless_simd::{Simd, dispatch};
use gridfall_grid::Backend;

use crate::Field;
use crate::field::{ALL_ROWS, VISIBLE_ROWS};
use crate::kernel::{
    ChainQueue, FinishedChain, LinkMetric, MAX_FIELDS, Many, One, Planes, ScoreDiv10,
};

/// The rule on which versions of the game differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// Whether garbage in row 13 goes when the puyo below it pops. By default it stays, and falls.
    pub clear_hidden_garbage: bool,
}

impl Rules {
    pub(crate) fn garbage_rows(self) -> u16 {
        if self.clear_hidden_garbage { ALL_ROWS } else { VISIBLE_ROWS }
    }
}

/// What a chain came to. Both numbers are 0 if nothing popped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ChainScore {
    /// The number of links.
    pub links: u32,
    /// The score of all the links.
    pub score: u32,
}

impl Field {
    /// Settles the field and pops until nothing more does.
    #[inline]
    pub fn simulate(&mut self) -> ChainScore {
        self.simulate_with(Rules::default(), Backend::current())
    }

    /// [`Field::simulate`] with chosen rules, on a chosen back end.
    pub fn simulate_with(&mut self, rules: Rules, backend: Backend) -> ChainScore {
        dispatch!(backend.level(), simd => simulate(simd, self, rules))
    }

    /// [`Field::simulate`] for each of `fields`, with several in each vector register.
    ///
    /// # Panics
    /// If the slices differ in length.
    pub fn simulate_many(fields: &mut [Self], outcomes: &mut [ChainScore]) {
        Self::simulate_many_with(fields, outcomes, Rules::default(), Backend::current());
    }

    /// [`Field::simulate_many`] with chosen rules, on a chosen back end.
    pub fn simulate_many_with(
        fields: &mut [Self],
        outcomes: &mut [ChainScore],
        rules: Rules,
        backend: Backend,
    ) {
        assert_eq!(fields.len(), outcomes.len(), "each field needs one outcome");
        dispatch!(backend.level(), simd => simulate_many(simd, fields, outcomes, rules));
    }
}

#[inline(always)]
fn simulate<S: Simd>(simd: S, field: &mut Field, rules: Rules) -> ChainScore {
    field.settle();
    let mut link = Planes::repeat(One(simd), field).next_link(rules.garbage_rows());
    let (mut links, mut tens) = (0, 0);
    while link.popped.any() {
        links += 1;
        tens += u32::from(ScoreDiv10.read(link, links).number(0));
        link = link.after().next_link(link.garbage_rows);
    }
    *field = link.before.field(0);
    ChainScore { links: links as u32, score: 10 * tens }
}

#[inline(always)]
fn simulate_many<S: Simd>(
    simd: S,
    fields: &mut [Field],
    outcomes: &mut [ChainScore],
    rules: Rules,
) {
    /// Enough to keep the registers full, and few enough for a queue that is cheap to set up.
    const CHUNK: usize = 64;
    let mut queue = ChainQueue::<{ CHUNK + MAX_FIELDS }>::new(rules.garbage_rows());
    for (fields, outcomes) in fields.chunks_mut(CHUNK).zip(outcomes.chunks_mut(CHUNK)) {
        outcomes.fill(ChainScore::default());
        if !Field::are_settled(fields) {
            fields.iter_mut().for_each(Field::settle);
        }
        let length = queue.admit_all(Many(simd), fields);
        queue.play(
            Many(simd),
            length,
            &ScoreDiv10,
            1,
            |FinishedChain { tag, links, reading, field }| {
                fields[tag] = field;
                outcomes[tag] = ChainScore { links: links as u32, score: 10 * u32::from(reading) };
            },
        );
    }
}
