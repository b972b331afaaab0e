//! The one reader, which tells the layout from the content.
//!
//! It has four stages, each in its own folder. A stage calls only those below it in this table,
//! except that `records` pulls its lines from `bytes`.
//!
//! | Stage | From | To |
//! |---|---|---|
//! | `bytes` | a stream in any encoding | lines of UTF-8 |
//! | `records` | lines | the text of each record, and the titles and fields around it |
//! | `notations` | the text of one record | its cells and rules |
//! | `puzzle` | all of that | a [`Record`](crate::Record) |
//!
//! `drafter` drives the first three, and has a fast path for a line of 81 digits and dots. `reader`
//! finishes its drafts, and is what callers hold.

mod argument;
mod bytes;
mod drafter;
mod limits;
mod notations;
mod puzzle;
mod reader;
mod records;

pub use self::argument::looks_like_puzzle;
pub use self::bytes::input::decoded;
pub(crate) use self::puzzle::map::{cells_by_key, characters};
pub use self::reader::Reader;
pub use self::records::dlx::read_dlx;
