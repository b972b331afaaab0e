//! The bounds on what is held in memory. docs/formats.md states each.

/// Bytes in a line, a table row, a JSON record or an XML tag.
pub(crate) const BYTES: usize = 1 << 20;

/// Levels of JSON or XML.
pub(crate) const NESTING: usize = 32;

/// Characters kept of a label.
pub(crate) const LABEL: usize = 200;

/// Bytes in one row of a grid. A row of 25×25 pencil marks takes about 750.
pub(crate) const ROW_BYTES: usize = 2048;

/// Rows held back to see whether they divide into whole grids.
pub(crate) const HELD_ROWS: usize = 9000;

/// Lines in one row of a table, whose quoted fields may hold line breaks.
pub(crate) const ROW_LINES: u64 = 200;

/// Bytes of DLX text, and its options. Each option becomes a task.
pub(crate) const DLX_BYTES: usize = 8 << 20;
pub(crate) const DLX_OPTIONS: usize = 200_000;

/// Records of JSON or XML held back to see what the rest of the document says about them.
pub(crate) const HELD_RECORDS: usize = 10_000;

/// Unread parts of one record that are listed by name.
pub(crate) const UNREAD_PARTS: usize = 32;
