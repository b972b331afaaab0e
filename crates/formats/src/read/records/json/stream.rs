//! Takes JSON apart at its brackets, so that a list under any key streams.
//!
//! serde_json parses every string and number. It cannot take the whole document, because it has no
//! way to go on after an error, and a broken record must spoil no other.

use std::mem;

use serde_json::Value;
use sudonet_grid::Shape;

use super::container::{Container, Part};
use super::token::{self, JsonResult};
use super::{grid_value, json_line, search};
use crate::read::bytes::input::Input;
use crate::read::bytes::stop::Stop;
use crate::read::limits;
use crate::read::puzzle::draft::{Draft, Drafts};
use crate::read::puzzle::notes::Notes;
use crate::read::puzzle::values;
use crate::read::records::progress::Progress;
use crate::read::records::scopes::Scopes;
use crate::read::records::text::line::is_comment;

const CUT_SHORT: &str = "it is cut short";

pub(crate) struct Json {
    shape: Shape,
    /// The arrays and objects that are open, outermost first.
    open: Vec<Container>,
    /// A scope for the document, and then one for each open container.
    scopes: Scopes,
    /// The bytes of text in the open containers, less the records that have streamed out of them.
    held: usize,
    /// The line of the latest token, or 0 before the first.
    line: u64,
    /// Whether the latest token could not be parsed, as one that is cut in two cannot.
    is_token_broken: bool,
    /// Whether nothing has been read yet on this line, not even a space.
    is_at_margin: bool,
}

impl Json {
    /// `above` is what the lines before the JSON say.
    pub(crate) fn new(shape: Shape, above: Notes) -> Self {
        let mut scopes = Scopes::default();
        scopes.open();
        scopes.note(0, &above, 0);
        Self {
            shape,
            open: Vec::new(),
            scopes,
            held: 0,
            line: 0,
            is_token_broken: false,
            is_at_margin: false,
        }
    }

    /// Reads one token, or the spaces before one.
    pub(crate) fn step(&mut self, input: &mut Input, out: &mut Drafts) -> Result<Progress, Stop> {
        self.skip_spaces(input)?;
        let may_wait = input.is_live && input.buffered().is_empty();
        // An open object may yet state a rule for the records that came out of it.
        let is_in_object = || self.open.iter().any(|container| container.is_object);
        if !self.scopes.held.is_empty() && (may_wait || self.scopes.is_full() || !is_in_object()) {
            self.release(out);
            return Ok(Progress::Within);
        }
        let Some(first) = input.peek()? else {
            return self.end();
        };
        if is_space(first) {
            return Ok(Progress::Within);
        }
        if mem::take(&mut self.is_at_margin) && self.line > 0 {
            if self.is_cut_short(input, first)? {
                while !self.open.is_empty() {
                    self.close(Some(CUT_SHORT));
                }
            }
            if self.open.is_empty() && json_line::is_other_notation(input.head()?) {
                self.line = 0;
                return Ok(Progress::BetweenDocuments);
            }
        }
        self.take(input, first)?;
        self.check_length()?;
        Ok(Progress::Within)
    }

    /// Yields the records that wait, with what the open objects have said about them so far.
    pub(crate) fn release(&mut self, out: &mut Drafts) {
        for depth in 0..self.open.len() {
            self.note_members(depth);
        }
        self.scopes.release(out);
    }

    fn skip_spaces(&mut self, input: &mut Input) -> Result<(), Stop> {
        let buffered = input.buffered();
        let spaces = buffered.iter().take_while(|&&byte| is_space(byte)).count();
        if spaces == 0 {
            return Ok(());
        }
        self.is_at_margin = matches!(buffered[spaces - 1], b'\n' | b'\r');
        input.advance(spaces);
        // The spaces between two records belong to neither.
        if self
            .open
            .last()
            .is_some_and(|inner| !inner.is_list_of_records())
        {
            self.held += spaces;
        }
        self.check_total()
    }

