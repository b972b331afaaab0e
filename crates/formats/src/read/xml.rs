//! OpenSudoku XML: each `<game data="…"/>` is a record.

use std::io::{self, BufRead, Cursor, Read};

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use sudonet_grid::{Puzzle, Shape};

use super::draft::{Draft, Drafts, Fault, Stop};
use super::input::{Input, decode};
use super::limits;
use super::parsed::{self, Cell, Parsed};
use super::text::read_field;
use super::whole::other_size;

/// Whether the beginning of a line opens such a document.
pub(super) fn opens(head: &[u8]) -> bool {
    ["<?xml", "<!--", "<!DOCTYPE", "<opensudoku", "<game"]
        .iter()
        .any(|tag| head.trim_ascii().starts_with(tag.as_bytes()))
}

pub(super) struct Xml {
    shape: Shape,
    parser: Reader<Metered>,
    event: Vec<u8>,
    depth: usize,
}

impl Xml {
    pub(super) fn new(input: Input, shape: Shape) -> Self {
        let mut parser = Reader::from_reader(Metered {
            input,
            piece: Cursor::default(),
            taken: 0,
        });
        parser.config_mut().allow_dangling_amp = true;
        Self {
            shape,
            parser,
            event: Vec::new(),
            depth: 0,
        }
    }

    /// Reads one tag or text, and says whether there may be more.
    pub(super) fn step(&mut self, out: &mut Drafts) -> Result<bool, Stop> {
        let line = self.parser.get_ref().input.line_number();
        self.parser.get_mut().taken = 0;
        self.event.clear();
        let event = self
            .parser
            .read_event_into(&mut self.event)
            .map_err(|error| match error {
                _ if self.parser.get_ref().taken > limits::BYTES => {
                    Stop::too_long(line, "the XML tag or text")
                }
                quick_xml::Error::Io(error) => Stop::Io(io::Error::new(error.kind(), error)),
                error => Stop::Syntax(line, format!("broken XML: {error}")),
            })?;
        match &event {
            Event::Start(_) if self.depth == limits::NESTING => {
                return Err(Stop::too_deep(line, "the XML"));
            }
            Event::Start(_) => self.depth += 1,
            Event::End(_) => self.depth = self.depth.saturating_sub(1),
            Event::Eof if self.depth > 0 => {
                return Err(Stop::Syntax(
                    line,
                    "the XML ends before its closing tag".into(),
                ));
            }
            Event::Eof => return Ok(false),
            // A tag that lost its `<` would otherwise be skipped as text.
            Event::Text(text) if text.contains("data=\"") => {
                out.push_back(Draft::invalid(line, "broken XML tag"))
            }
            _ => {}
        }
        if let Event::Start(tag) | Event::Empty(tag) = &event {
            out.extend(game(tag, line, self.shape));
        }
        Ok(true)
    }
}

fn game(tag: &BytesStart, line: u64, shape: Shape) -> Option<Draft> {
    let attribute = |name: &str| {
        let value = tag.try_get_attribute(name).ok()??.value;
        Some(
            quick_xml::escape::unescape(&value)
                .map_or_else(|_| value.to_string(), |plain| plain.into_owned()),
        )
    };
    let puzzle = match attribute("data") {
        _ if tag.local_name().as_ref() != "game" => return None,
        // A game that lost its `/>` has run into the next.
        _ if tag.contains('<') => Err(Fault::new("broken XML tag")),
        Some(data) if data.starts_with("version") => saved_game(&data, shape),
        Some(data) => read_field(&data, shape),
        None => Err(Fault::new("the game has no data attribute")),
    };
    Some(Draft {
        label: attribute("name").or_else(|| attribute("id")),
        ..Draft::new(line, puzzle)
    })
}

/// The app's own export: a version, then for each cell its digit, its notes, perhaps more, and 1 if it can be edited.
fn saved_game(data: &str, shape: Shape) -> Result<Parsed, Fault> {
    if shape != Shape::CLASSIC {
        return Err(other_size(9));
    }
    let fields: Vec<&str> = data
        .split(['|', ' ', '\n', '\r'])
        .filter(|field| !field.is_empty())
        .collect();
    let (is_listed, width, fields) = match &fields[..] {
        ["version:", version @ ("1" | "2" | "3"), rest @ ..] => (*version == "1", 3, rest),
        ["version:", "4", rest @ ..] => (false, 4, rest),
        ["version:", "5", rest @ ..] => (false, 5, rest),
        _ => return Err(Fault::new("the saved game is not of version 1 to 5")),
    };
    if fields.len() != 81 * width {
        return Err(Fault::new(format!(
            "the saved game has {} fields, not {}",
            fields.len(),
            81 * width
        )));
    }
    let read = |(index, cell): (usize, &[&str])| {
        let notes = match is_listed {
            true => cell[1]
                .chars()
                .filter_map(|note| shape.digit(note))
                .fold(0, |set, digit| set | 1 << digit),
            false => u32::from(cell[1].parse::<u16>().unwrap_or(0)) << 1,
        };
        match (cell[0].parse::<u8>(), cell[width - 1]) {
            (Ok(0), "0" | "1") => Ok(if notes == 0 {
                Cell::Open
            } else {
                Cell::Marks(notes)
            }),
            (Ok(digit @ 1..=9), "0") => Ok(Cell::Given(digit)),
            (Ok(digit @ 1..=9), "1") => Ok(Cell::Entry(digit)),
            _ => Err(Fault::new(format!(
                "{} is saved as '{:.30}'",
                shape.cell_name(index),
                cell.join("|")
            ))),
        }
    };
    let cells = fields
        .chunks(width)
        .enumerate()
        .map(read)
        .collect::<Result<Vec<_>, _>>()?;
    let position = parsed::position(&cells, shape)?;
    let puzzle = Puzzle::from(position.givens.clone());
    Ok(Parsed {
        position: Some(position),
        ..puzzle.into()
    })
}

/// Feeds the parser UTF-8, and fails once one event has taken too many bytes, since it would buffer them all.
struct Metered {
    input: Input,
    piece: Cursor<Vec<u8>>,
    taken: usize,
}

impl Metered {
    /// Decodes up to the end of a tag or line, which splits no character and keeps the line number right.
    fn next_piece(&mut self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        while let Some(byte) = self.input.peek()? {
            if matches!(byte, b'\n' | b'\r') && !bytes.is_empty() {
                break;
            }
            self.input.advance(1);
            self.taken += 1;
            if self.taken > limits::BYTES {
                return Err(io::ErrorKind::FileTooLarge.into());
            }
            bytes.push(byte);
            if byte == b'>' {
                break;
            }
        }
        Ok(decode(&bytes).into_owned().into_bytes())
    }
}

impl BufRead for Metered {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.piece.fill_buf()?.is_empty() && self.input.peek()?.is_some() {
            self.piece = Cursor::new(self.next_piece()?);
        }
        self.piece.fill_buf()
    }

    fn consume(&mut self, count: usize) {
        self.piece.consume(count);
    }
}

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}
