//! What an INPUT argument stands for.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use sudonet_formats::{ReadError, Reader, Record, looks_like_puzzle, printable};
use sudonet_grid::Shape;

/// Enough of a first line to tell a saved trace by.
pub(crate) const SNIFF: u64 = 4096;

pub(crate) type Stream = Box<dyn Read + Send>;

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
        if inputs.is_empty() && io::stdin().is_terminal() {
            bail!("no input: give a file, a puzzle, or - to type puzzles; `sudonet demo` needs none");
        }
        Ok(if inputs.is_empty() { vec![Self::Stdin] } else { inputs })
    }

    pub(crate) fn new(argument: OsString) -> Self {
        match argument.to_str() {
            Some("-") => Self::Stdin,
            Some(text) if !Path::new(text).exists() && looks_like_puzzle(text) => Self::Text(text.to_owned()),
            _ => Self::File(argument.into()),
        }
    }

    pub(crate) fn name(&self) -> String {
        match self {
            Self::Stdin => "stdin".to_owned(),
            Self::File(path) => printable(&path.to_string_lossy()).into_owned(),
            Self::Text(_) => "argument".to_owned(),
        }
    }

    /// The path, if this is a file that can be read twice.
    pub(crate) fn regular_file(&self) -> Option<&Path> {
        match self {
            Self::File(path) if path.is_file() => Some(path),
            _ => None,
        }
    }

    /// The bytes, if this is a pipe or a terminal: something that can keep a reader waiting.
    pub(crate) fn stream(&self) -> Result<Option<Stream>, ReadError> {
        match self {
            Self::Stdin => Ok(Some(Box::new(io::stdin()))),
            Self::File(path) if path.exists() && !path.is_file() && !path.is_dir() => match File::open(path) {
                Ok(file) => Ok(Some(Box::new(file))),
                Err(error) => Err(ReadError::Io(self.name(), error)),
            },
            _ => Ok(None),
        }
    }

    /// Its records, or else the one error that says why there are none. A stream is read through `wrap`.
    pub(crate) fn records(
        &self,
        shape: Shape,
        wrap: impl FnOnce(Stream) -> Stream,
    ) -> impl Iterator<Item = Result<Record, ReadError>> {
        let reader = self.stream().and_then(|stream| match (stream, self) {
            (Some(stream), _) => Ok(Reader::new(wrap(stream), &self.name(), shape)),
            (None, Self::Text(text)) => Ok(Reader::from_text(text, &self.name(), shape)),
            (None, Self::File(path)) if holds_saved_trace(path) => {
                Err(ReadError::Io(self.name(), io::Error::other("is a saved trace, for `trace`, `explain` or `demo`")))
            }
            (None, Self::File(path)) => Reader::open(path, shape),
            (None, Self::Stdin) => Err(ReadError::NoPuzzle(self.name())),
        });
        let (reader, error) = reader.map_or_else(|error| (None, Some(Err(error))), |reader| (Some(reader), None));
        error.into_iter().chain(reader.into_iter().flatten())
    }
}

fn holds_saved_trace(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| BufReader::new(file.take(SNIFF)).read_until(b'\n', &mut start));
    read.is_ok() && sudonet_trace::is_saved(&start)
}
