//! Standard output and standard error, and the ways in which they end a run.

use std::io::{self, Write};
use std::process;
use std::sync::LazyLock;

use anyhow::{Context, Result};
use same_file::Handle;
use sudonet_formats::Complaint;
use sudonet_grid::printable;

use crate::{interrupt, pipe, server_job};

static IS_PIPED: LazyLock<bool> =
    LazyLock::new(|| Handle::stdout().is_ok_and(|stdout| pipe::is_pipe(stdout.as_file())));

/// Standard output, except that a closed pipe ends the run at once and quietly: whoever closed it
/// has all that they wanted, and a search might go on for hours.
pub(crate) struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match write_whole(&mut io::stdout(), bytes, *IS_PIPED) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                interrupt::give_way();
                process::exit(0)
            }
            written => written.map(|()| bytes.len()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Writes bytes that an interrupt should not cut short.
pub(crate) fn write_whole(out: &mut impl Write, bytes: &[u8], is_pipe: bool) -> io::Result<()> {
    let _writing = interrupt::while_writing();
    if is_pipe {
        pipe::write_lines(out, bytes)?;
    } else {
        out.write_all(bytes)?;
    }
    out.flush()
}

/// Writes whole records.
pub(crate) fn print(records: impl AsRef<[u8]>) -> Result<()> {
    Stdout
        .write_all(records.as_ref())
        .context("cannot write the output")
}

/// A line on standard error. If that is closed there is nobody to tell.
pub(crate) fn remark(line: &str) {
    _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

/// Tells the user of a problem that comes with no advice.
pub(crate) fn complain(problem: &str) {
    tell(&Complaint::new(problem));
}

/// Tells the user of a problem. It may quote the input, so it is made safe for a terminal first.
pub(crate) fn tell(complaint: &Complaint) {
    if server_job::is_job() {
        server_job::report_warning(complaint);
    } else {
        remark(&format!("sudonet: {}", printable(&complaint.to_string())));
    }
}
