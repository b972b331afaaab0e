//! Collects rows, and reads them as grids once their block has ended.

use std::mem;

use sudonet_grid::Shape;

use super::block::Block;
use super::titles::Titles;
use crate::read::limits;
use crate::read::notations::row::Row;
use crate::read::notations::{margins, rows};
use crate::read::puzzle::draft::{Draft, Drafts};
use crate::read::puzzle::fault::Fault;
use crate::read::puzzle::parsed::Parsed;

pub(crate) struct Grids {
    shape: Shape,
    pub block: Block,
    fragment: Option<Fragment>,
}

/// Too few rows, then a title, which may yet turn out to be a damaged row of the same grid.
struct Fragment {
    draft: Draft,
    height: usize,
    title_line: u64,
}

impl Grids {
    pub(crate) fn new(shape: Shape) -> Self {
        Self {
            shape,
            block: Block::default(),
            fragment: None,
        }
    }

    #[inline]
    pub(crate) fn is_idle(&self) -> bool {
        self.block.height() == 0 && self.fragment.is_none()
    }

    /// Whether some rows of a grid have come, and not yet all.
    pub(crate) fn is_in_grid(&self) -> bool {
        !self.block.height().is_multiple_of(self.shape.side())
    }

    pub(crate) fn push_row(&mut self, row: Row, titles: &mut Titles, out: &mut Drafts) {
        if self.block.is_ruled_by(&row, self.shape) {
            return self.push_gap(titles, out);
        }
        if self.block.height() == 0 && row.is_cut_short(self.shape) {
            return self.read_grids(&[row], titles, out);
        }
        if let Some(before) = self.block.push(row, self.shape) {
            self.read_block(before, titles, out);
        }
        if self.block.rows.len() >= limits::HELD_ROWS {
            self.release(titles, out);
        }
        if self.block.rows.len() >= limits::HELD_ROWS + self.shape.side() {
            self.end_block(titles, out);
        }
    }

    pub(crate) fn push_gap(&mut self, titles: &mut Titles, out: &mut Drafts) {
        if self.block.height() > 0 && self.block.ends_at_gap(self.shape) {
            self.end_block(titles, out);
        }
    }

    /// Ends the block at a title, and allows for the title being a damaged row.
    pub(crate) fn end_at_title(
        &mut self,
        title: &str,
        number: u64,
        titles: &mut Titles,
        out: &mut Drafts,
    ) {
        let height = self.block.height();
        let side = self.shape.side();
        let may_go_on = self.fragment.is_none() && height + 1 < side;
        let records_before = out.len();
        self.finish(titles, out);
        if may_go_on && out.len() > records_before {
            self.fragment = out.pop_back().map(|draft| Fragment {
                draft,
                height,
                title_line: number,
            });
        } else if height + 1 == side
            && let Some(Draft {
                puzzle: Err(fault), ..
            }) = out.back_mut()
        {
            fault.cause += &format!("; '{title:.30}' on line {number} was taken for a title");
        }
    }

    /// Yields all that waits.
    pub(crate) fn finish(&mut self, titles: &mut Titles, out: &mut Drafts) {
        self.end_block(titles, out);
        self.give_up_fragment(out);
    }

    /// Yields the open block if it is whole grids so far. Should a stray row follow, its record
    /// says that these are not to be trusted.
    pub(crate) fn release(&mut self, titles: &mut Titles, out: &mut Drafts) {
        let rows = &self.block.rows;
        let side = self.shape.side();
        if rows.is_empty() || !rows.len().is_multiple_of(side) {
            return;
        }
        let may_have_spacers =
            rows[0].is_empty() || (self.block.height() > side && rows.iter().any(Row::is_empty));
        if may_have_spacers || rows::misfit(rows, self.shape).is_some() {
            return;
        }
        let rows = mem::take(&mut self.block.rows);
        self.block.released += rows.len();
        self.read_grids(&rows, titles, out);
    }

    pub(crate) fn end_block(&mut self, titles: &mut Titles, out: &mut Drafts) {
        let block = mem::take(&mut self.block);
        self.read_block(block, titles, out);
    }

    fn give_up_fragment(&mut self, out: &mut Drafts) {
        if let Some(fragment) = self.fragment.take() {
            out.push_back(fragment.draft);
        }
    }

    fn read_block(&mut self, mut block: Block, titles: &mut Titles, out: &mut Drafts) {
        let side = self.shape.side();
        block.remove_index_and_rules(self.shape);
        if let Err(fault) = margins::remove_spacers(&mut block.rows, block.released, self.shape) {
            self.give_up_fragment(out);
            out.push_back(titles.apply(Draft::new(block.first_line, Err(fault))));
            return;
        }
        let Some(first) = block.rows.first() else {
            return;
        };
        if block.released > 0 && !block.rows.len().is_multiple_of(side) {
            let cause = format!(
                "the {} rows from line {} on do not divide into grids of {side}, \
                 so what was read from them is not to be trusted",
                block.height(),
                block.first_line
            );
            out.push_back(Draft::invalid(first.line, cause));
            return;
        }
        self.read_grids(&block.rows, titles, out);
    }

    fn read_grids(&mut self, rows: &[Row], titles: &mut Titles, out: &mut Drafts) {
        let side = self.shape.side();
        // The fragment, its title and these rows may be one grid, with the title as a bad row.
        if let Some(mut fragment) = self
            .fragment
            .take_if(|fragment| fragment.height + 1 + rows.len() == side)
        {
            let cause = format!("row {} is not a row of cells", fragment.height + 1);
            fragment.draft.puzzle = Err(Fault::new(cause).on_line(fragment.title_line));
            titles.title = None;
            out.push_back(fragment.draft);
            return;
        }
        self.give_up_fragment(out);

        let divides = rows.len().is_multiple_of(side) && rows::misfit(rows, self.shape).is_none();
        let height = if divides { side } else { rows.len() };
        for grid in rows.chunks(height) {
            let puzzle = self.read_grid(grid, titles);
            out.push_back(titles.apply(Draft::new(grid[0].line, puzzle)));
        }
    }

    /// Reads one grid, and allows for its title being its damaged first row.
    fn read_grid(&self, grid: &[Row], titles: &mut Titles) -> Result<Parsed, Fault> {
        let mut puzzle = rows::read(grid, self.shape);
        let row_like_line = titles.row_like_line.take();
        let Some(title) = &titles.title else {
            return puzzle;
        };
        let lacks_row = grid.len() + 1 == self.shape.side();
        if let Some(line) = row_like_line
            && line + 1 == grid[0].line
            && (lacks_row || grid[grid.len() - 1].is_empty())
        {
            let cause = format!(
                "'{title:.30}' is in a cell of row 1; if it is a title, put it in the first column"
            );
            return Err(Fault::new(cause).on_line(line));
        }
        if lacks_row && let Err(fault) = &mut puzzle {
            fault.cause += &format!("; '{title:.30}' above it was taken for its title");
        }
        puzzle
    }
}
