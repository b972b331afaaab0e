//! The one reader, which tells the layout from the content.

mod beside;
mod block;
mod cells;
mod dlx;
mod draft;
mod fields;
mod input;
mod json;
mod json_cell;
mod json_value;
mod limits;
mod line;
mod parsed;
mod rows;
mod table;
mod text;
mod variant;
mod whole;
mod words;
mod xml;

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::{fmt, mem};

use sudonet_grid::{Constraint, Shape};

use self::draft::{Draft, Drafts, Stop};
use self::input::Input;
pub use self::input::decoded;
use self::json::Json;
use self::table::Table;
use self::text::Text;
use self::variant::Admission;
pub(crate) use self::variant::cells_by_key;
use self::xml::Xml;
use crate::{InputFormat, ReadError, ReadOptions, Record, Source, printable};

/// The records of one input, in order, in bounded memory.
///
/// A bad record is yielded in its place, and reading goes on. After a [`ReadError`] there is no more.
///
/// ```
/// use sudonet_formats::Reader;
/// use sudonet_grid::Shape;
///
/// let text = "1..4.4....4.4..1 first\n1..4.4....4.4.. second\n";
/// let reader = Reader::new(text.as_bytes(), "a.txt", Shape::with_side(4).unwrap());
/// let records = reader.collect::<Result<Vec<_>, _>>()?;
/// assert!(records[0].puzzle.is_ok());
/// assert_eq!(records[1].puzzle.as_ref().unwrap_err().to_string(), "a.txt:2: the puzzle has 15 cells, not 16");
/// # Ok::<(), sudonet_formats::ReadError>(())
/// ```
pub struct Reader {
    source: Source,
    shape: Shape,
    options: ReadOptions,
    admission: Admission,
    input: Input,
    /// Whether the input may be waiting for an answer before it sends more.
    is_live: bool,
    layout: Layout,
    text: Text,
    drafts: Drafts,
    /// Whether there has been a record.
    found: bool,
    /// What ended the input, to be yielded after the records before it.
    error: Option<ReadError>,
}

enum Layout {
    Text,
    Table(Box<Table>),
    Json(Json),
    Xml(Box<Xml>),
    Ended,
}

impl Reader {
    /// Reads a stream that messages will call `source`. It does its own buffering.
    ///
    /// A record is yielded as soon as its last line has arrived, so the writer may wait for each answer.
    pub fn new(input: impl Read + Send + 'static, source: &str, shape: Shape) -> Self {
        Self {
            source: Source::new(source, 1),
            shape,
            options: ReadOptions::default(),
            admission: Admission::new(shape, None),
            input: Input::new(Box::new(input)),
            is_live: true,
            layout: Layout::Text,
            text: Text::new(shape),
            drafts: Drafts::new(),
            found: false,
            error: None,
        }
    }

    /// Reads a file.
    pub fn open(path: &Path, shape: Shape) -> Result<Self, ReadError> {
        let name = printable(&path.to_string_lossy()).into_owned();
        match File::open(path) {
            _ if path.is_dir() => Err(ReadError::Folder(name)),
            Ok(file) => Ok(Self {
                is_live: !path.is_file(),
                ..Self::new(file, &name, shape)
            }),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Err(ReadError::Missing(name)),
            Err(error) => Err(ReadError::Io(name, error)),
        }
    }

    /// Reads text, such as a puzzle that was quoted on the command line.
    pub fn from_text(text: &str, source: &str, shape: Shape) -> Self {
        Self {
            is_live: false,
            ..Self::new(Cursor::new(text.to_owned()), source, shape)
        }
    }

    /// Overrules its guesses. Call it before the first record is read.
    #[doc(hidden)]
    #[must_use]
    pub fn with_options(mut self, options: ReadOptions) -> Self {
        (self.options, self.input.encoding, self.text.format) =
            (options, options.encoding, options.format);
        self.enter(options.format);
        self
    }

