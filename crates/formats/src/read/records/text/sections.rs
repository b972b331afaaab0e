//! The sections of an .sdk file, which has its clues under `[Puzzle]`.

use sudonet_grid::{Grid, Shape};

use crate::read::puzzle::draft::{Draft, Drafts};
use crate::read::puzzle::fault::Fault;
use crate::read::puzzle::fields::{is_among, is_called};
use crate::read::puzzle::parsed::Parsed;
use crate::record::WarningKind;

/// The sections after `[Puzzle]` whose grids are not puzzles.
const SKIPPED: &[&str] = &["state", "pencilmarks", "colours", "colors", "solution"];

/// Reads one grid in any layout. That takes a whole reader of text, of which this file is a part,
/// so it is passed in.
pub(crate) type ReadGrid = fn(&str, Shape) -> Result<Parsed, Fault>;

pub(crate) struct Sections {
    shape: Shape,
    read_grid: ReadGrid,
    /// Whether there has been a `[Puzzle]` section.
    pub is_sdk: bool,
    /// How many rows of a skipped section are still to come. What follows them is read as usual.
    pub rows_to_skip: usize,
    /// The lines so far of a `[State]` section.
    state: Option<String>,
}

impl Sections {
    pub(crate) fn new(shape: Shape, read_grid: ReadGrid) -> Self {
        Self {
            shape,
            read_grid,
            is_sdk: false,
            rows_to_skip: 0,
            state: None,
        }
    }

    pub(crate) fn is_skipping(&self) -> bool {
        self.rows_to_skip > 0
    }

    /// Starts a section, and says whether it is one of an .sdk file. Any other name is a title.
    pub(crate) fn enter(&mut self, name: &str) -> bool {
        self.rows_to_skip = 0;
        self.state = is_called(name, "state").then(String::new);
        if is_called(name, "puzzle") {
            self.is_sdk = true;
            return true;
        }
        if self.is_sdk && is_among(name, SKIPPED) {
            self.rows_to_skip = self.shape.side();
            return true;
        }
        false
    }

    /// Passes over a line that holds this many rows. Those of `[State]` give the last record the
    /// player's entries.
    pub(crate) fn skip(&mut self, line: &str, rows: usize, out: &mut Drafts) {
        self.rows_to_skip -= rows;
        if let Some(state) = &mut self.state {
            state.push_str(line);
            state.push('\n');
        }
        if !self.is_skipping()
            && let Some(state) = self.state.take()
            && let Ok(state) = (self.read_grid)(&state, self.shape)
            && let Some(Draft {
                puzzle: Ok(parsed), ..
            }) = out.back_mut()
        {
            add_entries(parsed, state.clues(), self.shape);
        }
    }
}

/// Takes the digits that a saved state has in the puzzle's open cells for the player's.
fn add_entries(parsed: &mut Parsed, state: &Grid, shape: Shape) {
    let mut entries = Vec::new();
    let mut first_changed = None;
    for (cell, (&given, &now)) in parsed.clues().cells().iter().zip(state.cells()).enumerate() {
        entries.push(if given == 0 { now } else { 0 });
        if given != 0 && now != 0 && given != now {
            first_changed.get_or_insert(cell);
        }
    }
    if let Some(cell) = first_changed {
        parsed
            .warnings
            .push(WarningKind::GivenChanged(shape.cell_name(cell)));
    }
    if let Ok(entries) = Grid::new(shape, entries) {
        parsed.position().entries = entries;
    }
}
