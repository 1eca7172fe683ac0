//! The gridfall command line.
fn main() {}
