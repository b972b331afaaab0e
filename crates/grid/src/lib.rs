//! The vocabulary that every sudonet crate shares. No async, no IO and no solving.
//!
//! | Idea | Types |
//! |---|---|
//! | Any exact cover problem | [`Problem`], [`Cover`], [`CandidateId`], [`GroupId`] |
//! | What is known of its candidates | [`Marks`], [`Outcome`], [`Contradiction`] |
//! | Sudoku as one such cover | [`Shape`], [`Grid`], [`Puzzle`] |
//! | Killers, jigsaws and other variants, as more groups | [`Variant`], [`Constraint`] |
//! | What may be deduced | [`Rule`], [`Rules`], [`Rung`] |
//! | What a solve found, and its cost | [`ProblemAnswer`], [`ProblemVerdict`], [`Stats`]; as grids, [`Answer`] and [`Verdict`] |
//!
//! ```
//! use sudonet_grid::Puzzle;
//!
//! let puzzle: Puzzle = "1..4.4....4.4..1".parse()?;
//! let cover = puzzle.shape().cover();
//! assert_eq!((cover.candidates().len(), cover.groups().len()), (64, 64));
//! assert!(puzzle.is_solved_by(&"1234341221434321".parse()?));
//! # Ok::<(), sudonet_grid::GridError>(())
//! ```

#[doc(hidden)]
pub mod block;
mod builder;
mod caveat;
mod checker;
mod cover;
mod family;
mod grid;
mod layout;
mod marks;
mod outcome;
mod patterns;
mod phrases;
mod printable;
mod problem;
mod puzzle;
mod question;
mod rules;
mod shape;
mod stats;
mod status;
mod variant;
mod verdict;

pub use builder::{CoverBuilder, CoverError};
pub use caveat::caveat;
#[doc(hidden)]
pub use cover::GroupKind;
pub use cover::{CandidateId, Cover, GroupId};
pub use family::Pattern;
#[doc(hidden)]
pub use family::{Family, Fit, bits, fits};
pub use grid::{Grid, GridError};
#[doc(hidden)]
pub use layout::{Layout, Meaning};
pub use marks::Marks;
pub use outcome::{Contradiction, Outcome};
#[doc(hidden)]
pub use phrases::{counted, grouped, list};
#[doc(hidden)]
pub use printable::printable;
pub use problem::{Problem, ProblemAnswer, ProblemVerdict};
pub use puzzle::Puzzle;
#[doc(hidden)]
pub use question::Question;
pub use rules::{Rule, Rules, Rung, UnknownRule};
pub use shape::Shape;
pub use stats::{Reason, Stats};
pub use status::Status;
#[doc(hidden)]
pub use variant::Tie;
pub use variant::{Constraint, Variant, VariantError};
pub use verdict::{Answer, Flaw, Limit, Verdict};
