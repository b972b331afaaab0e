//! Assembles records from classified lines.

use std::mem;

use sudonet_grid::{Grid, Shape};

use super::block::Block;
use super::draft::{Draft, Drafts, Fault};
use super::line::{Line, classify};
use super::map::Map;
use super::map_lines::{MapLines, Piece};
use super::notes::{self, Notes};
use super::parsed::Parsed;
use super::rows::{self, Row};
use super::stray::{Stray, StrayRows};
use super::words::is_separator;
use super::{fields, foreign, limits, variant, whole};
use crate::InputFormat;
use crate::record::NOT_UTF8;

pub(super) struct Text {
    shape: Shape,
    pub format: Option<InputFormat>,
    maps: MapLines,
    block: Block,
    /// What the lines since the last record say about the next.
    pub above: Notes,
    /// What the last title still says, until there is another.
    carried_over: Notes,
    /// What the lines above a title say. They head every record below, until there are others.
    heading: Notes,
    strays: StrayRows,
    /// The line of a map that waits for its grid. Maps stand above if the first one does.
    leading_map: Option<u64>,
    maps_lead: bool,
    /// Whether the reader has yielded a record.
    pub follows_record: bool,
    /// The label of the next record.
    title: Option<String>,
    /// The title's line, if it could be a spreadsheet's row with text in a cell after the first.
    row_like_title: Option<u64>,
    /// Too few rows, then a title, which may yet turn out to be a damaged row of the same grid.
    fragment: Option<Fragment>,
    /// Whether there has been a `[Puzzle]` section.
    pub is_sdk: bool,
    /// The lines so far of a `[State]` section.
    state: Option<String>,
    /// How many rows of a skipped section are still to come. What follows them is read again.
    rows_to_skip: usize,
    /// In a list of links, one without a puzzle is a bad record, not a title.
    follows_link: bool,
}

struct Fragment {
    draft: Draft,
    height: usize,
    title_line: u64,
}

/// An .sdk file has its clues under `[Puzzle]`, then grids that are not puzzles under these names.
const SKIPPED_SECTIONS: &[&str] = &["state", "pencilmarks", "colours", "colors", "solution"];

impl Text {
    pub(super) fn new(shape: Shape) -> Self {
        Self {
            shape,
            format: None,
            maps: MapLines::default(),
            block: Block::default(),
            above: Notes::default(),
            carried_over: Notes::default(),
            heading: Notes::default(),
            strays: StrayRows::default(),
            leading_map: None,
            maps_lead: false,
            follows_record: false,
            title: None,
            row_like_title: None,
            fragment: None,
            is_sdk: false,
            state: None,
            rows_to_skip: 0,
            follows_link: false,
        }
    }

    /// Whether a line with a puzzle and nothing else would be a record, and change nothing here.
    #[inline]
    pub(super) fn is_idle(&self) -> bool {
        self.block.height() == 0
            && self.maps.is_idle()
            && self.title.is_none()
            && self.leading_map.is_none()
            && self.above.is_empty()
            && self.carried_over.is_empty()
            && self.heading.is_empty()
            && !self.maps_lead
            && self.fragment.is_none()
            && !self.is_sdk
            && matches!(self.format, None | Some(InputFormat::Line))
    }

    /// Whether some rows of a grid have come, and not yet all.
    pub(super) fn is_in_grid(&self) -> bool {
        !self.block.height().is_multiple_of(self.shape.side())
    }

