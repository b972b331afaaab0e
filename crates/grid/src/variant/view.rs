//! Where a clue stands outside the grid, and the row or column that it looks along.

use crate::Shape;
use crate::figure::Drawing;

/// A row or column, counting from 0, and the side that a clue looks along it from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
pub enum View {
    /// Down this column.
    FromTop(usize),
    /// Up this column.
    FromBottom(usize),
    /// Along this row, from left to right.
    FromLeft(usize),
    /// Along this row, from right to left.
    FromRight(usize),
}

impl View {
    /// The number of its row or column.
    fn line(self) -> usize {
        match self {
            Self::FromTop(column) | Self::FromBottom(column) => column,
            Self::FromLeft(row) | Self::FromRight(row) => row,
        }
    }

    fn noun(self) -> &'static str {
        match self {
            Self::FromTop(_) | Self::FromBottom(_) => "column",
            Self::FromLeft(_) | Self::FromRight(_) => "row",
        }
    }

    /// Checks that the grid has its row or column. `name` is that of the clue's kind.
    pub(super) fn validate(self, shape: Shape, name: &str) -> Result<(), String> {
        let noun = self.noun();
        let line = self.line();
        let last = shape.side() - 1;
        if line > last {
            return Err(format!(
                "the {name} constraint has {noun} {line}, but the {noun}s are 0 to {last}"
            ));
        }
        Ok(())
    }

    /// Its cells, nearest first.
    pub(super) fn cells(self, shape: Shape) -> Vec<usize> {
        let side = shape.side();
        let cell_at = |depth| match self {
            Self::FromTop(column) => depth * side + column,
            Self::FromBottom(column) => (side - 1 - depth) * side + column,
            Self::FromLeft(row) => row * side + depth,
            Self::FromRight(row) => row * side + (side - 1 - depth),
        };
        (0..side).map(cell_at).collect()
    }

    /// Such as `row 3`.
    pub(super) fn house_in_words(self) -> String {
        format!("{} {}", self.noun(), self.line() + 1)
    }

    /// Such as `row 3 from the left`.
    pub(super) fn in_words(self) -> String {
        let edge = match self {
            Self::FromTop(_) => "top",
            Self::FromBottom(_) => "bottom",
            Self::FromLeft(_) => "left",
            Self::FromRight(_) => "right",
        };
        format!("{} from the {edge}", self.house_in_words())
    }

    /// A number in the margin, where the clue stands.
    pub(super) fn drawing(self, shape: Shape, number: u32) -> Drawing {
        let side = shape.side() as isize;
        let line = self.line() as isize;
        let [row, column] = match self {
            Self::FromTop(_) => [-1, line],
            Self::FromBottom(_) => [side, line],
            Self::FromLeft(_) => [line, -1],
            Self::FromRight(_) => [line, side],
        };
        Drawing::Outside {
            row,
            column,
            text: number.to_string(),
            towards: None,
        }
    }
}
