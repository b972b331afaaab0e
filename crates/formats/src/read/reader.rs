//! Drives the stages, and switches between layouts as the content does.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::{fmt, mem};

use sudonet_grid::{Constraint, Puzzle, Shape, printable};

use super::bytes::input::{self, Input};
use super::bytes::stop::Stop;
use super::notations::whole;
use super::puzzle::admission::Admission;
use super::puzzle::draft::{Draft, Drafts};
use super::puzzle::map;
use super::records::field;
use super::records::json::json_line;
use super::records::json::stream::Json;
use super::records::progress::Progress;
use super::records::table::Table;
use super::records::text::assembler::Text;
use super::records::text::line::is_comment;
use super::records::xml::{self, Xml};
use crate::error::ReadError;
use crate::options::{InputFormat, ReadOptions};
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
    source: Source,
    shape: Shape,
    options: ReadOptions,
    admission: Admission,
    input: Input,

    layout: Layout,
    text: Text,
    drafts: Drafts,
    /// A line from the fast path, which waits after `drafts` to see if a map follows it.
    plain: Option<PlainLine>,
    /// Whether there has been a record.
    found: bool,
    /// Whether a record has said that the input is not UTF-8.
    has_advised_encoding: bool,
    /// What ended the input, to be yielded after the records before it.
    error: Option<ReadError>,
}

/// A line that is a puzzle and nothing else.
struct PlainLine {
    number: u64,
    puzzle: Puzzle,
}

impl PlainLine {
    #[inline]
    fn into_record(self, input: &Source) -> Record {
        Record::new(input.at(self.number), self.puzzle)
    }
}

/// The parser that has the input just now.
enum Layout {
    Text,
    Table(Box<Table>),
    Json(Box<Json>),
    Xml(Box<Xml>),
    Ended,
}

impl Reader {
    /// Reads a stream that messages will call `source`. It does its own buffering.
    ///
    /// A record is yielded as soon as its last line has arrived, so the writer may wait for each
    /// answer.
    pub fn new(input: impl Read + Send + 'static, source: &str, shape: Shape) -> Self {
        Self {
            source: Source::new(source, 1),
            shape,
            options: ReadOptions::default(),
            admission: Admission::new(shape, &[]),
            input: Input::new(Box::new(input)),

            layout: Layout::Text,
            text: field::text_reader(shape),
            drafts: Drafts::new(),
            plain: None,
            found: false,
            has_advised_encoding: false,
            error: None,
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
                reader.input.is_live = !path.is_file();
                Ok(reader)
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => Err(ReadError::Missing(name)),
            Err(error) => Err(ReadError::Io(name, error)),
        }
    }

    /// Reads text, such as a puzzle that was quoted on the command line.
    pub fn from_text(text: &str, source: &str, shape: Shape) -> Self {
        let mut reader = Self::new(Cursor::new(text.to_owned()), source, shape);
        reader.input.is_live = false;
        reader
    }

    /// Overrules its guesses. Call it before the first record is read.
    #[must_use]
    pub fn with_options(mut self, options: ReadOptions) -> Self {
        self.options = options;
        self.input.encoding = options.encoding;
        self.text.format = options.format;
        self.enter(options.format);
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
        self.admission = Admission::new(self.shape, added);
        self.admission.ignore = ignore;
        self
    }

    /// Passes over the unread parts with these names, or over every one for `all`. They are still
    /// in [`Record::ignored`], but no longer stand in the way of any verdict.
    #[must_use]
    pub fn ignoring(mut self, names: &[String]) -> Self {
        self.admission.ignore = names.to_vec();
        self
    }

    /// Reads a little further. Most records go through `drafts`; one that is returned has taken
    /// the fast path.
    #[inline]
    fn step(&mut self) -> Result<Option<Record>, Stop> {
        let progress = match &mut self.layout {
            Layout::Text | Layout::Table(_) => return self.step_line(),
            Layout::Json(json) => json.step(&mut self.input, &mut self.drafts)?,
            Layout::Xml(xml) => xml.step(&mut self.drafts)?,
            Layout::Ended => Progress::Ended,
        };
        match progress {
            Progress::Ended => self.end(None),
            Progress::BetweenDocuments if self.options.format.is_none() => {
                self.leave_layout(Layout::Text)
            }
            Progress::BetweenDocuments | Progress::Within => {}
        }
        Ok(None)
    }

