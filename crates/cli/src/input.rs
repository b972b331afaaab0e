//! What an INPUT argument stands for, and the flags that say how to read it.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use sudonet_formats::{
    Encoding, InputFormat, Invalid, ReadError, ReadOptions, Reader, Record, Source, Symbols,
    decoded, looks_like_puzzle, read_dlx,
};
use sudonet_grid::{Constraint, Problem, Shape, Variant, printable};
use sudonet_play::Flag;

use crate::values::one_of;

/// Enough of a first line to tell a saved trace by.
pub(crate) const SNIFF: u64 = 4096;

pub(crate) type Stream = Box<dyn Read + Send>;

/// One record of an input.
pub(crate) enum Item {
    Sudoku(Record),
    Cover(Box<Record<Problem>>),
}

impl Item {
    pub(crate) fn source(&self) -> &Source {
        match self {
            Self::Sudoku(record) => &record.source,
            Self::Cover(record) => &record.source,
        }
    }

    pub(crate) fn problem(&self) -> Result<Problem, Invalid> {
        match self {
            Self::Sudoku(record) => record
                .puzzle
                .as_ref()
                .map(Problem::from)
                .map_err(Invalid::clone),
            Self::Cover(record) => record.puzzle.clone(),
        }
    }

    pub(crate) fn warnings(&self) -> impl Iterator<Item = String> {
        let warnings = match self {
            Self::Sudoku(record) => record.warnings(),
            Self::Cover(record) => record.warnings(),
        };
        warnings.iter().map(|warning| format!("warning: {warning}"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Syntax {
    Sudoku(InputFormat),
    Dlx,
}

const FORMATS: [(&str, Syntax); 6] = [
    ("line", Syntax::Sudoku(InputFormat::Line)),
    ("grid", Syntax::Sudoku(InputFormat::Grid)),
    ("table", Syntax::Sudoku(InputFormat::Table)),
    ("json", Syntax::Sudoku(InputFormat::Json)),
    ("xml", Syntax::Sudoku(InputFormat::Xml)),
    ("dlx", Syntax::Dlx),
];

const SYMBOLS: [(&str, Symbols); 6] = [
    ("1-G", Symbols::Usual),
    ("0-F", Symbols::Hex),
    ("0-f", Symbols::LowerHex),
    ("A-P", Symbols::Letters),
    ("a-p", Symbols::LowerLetters),
    ("numbers", Symbols::Numbers),
];

#[derive(Args, Clone, Copy, Debug)]
pub(crate) struct Reading {
    /// The input's layout [default: dlx for a .dlx, .xc or .xcc file, otherwise told from its content]
    #[arg(long, value_name = "LAYOUT", global = true, value_parser = one_of(FORMATS))]
    input_format: Option<Syntax>,

    /// The input's encoding, such as windows-1252 or shift_jis [default: that of its byte order mark, or else UTF-8]
    #[arg(long, value_name = "LABEL", global = true, value_parser = encoding)]
    pub(crate) encoding: Option<Encoding>,

    /// How to write digits above 9×9; at 25×25 the letters run on [default: as the input does]
    #[arg(long, global = true, value_parser = one_of(SYMBOLS))]
    pub(crate) symbols: Option<Symbols>,

    /// The constraints of `--variant` and `--regions`.
    #[arg(skip)]
    pub(crate) added: &'static [Constraint],

    /// The values of `--ignore`.
    #[arg(skip)]
    pub(crate) ignore: &'static [String],
}

impl Reading {
    /// Refuses symbols that a small grid would not be written in.
    pub(crate) fn admit(self, shape: Shape) -> Result<()> {
        if shape.side() <= 9
            && !matches!(self.symbols, None | Some(Symbols::Usual | Symbols::Numbers))
        {
            bail!("--symbols is for grids above 9×9; give a larger --size");
        }
        Ok(())
    }

    /// The rules of an ordinary file, if they are other than plain sudoku's.
    pub(crate) fn variant(self, shape: Shape) -> Option<Variant> {
        Variant::new(shape, self.added.to_vec())
            .ok()
            .filter(|_| !self.added.is_empty())
    }

    /// The flags, by their long names, that read this input's text in the same way from a pipe.
    pub(crate) fn flags_for(self, input: &Input) -> Vec<Flag> {
        let syntax = if input.is_dlx(self) {
            Some(Syntax::Dlx)
        } else {
            self.input_format
        };
        let mut flags = Vec::new();
        for (name, known) in FORMATS {
            if syntax == Some(known) {
                flags.push(Flag::new("input-format", name));
            }
        }
        for (name, known) in SYMBOLS {
            if self.symbols == Some(known) {
                flags.push(Flag::new("symbols", name));
            }
        }
        flags
    }

    /// The options for bytes that are yet to be decoded.
    fn options(self) -> ReadOptions {
        let mut options = self.options_for_text();
        options.encoding = self.encoding;
        options
    }

    pub(crate) fn options_for_text(self) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.symbols = self.symbols;
        if let Some(Syntax::Sudoku(format)) = self.input_format {
            options.format = Some(format);
        }
        options
    }
}

fn encoding(label: &str) -> Result<Encoding, &'static str> {
    Encoding::for_label(label)
        .ok_or("expected a label such as utf-8, utf-16le, windows-1251 or shift_jis")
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
            bail!(
                "no input: give a file, a puzzle, or - to type puzzles; `sudonet demo` needs none"
            );
        }
        Ok(if inputs.is_empty() {
            vec![Self::Stdin]
        } else {
            inputs
        })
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

    pub(crate) fn is_dlx(&self, reading: Reading) -> bool {
        let has_ending = |path: &Path, known: &str| {
            path.extension()
                .is_some_and(|ending| ending.eq_ignore_ascii_case(known))
        };
        match (reading.input_format, self) {
            (None, Self::File(path)) => ["dlx", "xc", "xcc"]
                .iter()
                .any(|known| has_ending(path, known)),
            (format, _) => format == Some(Syntax::Dlx),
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

    /// Its records, or else the one error that says why there are none. A pipe or a terminal, which
    /// can keep a reader waiting, is read through `wrap`.
    pub(crate) fn items(
        &self,
        shape: Shape,
        reading: Reading,
        wrap: impl FnOnce(Stream) -> Stream,
    ) -> impl Iterator<Item = Result<Item, ReadError>> {
        let (mut reader, name) = (None, self.name());
        let refused = |cause: &str| Err(ReadError::Io(name.clone(), io::Error::other(cause)));
        // An argument is text already.
        let options = if let Self::Text(_) = self {
            reading.options_for_text()
        } else {
            reading.options()
        };
        let opened = self.bytes().and_then(|bytes| {
            let plain = match (self, self.regular_file()) {
                _ if self.is_dlx(reading) && !reading.added.is_empty() => {
                    return refused("DLX text has no grid for --variant or --regions");
                }
                _ if self.is_dlx(reading) => {
                    return read_dlx(wrap(bytes), &name, options).map(Some);
                }
                (Self::Text(text), _) => Reader::from_text(text, &name, shape),
                (_, Some(path)) if holds_saved_trace(path, reading.encoding) => {
                    return refused("is a saved trace, for `trace`, `explain` or `demo`");
                }
                (_, Some(path)) => Reader::open(path, shape)?,
                (_, None) => Reader::new(wrap(bytes), &name, shape),
            };
            reader = Some(
                plain
                    .with_options(options)
                    .with_constraints(reading.added)
                    .ignoring(reading.ignore),
            );
            Ok(None)
        });
        let first = opened
            .transpose()
            .map(|record| record.map(|record| Item::Cover(Box::new(record))));
        first.into_iter().chain(
            reader
                .into_iter()
                .flatten()
                .map(|record| record.map(Item::Sudoku)),
        )
    }
}

fn holds_saved_trace(path: &Path, encoding: Option<Encoding>) -> bool {
    let mut start = Vec::new();
    let text = File::open(path).map(|file| decoded(Box::new(file), encoding));
    let read = text.and_then(|text| BufReader::new(text.take(SNIFF)).read_until(b'\n', &mut start));
    read.is_ok() && sudonet_trace::is_saved(&start)
}
