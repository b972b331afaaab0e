//! The server behind `sudonet play`: a replay page, with a workbench for trying other puzzles.
//!
//! The server solves nothing itself. For each request it starts a *job*, which is the `sudonet`
//! binary in a process of its own. Ending that process ends all of its work, and frees its memory.
//!
//! | File | Holds |
//! |---|---|
//! | `server.rs` | [`Server`]: what each address answers, and who may ask |
//! | `runs.rs` | the latest runs |
//! | `page.rs` | [`write_page`]: the replay, with a player's path and mailbox bounds |
//! | `settings.rs` | [`Settings`]: the puzzle and the flags that a visitor has chosen |
//! | `job.rs` | how the server starts a job, and waits for it |
//! | `report.rs` | [`Report`]: how a job tells the server of its warnings and its end |
//! | `failure.rs` | [`Failure`]: why a job has no result |
//! | `leash.rs` | [`Leash`]: how a job knows that it is one, and when it must stop |
//! | `reading.rs` | [`Reading`]: what the workbench shows of a text before it is run |
//! | `findings.rs` | [`Findings`]: what it shows of an experiment |
//! | `wording.rs` | a job's errors and warnings, in the page's own words |
//! | `error.rs` | [`Error`] |
//! | `workbench.rs` | adds the workbench to a run's page |
//! | `workbench/` | the form, its scripts and its sample puzzles |

mod error;
mod failure;
mod findings;
mod job;
mod leash;
mod page;
mod reading;
mod report;
mod runs;
mod server;
mod settings;
mod wording;
mod workbench;

pub use error::Error;
pub use failure::{Failure, ImpliedSide};
pub use findings::Findings;
pub use leash::Leash;
pub use page::write_page;
pub use reading::Reading;
pub use report::Report;
pub use server::Server;
pub use settings::{Flag, MOST_TEXT_BYTES, Settings};
