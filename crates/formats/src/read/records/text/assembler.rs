//! Assembles records from classified lines.

use serde_json::Value;
use sudonet_grid::Shape;

use super::drawing::{self, Drawing};
use super::grids::Grids;
use super::line::{Line, classify};
use super::map_lines::{MapLines, Piece};
use super::sections::{ReadGrid, Sections};
use super::stray::Stray;
use super::titles::Titles;
use crate::complaint::Complaint;
use crate::options::InputFormat;
use crate::read::notations::variant::{finder, link};
use crate::read::notations::{foreign, runs, whole};
use crate::read::puzzle::draft::{Draft, Drafts};
use crate::read::puzzle::map::CellMap;
use crate::read::puzzle::notes::{Notes, TEXT};
use crate::read::puzzle::prose;
use crate::variant_line::VariantLine;

pub(crate) struct Text {
    shape: Shape,
    /// The layout that the caller has named, if any.
    pub format: Option<InputFormat>,
    /// Whether the reader has yielded a record.
    pub follows_record: bool,
    /// In a list of links, one without a puzzle is a bad record, not a title.
    follows_link: bool,
    pub titles: Titles,
    maps: MapLines,
    grids: Grids,
    sections: Sections,
    /// The drawing of a variant that the next line may be part of.
    drawing: Option<Drawing>,
}

impl Text {
    pub(crate) fn new(shape: Shape, read_grid: ReadGrid) -> Self {
        Self {
            shape,
            format: None,
            follows_record: false,
            follows_link: false,
            titles: Titles::default(),
            maps: MapLines::default(),
            grids: Grids::new(shape),
            sections: Sections::new(shape, read_grid),
            drawing: None,
        }
    }

    /// Whether a line with a puzzle and nothing else would be a record, and change nothing here.
    #[inline]
    pub(crate) fn is_idle(&self) -> bool {
        self.grids.is_idle()
            && self.maps.is_idle()
            && self.titles.is_idle()
            && self.drawing.is_none()
            && !self.sections.is_sdk
            && matches!(self.format, None | Some(InputFormat::Line))
    }

    /// Whether some rows of a grid have come, and not yet all.
    pub(crate) fn is_in_grid(&self) -> bool {
        self.grids.is_in_grid()
    }

    /// Whether the lines of a picture that has been refused are being passed over.
    pub(crate) fn is_in_picture(&self) -> bool {
        self.drawing == Some(Drawing::Picture)
    }

    /// Takes the next line, and adds to `out` the records that it completes.
    pub(crate) fn push(&mut self, line: &str, number: u64, out: &mut Drafts) {
        // A forum quotes a post line by line, and its code tags may touch a frame.
        let line = line
            .trim_start_matches("> ")
            .trim_start_matches("[code]")
            .trim_end_matches("[/code]");
        if let Some(variant) = VariantLine::read(line) {
            return self.start_drawing(&variant, number, out);
        }
        match self.drawing {
            Some(_) if !drawing::is_drawn(line) => self.drawing = None,
            Some(Drawing::Picture) => return,
            Some(Drawing::Grid) => {
                if let Some(cells) = drawing::without_walls(line) {
                    self.push_line(&cells, number, out);
                }
                return;
            }
            None => {}
        }
        if !self.maps.fits(line, self.shape) {
            self.give_up_map(out);
        }
        if self.is_in_grid() || self.sections.is_skipping() {
            return self.push_line(line, number, out);
        }
        let pieces = self.maps.push(line, number, self.shape);
        // The walls of a Solo id, or a foreign link, may look like a map.
        let is_taken_apart = matches!(pieces[..], [_, Piece::Map { .. }]);
        if is_taken_apart && (finder::find(line).is_some() || foreign::in_line(line).is_some()) {
            return self.push_line(line, number, out);
        }
        self.push_pieces(pieces, out);
    }

    /// Reads the lines that were held back as a possible map as ordinary lines.
    pub(crate) fn give_up_map(&mut self, out: &mut Drafts) {
        let pieces = self.maps.give_up();
        self.push_pieces(pieces, out);
    }

    /// Yields the grids that are whole so far, for a writer that may be waiting.
    pub(crate) fn release(&mut self, out: &mut Drafts) {
        if self.maps.is_idle() {
            self.grids.release(&mut self.titles, out);
        }
    }

    /// Ends whatever is open.
    pub(crate) fn finish(&mut self, out: &mut Drafts) {
        self.give_up_map(out);
        self.grids.finish(&mut self.titles, out);
    }

    /// Ends the text. Lines that stand over no record, such as rules in words, are about the last.
    pub(crate) fn end(&mut self, out: &mut Drafts) {
        self.finish(out);
        if let Some(number) = self.titles.leading_map.take() {
            let cause = "this is a map of regions or cages, with no grid";
            out.push_back(Draft::invalid(number, cause));
        } else if let Some(last) = out.back_mut() {
            last.note(&self.titles.above);
        }
    }

    /// The invalid record of a link that stands over no puzzle, and so was meant as one.
    pub(crate) fn lone_link(&self) -> Option<Draft> {
        let title = self.titles.title.as_deref()?;
        if !title.contains("://") || title.contains(' ') {
            return None;
        }
        Some(Draft::invalid(
            1,
            link::without_puzzle(title, self.shape.cells()),
        ))
    }

    /// Takes the comment above a variant's grid. The grid must have the rules that it names.
    fn start_drawing(&mut self, variant: &VariantLine, number: u64, out: &mut Drafts) {
        self.finish(out);
        if variant.is_picture {
            let draft = Draft::new(number, Err(drawing::picture_fault()));
            out.push_back(self.titles.apply(draft));
            self.drawing = Some(Drawing::Picture);
        } else {
            let names = Value::from(variant.names);
            self.titles.above.field("variant", &names, self.shape);
            self.drawing = Some(Drawing::Grid);
        }
    }

