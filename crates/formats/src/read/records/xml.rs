//! XML in which each `<game data="…"/>` or `<sudoku data="…"/>` is a record, as OpenSudoku has it.

use std::io;

use quick_xml::escape::unescape;
use quick_xml::events::attributes::AttrError;
use quick_xml::events::{BytesStart, Event};
use sudonet_grid::Shape;

use super::field::read_field;
use super::progress::Progress;
use super::scopes::Scopes;
use crate::read::bytes::input::Input;
use crate::read::bytes::metered::Metered;
use crate::read::bytes::stop::Stop;
use crate::read::limits;
use crate::read::notations::{foreign, opensudoku};
use crate::read::puzzle::draft::{Draft, Drafts};
use crate::read::puzzle::fault::Fault;
use crate::read::puzzle::named::Named;
use crate::read::puzzle::notes::Notes;
use crate::read::puzzle::{fields, values};

/// Whether the beginning of a line opens such a document.
pub(crate) fn opens(head: &[u8]) -> bool {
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

pub(crate) struct Xml {
    shape: Shape,
    parser: quick_xml::Reader<Metered>,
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
    pub(crate) fn new(input: Input, shape: Shape, above: Notes) -> Self {
        let mut scopes = Scopes::default();
        scopes.open();
        scopes.note(0, &above, input.line_number());
        let mut parser = quick_xml::Reader::from_reader(Metered::new(input));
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
    pub(crate) fn finish(mut self, out: &mut Drafts) -> Input {
        self.scopes.release(out);
        self.parser.into_inner().input
    }

    /// Reads one tag or text.
    pub(crate) fn step(&mut self, out: &mut Drafts) -> Result<Progress, Stop> {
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
            if let Some(fault) = refusal {
                self.scopes.held.push_back(Draft::new(line, Err(fault)));
            }
        }
        let attributes = attributes(tag);
        let has_data = attributes
            .iter()
            .flatten()
            .any(|attribute| attribute.key == "data");
        let is_game = name == "game" || (name == "sudoku" && (has_data || attributes.is_err()));
        let is_plain = |key: &str| fields::is_about(key) || fields::is_among(key, fields::LABEL);
        let is_object = name != "folder"
            && attributes
                .iter()
                .flatten()
                .any(|attribute| !is_plain(&attribute.key));
        self.open.push(Element { name, is_object });
        self.scopes.open();
        if self.is_foreign {
            return Ok(());
        }
        let mut notes = Notes::default();
        for Attribute { key, value } in attributes.iter().flatten() {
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
        if element.is_object {
            if let Some(named) = Named::in_key(&element.name, false) {
                notes.name(named);
            }
            notes.leave_unread(&element.name);
        }
        self.scopes.note(self.open.len(), &notes, line);
    }

    fn take_text(&mut self, text: &str, line: u64) {
        // A tag that lost its `<` would otherwise be skipped as text.
        if text.contains("data=\"") {
            let draft = Draft::invalid(line, "broken XML tag");
            self.scopes.held.push_back(draft);
            return;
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

struct Attribute {
    key: String,
    value: String,
}

fn attributes(tag: &BytesStart) -> Result<Vec<Attribute>, Fault> {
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
        attributes.push(Attribute {
            key: attribute.key.as_ref().to_owned(),
            value: value.into_owned(),
        });
    }
    Ok(attributes)
}

fn game(attributes: Result<Vec<Attribute>, Fault>, line: u64, shape: Shape) -> Draft {
    let attributes = match attributes {
        Ok(attributes) => attributes,
        Err(fault) => return Draft::new(line, Err(fault)),
    };
    let attribute = |name: &str| {
        let found = attributes.iter().find(|attribute| attribute.key == name)?;
        Some(found.value.as_str())
    };
    let puzzle = match attribute("data") {
        Some(data) if data.starts_with("version") => opensudoku::saved_game(data, shape),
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