    pub(super) fn push(&mut self, line: &str, number: u64, out: &mut Drafts) {
        // A forum quotes a post line by line, and its code tags may touch a frame.
        let line = line
            .trim_start_matches("> ")
            .trim_start_matches("[code]")
            .trim_end_matches("[/code]");
        if !self.maps.fits(line, self.shape) {
            self.give_up_map(out);
        }
        if self.is_in_grid() || self.rows_to_skip > 0 {
            return self.push_line(line, number, out);
        }
        let pieces = self.maps.push(line, number, self.shape);
        // The walls of a Solo id, or a foreign link, may look like a map.
        let is_taken_apart = pieces.len() == 2 && matches!(pieces[1], Piece::Map { .. });
        if is_taken_apart && (variant::find(line).is_some() || foreign::in_line(line).is_some()) {
            return self.push_line(line, number, out);
        }
        self.push_pieces(pieces, out);
    }

    /// Reads the lines that were waiting to be a map as what else they are.
    pub(super) fn give_up_map(&mut self, out: &mut Drafts) {
        let pieces = self.maps.give_up();
        self.push_pieces(pieces, out);
    }

    fn push_pieces(&mut self, pieces: Vec<Piece>, out: &mut Drafts) {
        for piece in pieces {
            match piece {
                Piece::Line { number, text } => self.push_line(&text, number, out),
                Piece::Map { number, map } => self.push_map(map, number, out),
                Piece::ParityPuzzle { number } => {
                    self.finish(out);
                    let mut draft = self.titled(Draft::invalid(number, ""));
                    draft.note(&map_notes(Map::Parity, number));
                    out.push_back(draft);
                }
            }
        }
    }

    /// Gives a map to the grid beside or above it. In an input that opens with a map, it goes to
    /// the grid below.
    fn push_map(&mut self, map: Map, number: u64, out: &mut Drafts) {
        self.finish(out);
        let notes = map_notes(map, number);
        let is_beside = out.back().is_some_and(|draft| draft.line == number);
        self.maps_lead |= out.is_empty() && !self.follows_record;
        if self.maps_lead && !is_beside {
            self.above.extend(&notes);
            self.leading_map = Some(number);
            return;
        }
        // A line such as "Regions:" was the map's title.
        self.title = None;
        self.above = Notes::default();
        match out.back_mut() {
            Some(draft) => draft.note(&notes),
            None => out.push_back(Draft::invalid(
                number,
                "this map of regions or cages came too late, so the result above it is not to be trusted",
            )),
        }
    }

    fn push_line(&mut self, line: &str, number: u64, out: &mut Drafts) {
        let kind = match (classify(line, number, self.shape), self.format) {
            (Line::Row(_) | Line::Title(_) | Line::Section(_), Some(InputFormat::Line)) => {
                Line::Whole(Draft::new(
                    number,
                    whole::from_symbols(line.trim(), self.shape),
                ))
            }
            (Line::Whole(_), Some(InputFormat::Grid)) => {
                Line::Whole(Draft::invalid(number, "the line is not a row"))
            }
            (kind, _) => kind,
        };
        let is_lost_link = self.follows_link && whole::is_link(line) && !line.trim().contains(' ');
        if !matches!(kind, Line::Gap | Line::Comment) {
            self.follows_link =
                is_lost_link || (matches!(kind, Line::Whole(_)) && whole::is_link(line));
        }
        match kind {
            Line::Section(name) => self.enter_section(name, out),
            // A row of empty pencil marks looks like a gap, but for its commas.
            Line::Gap | Line::Comment if self.rows_to_skip > 0 && !line.contains(',') => {}
            Line::Whole(Draft { puzzle: Ok(_), .. }) if self.rows_to_skip == self.shape.side() => {
                self.skip(line, self.rows_to_skip, out)
            }
            _ if self.rows_to_skip > 0 => self.skip(line, 1, out),
            Line::Title(_) if is_lost_link => {
                out.push_back(Draft::invalid(
                    number,
                    variant::link::without_puzzle(line, self.shape.cells()),
                ));
            }
            Line::Comment if !self.is_in_grid() => self.end_block(out),
            Line::Gap | Line::Comment => self.push_gap(out),
            Line::Row(row) if self.block.is_ruled_by(&row, self.shape) => self.push_gap(out),
            Line::Row(row) if self.block.height() == 0 && row.is_cut_short(self.shape) => {
                self.read_grids(&[row], out);
            }
            Line::Row(row) => self.push_row(row, out),
            Line::Title(title) => {
                self.push_title(title, number, out);
                let is_row = |gap: char| {
                    line.starts_with(gap) && line.matches(gap).count() + 1 == self.shape.side()
                };
                self.row_like_title = [',', ';', '\t'].into_iter().any(is_row).then_some(number);
                match self.strays.push(line, number, self.shape) {
                    Some(Stray::Map) => self.push_map(Map::Areas, self.strays.first_line, out),
                    Some(Stray::Undecoded) => {
                        out.push_back(Draft::invalid(self.strays.first_line, NOT_UTF8))
                    }
                    None => {}
                }
            }
            Line::Whole(draft) => {
                self.finish(out);
                out.push_back(self.titled(draft));
            }
        }
    }

