//! The part of the stack that segments work on.

/// The deepest roll that is done in place.
pub const SHALLOW: usize = 512;

/// The part of the stack that holds small integers only.
#[allow(missing_docs, reason = "`slots[floor..height]` are those values, and the rest is room")]
pub struct Window<'a> {
    pub slots: &'a mut [i64],
    pub floor: usize,
    pub height: &'a mut usize,
}

/// Buries the last of `values` under the rest, `count` times.
#[inline]
pub fn roll_shallow(values: &mut [i64], count: i64) {
    // Carrying a value along beats copying while the values are few, as they were only just stored.
    const FEW: usize = 24;
    let depth = values.len();
    let carry = |carried, value: &mut i64| std::mem::replace(value, carried);
    match *values {
        [] => {}
        [.., top] if count == 1 && depth <= FEW => _ = values.iter_mut().fold(top, carry),
        [.., top] if count == 1 => {
            values.copy_within(..depth - 1, 1);
            values[0] = top;
        }
        [bottom, ..] if count == -1 || count == depth as i64 - 1 => {
            if depth <= FEW {
                values.iter_mut().rfold(bottom, carry);
            } else {
                values.copy_within(1.., 0);
                values[depth - 1] = bottom;
            }
        }
        _ => values.rotate_right(count.rem_euclid(depth as i64) as usize),
    }
}
