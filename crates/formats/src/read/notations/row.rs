//! One row of a grid, before it is known how its words divide into cells.

use sudonet_grid::Shape;

use super::cells::blank;
use super::whole;
use super::words::{Word, Words};

#[derive(Clone)]
pub(crate) struct Row {
    pub line: u64,
    pub cells: Words,
}

impl Row {
    pub(crate) fn words(&self) -> &[Word] {
        &self.cells.words
    }

    /// How many cells it seems to have.
    pub(crate) fn width(&self, shape: Shape) -> usize {
        let words = self.words().len();
        if words > 5 || (words == shape.side() && self.is_spaced(shape)) {
            words
        } else {
            self.cells.symbols().count()
        }
    }

    /// Whether it has a word for each cell, rather than one for each box or for the whole row.
    pub(crate) fn is_spaced(&self, shape: Shape) -> bool {
        self.words().len() > shape.box_height() + 1
    }

    /// Whether it is too long to start a grid of any size, so that it must be what is left of a
    /// one-line puzzle.
    pub(crate) fn is_cut_short(&self, shape: Shape) -> bool {
        let [run] = self.words() else {
            return false;
        };
        run.length() > shape.side() + 2 && whole::common_shape(run.length()).is_none()
    }

    /// The blank that fills it, if that could as well be the stroke of a rule.
    pub(crate) fn dashes(&self, shape: Shape) -> Option<char> {
        let kind = self.blank(shape)?;
        let is_filled = self.cells.symbols().count() == shape.side()
            && self
                .cells
                .symbols()
                .all(|symbol| blank(symbol, shape) == Some(kind));
        (is_filled && matches!(kind, '-' | '_' | '*')).then_some(kind)
    }

    /// The first blank that it uses.
    pub(crate) fn blank(&self, shape: Shape) -> Option<char> {
        self.cells.symbols().find_map(|symbol| {
            if symbol == ' ' {
                Some(' ')
            } else {
                blank(symbol, shape)
            }
        })
    }

    /// Whether it is a spreadsheet's row with nothing in it.
    pub(crate) fn is_empty(&self) -> bool {
        self.cells.symbols().next().is_none()
    }

    /// Whether it counts up from 0 or 1, as the numbers above a grid's columns do.
    pub(crate) fn counts_up(&self, shape: Shape) -> bool {
        let words = self.words().iter().filter(|word| !word.text.is_empty());
        let by_word = words.map(|word| word.text.parse().ok());
        let by_symbol = self
            .cells
            .symbols()
            .map(|symbol| symbol.to_digit(26).map(|digit| digit as usize));
        counts_up(by_word, shape) || counts_up(by_symbol, shape)
    }

    /// Whether it counts up from 0, as the header of a data frame does, and no grid is likely to.
    pub(crate) fn is_index(&self, shape: Shape) -> bool {
        self.counts_up(shape) && self.cells.symbols().next() == Some('0')
    }

    /// Whether its frame lines up with another row's. Where blanks are spaces, only the frame shows
    /// a cell too many.
    pub(crate) fn shares_frame(&self, other: &Self, has_spaces: bool, shape: Shape) -> bool {
        let bars_divide_cells = self.cells.bars.min(other.cells.bars) + 1 >= shape.side();
        if bars_divide_cells && self.cells.bars != other.cells.bars {
            return false;
        }
        !has_spaces || self.cells.span == other.cells.span
    }

    /// Whether the two could be written by the same hand as rows of one grid.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        self.cells.bars == other.cells.bars
            && self.cells.label.is_some() == other.cells.label.is_some()
            && self.words().len() == other.words().len()
    }
}

pub(crate) fn counts_up(
    numbers: impl Iterator<Item = Option<usize>> + Clone,
    shape: Shape,
) -> bool {
    [0, 1]
        .into_iter()
        .any(|first| numbers.clone().eq((first..first + shape.side()).map(Some)))
}
