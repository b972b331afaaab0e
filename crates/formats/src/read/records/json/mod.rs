//! Records in JSON and JSON Lines.
//!
//! `stream` takes the text apart into values that may be records. `search` finds the puzzles in
//! such a value, and `object` reads an object that has one under a usual key. `with_rules` reads
//! one that also has its rules as f-puzzles' JSON.

mod container;
mod grid_value;
pub(crate) mod json_line;
mod object;
mod search;
pub(crate) mod stream;
mod token;
mod with_rules;
