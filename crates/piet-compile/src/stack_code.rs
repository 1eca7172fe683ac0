//! Stack code: Piet's commands, with pushes of any integer and output of whole strings.

use dashu_int::IBig;
use gridfall_piet::Command;

use crate::code::Code;

pub type StackCode = Code<StackOp>;

#[derive(Clone, Debug, PartialEq)]
pub enum StackOp {
    Push(IBig),
    /// Any command but `push`, `pointer` and `switch`.
    Command(Command),
    /// Writes the characters, and leaves the stack as it is.
    Print(String),
}

impl From<Command> for StackOp {
    fn from(command: Command) -> Self {
        Self::Command(command)
    }
}

impl StackCode {
    pub fn push(&mut self, value: impl Into<IBig>) {
        self.op(StackOp::Push(value.into()));
    }
}
