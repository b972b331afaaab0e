//! One step of an explanation, and the ways to write it out.
//!
//! This crate finds no steps. `sudonet-coach` finds the easiest ones for a player, and
//! `sudonet-trace` reads them from the messages of a recorded run. Both give a [`Step`].
//!
//! | What | Source |
//! |---|---|
//! | a step | `step.rs` |
//! | its name | `technique.rs` |
//! | its paragraph | `prose.rs` |
//! | its JSON, for the command line and for the replay page | `json.rs` |

mod json;
mod prose;
mod step;
mod technique;

pub use json::mark_names;
pub use prose::paragraph;
pub use step::{Arrow, Line, Source, Step};
pub use technique::Technique;
