//! The playground's module for Baekjoon's rules: which inputs are valid, and when two outputs are
//! the same. The page loads it when a problem's tool is first shown.

mod case;
mod output;
