//! What a setter calls each constraint, and where it lies.

use sudonet_formats::{ClueName, NamedClue, Symbols};
use sudonet_grid::{Constraint, Shape, View, list};

struct Described {
    words: String,
    cells: Vec<usize>,
}

/// One clue, which may make several constraints, as an arrow with two lines does.
pub(super) fn named(
    name: ClueName,
    constraints: &[Constraint],
    shape: Shape,
    symbols: Symbols,
) -> NamedClue {
    let mut phrases = Vec::new();
    let mut cells = Vec::new();
    for constraint in constraints {
        let described = describe(constraint, shape, symbols);
        phrases.push(described.words);
        cells.extend(described.cells);
    }
    cells.sort_unstable();
    cells.dedup();
    NamedClue {
        name: name.to_string(),
        words: list(&phrases, "and"),
        cells,
    }
}

fn describe(constraint: &Constraint, shape: Shape, symbols: Symbols) -> Described {
    let area = |noun: &str, cells: &[usize]| area(shape, noun, cells);
    let line = |noun: &str, cells: &[usize]| line(shape, noun, cells);
    let pair = |noun: &str, [one, other]: [usize; 2]| Described {
        words: format!(
            "the {noun} between {} and {}",
            shape.cell_name(one),
            shape.cell_name(other)
        ),
        cells: vec![one, other],
    };
    let outside = |noun: &str, view: &View| outside(shape, noun, *view);
    let rule = |noun: &str| Described {
        words: format!("the {noun}"),
        cells: Vec::new(),
    };
    match constraint {
        Constraint::FallingDiagonal => rule("diagonal from the top left"),
        Constraint::RisingDiagonal => rule("diagonal from the bottom left"),
        Constraint::Disjoint => rule("rule of disjoint groups"),
        Constraint::NoDifference(1) => rule("non-consecutive rule"),
        Constraint::NoDifference(gap) => {
            rule(&format!("rule that a difference of {gap} has a dot"))
        }
        Constraint::NoRatio(ratio) => rule(&format!("rule that a ratio of {ratio} has a dot")),
        Constraint::NoXv => rule("rule that all Xs and Vs are given"),

        Constraint::Cage(cells, Some(sum)) => area(&format!("{sum} cage"), cells),
        Constraint::Cage(cells, None) => area("cage with no sum", cells),
        Constraint::ExtraRegion(cells) => area("extra region", cells),
        Constraint::Quadruple(cells, digits) => {
            let digits: Vec<String> = digits.iter().map(|&digit| symbols.spell(digit)).collect();
            area(&format!("{} quadruple", digits.join("-")), cells)
        }
        Constraint::Clone(cells, copies) => {
            let mut described = area("clone", copies);
            described.words += &format!(" of {}", area("cells", cells).words);
            described.cells.extend(cells);
            described
        }
        Constraint::Odd(cell) => area("odd circle", &[*cell]),
        Constraint::Even(cell) => area("even square", &[*cell]),
        Constraint::Minimum(cell) => area("minimum", &[*cell]),
        Constraint::Maximum(cell) => area("maximum", &[*cell]),
        Constraint::RowIndexer(cell) => area("row indexer", &[*cell]),
        Constraint::ColumnIndexer(cell) => area("column indexer", &[*cell]),
        Constraint::BoxIndexer(cell) => area("box indexer", &[*cell]),

        Constraint::WhiteDot(cells, 1) => pair("white dot", *cells),
        Constraint::WhiteDot(cells, gap) => pair(&format!("white {gap} dot"), *cells),
        Constraint::BlackDot(cells, 2) => pair("black dot", *cells),
        Constraint::BlackDot(cells, ratio) => pair(&format!("black {ratio} dot"), *cells),
        Constraint::X(cells) => pair("X", *cells),
        Constraint::V(cells) => pair("V", *cells),

        Constraint::Arrow(circle, cells) => {
            let mut described = line("arrow", cells);
            described.cells.extend(circle);
            described
        }
        Constraint::LittleKiller(cells, sum) => line(&format!("{sum} little killer"), cells),
        Constraint::Thermometer(cells) => line("thermometer", cells),
        Constraint::SlowThermometer(cells) => line("slow thermometer", cells),
        Constraint::Palindrome(cells) => line("palindrome", cells),
        Constraint::Whisper(cells, _) => line("whisper line", cells),
        Constraint::DoubleArrow(cells) => line("double arrow", cells),
        Constraint::RegionSum(cells) => line("region sum line", cells),
        Constraint::Zipper(cells) => line("zipper line", cells),
        Constraint::Renban(cells) => line("renban line", cells),
        Constraint::Nabner(cells) => line("nabner line", cells),
        Constraint::Between(cells) => line("between line", cells),
        Constraint::Lockout(cells) => line("lockout line", cells),
        Constraint::Entropic(cells) => line("entropic line", cells),
        Constraint::Modular(cells) => line("modular line", cells),

        Constraint::Sandwich(view, sum) => outside(&format!("{sum} sandwich"), view),
        Constraint::XSum(view, sum) => outside(&format!("{sum} X-sum"), view),
        Constraint::Skyscraper(view, count) => outside(&format!("{count} skyscraper clue"), view),

        _ => rule(&format!("{} rule", constraint.kind())),
    }
}

/// An area goes by its top left cell, where a cage's sum is written.
fn area(shape: Shape, noun: &str, cells: &[usize]) -> Described {
    let words = match cells.iter().min() {
        Some(&first) => format!("the {noun} in {}", shape.cell_name(first)),
        None => format!("the {noun}"),
    };
    let cells = cells.to_vec();
    Described { words, cells }
}

fn line(shape: Shape, noun: &str, cells: &[usize]) -> Described {
    let name = |&cell: &usize| shape.cell_name(cell);
    let words = match cells {
        [first, .., last] if first == last => format!("the {noun} through {}", name(first)),
        [first, .., last] => format!("the {noun} from {} to {}", name(first), name(last)),
        _ => return area(shape, noun, cells),
    };
    let cells = cells.to_vec();
    Described { words, cells }
}

fn outside(shape: Shape, noun: &str, view: View) -> Described {
    let side = shape.side();
    let place = match view {
        View::FromTop(column) => format!("above column {}", column + 1),
        View::FromBottom(column) => format!("below column {}", column + 1),
        View::FromLeft(row) => format!("left of row {}", row + 1),
        View::FromRight(row) => format!("right of row {}", row + 1),
    };
    let cell_at = |step: usize| match view {
        View::FromTop(column) | View::FromBottom(column) => step * side + column,
        View::FromLeft(row) | View::FromRight(row) => row * side + step,
    };
    Described {
        words: format!("the {noun} {place}"),
        cells: (0..side).map(cell_at).collect(),
    }
}
