//! End-to-end tests: the real binary, with its output, messages and exit codes.

mod frame;
mod meteor;
mod puyo;
mod support;
