//! What a solve starts from.

use std::str::FromStr;

use crate::{Grid, GridError, Marks, Shape};

/// A sudoku's clues, and its pencil marks if it came with any.
///
/// It parses from one character a cell, as [`Grid`] does. `sudonet-formats` reads everything else.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    clues: Grid,
    pencil_marks: Option<Marks>,
}

impl Puzzle {
    /// A puzzle in which only the live candidates may be true. A cell with one mark is a clue.
    pub fn from_marks(shape: Shape, marks: &Marks) -> Result<Self, GridError> {
        if marks.beliefs().len() != shape.cells() * shape.side() {
            return Err(GridError::Length(marks.beliefs().len()));
        }
        let mut marks = marks.clone();
        // A true candidate is the only mark of its cell, whether or not the others say so yet.
        let trues: Vec<_> =
            marks.decided().filter(|&(_, truth)| truth).map(|(placed, _)| shape.locate(placed)).collect();
        for (cell, placed) in trues {
            shape
                .digits()
                .filter(|&digit| digit != placed)
                .for_each(|digit| marks.set(shape.candidate(cell, digit), false));
        }
        let clues = Grid::from_marks(shape, &marks);
        for (cell, digit) in clues.filled() {
            marks.set(shape.candidate(cell, digit), true);
        }
        Ok(Self { clues, pencil_marks: Some(marks) })
    }

    /// Its size.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.clues.shape()
    }

    /// The cells that are given.
    #[inline]
    pub fn clues(&self) -> &Grid {
        &self.clues
    }

    /// The pencil marks that it came with.
    #[inline]
    pub fn pencil_marks(&self) -> Option<&Marks> {
        self.pencil_marks.as_ref()
    }

    /// What an engine is told: true for each clue, false for each mark that is ruled out.
    pub fn seeds(&self) -> Marks {
        self.pencil_marks.clone().unwrap_or_else(|| {
            let mut marks = Marks::open(self.shape().cover());
            for (cell, digit) in self.clues.filled() {
                marks.set(self.shape().candidate(cell, digit), true);
            }
            marks
        })
    }
}

impl From<Grid> for Puzzle {
    #[inline]
    fn from(clues: Grid) -> Self {
        Self { clues, pencil_marks: None }
    }
}

impl FromStr for Puzzle {
    type Err = GridError;

    fn from_str(line: &str) -> Result<Self, GridError> {
        line.parse::<Grid>().map(Self::from)
    }
}
