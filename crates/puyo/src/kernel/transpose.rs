//! Moving one plane of many fields between memory and the layout of [`columns`](super::columns).
//!
//! Eight registers hold an 8×8 matrix of lanes in each 128-bit block. Its rows are the planes of
//! eight fields, so the rows of its transpose are their columns.

use fearless_simd::{prelude::*, u16x8};

use super::board::{Board, Many, Width};
use crate::Field;

/// For each of the eight lanes of `plane`, that lane of the fields at `indices`.
#[inline(always)]
pub(super) fn load_columns<S: Simd>(
    simd: S,
    fields: &[Field],
    indices: &[u16],
    plane: usize,
) -> [Board<Many<S>>; 8] {
    let mut rows = [S::u16s::splat(simd, 0); 8];
    for (number, row) in rows.iter_mut().enumerate() {
        let mut blocks = [u16x8::splat(simd, 0); 4];
        for block in 0..Many::<S>::BLOCKS {
            let field = &fields[usize::from(indices[8 * block + number])];
            blocks[block] = u16x8::load_array_ref(simd, &field.planes[plane]);
        }
        let [a, b, c, d] = blocks;
        *row = match Many::<S>::BLOCKS {
            1 => S::u16s::from_slice(simd, a.as_slice()),
            2 => S::u16s::from_slice(simd, a.combine(b).as_slice()),
            _ => S::u16s::from_slice(simd, a.combine(b).combine(c.combine(d)).as_slice()),
        };
    }
    transpose(simd, rows).map(Board)
}

/// The inverse of [`load_columns`].
#[inline(always)]
pub(super) fn store_columns<S: Simd>(
    simd: S,
    columns: [Board<Many<S>>; 8],
    fields: &mut [Field],
    indices: &[u16],
    plane: usize,
) {
    let rows = transpose(simd, columns.map(|column| column.0));
    for (number, row) in rows.iter().enumerate() {
        for (block, lanes) in row.as_slice().as_chunks().0.iter().enumerate() {
            fields[usize::from(indices[8 * block + number])].planes[plane] = *lanes;
        }
    }
}

#[inline(always)]
fn transpose<S: Simd>(simd: S, rows: [S::u16s; 8]) -> [S::u16s; 8] {
    shuffle(simd, shuffle(simd, shuffle(simd, rows)))
}

/// A perfect shuffle of each matrix's 64 lanes. Three of them are a transposition.
#[inline(always)]
fn shuffle<S: Simd>(simd: S, rows: [S::u16s; 8]) -> [S::u16s; 8] {
    let [a, b, c, d, e, f, g, h] = rows;
    let ([a, b], [c, d], [e, f], [g, h]) =
        (zip(simd, a, e), zip(simd, b, f), zip(simd, c, g), zip(simd, d, h));
    [a, b, c, d, e, f, g, h]
}

/// In each block, the lanes of `a` and `b` in turn: first the low four of each, then the high four.
#[inline(always)]
fn zip<S: Simd>(simd: S, a: S::u16s, b: S::u16s) -> [S::u16s; 2] {
    #[cfg(target_arch = "x86_64")]
    if let Some(zipped) = x86::zip(simd, a, b) {
        return zipped;
    }
    let mut zipped = [a; 2];
    for start in (0..Many::<S>::LANES).step_by(8) {
        let a = u16x8::from_slice(simd, &a.as_slice()[start..][..8]);
        let b = u16x8::from_slice(simd, &b.as_slice()[start..][..8]);
        a.zip_low(b).store_slice(&mut zipped[0].as_mut_slice()[start..][..8]);
        a.zip_high(b).store_slice(&mut zipped[1].as_mut_slice()[start..][..8]);
    }
    zipped
}

/// The portable operations zip whole registers, which costs twice the instructions that zipping
/// within blocks does.
#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{
        _mm256_unpackhi_epi16, _mm256_unpacklo_epi16, _mm512_unpackhi_epi16, _mm512_unpacklo_epi16,
    };

    use fearless_simd::{Avx2, Avx512, Level, kernel, prelude::*, u16x16, u16x32};

    /// `None` for registers of one block.
    #[inline(always)]
    pub fn zip<S: Simd>(simd: S, a: S::u16s, b: S::u16s) -> Option<[S::u16s; 2]> {
        let (a, b) = (a.as_slice(), b.as_slice());
        match simd.level() {
            Level::Avx2(avx2) if a.len() == 16 => {
                let [low, high] =
                    zip_256(avx2, u16x16::from_slice(avx2, a), u16x16::from_slice(avx2, b));
                Some([from_lanes(simd, low.as_slice()), from_lanes(simd, high.as_slice())])
            }
            Level::Avx512(avx512) if a.len() == 32 => {
                let [low, high] =
                    zip_512(avx512, u16x32::from_slice(avx512, a), u16x32::from_slice(avx512, b));
                Some([from_lanes(simd, low.as_slice()), from_lanes(simd, high.as_slice())])
            }
            _ => None,
        }
    }

    #[inline(always)]
    fn from_lanes<S: Simd>(simd: S, lanes: &[u16]) -> S::u16s {
        S::u16s::from_slice(simd, lanes)
    }

    kernel!(
        #[inline(always)]
        fn zip_256(avx2: Avx2, a: u16x16<Avx2>, b: u16x16<Avx2>) -> [u16x16<Avx2>; 2] {
            let (a, b) = (a.into(), b.into());
            [
                _mm256_unpacklo_epi16(a, b).simd_into(avx2),
                _mm256_unpackhi_epi16(a, b).simd_into(avx2),
            ]
        }
    );

    kernel!(
        #[inline(always)]
        fn zip_512(avx512: Avx512, a: u16x32<Avx512>, b: u16x32<Avx512>) -> [u16x32<Avx512>; 2] {
            let (a, b) = (a.into(), b.into());
            [
                _mm512_unpacklo_epi16(a, b).simd_into(avx512),
                _mm512_unpackhi_epi16(a, b).simd_into(avx512),
            ]
        }
    );
}