    /// A link that stands over no puzzle was meant as one.
    pub(super) fn lone_link(&self) -> Option<Draft> {
        let link = self
            .title
            .as_deref()
            .filter(|title| title.contains("://") && !title.contains(' '))?;
        Some(Draft::invalid(
            1,
            variant::link::without_puzzle(link, self.shape.cells()),
        ))
    }

    /// Ends the text. Lines that stand over no record, such as rules in words, are about the last.
    pub(super) fn end(&mut self, out: &mut Drafts) {
        self.finish(out);
        if let Some(number) = self.leading_map.take() {
            out.push_back(Draft::invalid(
                number,
                "this is a map of regions or cages, with no grid",
            ));
        } else if let Some(last) = out.back_mut() {
            last.note(&self.above);
        }
    }

    /// What the lines so far say about the next record, which is in another notation.
    pub(super) fn take_notes(&mut self) -> Notes {
        self.title = None;
        self.leading_map = None;
        self.carried_over = Notes::default();
        self.heading = Notes::default();
        mem::take(&mut self.above)
    }

    /// Ends whatever is open.
    pub(super) fn finish(&mut self, out: &mut Drafts) {
        self.give_up_map(out);
        self.end_block(out);
        out.extend(self.fragment.take().map(|fragment| fragment.draft));
    }

    /// Yields the open block if it is whole grids so far. Should a stray row follow, its record says so.
    pub(super) fn release(&mut self, out: &mut Drafts) {
        let (rows, side) = (&self.block.rows, self.shape.side());
        let is_whole = self.maps.is_idle() && !rows.is_empty() && rows.len().is_multiple_of(side);
        let may_have_spacers =
            || rows[0].is_empty() || (self.block.height() > side && rows.iter().any(Row::is_empty));
        if is_whole && !may_have_spacers() && rows::misfit(rows, self.shape).is_none() {
            let rows = mem::take(&mut self.block.rows);
            self.block.released += rows.len();
            self.read_grids(&rows, out);
        }
    }

    fn enter_section(&mut self, name: &str, out: &mut Drafts) {
        self.finish(out);
        (self.rows_to_skip, self.state) = (0, fields::is_called(name, "state").then(String::new));
        if fields::is_called(name, "puzzle") {
            self.is_sdk = true;
        } else if self.is_sdk && fields::is_among(name, SKIPPED_SECTIONS) {
            self.rows_to_skip = self.shape.side();
        } else {
            self.set_title(name);
        }
    }

