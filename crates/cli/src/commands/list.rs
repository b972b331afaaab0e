//! `sudonet solve --all`

use anyhow::Result;
use sudonet_formats::Format;
use sudonet_lab::{Listed, Lister};
use sudonet_runner::Options;

use crate::args::Global;
use crate::exit::Exit;
use crate::input::Input;
use crate::output;
use crate::progress::{Progress, Total};

/// Takes one record at a time, since each solution is written as soon as it is found.
pub(super) fn run(
    inputs: &[Input],
    format: Format,
    options: Options,
    global: Global,
) -> Result<Exit> {
    let mut lister = Lister::new(global.shape, options, format)?;
    let progress = Progress::start(Total::Unknown, !global.quiet);
    let mut tell = |listed| print(listed, &progress, global.quiet);
    output::print(format.header())?;

    let mut exit = Exit::Success;
    for input in inputs {
        for item in input.items(global.shape, global.reading) {
            match item {
                Ok(item) => {
                    let severity = lister.list(item, &mut tell)?;
                    exit = exit.max(severity.into());
                }
                Err(unreadable) => {
                    progress.aside(|| output::complain(&unreadable.to_string()));
                    exit = Exit::Error;
                }
            }
        }
    }
    Ok(exit)
}

fn print(listed: Listed, progress: &Progress, quiet: bool) -> Result<()> {
    match listed {
        Listed::Solution { number, text } => {
            progress.print(&text)?;
            progress.reach(0, number, "solutions");
        }
        Listed::Invalid(text) => progress.print(&text)?,
        Listed::Complaint(complaint) => progress.aside(|| output::complain(&complaint)),
        // Even with `--quiet`, the user must learn that a list is incomplete.
        Listed::Summary { line, is_whole } => {
            if !is_whole || !quiet {
                progress.aside(|| output::remark(&line));
            }
        }
    }
    Ok(())
}
