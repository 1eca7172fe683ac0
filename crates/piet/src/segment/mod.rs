//! Segments: the steps between two branches, as arithmetic on registers.
//!
//! Constants are folded, and `duplicate`, `pop` and constant rolls become mere renaming. A segment
//! changes nothing until all its arithmetic has succeeded, so it can always be given up and its
//! steps taken plainly. That is how every engine agrees on overflow, underflow and limits.
//!
//! This is what the interpreter and gridfall-piet-jit share. It is not a stable interface.

mod build;
mod interpret;
mod tiers;

pub use self::tiers::CompilerStats;
pub(crate) use self::tiers::SegmentCache;
pub use crate::arithmetic::Arithmetic;
pub use crate::stack::{SHALLOW, Window, roll_shallow};

/// A state at which a segment starts or ends, numbered from 0.
pub type Node = u32;

/// Offsets count from the height at which the segment starts, so the top value is at -1. All lie in
/// `-needs..grows`, and so does `shift`, which may also equal `grows`.
#[derive(Debug)]
#[non_exhaustive]
pub struct Segment {
    /// The steps that it takes, but for a final roll.
    pub steps: u32,
    /// How many values must be on the stack.
    pub needs: u32,
    /// How far the stack rises above its starting height at most.
    pub grows: u32,
    /// Registers, and the offsets that they are loaded from.
    pub loads: Vec<(u8, i32)>,
    /// The arithmetic, in order.
    pub operations: Vec<Operation>,
    /// Offsets, and what is stored there once the arithmetic has succeeded.
    pub stores: Vec<(i32, Value)>,
    /// How the stack's height changes.
    pub shift: i32,
    /// Where it goes next.
    pub exit: Exit,
}

/// A register plus a constant, of which one is zero: register 0 always holds 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the type's own line covers them")]
pub struct Value {
    pub register: u8,
    pub constant: i32,
}

/// `result = left arithmetic right`, where no register is written twice.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "the type's own line covers them")]
pub struct Operation {
    pub arithmetic: Arithmetic,
    pub result: u8,
    pub left: Value,
    pub right: Value,
}

/// How a segment ends.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "each variant's line covers its fields")]
pub enum Exit {
    /// To one node.
    Jump(Node),
    /// To the one of `targets` that `value & mask` picks.
    Branch { value: Value, mask: u8, targets: [Node; 4] },
    /// With a roll's depth and count on top. If the roll lies within the window and is no deeper
    /// than [`SHALLOW`], it is done as one more step, to `after`. Otherwise the run stops `before`.
    Roll { depth: Value, count: Value, before: Node, after: Node },
}

/// Turns segments into something faster than interpreting them.
pub trait Compiler: Send {
    /// How many runs of a segment cost about as much as compiling it.
    fn compile_threshold(&self) -> u32;

    /// Compiles the segments of some nodes.
    fn compile(&mut self, segments: &[(Node, &Segment)]) -> Result<(), String>;

    /// Runs compiled segments from `node` while they succeed and have more `fuel` than steps.
    /// Gives the node at which they stopped.
    fn run(&mut self, node: Node, window: &mut Window<'_>, fuel: &mut u64) -> Node;
}

impl Value {
    /// The value, if it is known without running the segment.
    pub fn known(self) -> Option<i64> {
        (self.register == 0).then_some(self.constant.into())
    }
}

impl Exit {
    /// The nodes that it may jump to.
    pub fn targets(&self) -> &[Node] {
        match self {
            Self::Jump(node) | Self::Roll { after: node, .. } => std::slice::from_ref(node),
            Self::Branch { targets, .. } => targets,
        }
    }
}
