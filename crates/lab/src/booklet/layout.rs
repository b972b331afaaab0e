//! Puzzles as a page to print: a few to a sheet, with their solutions at the back.

use sudonet_grid::figure::{CELL, Figure, Margin, Palette, Picture, Shown};
use sudonet_grid::{Grid, Puzzle, Shape, list, printable};

use super::entry::Entry;

/// A sheet of 180 by 240 mm fits within the margins of both A4 and Letter.
const STYLE: &str = "@page { margin: 14mm; }
body { margin: 0; font: 11pt/1.3 system-ui, sans-serif; color: #000; background: #fff; }
section { width: 180mm; margin: 0 auto; break-after: page; }
section:last-child { break-after: auto; }
h1, h2 { margin: 0 0 1mm; font-size: 16pt; }
p { margin: 0; font-size: 9pt; }
div { display: grid; grid-template-columns: repeat(var(--across), 1fr); }
div { gap: var(--gap) 8mm; margin-top: 5mm; }
figure { margin: 0; break-inside: avoid; }
figcaption { display: flex; justify-content: space-between; }
svg { display: block; width: 100%; }
text { font-size: 62px; text-anchor: middle; }
.given { font-weight: 700; }
.solved { fill: #444; }
.lines, .walls { fill: none; stroke: #000; stroke-linecap: square; }
.lines { stroke-width: 1.5; }
.walls { stroke-width: 7; }
@media screen { section { margin: 14mm auto; } }";

/// The room around a grid for the outer half of its frame, in a picture's units.
const HALF_FRAME: f32 = 4.0;
/// How far down its cell a digit stands.
const BASELINE: f32 = 72.0;

#[derive(Clone, Copy)]
enum Part {
    Puzzles,
    Solutions,
}

/// How grids are laid out on a sheet.
struct Sheet {
    /// It holds a square of this many grids each way.
    across: usize,
    /// The gap between their rows.
    gap_mm: usize,
}

impl Sheet {
    fn of(part: Part, shape: Shape) -> Self {
        let is_large = shape.side() > 12;
        match part {
            Part::Puzzles if is_large => Self {
                across: 1,
                gap_mm: 0,
            },
            Part::Puzzles => Self {
                across: 2,
                gap_mm: 14,
            },
            Part::Solutions if is_large => Self {
                across: 2,
                gap_mm: 10,
            },
            Part::Solutions => Self {
                across: 3,
                gap_mm: 6,
            },
        }
    }
}

pub(super) fn html(
    entries: &[Entry],
    title: &str,
    seed: u64,
    spell: &dyn Fn(u8) -> String,
) -> String {
    let Some(Entry { puzzle, .. }) = entries.first() else {
        return String::new();
    };
    let figure = puzzle.figure();
    let title = printable(title).replace('&', "&amp;").replace('<', "&lt;");
    let shape = puzzle.shape();
    let layout = Layout {
        entries,
        shape,
        spell,
    };
    let front = format!("<h1>{title}</h1><p>{}</p>", layout.rules(&figure));
    let back = format!("<h2>Solutions</h2><p>Made by sudonet from seed {seed}.</p>");
    let puzzles = layout.sheets(Part::Puzzles, &front);
    let solutions = layout.sheets(Part::Solutions, &back);
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <title>{title}, seed {seed}</title>\n<style>\n{STYLE}\n</style>\n</head>\n\
         <body>\n{puzzles}{solutions}</body>\n</html>\n"
    )
}

/// The grid, its frame and the clues outside it.
fn view_box(shape: Shape, margin: Margin) -> String {
    let framed = shape.side() as f32 * CELL + 2.0 * HALF_FRAME;
    let x = -HALF_FRAME - margin.left;
    let y = -HALF_FRAME - margin.top;
    let width = margin.left + framed + margin.right;
    let height = margin.top + framed + margin.bottom;
    format!("{x} {y} {width} {height}")
}

/// The SVG elements that go under the digits.
fn empty_grid(picture: &Picture) -> String {
    let beneath: String = picture.beneath.iter().map(ToString::to_string).collect();
    let above: String = picture.above.iter().map(ToString::to_string).collect();
    format!(
        r#"{beneath}<path class="lines" d="{}"/><path class="walls" d="{}{}"/>{above}"#,
        picture.lines, picture.frame, picture.walls
    )
}

struct Layout<'a> {
    entries: &'a [Entry],
    shape: Shape,
    spell: &'a dyn Fn(u8) -> String,
}

impl Layout<'_> {
    /// Every rule, even those that are drawn, since a reader may not know what a drawing means.
    fn rules(&self, figure: &Figure) -> String {
        let houses = if figure.regions().is_empty() {
            "row and column"
        } else {
            "row, column and outlined area"
        };
        let digits = if self.shape.side() <= 9 {
            format!("1 to {}", self.shape.side())
        } else {
            let symbols: Vec<String> = self.shape.digits().map(self.spell).collect();
            list(&symbols, "and")
        };
        let mut rules = format!("Fill each {houses} with {digits}, once each.");
        for note in figure.notes(Shown::Nothing) {
            rules += &format!(" {}.", note.text);
        }
        rules
    }

    fn sheets(&self, part: Part, heading: &str) -> String {
        let Sheet { across, gap_mm } = Sheet::of(part, self.shape);
        let mut html = String::new();
        let mut number = 0;
        for on_sheet in self.entries.chunks(across * across) {
            html += &format!("<section>{heading}\n");
            html += &format!("<div style=\"--across: {across}; --gap: {gap_mm}mm\">\n");
            for entry in on_sheet {
                number += 1;
                html += &self.captioned(part, number, entry);
            }
            html += "</div></section>\n";
        }
        html
    }

    fn captioned(&self, part: Part, number: usize, entry: &Entry) -> String {
        let rating = match (part, entry.score) {
            (Part::Puzzles, Some(score)) => format!("{} ({score})", score.level()),
            _ => String::new(),
        };
        let clues = entry.puzzle.clues();
        let grid = match part {
            Part::Puzzles => self.grid(&entry.puzzle, clues),
            Part::Solutions => self.grid(&entry.puzzle, &entry.solution),
        };
        format!(
            "<figure><figcaption><b>{number}</b><span>{rating}</span></figcaption>\n\
             {grid}</figure>\n"
        )
    }

    /// A grid with `digits` in it, of which the puzzle's clues are bold.
    fn grid(&self, puzzle: &Puzzle, digits: &Grid) -> String {
        let clues = puzzle.clues();
        let side = puzzle.shape().side();
        let picture = puzzle.figure().picture(Palette::Print);
        let view = view_box(puzzle.shape(), picture.margin);
        let mut svg = format!(r#"<svg viewBox="{view}" role="img" aria-label="{digits}">"#);
        svg += &empty_grid(&picture);
        for (cell, digit) in digits.filled() {
            let x = (cell % side) as f32 * CELL + CELL / 2.0;
            let y = (cell / side) as f32 * CELL + BASELINE;
            let is_clue = clues.cells()[cell] != 0;
            let class = if is_clue { "given" } else { "solved" };
            let symbol = (self.spell)(digit);
            svg += &format!(r#"<text x="{x}" y="{y}" class="{class}">{symbol}</text>"#);
        }
        svg + "</svg>"
    }
}
