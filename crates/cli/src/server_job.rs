//! What changes when the server of `sudonet play` has started this process as one of its jobs.
//!
//! A job runs an ordinary command, but sends its warnings and its end to the server as reports.

use std::error::Error;
use std::io::{self, Write};
use std::{process, thread};

use clap::error::ContextKind;
use sudonet_formats::ReadError;
use sudonet_grid::printable;
use sudonet_play::{Failure, Leash, Report};

use crate::exit::Exit;

/// Whether this process is a job.
pub(crate) fn is_job() -> bool {
    Leash::of_this_process().is_some()
}

/// Makes a job end when its server does, and at its time limit.
pub(crate) fn end_with_server() {
    let Some(leash) = Leash::of_this_process() else {
        return;
    };
    thread::spawn(move || {
        if let Some(failure) = leash.wait() {
            send(&Report::Failed(failure));
        }
        process::exit(Exit::Error as i32)
    });
}

pub(crate) fn report_warning(warning: &str) {
    send(&Report::Warning(for_a_visitor(warning)));
}

pub(crate) fn report_end(ended: &anyhow::Result<Exit>) {
    match ended {
        Ok(_) => send(&Report::Finished),
        Err(error) => send(&Report::Failed(failure(error))),
    }
}

fn send(report: &Report) {
    let line = report.to_line() + "\n";
    // If this fails the server has gone, and nobody is left to tell.
    _ = io::stderr().write_all(line.as_bytes());
}

fn failure(error: &anyhow::Error) -> Failure {
    if let Some(ReadError::NoPuzzle(_)) = error.downcast_ref() {
        return Failure::NoPuzzle;
    }
    if let Some(usage) = error.downcast_ref() {
        return usage_failure(usage);
    }
    Failure::Refused(for_a_visitor(&format!("{error:#}")))
}

fn usage_failure(usage: &clap::Error) -> Failure {
    let flag = usage.get(ContextKind::InvalidArg);
    let value = usage.get(ContextKind::InvalidValue);
    let cause = match (usage.source(), usage.get(ContextKind::ValidValue)) {
        (Some(cause), _) => cause.to_string(),
        (None, Some(choices)) => format!("expected one of {choices}"),
        (None, None) => usage.kind().to_string(),
    };
    match (flag, value) {
        (Some(flag), Some(value)) => Failure::BadFlag {
            flag: flag.to_string(),
            value: printable(&value.to_string()).into_owned(),
            cause: printable(&cause).into_owned(),
        },
        (Some(flag), None) => Failure::Refused(for_a_visitor(&format!("{flag}: {cause}"))),
        (None, _) => Failure::Refused(for_a_visitor(&cause)),
    }
}

/// Makes control characters harmless, since a message may quote the visitor's own text.
fn for_a_visitor(message: &str) -> String {
    printable(message).into_owned()
}
