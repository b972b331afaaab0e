//! The grid and its marks, at several sizes.
//!
//! Marks are small digits and placed digits are full size, so the two differ without colour. A cell
//! with no room for its marks shows a braille dot for each.

use sudonet_formats::junction;
use sudonet_grid::{CandidateId, Marks, Shape};
use sudonet_network::Address;
use sudonet_trace::Fact;

use super::canvas::{CRASHED, Canvas, Glyph, Ink, POINTER};
use super::run::Run;
use super::story::Scene;

const SMALL_DIGITS: [char; 9] = ['¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
const BRAILLE_BLANK: u32 = 0x2800;
/// The bit of each dot of a braille character, by row and column.
const BRAILLE_DOTS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];

/// How many marks go across a cell, for a block that is nearly square whatever the boxes are.
fn marks_across(shape: Shape) -> usize {
    (shape.side() - 1).isqrt() + 1
}

/// One way to draw the grid.
#[derive(Clone, Copy, Debug)]
pub(super) struct Board {
    shape: Shape,
    cell_width: usize,
    cell_height: usize,
    /// Whether there is room for lines between cells, as well as between boxes.
    is_ruled: bool,
    /// Whether the regions are the usual boxes. Others can be drawn only on a ruled board.
    has_boxes: bool,
}

