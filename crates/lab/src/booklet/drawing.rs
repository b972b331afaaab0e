//! A puzzle's grid as SVG.

use sudonet_formats::Symbols;
use sudonet_grid::figure::{CELL, Crowding, Figure, Node, Palette};
use sudonet_grid::{Grid, Puzzle};

/// The room around a grid for the outer half of its frame, in a picture's units.
const HALF_FRAME: f32 = 4.0;
/// How far down its cell a digit stands.
const BASELINE: f32 = 72.0;

/// A cell in which the puzzle's pencil marks rule some digit out.
pub(super) struct Pencilled {
    cell: usize,
    digits: Vec<u8>,
}

pub(super) fn pencilled_cells(puzzle: &Puzzle) -> Vec<Pencilled> {
    let Some(marks) = puzzle.pencil_marks() else {
        return Vec::new();
    };
    let shape = puzzle.shape();
    let mut cells = Vec::new();
    for (cell, &clue) in puzzle.clues().cells().iter().enumerate() {
        let is_live = |&digit: &u8| marks.is_live(shape.candidate(cell, digit));
        let digits: Vec<u8> = shape.digits().filter(is_live).collect();
        if clue == 0 && digits.len() < shape.side() {
            cells.push(Pencilled { cell, digits });
        }
    }
    cells
}

/// A puzzle's picture, ready to be drawn with its clues or with its solution.
pub(super) struct Drawing<'a> {
    puzzle: &'a Puzzle,
    symbols: Symbols,
    /// The grid, its frame and the clues outside it.
    view_box: String,
    /// The elements that go under the digits.
    empty_grid: String,
    /// Its width or its height, whichever is greater, in cells.
    pub(super) span: f32,
    pub(super) crowding: Crowding,
    pub(super) has_outside_clues: bool,
}

impl<'a> Drawing<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, figure: &Figure, symbols: Symbols) -> Self {
        let picture = figure.picture(Palette::Print);
        let margin = picture.margin;
        let framed = figure.side() as f32 * CELL + 2.0 * HALF_FRAME;
        let x = -HALF_FRAME - margin.left;
        let y = -HALF_FRAME - margin.top;
        let width = margin.left + framed + margin.right;
        let height = margin.top + framed + margin.bottom;

        // A cage's dashes run just inside the walls, and would merge with broad ones.
        let walls = if figure.has_cages() {
            "walls slim"
        } else {
            "walls"
        };
        let mut empty_grid = markup(&picture.beneath);
        empty_grid += &format!(r#"<path class="lines" d="{}"/>"#, picture.lines);
        empty_grid += &format!(
            r#"<path class="{walls}" d="{}{}"/>"#,
            picture.frame, picture.walls
        );
        empty_grid += &markup(&picture.above);
        empty_grid += &markup(&figure.legend().tags);
        Self {
            puzzle,
            symbols,
            view_box: format!("{x} {y} {width} {height}"),
            empty_grid,
            span: width.max(height) / CELL,
            crowding: picture.crowding,
            has_outside_clues: figure.has_margin(),
        }
    }

    pub(super) fn has_pencil_marks(&self) -> bool {
        !pencilled_cells(self.puzzle).is_empty()
    }

    pub(super) fn unsolved(&self) -> String {
        self.svg(self.puzzle.clues(), &self.pencil_marks())
    }

    pub(super) fn solved(&self, solution: &Grid) -> String {
        self.svg(solution, "")
    }

    /// A grid with `digits` in it, of which the puzzle's clues are bold.
    fn svg(&self, digits: &Grid, pencil_marks: &str) -> String {
        let side = self.puzzle.shape().side();
        let view = &self.view_box;
        let mut svg = format!(r#"<svg viewBox="{view}" role="img" aria-label="{digits}">"#);
        svg += &self.empty_grid;
        for (cell, digit) in digits.filled() {
            let x = (cell % side) as f32 * CELL + CELL / 2.0;
            let y = (cell / side) as f32 * CELL + BASELINE;
            let is_clue = self.puzzle.clues().cells()[cell] != 0;
            let class = if is_clue { "given" } else { "solved" };
            let symbol = self.symbols.spell(digit);
            svg += &format!(r#"<text x="{x}" y="{y}" class="{class}">{symbol}</text>"#);
        }
        svg + pencil_marks + "</svg>"
    }

    /// Each digit has its own place in a small square, as a player pencils them.
    fn pencil_marks(&self) -> String {
        let side = self.puzzle.shape().side();
        let across = (side - 1).isqrt() + 1;
        let inset = match self.crowding {
            Crowding::Clear => 8.0,
            Crowding::Edges => 13.0,
            Crowding::Corners => 22.0,
        };
        let step = (CELL - 2.0 * inset) / across as f32;
        let mut svg = String::new();
        for Pencilled { cell, digits } in pencilled_cells(self.puzzle) {
            let left = (cell % side) as f32 * CELL + inset;
            let top = (cell / side) as f32 * CELL + inset;
            for digit in digits {
                let place = usize::from(digit) - 1;
                let x = left + ((place % across) as f32 + 0.5) * step;
                let y = top + ((place / across) as f32 + 0.5) * step;
                let symbol = self.symbols.spell(digit);
                let size = if symbol.len() > 1 {
                    0.7 * step
                } else {
                    0.9 * step
                };
                svg += &format!(r#"<text x="{x:.1}" y="{y:.1}" class="mark" "#);
                svg += &format!(r#"style="font-size:{size:.1}px">{symbol}</text>"#);
            }
        }
        svg
    }
}

fn markup(nodes: &[Node]) -> String {
    nodes.iter().map(ToString::to_string).collect()
}
