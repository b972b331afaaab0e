//! Holds the engines to each other and to the puzzles' solutions, on generated puzzles.

mod closure;
mod constraints;
mod fixtures;
mod search;
mod soak;
mod tools;
