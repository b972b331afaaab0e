//! Generated puzzles, gathered into a page to print.

mod entry;
mod layout;

use std::collections::HashSet;

use sudonet_formats::Symbols;
use sudonet_grid::Puzzle;

pub use self::entry::Entry;
use crate::Error;

/// After this many repeats in a row, there are few other puzzles to be had.
const MOST_REPEATS: u32 = 1000;

/// Different puzzles: a few to a sheet, with their solutions at the back.
#[derive(Debug)]
pub struct Booklet {
    title: String,
    seed: u64,
    symbols: Symbols,
    entries: Vec<Entry>,
    seen: HashSet<Puzzle>,
    repeats_in_a_row: u32,
}

impl Booklet {
    /// An empty booklet, which names the seed that its puzzles come from.
    pub fn new(seed: u64, symbols: Symbols) -> Self {
        Self {
            title: "Sudoku".to_owned(),
            seed,
            symbols,
            entries: Vec::new(),
            seen: HashSet::new(),
            repeats_in_a_row: 0,
        }
    }

    /// The same booklet, with this title at the head of each sheet of puzzles.
    #[must_use]
    pub fn with_title(mut self, title: &str) -> Self {
        title.clone_into(&mut self.title);
        self
    }

    /// Adds a puzzle, unless the booklet has it already. Returns whether it was new.
    ///
    /// # Errors
    /// After so many repeats in a row that it is no use to go on.
    pub fn add(&mut self, entry: Entry) -> Result<bool, Error> {
        if self.seen.insert(entry.puzzle.clone()) {
            self.entries.push(entry);
            self.repeats_in_a_row = 0;
            return Ok(true);
        }
        self.repeats_in_a_row += 1;
        if self.repeats_in_a_row >= MOST_REPEATS {
            return Err(Error::TooFewDiffer(self.entries.len()));
        }
        Ok(false)
    }

    /// The page, which fits both A4 and Letter. With no puzzles, it is empty text.
    pub fn html(&self) -> String {
        let spell = |digit| self.symbols.spell(digit);
        layout::html(&self.entries, &self.title, self.seed, &spell)
    }
}
