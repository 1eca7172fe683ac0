mod builder;
mod chain;
mod link;
mod puzzles;
mod sim;
mod solve;
