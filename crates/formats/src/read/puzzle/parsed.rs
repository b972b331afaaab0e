//! A puzzle with what its text says besides: its symbols, and what a player has done to it.

use std::ops::Deref;

use sudonet_grid::{Constraint, Grid, Marks, Puzzle, Shape, Variant};

use super::fault::Fault;
use super::notes::Notes;
use crate::clue::Clue;
use crate::record::{Position, WarningKind};
use crate::symbols::Symbols;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Cell {
    Open,
    Given(u8),
    /// A digit that the player put there.
    Entry(u8),
    /// Bit `d` is set for digit `d`.
    Marks(u32),
}

impl Cell {
    fn given(self) -> u8 {
        if let Self::Given(digit) = self {
            digit
        } else {
            0
        }
    }

    fn entry(self) -> u8 {
        if let Self::Entry(digit) = self {
            digit
        } else {
            0
        }
    }

    /// Whether a digit may go in it.
    fn allows(self, digit: u8) -> bool {
        match self {
            Self::Open => true,
            Self::Given(placed) | Self::Entry(placed) => placed == digit,
            Self::Marks(set) => set >> digit & 1 == 1,
        }
    }
}

#[derive(Clone)]
pub(crate) struct Parsed {
    pub puzzle: Puzzle,
    pub symbols: Symbols,
    pub position: Option<Position>,
    pub title: Option<String>,
    pub warnings: Vec<WarningKind>,
    pub notes: Notes,
    /// Its constraints under the names that its notation gives them, if that gives any.
    pub named_rules: Vec<Clue>,
    /// The f-puzzles' JSON that it was read from, if any.
    pub fpuzzles: Option<Box<serde_json::Value>>,
    /// The solution that a link claims for it.
    pub solution: Option<Box<Result<Parsed, Fault>>>,
}

impl Parsed {
    pub(crate) fn from_cells(
        cells: &[Cell],
        shape: Shape,
        symbols: Symbols,
    ) -> Result<Self, Fault> {
        let position = position(cells, shape)?;
        let puzzle = if let Some(marks) = &position.marks {
            Puzzle::from_marks(shape, marks)?
        } else {
            let digits: Vec<u8> = cells
                .iter()
                .map(|cell| cell.given() + cell.entry())
                .collect();
            Grid::new(shape, digits)?.into()
        };
        let mut parsed = Self::from(puzzle);
        parsed.symbols = symbols;
        if position.entries.filled().next().is_some() {
            parsed.position = Some(position);
        }
        Ok(parsed)
    }

    /// Whether this is another puzzle with digits added: a game in progress, or its solution.
    pub(crate) fn continues(&self, board: &Self) -> bool {
        let digits = self.clues().cells();
        self.shape() == board.shape()
            && self.pencil_marks().is_none()
            && board
                .clues()
                .filled()
                .all(|(cell, given)| digits[cell] == given)
    }

    /// The puzzle under these rules.
    pub(crate) fn under(mut self, constraints: Vec<Constraint>) -> Result<Self, Fault> {
        let variant = checked_variant(self.shape(), constraints, &self.named_rules)?;
        self.puzzle = self.puzzle.with_variant(&variant)?;
        Ok(self)
    }

    pub(crate) fn is_full(&self) -> bool {
        !self.clues().cells().contains(&0)
    }

    /// Its position, which starts from its clues if there is none yet.
    pub(crate) fn position(&mut self) -> &mut Position {
        let shape = self.shape();
        let givens = self.puzzle.clues();
        let empty = || Grid::from_marks(shape, &Marks::open(shape.cover()));
        self.position.get_or_insert_with(|| Position {
            givens: givens.clone(),
            entries: empty(),
            marks: None,
            given_marks: None,
        })
    }

    /// Rules out every candidate that fails a test of its cell and digit.
    pub(crate) fn keep_marks(&mut self, keep: impl Fn(usize, u8) -> bool) {
        let shape = self.shape();
        let clues = self.clues().cells();
        let seeds = self.seeds();
        let marks = marks(shape, |cell, digit| {
            let fits_clue = clues[cell] == 0 || clues[cell] == digit;
            fits_clue && seeds.is_live(shape.candidate(cell, digit)) && keep(cell, digit)
        });
        self.position().marks = Some(marks.clone());
        self.puzzle = self.puzzle.narrowed_to(&marks);
    }

    /// Reads the clues again in other symbols, if they were taken for 1–G and all fit those too.
    pub(crate) fn reread(&mut self, symbols: Symbols) {
        let is_in_doubt = self.symbols == Symbols::Usual
            && self.variant().is_none()
            && self.pencil_marks().is_none()
            && self.position.is_none();
        if !is_in_doubt {
            return;
        }
        let mut digits = vec![0; self.shape().cells()];
        for (cell, digit) in self.clues().filled() {
            let Some(digit) = symbols.digit(Shape::symbol(digit), self.shape()) else {
                return;
            };
            digits[cell] = digit;
        }
        if let Ok(grid) = Grid::new(self.shape(), digits) {
            self.puzzle = grid.into();
            self.symbols = symbols;
        }
    }
}

/// The variant of these constraints. If one does not fit, the fault names the clue that made it.
pub(crate) fn checked_variant(
    shape: Shape,
    constraints: Vec<Constraint>,
    clues: &[Clue],
) -> Result<Variant, Fault> {
    Variant::new(shape, constraints).map_err(|error| {
        let is_to_blame = |clue: &&Clue| error.constraint() == Some(&clue.constraint);
        match clues.iter().find(is_to_blame) {
            Some(clue) => Fault::of_clue(clue.name, error),
            None => error.into(),
        }
    })
}

pub(crate) fn position(cells: &[Cell], shape: Shape) -> Result<Position, Fault> {
    let givens: Vec<u8> = cells.iter().map(|cell| cell.given()).collect();
    let entries: Vec<u8> = cells.iter().map(|cell| cell.entry()).collect();
    let has_marks = cells.iter().any(|cell| matches!(cell, Cell::Marks(_)));
    Ok(Position {
        givens: Grid::new(shape, givens)?,
        entries: Grid::new(shape, entries)?,
        marks: has_marks.then(|| marks(shape, |cell, digit| cells[cell].allows(digit))),
        given_marks: None,
    })
}

/// The pencil marks in which the candidates that pass a test are live.
pub(crate) fn marks(shape: Shape, is_live: impl Fn(usize, u8) -> bool) -> Marks {
    let mut beliefs = Vec::new();
    for cell in 0..shape.cells() {
        for digit in shape.digits() {
            beliefs.push(if is_live(cell, digit) {
                None
            } else {
                Some(false)
            });
        }
    }
    beliefs.into_iter().collect()
}

impl From<Puzzle> for Parsed {
    fn from(puzzle: Puzzle) -> Self {
        Self {
            puzzle,
            symbols: Symbols::default(),
            position: None,
            title: None,
            warnings: Vec::new(),
            notes: Notes::default(),
            named_rules: Vec::new(),
            fpuzzles: None,
            solution: None,
        }
    }
}

impl Deref for Parsed {
    type Target = Puzzle;

    fn deref(&self) -> &Puzzle {
        &self.puzzle
    }
}
