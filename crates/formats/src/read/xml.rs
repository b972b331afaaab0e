//! XML in which each `<game data="…"/>` or `<sudoku data="…"/>` is a record, as OpenSudoku has it.

use std::io::{self, BufRead, Cursor, Read};

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::attributes::AttrError;
use quick_xml::events::{BytesStart, Event};
use sudonet_grid::{Puzzle, Shape};

use super::draft::{Draft, Drafts, Fault, Progress, Stop};
use super::input::Input;
use super::named::Named;
use super::notes::Notes;
use super::parsed::{self, Cell, Parsed};
use super::scopes::Scopes;
use super::text::read_field;
use super::whole::other_size;
use super::{fields, foreign, limits, values};

/// Whether the beginning of a line opens such a document.
pub(super) fn opens(head: &[u8]) -> bool {
    [
        "<?xml",
        "<!--",
        "<!DOCTYPE",
        "<opensudoku",
        "<game",
        "<sudoku",
        "<ksudoku",
    ]
    .iter()
    .any(|tag| head.trim_ascii().starts_with(tag.as_bytes()))
}

pub(super) struct Xml {
    shape: Shape,
    parser: Reader<Metered>,
    /// The open elements. The document itself is a scope around them.
    open: Vec<Element>,
    scopes: Scopes,
    /// Whether the document is another program's, and has been refused as a whole.
    is_foreign: bool,
}

struct Element {
    name: String,
    /// Whether it has attributes that are no mere title or date, as `<cage sum="10"/>` does.
    is_object: bool,
}

impl Xml {
    /// `above` is what the lines before the document say.
    pub(super) fn new(input: Input, shape: Shape, above: Notes) -> Self {
        let mut scopes = Scopes::default();
        scopes.open();
        scopes.note(0, &above, input.line_number());
        let mut parser = Reader::from_reader(Metered {
            input,
            piece: Cursor::default(),
            taken: 0,
        });
        parser.config_mut().allow_dangling_amp = true;
        Self {
            shape,
            parser,
            open: Vec::new(),
            scopes,
            is_foreign: false,
        }
    }

    /// Yields the records that still wait, and gives back the rest of the input.
    pub(super) fn finish(mut self, out: &mut Drafts) -> Input {
        self.scopes.release(out);
        self.parser.into_inner().input
    }

    /// Reads one tag or text.
    pub(super) fn step(&mut self, out: &mut Drafts) -> Result<Progress, Stop> {
        let line = self.parser.get_ref().input.line_number();
        self.parser.get_mut().taken = 0;
        let mut buffer = Vec::new();
        let event = self
            .parser
            .read_event_into(&mut buffer)
            .map_err(|error| match error {
                _ if self.parser.get_ref().taken > limits::BYTES => {
                    Stop::too_long(line, "the XML tag or text")
                }
                quick_xml::Error::Io(error) => Stop::Io(io::Error::new(error.kind(), error)),
                error => Stop::Syntax(line, format!("broken XML: {error}")),
            })?;
        match &event {
            Event::Start(tag) => self.open_element(tag, line)?,
            Event::Empty(tag) => {
                self.open_element(tag, line)?;
                self.close_element(line);
            }
            Event::End(_) => self.close_element(line),
            Event::Text(text) => self.take_text(text, line),
            Event::CData(text) => self.take_text(text, line),
            Event::Eof if self.open.is_empty() => return Ok(Progress::Ended),
            Event::Eof => {
                return Err(Stop::Syntax(
                    line,
                    "the XML ends before its closing tag".into(),
                ));
            }
            _ => {}
        }
        let input = &self.parser.get_ref().input;
        let may_wait = input.is_live && !input.buffered().contains(&b'>');
        if may_wait || self.open.is_empty() || self.scopes.is_full() {
            self.scopes.release(out);
        }
        let has_closed_root =
            self.open.is_empty() && matches!(event, Event::End(_) | Event::Empty(_));
        Ok(if has_closed_root {
            Progress::BetweenDocuments
        } else {
            Progress::Within
        })
    }

