//! What the titles and maps above a record say about it.

use std::mem;

use super::stray::StrayRows;
use crate::read::puzzle::draft::Draft;
use crate::read::puzzle::fields::{self, is_among};
use crate::read::puzzle::notes::Notes;

#[derive(Default)]
pub(crate) struct Titles {
    /// The label of the next record.
    pub title: Option<String>,
    /// The title's line, if it could be a spreadsheet's row with text in a cell after the first.
    pub row_like_line: Option<u64>,
    /// What the lines since the last record say about the next.
    pub above: Notes,
    /// What the last title still says, until there is another.
    carried_over: Notes,
    /// What the lines above a title say. They head every record below, until there are others.
    heading: Notes,
    pub strays: StrayRows,
    /// The line of a map that waits for its grid.
    pub leading_map: Option<u64>,
    /// Whether maps stand above their grids, which they do if the input opens with one.
    pub maps_lead: bool,
}

impl Titles {
    /// Whether they have nothing to say about the next record.
    #[inline]
    pub(crate) fn is_idle(&self) -> bool {
        self.title.is_none()
            && self.leading_map.is_none()
            && self.above.is_empty()
            && self.carried_over.is_empty()
            && self.heading.is_empty()
            && !self.maps_lead
    }

    pub(crate) fn set(&mut self, title: &str) {
        if self.title.is_some() {
            self.heading = self.above.carried_over();
        }
        self.above.title(title);
        // A bare "Puzzle" or "Grid" tells no record from another.
        self.title = if is_among(title, fields::PUZZLE) {
            None
        } else {
            Some(title.to_owned())
        };
    }

    /// Gives a record the title above it, which may name rules that make it another puzzle.
    pub(crate) fn apply(&mut self, mut draft: Draft) -> Draft {
        let title = self.title.take();
        if title.is_some() {
            self.carried_over = self.above.carried_over();
        } else {
            draft.note(&self.carried_over);
        }
        draft.note(&self.heading);
        // One map at the top may be meant for every grid.
        if self.maps_lead && self.leading_map.is_none() {
            self.above.leave_unread("map");
        }
        draft.note(&mem::take(&mut self.above));
        self.leading_map = None;
        self.strays.clear();
        draft.label = draft.label.or(title);
        draft
    }

    /// What the lines so far say about the next record, which is in another notation.
    pub(crate) fn take_notes(&mut self) -> Notes {
        self.title = None;
        self.leading_map = None;
        self.carried_over = Notes::default();
        self.heading = Notes::default();
        mem::take(&mut self.above)
    }
}
