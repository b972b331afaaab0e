//! What a solve starts from.

use std::str::FromStr;

use crate::figure::Figure;
use crate::{Cover, Grid, GridError, Marks, Shape, Variant, VariantError};

/// A sudoku's clues, with its pencil marks and its variant if it has them.
///
/// It parses from one character a cell, as [`Grid`] does. `sudonet-formats` reads everything else.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    clues: Grid,
    pencil_marks: Option<Marks>,
    variant: Option<Variant>,
}

impl Puzzle {
    /// A puzzle in which only the live candidates may be true. A cell with one mark is a clue.
    pub fn from_marks(shape: Shape, marks: &Marks) -> Result<Self, GridError> {
        if marks.beliefs().len() != shape.cells() * shape.side() {
            return Err(GridError::Length(marks.beliefs().len()));
        }
        // A true candidate is the only mark of its cell, whether or not the others say so yet.
        let placed: Vec<_> = marks.with(Some(true)).collect();
        let mut marks = marks.clone();
        for candidate in placed {
            let (cell, placed_digit) = shape.locate(candidate);
            for digit in shape.digits() {
                if digit != placed_digit {
                    marks.set(shape.candidate(cell, digit), false);
                }
            }
        }
        let clues = Grid::from_marks(shape, &marks);
        for (cell, digit) in clues.filled() {
            marks.set(shape.candidate(cell, digit), true);
        }
        Ok(Self {
            clues,
            pencil_marks: Some(marks),
            variant: None,
        })
    }

    /// The same clues and marks, under a variant's rules and in its boxes.
    pub fn with_variant(self, variant: &Variant) -> Result<Self, VariantError> {
        let Ok(clues) = Grid::new(variant.shape(), self.clues.cells()) else {
            let side = self.shape().side();
            let other = variant.shape().side();
            return Err(VariantError {
                message: format!(
                    "the puzzle is {side}×{side}, but its rules are for {other}×{other}"
                ),
                constraint: None,
            });
        };
        Ok(Self {
            clues,
            variant: Some(variant.clone()),
            ..self
        })
    }

    /// A puzzle with the same variant that starts from these marks, such as those at which a
    /// solve of this one stalled.
    #[must_use]
    pub fn narrowed_to(&self, marks: &Marks) -> Self {
        let on_grid = marks.first(self.shape().cells() * self.shape().side());
        let plain = Self::from_marks(self.shape(), &on_grid).expect("the marks are of its grid");
        Self {
            variant: self.variant.clone(),
            ..plain
        }
    }

    /// Its rules, if they are other than plain sudoku's.
    #[inline]
    pub fn variant(&self) -> Option<&Variant> {
        self.variant.as_ref()
    }

    /// Its picture without its digits, and its rules in words.
    pub fn figure(&self) -> Figure {
        match self.variant() {
            Some(variant) => variant.figure(),
            None => Variant::new(self.shape(), [])
                .expect("an empty list of constraints is valid")
                .figure(),
        }
    }

    /// Each way in which it is not the plain sudoku of its side, such as `killer` or `box-3x2`.
    pub fn variant_names(&self) -> Vec<String> {
        let shape = self.shape();
        let kinds = self.variant().map_or(Vec::new(), Variant::kinds);
        let mut names = Vec::new();
        let has_usual_boxes = Shape::with_side(shape.side()) == Some(shape);
        if !has_usual_boxes && !kinds.contains(&"jigsaw") {
            names.push(format!("box-{}x{}", shape.box_height(), shape.box_width()));
        }
        names.extend(kinds.into_iter().map(str::to_owned));
        names
    }

    /// The cover that its [`seeds`](Self::seeds) belong to: its variant's, or else its shape's.
    pub fn cover(&self) -> Cover {
        match &self.variant {
            Some(variant) => variant.cover(),
            None => self.shape().cover().clone(),
        }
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
        match &self.pencil_marks {
            Some(marks) => marks.clone(),
            None => self.clues_as_marks(),
        }
    }

    /// Marks in which the clues are true, and all else is open.
    fn clues_as_marks(&self) -> Marks {
        let shape = self.shape();
        let mut marks = Marks::open(shape.cover());
        for (cell, digit) in self.clues.filled() {
            marks.set(shape.candidate(cell, digit), true);
        }
        marks
    }
}

impl From<Grid> for Puzzle {
    #[inline]
    fn from(clues: Grid) -> Self {
        Self {
            clues,
            pencil_marks: None,
            variant: None,
        }
    }
}

impl FromStr for Puzzle {
    type Err = GridError;

    fn from_str(line: &str) -> Result<Self, GridError> {
        line.parse::<Grid>().map(Self::from)
    }
}
