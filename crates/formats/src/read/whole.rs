//! Puzzles that fit on one line.

use sudonet_grid::{Grid, Puzzle, Shape};

use super::cells::{self, Cells, blank, is_cell, is_cell_like, other_size};
use super::draft::{Draft, Fault, counted};
use super::words::{Word, is_separator};

/// The fast path: a line that is nothing but one dot or decimal digit for each cell of a 9×9 grid.
#[inline]
pub(super) fn plain(line: &[u8], shape: Shape) -> Option<Puzzle> {
    let line: &[u8; 81] = line.try_into().ok().filter(|_| shape == Shape::CLASSIC)?;
    let mut digits: Box<[u8]> = Box::new(*line);
    digits.iter_mut().for_each(|byte| *byte = if *byte == b'.' { 0 } else { byte.wrapping_sub(b'0') });
    // Any other byte has become a digit above 9, which the grid refuses.
    Grid::new(Shape::CLASSIC, digits).ok().map(Puzzle::from)
}

/// An unbroken run of symbols in a line.
#[derive(Clone, Copy)]
struct Run<'a> {
    text: &'a str,
    /// Its byte offset in the line.
    start: usize,
    length: usize,
}

impl Run<'_> {
    fn is_mostly_cells(&self, shape: Shape) -> bool {
        let cells = self.text.chars().filter(|&symbol| is_cell_like(symbol, shape)).count();
        5 * cells >= 4 * self.length && self.text.chars().any(|symbol| symbol == '.' || symbol.is_alphanumeric())
    }

    /// Whether it is within a tenth of the length of a grid or of its pencil marks.
    fn is_about_right(&self, shape: Shape) -> bool {
        let fits = |length: usize| self.length.abs_diff(length) <= (length / 10).max(2);
        fits(shape.cells()) || fits(shape.cells() * shape.side())
    }

    fn has_blank(&self, shape: Shape) -> bool {
        self.text.chars().any(|symbol| blank(symbol, shape).is_some())
    }

    fn read(&self, line: &str, shape: Shape) -> Result<Puzzle, Fault> {
        let indent = || line[..self.start].chars().count();
        from_symbols(self.text, shape).map_err(|fault| Fault { column: fault.column.map(|at| at + indent()), ..fault })
    }
}

/// The fault of a puzzle that a spreadsheet took for a number.
pub(super) fn rounded(text: &str) -> Option<Fault> {
    let is_number =
        text.len() < 30 && text.to_ascii_uppercase().contains("E+") && text.replace(',', ".").parse::<f64>().is_ok();
    is_number.then(|| Fault::new(format!("the puzzle was rounded to the number {text}; store it as text")))
}

/// Whether a line would be a puzzle, were its blank not a sign that starts a comment or ends a run.
pub(super) fn has_sign_for_blank(text: &str, shape: Shape) -> bool {
    let fills =
        |sign: char| text.contains(sign) && text.chars().all(|symbol| symbol == sign || shape.digit(symbol).is_some());
    text.len() == shape.cells() && text.contains(char::is_numeric) && "#%=&<>".chars().any(fills)
}

pub(super) fn is_link(line: &str) -> bool {
    line.contains("://") || line.contains("www.") || line.split_once('?').is_some_and(|(_, query)| query.contains('='))
}

/// The runs that are long enough to be a grid, or a good part of one.
fn long_runs(line: &str) -> Vec<Run<'_>> {
    let link = is_link(line);
    let ends_run = |symbol: char| match symbol {
        '.' | '0'..='9' => false,
        '?' => link,
        _ => is_separator(symbol) && symbol != '+' || "=&#<>“”‘’".contains(symbol),
    };
    let run = |text| Run { text, start: str::as_ptr(text).addr() - line.as_ptr().addr(), length: text.chars().count() };
    line.split(ends_run).filter(|text| text.len() >= 12).map(run).collect()
}

/// The record on a line that has a run about as long as a puzzle, with whatever stands beside it.
pub(super) fn find(line: &str, number: u64, shape: Shape) -> Option<Draft> {
    if is_link(line) && (line.contains("%2E") || line.contains("%2e")) {
        return find(&line.replace("%2E", ".").replace("%2e", "."), number, shape);
    }
    let mut runs = long_runs(line);
    runs.retain(|run| run.is_mostly_cells(shape));
    let grids: Vec<Run> = runs.iter().copied().filter(|run| run.is_about_right(shape)).collect();
    if grids.len() > 2 {
        return Some(Draft::invalid(number, format!("the line holds {} grids; put one on each line", grids.len())));
    }
    if grids.is_empty() {
        return None;
    }
    let is_remnant =
        |run: &&Run| 2 * run.length > shape.cells() && run.text.chars().all(|symbol| is_cell(symbol, shape));
    // A full grid is the puzzle only if nothing else can be: a damaged puzzle must not give way to its solution.
    let first = || runs.iter().find(|run| run.is_about_right(shape) || is_remnant(run));
    let puzzle = grids.iter().chain(&runs).find(|run| run.has_blank(shape)).or_else(first)?;
    let solution = grids.iter().chain(runs.iter().filter(is_remnant)).find(|run| run.start != puzzle.start);
    Some(Draft {
        line: number,
        label: label(line, [Some(puzzle), solution]),
        puzzle: puzzle.read(line, shape),
        solution: solution.map(|run| run.read(line, shape)),
    })
}