    /// Refuses a record that is longer than the limit.
    ///
    /// An array may yet turn out to be a list of records, so its open element is measured alone.
    /// If it is no record, it counts towards the one around it as soon as it closes.
    fn check_length(&self) -> Result<(), Stop> {
        let element = self
            .open
            .windows(2)
            .rfind(|pair| !pair[0].is_object)
            .map(|pair| &pair[1]);
        if let Some(record) = element.or(self.open.first())
            && self.held - record.held_outside > limits::BYTES
        {
            return Err(self.too_long());
        }
        self.check_total()
    }

    /// Bounds the memory in any case: there is room for one record, and for as much again in the
    /// document around it.
    fn check_total(&self) -> Result<(), Stop> {
        if self.held > 2 * limits::BYTES {
            return Err(self.too_long());
        }
        Ok(())
    }

    fn too_long(&self) -> Stop {
        let record = self.open.iter().find(|container| !container.has_streamed);
        let line = record
            .or(self.open.last())
            .map_or(self.line, |record| record.line);
        Stop::too_long(line, "the JSON record")
    }

    /// Takes the bracket or token that starts with `first`.
    fn take(&mut self, input: &mut Input, first: u8) -> Result<(), Stop> {
        self.line = input.line_number();
        self.is_token_broken = false;
        match first {
            b'[' | b'{' => {
                input.advance(1);
                self.begin(first == b'{', self.line)?;
                self.held += 1;
            }
            b']' | b'}' if self.open.is_empty() => input.advance(1),
            b']' | b'}' => {
                input.advance(1);
                self.held += 1;
                self.check_length()?;
                self.close(None);
            }
            _ => self.take_token(input, first)?,
        }
        Ok(())
    }

    fn take_token(&mut self, input: &mut Input, first: u8) -> Result<(), Stop> {
        let bytes = token::take(input, first, self.open.is_empty())?;
        let text = input.text(&bytes, self.line);
        let is_end_of_callback = text.trim_matches([')', ';', ' ', '\t']).is_empty();
        if is_comment(&text) || is_end_of_callback {
            return Ok(());
        }
        self.held += bytes.len();
        let value = token::parse(&text);
        self.is_token_broken = value.is_err();
        self.add(self.line, value);
        Ok(())
    }

    /// Whether the record that is open ended with the last line, because this one starts another.
    fn is_cut_short(&self, input: &mut Input, first: u8) -> Result<bool, Stop> {
        let (Some(outer), Some(inner)) = (self.open.first(), self.open.last()) else {
            return Ok(false);
        };
        let is_new_list = !outer.is_object && self.open.len() == 1 && outer.parts.is_empty();
        if is_new_list || outer.is_list_of_records() {
            return Ok(false);
        }
        let is_one_line = outer.line == self.line;
        let ends_in_plain_value = inner.last_value().is_some_and(|last| !last.is_object());
        let opens_misplaced_object = first == b'{' && ends_in_plain_value && !inner.awaits_value();
        if is_one_line && (self.is_token_broken || opens_misplaced_object) {
            return Ok(true);
        }
        let (line, next_mark) = input.line_and_next_mark()?;
        Ok(json_line::is_whole_value(line, next_mark) || (is_one_line && json_line::is_text(line)))
    }

    fn begin(&mut self, is_object: bool, line: u64) -> Result<(), Stop> {
        // An object where a key should be is the next record.
        if is_object && self.open.last().is_some_and(Container::awaits_key) {
            self.close(Some(CUT_SHORT));
        }
        if self.open.len() == limits::NESTING {
            return Err(Stop::too_deep(self.open[0].line, "the JSON record"));
        }
        let is_detail = self.open.last().is_some_and(Container::awaits_details);
        self.open.push(Container {
            line,
            is_object,
            is_detail,
            held_outside: self.held,
            ..Container::default()
        });
        self.scopes.open();
        Ok(())
    }

