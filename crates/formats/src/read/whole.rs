//! Puzzles that fit on one line.

use sudonet_grid::{Grid, Puzzle, Shape};

use super::beside;
use super::cells::{self, Notation, blank, is_cell, is_cell_like};
use super::draft::{Draft, Fault, counted};
use super::parsed::{self, Cell, Parsed};
use super::words::{Word, is_separator};
use crate::Symbols;

/// The fast path: a line that is nothing but one dot or decimal digit for each cell of a 9×9 grid.
#[inline]
pub(super) fn plain(line: &[u8], shape: Shape) -> Option<Puzzle> {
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

/// An unbroken run of symbols in a line.
#[derive(Clone, Copy)]
struct Run<'a> {
    text: &'a str,
    /// Its byte offset in the line.
    start: usize,
    /// How many symbols it has, less the `+` of each entry.
    length: usize,
}

impl Run<'_> {
    fn is_mostly_cells(&self, shape: Shape) -> bool {
        let cells = self
            .text
            .chars()
            .filter(|&symbol| is_cell_like(symbol, shape))
            .count();
        let is_lettered = || {
            let has_digits = self.text.contains(char::is_numeric) || cells::is_large(shape);
            has_digits
                && self.is_about_right(shape)
                && cells::are_cells(&cells::split(self.text), shape)
        };
        (5 * cells >= 4 * self.length || is_lettered())
            && self
                .text
                .chars()
                .any(|symbol| symbol == '.' || symbol.is_alphanumeric())
    }

    /// Whether it is within a tenth of the length of a grid or of its pencil marks.
    fn is_about_right(&self, shape: Shape) -> bool {
        let fits = |length: usize| self.length.abs_diff(length) <= (length / 10).max(2);
        fits(shape.cells()) || fits(shape.cells() * shape.side())
    }

    fn has_blank(&self, shape: Shape) -> bool {
        let words = cells::split(self.text);
        let notation = Notation::of(&words, shape);
        words
            .iter()
            .any(|word| notation.cell(word) == Some(Cell::Open))
    }

    fn read(&self, line: &str, shape: Shape) -> Result<Parsed, Fault> {
        let indent = || line[..self.start].chars().count();
        from_symbols(self.text, shape).map_err(|fault| Fault {
            column: fault.column.map(|at| at + indent()),
            ..fault
        })
    }
}

/// The fault of a puzzle that a spreadsheet took for a number.
pub(super) fn rounded(text: &str) -> Option<Fault> {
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
pub(super) fn has_sign_for_blank(text: &str, shape: Shape) -> bool {
    let fills = |sign: char| {
        text.contains(sign)
            && text
                .chars()
                .all(|symbol| symbol == sign || shape.digit(symbol).is_some())
    };
    text.len() == shape.cells() && text.contains(char::is_numeric) && "#%=&<>".chars().any(fills)
}

pub(super) fn is_link(line: &str) -> bool {
    line.contains("://")
        || line.contains("www.")
        || line
            .split_once('?')
            .is_some_and(|(_, query)| query.contains('='))
}

/// The runs that are long enough to be a grid, or a good part of one.
fn long_runs(line: &str) -> Vec<Run<'_>> {
    let link = is_link(line);
    let ends_run = |symbol: char| match symbol {
        '.' | '0'..='9' => false,
        '?' => link,
        _ => is_separator(symbol) && symbol != '+' || "=&#<>“”‘’".contains(symbol),
    };
    let length = |text: &str| text.chars().filter(|&symbol| symbol != '+').count();
    let run = |text| Run {
        text,
        start: offset(text, line),
        length: length(text),
    };
    line.split(ends_run)
        .filter(|text| text.len() >= 12)
        .map(run)
        .collect()
}

