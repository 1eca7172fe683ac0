//! The rules of Tsu, the solver and the links, against plain twins and damaged input.

mod kernel;
mod plain;
mod random;
mod share_urls;
mod solver;
