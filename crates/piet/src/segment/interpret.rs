//! Running a segment without native code.

use super::{Exit, Node, SHALLOW, Segment, Value, Window, roll_shallow};

pub(super) type Registers = [i64; 256];

impl Segment {
    /// Takes the segment's steps if it can, and gives the node that follows.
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
