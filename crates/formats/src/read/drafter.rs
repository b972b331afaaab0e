//! Turns an input into drafts of records, and switches between layouts as the content does.

use std::io::{self, Read};
use std::mem;

use sudonet_grid::{Puzzle, Shape};

use super::bytes::input::{self, Input};
use super::bytes::stop::Stop;
use super::notations::whole;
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
use crate::options::InputFormat;
use crate::record::{Record, Source};
use crate::variant_line::VariantLine;

/// The parsers of one input, and what they have read but not yet given up.
pub(super) struct Drafter {
    pub source: Source,
    pub shape: Shape,
    pub input: Input,
    /// Whether a line that is only a puzzle may become a record at once, with no draft.
    pub has_fast_path: bool,
    /// Whether the reader has yielded a record.
    pub found: bool,
    /// What ended the input, to be yielded after the records before it.
    pub error: Option<ReadError>,
    /// The format that the caller has named, if any.
    format: Option<InputFormat>,
    layout: Layout,
    text: Text,
    drafts: Drafts,
    /// A line from the fast path, which waits after `drafts` to see if a map follows it.
    plain: Option<PlainLine>,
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

impl Drafter {
    pub(super) fn new(input: Box<dyn Read + Send>, source: Source, shape: Shape) -> Self {
        Self {
            source,
            shape,
            input: Input::new(input),
            has_fast_path: true,
            found: false,
            error: None,
            format: None,
            layout: Layout::Text,
            text: field::text_reader(shape),
            drafts: Drafts::new(),
            plain: None,
        }
    }

    /// Reads the input in this format, or with `None` tells the format from the content.
    pub(super) fn set_format(&mut self, format: Option<InputFormat>) {
        self.format = format;
        self.text.format = format;
        self.enter(format);
    }

    #[inline]
    pub(super) fn has_ended(&self) -> bool {
        matches!(self.layout, Layout::Ended)
    }

    /// The waiting line of the fast path, if its writer may be waiting for the answer.
    #[inline]
    pub(super) fn take_plain(&mut self) -> Option<Record> {
        if !self.drafts.is_empty() {
            return None;
        }
        let line = self.plain.take_if(|_| self.input.may_wait())?;
        Some(line.into_record(&self.source))
    }

    /// The next draft that no later line can change.
    ///
    /// The last record of a text is held back, since a map or a saved game may follow it. It is let
    /// go if the writer may be waiting for its answer, unless rules in words have come below it:
    /// those are its own if no other record follows.
    #[inline]
    pub(super) fn take_draft(&mut self) -> Option<Draft> {
        let is_held = self.drafts.len() == 1
            && self.plain.is_none()
            && matches!(self.layout, Layout::Text)
            && !(self.input.may_wait() && self.text.titles.above.is_empty());
        if is_held {
            return None;
        }
        self.drafts.pop_front()
    }

    /// Reads a little further. Most records become drafts; one that is returned has taken the fast
    /// path.
    #[inline]
    pub(super) fn step(&mut self) -> Option<Record> {
        match self.try_step() {
            Ok(record) => record,
            Err(stop) => {
                self.end(Some(stop));
                None
            }
        }
    }

    #[inline]
    fn try_step(&mut self) -> Result<Option<Record>, Stop> {
        let progress = match &mut self.layout {
            Layout::Text | Layout::Table(_) => return self.step_line(),
            Layout::Json(json) => json.step(&mut self.input, &mut self.drafts)?,
            Layout::Xml(xml) => xml.step(&mut self.drafts)?,
            Layout::Ended => Progress::Ended,
        };
        match progress {
            Progress::Ended => self.end(None),
            Progress::BetweenDocuments if self.format.is_none() => self.leave_layout(Layout::Text),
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
        let may_open =
            matches!(first, b'{' | b'[' | b'<' | b' ' | b'\t' | b'i') && self.format.is_none();
        if may_open && self.enter_document()? {
            return Ok(None);
        }
        let number = self.input.line_number();
        let bytes = self.input.take_line()?;
        if matches!(self.layout, Layout::Text)
            && self.text.is_idle()
            && self.has_fast_path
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
            // A clue outside a grid may be drawn as `[3]`.
            _ if self.text.is_in_picture() && !head.starts_with(b"{") => return Ok(false),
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
        // A table would pass over the line that names a drawn variant, as it does any comment.
        if let Layout::Table(table) = &mut self.layout
            && (table.is_inside_quotes() || VariantLine::read(line).is_none())
        {
            let is_taken = table.push(line, number, &mut self.drafts);
            if is_taken {
                return Ok(());
            }
        }
        if self.format == Some(InputFormat::Table) {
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
        match (&self.layout, self.format) {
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
}
