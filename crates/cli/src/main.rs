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
mod overwrite;
mod page;
mod partly_read;
mod pipe;
mod progress;
mod recording;
mod stream;
mod tally;
mod values;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches};

use crate::commands::Cli;
use crate::exit::Exit;

/// A network's set-up is mostly small allocations, and a batch frees on one thread what it
/// allocated on another.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let ended = run();
    interrupt::give_way();
    let exit = ended.unwrap_or_else(|error| {
        output::complain(&format!("{error:#}"));
        Exit::Error
    });
    ExitCode::from(exit as u8)
}

fn run() -> Result<Exit> {
    let matches = Cli::command().get_matches();
    overwrite::refuse(&matches)?;
    interrupt::listen();
    commands::end_with_server();
    commands::run(Cli::from_arg_matches(&matches)?)
}
