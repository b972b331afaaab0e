//! What the reader yields.

mod invalid;
mod position;
mod source;
pub(crate) mod unread;
mod warning;

use serde_json::Value;
use sudonet_grid::{Grid, Puzzle};

pub use self::invalid::Invalid;
pub use self::position::Position;
pub use self::source::Source;
use self::unread::Unread;
pub use self::warning::{Warning, WarningKind};
use crate::clue::{self, Clue, ClueName};
use crate::complaint::Complaint;
use crate::symbols::Symbols;

/// One puzzle of an input, or what is wrong with the text in its place.
///
/// The puzzle is a sudoku, except in DLX text, which gives a `Record<Problem>`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record<P = Puzzle> {
    /// Where it starts.
    pub source: Source,
    /// The input's own title or id for it. Show it through [`printable`](crate::printable).
    pub label: Option<String>,
    /// The puzzle, or why it could not be read.
    pub puzzle: Result<P, Invalid>,
    /// The full grid that the input claims as its solution.
    pub solution: Option<Grid>,
    /// Boxed, because most records have none and a batch moves millions.
    pub(crate) extras: Option<Box<Extras>>,
}

/// The parts that few records have.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Extras {
    /// Why `solution` is empty, although the input claims one.
    pub bad_solution: Option<Invalid>,
    pub position: Option<Position>,
    pub symbols: Symbols,
    pub warnings: Vec<Warning>,
    pub unread: Vec<Unread>,
    pub named_rules: Vec<Clue>,
    pub fpuzzles: Option<Box<Value>>,
}

impl<P> Record<P> {
    /// A record that holds a puzzle and nothing else.
    #[inline]
    pub fn new(source: Source, puzzle: P) -> Self {
        Self {
            source,
            label: None,
            puzzle: Ok(puzzle),
            solution: None,
            extras: None,
        }
    }

    pub(crate) fn invalid(source: Source, cause: &str) -> Self {
        Self {
            puzzle: Err(Invalid::new(source.clone(), None, Complaint::new(cause))),
            source,
            label: None,
            solution: None,
            extras: None,
        }
    }

    /// Makes it invalid, because a tool cannot take it.
    pub fn refuse(&mut self, complaint: Complaint) {
        self.puzzle = Err(Invalid::new(self.source.clone(), None, complaint));
    }

    /// What its author should hear about the parts of it that have no effect.
    #[inline]
    pub fn warnings(&self) -> &[Warning] {
        match &self.extras {
            Some(extras) => &extras.warnings,
            None => &[],
        }
    }

    pub(crate) fn warn(&mut self, source: Source, kind: WarningKind) {
        let extras = self.extras.get_or_insert_default();
        extras.warnings.push(Warning { source, kind });
    }
}

impl Record {
    /// The same record, to be written in other symbols.
    #[must_use]
    pub fn spelt(mut self, symbols: Symbols) -> Self {
        self.extras.get_or_insert_default().symbols = symbols;
        self
    }

    /// The symbols that its results are written in: the input's own, unless others were asked for.
    #[inline]
    pub fn symbols(&self) -> Symbols {
        match &self.extras {
            Some(extras) => extras.symbols,
            None => Symbols::Usual,
        }
    }

    /// The names of its parts that were not read. A result holds only for the rules that were.
    ///
    /// ```
    /// use sudonet_formats::Reader;
    /// use sudonet_grid::Shape;
    ///
    /// let text = r#"{"puzzle": "1..4............", "date": "2026-03-14", "mirrored": true}"#;
    /// let shape = Shape::with_side(4).unwrap();
    /// let record = Reader::from_text(text, "a.json", shape).next().unwrap()?;
    /// assert_eq!(record.ignored(), ["mirrored"]);
    /// assert!(record.unless_one_solution().is_some());
    /// # Ok::<(), sudonet_formats::ReadError>(())
    /// ```
    #[inline]
    pub fn ignored(&self) -> Vec<&str> {
        self.unread()
            .iter()
            .map(|part| part.name.as_str())
            .collect()
    }

    /// Makes it invalid if a part that was not read may be the rule that its puzzle lacks, and says
    /// whether it did. Call it on finding that the puzzle does not have just one solution.
    pub fn withhold_verdict(&mut self) -> bool {
        let Some(invalid) = self.unless_one_solution() else {
            return false;
        };
        self.puzzle = Err(invalid);
        true
    }

