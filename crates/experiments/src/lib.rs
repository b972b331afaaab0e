//! Five experiments on sudonet's send-once actors, each with a transport of its own.
//!
//! They run on virtual time, from seeds, so a report repeats exactly. They use only the public API
//! of `sudonet-network`, so any of them can be copied as the start of your own.
//!
//! ```
//! use sudonet_experiments::{Experiment, PUZZLE, Setup, Value};
//! use sudonet_grid::{Problem, Puzzle};
//!
//! let puzzle: Puzzle = PUZZLE.parse()?;
//! let setup = Setup::new(&Problem::from(&puzzle))?.with_seeds(2)?;
//! let report = Experiment::Latency.run(&setup);
//! assert_eq!(report.rows[0].get("solved"), Some(&Value::Count(2)));
//! println!("{}", report.text());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Map
//!
//! | To | Use | Source |
//! |---|---|---|
//! | read an experiment | [`Experiment`] | the file of its name, such as `loss.rs` |
//! | see how time passes | | `clock.rs`, `delay.rs` |
//! | choose the puzzle and the seeds | [`Setup`] | `setup.rs` |
//! | show what was found | [`Report`], [`Row`], [`Chart`] | `report/` |
//!
//! Each experiment's file begins with `run`, which plays one seed. The rest sums the runs up.

mod clock;
mod delay;
mod error;
mod experiment;
mod latency;
mod loss;
mod mailboxes;
mod report;
mod restart;
mod setup;
mod termination;

pub use error::Error;
pub use experiment::Experiment;
pub use report::{Chart, Panel, Report, Row, Series, Value};
pub use setup::{PUZZLE, Setup};