impl Board {
    /// Every way, roomiest first.
    pub(super) fn all(shape: Shape, run: &Run) -> impl Iterator<Item = Self> {
        let (regions, across) = (&run.regions, marks_across(shape));
        let corner = |cell: usize| {
            let (row, column) = (cell / shape.side(), cell % shape.side());
            (row - row % shape.box_height()) * shape.side() + column - column % shape.box_width()
        };
        let has_boxes = !regions.is_empty()
            && (0..shape.cells()).all(|cell| regions[cell] == regions[corner(cell)]);
        let roomy = [
            (2 * across + 1, shape.side().div_ceil(across), true),
            (5, 1, true),
        ];
        let needs_lines = !run.cages.is_empty() || !has_boxes;
        let ruled = [3, 2, 1]
            .map(|width| (width, 1, true))
            .into_iter()
            .filter(move |_| needs_lines);
        let sizes = roomy
            .into_iter()
            .chain(ruled)
            .chain([5, 3, 2, 1].map(|width| (width, 1, false)));
        sizes.map(move |(cell_width, cell_height, is_ruled)| Self {
            shape,
            cell_width,
            cell_height,
            is_ruled,
            has_boxes,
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

    /// Whether a cell has room for a few marks.
    pub(super) fn is_roomy(self) -> bool {
        self.cell_width >= 3
    }

    pub(super) fn hides_regions(self, run: &Run) -> bool {
        !(self.is_ruled || self.has_boxes || run.regions.is_empty())
    }

    /// Whether it draws cages, which takes room for each sum on the wall above a cell.
    pub(super) fn has_cages(self, run: &Run) -> bool {
        let fits = |sum: u32| {
            sum.checked_ilog10()
                .is_none_or(|log| (log as usize) < self.cell_width)
        };
        self.is_ruled
            && !run.cages.is_empty()
            && run.cages.iter().all(|(_, sum)| sum.is_none_or(fits))
    }

    fn corner_of(self, cell: usize) -> (usize, usize) {
        (
            self.left_of(cell % self.shape.side()),
            self.top_of(cell / self.shape.side()),
        )
    }

    fn left_of(self, column: usize) -> usize {
        1 + column * (self.cell_width + 1)
    }

    fn top_of(self, row: usize) -> usize {
        let rows_to_a_line = match (self.is_ruled, self.has_boxes) {
            (true, _) => 1,
            (false, true) => self.shape.box_height(),
            (false, false) => self.shape.side(),
        };
        1 + row * self.cell_height + row / rows_to_a_line
    }

    /// Draws at the left edge, from row `top` down.
    pub(super) fn draw(self, canvas: &mut Canvas, top: usize, run: &Run, scene: &Scene) {
        self.draw_lines(canvas, top, run);
        let (marks, news) = (run.replay.marks_at(scene.tick), scene.news(&run.replay));
        let mut crashed: Vec<CandidateId> = Vec::new();
        run.crashed(scene.tick).for_each(|actor| match actor {
            Address::Candidate(candidate) => crashed.push(candidate),
            Address::Group(group) => crashed.extend(run.cover().members(group)),
            _ => {}
        });
        let (pointed, crashed) = (run.cells_of(&scene.spotlight), run.cells_of(&crashed));
        for cell in 0..self.shape.cells() {
            let (x, y) = self.corner_of(cell);
            let view = CellView {
                run,
                shape: self.shape,
                cell,
                marks: &marks,
                news,
                spotlight: &scene.spotlight,
            };
            self.draw_cell(canvas, x, top + y, &view);
            for (cells, sign) in [(&pointed, (POINTER, Ink::Strong)), (&crashed, CRASHED)] {
                if cells.contains(&cell) {
                    canvas.put(x - 1, top + y + (self.cell_height - 1) / 2, sign);
                }
            }
        }
    }

    /// Heavy lines part regions. Light ones part cages if there are any, as in `solve`, and otherwise cells.
    fn draw_lines(self, canvas: &mut Canvas, top: usize, run: &Run) {
        let (side, has_cages) = (self.shape.side(), self.has_cages(run));
        let regions = if self.hides_regions(run) {
            &[][..]
        } else {
            &run.regions
        };
        // Rows and columns count from 1 here, so that the outside is all round.
        let cell = |(row, column): (usize, usize)| {
            ((1..=side).contains(&row) && (1..=side).contains(&column))
                .then(|| (row - 1) * side + column - 1)
        };
        let region = |place| cell(place).map(|cell| regions.get(cell));
        let cage = |place| run.cage_of[cell(place).filter(|_| has_cages)?];
        let between = |one, other| match (region(one), region(other)) {
            (first, second) if first != second => 2,
            _ if has_cages => u8::from(cage(one) != cage(other)),
            (first, _) => u8::from(first.is_some() && self.is_ruled && one != other),
        };
        for y in 0..self.height() {
            // The rows on either side of a character are the same one, unless it is on a line.
            let above = (0..=side).filter(|&row| self.top_of(row) <= y).count();
            let below =
                above + usize::from(self.top_of(above) == y + 1 && self.is_line_above(above));
            for x in 0..self.width() {
                let (left, right) = (
                    x.div_ceil(self.cell_width + 1),
                    x / (self.cell_width + 1) + 1,
                );
                let arms = [
                    between((above, left), (above, right)),
                    between((above, right), (below, right)),
                    between((below, left), (below, right)),
                    between((above, left), (below, left)),
                ];
                // Where a cage goes on into another region, the heavy line is dashed.
                let is_in_cage =
                    cage((above, left)).is_some() && cage((above, left)) == cage((below, right));
                let symbol = match junction(arms) {
                    '━' if is_in_cage && left == right => '╍',
                    '┃' if is_in_cage && above == below => '╏',
                    symbol => symbol,
                };
                canvas.put(
                    x,
                    top + y,
                    (
                        symbol,
                        if symbol == ' ' {
                            Ink::Plain
                        } else {
                            Ink::Faint
                        },
                    ),
                );
            }
        }
        for (cells, sum) in run.cages.iter().filter(|_| has_cages) {
            if let (Some(&first), Some(sum)) = (cells.iter().min(), sum) {
                let (x, y) = self.corner_of(first);
                canvas.write(x, top + y - 1, &sum.to_string(), Ink::Plain);
            }
        }
    }

    fn is_line_above(self, row: usize) -> bool {
        row == 0 || self.top_of(row) > self.top_of(row - 1) + self.cell_height
    }

    fn draw_cell(self, canvas: &mut Canvas, x: usize, y: usize, view: &CellView<'_>) {
        let middle = y + (self.cell_height - 1) / 2;
        let glyphs = match view.settled() {
            Some((symbol, ink @ (Ink::JustPlaced | Ink::Spotlit))) if self.is_roomy() => {
                vec![(' ', ink), (symbol, ink), (' ', ink)]
            }
            Some(glyph) => vec![glyph],
            None if self.is_full() => {
                for (digit, ink) in view.shown() {
                    let (position, across) = (usize::from(digit) - 1, marks_across(self.shape));
                    canvas.put(
                        x + 1 + 2 * (position % across),
                        y + position / across,
                        view.mark(digit, ink),
                    );
                }
                return;
            }
            None => view.in_one_line(self.cell_width),
        };
        let start = x + (self.cell_width - glyphs.len()) / 2;
        glyphs
            .into_iter()
            .enumerate()
            .for_each(|(offset, glyph)| canvas.put(start + offset, middle, glyph));
    }
}

/// One cell in one scene.
struct CellView<'a> {
    run: &'a Run,
    shape: Shape,
    cell: usize,
    marks: &'a Marks,
    news: &'a [Fact],
    spotlight: &'a [CandidateId],
}

impl CellView<'_> {
    fn candidates(&self) -> impl Iterator<Item = CandidateId> {
        self.shape
            .digits()
            .map(|digit| self.shape.candidate(self.cell, digit))
    }

    fn is_news(&self, candidate: CandidateId) -> bool {
        self.news.iter().any(|fact| fact.candidate == candidate)
    }

    /// The cell's digit, or a cross if none is left for it.
    fn settled(&self) -> Option<Glyph> {
        let Some(placed) = self
            .candidates()
            .find(|&candidate| self.marks.belief(candidate) == Some(true))
        else {
            return self.shown().is_empty().then_some(('×', Ink::Spotlit));
        };
        let ink = Ink::of_true(
            self.spotlight.contains(&placed),
            self.run.is_given(placed),
            self.is_news(placed),
        );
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
            return shown
                .iter()
                .map(|&(digit, ink)| self.mark(digit, ink))
                .collect();
        }
        let ink = [Ink::Spotlit, Ink::GoingOut]
            .into_iter()
            .find(|&ink| has(ink))
            .unwrap_or(Ink::Plain);
        let across = marks_across(self.shape).max(self.shape.side().div_ceil(BRAILLE_DOTS.len()));
        let mut patterns = vec![BRAILLE_BLANK; across.div_ceil(2)];
        if patterns.len() > width {
            return vec![('·', ink)];
        }
        for (digit, _) in shown.into_iter().filter(|&(_, ink)| ink != Ink::GoingOut) {
            let (row, column) = (
                (usize::from(digit) - 1) / across,
                (usize::from(digit) - 1) % across,
            );
            patterns[column / 2] |= BRAILLE_DOTS[row][column % 2];
        }
        patterns
            .into_iter()
            .filter_map(char::from_u32)
            .map(|dots| (dots, ink))
            .collect()
    }
}
