//! Takes any exact cover, or a sudoku, to a checked verdict: seeds an engine, awaits its barrier, searches if it
//! stalls, and judges.
//!
//! ```
//! use sudonet_grid::{Puzzle, Rung, Verdict};
//! use sudonet_runner::{Engine, Options, RuleList, Search, Solver};
//!
//! # #[tokio::main(flavor = "current_thread")]
//! # async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let puzzle: Puzzle = "12..3..2.1...32.".parse()?;
//! let mut solver = Solver::new(puzzle.shape(), &Options::default())?;
//! assert!(matches!(solver.solve(&puzzle).await?.verdict, Verdict::Multiple(_)));
//! assert_eq!(solver.count(&puzzle, 1000).await?.to_string(), "2");
//!
//! // The engine, the rules and the search are separate choices.
//! let (mut on_worlds, mut nested) = (Options::default(), Options::default());
//! (on_worlds.engine, on_worlds.search) = (Engine::Worlds, Search::Worlds);
//! nested.rules = RuleList::Only(Rung::NestedNets.rules());
//! for options in [on_worlds, nested] {
//!     assert!(matches!(Solver::new(puzzle.shape(), &options)?.solve(&puzzle).await?.verdict, Verdict::Multiple(_)));
//! }
//! # Ok(())
//! # }
//! ```
//!
//! | What | Source |
//! |---|---|
//! | any [`Problem`](sudonet_grid::Problem): [`ProblemSolver`] | `problem_solver.rs` |
//! | plain sudoku, in grids: [`Solver`] | `solver.rs` |
//! | the choices, and which go together | `options.rs`, `engine.rs` |
//! | every engine as "marks in, outcome out" | `propagator.rs` |
//! | fork and backtrack | `search.rs`, `branch.rs` |
//! | search on worlds | `breadth.rs`, `plunge.rs` |
//! | from what was found to a checked verdict | `finding.rs` |

mod branch;
mod breadth;
mod engine;
mod error;
mod finding;
mod options;
mod plunge;
mod problem_solver;
mod propagator;
mod search;
mod solver;

pub use branch::Branch;
pub use engine::{Engine, Unsupported};
pub use error::Error;
pub use finding::Count;
pub use options::{Options, RuleList, Search, UnknownName};
pub use problem_solver::ProblemSolver;
#[doc(hidden)]
pub use propagator::mailbox_bounds;
pub use solver::Solver;