    #[inline]
    fn step_line(&mut self) -> Result<Option<Record>, Stop> {
        let Some(first) = self.input.start_line()? else {
            self.end(None);
            return Ok(None);
        };
        let may_open = matches!(first, b'{' | b'[' | b'<' | b' ' | b'\t' | b'i')
            && self.options.format.is_none();
        if may_open && self.enter_document()? {
            return Ok(None);
        }
        let number = self.input.line_number();
        let bytes = self.input.take_line()?;
        if matches!(self.layout, Layout::Text)
            && self.text.is_idle()
            && self.admission.adds_nothing()
            && let Some(puzzle) = whole::plain(bytes, self.shape)
            && !map::may_be_one(&puzzle)
        {
            let earlier = self.plain.replace(PlainLine { number, puzzle });
            return Ok(earlier.map(|line| line.into_record(&self.source)));
        }
        let bytes = bytes.to_vec();
        self.draft_plain();
        if !input::is_binary(&bytes) {
            let line = self.input.text(&bytes, number);
            self.text.follows_record = self.found;
            self.push_line(&line, number)?;
        } else if self.found || !self.drafts.is_empty() {
            self.text.finish(&mut self.drafts);
            self.drafts
                .push_back(Draft::invalid(number, "the line holds binary data"));
        } else {
            return Err(Stop::Binary);
        }
        if self.input.is_live && self.input.is_drained() {
            self.text.release(&mut self.drafts);
        }
        Ok(None)
    }

    /// Puts the waiting line of cells among the drafts, where later lines can add to it.
    fn draft_plain(&mut self) {
        if let Some(line) = self.plain.take() {
            self.drafts
                .push_back(Draft::new(line.number, Ok(line.puzzle.into())));
        }
    }

    /// Hands the input to the JSON or XML parser, if the next line is for one of them.
    fn enter_document(&mut self) -> Result<bool, Stop> {
        let head = self.input.head()?;
        let callback = json_line::callback_length(head);
        let format = match &self.layout {
            Layout::Table(table) if table.is_inside_quotes() || !head.starts_with(b"{\"") => {
                return Ok(false);
            }
            _ if callback > 0 || json_line::opens(head) => InputFormat::Json,
            _ if xml::opens(head) => InputFormat::Xml,
            _ => return Ok(false),
        };
        self.draft_plain();
        self.text.give_up_map(&mut self.drafts);
        if self.text.is_in_grid() {
            return Ok(false);
        }
        self.input.advance(callback);
        self.enter(Some(format));
        Ok(true)
    }

    fn enter(&mut self, format: Option<InputFormat>) {
        self.text.finish(&mut self.drafts);
        let above = self.text.titles.take_notes();
        match format {
            Some(InputFormat::Json) => {
                self.layout = Layout::Json(Box::new(Json::new(self.shape, above)))
            }
            Some(InputFormat::Xml) => {
                let input = mem::replace(&mut self.input, Input::new(Box::new(io::empty())));
                self.layout = Layout::Xml(Box::new(Xml::new(input, self.shape, above)));
            }
            _ => {}
        }
    }

    /// Takes back from a parser whatever it still holds.
    fn leave_layout(&mut self, next: Layout) {
        match mem::replace(&mut self.layout, next) {
            Layout::Table(mut table) => table.finish(&mut self.drafts),
            Layout::Json(mut json) => json.release(&mut self.drafts),
            Layout::Xml(xml) => self.input = xml.finish(&mut self.drafts),
            Layout::Text | Layout::Ended => {}
        }
    }