    /// Passes over rows of a section that holds no puzzle. Those of `[State]` give the last record its entries.
    fn skip(&mut self, line: &str, rows: usize, out: &mut Drafts) {
        self.rows_to_skip -= rows;
        self.state
            .iter_mut()
            .for_each(|state| state.extend([line, "\n"]));
        if let Some(state) = self.state.take_if(|_| self.rows_to_skip == 0)
            && let (
                Ok(state),
                Some(Draft {
                    puzzle: Ok(parsed), ..
                }),
            ) = (read_field(&state, self.shape), out.back_mut())
        {
            let cells = parsed.clues().cells().iter().zip(state.clues().cells());
            let changed = cells
                .clone()
                .position(|(&given, &now)| given != 0 && now != 0 && given != now);
            let entries: Vec<u8> = cells
                .map(|(&given, &now)| if given == 0 { now } else { 0 })
                .collect();
            parsed.warnings.extend(
                changed.map(|cell| crate::WarningKind::GivenChanged(self.shape.cell_name(cell))),
            );
            Grid::new(self.shape, entries)
                .into_iter()
                .for_each(|entries| parsed.position().entries = entries);
        }
    }

    /// Gives a record the title above it, which may name rules that make it another puzzle.
    fn titled(&mut self, mut draft: Draft) -> Draft {
        let title = self.title.take();
        if title.is_some() {
            self.carried_over = self.above.carried_over();
        } else {
            draft.note(&self.carried_over);
        }
        draft.note(&self.heading);
        // One map at the top may be meant for every grid.
        if self.maps_lead && self.leading_map.is_none() {
            self.above.leave_unread("map");
        }
        draft.note(&mem::take(&mut self.above));
        self.leading_map = None;
        self.strays.clear();
        draft.label = draft.label.or(title);
        draft
    }

    fn set_title(&mut self, title: &str) {
        if self.title.is_some() {
            self.heading = self.above.carried_over();
        }
        self.above.title(title);
        self.title = (!fields::is_among(title, fields::PUZZLE)).then(|| title.to_owned());
    }

    fn push_gap(&mut self, out: &mut Drafts) {
        if self.block.height() > 0 && self.block.ends_at_gap(self.shape) {
            self.end_block(out);
        }
    }

    fn push_row(&mut self, row: Row, out: &mut Drafts) {
        if let Some(before) = self.block.push(row, self.shape) {
            self.read_block(before, out);
        }
        if self.block.rows.len() >= limits::HELD_ROWS {
            self.release(out);
        }
        if self.block.rows.len() >= limits::HELD_ROWS + self.shape.side() {
            self.end_block(out);
        }
    }

    fn push_title(&mut self, title: &str, number: u64, out: &mut Drafts) {
        let (height, before) = (self.block.height(), out.len());
        let is_first_piece = self.fragment.is_none() && height + 1 < self.shape.side();
        self.finish(out);
        if is_first_piece && out.len() > before {
            self.fragment = out.pop_back().map(|draft| Fragment {
                draft,
                height,
                title_line: number,
            });
        } else if let Some(Draft {
            puzzle: Err(fault), ..
        }) = out.back_mut().filter(|_| height + 1 == self.shape.side())
        {
            fault.cause += &format!("; '{title:.30}' on line {number} was taken for a title");
        }
        // Cages are listed below their grid as often as above it.
        if let Some(last) = out.back_mut()
            && notes::describes_cells(title)
        {
            let mut notes = Notes::default();
            notes.leave_unread(notes::TEXT);
            last.note(&notes);
        }
        self.set_title(title);
    }

    fn end_block(&mut self, out: &mut Drafts) {
        let block = mem::take(&mut self.block);
        self.read_block(block, out);
    }

    fn read_block(
        &mut self,
        Block {
            mut rows,
            released,
            first_line,
            ..
        }: Block,
        out: &mut Drafts,
    ) {
        let (shape, side) = (self.shape, self.shape.side());
        if released == 0 && rows.len() == side + 1 && rows[0].is_index(shape) {
            rows.remove(0);
        }
        let has_other_blank = rows
            .iter()
            .any(|row| row.dashes(shape).is_none() && row.blank(shape).is_some());
        if !rows.len().is_multiple_of(side) && !has_other_blank {
            rows.retain(|row| row.dashes(shape).is_none());
        }
        if let Err(fault) = rows::remove_spacers(&mut rows, released, shape) {
            out.extend(self.fragment.take().map(|fragment| fragment.draft));
            return out.push_back(self.titled(Draft::new(first_line, Err(fault))));
        }
        match rows.first() {
            None => {}
            Some(stray) if released > 0 && !rows.len().is_multiple_of(side) => {
                let height = released + rows.len();
                let cause = format!(
                    "the {height} rows from line {first_line} on do not divide into grids of {side}, \
                     so what was read from them is not to be trusted"
                );
                out.push_back(Draft::invalid(stray.line, cause));
            }
            Some(_) => self.read_grids(&rows, out),
        }
    }

