//! Segments in Cranelift's intermediate form.
//!
//! Every segment's function takes the frame, the stack's top, the fuel and its own node. It ends by
//! jumping to another, or by saving the top and the fuel and returning the node at which it stopped.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{self, AbiParam, Block, InstBuilder, MemFlagsData, Signature};
use cranelift_codegen::isa::CallConv;
use cranelift_frontend::FunctionBuilder;
use gridfall_piet::segment::{Arithmetic, Exit, Node, Operation, SHALLOW, Segment, Value};

use crate::native::Frame;

/// The bytes in a slot of the stack.
const SLOT: i32 = 8;

pub fn segment_signature() -> Signature {
    signature(CallConv::Tail, &[I64, I64, I64, I32], &[I32])
}

pub fn entry_signature(host: CallConv) -> Signature {
    signature(host, &[I64, I32], &[I32])
}

fn signature(call_conv: CallConv, params: &[ir::Type], returns: &[ir::Type]) -> Signature {
    let abi = |types: &[ir::Type]| types.iter().copied().map(AbiParam::new).collect();
    Signature { params: abi(params), returns: abi(returns), call_conv }
}

/// The way in from Rust.
pub fn entry(builder: &mut FunctionBuilder<'_>) {
    let [frame, node] = open(builder);
    let [top, fuel, table] =
        [offset_of!(Frame, top), offset_of!(Frame, fuel), offset_of!(Frame, table)]
            .map(|field| load(builder, frame, field as i32));
    let index = builder.ins().uextend(I64, node);
    let offset = builder.ins().imul_imm_s(index, i64::from(SLOT));
    let place = builder.ins().iadd(table, offset);
    let (code, callee) = (load(builder, place, 0), builder.import_signature(segment_signature()));
    let call = builder.ins().call_indirect(callee, code, &[frame, top, fuel, node]);
    let stopped = builder.inst_results(call)[0];
    builder.ins().return_(&[stopped]);
}

/// The way back, for every node that is not compiled.
pub fn stop(builder: &mut FunctionBuilder<'_>) {
    let [frame, top, fuel, node] = open(builder);
    leave(builder, frame, Place { top, fuel }, node);
}

pub fn segment(builder: &mut FunctionBuilder<'_>, node: Node, segment: &Segment, host: CallConv) {
    let [frame, top, fuel, _] = open(builder);
    let (head, give_up) = (builder.create_block(), builder.create_block());
    builder.ins().jump(head, &[top.into(), fuel.into()]);
    let [top, fuel] = [I64; 2].map(|word| builder.append_block_param(head, word));
    builder.switch_to_block(head);
    let (start, registers) = (Place { top, fuel }, [top; 256]);
    let mut lowering = Lowering { builder, frame, node, head, give_up, registers, host };

    lowering.check_room(segment, start);
    lowering.calculate(segment, top);
    let end = lowering.commit(segment, start);
    lowering.exit(segment.exit, end);
    lowering.stop_in(give_up, start, node);
}

#[derive(Clone, Copy)]
struct Place {
    top: ir::Value,
    fuel: ir::Value,
}

struct Lowering<'a, 'f> {
    builder: &'a mut FunctionBuilder<'f>,
    frame: ir::Value,
    node: Node,
    /// Where a segment that leads to itself goes on.
    head: Block,
    /// Stops at this segment's own node, with nothing changed.
    give_up: Block,
    registers: [ir::Value; 256],
    host: CallConv,
}

impl Lowering<'_, '_> {
    fn check_room(&mut self, segment: &Segment, Place { top, fuel }: Place) {
        let is_spent = self.builder.ins().icmp_imm_s(
            IntCC::UnsignedLessThanOrEqual,
            fuel,
            i64::from(segment.steps),
        );
        self.divert_if(is_spent, self.give_up);
        for (slots, limit, is_past) in [
            (-i64::from(segment.needs), offset_of!(Frame, floor), IntCC::SignedLessThan),
            (i64::from(segment.grows), offset_of!(Frame, ceiling), IntCC::SignedGreaterThan),
        ] {
            if slots != 0 {
                let (reach, limit) = (
                    self.builder.ins().iadd_imm_s(top, slots * i64::from(SLOT)),
                    self.field(limit),
                );
                let is_outside = self.builder.ins().icmp(is_past, reach, limit);
                self.divert_if(is_outside, self.give_up);
            }
        }
    }

