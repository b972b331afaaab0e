//! Puzzles as a page to print: a few to a sheet, with their solutions at the back.

use std::fmt::Write;

use sudonet_coach::Score;
use sudonet_grid::{Constraint, Grid, Meaning, Puzzle, Shape, Variant, list};

/// A sheet of 180 by 240 mm fits within the margins of both A4 and Letter.
const STYLE: &str = "@page { margin: 14mm; }
body { margin: 0; font: 11pt/1.3 system-ui, sans-serif; color: #000; background: #fff; }
section { width: 180mm; margin: 0 auto; break-after: page; }
section:last-child { break-after: auto; }
h1, h2 { margin: 0 0 1mm; font-size: 16pt; }
p { margin: 0; font-size: 9pt; }
div { display: grid; grid-template-columns: repeat(var(--across), 1fr); gap: var(--gap) 8mm; margin-top: 5mm; }
figure { margin: 0; break-inside: avoid; }
figcaption { display: flex; justify-content: space-between; }
svg { display: block; width: 100%; }
text { font-size: 62px; text-anchor: middle; }
.given { font-weight: 700; }
.solved { fill: #444; }
path { fill: none; stroke: #000; stroke-linecap: square; }
@media screen { section { margin: 14mm auto; } }";

/// The side of a cell in a drawing's own units.
const CELL: usize = 100;

pub(super) struct Entry {
    pub(super) puzzle: Puzzle,
    pub(super) solution: Grid,
    pub(super) score: Option<Score>,
}

/// No text from a user goes into the page, so nothing needs escaping.
pub(super) fn html(entries: &[Entry], seed: u64, spell: &dyn Fn(u8) -> String) -> String {
    let Some(Entry { puzzle, .. }) = entries.first() else {
        return String::new();
    };
    let (side, listed) = (
        puzzle.shape().side(),
        puzzle
            .variant()
            .map_or(Vec::new(), |variant| variant.listing(|_| true)),
    );
    let houses = if puzzle.cover().layout().regions().is_empty() {
        "row and column"
    } else {
        "row, column and outlined area"
    };
    let digits: Vec<String> = puzzle.shape().digits().map(spell).collect();
    let digits = if side <= 9 {
        format!("1 to {side}")
    } else {
        list(&digits, "and")
    };
    let rules = format!("Fill each {houses} with {digits}, once each.");
    let rules = listed
        .iter()
        .fold(rules, |rules, more| format!("{rules} {more}."));
    let mut page = format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n<title>Sudoku, seed {seed}</title>\n\
         <style>\n{STYLE}\n</style>\n</head>\n<body>\n"
    );
    // How many go across a sheet and on it, and the gap between their rows.
    let sheets = if side <= 12 {
        [(2, 4, 14), (3, 9, 6)]
    } else {
        [(1, 1, 0), (2, 4, 10)]
    };
    for (is_back, (across, each, gap)) in [false, true].into_iter().zip(sheets) {
        for (sheet, entries) in entries.chunks(each).enumerate() {
            let heading = if is_back {
                format!("<h2>Solutions</h2><p>Made by sudonet from seed {seed}.</p>")
            } else {
                format!("<h1>Sudoku</h1><p>{rules}</p>")
            };
            _ = writeln!(
                page,
                "<section>{heading}\n<div style=\"--across: {across}; --gap: {gap}mm\">"
            );
            for (number, entry) in (sheet * each + 1..).zip(entries) {
                let rating = entry
                    .score
                    .filter(|_| !is_back)
                    .map_or(String::new(), |score| {
                        format!("{} ({score})", score.level())
                    });
                let drawing = drawing(
                    &entry.puzzle,
                    if is_back {
                        &entry.solution
                    } else {
                        entry.puzzle.clues()
                    },
                    spell,
                );
                _ = writeln!(
                    page,
                    "<figure><figcaption><b>{number}</b><span>{rating}</span></figcaption>\n{drawing}</figure>"
                );
            }
            page += "</div></section>\n";
        }
    }
    page + "</body>\n</html>\n"
}

fn drawing(puzzle: &Puzzle, digits: &Grid, spell: &dyn Fn(u8) -> String) -> String {
    let (cover, side) = (puzzle.cover(), puzzle.shape().side());
    let (regions, size, corner) = (cover.layout().regions(), side * CELL, |cell: usize| {
        (cell % side * CELL, cell / side * CELL)
    });
    let mut svg = format!(
        "<svg viewBox=\"-4 -4 {0} {0}\" role=\"img\" aria-label=\"{digits}\">",
        size + 8
    );
    for group in cover.groups() {
        if let Meaning::Digit {
            house,
            cells,
            digit: 1,
        } = cover.layout().meaning(group)
            && house.starts_with("window")
        {
            cells.iter().map(|&cell| corner(cell)).for_each(|(x, y)| {
                _ = write!(
                    svg,
                    "<rect x=\"{x}\" y=\"{y}\" width=\"{CELL}\" height=\"{CELL}\" fill=\"#ddd\"/>"
                )
            });
        }
    }
    let thin: String = (1..side)
        .map(|line| format!("M0 {0}H{size}M{0} 0V{size}", line * CELL))
        .collect();
    let diagonals = puzzle
        .variant()
        .map_or(&[][..], Variant::constraints)
        .iter()
        .map(|constraint| match constraint {
            Constraint::FallingDiagonal => format!("M0 0L{size} {size}"),
            Constraint::RisingDiagonal => format!("M0 {size}L{size} 0"),
            _ => String::new(),
        });
    _ = write!(
        svg,
        "<path d=\"M0 0{}\" stroke-width=\"4\" opacity=\".3\"/><path d=\"{thin}\" stroke-width=\"1.5\"/>",
        diagonals.collect::<String>()
    );
    _ = write!(
        svg,
        "<path d=\"M0 0H{size}V{size}H0Z{}\" stroke-width=\"7\"/>",
        walls(puzzle.shape(), &regions)
    );
    for (cell, digit) in digits.filled() {
        let ((x, y), class) = (
            corner(cell),
            if puzzle.clues().cells()[cell] == 0 {
                "solved"
            } else {
                "given"
            },
        );
        _ = write!(
            svg,
            "<text x=\"{}\" y=\"{}\" class=\"{class}\">{}</text>",
            x + CELL / 2,
            y + CELL * 72 / 100,
            spell(digit)
        );
    }
    svg + "</svg>"
}

fn walls(shape: Shape, regions: &[usize]) -> String {
    let (side, mut path) = (shape.side(), String::new());
    for (cell, region) in regions.iter().enumerate() {
        let (x, y) = (cell % side * CELL, cell / side * CELL);
        path.extend((x > 0 && regions[cell - 1] != *region).then(|| format!("M{x} {y}v{CELL}")));
        path.extend((y > 0 && regions[cell - side] != *region).then(|| format!("M{x} {y}h{CELL}")));
    }
    path
}
