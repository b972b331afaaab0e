//! What a solve starts from.

use std::str::FromStr;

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
        let mut marks = marks.clone();
        // A true candidate is the only mark of its cell, whether or not the others say so yet.
        let trues: Vec<_> = marks
            .with(Some(true))
            .map(|placed| shape.locate(placed))
            .collect();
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
        Ok(Self {
            clues,
            pencil_marks: Some(marks),
            variant: None,
        })
    }

    /// The same clues and marks, under a variant's rules and in its boxes.
    pub fn with_variant(self, variant: &Variant) -> Result<Self, VariantError> {
        let sides = [self.shape().side(), variant.shape().side()];
        let misfit = |_| {
            VariantError(format!(
                "the puzzle is {0}×{0}, but its rules are for {1}×{1}",
                sides[0], sides[1]
            ))
        };
        let clues = Grid::new(variant.shape(), self.clues.cells()).map_err(misfit)?;
        Ok(Self {
            clues,
            variant: Some(variant.clone()),
            ..self
        })
    }

    /// The same rules, from where these marks of its grid stand.
    #[doc(hidden)]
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
    #[doc(hidden)]
    #[inline]
    pub fn variant(&self) -> Option<&Variant> {
        self.variant.as_ref()
    }

    /// Each way in which it is not the plain sudoku of its side, such as `killer` or `box-3x2`.
    #[doc(hidden)]
    pub fn variant_names(&self) -> Vec<String> {
        let (shape, kinds) = (
            self.shape(),
            self.variant().map_or(Vec::new(), Variant::kinds),
        );
        let has_other_boxes =
            Shape::with_side(shape.side()) != Some(shape) && !kinds.contains(&"jigsaw");
        let boxes =
            has_other_boxes.then(|| format!("box-{}x{}", shape.box_height(), shape.box_width()));
        boxes
            .into_iter()
            .chain(kinds.into_iter().map(str::to_owned))
            .collect()
    }

    /// The cover that its [`seeds`](Self::seeds) belong to: its variant's, or else its shape's.
    pub fn cover(&self) -> Cover {
        self.variant
            .as_ref()
            .map_or_else(|| self.shape().cover().clone(), Variant::cover)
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
        let on_grid = self.pencil_marks.clone().unwrap_or_else(|| {
            let mut marks = Marks::open(self.shape().cover());
            for (cell, digit) in self.clues.filled() {
                marks.set(self.shape().candidate(cell, digit), true);
            }
            marks
        });
        match &self.variant {
            Some(variant) => variant.seeds(&on_grid),
            None => on_grid,
        }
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
