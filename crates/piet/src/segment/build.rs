//! Making a segment, by taking steps on a stack of names instead of numbers.

use std::collections::VecDeque;

use super::{Arithmetic, Exit, Node, Operation, Segment, Value};
use crate::graph::{Graph, State};
use crate::{Command, Dialect};

const LONGEST: u32 = 1024;
/// A deeper roll would cost more to load and store than to do.
const DEEPEST_RENAMING: i64 = 24;
/// Leaves room for all that the last command and the stores may need.
const MOST_REGISTERS: usize = 128;

/// A value on the stack of names.
#[derive(Clone, Copy, PartialEq)]
enum Name {
    /// What lay at this offset when the segment began.
    Slot(i32),
    Value(Value),
}

struct Builder {
    stack: VecDeque<Name>,
    /// For each register, whether it can only be 0 or 1.
    is_flag: Vec<bool>,
    segment: Segment,
}

/// The segment from `start`, unless its first step is one that only a plain step can take.
pub(super) fn segment(
    graph: &mut Graph,
    start: State,
    dialect: Dialect,
    mut node: impl FnMut(State) -> Node,
) -> Option<Segment> {
    let (mut builder, mut state) = (Builder::new(), start);
    while !builder.is_full()
        && let Some(step) = graph.next_move(state)
    {
        let mut next = step.next;
        match step.command {
            None => {}
            Some(Command::Push) => match i32::try_from(step.size) {
                Ok(size) => builder.push(constant(size)),
                Err(_) => break,
            },
            Some(Command::Pop) => drop(builder.pop_name()),
            Some(Command::Duplicate) => {
                let top = builder.pop_name();
                builder.stack.extend([top, top]);
            }
            Some(Command::Not) => {
                let value = builder.pop();
                builder.calculate(Arithmetic::Equal, value, constant(0));
            }
            Some(Command::Roll) => {
                if let Err([depth, count]) = builder.roll() {
                    let (before, after) = (node(state), node(next));
                    return Some(builder.finish(Exit::Roll { depth, count, before, after }));
                }
            }
            Some(command @ (Command::Pointer | Command::Switch)) => {
                let (value, mask) = builder.steering(command, dialect);
                let Some(known) = value.known() else {
                    let targets = [0, 1, 2, 3]
                        .map(|times| node(next.steered(command, times & i64::from(mask))));
                    builder.segment.steps += 1;
                    return Some(builder.finish(Exit::Branch { value, mask, targets }));
                };
                next = next.steered(command, known);
            }
            Some(Command::InNumber | Command::InChar | Command::OutNumber | Command::OutChar) => {
                break;
            }
            Some(command) => {
                let arithmetic = Arithmetic::of(command, dialect);
                if arithmetic.divides() && builder.stack.back() == Some(&Name::Value(constant(0))) {
                    break;
                }
                let (right, left) = (builder.pop(), builder.pop());
                builder.calculate(arithmetic, left, right);
            }
        }
        builder.count_step();
        state = next;
        if state == start {
            break;
        }
    }
    (builder.segment.steps > 0).then(|| builder.finish(Exit::Jump(node(state))))
}

fn constant(constant: i32) -> Value {
    Value { register: 0, constant }
}

impl Builder {
    fn new() -> Self {
        let (loads, operations, stores, exit) = (Vec::new(), Vec::new(), Vec::new(), Exit::Jump(0));
        let segment =
            Segment { steps: 0, needs: 0, grows: 0, loads, operations, stores, shift: 0, exit };
        Self { stack: VecDeque::new(), is_flag: vec![true], segment }
    }

    fn is_full(&self) -> bool {
        self.segment.steps >= LONGEST
            || self.is_flag.len() + self.segment.needs as usize >= MOST_REGISTERS
    }

    fn count_step(&mut self) {
        self.segment.steps += 1;
        self.segment.grows =
            self.segment.grows.max((self.stack.len() as u32).saturating_sub(self.segment.needs));
    }

    fn push(&mut self, value: Value) {
        self.stack.push_back(Name::Value(value));
    }

    /// Makes sure that the top `depth` values have names.
    fn reach(&mut self, depth: usize) {
        while self.stack.len() < depth {
            self.segment.needs += 1;
            self.stack.push_front(Name::Slot(-(self.segment.needs as i32)));
        }
    }

    fn pop_name(&mut self) -> Name {
        self.reach(1);
        self.stack.pop_back().expect("it has just been reached")
    }

    fn pop(&mut self) -> Value {
        let name = self.pop_name();
        self.load(name)
    }

    fn load(&mut self, name: Name) -> Value {
        let offset = match name {
            Name::Value(value) => return value,
            Name::Slot(offset) => offset,
        };
        let loaded = self.segment.loads.iter().find(|load| load.1 == offset).map(|load| load.0);
        let register = loaded.unwrap_or_else(|| {
            let register = self.new_register(false);
            self.segment.loads.push((register, offset));
            register
        });
        Value { register, constant: 0 }
    }

    fn new_register(&mut self, is_flag: bool) -> u8 {
        self.is_flag.push(is_flag);
        u8::try_from(self.is_flag.len() - 1).expect("a segment ends before its registers do")
    }

    fn calculate(&mut self, arithmetic: Arithmetic, left: Value, right: Value) {
        let folded =
            left.known().zip(right.known()).and_then(|(left, right)| arithmetic.apply(left, right));
        let value = folded
            .and_then(|folded| i32::try_from(folded).ok())
            .map(constant)
            .unwrap_or_else(|| {
                let result = self.new_register(arithmetic.compares());
                self.segment.operations.push(Operation { arithmetic, result, left, right });
                Value { register: result, constant: 0 }
            });
        self.push(value);
    }

    /// Renames the values, or else leaves the depth and the count on top and gives them back.
    fn roll(&mut self) -> Result<(), [Value; 2]> {
        let (count, depth) = (self.pop(), self.pop());
        let (Some(depth @ 0..=DEEPEST_RENAMING), Some(count)) = (depth.known(), count.known())
        else {
            self.stack.extend([depth, count].map(Name::Value));
            return Err([depth, count]);
        };
        self.reach(depth as usize);
        let base = self.stack.len() - depth as usize;
        self.stack.make_contiguous()[base..].rotate_right(count.rem_euclid(depth.max(1)) as usize);
        Ok(())
    }

    /// Pops what `pointer` or `switch` takes. Gives it with the mask of its bits that matter.
    fn steering(&mut self, command: Command, dialect: Dialect) -> (Value, u8) {
        let mut value = self.pop();
        let is_flag = self.is_flag[usize::from(value.register)];
        if dialect == Dialect::Npiet {
            // There a negative value counts as 0.
            self.calculate(Arithmetic::Greater, value, constant(0));
            let is_positive = self.pop();
            self.calculate(Arithmetic::Multiply, value, is_positive);
            value = self.pop();
        }
        (value, if command == Command::Switch || is_flag { 1 } else { 3 })
    }

    fn finish(mut self, exit: Exit) -> Segment {
        let names = std::mem::take(&mut self.stack);
        let bottom = -(self.segment.needs as i32);
        self.segment.shift = bottom + names.len() as i32;
        for (offset, name) in
            (bottom..).zip(names).filter(|&(offset, name)| name != Name::Slot(offset))
        {
            let value = self.load(name);
            self.segment.stores.push((offset, value));
        }
        Segment { exit, ..self.segment }
    }
}
