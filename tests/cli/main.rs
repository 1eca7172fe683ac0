//! End-to-end tests: the real binary, with its output, messages and exit codes.

mod frame;
mod judge;
mod manual;
mod meteor;
mod piet;
mod puyo;
mod render;
mod support;
mod watch;