    fn open_element(&mut self, tag: &BytesStart, line: u64) -> Result<(), Stop> {
        if self.open.len() == limits::NESTING {
            return Err(Stop::too_deep(line, "the XML"));
        }
        let name = tag.local_name().as_ref().to_owned();
        if self.open.is_empty() {
            let refusal = foreign::in_word(&format!("<{name}"));
            self.is_foreign = refusal.is_some();
            self.scopes
                .held
                .extend(refusal.map(|fault| Draft::new(line, Err(fault))));
        }
        let attributes = attributes(tag);
        let has_data = attributes.iter().flatten().any(|(key, _)| key == "data");
        let is_game = name == "game" || (name == "sudoku" && (has_data || attributes.is_err()));
        let is_plain = |key: &str| fields::is_about(key) || fields::is_among(key, fields::LABEL);
        let is_object =
            name != "folder" && attributes.iter().flatten().any(|(key, _)| !is_plain(key));
        self.open.push(Element { name, is_object });
        self.scopes.open();
        if self.is_foreign {
            return Ok(());
        }
        let mut notes = Notes::default();
        for (key, value) in attributes.iter().flatten() {
            let is_taken =
                (is_game && key == "data") || key.starts_with("xmlns") || key.starts_with("xsi:");
            // OpenSudoku keeps the player's moves under this name.
            if !is_taken && key != "command_stack" {
                notes.field(key, &values::of_text(value), self.shape);
            }
        }
        self.scopes.note(self.open.len(), &notes, line);
        if is_game {
            self.scopes
                .held
                .push_back(game(attributes, line, self.shape));
        }
        Ok(())
    }

    /// An element that held no record is a remark about the records around it.
    fn close_element(&mut self, line: u64) {
        let Some(element) = self.open.pop() else {
            return;
        };
        let Some(mut notes) = self.scopes.close() else {
            return;
        };
        if self.is_foreign || fields::is_players_work(&element.name) {
            return;
        }
        if let Some(named) = Named::in_key(&element.name, false).filter(|_| element.is_object) {
            notes.name(named);
        }
        if element.is_object {
            notes.leave_unread(&element.name);
        }
        self.scopes.note(self.open.len(), &notes, line);
    }

    fn take_text(&mut self, text: &str, line: u64) {
        // A tag that lost its `<` would otherwise be skipped as text.
        if text.contains("data=\"") {
            return self
                .scopes
                .held
                .push_back(Draft::invalid(line, "broken XML tag"));
        }
        let Some(element) = self.open.last() else {
            return;
        };
        // OpenSudoku has no variants, so what a collection says of itself is no rule.
        let is_blurb = self.open[0].name == "opensudoku"
            && fields::is_among(&element.name, &["description", "comment"]);
        if self.is_foreign || is_blurb {
            return;
        }
        let mut notes = Notes::default();
        notes.field(&element.name, &values::of_text(text.trim()), self.shape);
        self.scopes.note(self.open.len(), &notes, line);
    }
}

/// A tag's attributes, as names and values.
fn attributes(tag: &BytesStart) -> Result<Vec<(String, String)>, Fault> {
    // A game that lost its `/>` has run into the next.
    if tag.contains('<') {
        return Err(Fault::new("broken XML tag"));
    }
    let mut attributes = Vec::new();
    for attribute in tag.attributes() {
        let attribute = attribute.map_err(|error| match error {
            AttrError::Duplicated(..) => Fault::new("an attribute is given twice"),
            _ => Fault::new("broken XML tag"),
        })?;
        let value = unescape(&attribute.value).unwrap_or(attribute.value.as_ref().into());
        attributes.push((attribute.key.as_ref().to_owned(), value.into_owned()));
    }
    Ok(attributes)
}

fn game(attributes: Result<Vec<(String, String)>, Fault>, line: u64, shape: Shape) -> Draft {
    let attributes = match attributes {
        Ok(attributes) => attributes,
        Err(fault) => return Draft::new(line, Err(fault)),
    };
    let attribute = |name: &str| {
        let (_, value) = attributes.iter().find(|(key, _)| key == name)?;
        Some(value.as_str())
    };
    let puzzle = match attribute("data") {
        Some(data) if data.starts_with("version") => saved_game(data, shape),
        Some(data) => read_field(data, shape),
        None => Err(Fault::new("the game has no data attribute")),
    };
    Draft {
        line,
        label: attribute("name").or(attribute("id")).map(str::to_owned),
        puzzle,
        solution: attribute("solution")
            .filter(|claim| !claim.is_empty())
            .map(|claim| read_field(claim, shape)),
    }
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
        let line = self.input.line_number();
        Ok(self.input.text(&bytes, line).into_bytes())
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
