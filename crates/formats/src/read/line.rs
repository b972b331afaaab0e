//! Says what one line is, from that line alone.

use sudonet_grid::Shape;

use super::cells::{blank, is_cell, is_cell_like, is_large};
use super::draft::Draft;
use super::rows::Row;
use super::words::{Words, has_one_bad_cell, is_bar, is_separator};
use super::{fields, limits, whole};

pub(super) enum Line<'a> {
    /// An empty line, or part of a frame.
    Gap,
    Comment,
    /// `[Puzzle]`, without its brackets.
    Section(&'a str),
    Title(&'a str),
    Row(Row),
    /// A whole record, good or bad.
    Whole(Draft),
}

pub(super) fn classify(line: &str, number: u64, shape: Shape) -> Line<'_> {
    let trimmed = line.trim();
    if whole::has_sign_for_blank(trimmed, shape) {
        Line::Whole(Draft::new(number, whole::from_symbols(trimmed, shape)))
    } else if is_comment(trimmed) {
        // `#7` before a puzzle is its number.
        let is_numbered = trimmed
            .strip_prefix('#')
            .and_then(|rest| rest.split_once([' ', '\t', ',', ':']))
            .is_some_and(|(id, _)| id.len() < 12 && id.parse::<u64>().is_ok());
        is_numbered.then(|| whole::find(line, number, shape)).flatten().map_or(Line::Comment, Line::Whole)
    } else if let Some(fault) = whole::rounded(trimmed) {
        Line::Whole(Draft::new(number, Err(fault)))
    } else if let Some(name) = section(trimmed, shape) {
        Line::Section(name)
    } else if fields::STATUSES.contains(&trimmed) {
        Line::Whole(Draft::invalid(number, format!("the status '{trimmed}' stands in place of a puzzle")))
    } else if is_rule(trimmed) {
        // Nine dashes may be a rule or a row of blanks. The rows around them will tell.
        let row = Row { line: number, cells: Words::of(line, shape) };
        if row.dashes(shape).is_some() { Line::Row(row) } else { Line::Gap }
    } else {
        whole::find(line, number, shape).map_or_else(|| classify_words(line, number, shape), Line::Whole)
    }
}

fn classify_words(line: &str, number: u64, shape: Shape) -> Line<'_> {
    let words = Words::of(line, shape);
    if is_void(&words, shape) || names_columns(&words, shape) {
        return Line::Gap;
    }
    if is_cells(&words, shape) && !is_serial(line.trim_matches(' '), number, shape) {
        if is_row(&words, shape) && line.len() <= limits::ROW_BYTES {
            return Line::Row(Row { line: number, cells: words });
        }
        if words.symbols().next().is_none() && words.words.len() != shape.cells() {
            return Line::Gap;
        }
        return Line::Whole(Draft { label: words.label, ..Draft::new(number, whole::from_words(&words.words, shape)) });
    }
    match whole::find_damaged(line, number, shape) {
        Some(draft) => Line::Whole(draft),
        None if is_dense(&words, shape) => Line::Whole(Draft::invalid(number, "the line mixes cells with other text")),
        None => Line::Title(line.trim_matches(|symbol: char| symbol.is_whitespace() || ",;:\"=*-".contains(symbol))),
    }
}

pub(super) fn is_comment(trimmed: &str) -> bool {
    trimmed.starts_with(['#', '%']) || trimmed.starts_with("//") || trimmed.starts_with("```")
}

fn section(trimmed: &str, shape: Shape) -> Option<&str> {
    let name = trimmed.strip_prefix('[')?.strip_suffix(']')?;
    let is_name = name.chars().all(|symbol| symbol.is_alphabetic() || symbol == ' ');
    (is_name && name.chars().any(|symbol| symbol != ' ' && !is_cell(symbol, shape))).then_some(name)
}

/// Whether a line is drawn across: strokes, with perhaps a few dots for corners.
fn is_rule(trimmed: &str) -> bool {
    let is_drawn = |symbol: char| ('─'..='╿').contains(&symbol) && !is_bar(symbol);
    let is_stroke = |symbol: char| "-–—=_*~".contains(symbol) || is_drawn(symbol);
    let count = |test: &dyn Fn(char) -> bool| trimmed.chars().filter(|&symbol| test(symbol)).count();
    trimmed.chars().all(|symbol| is_stroke(symbol) || is_separator(symbol) || symbol == '.')
        && count(&is_stroke) > count(&|symbol| symbol == '.')
}

