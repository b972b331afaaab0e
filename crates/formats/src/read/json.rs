//! Takes JSON apart at its brackets, so that a list under any key streams.
//!
//! serde_json parses every string and number. It cannot take the whole document, because it has no
//! way to go on after an error, and a broken record must spoil no other.

use std::mem;

use serde_json::{Map, Value};
use sudonet_grid::Shape;

use super::draft::{Draft, Drafts, Stop};
use super::fields::{HISTORY, SOLUTION, is_among};
use super::input::{Input, decode};
use super::line::is_comment;
use super::{json_value, limits};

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

pub(super) struct Json {
    shape: Shape,
    /// The arrays and objects that are open, outermost first.
    open: Vec<Container>,
    /// About how many bytes they hold.
    held: usize,
    /// The line of the latest token.
    line: u64,
}

#[derive(Default)]
struct Container {
    line: u64,
    is_object: bool,
    /// An array's elements, or an object's keys and values in turn, each with its line.
    parts: Vec<(u64, Parsed)>,
    /// Whether records have come out of it.
    has_streamed: bool,
    /// Whether it lies under a key such as `history`, whose grids may be part of one record.
    is_detail: bool,
    held_outside: usize,
}

impl Json {
    pub(super) fn new(shape: Shape) -> Self {
        Self {
            shape,
            open: Vec::new(),
            held: 0,
            line: 0,
        }
    }

    /// Reads one token, and says whether there may be more.
    pub(super) fn step(&mut self, input: &mut Input, out: &mut Drafts) -> Result<bool, Stop> {
        while input
            .peek()?
            .is_some_and(|byte| byte.is_ascii_whitespace() || b",:;\x1a".contains(&byte))
        {
            input.advance(1);
        }
        let line = input.line_number();
        let Some(first) = input.peek()? else {
            return self.end(out);
        };
        // Each token also costs its bookkeeping.
        self.held += 4;
        if matches!(first, b'[' | b'{' | b']' | b'}') {
            input.advance(1);
        }
        match first {
            b'[' | b'{' => self.begin(first == b'{', line, out)?,
            b']' | b'}' => self.close(None, out),
            _ => {
                let token = take_token(input, first, self.open.is_empty())?;
                self.held += token.len();
                if !is_comment(&token) && !token.trim().is_empty() {
                    self.add(line, scalar(&token), out);
                }
            }
        }
        self.line = line;
        match self
            .open
            .iter()
            .find(|container| !container.has_streamed)
            .or(self.open.last())
        {
            Some(record) if self.held > limits::BYTES => {
                Err(Stop::too_long(record.line, "the JSON record"))
            }
            _ => Ok(true),
        }
    }

    fn begin(&mut self, is_object: bool, line: u64, out: &mut Drafts) -> Result<(), Stop> {
        if is_object && self.is_line_cut_short(line) {
            (0..self.open.len()).for_each(|_| self.close(Some(CUT_SHORT), out));
        } else if is_object
            && self
                .open
                .last()
                .is_some_and(|inner| inner.is_object && inner.key().is_none())
        {
            self.close(Some(CUT_SHORT), out);
        }
        if self.open.len() == limits::NESTING {
            return Err(Stop::too_deep(self.open[0].line, "the JSON record"));
        }
        let is_detail = self
            .open
            .last()
            .is_some_and(|outer| outer.is_detail || outer.awaits_details());
        self.open.push(Container {
            line,
            is_object,
            is_detail,
            held_outside: self.held,
            ..Container::default()
        });
        Ok(())
    }

    /// Whether an object that opens a line follows a line of JSON Lines that was left open.
    fn is_line_cut_short(&self, line: u64) -> bool {
        let (Some(outer), Some(inner)) = (self.open.first(), self.open.last()) else {
            return false;
        };
        let follows_plain_value =
            matches!(inner.parts.last(), Some((_, last)) if !matches!(last, Ok(Value::Object(_))));
        outer.is_object && outer.line == self.line && line > self.line && follows_plain_value
    }

    fn close(&mut self, fault: Option<&str>, out: &mut Drafts) {
        let Some(container) = self.open.pop() else {
            return;
        };
        let (line, has_streamed, held_outside) = (
            container.line,
            container.has_streamed,
            container.held_outside,
        );
        let value = container
            .into_value()
            .and_then(|value| fault.map_or(Ok(value), |fault| Err(fault.to_owned())));
        if !has_streamed {
            return self.add(line, value, out);
        }
        match value {
            Ok(rest) => json_value::search(&rest, line, self.shape, out),
            broken => read(&broken, line, self.shape, out),
        }
        self.held = held_outside;
        if let Some(outer) = self.open.last_mut() {
            outer.has_streamed = true;
            if outer.key().is_some() {
                outer.parts.pop();
            }
        }
    }

    /// Gives a finished value to its container. Once an element shows that an array lists puzzles,
    /// and not the rows or cells of one, its elements are records.
    fn add(&mut self, line: u64, value: Parsed, out: &mut Drafts) {
        let (shape, is_outermost) = (self.shape, self.open.len() == 1);
        let is_long = self.held > limits::BYTES / 2;
        let Some(inner) = self.open.last_mut() else {
            self.held = 0;
            return read(&value, line, shape, out);
        };
        let holds_puzzle = |value: &Value| {
            let mut found = Drafts::new();
            json_value::read(value, line, shape, &mut found);
            value.get("puzzle").is_some() || found.iter().any(|draft| draft.puzzle.is_ok())
        };
        let shows_list = |value: &Value| {
            json_value::is_record(value, shape) && (is_outermost || holds_puzzle(value))
        };
        let streams = !inner.is_object
            && (inner.has_streamed
                || ((is_long || !inner.is_detail) && value.as_ref().is_ok_and(shows_list)));
        inner.parts.push((line, value));
        if streams {
            (inner.has_streamed, self.held) = (true, inner.held_outside);
            inner
                .parts
                .drain(..)
                .for_each(|(line, value)| read(&value, line, shape, out));
        }
    }

    fn end(&mut self, out: &mut Drafts) -> Result<bool, Stop> {
        while let Some(inner) = self.open.last() {
            if inner.has_streamed && !inner.is_object {
                return Err(Stop::Syntax(
                    inner.line,
                    "the JSON list is never closed".to_owned(),
                ));
            }
            self.close(Some(CUT_SHORT), out);
        }
        Ok(false)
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
        matches!(self.key(), Some(Ok(Value::String(key))) if is_among(key, SOLUTION) || is_among(key, HISTORY))
    }

    fn into_value(self) -> Parsed {
        let mut parts = self
            .parts
            .into_iter()
            .map(|(_, part)| part)
            .collect::<Result<Vec<_>, _>>()?;
        if !self.is_object {
            return Ok(Value::Array(parts));
        }
        let member = |pair: &mut [Value]| match pair {
            [Value::String(key), value] => Ok((mem::take(key), value.take())),
            _ => Err("a key or a value is missing".to_owned()),
        };
        parts
            .chunks_mut(2)
            .map(member)
            .collect::<Result<Map<_, _>, _>>()
            .map(Value::Object)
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
    Ok(decode(&bytes).into_owned())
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
