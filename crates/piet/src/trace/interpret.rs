//! Running a trace without native code.

use super::{Exit, Node, SHALLOW, Trace, Value, Window};

pub(super) type Registers = [i64; 256];

impl Trace {
    /// Takes the trace's steps if it can, and gives the node that follows.
    #[inline]
    pub(super) fn interpret(
        &self,
        registers: &mut Registers,
        window: &mut Window<'_>,
        fuel: &mut u64,
    ) -> Option<Node> {
        let (slots, height) = (&mut *window.slots, *window.height);
        let fits = height - window.floor >= self.needs as usize
            && slots.len() - height >= self.grows as usize;
        if !fits || *fuel <= self.steps.into() {
            return None;
        }
        let place = |offset: i32| height.wrapping_add_signed(offset as isize);
        for &(register, offset) in &self.loads {
            registers[usize::from(register)] = slots[place(offset)];
        }
        for operation in &self.operations {
            let (left, right) = (read(registers, operation.left), read(registers, operation.right));
            registers[usize::from(operation.result)] = operation.arithmetic.apply(left, right)?;
        }
        for &(offset, value) in &self.stores {
            slots[place(offset)] = read(registers, value);
        }
        (*window.height, *fuel) = (place(self.shift), *fuel - u64::from(self.steps));

        match self.exit {
            Exit::Jump(node) => Some(node),
            Exit::Branch { value, mask, ref targets } => {
                Some(targets[(read(registers, value) & i64::from(mask & 3)) as usize])
            }
            Exit::Roll { depth, count, before, after } => {
                let (depth, end) = (read(registers, depth) as u64, *window.height - 2);
                if depth > SHALLOW.min(end - window.floor) as u64 {
                    return (self.steps > 0).then_some(before);
                }
                roll_shallow(&mut slots[end - depth as usize..end], read(registers, count));
                (*window.height, *fuel) = (end, *fuel - 1);
                Some(after)
            }
        }
    }
}

#[inline(always)]
fn read(registers: &Registers, value: Value) -> i64 {
    registers[usize::from(value.register)] + i64::from(value.constant)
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
