//! The system allocator, except that running out of memory is an error message and not an abort.

#![allow(unsafe_code, reason = "a global allocator can only be implemented with `unsafe`")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};
use std::process;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::error::{EXIT_LIMIT, EXIT_USAGE};

#[global_allocator]
static ALLOCATOR: ExitWhenFull = ExitWhenFull;

/// While this is set, a failed allocation is returned to its caller.
static CALLER_HANDLES_FAILURE: AtomicBool = AtomicBool::new(false);

/// Runs `work`, which allocates with `try_reserve` and reports a lack of memory itself.
pub fn with_fallible_allocation<T>(work: impl FnOnce() -> T) -> T {
    let previous = CALLER_HANDLES_FAILURE.swap(true, Relaxed);
    let result = work();
    CALLER_HANDLES_FAILURE.store(previous, Relaxed);
    result
}

/// Set while a user's program runs. A lack of memory is then a limit that the program has reached,
/// and not a fault of the input.
static IS_RUNNING_PROGRAM: AtomicBool = AtomicBool::new(false);

/// Calls `run`, during which a lack of memory gives the exit code of a limit.
pub fn with_out_of_memory_as_limit<T>(run: impl FnOnce() -> T) -> T {
    let previous = IS_RUNNING_PROGRAM.swap(true, Relaxed);
    let result = run();
    IS_RUNNING_PROGRAM.store(previous, Relaxed);
    result
}

struct ExitWhenFull;

// SAFETY: every method passes its arguments to `System` and returns that result, or else ends the
// process without unwinding.
unsafe impl GlobalAlloc for ExitWhenFull {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller meets the same contract for `System`.
        exit_if_null(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller meets the same contract for `System`.
        exit_if_null(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        // SAFETY: the caller meets the same contract for `System`, which allocated `block`.
        exit_if_null(unsafe { System.realloc(block, layout, new_size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller meets the same contract for `System`, which allocated `block`.
        unsafe { System.dealloc(block, layout) }
    }
}

#[inline]
fn exit_if_null(block: *mut u8) -> *mut u8 {
    if block.is_null() && !CALLER_HANDLES_FAILURE.load(Relaxed) {
        let (message, code) = match IS_RUNNING_PROGRAM.load(Relaxed) {
            true => ("error: there is not enough memory for the program to go on\n", EXIT_LIMIT),
            false => ("error: there is not enough memory for this input\n", EXIT_USAGE),
        };
        // Standard error has no buffer, so this write allocates nothing.
        let _ = io::stderr().write_all(message.as_bytes());
        process::exit(code.into());
    }
    block
}
