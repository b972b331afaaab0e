//! How a sentence points to one clue among many, such as `the 12 cage in r3c4`.

use super::view::View;
use crate::Shape;

/// What a setter calls one constraint, and where it lies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    /// Such as `the thermometer from r1c1 to r1c4`.
    pub words: String,
    /// The cells that it is about. A rule on the whole grid has none.
    pub cells: Vec<usize>,
}

/// Puts a kind's noun together with its place, in the way that suits its outline.
pub(super) struct Wording<'a> {
    pub(super) shape: Shape,
    /// Writes a digit as the puzzle's input did.
    pub(super) spell: &'a dyn Fn(u8) -> String,
}

impl Wording<'_> {
    /// A rule on the whole grid.
    pub(super) fn rule(&self, noun: &str) -> Mention {
        Mention {
            words: format!("the {noun}"),
            cells: Vec::new(),
        }
    }

    /// An area goes by its top left cell, where a cage's sum is written.
    pub(super) fn area(&self, noun: &str, cells: &[usize]) -> Mention {
        let Some(&first) = cells.iter().min() else {
            return self.rule(noun);
        };
        Mention {
            words: format!("the {noun} in {}", self.shape.cell_name(first)),
            cells: cells.to_vec(),
        }
    }

    /// A line goes by its ends.
    pub(super) fn line(&self, noun: &str, line: &[usize]) -> Mention {
        Mention {
            words: line_in_words(self.shape, noun, line),
            cells: line.to_vec(),
        }
    }

    /// A sign between two cells.
    pub(super) fn pair(&self, noun: &str, cells: [usize; 2]) -> Mention {
        let [one, other] = cells.map(|cell| self.shape.cell_name(cell));
        Mention {
            words: format!("the {noun} between {one} and {other}"),
            cells: cells.to_vec(),
        }
    }

    /// A clue in the margin.
    pub(super) fn outside(&self, noun: &str, view: View) -> Mention {
        let side = match view {
            View::FromTop(_) => "above",
            View::FromBottom(_) => "below",
            View::FromLeft(_) => "left of",
            View::FromRight(_) => "right of",
        };
        Mention {
            words: format!("the {noun} {side} {}", view.house_in_words()),
            cells: view.cells(self.shape),
        }
    }
}

/// Such as `the thermometer from r1c1 to r1c4`.
pub(super) fn line_in_words(shape: Shape, noun: &str, line: &[usize]) -> String {
    let name = |&cell: &usize| shape.cell_name(cell);
    match line {
        [] => format!("the {noun}"),
        [only] => format!("the {noun} in {}", name(only)),
        [first, .., last] if first == last => format!("the {noun} through {}", name(first)),
        [first, .., last] => format!("the {noun} from {} to {}", name(first), name(last)),
    }
}
