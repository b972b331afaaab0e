//! End-to-end tests of the `sudonet` binary.

mod budgets;
mod coaching;
mod covers;
mod destination;
mod experiments;
mod hardest;
mod harness;
#[cfg(unix)]
mod manual;
#[cfg(target_os = "linux")]
mod pipes;
mod reading;
mod solve;
mod tools;
mod tracing;
mod variants;
