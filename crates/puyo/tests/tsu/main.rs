//! The rules of Tsu, the solver and the links, against plain twins and damaged input.

mod kernel;
mod links;
mod plain;
mod random;
mod solver;
