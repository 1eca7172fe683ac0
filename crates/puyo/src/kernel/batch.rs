//! Many chains at once.
//!
//! Chains differ in length, so fields that shared a register for a whole chain would mostly wait
//! for the longest. Instead a queue holds the fields that are about to pop. Each pass plays one
//! link of them all, and packs those that pop again together, without a branch.

use super::board::{Board, MAX_FIELDS, Width};
use super::link::{PendingLink, Planes};
use super::score::LinkMetric;
use crate::Field;
use crate::field::Plane;

// Each field in the queue has a label, stored as a fourth plane. The label's first lane is the sum
// of the metric over the links so far. Its second lane is a tag, by which the caller knows the
// field.
const METRIC_LANE: Plane = [u16::MAX, 0, 0, 0, 0, 0, 0, 0];
const TAG_LANE: Plane = [0, u16::MAX, 0, 0, 0, 0, 0, 0];
static NEXT_TAGS: [Plane; MAX_FIELDS] = [[0; 8], [1; 8], [2; 8], [3; 8]];

/// The end of one field's chain.
#[derive(Clone, Copy)]
pub(crate) struct FinishedChain {
    pub tag: usize,
    pub links: usize,
    /// The sum of the metric over the links.
    pub metric: u16,
    pub field: Field,
}

impl FinishedChain {
    /// The chain of a field in which nothing pops.
    #[inline(always)]
    pub fn without_links(field: Field) -> Self {
        Self { tag: 0, links: 0, metric: 0, field }
    }
}

/// A queue of fields that are about to pop. It holds `N - MAX_FIELDS` of them: the rest is padding,
/// because whole registers are stored.
pub(crate) struct ChainQueue<const N: usize> {
    /// The fields that are about to pop, and the cells that do.
    waiting: FieldBuffer<N>,
    popped: Aligned<[Plane; N]>,
    /// The fields whose chains ended in this pass.
    finished: FieldBuffer<N>,
    garbage_rows: u16,
}

#[repr(align(64))]
struct Aligned<T>(T);

/// Fields and their labels, plane by plane.
#[repr(C, align(64))]
struct FieldBuffer<const N: usize> {
    planes: [[Plane; N]; 3],
    labels: [Plane; N],
}

impl<const N: usize> FieldBuffer<N> {
    const EMPTY: Self = Self { planes: [[[0; 8]; N]; 3], labels: [[0; 8]; N] };

    /// Stores the `chosen` fields from `start` on.
    #[inline(always)]
    fn pack<W: Width>(&mut self, start: usize, chosen: u64, fields: Planes<W>, labels: Board<W>) {
        let [a, b, c] = fields.0;
        a.pack(chosen, &mut self.planes[0][start..]);
        b.pack(chosen, &mut self.planes[1][start..]);
        c.pack(chosen, &mut self.planes[2][start..]);
        labels.pack(chosen, &mut self.labels[start..]);
    }
}

impl<const N: usize> ChainQueue<N> {
    #[inline(always)]
    pub fn new(garbage_rows: u16) -> Self {
        let (waiting, finished) = (FieldBuffer::EMPTY, FieldBuffer::EMPTY);
        Self { waiting, popped: Aligned([[0; 8]; N]), finished, garbage_rows }
    }

    /// Adds those of the `offered` fields that pop to a queue of `length`, and returns its new
    /// length. The fields must be settled. Their tags count up from `first_tag`.
    #[inline(always)]
    pub fn admit<W: Width>(
        &mut self,
        width: W,
        length: usize,
        fields: Planes<W>,
        offered: u64,
        first_tag: usize,
    ) -> usize {
        let labels = (width.load(&NEXT_TAGS) + first_tag as u16) & width.repeat(TAG_LANE);
        let link = fields.next_link(self.garbage_rows);
        self.enqueue(length, link.popped.fields_with_any() & offered, link, labels)
    }

    /// [`ChainQueue::admit`] for all of `fields`, whose tags are their indices.
    #[inline(always)]
    pub fn admit_all<W: Width>(&mut self, width: W, fields: &[Field]) -> usize {
        let mut length = 0;
        let mut registers = fields.chunks_exact(W::FIELDS);
        for (n, register) in registers.by_ref().enumerate() {
            length = self.admit(width, length, Planes::gather(width, register), !0, n * W::FIELDS);
        }
        let (rest, mut padded) = (registers.remainder(), [Field::EMPTY; MAX_FIELDS]);
        if !rest.is_empty() {
            padded[..rest.len()].copy_from_slice(rest);
            let first_tag = fields.len() - rest.len();
            length = self.admit(width, length, Planes::gather(width, &padded), !0, first_tag);
        }
        length
    }

    /// Plays out a queue of `length`, and passes each chain of `min_links` or more to `finish`.
    #[inline(always)]
    pub fn play<W: Width>(
        &mut self,
        width: W,
        mut length: usize,
        metric: &impl LinkMetric,
        min_links: usize,
        mut finish: impl FnMut(FinishedChain),
    ) {
        let mut links = 0;
        while length > 0 {
            links += 1;
            let (mut kept, mut ended) = (0, 0);
            for register in 0..length.div_ceil(W::FIELDS) {
                let start = register * W::FIELDS;
                let present = (1 << (2 * W::FIELDS.min(length - start))) - 1;
                let link = PendingLink {
                    before: Planes::load(width, &self.waiting.planes, start),
                    popped: width.load(&self.popped.0[start..]).only(present),
                    garbage_rows: self.garbage_rows,
                };
                let measured = metric.measure(link, links) & width.repeat(METRIC_LANE);
                let labels = width.load(&self.waiting.labels[start..]) + measured;
                let next = link.after().next_link(self.garbage_rows);
                let popping = next.popped.fields_with_any() & present;
                kept = self.enqueue(kept, popping, next, labels);
                if links >= min_links {
                    self.finished.pack(ended, present ^ popping, next.before, labels);
                    ended += fields_in(present ^ popping);
                }
            }
            let FieldBuffer { planes: [a, b, c], labels } = &self.finished;
            for (n, &[measured, tag, ..]) in labels[..ended].iter().enumerate() {
                let field = Field { planes: [a[n], b[n], c[n]] };
                finish(FinishedChain { tag: tag.into(), links, metric: measured, field });
            }
            length = kept;
        }
    }

    #[inline(always)]
    fn enqueue<W: Width>(
        &mut self,
        length: usize,
        chosen: u64,
        link: PendingLink<W>,
        labels: Board<W>,
    ) -> usize {
        self.waiting.pack(length, chosen, link.before, labels);
        link.popped.pack(chosen, &mut self.popped.0[length..]);
        length + fields_in(chosen)
    }
}

/// How many fields are chosen. See [`Board::fields_with_any`].
#[inline(always)]
fn fields_in(chosen: u64) -> usize {
    chosen.count_ones() as usize / 2
}
