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
    let first_line = String::from_utf8_lossy(
        start
            .split(|&byte| byte == b'\n')
            .next()
            .unwrap_or_default(),
    );
    first_line.trim_start_matches('\u{feff}').starts_with('{')
        && first_line.contains(&format!("\"{FORMAT}\""))
}

/// Gives a sink the entries of a saved trace, as it reads them, and returns it at the end.
///
/// ```
/// use sudonet_trace::{Entry, Error, read_saved};
///
/// let header = r#"{"type":"header","format":"sudonet-trace","version":1}"#;
/// assert!(matches!(read_saved(header.as_bytes(), Vec::<Entry>::new()), Err(Error::Truncated(1))));
/// ```
pub fn read_saved<S: Sink>(mut input: impl BufRead, mut sink: S) -> Result<S, Error> {
    let (mut line, mut number, mut messages, mut ended) = (Vec::new(), 0, 0, false);
    let mut audit = Audit::default();
    loop {
        line.clear();
        if input
            .by_ref()
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut line)?
            == 0
        {
            return if ended {
                Ok(sink)
            } else {
                Err(Error::Truncated(number))
            };
        }
        number += 1;
        if number > 1 && line.trim_ascii().is_empty() {
            continue;
        }
        let entry = parse(&line, number)?;
        let fault = match &entry {
            _ if ended => Some("it comes after the end record".to_owned()),
            entry if matches!(entry, Entry::Header(_)) != (number == 1) => {
                Some("a trace has one header, on line 1".to_owned())
            }
            Entry::End(end) if end.messages != messages => Some(format!(
                "it counts {} messages, but there are {messages}",
                end.messages
            )),
            Entry::Message(message) if message.causes.iter().any(|&cause| cause >= message.id) => {
                Some("a cause comes after its effect".to_owned())
            }
            _ => None,
        };
        fault.map_or(Ok(()), |fault| Err(Error::Damaged(number, fault)))?;
        audit.check(&entry, number)?;
        messages += u64::from(matches!(entry, Entry::Message(_)));
        ended = matches!(entry, Entry::End(_));
        sink.accept(entry)?;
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
    serde_json::from_slice(json).map_err(|error| match line.last() {
        _ if line.len() as u64 == LONGEST_LINE => {
            Error::Damaged(number, "it is longer than 64 MiB".to_owned())
        }
        Some(b'\n') => Error::Damaged(
            number,
            error
                .to_string()
                .replace("line 1 column", "column")
                .escape_debug()
                .to_string(),
        ),
        _ => Error::Truncated(number),
    })
}
