//! Takes a sudoku, or any exact cover, to a checked verdict.
//!
//! A solver gives an engine the clues and waits until the rules have nothing more to say. If they
//! stall, it searches. Whatever solution comes back is checked before anybody sees it.
//!
//! ```
//! use sudonet_grid::{Puzzle, Rung, Status};
//! use sudonet_runner::{Count, Engine, Options, RuleList, Search, Solver};
//!
//! # #[tokio::main(flavor = "current_thread")]
//! # async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let puzzle: Puzzle = "12..3..2.1...32.".parse()?;
//! let mut solver = Solver::new(puzzle.shape(), &Options::default())?;
//! let answer = solver.solve(&puzzle).await?;
//! assert_eq!(answer.verdict.status(), Status::Multiple);
//! assert_eq!(solver.count(&puzzle, 1000).await?, Count::Exactly(2));
//!
//! // The engine, the rules and the search are separate choices.
//! let mut options = Options::default();
//! options.engine = Engine::Direct;
//! options.rules = RuleList::Only(Rung::Pairs.rules());
//! options.search = Search::None;
//! let answer = Solver::new(puzzle.shape(), &options)?.solve(&puzzle).await?;
//! assert_eq!(answer.verdict.status(), Status::Stalled);
//! # Ok(())
//! # }
//! ```
//!
//! | What | Source |
//! |---|---|
//! | any [`Problem`](sudonet_grid::Problem): [`ProblemSolver`]. Start here | `problem_solver.rs` |
//! | sudoku, in grids: [`Solver`] | `solver.rs` |
//! | the choices | `options.rs`, `engine.rs`, `branch.rs`, `names.rs` |
//! | which choices go together | `support.rs`, `unsupported.rs` |
//! | an engine as "marks in, outcome out" | `propagator.rs`, `pool.rs` |
//! | what a search is asked to do, and which search does it | `plan.rs`, `finder.rs` |
//! | fork and backtrack | `search.rs`, `tasks.rs`, `progress.rs`, `picker.rs` |
//! | search on worlds | `breadth.rs`, `job.rs`, `plunge.rs`, `networks.rs` |
//! | where to guess among constraints | `trouble.rs` |
//! | a layout that no grid fits | `layout.rs`, `blank.rs` |
//! | from what was found to a checked verdict, or a count | `judge.rs`, `count.rs` |

mod blank;
mod branch;
mod breadth;
mod count;
mod engine;
mod error;
mod finder;
mod job;
mod judge;
mod layout;
mod names;
mod networks;
mod options;
mod picker;
mod plan;
mod plunge;
mod pool;
mod problem_solver;
mod progress;
mod propagator;
mod search;
mod solver;
mod support;
mod tasks;
mod trouble;
mod unsupported;

pub use branch::Branch;
pub use count::Count;
pub use engine::Engine;
pub use error::Error;
pub use names::UnknownName;
pub use options::{Options, RuleList, Search};
pub use problem_solver::ProblemSolver;
pub use propagator::mailbox_bounds;
pub use solver::Solver;
pub use unsupported::Unsupported;
