//! Puzzles that fit on one line.

use sudonet_grid::{Grid, Puzzle, Shape};

use super::cells::{self, blank, is_cell};
use super::words::Word;
use crate::read::puzzle::fault::{Fault, counted, other_size};
use crate::read::puzzle::parsed::{self, Parsed};
use crate::symbols::{Symbols, is_large};

/// The fast path: a line that is nothing but one dot or decimal digit for each cell of a 9×9 grid.
#[inline]
pub(crate) fn plain(line: &[u8], shape: Shape) -> Option<Puzzle> {
    let line: &[u8; 81] = line.try_into().ok().filter(|_| shape == Shape::CLASSIC)?;
    let mut digits: Box<[u8]> = Box::new(*line);
    digits.iter_mut().for_each(|byte| {
        *byte = if *byte == b'.' {
            0
        } else {
            byte.wrapping_sub(b'0')
        }
    });
    // Any other byte has become a digit above 9, which the grid refuses.
    Grid::new(Shape::CLASSIC, digits).ok().map(Puzzle::from)
}

/// The fault of a puzzle that a spreadsheet took for a number.
pub(crate) fn rounded(text: &str) -> Option<Fault> {
    let is_number = text.len() < 30
        && text.to_ascii_uppercase().contains("E+")
        && text.replace(',', ".").parse::<f64>().is_ok();
    is_number.then(|| {
        Fault::new(format!(
            "the puzzle was rounded to the number {text}; store it as text"
        ))
    })
}

/// Whether a line would be a puzzle, were its blank not a sign that starts a comment or ends a run.
pub(crate) fn has_sign_for_blank(text: &str, shape: Shape) -> bool {
    let fills = |sign: char| {
        text.contains(sign)
            && text
                .chars()
                .all(|symbol| symbol == sign || shape.digit(symbol).is_some())
    };
    text.len() == shape.cells() && text.contains(char::is_numeric) && "#%=&<>".chars().any(fills)
}

