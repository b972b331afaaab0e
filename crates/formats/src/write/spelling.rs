//! Grids, marks and causes in a record's own symbols.

use sudonet_grid::{Flaw, Marks, Puzzle, Shape};

use super::marks_line;
use crate::Symbols;

/// One word for each cell: its live digits, in braces where they could be taken for something else.
pub(super) fn marks_cells(shape: Shape, marks: &Marks, symbols: Symbols) -> Vec<String> {
    let live = |cell| {
        shape
            .digits()
            .filter(move |&digit| marks.is_live(shape.candidate(cell, digit)))
    };
    // Bare marks could be taken for a number above 9, or, alone in a grid, for a slip of the hand.
    let is_unclear = shape.side() > 9
        || (0..shape.cells())
            .filter(|&cell| live(cell).count() > 1)
            .count()
            == 1;
    let word = |cell| {
        let digits: Vec<String> = live(cell).map(|digit| symbols.spell(digit)).collect();
        let text = digits.join(if symbols == Symbols::Numbers { "/" } else { "" });
        if digits.is_empty() || (is_unclear && digits.len() > 1) {
            format!("{{{text}}}")
        } else {
            text
        }
    };
    (0..shape.cells()).map(word).collect()
}

/// Marks on one line: a character for each candidate, or a word for each cell where digits are numbers.
pub(super) fn marks(shape: Shape, marks: &Marks, symbols: Symbols) -> String {
    match symbols {
        Symbols::Usual => marks_line(shape, marks),
        Symbols::Numbers => marks_cells(shape, marks, symbols).join(" "),
        _ => marks_line(shape, marks)
            .chars()
            .map(|mark| symbols.spell(shape.digit(mark).unwrap_or(0)))
            .collect(),
    }
}

/// Why there is no solution.
pub(super) fn flaw(flaw: Flaw, puzzle: &Puzzle, symbols: Symbols) -> String {
    match symbols {
        Symbols::Usual => flaw.describe_in(&puzzle.cover()),
        _ => puzzle
            .cover()
            .layout()
            .spelt(|digit| symbols.spell(digit))
            .flaw(flaw),
    }
}
