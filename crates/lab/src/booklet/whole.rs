//! A booklet, and how puzzles are added to it.

use std::collections::HashSet;

use sudonet_formats::Symbols;
use sudonet_grid::Puzzle;

use super::card::Card;
use super::entry::Entry;
use super::layout;
use crate::Error;

/// After this many repeats in a row, there are few other puzzles to be had.
const MOST_REPEATS: u32 = 1000;

/// Puzzles to print: a few to a sheet, with their solutions at the back.
#[derive(Debug)]
pub struct Booklet {
    title: String,
    /// `None` for a user's own puzzles.
    seed: Option<u64>,
    symbols: Symbols,
    cards: Vec<Card>,
    seen: HashSet<Puzzle>,
    repeats_in_a_row: u32,
}

impl Booklet {
    /// A booklet stays in memory until it is complete, because its solutions go at the back.
    pub const MOST_PUZZLES: usize = 1000;

    /// An empty booklet, which names the seed that its puzzles come from.
    pub fn new(seed: u64, symbols: Symbols) -> Self {
        Self {
            title: "Sudoku".to_owned(),
            seed: Some(seed),
            symbols,
            cards: Vec::new(),
            seen: HashSet::new(),
            repeats_in_a_row: 0,
        }
    }

    /// A booklet of a user's own puzzles, which keeps any that they repeat.
    pub(super) fn of_own(cards: Vec<Card>) -> Self {
        Self {
            seed: None,
            cards,
            ..Self::new(0, Symbols::default())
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
            self.cards.push(Card::new(entry, self.symbols));
            self.repeats_in_a_row = 0;
            return Ok(true);
        }
        self.repeats_in_a_row += 1;
        if self.repeats_in_a_row >= MOST_REPEATS {
            return Err(Error::TooFewDiffer(self.cards.len()));
        }
        Ok(false)
    }

    /// The page, which fits both A4 and Letter. With no puzzles, it is empty text.
    pub fn html(&self) -> String {
        layout::html(&self.cards, &self.title, self.seed)
    }
}