    fn read_grids(&mut self, rows: &[Row], out: &mut Drafts) {
        let side = self.shape.side();
        if let Some(Fragment {
            mut draft,
            height,
            title_line,
        }) = self.fragment.take()
        {
            if height + 1 + rows.len() == side {
                draft.puzzle = Err(
                    Fault::new(format!("row {} is not a row of cells", height + 1))
                        .on_line(title_line),
                );
                self.title = None;
                return out.push_back(draft);
            }
            out.push_back(draft);
        }
        let divides = rows.len().is_multiple_of(side) && rows::misfit(rows, self.shape).is_none();
        for grid in rows.chunks(if divides { side } else { rows.len() }) {
            let mut puzzle = rows::read(grid, self.shape);
            if let (Err(fault), Some(title), true) =
                (&mut puzzle, &self.title, grid.len() + 1 == side)
            {
                fault.cause += &format!("; '{title:.30}' above it was taken for its title");
            }
            if let (Some(line), Some(title)) = (self.row_like_title.take(), &self.title)
                && line + 1 == grid[0].line
                && (grid.len() + 1 == side || grid[grid.len() - 1].is_empty())
            {
                let cause = format!(
                    "'{title:.30}' is in a cell of row 1; if it is a title, put it in the first column"
                );
                puzzle = Err(Fault::new(cause).on_line(line));
            }
            out.push_back(self.titled(Draft::new(grid[0].line, puzzle)));
        }
    }
}

fn map_notes(map: Map, line: u64) -> Notes {
    let mut notes = Notes::default();
    notes.map(map, &format!("on line {line}"));
    notes
}

/// Reads a field of a table, or a string of JSON or XML, that must hold one puzzle in any layout.
pub(super) fn read_field(field: &str, shape: Shape) -> Result<Parsed, Fault> {
    // Spreadsheets keep leading zeros in 'text and in ="text".
    let bare = field
        .trim()
        .trim_start_matches(['\'', '='])
        .trim_matches('"');
    if bare.is_empty() {
        return Err(Fault::new("the puzzle is empty"));
    }
    if let Some(fault) = whole::rounded(bare) {
        return Err(fault);
    }
    if let Some(puzzle) = whole::plain(bare.as_bytes(), shape) {
        return Ok(puzzle.into());
    }
    if let Some(fault) = foreign::in_word(bare) {
        return Err(fault);
    }
    if let Some(Ok(carried)) = variant::find(bare).filter(|_| !bare.contains('\n')) {
        return Ok(carried);
    }
    let may_have_map = bare.len() == 2 * shape.cells();
    if !bare.contains(is_separator) && !may_have_map {
        return whole::from_symbols(bare, shape).map_err(Fault::unplaced);
    }
    let (mut text, mut drafts) = (Text::new(shape), Drafts::new());
    for line in field.lines() {
        text.push(line, 1, &mut drafts);
    }
    text.end(&mut drafts);
    match (drafts.pop_front(), drafts.len()) {
        (Some(draft), 0) => draft.puzzle.map_err(Fault::unplaced),
        (Some(_), more) => Err(Fault::new(format!("the puzzle is in {} pieces", more + 1))),
        (None, _) => Err(Fault::new("the puzzle is text, not cells")),
    }
}
