//! Text to puzzles, and results to text.
//!
//! | To | Use |
//! |---|---|
//! | Read a file, a stream or an argument, in any layout | [`Reader`] |
//! | Overrule its guesses | [`ReadOptions`], [`InputFormat`], [`Encoding`], [`Symbols`] |
//! | Read an exact cover, or a map of regions | [`read_dlx`], [`read_regions`] |
//! | See what was read | [`Record`], [`Source`], [`Position`], [`ClueName`] |
//! | See what went wrong | [`Warning`], [`Invalid`], [`ReadError`] |
//! | Word that for something other than a terminal | [`Complaint`], [`Advice`] |
//! | Write a puzzle with its rules | [`killer_string`], [`fpuzzles_json`] |
//! | Write a result | [`Format`], [`marks_line`], [`printable`], [`guard_formulas`] |
//! | Write the answers to a setter's questions | [`Analysis`], [`AnalysisFormat`] |
//!
//! Reading has four stages, each a folder in `read`. `bytes` decodes the input, `records` finds
//! where each record begins and ends, `notations` reads its cells and rules, and `puzzle` adds what
//! the text around it says.
//!
//! ```
//! use sudonet_formats::{Format, Reader};
//! use sudonet_grid::{Answer, Shape, Verdict};
//!
//! let text = "Monday\n1. .4\n.4 ..\n.. 4.\n4. .1\n";
//! let shape = Shape::with_side(4).unwrap();
//! let record = Reader::from_text(text, "week.txt", shape).next().unwrap()?;
//! assert_eq!(record.label.as_deref(), Some("Monday"));
//!
//! let grid = "1234341221434321".parse()?;
//! let answer = Answer::new(Verdict::Solved { grid, unique: false }, 1);
//! let mut out = Vec::new();
//! Format::Line.write(&mut out, &record, Some(&answer));
//! assert_eq!(out, b"1234341221434321\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod clue;
mod complaint;
mod error;
mod formula;
mod name_list;
mod notation;
mod options;
mod read;
mod record;
mod regions;
mod symbols;
mod variant_line;

mod write;

pub use analysis::{Analysis, Candidates, Clash, Findings, NamedClue, Redundancy};
pub use clue::ClueName;
pub use complaint::{Advice, Complaint};
pub use error::ReadError;
pub use formula::guard_formulas;
pub use notation::{Unwritable, fpuzzles_json, killer_string};
pub use options::{Encoding, InputFormat, ReadOptions};
pub use read::{Reader, decoded, looks_like_puzzle, read_dlx};
pub use record::{Invalid, Position, Record, Source, Warning, WarningKind};
pub use regions::read_regions;
pub use sudonet_grid::printable;
pub use symbols::Symbols;
pub use write::{AnalysisFormat, Format, UnknownFormat, Writable, marks_line};
pub use write::{MarginText, TextMargin, junction, marked_up};