/// Where a slice of a text starts in it.
fn offset(part: &str, text: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The record on a line that has a run about as long as a puzzle, with whatever stands beside it.
pub(super) fn find(line: &str, number: u64, shape: Shape) -> Option<Draft> {
    if is_link(line) && (line.contains("%2E") || line.contains("%2e")) {
        return find(&line.replace("%2E", ".").replace("%2e", "."), number, shape);
    }
    let mut runs = long_runs(line);
    runs.retain(|run| run.is_mostly_cells(shape));
    let grids: Vec<Run> = runs
        .iter()
        .copied()
        .filter(|run| run.is_about_right(shape))
        .collect();
    if grids.len() > 2 {
        return Some(Draft::invalid(
            number,
            format!("the line holds {} grids; put one on each line", grids.len()),
        ));
    }
    if grids.is_empty() {
        return None;
    }
    let is_remnant = |run: &&Run| {
        2 * run.length > shape.cells() && run.text.chars().all(|symbol| is_cell(symbol, shape))
    };
    // A full grid is the puzzle only if nothing else can be: a damaged puzzle must not give way to its solution.
    let first = || {
        runs.iter()
            .find(|run| run.is_about_right(shape) || is_remnant(run))
    };
    let puzzle = grids
        .iter()
        .chain(&runs)
        .find(|run| run.has_blank(shape))
        .or_else(first)?;
    let other = grids
        .iter()
        .chain(runs.iter().filter(is_remnant))
        .find(|run| run.start != puzzle.start);
    Some(match other {
        Some(other) if other.length < puzzle.length / 2 && other.has_blank(shape) => {
            read_line(line, number, other, Some(puzzle), shape)
        }
        _ => read_line(line, number, puzzle, other, shape),
    })
}

/// Reads a puzzle with what stands beside it. The other run is its solution or its pencil marks.
fn read_line(line: &str, number: u64, puzzle: &Run, other: Option<&Run>, shape: Shape) -> Draft {
    let mut rest = [
        &line[..puzzle.start],
        &line[puzzle.start + puzzle.text.len()..],
    ]
    .map(|text| {
        other.map_or_else(
            || text.to_owned(),
            |other| text.replacen(other.text, "\n", 1),
        )
    });
    let mut solution = other.map(|run| run.read(line, shape));
    let is_marks = other.is_some_and(|run| run.length > 2 * shape.cells());
    let marks = solution.take_if(|claim| is_marks && !claim.as_ref().is_ok_and(Parsed::is_full));
    let puzzle = puzzle.read(line, shape).and_then(|mut parsed| {
        if let Some(marks) = marks.transpose()?.map(|marks| marks.seeds()) {
            parsed.keep_marks(|cell, digit| marks.is_live(shape.candidate(cell, digit)));
        }
        rest = beside::apply(&mut parsed, &rest[0], &rest[1])?;
        Ok(parsed)
    });
    let is_padding = |symbol: char| symbol.is_whitespace() || ",;:=|#\"'`“”‘’[]".contains(symbol);
    let pieces = rest
        .iter()
        .flat_map(|text| text.lines())
        .map(|piece| piece.trim_matches(is_padding));
    let pieces: Vec<&str> = pieces.filter(|piece| !piece.is_empty()).collect();
    // The rest of a link is no label.
    let label = pieces
        .first()
        .is_some_and(|first| !is_link(first))
        .then(|| pieces.join(" "));
    Draft {
        line: number,
        label,
        puzzle,
        solution,
    }
}

/// The invalid record on a line that is no row, but has too much of a puzzle in it to be a title.
pub(super) fn find_damaged(line: &str, number: u64, shape: Shape) -> Option<Draft> {
    let is_damaged = |run: &Run| {
        let digits = run
            .text
            .chars()
            .filter(|symbol| symbol.is_numeric())
            .count();
        // A timestamp has up to fourteen digits.
        let is_cut_short =
            run.length > 2 * shape.side().max(10) || digits > 14 || run.text.contains("..");
        let has_unknown_blanks = run.length > 60 && run.is_about_right(shape) && digits >= 12;
        let is_another_size =
            run.length > 30 && (digits > 0 || run.length > 81) && shape_of(run.text).is_some();
        let is_damaged_letters =
            run.length > 200 && cells::is_large(shape) && run.is_about_right(shape);
        (is_cut_short && run.is_mostly_cells(shape))
            || has_unknown_blanks
            || is_another_size
            || is_damaged_letters
    };
    let run = long_runs(line).into_iter().find(is_damaged)?;
    Some(read_line(line, number, &run, None, shape))
}

/// The shape that a run of symbols is a whole grid of, or the pencil marks of.
pub(super) fn shape_of(text: &str) -> Option<Shape> {
    let words = cells::split(text);
    let fits = |shape: &Shape| [shape.cells(), shape.cells() * shape.side()].contains(&words.len());
    Shape::ALL
        .iter()
        .copied()
        .filter(fits)
        .find(|&shape| cells::are_cells(&words, shape))
}

/// The sizes that are guessed at. With every side from 4 to 25, any damaged row would look like another size.
pub(super) fn common_shape(side: usize) -> Option<Shape> {
    Shape::ALL
        .iter()
        .copied()
        .find(|shape| shape.side() == side)
}

pub(super) const SAMURAI: &str =
    "this looks like a samurai puzzle, of five grids, which sudonet lacks";

pub(super) fn other_size(side: usize) -> Fault {
    Fault::new(format!(
        "this looks like a {side}×{side} puzzle; read it with --size {side}"
    ))
}

/// Reads one symbol for each cell, or one for each candidate.
pub(super) fn from_symbols(text: &str, shape: Shape) -> Result<Parsed, Fault> {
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
        .find(|&other| cells::is_large(shape) && misplaced(other).is_none());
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
pub(super) fn from_cells(words: &[Word], shape: Shape) -> Result<Parsed, Fault> {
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
pub(super) fn from_words(words: &[Word], shape: Shape) -> Result<Parsed, Fault> {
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
