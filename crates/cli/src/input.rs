//! What an INPUT argument stands for, and the records that it holds.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufReader, Cursor, IsTerminal, Read};
use std::iter;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use sudonet_formats::{Encoding, ReadError, Reader, decoded, looks_like_puzzle, read_dlx};
use sudonet_grid::{Shape, printable};
use sudonet_lab::Item;
use sudonet_play::Failure;
use sudonet_trace::Export;

use crate::reading::Reading;
use crate::server_job;

pub(crate) type Stream = Box<dyn Read + Send>;

/// The records of an input.
pub(crate) type Items = Box<dyn Iterator<Item = Result<Item, ReadError>>>;

#[derive(Clone, Debug)]
pub(crate) enum Input {
    Stdin,
    File(PathBuf),
    Text(String),
}

impl Input {
    /// No argument means standard input, unless that would just sit waiting at a terminal.
    pub(crate) fn all(arguments: impl IntoIterator<Item = OsString>) -> Result<Vec<Self>> {
        let inputs: Vec<Self> = arguments.into_iter().map(Self::new).collect();
        if !inputs.is_empty() {
            return Ok(inputs);
        }
        if io::stdin().is_terminal() {
            bail!(
                "no input: give a file, a puzzle, or - to type puzzles; `sudonet demo` needs none"
            );
        }
        Ok(vec![Self::Stdin])
    }

    /// The same, for a command that takes one input.
    pub(crate) fn only(argument: Option<OsString>) -> Result<Self> {
        Ok(Self::all(argument)?.remove(0))
    }

    pub(crate) fn new(argument: OsString) -> Self {
        match argument.to_str() {
            Some("-") => Self::Stdin,
            Some(text) if !Path::new(text).exists() && looks_like_puzzle(text) => {
                Self::Text(text.to_owned())
            }
            _ => Self::File(argument.into()),
        }
    }

    /// What goes before a line's number in a message.
    pub(crate) fn name(&self) -> String {
        match self {
            // A visitor typed into a form, and does not know that the text reached us on standard
            // input. With no name, a place reads `line 3`.
            Self::Stdin if server_job::is_job() => String::new(),
            Self::Stdin => "stdin".to_owned(),
            Self::File(path) => printable(&path.to_string_lossy()).into_owned(),
            Self::Text(_) => "argument".to_owned(),
        }
    }

    /// The name of its file, without the folder. One like `/dev/stdin` or `/dev/fd/63` says nothing
    /// of what the file holds, so it counts as none.
    pub(crate) fn file_name(&self) -> Option<String> {
        match self {
            Self::File(path) if !is_stream(path) => {
                let name = path.file_name()?.to_string_lossy();
                Some(printable(&name).into_owned())
            }
            _ => None,
        }
    }

    /// The path, if this is a file that can be read twice.
    pub(crate) fn regular_file(&self) -> Option<&Path> {
        match self {
            Self::File(path) if path.is_file() => Some(path),
            _ => None,
        }
    }

    pub(crate) fn is_dlx(&self, reading: Reading) -> bool {
        match self {
            Self::File(path) => reading.is_dlx(Some(path)),
            Self::Stdin | Self::Text(_) => reading.is_dlx(None),
        }
    }

    pub(crate) fn bytes(&self) -> Result<Stream, ReadError> {
        match self {
            Self::Stdin => Ok(Box::new(io::stdin())),
            Self::Text(text) => Ok(Box::new(Cursor::new(text.clone()))),
            Self::File(path) if path.is_dir() => Err(ReadError::Folder(self.name())),
            Self::File(path) => match File::open(path) {
                Ok(file) => Ok(Box::new(file)),
                Err(error) if error.kind() == io::ErrorKind::NotFound => {
                    Err(ReadError::Missing(self.name()))
                }
                Err(error) => Err(ReadError::Io(self.name(), error)),
            },
        }
    }

    /// Its records, or else the one error that says why there are none.
    pub(crate) fn items(&self, shape: Shape, reading: Reading) -> Items {
        self.items_through(|stream| stream, shape, reading)
    }

    /// The same, but a pipe or a terminal, which can keep a reader waiting, is read through `wrap`.
    pub(crate) fn items_through(
        &self,
        wrap: impl FnOnce(Stream) -> Stream,
        shape: Shape,
        reading: Reading,
    ) -> Items {
        match self.open(wrap, shape, reading) {
            Ok(items) => items,
            Err(unreadable) => Box::new(iter::once(Err(unreadable))),
        }
    }

    fn open(
        &self,
        wrap: impl FnOnce(Stream) -> Stream,
        shape: Shape,
        reading: Reading,
    ) -> Result<Items, ReadError> {
        let name = self.name();
        let bytes = self.bytes()?;
        let options = match self {
            Self::Text(_) => reading.options_for_text(),
            Self::Stdin | Self::File(_) => reading.options_for_bytes(),
        };
        if self.is_dlx(reading) {
            if !reading.added.is_empty() {
                return Err(self.refusal(&Failure::VariantOnDlx.to_string()));
            }
            let record = read_dlx(wrap(bytes), &name, options)?;
            return Ok(Box::new(iter::once(Ok(Item::Cover(Box::new(record))))));
        }

        let reader = if let Self::Text(text) = self {
            Reader::from_text(text, &name, shape)
        } else if let Some(path) = self.regular_file() {
            if holds_saved_trace(path, reading.encoding) {
                return Err(self.refusal("is a saved trace, for `trace`, `explain` or `demo`"));
            }
            Reader::open(path, shape)?
        } else {
            Reader::new(wrap(bytes), &name, shape)
        };
        let records = reader
            .with_options(options)
            .with_constraints(reading.added)
            .ignoring(reading.ignore);
        Ok(Box::new(records.map(|record| record.map(Item::Sudoku))))
    }

    fn refusal(&self, cause: &str) -> ReadError {
        ReadError::Io(self.name(), io::Error::other(cause))
    }
}

/// An input's name as the subject of a sentence.
pub(crate) fn called(name: &str) -> &str {
    if name.is_empty() { "the text" } else { name }
}

/// Whether a path names a device or a file descriptor, as a shell's `<(command)` does.
fn is_stream(path: &Path) -> bool {
    let Some(folder) = path.parent() else {
        return false;
    };
    let is_of_a_process = folder.starts_with("/proc") && folder.ends_with("fd");
    folder == Path::new("/dev") || folder == Path::new("/dev/fd") || is_of_a_process
}

fn holds_saved_trace(path: &Path, encoding: Option<Encoding>) -> bool {
    let Ok(file) = File::open(path) else {
        return false;
    };
    let text = BufReader::new(decoded(Box::new(file), encoding));
    sudonet_trace::peek(text).is_ok_and(|peeked| peeked.export == Some(Export::Saved))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name_of(path: &str) -> Option<String> {
        Input::File(path.into()).file_name()
    }

    #[test]
    fn a_stream_has_no_file_name() {
        for path in [
            "/dev/stdin",
            "/dev/fd/63",
            "/proc/self/fd/11",
            "/proc/4321/fd/0",
        ] {
            assert_eq!(name_of(path), None, "{path}");
        }
    }

    #[test]
    fn an_ordinary_file_has_its_name_in_any_folder() {
        for path in ["63", "fd/63", "dev/fd/63", "/dev/shm/63", "/home/fd/63"] {
            assert_eq!(name_of(path).as_deref(), Some("63"), "{path}");
        }
    }
}
