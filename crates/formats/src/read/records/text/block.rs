//! Finds where a run of rows ends.
//!
//! Rows are never just cut every nine, which would let one lost row spoil every later grid. A
//! block is judged when it ends, and gaps tell where that is.

use std::mem;

use sudonet_grid::Shape;

use crate::read::notations::row::Row;
use crate::read::notations::rows::apparent_shape;

/// Rows that belong together. Gaps divide them into bands.
#[derive(Default)]
pub(crate) struct Block {
    pub rows: Vec<Row>,
    /// How many earlier rows have been read as grids before the end was seen.
    pub released: usize,
    pub first_line: u64,
    /// How many gaps lie between its rows, and the most lines in one of them.
    gaps: usize,
    widest_gap: usize,
    /// The rows since the last gap, and the gap lines since the last row.
    band: usize,
    gap: usize,
    /// The blank that its rows use, once one has shown it.
    blank: Option<char>,
}

impl Block {
    pub(crate) fn height(&self) -> usize {
        self.released + self.rows.len()
    }

    /// Whether a row of dashes is a rule, because the rows here use another blank.
    pub(crate) fn is_ruled_by(&self, row: &Row, shape: Shape) -> bool {
        self.blank
            .is_some_and(|blank| row.dashes(shape).is_some_and(|stroke| stroke != blank))
    }

    /// Takes a row. Returns the rows before the last gap, if those since are a grid without them.
    pub(crate) fn push(&mut self, row: Row, shape: Shape) -> Option<Self> {
        self.learn_blank(&row, shape);
        self.drop_column_numbers(&row, shape);
        if self.height() == 0 {
            *self = Self {
                first_line: row.line,
                blank: self.blank,
                ..Self::default()
            };
        } else if self.gap > 0 {
            self.widest_gap = self.widest_gap.max(mem::take(&mut self.gap));
            self.gaps += 1;
            self.band = 0;
        }
        self.rows.push(row);
        self.band += 1;
        if self.gaps == 0 || self.band != shape.side() || self.band > self.rows.len() {
            return None;
        }
        let rows = self.rows.split_off(self.rows.len() - self.band);
        let grid = Self {
            first_line: rows[0].line,
            rows,
            band: self.band,
            blank: self.blank,
            ..Self::default()
        };
        Some(mem::replace(self, grid))
    }

    /// Removes, from a block that has ended, a data frame's header and the rules drawn in dashes.
    pub(crate) fn remove_index_and_rules(&mut self, shape: Shape) {
        let side = shape.side();
        if self.released == 0 && self.rows.len() == side + 1 && self.rows[0].is_index(shape) {
            self.rows.remove(0);
        }
        // Where another blank is in use, the rules have been dropped already.
        let has_other_blank = self
            .rows
            .iter()
            .any(|row| row.dashes(shape).is_none() && row.blank(shape).is_some());
        if !self.rows.len().is_multiple_of(side) && !has_other_blank {
            self.rows.retain(|row| row.dashes(shape).is_none());
        }
    }

    /// Notes which blank the rows use. Earlier rows of other dashes were then rules.
    fn learn_blank(&mut self, row: &Row, shape: Shape) {
        if self.blank.is_none() && row.dashes(shape).is_none() && !row.counts_up(shape) {
            self.blank = row.blank(shape);
            if let Some(blank) = self.blank {
                self.rows
                    .retain(|row| row.dashes(shape).is_none_or(|stroke| stroke == blank));
            }
        }
    }

    /// A first row of 1 to 9 numbers the columns if it is written unlike the next, or is set apart
    /// from a band.
    fn drop_column_numbers(&mut self, next: &Row, shape: Shape) {
        match &self.rows[..] {
            _ if self.released > 0 => {}
            [first] if first.counts_up(shape) && !first.is_like(next) => self.rows.clear(),
            [first, second] if first.counts_up(shape) && self.gaps == 1 && self.gap == 0 => {
                self.first_line = second.line;
                self.gaps = 0;
                self.widest_gap = 0;
                self.rows.remove(0);
            }
            _ => {}
        }
    }

    /// Takes a gap line, and says whether the block ends there.
    pub(crate) fn ends_at_gap(&mut self, shape: Shape) -> bool {
        self.gap += 1;
        let shape = apparent_shape(&self.rows, shape);
        let height = self.height();
        let lacks_one_row_at_most = height + 1 >= shape.side();
        if self.gaps == 0 {
            // This first gap ends either a whole grid or its first band.
            return lacks_one_row_at_most && height > shape.box_height() + 1;
        }
        if self.widest_gap > 0 && self.gap > self.widest_gap {
            return true;
        }
        let bands = self.gaps + 1;
        let bands_in_grid = shape.side() / shape.box_height();
        if bands > bands_in_grid {
            // A gap after every row says nothing of where the grid ends.
            return false;
        }
        height >= shape.side() || (bands == bands_in_grid && lacks_one_row_at_most)
    }
}
