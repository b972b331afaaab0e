//! The record of a run. Serialised, each entry is one line of a saved trace.

use serde::{Deserialize, Serialize};
use sudonet_grid::{Grid, Marks, Puzzle, Shape};

use crate::Error;

pub(crate) const FORMAT: &str = "sudonet-trace";
/// Raised when an older reader would misread a trace. Older versions must stay readable.
pub(crate) const VERSION: u64 = 1;

/// Something that takes a trace: a header first, an end last, and causes before their effects.
pub trait Sink {
    /// Takes the next entry. An error ends the trace.
    fn accept(&mut self, entry: Entry) -> Result<(), Error>;
}

impl Sink for Vec<Entry> {
    fn accept(&mut self, entry: Entry) -> Result<(), Error> {
        self.push(entry);
        Ok(())
    }
}

/// One item of a trace.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Entry {
    /// What was run.
    Header(Header),
    /// A run of an engine begins.
    Branch(Branch),
    /// A message was handled.
    Message(Message),
    /// A run of an engine is over.
    #[non_exhaustive]
    Outcome {
        /// Its branch.
        branch: u64,
        /// `solved`, `stalled` or `unsolvable`.
        outcome: String,
    },
    /// Nothing follows.
    End(End),
}

/// The first entry. The default suits a cover that is not a sudoku.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Header {
    format: String,
    version: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    puzzle: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    puzzle_marks: Option<String>,
    /// The puzzle's title.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// The engine's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub engine: Option<String>,
    /// The list of rules.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rules: Option<String>,
    /// The simulator's seed, if it was not run on tokio.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
}

impl Default for Header {
    fn default() -> Self {
        let (puzzle, puzzle_marks, label, engine, rules, seed) = Default::default();
        Self { format: FORMAT.to_owned(), version: VERSION, puzzle, puzzle_marks, label, engine, rules, seed }
    }
}

impl Header {
    /// The header for a run on this puzzle.
    pub fn for_puzzle(puzzle: &Puzzle) -> Self {
        let mark = |(candidate, belief)| {
            Shape::symbol(if belief == Some(false) { 0 } else { puzzle.shape().locate(candidate).1 })
        };
        let puzzle_marks = puzzle.pencil_marks().map(|marks| marks.beliefs().map(mark).collect());
        Self { puzzle: Some(puzzle.clues().to_string()), puzzle_marks, ..Self::default() }
    }

    /// The puzzle, if the run was on one.
    pub fn puzzle(&self) -> Option<Puzzle> {
        let clues: Grid = self.puzzle.as_ref()?.parse().ok()?;
        let Some(marks) = &self.puzzle_marks else { return Some(clues.into()) };
        let marks: Marks = marks.chars().map(|mark| (mark == '.').then_some(false)).collect();
        Puzzle::from_marks(clues.shape(), &marks).ok()
    }
}

/// One run of an engine: on the puzzle itself, or on another branch's marks and a guess.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Branch {
    /// Its number, from 0.
    pub branch: u64,
    /// The branch whose stall it starts from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<u64>,
    /// The candidate that it guesses.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guess: Option<String>,
}

/// One handled message. Actors, groups and candidates go by their names in the cover.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Message {
    /// The branch that it belongs to.
    pub branch: u64,
    /// Its number within the branch, in order of sending.
    pub id: u32,
    /// Its depth: later than that of each of its causes.
    pub tick: u32,
    /// Its sender.
    pub from: String,
    /// Its receiver.
    pub to: String,
    /// What it says.
    pub value: String,
    /// Whether it changed its receiver.
    pub heeded: bool,
    /// The name of its rule, or other reason.
    pub reason: String,
    /// The messages of the same branch that led to it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub causes: Vec<u32>,
    /// The candidate whose value it gives.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub about: Option<String>,
    /// That value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub truth: Option<bool>,
    /// The suppositions under which that holds: a hexadecimal number with a bit per candidate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub supposing: Option<String>,
    /// The groups that a deduction found confined.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub bases: Vec<String>,
    /// The groups that they are confined to.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hosts: Vec<String>,
    /// The bases' live candidates, or the supposition that failed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub candidates: Vec<String>,
}

impl Message {
    /// The positions in the cover of the candidates that it supposes true.
    pub(crate) fn suppositions(&self) -> impl Iterator<Item = usize> {
        let digits = self.supposing.as_ref().map_or(0, String::len);
        (0..4 * digits).filter(|&candidate| self.supposes(candidate))
    }

    pub(crate) fn supposes(&self, candidate: usize) -> bool {
        let digit =
            self.supposing.as_ref().and_then(|hex| char::from(hex.bytes().nth_back(candidate / 4)?).to_digit(16));
        digit.is_some_and(|digit| digit >> (candidate % 4) & 1 == 1)
    }
}

/// The last entry, whose absence shows that a trace was cut short.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct End {
    /// How many messages the trace holds.
    pub messages: u64,
    /// The verdict's status, if the recording was given one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<String>,
    /// How many choices search tried.
    pub guesses: u64,
}
