//! The whole chain of one field.

use fearless_simd::Simd;

use super::board::One;
use super::link::Planes;
use super::score::LinkMetric;
use crate::Field;

/// The end of one field's chain.
#[derive(Clone, Copy)]
pub(crate) struct FinishedChain {
    pub links: usize,
    /// The sum of the metric over the links.
    pub metric: u16,
    pub field: Field,
}

impl FinishedChain {
    /// The chain of a field in which nothing pops.
    #[inline(always)]
    pub fn without_links(field: Field) -> Self {
        Self { links: 0, metric: 0, field }
    }

    /// This chain with all the links that its field still makes. The field must be ready for the
    /// kernel.
    #[inline(always)]
    pub fn played_out<S: Simd>(self, simd: S, metric: &impl LinkMetric, garbage_rows: u16) -> Self {
        let Self { mut links, metric: mut sum, field } = self;
        let mut link = Planes::repeat(One(simd), &field).next_link(garbage_rows);
        while link.popped.any() {
            links += 1;
            sum += metric.measure(link, links).lane(0);
            link = link.after().next_link(garbage_rows);
        }
        Self { links, metric: sum, field: link.before.field(0) }
    }
}
