//! Records in plain text: one puzzle a line, or one row a line, with titles and maps between them.
//!
//! `line` says what one line is, and `assembler` hands it to the part that collects its kind:
//! `grids`, `titles`, `sections` or `map_lines`.

pub(crate) mod assembler;
mod block;
mod drawing;
mod grids;
pub(crate) mod line;
mod map_lines;
mod sections;
mod stray;
mod titles;
mod wording;
