//! Puyo Puyo: a chain builder, a trial to measure bots by, and a puzzle generator.
