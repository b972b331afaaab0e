//! The grid and its marks, at several sizes.
//!
//! Marks are small digits and placed digits are full size, so the two differ without colour. A cell
//! with no room for its marks shows a braille dot for each.

use sudonet_grid::{CandidateId, Marks, Shape};
use sudonet_trace::{Fact, ProblemReplay};

use super::canvas::{Canvas, Glyph, Ink};
use super::story::Scene;

const SMALL_DIGITS: [char; 9] = ['¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
const BRAILLE_BLANK: u32 = 0x2800;
/// The bit of each dot of a braille character, by row and column.
const BRAILLE_DOTS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
/// Stands before each cell that the caption is about.
pub(super) const POINTER: char = '▸';

/// One way to draw the grid.
#[derive(Clone, Copy, Debug)]
pub(super) struct Board {
    shape: Shape,
    cell_width: usize,
    cell_height: usize,
    /// Whether there are lines between cells, as well as between boxes.
    is_ruled: bool,
}

impl Board {
    /// Every way, roomiest first.
    pub(super) fn all(shape: Shape) -> impl Iterator<Item = Self> {
        let full = (2 * shape.box_width() + 1, shape.box_height(), true);
        let sizes = [full, (5, 1, true), (5, 1, false), (3, 1, false), (2, 1, false), (1, 1, false)];
        sizes.into_iter().map(move |(cell_width, cell_height, is_ruled)| Self {
            shape,
            cell_width,
            cell_height,
            is_ruled,
        })
    }

    pub(super) fn width(self) -> usize {
        self.left_of(self.shape.side())
    }

    pub(super) fn height(self) -> usize {
        self.top_of(self.shape.side())
    }

    /// Whether each mark has a place of its own in its cell.
    pub(super) fn is_full(self) -> bool {
        self.cell_height > 1
    }

    fn left_of(self, column: usize) -> usize {
        1 + column * (self.cell_width + 1)
    }

    fn top_of(self, row: usize) -> usize {
        1 + row * self.cell_height + if self.is_ruled { row } else { row / self.shape.box_height() }
    }

    /// Draws at the left edge, from row `top` down.
    pub(super) fn draw(self, canvas: &mut Canvas, top: usize, replay: &ProblemReplay, scene: &Scene) {
        self.draw_lines(canvas, top);
        let (marks, news) = (replay.marks_at(scene.tick), scene.news(replay));
        for cell in 0..self.shape.cells() {
            let (x, y) = (self.left_of(cell % self.shape.side()), top + self.top_of(cell / self.shape.side()));
            let is_clue = replay.header.puzzle().unwrap().clues().cells()[cell] != 0;
            let view = CellView { shape: self.shape, cell, is_clue, marks: &marks, news, spotlight: &scene.spotlight };
            self.draw_cell(canvas, x, y, &view);
        }
    }

    fn draw_lines(self, canvas: &mut Canvas, top: usize) {
        let side = self.shape.side();
        let line = |position: usize, box_size: usize| match position {
            0 => Some(Line::First),
            _ if position == side => Some(Line::Last),
            _ if position.is_multiple_of(box_size) => Some(Line::Box),
            _ => self.is_ruled.then_some(Line::Cell),
        };
        for y in 0..self.height() {
            let across = (0..=side).find(|&row| self.top_of(row) == y + 1);
            let across = across.and_then(|row| line(row, self.shape.box_height()));
            for x in 0..self.width() {
                let down = x.is_multiple_of(self.cell_width + 1).then_some(x / (self.cell_width + 1));
                canvas.put(x, top + y, junction(across, down.and_then(|column| line(column, self.shape.box_width()))));
            }
        }
    }

    fn draw_cell(self, canvas: &mut Canvas, x: usize, y: usize, view: &CellView<'_>) {
        let middle = y + (self.cell_height - 1) / 2;
        if view.candidates().any(|candidate| view.spotlight.contains(&candidate)) {
            canvas.put(x - 1, middle, (POINTER, Ink::Strong));
        }
        let glyphs = match view.settled() {
            Some((symbol, ink @ (Ink::JustPlaced | Ink::Spotlit))) if self.cell_width >= 3 => {
                vec![(' ', ink), (symbol, ink), (' ', ink)]
            }
            Some(glyph) => vec![glyph],
            None if self.is_full() => {
                for (digit, ink) in view.shown() {
                    let (position, across) = (usize::from(digit) - 1, self.shape.box_width());
                    canvas.put(x + 1 + 2 * (position % across), y + position / across, view.mark(digit, ink));
                }
                return;
            }
            None => view.in_one_line(self.cell_width),
        };
        let start = x + (self.cell_width - glyphs.len()) / 2;
        glyphs.into_iter().enumerate().for_each(|(offset, glyph)| canvas.put(start + offset, middle, glyph));
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Line {
    First,
    Cell,
    Box,
    Last,
}

/// What to draw where a line across meets a line down; either may be absent.
fn junction(across: Option<Line>, down: Option<Line>) -> Glyph {
    const JUNCTIONS: [[char; 5]; 5] = [
        ['┏', '┯', '┳', '┓', '━'],
        ['┠', '┼', '╂', '┨', '─'],
        ['┣', '┿', '╋', '┫', '━'],
        ['┗', '┷', '┻', '┛', '━'],
        ['┃', '│', '┃', '┃', ' '],
    ];
    let [row, column] = [across, down].map(|line| line.map_or(4, |line| line as usize));
    (JUNCTIONS[row][column], if across.or(down).is_some() { Ink::Faint } else { Ink::Plain })
}

/// One cell in one scene.
struct CellView<'a> {
    shape: Shape,
    cell: usize,
    is_clue: bool,
    marks: &'a Marks,
    news: &'a [Fact],
    spotlight: &'a [CandidateId],
}

impl CellView<'_> {
    fn candidates(&self) -> impl Iterator<Item = CandidateId> {
        self.shape.digits().map(|digit| self.shape.candidate(self.cell, digit))
    }

    fn is_news(&self, candidate: CandidateId) -> bool {
        self.news.iter().any(|fact| fact.candidate == candidate)
    }

    /// The cell's digit, or a cross if none is left for it.
    fn settled(&self) -> Option<Glyph> {
        let Some(placed) = self.candidates().find(|&candidate| self.marks.belief(candidate) == Some(true)) else {
            return self.shown().is_empty().then_some(('×', Ink::Spotlit));
        };
        let ink = match (self.spotlight.contains(&placed), self.is_clue, self.is_news(placed)) {
            (true, ..) => Ink::Spotlit,
            (_, true, _) => Ink::Strong,
            (.., true) => Ink::JustPlaced,
            _ => Ink::Placed,
        };
        Some((Shape::symbol(self.shape.locate(placed).1), ink))
    }

    /// The digits that are live or only now going out.
    fn shown(&self) -> Vec<(u8, Ink)> {
        let ink = |candidate| match self.marks.is_live(candidate) {
            true if self.spotlight.contains(&candidate) => Some(Ink::Spotlit),
            true => Some(Ink::Plain),
            false => self.is_news(candidate).then_some(Ink::GoingOut),
        };
        self.shape
            .digits()
            .zip(self.candidates())
            .filter_map(|(digit, candidate)| Some((digit, ink(candidate)?)))
            .collect()
    }

    fn has_small_digits(&self) -> bool {
        self.shape.side() <= SMALL_DIGITS.len()
    }

    fn mark(&self, digit: u8, ink: Ink) -> Glyph {
        match ink {
            Ink::Spotlit => (Shape::symbol(digit), ink),
            _ if self.has_small_digits() => (SMALL_DIGITS[usize::from(digit) - 1], ink),
            Ink::Plain => (Shape::symbol(digit), Ink::Faint),
            _ => (Shape::symbol(digit), ink),
        }
    }

    /// The marks in no more than `width` columns.
    fn in_one_line(&self, width: usize) -> Vec<Glyph> {
        let shown = self.shown();
        let has = |wanted: Ink| shown.iter().any(|&(_, ink)| ink == wanted);
        if shown.len() <= width && (self.has_small_digits() || has(Ink::Spotlit)) {
            return shown.iter().map(|&(digit, ink)| self.mark(digit, ink)).collect();
        }
        let ink = [Ink::Spotlit, Ink::GoingOut].into_iter().find(|&ink| has(ink)).unwrap_or(Ink::Plain);
        let across = self.shape.box_width().max(self.shape.side().div_ceil(BRAILLE_DOTS.len()));
        let mut patterns = vec![BRAILLE_BLANK; across.div_ceil(2)];
        if patterns.len() > width {
            return vec![('·', ink)];
        }
        for (digit, _) in shown.into_iter().filter(|&(_, ink)| ink != Ink::GoingOut) {
            let (row, column) = ((usize::from(digit) - 1) / across, (usize::from(digit) - 1) % across);
            patterns[column / 2] |= BRAILLE_DOTS[row][column % 2];
        }
        patterns.into_iter().filter_map(char::from_u32).map(|dots| (dots, ink)).collect()
    }
}
