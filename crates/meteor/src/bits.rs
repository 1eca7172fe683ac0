//! Text to bits and back, 64 cells at a time. Bit `n` of word `w` is column `64 * w + n`.

use fearless_simd::{mask8x64, prelude::*, u8x64};

use crate::{AIR, GROUND, METEOR};

/// Fills `meteor` and `ground` from a row of text. Says whether every byte was a cell.
#[inline(always)]
pub fn pack<S: Simd>(simd: S, text: &[u8], meteor: &mut [u64], ground: &mut [u64]) -> bool {
    let (whole, rest) = text.as_chunks::<64>();
    let mut all_cells = mask8x64::splat(simd, true);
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
    all_cells.all_true()
}

#[inline(always)]
fn pack_word<S: Simd>(simd: S, cells: &[u8; 64], all_cells: &mut mask8x64<S>) -> (u64, u64) {
    let cells = u8x64::from_slice(simd, cells);
    let (meteor, ground) = (cells.simd_eq(METEOR), cells.simd_eq(GROUND));
    *all_cells &= meteor | ground | cells.simd_eq(AIR);
    (meteor.to_bitmask(), ground.to_bitmask())
}

/// Writes air, and over it the symbol of each layer where that has a bit. Each word gives 64 cells
/// of text, so the last may run past the row's end.
#[inline(always)]
pub fn unpack<S: Simd, const N: usize>(simd: S, layers: [(&[u64], u8); N], text: &mut [u8]) {
    let length = layers[0].0.len();
    let layers = layers.map(|(words, symbol)| (&words[..length], symbol));
    for (index, text) in text.as_chunks_mut::<64>().0[..length].iter_mut().enumerate() {
        let mut cells = u8x64::splat(simd, AIR);
        for (words, symbol) in layers {
            cells = mask8x64::from_bitmask(simd, words[index])
                .select(u8x64::splat(simd, symbol), cells);
        }
        cells.store_slice(text);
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
