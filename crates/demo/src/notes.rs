//! The rules that a board does not draw, as a list that fits its room.

use sudonet_grid::figure::{Note, Shown};

use crate::board::Board;
use crate::ink::Ink;
use crate::run::Run;
use crate::surface::{Size, Surface};
use crate::text;

/// What is missing if a board has no room for the walls of its regions. No list could stand in.
const KIND_OF_REGIONS: &str = "jigsaw";
const KIND_OF_OWN_RULES: &str = "added";
const BULLET: &str = "· ";

#[derive(Default)]
pub(crate) struct Notes {
    pub(crate) lines: Vec<String>,
    /// The kinds of rule that are neither drawn nor listed in full.
    pub(crate) missing: Vec<&'static str>,
}

impl Notes {
    /// As many as fit in this room.
    pub(crate) fn fit(run: &Run, board: Option<Board>, room: Size) -> Self {
        let mut notes = Self::default();
        if board.is_some_and(|board| board.hides_regions(&run.figure)) {
            notes.missing.push(KIND_OF_REGIONS);
        }
        let shown = board.map_or(Shown::Regions, |board| board.shown(&run.figure));
        let mut rules = run.figure.notes(shown);
        rules.extend(own_rules(run));
        // The short ones go first, so that one long list does not crowd out the rest.
        rules.sort_by_key(|rule| rule.text.len());

        let columns = room.width.saturating_sub(text::width(BULLET));
        for rule in rules {
            let rows_left = room.height - notes.lines.len();
            let lines = text::wrap(&rule.text, rule.text.len(), columns, rows_left);
            let is_cut = lines.last().is_none_or(|last| last.ends_with('…'));
            if is_cut && !notes.missing.contains(&rule.kind) {
                notes.missing.push(rule.kind);
            }
            for (row, line) in lines.iter().enumerate() {
                let margin = if row == 0 { BULLET } else { "  " };
                notes.lines.push(format!("{margin}{line}"));
            }
        }
        notes
    }

    /// Whether they tell more than the same notes do in another room.
    pub(crate) fn tell_more_than(&self, other: &Self) -> bool {
        if other.missing.is_empty() {
            return false;
        }
        self.missing.is_empty() || self.lines.concat().len() > other.lines.concat().len()
    }

    pub(crate) fn draw(&self, surface: &mut Surface, x: usize, y: usize) {
        for (row, line) in self.lines.iter().enumerate() {
            surface.write(x, y + row, line, Ink::Plain);
        }
    }
}

/// An embedder's constraints, which no figure knows of.
fn own_rules(run: &Run) -> Vec<Note> {
    let cover = run.cover();
    let mut rules = Vec::new();
    for statement in cover.groups().filter_map(|group| cover.statement(group)) {
        if statement.clue.is_none() && !statement.is_implied() {
            rules.push(Note {
                kind: KIND_OF_OWN_RULES,
                text: format!("{}: {}", statement.title, statement.sentence),
            });
        }
    }
    rules
}
