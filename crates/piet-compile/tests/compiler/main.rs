//! Tests of the compiler through its public API.

mod assembly;
mod cpython;
mod differential;
mod errors;
mod pictures;
mod random_programs;
mod support;