    fn calculate(&mut self, segment: &Segment, top: ir::Value) {
        for &(register, offset) in &segment.loads {
            self.registers[usize::from(register)] = load(self.builder, top, offset * SLOT);
        }
        // One branch for all overflows keeps the function quick to compile.
        let mut overflows = Vec::new();
        for &operation in &segment.operations {
            let (result, overflow) = self.operation(operation);
            self.registers[usize::from(operation.result)] = result;
            overflows.extend(overflow);
        }
        if let Some(any) =
            overflows.into_iter().reduce(|any, next| self.builder.ins().bor(any, next))
        {
            self.divert_if(any, self.give_up);
        }
    }

    /// The result, and a flag if it may have overflowed.
    fn operation(
        &mut self,
        Operation { arithmetic, left, right, .. }: Operation,
    ) -> (ir::Value, Option<ir::Value>) {
        let (a, b) = (self.read(left), self.read(right));
        let (result, overflow) = match arithmetic {
            Arithmetic::Add => self.builder.ins().sadd_overflow(a, b),
            Arithmetic::Subtract => self.builder.ins().ssub_overflow(a, b),
            Arithmetic::Multiply => self.builder.ins().smul_overflow(a, b),
            Arithmetic::Greater => return (self.flag(IntCC::SignedGreaterThan, a, b), None),
            Arithmetic::Equal => return (self.flag(IntCC::Equal, a, b), None),
            Arithmetic::Divide | Arithmetic::Remainder | Arithmetic::Modulo => {
                if matches!(right.known(), None | Some(-1 | 0)) {
                    self.check_division(a, b);
                }
                return (self.divide(arithmetic, a, b), None);
            }
        };
        (result, Some(overflow))
    }

    fn flag(&mut self, condition: IntCC, a: ir::Value, b: ir::Value) -> ir::Value {
        let holds = self.builder.ins().icmp(condition, a, b);
        self.builder.ins().uextend(I64, holds)
    }

    /// The processor would trap on a divisor of 0, and on the least integer divided by -1.
    fn check_division(&mut self, dividend: ir::Value, divisor: ir::Value) {
        let is_least = self.builder.ins().icmp_imm_s(IntCC::Equal, dividend, i64::MIN);
        let bad_divisors = self.builder.ins().uextend(I64, is_least);
        let negated = self.builder.ins().ineg(divisor);
        let would_trap =
            self.builder.ins().icmp(IntCC::UnsignedLessThanOrEqual, negated, bad_divisors);
        self.divert_if(would_trap, self.give_up);
    }

    fn divide(
        &mut self,
        arithmetic: Arithmetic,
        dividend: ir::Value,
        divisor: ir::Value,
    ) -> ir::Value {
        if arithmetic == Arithmetic::Divide {
            return self.builder.ins().sdiv(dividend, divisor);
        }
        let rest = self.builder.ins().srem(dividend, divisor);
        if arithmetic == Arithmetic::Remainder {
            return rest;
        }
        let signs = self.builder.ins().bxor(rest, divisor);
        let signs_differ = self.builder.ins().sshr_imm_s(signs, 63);
        let correction = self.builder.ins().band(signs_differ, divisor);
        let corrected = self.builder.ins().iadd(rest, correction);
        self.builder.ins().select(rest, corrected, rest)
    }

    fn commit(&mut self, segment: &Segment, start: Place) -> Place {
        for &(offset, value) in &segment.stores {
            let value = self.read(value);
            self.builder.ins().store(MemFlagsData::trusted(), value, start.top, offset * SLOT);
        }
        self.advance(start, segment.shift, segment.steps)
    }

    fn exit(&mut self, exit: Exit, place: Place) {
        match exit {
            Exit::Jump(target) => self.jump(target, place),
            Exit::Branch { value, mask, targets } => {
                let value = self.read(value);
                self.branch(value, &targets[..=usize::from(mask)], place);
            }
            Exit::Roll { depth, count, before, after } => {
                let (depth, count) = (self.read(depth), self.read(count));
                let (rolled, too_deep) = (self.advance(place, -2, 1), self.builder.create_block());
                self.roll(rolled.top, depth, count, too_deep);
                self.jump(after, rolled);
                self.stop_in(too_deep, place, before);
            }
        }
    }