    /// Takes variants too, and adds these constraints to every puzzle. f-puzzles' JSON and links, Solo's game ids
    /// and killer strings carry their own rules and size. Without this call they are invalid records, so that no
    /// caller solves one as plain sudoku.
    ///
    /// ```
    /// use sudonet_formats::Reader;
    /// use sudonet_grid::{Constraint, Shape};
    ///
    /// let mut reader = Reader::from_text("2x2x:1n2", "solo", Shape::CLASSIC).with_variants(&[Constraint::AntiKing]);
    /// let puzzle = reader.next().unwrap()?.puzzle?;
    /// assert_eq!((puzzle.shape().side(), puzzle.variant().unwrap().constraints().len()), (4, 3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(hidden)]
    #[must_use]
    pub fn with_variants(self, added: &[Constraint]) -> Self {
        Self {
            admission: Admission::new(self.shape, Some(added)),
            ..self
        }
    }

    /// Reads a little further. Most records go through `drafts`; one that is returned has skipped them.
    #[inline]
    fn step(&mut self) -> Result<Option<Record>, Stop> {
        let more = match &mut self.layout {
            Layout::Text | Layout::Table(_) => return self.step_line(),
            Layout::Json(json) => json.step(&mut self.input, &mut self.drafts)?,
            Layout::Xml(xml) => xml.step(&mut self.drafts)?,
            Layout::Ended => false,
        };
        if !more {
            self.end(None);
        }
        Ok(None)
    }

    #[inline]
    fn step_line(&mut self) -> Result<Option<Record>, Stop> {
        let Some(first) = self.input.start_line()? else {
            self.end(None);
            return Ok(None);
        };
        let is_text = matches!(self.layout, Layout::Text);
        let may_open =
            matches!(first, b'{' | b'[' | b'<' | b' ' | b'\t') && self.options.format.is_none();
        if is_text && may_open && self.enter_document()? {
            return Ok(None);
        }
        let number = self.input.line_number();
        let bytes = self.input.take_line()?;
        if is_text
            && self.text.is_idle()
            && self.admission.adds_nothing()
            && let Some(puzzle) = whole::plain(bytes, self.shape)
        {
            return Ok(Some(Record::new(self.source.at(number), puzzle)));
        }
        if !input::is_binary(bytes) {
            let line = input::decode(bytes).into_owned();
            self.push_line(&line, number)?;
        } else if self.found {
            self.text.finish(&mut self.drafts);
            self.drafts
                .push_back(Draft::invalid(number, "the line holds binary data"));
        } else {
            return Err(Stop::Binary);
        }
        if self.is_live && self.input.is_drained() {
            self.text.release(&mut self.drafts);
        }
        Ok(None)
    }

    /// Hands the rest of the input to the JSON or XML parser, if the next line is for one of them.
    fn enter_document(&mut self) -> Result<bool, Stop> {
        let head = self.input.head()?;
        let is_xml = !self.found && xml::opens(head);
        let format = json::opens(head)
            .then_some(InputFormat::Json)
            .or(is_xml.then_some(InputFormat::Xml));
        Ok(!self.text.is_in_grid() && self.enter(format))
    }

    fn enter(&mut self, format: Option<InputFormat>) -> bool {
        self.layout = match format {
            Some(InputFormat::Json) => Layout::Json(Json::new(self.shape)),
            Some(InputFormat::Xml) => {
                let input = mem::replace(&mut self.input, Input::new(Box::new(io::empty())));
                Layout::Xml(Box::new(Xml::new(input, self.shape)))
            }
            _ => return false,
        };
        self.text.finish(&mut self.drafts);
        true
    }

