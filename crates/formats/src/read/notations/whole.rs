//! Puzzles that fit on one line.

use sudonet_grid::{Grid, Puzzle, Shape};

use super::cells::{self, blank, is_cell};
use super::words::Word;
use crate::complaint::Advice;
use crate::read::puzzle::fault::{Fault, counted, other_size};
use crate::read::puzzle::parsed::{self, Parsed};
use crate::symbols::{Symbols, is_large};

/// The fast path: a line that is nothing but one dot or decimal digit for each cell of a 9×9 grid.
#[inline]
pub(crate) fn plain(line: &[u8], shape: Shape) -> Option<Puzzle> {
    let line: &[u8; 81] = line.try_into().ok().filter(|_| shape == Shape::CLASSIC)?;
    let mut digits: Box<[u8]> = Box::new(*line);
    for byte in &mut digits {
        *byte = if *byte == b'.' {
            0
        } else {
            byte.wrapping_sub(b'0')
        };
    }
    // Any other byte has become a digit above 9, which the grid refuses.
    Grid::new(Shape::CLASSIC, digits).ok().map(Puzzle::from)
}

/// The fault of a puzzle that a spreadsheet took for a number.
pub(crate) fn rounded(text: &str) -> Option<Fault> {
    let is_number = text.len() < 30
        && text.to_ascii_uppercase().contains("E+")
        && text.replace(',', ".").parse::<f64>().is_ok();
    if !is_number {
        return None;
    }
    let cause = format!("was rounded to the number {text}; store it as text");
    Some(Fault::of_grid(cause))
}

/// Whether a line is a puzzle whose blank is a sign such as `#`, which would otherwise start a
/// comment or end a run.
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

/// The sizes that are guessed at. With every side from 4 to 25, any damaged row would look like
/// another size.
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
    let length = words.len();
    let candidates = shape.cells() * shape.side();
    if length == candidates {
        return from_marks(text, shape);
    }
    if length != shape.cells() {
        return Err(match shape_of(text) {
            Some(other) => other_size(other.side()),
            None if length > candidates * 3 / 4 => {
                Fault::of_grid(format!("has {length} marks, not {candidates}"))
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
fn with_row_hint(fault: Fault, text: &str, shape: Shape) -> Fault {
    let is_row_of = |large: Shape| {
        large.side() >= shape.cells() && text.chars().all(|symbol| is_cell(symbol, large))
    };
    if common_shape(text.len()).is_some_and(is_row_of) {
        return fault.advising(Advice::SizeIfRow(text.len()));
    }
    fault
}

/// Reads one symbol for each candidate: its digit if it is live, and otherwise a blank.
fn from_marks(text: &str, shape: Shape) -> Result<Parsed, Fault> {
    let marks: Vec<char> = text.chars().collect();
    let symbols = symbols_of_marks(&marks, shape)?;
    let live = parsed::marks(shape, |cell, digit| {
        let mark = marks[cell * shape.side() + usize::from(digit) - 1];
        symbols.digit(mark, shape) == Some(digit)
    });
    let mut parsed = Parsed::from(Puzzle::from_marks(shape, &live)?);
    parsed.symbols = symbols;
    Ok(parsed)
}

/// The symbols that pencil marks are in. The place of each mark tells which digit it must be.
fn symbols_of_marks(marks: &[char], shape: Shape) -> Result<Symbols, Fault> {
    let first_misplaced = |symbols: Symbols| {
        let mut places = marks.iter().zip(shape.digits().cycle());
        places.position(|(&mark, digit)| {
            blank(mark, shape).is_none() && symbols.digit(mark, shape) != Some(digit)
        })
    };
    let Some(index) = first_misplaced(Symbols::Usual) else {
        return Ok(Symbols::Usual);
    };
    let others = if marks.iter().any(|mark| mark.is_lowercase()) {
        [Symbols::LowerHex, Symbols::LowerLetters]
    } else {
        [Symbols::Hex, Symbols::Letters]
    };
    for symbols in others {
        if is_large(shape) && first_misplaced(symbols).is_none() {
            return Ok(symbols);
        }
    }
    let column = index + 1;
    let found = marks[index];
    let expected = Shape::symbol((index % shape.side()) as u8 + 1);
    let cause = format!("pencil mark {column} is '{found}', not {expected} or a blank");
    Err(Fault::new(cause).in_column(column))
}

/// Reads one word for each cell.
pub(crate) fn from_cells(words: &[Word], shape: Shape) -> Result<Parsed, Fault> {
    if words.len() != shape.cells() {
        let other = Shape::ALL.iter().find(|other| other.cells() == words.len());
        return Err(match other {
            Some(other) => other_size(other.side()),
            None => wrong_length(words.len(), shape),
        });
    }
    let texts: Vec<&str> = words.iter().map(|word| word.text.as_str()).collect();
    cells::read(&texts, shape, |cell, fault| {
        fault.in_column(words[cell].column)
    })
}

/// Reads a puzzle whose cells stand apart, singly or in runs.
pub(crate) fn from_words(words: &[Word], shape: Shape) -> Result<Parsed, Fault> {
    let single_cells = words.iter().filter(|word| word.length() <= 1).count();
    if words.len() == shape.cells() || 4 * single_cells > words.len() {
        return from_cells(words, shape);
    }
    let text: String = words.iter().map(|word| word.text.as_str()).collect();
    let puzzle = from_symbols(&text, shape).map_err(Fault::unplaced)?;

    // The total may be right by chance, with an id beside a short puzzle. So each run must lie
    // within one row, or be whole rows.
    let side = shape.side();
    let mut column = 0;
    for word in words {
        let length = word.length();
        let is_within_row = column + length <= side;
        let is_whole_rows = column == 0 && length.is_multiple_of(side);
        if !is_within_row && !is_whole_rows {
            let cause = "the gaps in the puzzle do not line up with its rows";
            return Err(Fault::new(cause).in_column(word.column));
        }
        column = (column + length) % side;
    }
    Ok(puzzle)
}

fn wrong_length(length: usize, shape: Shape) -> Fault {
    let side = length.isqrt();
    let cause = format!("has {}, not {}", counted(length, "cell"), shape.cells());
    match length {
        // A samurai's cells, its five grids one after another, or the 21×21 square around it.
        369 | 405 | 441 if shape.side() < 19 => Fault::of_grid(format!("{cause}; {SAMURAI}")),
        49..=625 if side * side == length => {
            Fault::of_grid(cause).advising(Advice::SizeIfSquare(side))
        }
        _ => Fault::of_grid(cause),
    }
}
