//! Cuts JSON into records, so that a long list streams and a broken record spoils no other.
//! serde_json parses each piece.

use std::mem;

use serde_json::Value;
use sudonet_grid::Shape;

use super::draft::{Draft, Drafts, Stop};
use super::input::{Input, decode};
use super::line::is_comment;
use super::{json_value, limits};

/// The keys under which an object holds a list that is streamed.
const LISTS: [&str; 5] = ["\"puzzles\"", "\"sudokus\"", "\"games\"", "\"grids\"", "\"boards\""];

/// Stands for what came before such a list, to make the rest of its object valid.
const WRAPPER: &[u8] = b"{\"\":0";

/// Whether the beginning of a line opens JSON, rather than a section or a row in brackets.
pub(super) fn opens(head: &[u8]) -> bool {
    let mut marks = head.iter().copied().filter(|byte| !byte.is_ascii_whitespace());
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
    list: Option<List>,
}

/// An array whose elements are taken one at a time.
#[derive(Default)]
struct List {
    line: u64,
    /// Whether it stands in an object.
    wrapped: bool,
    /// Whether an element has shown that these are puzzles, not the rows or cells of one.
    of_puzzles: bool,
    /// The elements until then, each with its line, and their size in bytes.
    held: Vec<(u64, Result<Value, String>)>,
    held_bytes: usize,
}

impl Json {
    pub(super) fn new(shape: Shape) -> Self {
        Self { shape, list: None }
    }

    /// Reads one value, and says whether there may be more.
    pub(super) fn step(&mut self, input: &mut Input, out: &mut Drafts) -> Result<bool, Stop> {
        while input.peek()?.is_some_and(|byte| byte.is_ascii_whitespace() || matches!(byte, b',' | b';' | 0x1a)) {
            input.advance(1);
        }
        let line = input.line_number();
        match (input.peek()?, self.list.take()) {
            (None, None) => return Ok(false),
            (None, Some(list)) => return Err(Stop::Syntax(list.line, "the JSON list is never closed".to_owned())),
            (Some(b']'), Some(list)) => {
                input.advance(1);
                let wrapped = list.wrapped;
                list.close(self.shape, out);
                if wrapped {
                    self.read_outermost(input, WRAPPER, out)?;
                }
            }
            (Some(_), Some(mut list)) => {
                let piece = Piece::cut(input, b"", true)?;
                list.push(line, &piece.bytes, self.shape, out)?;
                self.list = Some(list);
            }
            (Some(b'['), None) => {
                input.advance(1);
                self.list = Some(List { line, ..List::default() });
            }
            (Some(_), None) => self.read_outermost(input, b"", out)?,
        }
        Ok(true)
    }

    fn read_outermost(&mut self, input: &mut Input, before: &[u8], out: &mut Drafts) -> Result<(), Stop> {
        let line = input.line_number();
        let mut piece = Piece::cut(input, before, false)?;
        if piece.opens_list {
            self.list = Some(List { line: input.line_number(), wrapped: true, ..List::default() });
            // What came before the list becomes an object of its own.
            piece.bytes.pop();
            piece.bytes.extend(b"0}");
        }
        let text = decode(&piece.bytes);
        if is_comment(&text) || text.trim().is_empty() {
            return Ok(());
        }
        match parse(&piece.bytes) {
            Ok(around) if piece.opens_list || !before.is_empty() => {
                json_value::search(&around, line, self.shape, out);
            }
            value => read(value, line, self.shape, out),
        }
        Ok(())
    }
}

impl List {
    fn push(&mut self, line: u64, bytes: &[u8], shape: Shape, out: &mut Drafts) -> Result<(), Stop> {
        let value = parse(bytes);
        self.of_puzzles |= value.as_ref().is_ok_and(|value| json_value::is_record(value, shape));
        self.held.push((line, value));
        // Each held element also costs its bookkeeping.
        self.held_bytes += bytes.len() + 16;
        if self.of_puzzles {
            mem::take(&mut self.held).into_iter().for_each(|(line, value)| read(value, line, shape, out));
        } else if self.held_bytes > limits::BYTES {
            return Err(Stop::too_long(self.line, "the JSON record"));
        }
        Ok(())
    }

