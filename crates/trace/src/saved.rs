//! Saved traces: JSON Lines, from a versioned header to an end record.

use std::io::{BufRead, Read, Write};

use serde::Deserialize;

use crate::audit::Audit;
use crate::header::{FORMAT, VERSION};
use crate::json::{self, Controls};
use crate::{Entry, Error, Sink};

/// Far above the longest real line, a header with the largest problem that a file may hold.
const LONGEST_LINE: u64 = 64 << 20;

/// Writes a trace that [`read_saved`] reads back.
#[derive(Debug)]
pub struct JsonWriter<W>(W);

impl<W: Write> JsonWriter<W> {
    /// A writer to `out`, which should be buffered.
    pub fn new(out: W) -> Self {
        Self(out)
    }
}

impl<W: Write> Sink for JsonWriter<W> {
    fn accept(&mut self, entry: Entry) -> Result<(), Error> {
        json::write(&mut self.0, &entry, Controls::Escaped)?;
        self.0.write_all(b"\n")?;
        if let Entry::End(_) = entry {
            self.0.flush()?;
        }
        Ok(())
    }
}

/// Whether a file that starts with these bytes is a saved trace, of any version.
pub fn is_saved(start: &[u8]) -> bool {
    let mut lines = start.split(|&byte| byte == b'\n');
    let first_line = String::from_utf8_lossy(lines.next().unwrap_or_default());
    first_line.trim_start_matches('\u{feff}').starts_with('{')
        && first_line.contains(&format!("\"{FORMAT}\""))
}

/// Gives a sink the entries of a saved trace, as it reads them, and returns it at the end.
///
/// ```
/// use sudonet_trace::{Entry, Error, read_saved};
///
/// let header = r#"{"type":"header","format":"sudonet-trace","version":1}"#;
/// let entries = read_saved(header.as_bytes(), Vec::<Entry>::new());
/// assert!(matches!(entries, Err(Error::Truncated(1))));
/// ```
pub fn read_saved<S: Sink>(mut input: impl BufRead, mut sink: S) -> Result<S, Error> {
    let mut line = Vec::new();
    let mut progress = Progress::default();
    let mut audit = Audit::default();
    while input
        .by_ref()
        .take(LONGEST_LINE)
        .read_until(b'\n', &mut line)?
        > 0
    {
        progress.lines += 1;
        let is_skipped = progress.lines > 1 && line.trim_ascii().is_empty();
        if !is_skipped {
            let entry = parse(&line, progress.lines)?;
            progress.admit(&entry)?;
            audit.check(&entry, progress.lines)?;
            sink.accept(entry)?;
        }
        line.clear();
    }
    if !progress.has_ended {
        return Err(Error::Truncated(progress.lines));
    }
    Ok(sink)
}

/// How much of a trace has been read.
#[derive(Default)]
struct Progress {
    lines: u64,
    messages: u64,
    has_ended: bool,
}

impl Progress {
    /// Counts the entry on the latest line, unless it is out of place there.
    fn admit(&mut self, entry: &Entry) -> Result<(), Error> {
        let line = self.lines;
        let damaged = |fault: &str| Err(Error::Damaged(line, fault.to_owned()));
        if self.has_ended {
            return damaged("it comes after the end record");
        }
        let is_header = matches!(entry, Entry::Header(_));
        if is_header != (line == 1) {
            return damaged("a trace has one header, on line 1");
        }
        match entry {
            Entry::Message(message) => {
                if message.causes.iter().any(|&cause| cause >= message.id) {
                    return damaged("a cause comes after its effect");
                }
                self.messages += 1;
            }
            Entry::End(end) => {
                if end.messages != self.messages {
                    return damaged(&format!(
                        "it counts {} messages, but there are {}",
                        end.messages, self.messages
                    ));
                }
                self.has_ended = true;
            }
            _ => {}
        }
        Ok(())
    }
}

fn parse(line: &[u8], number: u64) -> Result<Entry, Error> {
    /// All that a header of any version is sure to have.
    #[derive(Deserialize)]
    struct Versioned {
        version: u64,
    }

    let json = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    if number == 1
        && let Ok(Versioned { version }) = serde_json::from_slice(json)
        && version > VERSION
    {
        return Err(Error::Newer(version));
    }
    serde_json::from_slice(json).map_err(|error| why_unreadable(line, number, &error))
}

fn why_unreadable(line: &[u8], number: u64, error: &serde_json::Error) -> Error {
    if line.len() as u64 == LONGEST_LINE {
        return Error::Damaged(number, "it is longer than 64 MiB".to_owned());
    }
    if !line.ends_with(b"\n") {
        return Error::Truncated(number);
    }
    // The parser saw only this line, so its own line number would mislead. Its words may quote the
    // file, so they are escaped.
    let fault = error.to_string().replace("line 1 column", "column");
    Error::Damaged(number, fault.escape_debug().to_string())
}
