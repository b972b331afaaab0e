//! Results to text.
//!
//! `puzzle` and `problem` choose what each [`Format`] shows of a sudoku and of an exact cover.
//! `fields` writes JSON and CSV, `picture` draws grids, and `spelling` spells digits and marks.
//! `analysis` adds the answers to a setter's questions.

mod analysis;
mod fields;
mod format;
mod margin;
mod picture;
mod problem;
mod puzzle;
mod spelling;
mod walls;
mod writable;

pub use self::analysis::AnalysisFormat;
pub use self::format::{Format, UnknownFormat};
pub use self::margin::{MarginText, TextMargin};
pub use self::picture::marked_up;
pub use self::spelling::marks_line;
pub use self::walls::junction;
pub use self::writable::Writable;