    fn push_pieces(&mut self, pieces: Vec<Piece>, out: &mut Drafts) {
        for piece in pieces {
            match piece {
                Piece::Line { number, text } => self.push_line(&text, number, out),
                Piece::Map { number, map } => self.push_map(map, number, out),
                Piece::ParityPuzzle { number } => {
                    self.finish(out);
                    // The map's note supplies the cause.
                    let mut draft = self.titles.apply(Draft::invalid(number, ""));
                    draft.note(&map_notes(CellMap::Parity, number));
                    out.push_back(draft);
                }
            }
        }
    }

    /// Gives a map to the grid beside or above it. In an input that opens with a map, it goes to
    /// the grid below.
    fn push_map(&mut self, map: CellMap, number: u64, out: &mut Drafts) {
        self.finish(out);
        let notes = map_notes(map, number);
        if out.is_empty() && !self.follows_record {
            self.titles.maps_lead = true;
        }
        let is_beside = out.back().is_some_and(|draft| draft.line == number);
        if self.titles.maps_lead && !is_beside {
            self.titles.above.extend(&notes);
            self.titles.leading_map = Some(number);
            return;
        }
        // A line such as "Regions:" was the map's title.
        self.titles.title = None;
        self.titles.above = Notes::default();
        if let Some(draft) = out.back_mut() {
            draft.note(&notes);
        } else {
            let cause = "this map of regions or cages came too late, so the result above it is \
                         not to be trusted";
            out.push_back(Draft::invalid(number, cause));
        }
    }

    fn push_line(&mut self, line: &str, number: u64, out: &mut Drafts) {
        let kind = self.kind_of(line, number);
        let is_link = runs::is_link(line);
        let is_listed_link = self.follows_link && is_link && !line.trim().contains(' ');
        if !matches!(kind, Line::Gap | Line::Comment) {
            self.follows_link = is_listed_link || (is_link && matches!(kind, Line::Whole(_)));
        }
        match kind {
            Line::Section(name) => {
                self.finish(out);
                if !self.sections.enter(name) {
                    self.titles.set(name);
                }
            }
            _ if self.sections.is_skipping() => self.skip(&kind, line, out),
            Line::Comment if !self.is_in_grid() => self.grids.end_block(&mut self.titles, out),
            Line::Gap | Line::Comment => self.grids.push_gap(&mut self.titles, out),
            Line::Row(row) => self.grids.push_row(row, &mut self.titles, out),
            Line::Title(_) if is_listed_link => {
                let cause = link::without_puzzle(line, self.shape.cells());
                out.push_back(Draft::invalid(number, cause));
            }
            Line::Title(title) => {
                self.push_title(title, number, out);
                self.check_for_row(line, number, out);
            }
            Line::Whole(draft) => {
                self.finish(out);
                out.push_back(self.titles.apply(draft));
            }
        }
    }

    /// What a line is, given the layout that the caller has named.
    fn kind_of<'a>(&self, line: &'a str, number: u64) -> Line<'a> {
        match (classify(line, number, self.shape), self.format) {
            (Line::Row(_) | Line::Title(_) | Line::Section(_), Some(InputFormat::Line)) => {
                let puzzle = whole::from_symbols(line.trim(), self.shape);
                Line::Whole(Draft::new(number, puzzle))
            }
            (Line::Whole(_), Some(InputFormat::Grid)) => {
                Line::Whole(Draft::invalid(number, "the line is not a row"))
            }
            (kind, _) => kind,
        }
    }

    /// Passes over a line of a section that holds no puzzle.
    fn skip(&mut self, kind: &Line, line: &str, out: &mut Drafts) {
        let side = self.shape.side();
        match kind {
            // A row of empty pencil marks looks like a gap, but for its commas.
            Line::Gap | Line::Comment if !line.contains(',') => {}
            Line::Whole(draft) if draft.puzzle.is_ok() && self.sections.rows_to_skip == side => {
                self.sections.skip(line, side, out);
            }
            _ => self.sections.skip(line, 1, out),
        }
    }

    fn push_title(&mut self, title: &str, number: u64, out: &mut Drafts) {
        self.grids
            .end_at_title(title, number, &mut self.titles, out);
        // Cages are listed below their grid as often as above it.
        if let Some(last) = out.back_mut()
            && prose::describes_cells(title)
        {
            let mut notes = Notes::default();
            notes.leave_unread(TEXT);
            last.note(&notes);
        }
        self.titles.set(title);
    }

    /// Allows for a title being a damaged row of a grid or a map.
    fn check_for_row(&mut self, line: &str, number: u64, out: &mut Drafts) {
        let side = self.shape.side();
        let divides_into_row =
            |gap: char| line.starts_with(gap) && line.matches(gap).count() + 1 == side;
        let is_row_like = [',', ';', '\t'].into_iter().any(divides_into_row);
        self.titles.row_like_line = is_row_like.then_some(number);

        let stray = self.titles.strays.push(line, number, self.shape);
        let first_line = self.titles.strays.first_line;
        match stray {
            Some(Stray::Map) => self.push_map(CellMap::Areas, first_line, out),
            Some(Stray::Undecoded) => {
                out.push_back(Draft::new(first_line, Err(Complaint::not_utf8().into())));
            }
            None => {}
        }
    }
}

fn map_notes(map: CellMap, line: u64) -> Notes {
    let mut notes = Notes::default();
    notes.map(map, &format!("on line {line}"));
    notes
}