    /// Gives a line to the open table if it is one of its rows, and otherwise to the reader of
    /// text.
    fn push_line(&mut self, line: &str, number: u64) -> Result<(), Stop> {
        if let Some(mut table) = self.table_under(line) {
            self.text.finish(&mut self.drafts);
            table.above = self.text.titles.take_notes();
            self.layout = Layout::Table(Box::new(table));
            return Ok(());
        }
        if let Layout::Table(table) = &mut self.layout {
            let is_taken = table.push(line, number, &mut self.drafts);
            if is_taken {
                return Ok(());
            }
        }
        if self.options.format == Some(InputFormat::Table) {
            return self.refuse_outside_table(line, number);
        }
        if let Layout::Table(table) = mem::replace(&mut self.layout, Layout::Text) {
            // What looked like a header was only a title.
            self.text.titles.above = table.above;
        }
        self.text.push(line, number, &mut self.drafts);
        Ok(())
    }

    /// The table that a line is the header of, if one may start here.
    fn table_under(&self, line: &str) -> Option<Table> {
        match (&self.layout, self.options.format) {
            (Layout::Table(table), _) => table.successor(line),
            (_, None | Some(InputFormat::Table)) => Table::under(line, self.shape),
            _ => None,
        }
    }

    /// Refuses a line that is no row, where the caller has said that the input is a table.
    fn refuse_outside_table(&mut self, line: &str, number: u64) -> Result<(), Stop> {
        if matches!(self.layout, Layout::Table(_)) {
            let cause = "the row does not fit the table's header";
            self.drafts.push_back(Draft::invalid(number, cause));
        } else if !line.trim().is_empty() && !is_comment(line) {
            let cause = "a table starts with a header such as `id,puzzle`";
            return Err(Stop::Syntax(number, cause.to_owned()));
        }
        Ok(())
    }

    /// Ends the input, at its last byte or at what stopped it.
    fn end(&mut self, stop: Option<Stop>) {
        self.draft_plain();
        self.leave_layout(Layout::Ended);
        if !matches!(stop, Some(Stop::Binary)) {
            self.text.end(&mut self.drafts);
        }
        if let Some(stop) = stop {
            self.error = Some(stop.finish(&self.source));
        } else if !self.found && self.drafts.is_empty() {
            let name = self.source.name().to_owned();
            match self.text.lone_link() {
                Some(draft) => self.drafts.push_back(draft),
                None if self.input.undecoded_line.is_some() => {
                    self.error = Some(ReadError::Undecoded(name))
                }
                None => self.error = Some(ReadError::NoPuzzle(name)),
            }
        }
    }

    /// The next record that no later line can change.
    ///
    /// The last record of a text is held back, since a map or a saved game may follow it. It is let
    /// go if the writer may be waiting for its answer, unless rules in words have come below it:
    /// those are its own if no other record follows.
    #[inline]
    fn take_ready(&mut self) -> Option<Record> {
        if self.drafts.is_empty() {
            let line = self.plain.take_if(|_| self.input.may_wait())?;
            return Some(line.into_record(&self.source));
        }
        let is_held = self.drafts.len() == 1
            && self.plain.is_none()
            && matches!(self.layout, Layout::Text)
            && !(self.input.may_wait() && self.text.titles.above.is_empty());
        if is_held {
            return None;
        }
        let draft = self.drafts.pop_front()?;
        let mut record = draft.finish(&self.source, self.options.symbols, &self.admission);
        self.advise_encoding(&mut record);
        Some(record)
    }

    /// Says once, with the next record, that the input is not UTF-8.
    fn advise_encoding(&mut self, record: &mut Record) {
        if !self.has_advised_encoding
            && let Some(line) = self.input.undecoded_line
        {
            self.has_advised_encoding = true;
            record.warn(self.source.at(line), WarningKind::NotUtf8);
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
            if matches!(self.layout, Layout::Ended) {
                return self.error.take().map(Err);
            }
            match self.step() {
                Ok(Some(record)) => break record,
                Ok(None) => {}
                Err(stop) => self.end(Some(stop)),
            }
        };
        self.found = true;
        Some(Ok(record))
    }
}

impl fmt::Debug for Reader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader")
            .field("source", &self.source.name())
            .field("shape", &self.shape)
            .finish_non_exhaustive()
    }
}
