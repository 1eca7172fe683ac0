//! Many chains at once.
//!
//! Chains differ in length, so fields that shared a register for a whole chain would mostly wait
//! for the longest. Instead a queue holds the fields that are about to pop. Each pass plays one
//! link of them all, and packs the survivors together without a branch.

use super::board::Width;
use super::link::{Link, Planes};
use super::score::Gauge;
use crate::Field;
use crate::field::Plane;

/// How many fields are in play at a time.
const CAPACITY: usize = 64;

/// Room for a last register that is partly empty.
const PADDED: usize = CAPACITY + 4;

/// The fields that are about to pop, plane by plane.
#[repr(C, align(64))]
pub(crate) struct Queue {
    planes: [[Plane; PADDED]; 3],
    popped: [Plane; PADDED],
    /// Where each came from.
    origins: [u8; PADDED],
}

impl Queue {
    #[inline(always)]
    pub fn new() -> Self {
        Self { planes: [[[0; 8]; PADDED]; 3], popped: [[0; 8]; PADDED], origins: [0; PADDED] }
    }

    /// Plays out settled `fields`. For each link, `record` gets the field's index, the link's
    /// number and the gauge's reading.
    #[inline(always)]
    pub fn play<W: Width>(
        &mut self,
        width: W,
        fields: &mut [Field],
        garbage_rows: u16,
        gauge: &impl Gauge,
        mut record: impl FnMut(usize, usize, u16),
    ) {
        for (chunk, fields) in fields.chunks_mut(CAPACITY).enumerate() {
            let mut waiting = self.admit(width, fields, garbage_rows);
            let mut number = 0;
            while waiting > 0 {
                number += 1;
                self.popped[waiting..][..W::FIELDS].fill([0; 8]);
                let mut kept = 0;
                for register in 0..waiting.div_ceil(W::FIELDS) {
                    let start = register * W::FIELDS;
                    let before = Planes::load(width, &self.planes, start);
                    let link =
                        Link { before, popped: width.load(&self.popped[start..]), garbage_rows };
                    let (reading, next) =
                        (gauge.read(link, number), link.after().next_link(garbage_rows));
                    let popping = next.popped.fields_with_any();
                    for n in 0..W::FIELDS {
                        if start + n < waiting {
                            let origin = usize::from(self.origins[start + n]);
                            record(chunk * CAPACITY + origin, number, reading.number(n));
                            fields[origin] = next.before.field(n);
                            self.put(kept, next, n, origin);
                            kept += (popping >> (2 * n) & 1) as usize;
                        }
                    }
                }
                waiting = kept;
            }
        }
    }

    /// Queues those of `fields` that pop, and returns their number.
    #[inline(always)]
    fn admit<W: Width>(&mut self, width: W, fields: &[Field], garbage_rows: u16) -> usize {
        for (index, field) in fields.iter().enumerate() {
            self.put_field(index, field);
        }
        let mut kept = 0;
        for register in 0..fields.len().div_ceil(W::FIELDS) {
            let start = register * W::FIELDS;
            let link = Planes::load(width, &self.planes, start).next_link(garbage_rows);
            let popping = link.popped.fields_with_any();
            for n in 0..W::FIELDS {
                self.put(kept, link, n, start + n);
                kept += (popping >> (2 * n) & u64::from(start + n < fields.len())) as usize;
            }
        }
        kept
    }

    /// Stores field `n` of `link` at `index`.
    #[inline(always)]
    fn put<W: Width>(&mut self, index: usize, link: Link<W>, n: usize, origin: usize) {
        self.put_field(index, &link.before.field(n));
        self.popped[index] = link.popped.plane(n);
        self.origins[index] = origin as u8;
    }

    #[inline(always)]
    fn put_field(&mut self, index: usize, field: &Field) {
        [self.planes[0][index], self.planes[1][index], self.planes[2][index]] = field.planes;
    }
}
