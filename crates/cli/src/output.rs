//! Standard output and standard error, and the ways in which they end a run.

use std::io::{self, Write};
use std::process;

use anyhow::{Context, Result};
use serde_json::{Map, Value};
use sudonet_grid::printable;

use crate::interrupt;

/// Standard output, except that a closed pipe ends the run at once and quietly: whoever closed it
/// has all that they wanted, and a search might go on for hours.
pub(crate) struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let _whole = interrupt::defer();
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
    Stdout
        .write_all(records.as_ref())
        .context("cannot write the output")
}

/// A line on standard error. If that is closed there is nobody to tell.
pub(crate) fn remark(line: &str) {
    _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

pub(crate) fn complain(problem: &str) {
    remark(&format!("sudonet: {}", printable(problem)));
}

pub(crate) fn without_nulls(object: Value) -> Map<String, Value> {
    let Value::Object(mut fields) = object else {
        return Map::new();
    };
    fields.retain(|_, value| !value.is_null());
    fields
}

/// An object as a line of JSON, less the fields that do not apply.
pub(crate) fn json_line(object: Value) -> String {
    format!("{}\n", Value::Object(without_nulls(object)))
}
