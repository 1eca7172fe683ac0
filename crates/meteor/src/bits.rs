//! Text to bits and back, 64 cells at a time. Bit `n` of word `w` is column `64 * w + n`.

use fearless_simd::{mask8x64, prelude::*, u8x64};

use crate::{AIR, GROUND, METEOR};

/// Fills `meteor` and `ground` from a row of text. Says whether every byte was a cell.
#[inline(always)]
pub fn pack<S: Simd>(simd: S, text: &[u8], meteor: &mut [u64], ground: &mut [u64]) -> bool {
    let (whole, rest) = text.as_chunks::<64>();
    let mut all_cells = true;
    for ((cells, meteor), ground) in whole.iter().zip(&mut *meteor).zip(&mut *ground) {
        (*meteor, *ground) = pack_word(simd, cells, &mut all_cells);
    }
    if !rest.is_empty() {
        // Reading some cells twice is cheaper than copying the rest into padding.
        let mut padded = [AIR; 64];
        let last = text.last_chunk().unwrap_or_else(|| {
            padded[64 - rest.len()..].copy_from_slice(rest);
            &padded
        });
        let (last_meteor, last_ground) = pack_word(simd, last, &mut all_cells);
        meteor[whole.len()] = last_meteor >> (64 - rest.len());
        ground[whole.len()] = last_ground >> (64 - rest.len());
    }
    all_cells
}

#[inline(always)]
fn pack_word<S: Simd>(simd: S, cells: &[u8; 64], all_cells: &mut bool) -> (u64, u64) {
    let cells = u8x64::from_slice(simd, cells);
    let meteor = cells.simd_eq(METEOR).to_bitmask();
    let ground = cells.simd_eq(GROUND).to_bitmask();
    *all_cells &= meteor | ground | cells.simd_eq(AIR).to_bitmask() == !0;
    (meteor, ground)
}

/// Writes 64 cells of text for each word, so the last may run past the row's end.
#[inline(always)]
pub fn unpack<S: Simd>(simd: S, meteor: &[u64], ground: &[u64], text: &mut [u8]) {
    for ((cells, &meteor), &ground) in
        text.as_chunks_mut::<64>().0.iter_mut().zip(meteor).zip(ground)
    {
        let sky = mask8x64::from_bitmask(simd, meteor)
            .select(u8x64::splat(simd, METEOR), u8x64::splat(simd, AIR));
        mask8x64::from_bitmask(simd, ground)
            .select(u8x64::splat(simd, GROUND), sky)
            .store_slice(cells);
    }
}

#[inline(always)]
pub fn any(words: &[u64]) -> bool {
    // No early exit, so that the loop becomes vector instructions.
    words.iter().fold(0, |any, word| any | word) != 0
}

/// The columns whose bits are set in word number `index`.
#[inline(always)]
pub fn columns(index: usize, word: u64) -> impl Iterator<Item = usize> {
    gridfall_grid::set_bits(word).map(move |bit| index * 64 + bit)
}
