//! The rules of Tsu, the solver and the readers, against plain twins and damaged input.

mod kernel;
mod obstacles;
mod pasted;
mod plain;
mod queue;
mod random;
mod share_urls;
mod sheets;
mod solver;