/// The invalid record on a line that is no row, but has too much of a puzzle in it to be a title.
pub(super) fn find_damaged(line: &str, number: u64, shape: Shape) -> Option<Draft> {
    let is_damaged = |run: &Run| {
        let digits = run.text.chars().filter(|symbol| symbol.is_numeric()).count();
        // A timestamp has up to fourteen digits.
        let is_cut_short = run.length > 2 * shape.side().max(10) || digits > 14 || run.text.contains("..");
        let has_unknown_blanks = run.length > 60 && run.is_about_right(shape) && digits >= 12;
        let is_another_size = run.length > 30 && digits > 0 && shape_of(run.text).is_some();
        (is_cut_short && run.is_mostly_cells(shape)) || has_unknown_blanks || is_another_size
    };
    let run = long_runs(line).into_iter().find(is_damaged)?;
    Some(Draft { label: label(line, [Some(&run), None]), ..Draft::new(number, run.read(line, shape)) })
}

/// What is left of a line without its grids. The rest of a link is no label.
fn label(line: &str, grids: [Option<&Run>; 2]) -> Option<String> {
    let mut cuts: Vec<_> = grids.into_iter().flatten().map(|run| (run.start, run.start + run.text.len())).collect();
    cuts.sort_unstable();
    let ends = cuts.iter().map(|cut| cut.0).chain([line.len()]);
    let is_padding = |symbol: char| symbol.is_whitespace() || ",;:=|#\"'`“”‘’[]".contains(symbol);
    let pieces = [0].into_iter().chain(cuts.iter().map(|cut| cut.1)).zip(ends);
    let pieces: Vec<&str> = pieces
        .map(|(start, end)| line[start..end].trim_matches(is_padding))
        .filter(|piece| !piece.is_empty())
        .collect();
    (!pieces.is_empty() && !is_link(pieces[0])).then(|| pieces.join(" "))
}

/// The shape that a run of symbols is a whole grid of, or the pencil marks of.
pub(super) fn shape_of(text: &str) -> Option<Shape> {
    let length = text.chars().count();
    Shape::ALL.iter().copied().find(|&shape| {
        [shape.cells(), shape.cells() * shape.side()].contains(&length)
            && text.chars().all(|symbol| is_cell(symbol, shape))
    })
}

/// Reads one symbol for each cell, or one for each candidate.
pub(super) fn from_symbols(text: &str, shape: Shape) -> Result<Puzzle, Fault> {
    if let Some(puzzle) = plain(text.as_bytes(), shape) {
        return Ok(puzzle);
    }
    let (length, candidates) = (text.chars().count(), shape.cells() * shape.side());
    if length == candidates {
        return from_marks(text, shape);
    }
    if length != shape.cells() {
        return Err(match shape_of(text) {
            Some(other) => other_size(other),
            None if length > candidates * 3 / 4 => {
                Fault::new(format!("the puzzle has {length} marks, not {candidates}"))
            }
            None => with_row_hint(wrong_length(length, shape), text, shape),
        });
    }
    let mut cells = Cells::new(shape);
    for (offset, symbol) in text.chars().enumerate() {
        cells.push_symbol(symbol).map_err(|fault| with_row_hint(fault, text, shape).in_column(offset + 1))?;
    }
    cells.finish()
}

/// One row of a large grid is at least as long as a whole 4×4 puzzle.
fn with_row_hint(mut fault: Fault, text: &str, shape: Shape) -> Fault {
    let is_row_of = |large: Shape| large.side() >= shape.cells() && text.chars().all(|symbol| is_cell(symbol, large));
    if Shape::with_side(text.len()).is_some_and(is_row_of) {
        fault.cause += &format!("; if the line is a row of a bigger grid, read it with --size {}", text.len());
    }
    fault
}

fn from_marks(text: &str, shape: Shape) -> Result<Puzzle, Fault> {
    let is_out = |symbol| blank(symbol, shape).is_some();
    let mut places = text.chars().zip(shape.digits().cycle()).enumerate();
    match places.find(|&(_, (symbol, digit))| !is_out(symbol) && shape.digit(symbol) != Some(digit)) {
        Some((offset, (symbol, digit))) => {
            let cause = format!("pencil mark {} is '{symbol}', not {} or a blank", offset + 1, Shape::symbol(digit));
            Err(Fault::new(cause).in_column(offset + 1))
        }
        None => cells::from_live(shape, text.chars().map(|symbol| !is_out(symbol))),
    }
}

/// Reads one word for each cell.
pub(super) fn from_cells(words: &[Word], shape: Shape) -> Result<Puzzle, Fault> {
    if words.len() != shape.cells() {
        let other = Shape::ALL.iter().find(|other| other.cells() == words.len());
        return Err(other.map_or_else(|| wrong_length(words.len(), shape), |&other| other_size(other)));
    }
    let mut cells = Cells::new(shape);
    for word in words {
        cells.push_word(&word.text).map_err(|fault| fault.in_column(word.column))?;
    }
    cells.finish()
}

/// Reads a puzzle whose cells stand apart, singly or in runs.
pub(super) fn from_words(words: &[Word], shape: Shape) -> Result<Puzzle, Fault> {
    if words.len() == shape.cells() || 4 * words.iter().filter(|word| word.length() <= 1).count() > words.len() {
        return from_cells(words, shape);
    }
    let text: String = words.iter().map(|word| word.text.as_str()).collect();
    let puzzle = from_symbols(&text, shape).map_err(Fault::unplaced)?;
    // The total may be right by chance, with an id beside a short puzzle.
    let mut start = 0;
    for word in words {
        let (offset, length) = (start % shape.side(), word.length());
        if offset + length > shape.side() && (offset > 0 || length % shape.side() > 0) {
            return Err(Fault::new("the gaps in the puzzle do not line up with its rows").in_column(word.column));
        }
        start += length;
    }
    Ok(puzzle)
}

fn wrong_length(length: usize, shape: Shape) -> Fault {
    Fault::new(format!("the puzzle has {}, not {}", counted(length, "cell"), shape.cells()))
}
