//! The `sudonet` command: arguments, terminal and exit codes. The solving is in the libraries.

mod args;
mod coaching;
mod commands;
mod destination;
mod exit;
mod faults;
mod geometry;
mod input;
mod interrupt;
mod logging;
mod output;
mod page;
mod progress;
mod recording;
mod stream;
mod tally;
mod values;

use std::process::ExitCode;

use clap::Parser;

use crate::exit::Exit;

/// A network's set-up is mostly small allocations, and a batch frees on one thread what it
/// allocated on another.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let exit = commands::run(commands::Cli::parse()).unwrap_or_else(|error| {
        output::complain(&format!("{error:#}"));
        Exit::Error
    });
    ExitCode::from(exit as u8)
}
