//! The last stage: a puzzle, and what stands around it, become a [`Record`](crate::Record).
//!
//! A notation gives a `parsed` puzzle or a `fault`, which a `draft` holds with its line and label.
//! `notes` collects what the titles and fields around it say. `admission` then settles its rules,
//! and `finish` makes the record.

pub(crate) mod admission;
pub(crate) mod draft;
pub(crate) mod fault;
pub(crate) mod fields;
mod finish;
mod harmless;
pub(crate) mod map;
pub(crate) mod named;
pub(crate) mod notes;
pub(crate) mod parsed;
pub(crate) mod prose;
pub(crate) mod values;
