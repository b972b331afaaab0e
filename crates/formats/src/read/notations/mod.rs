//! The third stage: the text of one record becomes a puzzle.
//!
//! | Notation | Module |
//! |---|---|
//! | one line of cells or of pencil marks | `runs` finds it, `whole` reads it, `beside` the rest |
//! | one row a line | `words` cuts a `row` into cells, `margins` trims, and `rows` reads the grid |
//! | a cell, in either of those | `cells` |
//! | a cell that is a JSON object | `json_cell` |
//! | OpenSudoku's saved game | `opensudoku` |
//! | those that carry their own rules | `variant` |
//! | other programs', which are refused by name | `foreign` |

mod beside;
pub(crate) mod cells;
pub(crate) mod foreign;
pub(crate) mod json_cell;
pub(crate) mod margins;
pub(crate) mod opensudoku;
pub(crate) mod row;
pub(crate) mod rows;
pub(crate) mod runs;
pub(crate) mod variant;
pub(crate) mod whole;
pub(crate) mod words;
