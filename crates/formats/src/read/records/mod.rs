//! The second stage: finds where each record begins and ends.
//!
//! Each family of layouts has its own way: `text` for lines and drawn grids, `table`, `json`, `xml`
//! and `dlx`. A field of a table, JSON or XML may hold a puzzle in any layout of text, which
//! `field` reads.

pub(crate) mod dlx;
pub(crate) mod field;
pub(crate) mod json;
pub(crate) mod progress;
mod row_parser;
mod scopes;
pub(crate) mod table;
pub(crate) mod text;
pub(crate) mod xml;
