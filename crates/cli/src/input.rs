//! What an INPUT argument stands for, and the flags that say how to read it.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use sudonet_formats::{
    Encoding, InputFormat, ReadError, ReadOptions, Reader, Record, Symbols, decoded, looks_like_puzzle, printable,
};
use sudonet_grid::Shape;

/// Enough of a first line to tell a saved trace by.
pub(crate) const SNIFF: u64 = 4096;

pub(crate) type Stream = Box<dyn Read + Send>;

const FORMATS: &[(&str, InputFormat)] = &[
    ("line", InputFormat::Line),
    ("grid", InputFormat::Grid),
    ("table", InputFormat::Table),
    ("json", InputFormat::Json),
    ("xml", InputFormat::Xml),
];

const SYMBOLS: &[(&str, Symbols)] = &[
    ("1-G", Symbols::Usual),
    ("0-F", Symbols::Hex),
    ("0-f", Symbols::LowerHex),
    ("A-P", Symbols::Letters),
    ("a-p", Symbols::LowerLetters),
    ("numbers", Symbols::Numbers),
];

#[derive(Args, Clone, Copy, Debug)]
pub(crate) struct Reading {
    /// The input's layout [default: told from its content]
    #[arg(long, value_name = "LAYOUT", global = true, value_parser = named(FORMATS))]
    input_format: Option<InputFormat>,

    /// The input's encoding, such as utf-16le or shift_jis [default: UTF-8, UTF-16 or Latin-1]
    #[arg(long, value_name = "LABEL", global = true, value_parser = encoding)]
    pub(crate) encoding: Option<Encoding>,

    /// How to write digits above 9×9; at 25×25 the letters run on [default: as the input does]
    #[arg(long, global = true, value_parser = named(SYMBOLS))]
    pub(crate) symbols: Option<Symbols>,
}

impl Reading {
    /// Refuses symbols that a small grid would not be written in.
    pub(crate) fn admit(self, shape: Shape) -> Result<()> {
        if shape.side() <= 9 && !matches!(self.symbols, None | Some(Symbols::Usual | Symbols::Numbers)) {
            bail!("--symbols is for grids above 9×9; give --size 16 or --size 25");
        }
        Ok(())
    }

    /// The options for bytes that are yet to be decoded.
    fn options(self) -> ReadOptions {
        let mut options = self.options_for_text();
        options.encoding = self.encoding;
        options
    }

    pub(crate) fn options_for_text(self) -> ReadOptions {
        let mut options = ReadOptions::default();
        (options.format, options.symbols) = (self.input_format, self.symbols);
        options
    }
}

fn named<T: Copy + Send + Sync + 'static>(values: &'static [(&str, T)]) -> impl TypedValueParser<Value = T> {
    let find = move |name: String| values.iter().find(|(known, _)| *known == name).map(|&(_, value)| value);
    PossibleValuesParser::new(values.iter().map(|&(name, _)| name)).try_map(move |name| find(name).ok_or("unknown"))
}

fn encoding(label: &str) -> Result<Encoding, &'static str> {
    Encoding::for_label(label).ok_or("expected a label such as utf-8, utf-16le, windows-1251 or shift_jis")
}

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
        reading: Reading,
        wrap: impl FnOnce(Stream) -> Stream,
    ) -> impl Iterator<Item = Result<Record, ReadError>> {
        let reader = self.stream().and_then(|stream| match (stream, self) {
            (Some(stream), _) => Ok(Reader::new(wrap(stream), &self.name(), shape).with_options(reading.options())),
            (None, Self::Text(text)) => {
                Ok(Reader::from_text(text, &self.name(), shape).with_options(reading.options_for_text()))
            }
            (None, Self::File(path)) if holds_saved_trace(path, reading.encoding) => {
                Err(ReadError::Io(self.name(), io::Error::other("is a saved trace, for `trace`, `explain` or `demo`")))
            }
            (None, Self::File(path)) => Ok(Reader::open(path, shape)?.with_options(reading.options())),
            (None, Self::Stdin) => Err(ReadError::NoPuzzle(self.name())),
        });
        let (reader, error) = reader.map_or_else(|error| (None, Some(Err(error))), |reader| (Some(reader), None));
        error.into_iter().chain(reader.into_iter().flatten())
    }
}

fn holds_saved_trace(path: &Path, encoding: Option<Encoding>) -> bool {
    let mut start = Vec::new();
    let text = File::open(path).and_then(|file| decoded(Box::new(file), encoding));
    let read = text.and_then(|text| BufReader::new(text.take(SNIFF)).read_until(b'\n', &mut start));
    read.is_ok() && sudonet_trace::is_saved(&start)
}
