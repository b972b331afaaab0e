//! The vocabulary that every sudonet crate shares. No async, no IO and no solving.
//!
//! | Idea | Types | Source |
//! |---|---|---|
//! | Any exact cover | [`Cover`], [`CandidateId`], [`GroupId`] | `cover/`, `ids.rs` |
//! | Declaring one | [`CoverBuilder`] | `builder.rs` |
//! | A constraint: its rule, its graph and its words | [`Automaton`], [`Diagram`], [`Statement`] | `diagram/` |
//! | A cover with its seeds | [`Problem`] | `problem.rs` |
//! | What is known of its candidates | [`Marks`] | `marks.rs` |
//! | Judging the end of a run | [`Outcome`], [`Contradiction`] | `outcome.rs` |
//! | Sudoku | [`Shape`], [`Grid`], [`Puzzle`] | `shape.rs`, `grid.rs`, `puzzle.rs` |
//! | Sudoku as a cover | [`Shape::cover`] | `sudoku.rs` |
//! | Killers, jigsaws and other variants | [`Variant`], [`Constraint`] | `variant/` |
//! | A puzzle's picture, and its rules in words | [`figure::Figure`] | `figure/` |
//! | What may be deduced | [`Rule`], [`Rules`], [`Rung`] | `rules.rs` |
//! | Where subsets and fish apply | [`Family`], [`Pattern`] | `family.rs` |
//! | A search's budget, and what it has found | [`search`] | `search.rs` |
//! | What a solve found | [`Answer`], [`Verdict`], [`ProblemVerdict`] | `verdict.rs` |
//! | The same in one word | [`Status`] | `status.rs` |
//! | What it cost | [`Stats`], [`Reason`] | `stats.rs` |
//! | The independent check of a solution | [`Puzzle::is_solved_by`] | `checker.rs` |
//! | A cover in a player's words | [`Layout`], [`Meaning`] | `layout/` |
//!
//! `cover/` and `variant/` depend on each other, through `builder.rs` and `layout/`. A variant
//! builds its cover, and the cover remembers that variant, because a run and its trace are given
//! only the cover and must still word and draw the puzzle. To break the circle, every caller would
//! have to pass the two side by side. Start with `cover/`, which only stores the variant and
//! its layout.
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

pub mod block;
mod builder;
mod checker;
mod cover;
pub mod diagram;
mod family;
pub mod figure;
mod grid;
mod ids;
mod layout;
mod lists;
mod marks;
mod outcome;
mod problem;
mod puzzle;
mod question;
mod rules;
pub mod search;
mod shape;
mod stats;
mod status;
mod sudoku;
mod text;
mod variant;
mod verdict;

pub use builder::{CoverBuilder, CoverError};
pub use cover::Cover;
pub use diagram::{Automaton, Diagram, Statement};
pub use family::{Family, Fit, Pattern, bits, fits};
pub use grid::{Grid, GridError};
pub use ids::{CandidateId, GroupId, GroupKind};
pub use layout::{Layout, Meaning};
pub use marks::Marks;
pub use outcome::{Contradiction, Outcome};
pub use problem::Problem;
pub use puzzle::Puzzle;
pub use question::Question;
pub use rules::{Rule, Rules, Rung, UnknownRule};
pub use shape::Shape;
pub use stats::{Reason, Stats};
pub use status::Status;
pub use text::{capitalised, caveat, counted, grouped, list, printable};
pub use variant::Tie;
pub use variant::{Constraint, Mention, Variant, VariantError, View};
pub use verdict::{Answer, AnyVerdict, Flaw, Limit, ProblemAnswer, ProblemVerdict, Verdict};