    /// Closes the innermost container, which is broken if there is a `fault`.
    fn close(&mut self, fault: Option<&str>) {
        let Some(depth) = self.open.len().checked_sub(1) else {
            return;
        };
        self.note_members(depth);
        let mut container = self.open.remove(depth);
        let line = container.line;
        let value = match fault {
            Some(fault) => Err(fault.to_owned()),
            None => container.take_value(),
        };
        if !container.has_streamed {
            self.scopes.close();
            return self.add(line, value);
        }
        match value {
            Ok(rest) => search::search_rest(&rest, line, self.shape, &mut self.scopes.held),
            broken => read(&broken, line, self.shape, &mut self.scopes.held),
        }
        self.held = container.held_outside;
        if let Some(outer) = self.open.last_mut() {
            outer.has_streamed = true;
            if outer.awaits_value()
                && let Some(part) = outer.parts.pop()
                && let Ok(Value::String(key)) = part.value
            {
                // The key of a list may be its title.
                let mut notes = Notes::default();
                notes.title(&key);
                self.scopes.note(depth + 1, &notes, line);
            }
        }
        self.scopes.close();
    }

    /// Tells an object's scope what its latest members say about the records that came out of it.
    fn note_members(&mut self, depth: usize) {
        let container = &mut self.open[depth];
        if !container.is_object || !self.scopes.has_records(depth + 1) {
            return;
        }
        for member in container.parts[container.noted..].chunks_exact(2) {
            if let Ok(Value::String(key)) = &member[0].value
                && let Ok(value) = &member[1].value
            {
                let notes = search::notes_beside_puzzles(key, value, self.shape);
                self.scopes.note(depth + 1, &notes, member[0].line);
            }
            container.noted += 2;
        }
    }

    /// Gives a finished value to its container. Once an element shows that an array lists puzzles,
    /// and not the rows or cells of one, its elements are records.
    fn add(&mut self, line: u64, value: JsonResult) {
        let streams = self.starts_stream(&value, line);
        let Some(inner) = self.open.last_mut() else {
            self.held = 0;
            return read(&value, line, self.shape, &mut self.scopes.held);
        };
        inner.parts.push(Part { line, value });
        if streams || inner.is_list_of_records() {
            inner.has_streamed = true;
            self.held = inner.held_outside;
            for part in inner.parts.drain(..) {
                read(&part.value, part.line, self.shape, &mut self.scopes.held);
            }
        }
    }

    /// Whether a value shows that the open array is a list of records.
    fn starts_stream(&self, value: &JsonResult, line: u64) -> bool {
        let Some(inner) = self.open.last() else {
            return false;
        };
        let Ok(value) = value else {
            return false;
        };
        // A game's history, or its pencil marks before there are any, look like a list of grids.
        // They stay with their puzzle, unless that makes it too long to be one record.
        let is_blanks = self.open.len() > 1 && values::is_all_blanks(value);
        let is_kept_whole = (inner.is_detail || is_blanks) && self.held <= limits::BYTES;
        if inner.is_object
            || inner.has_streamed
            || is_kept_whole
            || !grid_value::is_record(value, self.shape)
        {
            return false;
        }
        if self.open.len() == 1 || value.get("puzzle").is_some() {
            return true;
        }
        let mut found = Drafts::new();
        search::read(value, line, self.shape, &mut found);
        found.iter().any(|draft| draft.puzzle.is_ok())
    }

    fn end(&mut self) -> Result<Progress, Stop> {
        while let Some(inner) = self.open.last() {
            if inner.is_list_of_records() {
                let cause = "the JSON list is never closed";
                return Err(Stop::Syntax(inner.line, cause.to_owned()));
            }
            self.close(Some(CUT_SHORT));
        }
        Ok(Progress::Ended)
    }
}

/// Commas and colons count as spaces, so that a missing or extra one spoils nothing.
fn is_space(byte: u8) -> bool {
    byte.is_ascii_whitespace() || b",:;\x1a".contains(&byte)
}

fn read(value: &JsonResult, line: u64, shape: Shape, out: &mut Drafts) {
    match value {
        Ok(value) => {
            search::read(value, line, shape, out);
        }
        Err(cause) => out.push_back(Draft::invalid(line, format!("broken JSON: {cause}"))),
    }
}