    /// The error to give in place of `multiple`, `unsolvable` or any count but 1, if a part that
    /// was not read may be the rule that the puzzle lacks.
    #[inline]
    pub fn unless_one_solution(&self) -> Option<Invalid> {
        if self.unread().is_empty() {
            return None;
        }
        let objection = unread::objection(self.unread())?;
        Some(Invalid::new(self.source.clone(), None, objection))
    }

    #[inline]
    fn unread(&self) -> &[Unread] {
        match &self.extras {
            Some(extras) => &extras.unread,
            None => &[],
        }
    }

    /// The clues that make each of its variant's [constraints](sudonet_grid::Variant::constraints),
    /// in the order of that list. It is empty for a plain or invalid puzzle.
    ///
    /// One clue may make several constraints, as an arrow with two lines does. A constraint has
    /// several names if several clues make it. One from another notation, or from the reader's
    /// options, is named as f-puzzles would have it, or else as `jigsaw` or `windoku`.
    ///
    /// ```
    /// use sudonet_formats::Reader;
    /// use sudonet_grid::Shape;
    ///
    /// let text = r#"{"size": 4, "odd": [{"cell": "R1C1"}, {"cell": "R2C2"}, {"cell": "R1C1"}]}"#;
    /// let record = Reader::from_text(text, "a.json", Shape::CLASSIC).next().unwrap()?;
    /// let names = record.clue_names();
    /// assert_eq!(names.len(), 2);
    /// assert_eq!(names[0][0].to_string(), "odd[0]");
    /// assert_eq!(names[0][1].to_string(), "odd[2]");
    /// assert_eq!(names[1][0].to_string(), "odd[1]");
    /// # Ok::<(), sudonet_formats::ReadError>(())
    /// ```
    pub fn clue_names(&self) -> Vec<Vec<ClueName>> {
        let Some(variant) = self.puzzle.as_ref().ok().and_then(Puzzle::variant) else {
            return Vec::new();
        };
        let clues: &[Clue] = match &self.extras {
            Some(extras) => &extras.named_rules,
            None => &[],
        };
        clue::names(variant.constraints(), clues)
    }

    /// The f-puzzles' JSON that it was read from, unpacked if that was in a link. It has every part
    /// of the input, read or not, so an editor can change one clue and keep the rest. It is kept
    /// only under [`keeps_fpuzzles`](crate::ReadOptions::keeps_fpuzzles).
    pub fn fpuzzles(&self) -> Option<&Value> {
        self.extras.as_ref()?.fpuzzles.as_deref()
    }

    /// The givens apart from the player's work, if the input tells them apart.
    ///
    /// ```
    /// use sudonet_formats::Reader;
    /// use sudonet_grid::Shape;
    ///
    /// let shape = Shape::with_side(4).unwrap();
    /// let record = Reader::from_text("1+2.4.4....4.4..1", "game", shape).next().unwrap()?;
    /// assert_eq!(record.position().unwrap().givens.to_string(), "1..4.4....4.4..1");
    /// assert_eq!(record.position().unwrap().entries.to_string(), ".2..............");
    /// # Ok::<(), sudonet_formats::ReadError>(())
    /// ```
    pub fn position(&self) -> Option<&Position> {
        self.extras.as_ref()?.position.as_ref()
    }

    /// A warning, if the input claims a solution that is malformed, partial or wrong.
    ///
    /// ```
    /// use sudonet_formats::Reader;
    /// use sudonet_grid::Shape;
    ///
    /// let text = "puzzle,solution\n1..4.4....4.4..1,123434122143432";
    /// let shape = Shape::with_side(4).unwrap();
    /// let record = Reader::from_text(text, "a.csv", shape).next().unwrap()?;
    /// let warning = record.solution_warning().unwrap();
    /// assert_eq!(warning.to_string(), "a.csv:2: the claimed solution has 15 cells, not 16");
    /// # Ok::<(), sudonet_formats::ReadError>(())
    /// ```
    #[inline]
    pub fn solution_warning(&self) -> Option<Warning> {
        let puzzle = self.puzzle.as_ref().ok()?;
        let Some(claimed) = &self.solution else {
            let invalid = self.extras.as_ref()?.bad_solution.as_ref()?;
            return Some(Warning {
                source: invalid.place().clone(),
                kind: WarningKind::MalformedSolution(invalid.clone()),
            });
        };
        if puzzle.is_solved_by(claimed) {
            return None;
        }
        Some(Warning {
            source: self.source.clone(),
            kind: WarningKind::WrongSolution,
        })
    }
}
