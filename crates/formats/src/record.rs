//! What the reader yields.

use std::fmt;
use std::sync::Arc;

use sudonet_grid::{Grid, Marks, Problem, Puzzle};

use crate::unread::{self, Unread};
use crate::{Symbols, printable};

/// One puzzle of an input, or what is wrong with the text in its place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// Where it starts.
    pub source: Source,
    /// The input's own title or id for it. Show it through [`printable`].
    pub label: Option<String>,
    /// The puzzle, or why it could not be read.
    pub puzzle: Result<Puzzle, Invalid>,
    /// The full grid that the input claims as its solution.
    pub solution: Option<Grid>,
    /// Boxed, because most records have none and a batch moves millions.
    pub(crate) extras: Option<Box<Extras>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Extras {
    /// Why `solution` is empty, although the input claims one.
    pub bad_solution: Option<Invalid>,
    pub position: Option<Position>,
    pub symbols: Symbols,
    pub warnings: Vec<String>,
    pub unread: Vec<Unread>,
}

impl Record {
    /// A record for a puzzle that was not read from text.
    #[inline]
    pub fn new(source: Source, puzzle: Puzzle) -> Self {
        Self {
            source,
            label: None,
            puzzle: Ok(puzzle),
            solution: None,
            extras: None,
        }
    }

    /// The same record, to be written in other symbols.
    #[doc(hidden)]
    #[must_use]
    pub fn spelt(mut self, symbols: Symbols) -> Self {
        self.extras.get_or_insert_default().symbols = symbols;
        self
    }

    /// Makes it invalid, because a tool cannot take it.
    #[doc(hidden)]
    pub fn refuse(&mut self, cause: &str) {
        self.puzzle = Err(Invalid::new(self.source.clone(), None, cause));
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
        let cause = unread::objection(self.unread())?;
        Some(Invalid::new(self.source.clone(), None, &cause))
    }

    #[inline]
    fn unread(&self) -> &[Unread] {
        self.extras.as_ref().map_or(&[], |extras| &extras.unread)
    }

    /// The givens apart from the player's work, if the input tells them apart.
    ///
    /// ```
    /// use sudonet_formats::Reader;
    /// use sudonet_grid::Shape;
    ///
    /// let record = Reader::from_text("1+2.4.4....4.4..1", "game", Shape::with_side(4).unwrap()).next().unwrap()?;
    /// assert_eq!(record.position().unwrap().givens.to_string(), "1..4.4....4.4..1");
    /// assert_eq!(record.position().unwrap().entries.to_string(), ".2..............");
    /// # Ok::<(), sudonet_formats::ReadError>(())
    /// ```
    #[doc(hidden)]
    pub fn position(&self) -> Option<&Position> {
        self.extras.as_ref()?.position.as_ref()
    }

    /// The symbols that its results are written in: the input's own, unless others were asked for.
    #[doc(hidden)]
    #[inline]
    pub fn symbols(&self) -> Symbols {
        self.extras
            .as_ref()
            .map_or(Symbols::Usual, |extras| extras.symbols)
    }

    /// What its author should hear, with the place, about parts of it that have no effect.
    #[doc(hidden)]
    #[inline]
    pub fn warnings(&self) -> &[String] {
        self.extras.as_ref().map_or(&[], |extras| &extras.warnings)
    }

    /// A warning, with its place, if the input claims a solution that is malformed, partial or wrong.
    ///
    /// ```
    /// use sudonet_formats::Reader;
    /// use sudonet_grid::Shape;
    ///
    /// let text = "puzzle,solution\n1..4.4....4.4..1,123434122143432";
    /// let record = Reader::from_text(text, "a.csv", Shape::with_side(4).unwrap()).next().unwrap()?;
    /// assert_eq!(record.solution_warning().unwrap(), "a.csv:2: the claimed solution has 15 cells, not 16");
    /// # Ok::<(), sudonet_formats::ReadError>(())
    /// ```
    #[inline]
    pub fn solution_warning(&self) -> Option<String> {
        let puzzle = self.puzzle.as_ref().ok()?;
        match &self.solution {
            Some(grid) if puzzle.is_solved_by(grid) => None,
            Some(_) => Some(format!(
                "{}: the claimed solution does not solve the puzzle",
                self.source
            )),
            None => self
                .extras
                .as_ref()?
                .bad_solution
                .as_ref()
                .map(Invalid::to_string),
        }
    }
}

/// An exact cover problem of an input, or what is wrong with its text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ProblemRecord {
    /// Where it starts.
    pub source: Source,
    /// The problem, or why it could not be read.
    pub problem: Result<Problem, Invalid>,
    /// What its author should hear, with the place, about text that has no effect.
    pub warning: Option<String>,
}

impl ProblemRecord {
    pub(crate) fn invalid(source: Source, cause: &str) -> Self {
        Self {
            problem: Err(Invalid::new(source.clone(), None, cause)),
            source,
            warning: None,
        }
    }

    /// The record as one that is invalid, because a tool cannot take it.
    #[must_use]
    pub fn refused(&self, cause: &str) -> Self {
        Self::invalid(self.source.clone(), cause)
    }
}

/// A game in progress.
///
/// From HoDoKu and SudoCue, the record's puzzle is the whole position. From OpenSudoku and `.sdk`, which save
/// mistakes too, it is the givens alone.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Position {
    /// The digits that the puzzle was set with.
    pub givens: Grid,
    /// The digits that the player has put in other cells.
    pub entries: Grid,
    /// The player's pencil marks, if any. In an open cell that has none, every digit is live.
    pub marks: Option<Marks>,
}

/// A line of a named input. It displays as `file:line`, safe for a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    name: Arc<str>,
    line: u64,
}

impl Source {
    /// A line, counting from 1, of the input with this name.
    pub fn new(name: &str, line: u64) -> Self {
        Self {
            name: printable(name).into(),
            line,
        }
    }

    /// Another line of the same input. The two share their name.
    #[inline]
    pub fn at(&self, line: u64) -> Self {
        Self {
            name: Arc::clone(&self.name),
            line,
        }
    }

    /// The input's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The line, counting from 1.
    pub fn line(&self) -> u64 {
        self.line
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.name, self.line)
    }
}

/// Why a record could not be read. It displays as `file:line: cause` or `file:line:column: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invalid(Box<(Source, Option<usize>, String)>);

impl Invalid {
    pub(crate) fn new(source: Source, column: Option<usize>, cause: &str) -> Self {
        Self(Box::new((source, column, printable(cause).into_owned())))
    }
}

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.0 {
            (source, Some(column), cause) => write!(f, "{source}:{column}: {cause}"),
            (source, None, cause) => write!(f, "{source}: {cause}"),
        }
    }
}

impl std::error::Error for Invalid {}
