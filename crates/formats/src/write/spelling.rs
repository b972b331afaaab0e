//! Grids, marks and causes in a record's own symbols.

use sudonet_grid::{Flaw, Grid, Marks, Puzzle, Shape};

use crate::symbols::Symbols;

/// Appends a grid on one line.
#[inline]
pub(super) fn push_grid(out: &mut Vec<u8>, grid: &Grid, symbols: Symbols) {
    if symbols == Symbols::Usual {
        out.extend(grid.cells().iter().map(|&digit| usual_symbol(digit)));
    } else {
        out.extend(symbols.line(grid).bytes());
    }
}

/// [`Shape::symbol`] as arithmetic, which the compiler can apply to many cells at once.
#[inline]
fn usual_symbol(digit: u8) -> u8 {
    digit.wrapping_add(match digit {
        0 => b'.',
        1..=9 => b'0',
        _ => b'A' - 10,
    })
}

/// One character for each candidate, cell by cell: its digit if it is live, or else a dot.
///
/// ```
/// use sudonet_grid::{Marks, Shape};
///
/// let shape = Shape::CLASSIC;
/// let mut marks = Marks::open(shape.cover());
/// marks.set(shape.candidate(0, 2), false);
/// assert!(sudonet_formats::marks_line(shape, &marks).starts_with("1.3456789123456789"));
/// ```
pub fn marks_line(shape: Shape, marks: &Marks) -> String {
    let mut line = String::new();
    for ((_, belief), digit) in marks.beliefs().zip(shape.digits().cycle()) {
        let shown = if belief == Some(false) { 0 } else { digit };
        line.push(char::from(usual_symbol(shown)));
    }
    line
}

/// One word for each cell: its live digits, in braces where they could be taken for something else.
pub(super) fn marks_cells(shape: Shape, marks: &Marks, symbols: Symbols) -> Vec<String> {
    let mut cells = Vec::new();
    for cell in 0..shape.cells() {
        let mut digits = Vec::new();
        for digit in shape.digits() {
            if marks.is_live(shape.candidate(cell, digit)) {
                digits.push(symbols.spell(digit));
            }
        }
        cells.push(digits);
    }

    // Above 9×9, the marks `12` could be read back as the number twelve. And if only one cell of a
    // grid has several digits, the reader takes them for a typing mistake.
    let undecided = cells.iter().filter(|digits| digits.len() > 1).count();
    let is_unclear = shape.side() > 9 || undecided == 1;
    let separator = if symbols == Symbols::Numbers { "/" } else { "" };

    let mut words = Vec::new();
    for digits in cells {
        let text = digits.join(separator);
        if digits.is_empty() || (is_unclear && digits.len() > 1) {
            words.push(format!("{{{text}}}"));
        } else {
            words.push(text);
        }
    }
    words
}

/// Marks on one line: a character for each candidate, or a word for each cell where digits are
/// written as numbers.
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
    let cover = puzzle.cover();
    if symbols == Symbols::Usual {
        return flaw.describe_in(&cover);
    }
    let layout = cover.layout().spelt(|digit| symbols.spell(digit));
    layout.flaw(flaw)
}

/// The names of the cells in which two grids differ.
pub(super) fn differences([first, second]: &[Grid; 2]) -> Vec<String> {
    let shape = first.shape();
    let mut names = Vec::new();
    for cell in 0..shape.cells() {
        if first.cells()[cell] != second.cells()[cell] {
            names.push(shape.cell_name(cell));
        }
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_arithmetic_gives_the_symbols_of_a_shape() {
        for digit in 0..=25 {
            assert_eq!(char::from(usual_symbol(digit)), Shape::symbol(digit));
        }
    }
}
