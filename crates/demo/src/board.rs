//! The grid and its lines, at several sizes.

use sudonet_formats::{TextMargin, junction};
use sudonet_grid::figure::{Figure, Shown, Wall};
use sudonet_grid::{CandidateId, Contradiction, Shape};
use sudonet_network::Address;

use crate::cell::{CellView, marks_across};
use crate::ink::{CRASHED, Glyph, Ink, POINTER};
use crate::run::Run;
use crate::scene::{Kind, Scene};
use crate::surface::{Size, Surface};

/// One way to draw the grid.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Board {
    shape: Shape,
    cell: Size,
    /// Whether there is room for lines between cells, as well as between boxes.
    is_ruled: bool,
    /// Whether the regions are the usual boxes. Others can be drawn only on a ruled board.
    has_boxes: bool,
    /// The room for the clues outside the grid, if it draws them.
    margin: TextMargin,
}

impl Board {
    /// Every way, roomiest first, and those that draw the clues outside before those that do not.
    pub(crate) fn all(shape: Shape, figure: &Figure) -> Vec<Self> {
        let has_boxes = are_boxes(shape, figure.regions());
        let ruled = |width, height| Self {
            shape,
            cell: Size::new(width, height),
            is_ruled: true,
            has_boxes,
            margin: TextMargin::default(),
        };
        let across = marks_across(shape);
        let mut boards = vec![
            ruled(2 * across + 1, shape.side().div_ceil(across)),
            ruled(5, 1),
        ];
        if !has_boxes || figure.has_cages() {
            // These lines are part of the puzzle, so the cells get narrower before the lines go.
            for width in [3, 2, 1] {
                boards.push(ruled(width, 1));
            }
        }
        for width in [5, 3, 2, 1] {
            boards.push(Self {
                is_ruled: false,
                ..ruled(width, 1)
            });
        }

        let margin = TextMargin::of(figure);
        let mut all = Vec::new();
        for &board in &boards {
            let has_room = board.cell.width >= margin.cell_width.max(3);
            let draws_cages = board.has_cages(figure) || !figure.has_cages();
            if figure.has_margin() && has_room && draws_cages {
                all.push(Self { margin, ..board });
            }
        }
        all.extend(boards);
        all
    }

    pub(crate) fn size(self) -> Size {
        let frame = self.frame_size();
        Size {
            width: self.margin.left + frame.width + self.margin.right,
            height: self.margin.top + frame.height + self.margin.bottom,
        }
    }

    fn frame_size(self) -> Size {
        let side = self.shape.side();
        Size::new(self.left_of(side), self.top_of(side))
    }

    /// How much of the figure it draws.
    pub(crate) fn shown(self, figure: &Figure) -> Shown {
        if self.has_margin() {
            Shown::Margin
        } else if self.has_cages(figure) {
            Shown::Cages
        } else {
            Shown::Regions
        }
    }

    fn has_margin(self) -> bool {
        self.margin != TextMargin::default()
    }

    /// Whether each mark has a place of its own in its cell.
    pub(crate) fn is_full(self) -> bool {
        self.cell.height > 1
    }

    /// Whether a cell has room for a few marks.
    pub(crate) fn is_roomy(self) -> bool {
        self.cell.width >= 3
    }

    pub(crate) fn hides_regions(self, figure: &Figure) -> bool {
        !self.is_ruled && !self.has_boxes && !figure.regions().is_empty()
    }

    /// Whether it draws the cages, which takes room for each label on the wall above a cell.
    fn has_cages(self, figure: &Figure) -> bool {
        self.is_ruled && figure.has_cages() && figure.longest_cage_label() <= self.cell.width
    }

    fn left_of(self, column: usize) -> usize {
        1 + column * (self.cell.width + 1)
    }

    fn top_of(self, row: usize) -> usize {
        let rows_between_lines = if self.is_ruled {
            1
        } else if self.has_boxes {
            self.shape.box_height()
        } else {
            self.shape.side()
        };
        1 + row * self.cell.height + row / rows_between_lines
    }

    fn is_line_above(self, row: usize) -> bool {
        row == 0 || self.top_of(row) > self.top_of(row - 1) + self.cell.height
    }

    /// Draws at the left edge, from row `top` down.
    pub(crate) fn draw(self, surface: &mut Surface, top: usize, run: &Run, scene: &Scene) {
        if self.has_margin() {
            self.draw_margin(surface, top, &run.figure);
        }
        let top = top + self.margin.top;
        self.draw_lines(surface, top, &run.figure);
        if self.has_cages(&run.figure) {
            self.draw_labels(surface, top, &run.figure);
        }
        let marks = run.replay.marks_at(scene.tick);
        let news = scene.news(run);
        let pointed = run.cells_of(&pointed_at(run, scene));
        let crashed = run
            .crashed(scene.tick)
            .flat_map(|actor| run.candidates_at(actor));
        let crashed = run.cells_of(&crashed.collect::<Vec<_>>());

        for cell in 0..self.shape.cells() {
            let x = self.margin.left + self.left_of(cell % self.shape.side());
            let y = top + self.top_of(cell / self.shape.side());
            let view = CellView {
                run,
                shape: self.shape,
                cell,
                marks: &marks,
                news: &news,
                spotlight: &scene.spotlight,
            };
            self.draw_cell(surface, x, y, &view);
            if crashed.contains(&cell) {
                surface.put(x - 1, self.middle_of(y), CRASHED);
            } else if pointed.contains(&cell) {
                surface.put(x - 1, self.middle_of(y), POINTER);
            }
        }
    }

    fn middle_of(self, cell_top: usize) -> usize {
        cell_top + (self.cell.height - 1) / 2
    }