    fn push_line(&mut self, line: &str, number: u64) -> Result<(), Stop> {
        let must_be_table = self.options.format == Some(InputFormat::Table);
        let header = match &self.layout {
            Layout::Table(table) => table.successor(line),
            _ if self.options.format.is_some() && !must_be_table => None,
            _ => Table::under(line, self.shape),
        };
        if let Some(table) = header {
            self.text.finish(&mut self.drafts);
            self.layout = Layout::Table(Box::new(table));
        } else if let Layout::Table(table) = &mut self.layout
            && table.push(line, number, &mut self.drafts)
        {
        } else if !must_be_table {
            self.layout = Layout::Text;
            self.text.push(line, number, &mut self.drafts);
        } else if matches!(self.layout, Layout::Table(_)) {
            self.drafts.push_back(Draft::invalid(
                number,
                "the row does not fit the table's header",
            ));
        } else if !line.trim().is_empty() && !line::is_comment(line) {
            return Err(Stop::Syntax(
                number,
                "a table starts with a header such as `id,puzzle`".to_owned(),
            ));
        }
        Ok(())
    }

    fn end(&mut self, stop: Option<Stop>) {
        if let Layout::Table(mut table) = mem::replace(&mut self.layout, Layout::Ended) {
            table.finish(&mut self.drafts);
        }
        if !matches!(stop, Some(Stop::Binary)) {
            self.text.finish(&mut self.drafts);
        }
        if !self.found && self.drafts.is_empty() && stop.is_none() {
            self.drafts.extend(self.text.lone_link());
        }
        let is_empty = !self.found && self.drafts.is_empty();
        let no_puzzle = || is_empty.then(|| ReadError::NoPuzzle(self.source.name().to_owned()));
        self.error = stop
            .map(|stop| stop.finish(&self.source))
            .or_else(no_puzzle);
    }
}

impl Iterator for Reader {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let record = loop {
            let has_ended = matches!(self.layout, Layout::Ended);
            // The puzzle of an .sdk file waits for its `[State]`, unless the writer may be waiting too.
            let is_held =
                self.text.is_sdk && !has_ended && !(self.is_live && self.input.is_drained());
            if self.drafts.len() > usize::from(is_held)
                && let Some(draft) = self.drafts.pop_front()
            {
                break draft.finish(&self.source, self.options.symbols, &self.admission);
            }
            if has_ended {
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

/// Whether an argument that names no file was meant as a puzzle or a link to one, even a mistyped one.
///
/// ```
/// use sudonet_formats::looks_like_puzzle;
///
/// assert!(looks_like_puzzle("..3.2.6..9..3.5"));
/// assert!(!looks_like_puzzle("../puzzles/2026-03-14.txt"));
/// ```
pub fn looks_like_puzzle(argument: &str) -> bool {
    let argument = argument.trim();
    let holds_puzzle =
        |&shape: &Shape| whole::find(argument, 1, shape).is_some_and(|draft| draft.puzzle.is_ok());
    if argument.contains('\n')
        || argument.contains("://")
        || json::opens(argument.as_bytes())
        || (!has_extension(argument) && variant::find(argument).is_some())
    {
        return true;
    }
    !has_extension(argument) && (is_mostly_cells(argument) || Shape::ALL.iter().any(holds_puzzle))
}

fn has_extension(argument: &str) -> bool {
    let Some((_, last)) = argument.rsplit_once('.').filter(|_| argument.len() < 200) else {
        return false;
    };
    last.len() >= 2
        && last.bytes().all(|byte| byte.is_ascii_alphabetic())
        && last.contains(|s| s != 'x' && s != 'X')
}

/// A short argument must be 4×4 cells or have a run of dots, lest a date pass for a puzzle.
fn is_mostly_cells(argument: &str) -> bool {
    let symbols = || {
        argument
            .chars()
            .filter(|&symbol| !words::is_separator(symbol))
    };
    let length = symbols().count();
    let shape = if length > 200 {
        Shape::ALL[Shape::ALL.len() - 1]
    } else {
        Shape::CLASSIC
    };
    let cells = symbols()
        .filter(|&symbol| cells::is_cell_like(symbol, shape))
        .count();
    match length {
        ..9 => false,
        9..24 => {
            cells == length
                && (argument.contains("..")
                    || symbols().all(|symbol| symbol <= '4' && symbol != '-'))
        }
        _ => 5 * cells >= 4 * length,
    }
}
