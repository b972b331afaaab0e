//! What changes when the server of `sudonet play` has started this process as one of its jobs.
//!
//! A job runs an ordinary command, but sends its warnings and its end to the server as reports.

use std::error::Error;
use std::io::{self, Write};
use std::{process, thread};

use clap::error::ContextKind;
use sudonet_formats::{Complaint, Invalid, ReadError};
use sudonet_lab::Error as LabError;
use sudonet_play::{Failure, Leash, Report};

use crate::exit::{Exit, GaveUp};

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

pub(crate) fn report_warning(warning: &Complaint) {
    send(&Report::Warning(warning.clone()));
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

/// Tells errors apart by their types. Any that is not named here must have no flag in its words.
fn failure(error: &anyhow::Error) -> Failure {
    if let Some(failure) = error.downcast_ref::<Failure>() {
        return failure.clone();
    }
    if let Some(usage) = error.downcast_ref() {
        return usage_failure(usage);
    }
    if let Some(invalid) = error.downcast_ref::<Invalid>() {
        return Failure::Refused(invalid.complaint());
    }
    if let Some(GaveUp(complaint)) = error.downcast_ref() {
        return Failure::Refused(complaint.clone());
    }
    match error.downcast_ref() {
        Some(ReadError::NoPuzzle(_)) => return Failure::NoPuzzle,
        Some(unreadable) => return Failure::Refused(unreadable.complaint()),
        None => {}
    }
    match error.downcast_ref() {
        Some(LabError::Invalid(invalid)) => Failure::Refused(invalid.complaint()),
        Some(LabError::WorldsUntraceable | LabError::NoMessages(_)) => Failure::Untraceable,
        _ => Failure::Refused(Complaint::new(format!("{error:#}"))),
    }
}

fn usage_failure(usage: &clap::Error) -> Failure {
    let cause = match (usage.source(), usage.get(ContextKind::ValidValue)) {
        (Some(cause), _) => cause.to_string(),
        (None, Some(choices)) => format!("expected one of {choices}"),
        (None, None) => usage.kind().to_string(),
    };
    let Some(argument) = usage.get(ContextKind::InvalidArg) else {
        return Failure::Refused(Complaint::new(cause));
    };
    // clap names a flag as its help does: `--size <N>`.
    let argument = argument.to_string();
    let flag = argument.split(' ').next().unwrap_or_default();
    Failure::BadFlag {
        flag: flag.trim_start_matches('-').to_owned(),
        value: usage
            .get(ContextKind::InvalidValue)
            .map(ToString::to_string),
        cause,
    }
}
