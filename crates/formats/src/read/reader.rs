//! The reader that callers hold: it opens an input, takes options, and yields finished records.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::{fmt, mem};

use sudonet_grid::{Constraint, Shape, printable};

use super::drafter::Drafter;
use super::puzzle::admission::Admission;
use crate::error::ReadError;
use crate::options::ReadOptions;
use crate::record::{Record, Source, WarningKind};

/// The records of one input, in order, in bounded memory.
///
/// A bad record is yielded in its place, and reading goes on. After a [`ReadError`] there is no
/// more.
///
/// ```
/// use sudonet_formats::Reader;
/// use sudonet_grid::Shape;
///
/// let text = "1..4.4....4.4..1 first\n1..4.4....4.4.. second\n";
/// let reader = Reader::new(text.as_bytes(), "a.txt", Shape::with_side(4).unwrap());
/// let records = reader.collect::<Result<Vec<_>, _>>()?;
/// assert!(records[0].puzzle.is_ok());
/// let invalid = records[1].puzzle.as_ref().unwrap_err();
/// assert_eq!(invalid.to_string(), "a.txt:2: the puzzle has 15 cells, not 16");
/// # Ok::<(), sudonet_formats::ReadError>(())
/// ```
pub struct Reader {
    drafter: Drafter,
    options: ReadOptions,
    admission: Admission,
    /// Whether a record has said that the input is not UTF-8.
    has_advised_encoding: bool,
}

impl Reader {
    /// Reads a stream that messages will call `source`. It does its own buffering.
    ///
    /// A record is yielded as soon as its last line has arrived, so the writer may wait for each
    /// answer.
    pub fn new(input: impl Read + Send + 'static, source: &str, shape: Shape) -> Self {
        Self {
            drafter: Drafter::new(Box::new(input), Source::new(source, 1), shape),
            options: ReadOptions::default(),
            admission: Admission::new(shape, &[]),
            has_advised_encoding: false,
        }
    }

    /// Reads a file.
    pub fn open(path: &Path, shape: Shape) -> Result<Self, ReadError> {
        let name = printable(&path.to_string_lossy()).into_owned();
        if path.is_dir() {
            return Err(ReadError::Folder(name));
        }
        match File::open(path) {
            Ok(file) => {
                let mut reader = Self::new(file, &name, shape);
                // A named pipe has a writer, which may wait for each answer.
                reader.drafter.input.is_live = !path.is_file();
                Ok(reader)
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => Err(ReadError::Missing(name)),
            Err(error) => Err(ReadError::Io(name, error)),
        }
    }

    /// Reads text, such as a puzzle that was quoted on the command line.
    pub fn from_text(text: &str, source: &str, shape: Shape) -> Self {
        let mut reader = Self::new(Cursor::new(text.to_owned()), source, shape);
        reader.drafter.input.is_live = false;
        reader
    }

    /// Overrules its guesses. Call it before the first record is read.
    #[must_use]
    pub fn with_options(mut self, options: ReadOptions) -> Self {
        self.options = options;
        self.drafter.input.encoding = options.encoding;
        self.drafter.set_format(options.format);
        self
    }

    /// Adds these constraints to every puzzle, beside any that its own text has.
    ///
    /// ```
    /// use sudonet_formats::Reader;
    /// use sudonet_grid::{Constraint, Shape};
    ///
    /// // This Solo id is a 4×4 puzzle with two diagonals.
    /// let reader = Reader::from_text("2x2x:1n2", "solo", Shape::CLASSIC);
    /// let puzzle = reader.with_constraints(&[Constraint::AntiKing]).next().unwrap()?.puzzle?;
    /// assert_eq!(puzzle.variant().unwrap().constraints().len(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_constraints(mut self, added: &[Constraint]) -> Self {
        let ignore = mem::take(&mut self.admission.ignore);
        self.admission = Admission::new(self.drafter.shape, added);
        self.admission.ignore = ignore;
        self.drafter.has_fast_path = self.admission.adds_nothing();
        self
    }

    /// Passes over the unread parts with these names, or over every one for `all`. They are still
    /// in [`Record::ignored`], but no longer stand in the way of any verdict.
    #[must_use]
    pub fn ignoring(mut self, names: &[String]) -> Self {
        self.admission.ignore = names.to_vec();
        self
    }

    /// The next record that no later line can change.
    #[inline]
    fn take_ready(&mut self) -> Option<Record> {
        if let Some(record) = self.drafter.take_plain() {
            return Some(record);
        }
        let draft = self.drafter.take_draft()?;
        let mut record = draft.finish(&self.drafter.source, self.options, &self.admission);
        self.advise_encoding(&mut record);
        Some(record)
    }

    /// Says once, with the next record, that the input is not UTF-8.
    fn advise_encoding(&mut self, record: &mut Record) {
        if !self.has_advised_encoding
            && let Some(line) = self.drafter.input.undecoded_line
        {
            self.has_advised_encoding = true;
            record.warn(self.drafter.source.at(line), WarningKind::NotUtf8);
        }
    }
}

impl Iterator for Reader {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let record = loop {
            if let Some(record) = self.take_ready() {
                break record;
            }
            if self.drafter.has_ended() {
                return self.drafter.error.take().map(Err);
            }
            if let Some(record) = self.drafter.step() {
                break record;
            }
        };
        self.drafter.found = true;
        Some(Ok(record))
    }
}

impl fmt::Debug for Reader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader")
            .field("source", &self.drafter.source.name())
            .field("shape", &self.drafter.shape)
            .finish_non_exhaustive()
    }
}
