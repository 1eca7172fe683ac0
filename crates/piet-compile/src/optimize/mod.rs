//! Passes that make integer code smaller, and ready for stack allocation.

mod call_graph;
mod costs;
mod fold;
mod globals;
mod inline;
mod shared_text;
mod signs;

pub use self::call_graph::routines_using_heap;
use crate::integer_code::Program;

pub fn optimize(program: &mut Program) {
    fold::simplify(program);
    inline::inline_calls(program);
    fold::simplify(program);
    shared_text::share_repeated_lines(program);
    signs::specialize(program);
    fold::simplify(program);
    call_graph::remove_uncalled(program);
    globals::pass_as_arguments(program);
}
