//! Cells and their digits.

use std::fmt::{self, Write};
use std::str::FromStr;

use crate::{Marks, Shape};

/// A digit or 0 (open) for each cell. It parses from, and displays as, one character a cell.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    shape: Shape,
    cells: Box<[u8]>,
}

/// Why cells do not make a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// There were this many cells, or pencil marks, which is the wrong number.
    #[error("a length of {0} does not fit the grid")]
    Length(usize),
    /// The cell at this position, counting from 0, holds neither a digit nor a blank.
    #[error("cell {} is neither a digit of the grid nor a blank", .0 + 1)]
    Cell(usize),
}

impl Grid {
    /// A grid from its cells in reading order.
    #[inline]
    pub fn new(shape: Shape, cells: impl Into<Box<[u8]>>) -> Result<Self, GridError> {
        let cells = cells.into();
        if cells.len() != shape.cells() {
            return Err(GridError::Length(cells.len()));
        }
        // The compiler turns a maximum into vector instructions, but not a search that may stop
        // early. So look for the bad cell only when there is one.
        let largest = cells.iter().copied().fold(0, u8::max);
        if usize::from(largest) > shape.side() {
            let fits = |digit: &&u8| usize::from(**digit) <= shape.side();
            let first_bad = cells.iter().take_while(fits).count();
            return Err(GridError::Cell(first_bad));
        }
        Ok(Self { shape, cells })
    }

    /// The grid whose filled cells are those with exactly one live candidate.
    ///
    /// # Panics
    /// If the marks belong to another cover than the shape's. If it may have more candidates, use
    /// [`Grid::from_first_marks`].
    #[track_caller]
    pub fn from_marks(shape: Shape, marks: &Marks) -> Self {
        assert_eq!(
            marks.beliefs().len(),
            shape.cells() * shape.side(),
            "the marks are not of this shape"
        );
        Self::from_first_marks(shape, marks)
    }

    /// Like [`Grid::from_marks`], but the marks may go on past the grid's own candidates, as those
    /// of an embedder's cover may. The extra ones are ignored.
    pub fn from_first_marks(shape: Shape, marks: &Marks) -> Self {
        let on_grid = &marks.as_slice()[..shape.cells() * shape.side()];
        Self {
            shape,
            cells: on_grid.chunks_exact(shape.side()).map(lone_digit).collect(),
        }
    }

    /// Its size.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Its cells in reading order.
    #[inline]
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// Each filled cell, with its digit.
    pub fn filled(&self) -> impl Iterator<Item = (usize, u8)> + Clone {
        self.cells
            .iter()
            .copied()
            .enumerate()
            .filter(|&(_, digit)| digit != 0)
    }
}

/// The digit of a cell's only live candidate, or else 0.
///
/// It adds where it could branch, since the processor cannot guess which digit is live.
fn lone_digit(cell: &[Option<bool>]) -> u8 {
    let mut live = 0;
    let mut sum_of_digits = 0;
    for (index, &belief) in cell.iter().enumerate() {
        let is_live = usize::from(belief != Some(false));
        live += is_live;
        sum_of_digits += is_live * (index + 1);
    }
    if live == 1 { sum_of_digits as u8 } else { 0 }
}

impl FromStr for Grid {
    type Err = GridError;

    /// Reads one character a cell, with `.` or `0` where open. The length gives the shape.
    fn from_str(line: &str) -> Result<Self, GridError> {
        let line = line.trim();
        let length = line.chars().count();
        let shape = match Shape::with_side(length.isqrt()) {
            Some(shape) if shape.cells() == length => shape,
            _ => return Err(GridError::Length(length)),
        };
        let mut cells = Vec::with_capacity(length);
        for (position, symbol) in line.chars().enumerate() {
            let digit = match symbol {
                '.' | '0' => 0,
                _ => shape.digit(symbol).ok_or(GridError::Cell(position))?,
            };
            cells.push(digit);
        }
        Self::new(shape, cells)
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for &digit in &self.cells {
            f.write_char(Shape::symbol(digit))?;
        }
        Ok(())
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({self})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_reads_back_or_names_its_fault() {
        assert_eq!(
            "1004.4....4.4..1\n".parse::<Grid>().unwrap().to_string(),
            "1..4.4....4.4..1"
        );
        assert_eq!(
            "1..4.4....4.4..1?".parse::<Grid>(),
            Err(GridError::Length(17))
        );
        assert_eq!("1..5.4....4.4..1".parse::<Grid>(), Err(GridError::Cell(3)));
        assert_eq!("".parse::<Grid>(), Err(GridError::Length(0)));
        assert_eq!(Grid::new(Shape::CLASSIC, [10; 81]), Err(GridError::Cell(0)));
    }
}
