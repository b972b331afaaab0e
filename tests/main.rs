//! End-to-end tests of the `sudonet` binary.

mod analysing;
mod budgets;
mod coaching;
mod covers;
mod destination;
mod experiments;
mod generating;
mod hardest;
mod harness;
mod jobs;
#[cfg(unix)]
mod manual;
#[cfg(target_os = "linux")]
mod pipes;
mod printing;
mod reading;
mod saved;
mod solve;
mod tools;
mod tracing;
mod variants;
