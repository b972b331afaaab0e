//! The rules that a board does not draw, as a list that fits its room.

use sudonet_grid::figure::Shown;

use crate::board::Board;
use crate::ink::Ink;
use crate::run::Run;
use crate::surface::{Size, Surface};
use crate::text;

/// What is missing if a board has no room for the walls of its regions. No list could stand in.
const KIND_OF_REGIONS: &str = "jigsaw";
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
        let has_cages = board.is_some_and(|board| board.has_cages(&run.figure));
        let shown = if has_cages {
            Shown::Cages
        } else {
            Shown::Regions
        };
        let mut rules = run.figure.notes(shown);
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