    fn draw_lines(self, surface: &mut Surface, top: usize, figure: &Figure) {
        let walls = Walls {
            board: self,
            figure,
            has_regions: !self.hides_regions(figure),
            has_cages: self.has_cages(figure),
        };
        let size = self.frame_size();
        for y in 0..size.height {
            // The rows on either side of a character are the same one, unless it is on a line.
            let rows = 0..=self.shape.side();
            let above = rows.filter(|&row| self.top_of(row) <= y).count();
            let is_on_line = self.top_of(above) == y + 1 && self.is_line_above(above);
            let below = if is_on_line { above + 1 } else { above };
            for x in 0..size.width {
                let left = x.div_ceil(self.cell.width + 1);
                let right = x / (self.cell.width + 1) + 1;
                let symbol = walls.symbol(above, below, left, right);
                if symbol != ' ' {
                    surface.put(
                        self.margin.left + x,
                        top + y,
                        Glyph::new(symbol, Ink::Faint),
                    );
                }
            }
        }
    }

    fn draw_margin(self, surface: &mut Surface, top: usize, figure: &Figure) {
        let height = self.frame_size().height;
        let line_of = |row| self.middle_of(self.top_of(row));
        for clues in self.margin.place(figure, self.cell.width, height, line_of) {
            surface.write(clues.x, top + clues.y, &clues.text, Ink::Strong);
        }
    }

    fn draw_labels(self, surface: &mut Surface, top: usize, figure: &Figure) {
        for cell in 0..self.shape.cells() {
            if let Some(label) = figure.cage_label(cell) {
                let x = self.margin.left + self.left_of(cell % self.shape.side());
                let y = top + self.top_of(cell / self.shape.side());
                surface.write(x, y - 1, label, Ink::Plain);
            }
        }
    }

    fn draw_cell(self, surface: &mut Surface, x: usize, y: usize, view: &CellView<'_>) {
        let glyphs = match view.settled() {
            Some(digit)
                if self.is_roomy() && matches!(digit.ink, Ink::JustPlaced | Ink::Spotlit) =>
            {
                let padding = Glyph::new(' ', digit.ink);
                vec![padding, digit, padding]
            }
            Some(digit) => vec![digit],
            None if self.is_full() => return self.draw_block_of_marks(surface, x, y, view),
            None => view.in_one_line(self.cell.width),
        };
        let start = x + (self.cell.width - glyphs.len()) / 2;
        for (offset, glyph) in glyphs.into_iter().enumerate() {
            surface.put(start + offset, self.middle_of(y), glyph);
        }
    }

    fn draw_block_of_marks(self, surface: &mut Surface, x: usize, y: usize, view: &CellView<'_>) {
        let across = marks_across(self.shape);
        for mark in view.shown() {
            let position = usize::from(mark.digit) - 1;
            let row = position / across;
            let column = position % across;
            surface.put(x + 1 + 2 * column, y + row, view.glyph(mark));
        }
    }
}

/// The candidates whose cells get a pointer. A group that gets a message shows as all of its cells,
/// and so does a constraint that sends one, or that is broken.
fn pointed_at(run: &Run, scene: &Scene) -> Vec<CandidateId> {
    let broken = run.replay.contradiction.and_then(Contradiction::group);
    match (scene.kind, broken.map(Address::Group)) {
        (Kind::Hop(hop), _) if run.is_constraint(hop.from) => run.candidates_at(hop.from),
        (Kind::Hop(hop), _) if !run.has_monitors() => run.candidates_at(hop.to),
        (Kind::Sweep, _) => {
            let members = |&constraint| run.candidates_at(Address::Group(constraint));
            scene.groups.iter().flat_map(members).collect()
        }
        (Kind::Verdict, Some(broken)) if run.is_constraint(broken) => run.candidates_at(broken),
        _ => scene.spotlight.clone(),
    }
}

fn are_boxes(shape: Shape, regions: &[usize]) -> bool {
    let corner_of_box = |cell: usize| {
        let row = cell / shape.side();
        let column = cell % shape.side();
        let top = row - row % shape.box_height();
        let left = column - column % shape.box_width();
        top * shape.side() + left
    };
    let is_with_its_corner = |cell: usize| regions[cell] == regions[corner_of_box(cell)];
    !regions.is_empty() && (0..shape.cells()).all(is_with_its_corner)
}

/// The lines between cells. Heavy ones part regions. Light ones part cages if there are any, as
/// in `solve`, and otherwise cells.
struct Walls<'a> {
    board: Board,
    figure: &'a Figure,
    has_regions: bool,
    has_cages: bool,
}

impl Walls<'_> {
    /// The character between these rows and columns. They count from 1, so that there is an
    /// outside all round the grid.
    fn symbol(&self, above: usize, below: usize, left: usize, right: usize) -> char {
        let top_left = self.figure.cell_at(above, left);
        let top_right = self.figure.cell_at(above, right);
        let bottom_left = self.figure.cell_at(below, left);
        let bottom_right = self.figure.cell_at(below, right);
        junction([
            self.between(top_left, top_right),
            self.between(top_right, bottom_right),
            self.between(bottom_left, bottom_right),
            self.between(top_left, bottom_left),
        ])
    }

    /// As much of the figure's wall as the board has room for.
    fn between(&self, one: Option<usize>, other: Option<usize>) -> Wall {
        let wall = self.figure.wall(one, other);
        if self.has_cages || one == other {
            return wall;
        }
        match wall {
            Wall::Frame => Wall::Frame,
            Wall::Region | Wall::Crossed if self.has_regions => Wall::Region,
            // With no cages drawn, their light line is free to part the cells.
            _ if self.board.is_ruled => Wall::Cage,
            _ => Wall::Open,
        }
    }
}
