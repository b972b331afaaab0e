//! The `sudonet` command: arguments, terminal and exit codes. The solving is in the libraries.

mod args;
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
mod pipe;
mod progress;
mod reading;
mod recording;
mod server_job;
mod stream;
mod subject;
mod values;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches};

use crate::commands::Cli;
use crate::exit::{Exit, GaveUp};

/// A network's set-up is mostly small allocations, and a batch frees on one thread what it
/// allocated on another.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let ended = run();
    interrupt::give_way();
    if server_job::is_job() {
        server_job::report_end(&ended);
    } else if let Err(error) = &ended {
        output::complain(&format!("{error:#}"));
    }
    let exit = match ended {
        Ok(exit) => exit,
        Err(error) if error.is::<GaveUp>() => Exit::Unsolved,
        Err(_) => Exit::Error,
    };
    ExitCode::from(exit as u8)
}

fn run() -> Result<Exit> {
    let matches = match Cli::command().try_get_matches() {
        Ok(matches) => matches,
        Err(usage) if server_job::is_job() => return Err(usage.into()),
        Err(usage) => usage.exit(),
    };
    overwrite::refuse(&matches)?;
    interrupt::listen();
    server_job::end_with_server();
    commands::run(Cli::from_arg_matches(&matches)?)
}
