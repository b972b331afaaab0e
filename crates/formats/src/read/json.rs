//! Takes JSON apart at its brackets, so that a list under any key streams.
//!
//! serde_json parses every string and number. It cannot take the whole document, because it has no
//! way to go on after an error, and a broken record must spoil no other.

use std::mem;

use serde_json::{Map, Value};
use sudonet_grid::Shape;

use super::draft::{Draft, Drafts, Progress, Stop};
use super::input::Input;
use super::line::is_comment;
use super::notes::Notes;
use super::scopes::Scopes;
use super::{fields, json_line, json_value, limits};

/// A value, or why it is broken.
type Parsed = Result<Value, String>;

const CUT_SHORT: &str = "it is cut short";

/// Whether the beginning of a line opens JSON, rather than a section or a row in brackets.
pub(super) fn opens(head: &[u8]) -> bool {
    let mut marks = head
        .iter()
        .copied()
        .filter(|byte| !byte.is_ascii_whitespace());
    let brackets = marks.clone().take_while(|&byte| byte == b'[').count();
    match (brackets, marks.nth(brackets)) {
        (0, Some(b'{')) => matches!(marks.next(), None | Some(b'"')),
        (0, _) => false,
        (_, None | Some(b'{' | b'"')) => true,
        (2.., Some(b'0'..=b'9' | b'-' | b'n')) => head.contains(&b',') && !head.contains(&b'N'),
        _ => false,
    }
}

/// The length of the `ipuz(` that opens a line, or 0. Such a file wraps its JSON in a call.
pub(super) fn callback_length(head: &[u8]) -> usize {
    const CALLBACK: &[u8] = b"ipuz(";
    if head.starts_with(CALLBACK) {
        CALLBACK.len()
    } else {
        0
    }
}

pub(super) struct Json {
    shape: Shape,
    /// The arrays and objects that are open, outermost first.
    open: Vec<Container>,
    /// A scope for the document, and then one for each open container.
    scopes: Scopes,
    /// About how many bytes the open containers hold.
    held: usize,
    /// The line of the latest token, or 0 before the first.
    line: u64,
    /// Whether the latest token could not be parsed, as one that is cut in two cannot.
    is_token_broken: bool,
    /// Whether nothing has been read yet on this line, not even a space.
    is_at_margin: bool,
}

#[derive(Default)]
struct Container {
    line: u64,
    is_object: bool,
    /// An array's elements, or an object's keys and values in turn, each with its line.
    parts: Vec<(u64, Parsed)>,
    /// How many of an object's parts its scope has been told of.
    noted: usize,
    /// Whether records have come out of it.
    has_streamed: bool,
    /// Whether its grids may be part of one record, as under `history`.
    is_detail: bool,

    held_outside: usize,
}