/// Where a slice of a text starts in it.
pub(crate) fn offset(part: &str, text: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The shape that a run of symbols is a whole grid of, or the pencil marks of.
pub(crate) fn shape_of(text: &str) -> Option<Shape> {
    let words = cells::split(text);
    let fits = |shape: &Shape| [shape.cells(), shape.cells() * shape.side()].contains(&words.len());
    Shape::ALL
        .iter()
        .copied()
        .filter(fits)
        .find(|&shape| cells::are_cells(&words, shape))
}

/// The sizes that are guessed at. With every side from 4 to 25, any damaged row would look like another size.
pub(crate) fn common_shape(side: usize) -> Option<Shape> {
    Shape::ALL
        .iter()
        .copied()
        .find(|shape| shape.side() == side)
}

pub(crate) const SAMURAI: &str =
    "this looks like a samurai puzzle, of five grids, which sudonet lacks";

/// Reads one symbol for each cell, or one for each candidate.
pub(crate) fn from_symbols(text: &str, shape: Shape) -> Result<Parsed, Fault> {
    if let Some(puzzle) = plain(text.as_bytes(), shape) {
        return Ok(puzzle.into());
    }
    let words = cells::split(text);
    let (length, candidates) = (words.len(), shape.cells() * shape.side());
    if length == candidates {
        return from_marks(text, shape);
    }
    if length != shape.cells() {
        return Err(match shape_of(text) {
            Some(other) => other_size(other.side()),
            None if length > candidates * 3 / 4 => {
                Fault::new(format!("the puzzle has {length} marks, not {candidates}"))
            }
            None => with_row_hint(wrong_length(length, shape), text, shape),
        });
    }
    let column = |cell: usize| text[..offset(words[cell], text)].chars().count() + 1;
    cells::read(&words, shape, |cell, fault| {
        with_row_hint(fault, text, shape).in_column(column(cell))
    })
}

/// One row of a large grid is at least as long as a whole 4×4 puzzle.
fn with_row_hint(mut fault: Fault, text: &str, shape: Shape) -> Fault {
    let is_row_of = |large: Shape| {
        large.side() >= shape.cells() && text.chars().all(|symbol| is_cell(symbol, large))
    };
    if common_shape(text.len()).is_some_and(is_row_of) {
        fault.cause += &format!(
            "; if the line is a row of a bigger grid, read it with --size {}",
            text.len()
        );
    }
    fault
}

fn from_marks(text: &str, shape: Shape) -> Result<Parsed, Fault> {
    let marks: Vec<char> = text.chars().collect();
    let misplaced = |symbols: Symbols| {
        let is_wrong =
            |mark, digit| blank(mark, shape).is_none() && symbols.digit(mark, shape) != Some(digit);
        marks
            .iter()
            .zip(shape.digits().cycle())
            .position(|(&mark, digit)| is_wrong(mark, digit))
    };
    // Here the place of a symbol tells which digit it is.
    let others = match text.contains(char::is_lowercase) {
        true => [Symbols::LowerHex, Symbols::LowerLetters],
        false => [Symbols::Hex, Symbols::Letters],
    };
    let other = others
        .into_iter()
        .find(|&other| is_large(shape) && misplaced(other).is_none());
    let symbols = match (misplaced(Symbols::Usual), other) {
        (None, _) => Symbols::Usual,
        (_, Some(other)) => other,
        (Some(at), None) => {
            let digit = Shape::symbol((at % shape.side()) as u8 + 1);
            let cause = format!(
                "pencil mark {} is '{}', not {digit} or a blank",
                at + 1,
                marks[at]
            );
            return Err(Fault::new(cause).in_column(at + 1));
        }
    };
    let mark = |cell: usize, digit: u8| marks[cell * shape.side() + usize::from(digit) - 1];
    let marks = parsed::marks(shape, |cell, digit| {
        symbols.digit(mark(cell, digit), shape) == Some(digit)
    });
    Ok(Parsed {
        symbols,
        ..Puzzle::from_marks(shape, &marks)?.into()
    })
}

/// Reads one word for each cell.
pub(crate) fn from_cells(words: &[Word], shape: Shape) -> Result<Parsed, Fault> {
    if words.len() != shape.cells() {
        let other = Shape::ALL.iter().find(|other| other.cells() == words.len());
        return Err(other.map_or_else(
            || wrong_length(words.len(), shape),
            |other| other_size(other.side()),
        ));
    }
    let texts: Vec<&str> = words.iter().map(|word| word.text.as_str()).collect();
    cells::read(&texts, shape, |cell, fault| {
        fault.in_column(words[cell].column)
    })
}

/// Reads a puzzle whose cells stand apart, singly or in runs.
pub(crate) fn from_words(words: &[Word], shape: Shape) -> Result<Parsed, Fault> {
    if words.len() == shape.cells()
        || 4 * words.iter().filter(|word| word.length() <= 1).count() > words.len()
    {
        return from_cells(words, shape);
    }
    let text: String = words.iter().map(|word| word.text.as_str()).collect();
    let puzzle = from_symbols(&text, shape).map_err(Fault::unplaced)?;
    // The total may be right by chance, with an id beside a short puzzle.
    let mut start = 0;
    for word in words {
        let (offset, length) = (start % shape.side(), word.length());
        if offset + length > shape.side() && (offset > 0 || length % shape.side() > 0) {
            return Err(
                Fault::new("the gaps in the puzzle do not line up with its rows")
                    .in_column(word.column),
            );
        }
        start += length;
    }
    Ok(puzzle)
}

fn wrong_length(length: usize, shape: Shape) -> Fault {
    let (side, cause) = (
        length.isqrt(),
        format!(
            "the puzzle has {}, not {}",
            counted(length, "cell"),
            shape.cells()
        ),
    );
    Fault::new(match length {
        369 | 405 | 441 if shape.side() < 19 => format!("{cause}; {SAMURAI}"),
        49..=625 if side * side == length => {
            format!("{cause}; if it is {side}×{side}, read it with --size {side}")
        }
        _ => cause,
    })
}