    /// Goes to one of 1, 2 or 4 `targets`, by the low bits of `value`.
    fn branch(&mut self, value: ir::Value, targets: &[Node], place: Place) {
        if let &[target] = targets {
            return self.jump(target, place);
        }
        let (lower, upper) = targets.split_at(targets.len() / 2);
        let blocks = [upper, lower].map(|targets| (self.builder.create_block(), targets));
        let is_upper = self.builder.ins().band_imm_s(value, lower.len() as i64);
        self.builder.ins().brif(is_upper, blocks[0].0, &[], blocks[1].0, &[]);
        for (block, targets) in blocks {
            self.builder.switch_to_block(block);
            self.branch(value, targets, place);
        }
    }

    fn roll(&mut self, end: ir::Value, depth: ir::Value, count: ir::Value, too_deep: Block) {
        let floor = self.field(offset_of!(Frame, floor));
        let bytes = self.builder.ins().isub(end, floor);
        let height = self.builder.ins().ushr_imm_s(bytes, i64::from(SLOT.ilog2()));
        let shallow = self.builder.ins().iconst(I64, SHALLOW as i64);
        let deepest = self.builder.ins().umin(height, shallow);
        let is_too_deep = self.builder.ins().icmp(IntCC::UnsignedGreaterThan, depth, deepest);
        self.divert_if(is_too_deep, too_deep);
        let callee = self.builder.import_signature(signature(self.host, &[I64; 3], &[]));
        let code = self.field(offset_of!(Frame, roll));
        self.builder.ins().call_indirect(callee, code, &[end, depth, count]);
    }

    fn jump(&mut self, target: Node, Place { top, fuel }: Place) {
        if target == self.node {
            self.builder.ins().jump(self.head, &[top.into(), fuel.into()]);
            return;
        }
        let table = self.field(offset_of!(Frame, table));
        let code = load(self.builder, table, target as i32 * SLOT);
        let node = self.builder.ins().iconst(I32, i64::from(target));
        let callee = self.builder.import_signature(segment_signature());
        self.builder.ins().return_call_indirect(callee, code, &[self.frame, top, fuel, node]);
    }

    fn stop_in(&mut self, block: Block, place: Place, node: Node) {
        self.builder.switch_to_block(block);
        self.builder.set_cold_block(block);
        let node = self.builder.ins().iconst(I32, i64::from(node));
        leave(self.builder, self.frame, place, node);
    }

    fn divert_if(&mut self, condition: ir::Value, block: Block) {
        let onward = self.builder.create_block();
        self.builder.ins().brif(condition, block, &[], onward, &[]);
        self.builder.switch_to_block(onward);
    }

    fn advance(&mut self, Place { top, fuel }: Place, slots: i32, steps: u32) -> Place {
        Place {
            top: self.builder.ins().iadd_imm_s(top, i64::from(slots * SLOT)),
            fuel: self.builder.ins().iadd_imm_s(fuel, -i64::from(steps)),
        }
    }

    fn read(&mut self, value: Value) -> ir::Value {
        match value.known() {
            Some(known) => self.builder.ins().iconst(I64, known),
            None => self.registers[usize::from(value.register)],
        }
    }

    fn field(&mut self, offset: usize) -> ir::Value {
        load(self.builder, self.frame, offset as i32)
    }
}

/// Begins a function, and gives its parameters.
fn open<const N: usize>(builder: &mut FunctionBuilder<'_>) -> [ir::Value; N] {
    let block = builder.create_block();
    builder.append_block_params_for_function_params(block);
    builder.switch_to_block(block);
    std::array::from_fn(|index| builder.block_params(block)[index])
}

fn leave(builder: &mut FunctionBuilder<'_>, frame: ir::Value, place: Place, node: ir::Value) {
    builder.ins().store(MemFlagsData::trusted(), place.top, frame, offset_of!(Frame, top) as i32);
    builder.ins().store(MemFlagsData::trusted(), place.fuel, frame, offset_of!(Frame, fuel) as i32);
    builder.ins().return_(&[node]);
}

fn load(builder: &mut FunctionBuilder<'_>, base: ir::Value, offset: i32) -> ir::Value {
    builder.ins().load(I64, MemFlagsData::trusted(), base, offset)
}