/// Whether a line has no cells, nor the fields or the frame of a row of blanks.
fn is_void(words: &Words, shape: Shape) -> bool {
    let is_framed = words.bars == shape.box_height() + 1 && words.span <= 3 * shape.side() + words.bars;
    words.symbols().next().is_none() && words.words.len() + 1 < shape.side() && !is_framed
}

/// `A B C …` or `c1 c2 c3 …` above a grid.
fn names_columns(words: &Words, shape: Shape) -> bool {
    let names = || words.words.iter().map(|word| word.text.as_str()).filter(|name| !name.is_empty());
    let is_name = |name: &str| name.len() <= 3 && name.starts_with(|first: char| first.is_alphabetic() && first != 'x');
    !is_large(shape) && (shape.side() - 1..=shape.side()).contains(&names().count()) && names().all(is_name) && {
        let mut pairs = names().zip(names().skip(1));
        pairs.all(|(left, right)| left < right)
    }
}

/// Whether a line is cells, give or take a slip, rather than prose.
fn is_cells(words: &Words, shape: Shape) -> bool {
    let is_stranger = |symbol: &char| !is_cell_like(*symbol, shape) && !is_separator(*symbol);
    let (length, strangers) = (words.symbols().count(), words.symbols().filter(is_stranger).count());
    let is_prose = |letters: &str| letters.chars().filter(is_stranger).count() >= 2;
    let has_prose =
        words.words.iter().any(|word| word.text.split(|symbol: char| !symbol.is_alphabetic()).any(is_prose));
    let has_letters = words.symbols().any(|symbol| symbol.is_alphabetic() && blank(symbol, shape).is_none());
    let is_short = 2 * length.max(words.words.len()) < shape.side() + 4 && length != shape.side();
    let is_caption = words.label.as_ref().is_some_and(|label| label.len() > 2 && length + 1 < shape.side());
    let is_text = 4 * strangers > length || has_prose || is_caption || (is_short && has_letters);
    !is_text || is_bigger_row(words) || has_unknown_blank(words, shape) || has_one_bad_cell(&words.words, shape)
}

/// Whether a line would be a row, were `?` or `o` a blank.
fn has_unknown_blank(words: &Words, shape: Shape) -> bool {
    let mut others = words.symbols().filter(|&symbol| shape.digit(symbol).is_none());
    words.symbols().count() == shape.side() && others.next().is_some_and(|first| others.all(|other| other == first))
}

/// Whether a line is a row of a grid whose digits run on into letters.
fn is_bigger_row(words: &Words) -> bool {
    Shape::with_side(words.symbols().count()).is_some_and(|shape| {
        is_large(shape)
            && words.symbols().all(|symbol| is_cell(symbol, shape))
            && words.symbols().any(|symbol| !symbol.is_alphabetic())
    })
}

/// Whether a line is a date, a rating, a puzzle's number, or the count that opens a collection.
fn is_serial(trimmed: &str, number: u64, shape: Shape) -> bool {
    let text = trimmed.trim_end_matches([',', ';', '\t']);
    let lengths = |separator| text.split(separator).map(|part: &str| part.parse::<u32>().map_or(0, |_| part.len()));
    let is_date = text.len() == 10
        && ['-', '.', '/'].into_iter().any(|mark| lengths(mark).eq([4, 2, 2]) || lengths(mark).eq([2, 2, 4]));
    let digits = trimmed.strip_suffix(['.', ')', ':']).unwrap_or(trimmed);
    let most = (shape.side() - 2).min(if number == 1 { 7 } else { 3 });
    let is_rating = shape.side() > 6 && lengths('.').eq([1, 1]);
    is_date || is_rating || ((1..=most).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit()))
}

/// The most cells that are taken for a row, of any size of grid, rather than for a damaged puzzle.
fn longest_row(shape: Shape) -> usize {
    (shape.cells() * 3 / 4 - 1).min(30)
}

fn is_row(words: &Words, shape: Shape) -> bool {
    let singles = words.words.iter().filter(|word| word.is_one_cell()).count();
    let is_spaced = words.words.len() > 2 && 4 * singles >= 3 * words.words.len();
    let length = if is_spaced { words.words.len() } else { words.symbols().count() };
    length <= longest_row(shape)
}

/// Whether a line has as many digits and dots as half a puzzle, and little else.
fn is_dense(words: &Words, shape: Shape) -> bool {
    let cells = words.symbols().filter(|&symbol| symbol == '.' || symbol.is_ascii_digit()).count();
    cells > (shape.cells() / 2).clamp(24, 60) && 3 * cells > 2 * words.symbols().count()
}
