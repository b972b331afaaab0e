//! Puzzles, gathered into a page to print.
//!
//! | File | Job |
//! |---|---|
//! | `whole.rs` | the booklet itself, to which `generate` adds one entry at a time |
//! | `review.rs` | checks a user's own puzzles, and makes a booklet of them if all are sound |
//! | `card.rs` | what is printed of one puzzle |
//! | `rules.rs` | its rules in words |
//! | `drawing.rs` | its grid as SVG |
//! | `sheet.rs` | which puzzles share a sheet, and how large they are |
//! | `layout.rs` | the HTML and its style |

mod card;
mod drawing;
mod entry;
mod layout;
mod review;
mod rules;
mod sheet;
mod whole;

pub use self::entry::Entry;
pub use self::review::{Review, Reviewer};
pub use self::whole::Booklet;