    fn close(self, shape: Shape, out: &mut Drafts) {
        if !self.held.is_empty() {
            let parts: Result<Vec<Value>, String> = self.held.into_iter().map(|(_, value)| value).collect();
            read(parts.map(Value::Array), self.line, shape, out);
        }
    }
}

fn parse(bytes: &[u8]) -> Result<Value, String> {
    serde_json::from_str(&decode(bytes)).map_err(|error| {
        // Its line and column count from the start of the piece, not of the input.
        let cause = error.to_string();
        format!("broken JSON: {}", cause.split(" at line ").next().unwrap_or(&cause))
    })
}

fn read(value: Result<Value, String>, line: u64, shape: Shape, out: &mut Drafts) {
    match value {
        Ok(value) => _ = json_value::read(&value, line, shape, out),
        Err(cause) => out.push_back(Draft::invalid(line, cause)),
    }
}

/// The text of one value, found by its brackets and quotes alone.
#[derive(Default)]
struct Piece {
    bytes: Vec<u8>,
    /// The brackets that are open.
    open: Vec<u8>,
    in_string: bool,
    escaped: bool,
    /// How many line breaks it has.
    breaks: usize,
    /// Whether it stopped at the opening of a list to stream.
    opens_list: bool,
}

impl Piece {
    fn cut(input: &mut Input, before: &[u8], in_list: bool) -> Result<Self, Stop> {
        let line = input.line_number();
        let mut piece = Self::default();
        before.iter().for_each(|&byte| piece.push(byte));
        while let Some(byte) = input.peek()?.filter(|&byte| !piece.ends_before(byte, in_list)) {
            input.advance(1);
            piece.opens_list = byte == b'[' && !in_list && piece.is_at_list();
            piece.push(byte);
            if piece.bytes.len() > limits::BYTES {
                return Err(Stop::too_long(line, "the JSON record"));
            }
            if piece.open.len() > limits::NESTING {
                return Err(Stop::too_deep(line, "the JSON record"));
            }
            let is_closed = matches!(byte, b'}' | b']') && piece.open.is_empty() && !piece.in_string;
            if piece.opens_list || (is_closed && matches!(piece.bytes[0], b'{' | b'[')) {
                break;
            }
        }
        Ok(piece)
    }

    fn ends_before(&self, byte: u8, in_list: bool) -> bool {
        let is_break = |byte: &u8| matches!(byte, b'\n' | b'\r');
        match byte {
            _ if self.bytes.is_empty() => false,
            b',' | b']' => in_list && self.open.is_empty() && !self.in_string,
            b'\n' | b'\r' => self.open.is_empty() || (self.in_string && self.breaks == 0),
            // A line of JSON Lines that was cut short must not swallow the next.
            b'{' if self.bytes.last().is_some_and(is_break) => {
                let last = self.bytes.trim_ascii_end();
                let is_one_line = self.breaks <= self.bytes.len() - last.len();
                (!in_list && is_one_line && !last.ends_with(b"["))
                    || (self.open.last() == Some(&b'{') && !last.ends_with(b":"))
            }
            _ => false,
        }
    }

    fn push(&mut self, byte: u8) {
        self.bytes.push(byte);
        match byte {
            b'\n' | b'\r' => (self.breaks, self.in_string, self.escaped) = (self.breaks + 1, false, false),
            _ if self.escaped => self.escaped = false,
            b'"' => self.in_string = !self.in_string,
            _ if self.in_string => self.escaped = byte == b'\\',
            b'{' | b'[' => self.open.push(byte),
            b'}' | b']' => drop(self.open.pop()),
            _ => {}
        }
    }

    fn is_at_list(&self) -> bool {
        let key = self.bytes.trim_ascii_end().strip_suffix(b":").map(<[u8]>::trim_ascii_end);
        self.open == b"{"
            && !self.in_string
            && key.is_some_and(|key| LISTS.iter().any(|list| key.ends_with(list.as_bytes())))
    }
}
