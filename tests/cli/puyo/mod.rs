mod chain;
mod link;
mod sim;
mod solve;
