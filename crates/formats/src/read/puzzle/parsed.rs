//! A puzzle with what its text says besides: its symbols, and what a player has done to it.

use std::ops::Deref;

use sudonet_grid::{Constraint, Grid, Marks, Puzzle, Shape, Variant};

use super::fault::Fault;
use super::notes::Notes;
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
        let placed = position
            .givens
            .cells()
            .iter()
            .zip(position.entries.cells())
            .map(|(given, entry)| given + entry);
        let puzzle = match &position.marks {
            Some(marks) => Puzzle::from_marks(shape, marks)?,
            None => Grid::new(shape, placed.collect::<Vec<_>>())?.into(),
        };
        let is_played = position.entries.filled().next().is_some();
        Ok(Self {
            symbols,
            position: is_played.then_some(position),
            ..puzzle.into()
        })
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
        let variant = Variant::new(self.shape(), constraints)?;
        self.puzzle = self.puzzle.with_variant(&variant)?;
        Ok(self)
    }

    pub(crate) fn is_full(&self) -> bool {
        !self.clues().cells().contains(&0)
    }

    /// Its position, which starts from its clues if there is none yet.
    pub(crate) fn position(&mut self) -> &mut Position {
        let (shape, givens) = (self.shape(), self.puzzle.clues());
        let empty = || Grid::from_marks(shape, &Marks::open(shape.cover()));
        self.position.get_or_insert_with(|| Position {
            givens: givens.clone(),
            entries: empty(),
            marks: None,
        })
    }

    /// Rules out every candidate that fails a test of its cell and digit.
    pub(crate) fn keep_marks(&mut self, keep: impl Fn(usize, u8) -> bool) {
        let (shape, clues, seeds) = (self.shape(), self.clues().cells(), self.seeds());
        let is_live = |cell, digit| {
            [0, digit].contains(&clues[cell]) && seeds.is_live(shape.candidate(cell, digit))
        };
        let marks = marks(shape, |cell, digit| {
            is_live(cell, digit) && keep(cell, digit)
        });
        self.position().marks = Some(marks.clone());
        self.puzzle = self.puzzle.narrowed_to(&marks);
    }

    /// Takes clues that were read as 1–G for other symbols, if they all are such symbols too.
    pub(crate) fn reread(&mut self, symbols: Symbols) {
        let is_in_doubt = self.symbols == Symbols::Usual
            && self.variant().is_none()
            && self.pencil_marks().is_none()
            && self.position.is_none();
        let reread = |&digit| {
            if digit == 0 {
                Some(0)
            } else {
                symbols.digit(Shape::symbol(digit), self.shape())
            }
        };
        let digits: Option<Vec<u8>> = self.clues().cells().iter().map(reread).collect();
        if let Some(grid) = digits
            .filter(|_| is_in_doubt)
            .and_then(|digits| Grid::new(self.shape(), digits).ok())
        {
            (self.puzzle, self.symbols) = (grid.into(), symbols);
        }
    }
}

pub(crate) fn position(cells: &[Cell], shape: Shape) -> Result<Position, Fault> {
    let grid = |pick: fn(&Cell) -> u8| Grid::new(shape, cells.iter().map(pick).collect::<Vec<_>>());
    let has_marks = cells.iter().any(|cell| matches!(cell, Cell::Marks(_)));
    Ok(Position {
        givens: grid(|cell| {
            if let Cell::Given(digit) = cell {
                *digit
            } else {
                0
            }
        })?,
        entries: grid(|cell| {
            if let Cell::Entry(digit) = cell {
                *digit
            } else {
                0
            }
        })?,
        marks: has_marks.then(|| marks(shape, |cell, digit| cells[cell].allows(digit))),
    })
}

/// The pencil marks in which the candidates that pass a test are live.
pub(crate) fn marks(shape: Shape, is_live: impl Fn(usize, u8) -> bool) -> Marks {
    let candidates =
        (0..shape.cells()).flat_map(|cell| shape.digits().map(move |digit| (cell, digit)));
    candidates
        .map(|(cell, digit)| (!is_live(cell, digit)).then_some(false))
        .collect()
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
