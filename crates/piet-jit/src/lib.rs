//! Compiles the hot paths of a Piet program to native code, with Cranelift.
//!
//! ```
//! use gridfall_piet::{RunStatus, Machine, Picture, RunSettings};
//! use gridfall_piet_jit::Jit;
//!
//! // Pushes and pops for ever.
//! let picture = Picture::load(b"ld", &Default::default())?;
//! let machine = Machine::new(&picture, RunSettings::default(), std::io::empty(), std::io::sink());
//! assert_eq!(machine.with_compiler(Jit::new()).run(1_000_000)?, RunStatus::OutOfSteps);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Each segment becomes a small function, which jumps to the next through a table. So a segment is
//! compiled once, when it turns hot, and the others need not change.

mod lower;
mod native;

use gridfall_piet::segment::{Compiler, Node, Segment, Window};

use self::native::Native;

/// A compiler for one [`Machine`](gridfall_piet::Machine).
pub struct Jit {
    compile_threshold: u32,
    /// Setting up takes longer than most programs run, so it waits for the first hot segment.
    native: Option<Result<Native, JitUnavailable>>,
}

/// Native code cannot be made or run on this system.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("native code cannot be run here: {0}")]
pub struct JitUnavailable(String);

impl Jit {
    /// Compiles a segment once interpreting it has cost about as much as compiling will. Where native
    /// code cannot be run, the machine goes on interpreting.
    pub fn new() -> Self {
        Self { compile_threshold: 10_000, native: None }
    }

    /// Compiles each segment after this many `runs`, and fails now if it could not.
    pub fn eager(runs: u32) -> Result<Self, JitUnavailable> {
        Ok(Self { compile_threshold: runs.max(1), native: Some(Ok(Native::new()?)) })
    }
}

impl Default for Jit {
    fn default() -> Self {
        Self::new()
    }
}

impl Compiler for Jit {
    fn compile_threshold(&self) -> u32 {
        self.compile_threshold
    }

    fn compile(&mut self, segments: &[(Node, &Segment)]) -> Result<(), String> {
        let native = self.native.get_or_insert_with(Native::new);
        let native = native.as_mut().map_err(|error| error.to_string())?;
        native.compile(segments).map_err(|error| error.to_string())
    }

    fn run(&mut self, node: Node, window: &mut Window<'_>, fuel: &mut u64) -> Node {
        match &self.native {
            Some(Ok(native)) => native.run(node, window, fuel),
            _ => node,
        }
    }
}

impl JitUnavailable {
    fn because(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}

/// The earlier name of [`JitUnavailable`].
#[deprecated = "renamed to `JitUnavailable`"]
pub type Unavailable = JitUnavailable;