impl Json {
    /// `above` is what the lines before the JSON say.
    pub(super) fn new(shape: Shape, above: Notes) -> Self {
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
    pub(super) fn step(&mut self, input: &mut Input, out: &mut Drafts) -> Result<Progress, Stop> {
        let is_space = |byte: &u8| byte.is_ascii_whitespace() || b",:;\x1a".contains(byte);
        let spaces = input
            .buffered()
            .iter()
            .take_while(|byte| is_space(byte))
            .count();
        if spaces > 0 {
            self.is_at_margin = matches!(input.buffered()[spaces - 1], b'\n' | b'\r');
            input.advance(spaces);
        }
        let may_wait = input.is_live && input.buffered().is_empty();
        let is_in_object = || self.open.iter().any(|container| container.is_object);
        if !self.scopes.held.is_empty() && (may_wait || self.scopes.is_full() || !is_in_object()) {
            self.release(out);
            return Ok(Progress::Within);
        }
        let Some(first) = input.peek()? else {
            return self.end();
        };
        if is_space(&first) {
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
        let record = self.open.iter().find(|container| !container.has_streamed);
        match record.or(self.open.last()) {
            Some(record) if self.held > limits::BYTES => {
                Err(Stop::too_long(record.line, "the JSON record"))
            }
            _ => Ok(Progress::Within),
        }
    }

    /// Yields the records that wait, with what the open objects have said about them so far.
    pub(super) fn release(&mut self, out: &mut Drafts) {
        for depth in 0..self.open.len() {
            self.note_members(depth);
        }
        self.scopes.release(out);
    }

    fn take(&mut self, input: &mut Input, first: u8) -> Result<(), Stop> {
        let line = input.line_number();
        self.line = line;
        self.is_token_broken = false;
        // Each token also costs its bookkeeping.
        self.held += 4;
        match first {
            b'[' | b'{' => {
                input.advance(1);
                self.begin(first == b'{', line)?;
            }
            b']' | b'}' => {
                input.advance(1);
                self.close(None);
            }
            _ => {
                let token = take_token(input, first, self.open.is_empty())?;
                self.held += token.len();
                let is_end_of_callback = token.trim_matches([')', ';', ' ', '\t']).is_empty();
                if !is_comment(&token) && !is_end_of_callback {
                    let value = scalar(&token);
                    self.is_token_broken = value.is_err();
                    self.add(line, value);
                }
            }
        }
        Ok(())
    }

    /// Whether the record that is open ended with the last line, because this one starts another.
    fn is_cut_short(&self, input: &mut Input, first: u8) -> Result<bool, Stop> {
        let (Some(outer), Some(inner)) = (self.open.first(), self.open.last()) else {
            return Ok(false);
        };
        let is_list_of_records = !outer.is_object
            && (outer.has_streamed || (self.open.len() == 1 && outer.parts.is_empty()));
        if is_list_of_records {
            return Ok(false);
        }
        let is_one_line = outer.line == self.line;
        let ends_in_plain_value =
            matches!(inner.parts.last(), Some((_, Ok(last))) if !last.is_object());
        let awaits_value = inner.key().is_some();
        if is_one_line
            && (self.is_token_broken || (first == b'{' && ends_in_plain_value && !awaits_value))
        {
            return Ok(true);
        }
        let (line, next_mark) = input.line_and_next_mark()?;
        Ok(json_line::is_whole_value(line, next_mark) || (is_one_line && json_line::is_text(line)))
    }

    fn begin(&mut self, is_object: bool, line: u64) -> Result<(), Stop> {
        let awaits_key = |inner: &Container| inner.is_object && inner.key().is_none();
        if is_object && self.open.last().is_some_and(awaits_key) {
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
            Ok(rest) => json_value::search_rest(&rest, line, self.shape, &mut self.scopes.held),
            broken => read(&broken, line, self.shape, &mut self.scopes.held),
        }
        self.held = container.held_outside;
        if let Some(outer) = self.open.last_mut() {
            outer.has_streamed = true;
            if outer.key().is_some()
                && let Some((_, Ok(Value::String(key)))) = outer.parts.pop()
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
            if let [(line, Ok(Value::String(key))), (_, Ok(value))] = member {
                let notes = json_value::notes_beside_puzzles(key, value, self.shape);
                self.scopes.note(depth + 1, &notes, *line);
            }
            container.noted += 2;
        }
    }

    /// Gives a finished value to its container. Once an element shows that an array lists puzzles,
    /// and not the rows or cells of one, its elements are records.
    fn add(&mut self, line: u64, value: Parsed) {
        let shape = self.shape;
        let is_outermost = self.open.len() == 1;
        let is_long = self.held > limits::BYTES / 2;
        let Some(inner) = self.open.last_mut() else {
            self.held = 0;
            return read(&value, line, shape, &mut self.scopes.held);
        };
        let holds_puzzle = |value: &Value| {
            let mut found = Drafts::new();
            json_value::read(value, line, shape, &mut found);
            value.get("puzzle").is_some() || found.iter().any(|draft| draft.puzzle.is_ok())
        };
        let shows_list = |value: &Value| {
            json_value::is_record(value, shape) && (is_outermost || holds_puzzle(value))
        };
        let may_stream = is_long || !inner.is_detail;
        let streams = !inner.is_object
            && (inner.has_streamed || (may_stream && value.as_ref().is_ok_and(shows_list)));
        inner.parts.push((line, value));
        if streams {
            inner.has_streamed = true;
            self.held = inner.held_outside;
            for (line, value) in inner.parts.drain(..) {
                read(&value, line, shape, &mut self.scopes.held);
            }
        }
    }

    fn end(&mut self) -> Result<Progress, Stop> {
        while let Some(inner) = self.open.last() {
            if inner.has_streamed && !inner.is_object {
                return Err(Stop::Syntax(
                    inner.line,
                    "the JSON list is never closed".to_owned(),
                ));
            }
            self.close(Some(CUT_SHORT));
        }
        Ok(Progress::Ended)
    }
}

impl Container {
    /// The key that awaits its value.
    fn key(&self) -> Option<&Parsed> {
        self.parts
            .last()
            .filter(|_| self.is_object && self.parts.len() % 2 == 1)
            .map(|(_, key)| key)
    }

    fn awaits_details(&self) -> bool {
        let is_game = matches!(self.key(), Some(Ok(Value::String(key))) if fields::is_game(key));
        self.is_detail || is_game
    }

    fn take_value(&mut self) -> Parsed {
        let parts = mem::take(&mut self.parts).into_iter().map(|(_, part)| part);
        let mut parts = parts.collect::<Result<Vec<_>, _>>()?;
        if !self.is_object {
            return Ok(Value::Array(parts));
        }
        let mut members = Map::new();
        for pair in parts.chunks_mut(2) {
            let [Value::String(key), value] = pair else {
                return Err("a key or a value is missing".to_owned());
            };
            if members.contains_key(key) {
                return Err(format!("the key \"{key:.60}\" is given twice"));
            }
            members.insert(mem::take(key), value.take());
        }
        Ok(Value::Object(members))
    }
}

/// Takes a string or a bare word. A comment, or stray text between records, runs to the end of its line.
fn take_token(input: &mut Input, first: u8, is_outermost: bool) -> Result<String, Stop> {
    let is_word = !matches!(first, b'"' | b'#' | b'/') && !is_outermost;
    let (mut bytes, mut is_escaped) = (Vec::new(), false);
    while let Some(byte) = input
        .peek()?
        .filter(|byte| !(b"\r\n".contains(byte) || (is_word && b",:]}".contains(byte))))
    {
        input.advance(1);
        bytes.push(byte);
        if bytes.len() > limits::BYTES {
            return Err(Stop::too_long(input.line_number(), "the JSON record"));
        }
        if first == b'"' && byte == b'"' && bytes.len() > 1 && !is_escaped {
            break;
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    let line = input.line_number();
    Ok(input.text(&bytes, line))
}

fn scalar(token: &str) -> Parsed {
    // A float would round a long id, or a puzzle that has lost its quotes.
    if token.len() > 15 && token.trim_end().bytes().all(|byte| byte.is_ascii_digit()) {
        return Ok(token.trim_end().into());
    }
    // The error's line and column count from the start of the token, not of the input.
    serde_json::from_str(token)
        .map_err(|error| error.to_string().split(" at line ").take(1).collect())
}

fn read(value: &Parsed, line: u64, shape: Shape, out: &mut Drafts) {
    match value {
        Ok(value) => _ = json_value::read(value, line, shape, out),
        Err(cause) => out.push_back(Draft::invalid(line, format!("broken JSON: {cause}"))),
    }
}
