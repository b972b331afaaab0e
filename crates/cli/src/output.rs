//! Standard output and standard error, and the ways in which they end a run.

use std::io::{self, Write};
use std::process;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use sudonet_formats::printable;

/// The shell's code for a run that SIGINT ended.
pub(crate) const INTERRUPTED: i32 = 130;

/// Held while records are being written, so that Ctrl-C can wait for a whole one.
static WRITING: Mutex<()> = Mutex::new(());

/// Standard output, except that a closed pipe ends the run at once and quietly: whoever closed it
/// has all that they wanted, and a search might go on for hours.
pub(crate) struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let _writing = WRITING.lock().unwrap_or_else(PoisonError::into_inner);
        let mut stdout = io::stdout().lock();
        match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => process::exit(0),
            written => written.map(|()| bytes.len()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Writes whole records.
pub(crate) fn print(records: impl AsRef<[u8]>) -> Result<()> {
    Stdout.write_all(records.as_ref()).context("cannot write the output")
}

/// Makes Ctrl-C wait for the write in progress, then `tidy` and exit. A second one does not wait.
pub(crate) fn finish_writing_on_interrupt(tidy: impl Fn() + Clone + Send + 'static) {
    let mut is_first = true;
    // Without a handler Ctrl-C still ends the run, so there is nothing to report.
    _ = ctrlc::set_handler(move || {
        if !std::mem::take(&mut is_first) {
            process::exit(INTERRUPTED);
        }
        let tidy = tidy.clone();
        std::thread::spawn(move || {
            tidy();
            let _writing = WRITING.lock();
            process::exit(INTERRUPTED);
        });
    });
}

/// A line on standard error. If that is closed there is nobody to tell.
pub(crate) fn remark(line: &str) {
    _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

pub(crate) fn complain(problem: &str) {
    remark(&format!("sudonet: {}", printable(problem)));
}

/// A count with commas, as in `5,832`.
pub(crate) fn grouped(count: u64) -> String {
    indicatif::HumanCount(count).to_string()
}
