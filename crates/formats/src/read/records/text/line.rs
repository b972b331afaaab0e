//! Says what one line is, from that line alone.

use regex::regex;
use sudonet_grid::Shape;

use super::wording;
use crate::read::limits;
use crate::read::notations::cells::is_cell;
use crate::read::notations::row::Row;
use crate::read::notations::variant::finder;
use crate::read::notations::words::{self, Words, is_bar, is_separator};
use crate::read::notations::{foreign, runs, whole};
use crate::read::puzzle::draft::Draft;
use crate::read::puzzle::{fields, prose};

#[expect(clippy::large_enum_variant, reason = "a line is taken apart at once")]
pub(crate) enum Line<'a> {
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

pub(crate) fn classify(line: &str, number: u64, shape: Shape) -> Line<'_> {
    let trimmed = line.trim();
    if whole::has_sign_for_blank(trimmed, shape) {
        return Line::Whole(Draft::new(number, whole::from_symbols(trimmed, shape)));
    }
    if is_comment(trimmed) && !starts_with_cell(trimmed, shape) {
        if is_numbered(trimmed)
            && let Some(draft) = runs::find(line, number, shape)
        {
            return Line::Whole(draft);
        }
        return Line::Comment;
    }
    if foreign::is_rest_of_save(trimmed) {
        return Line::Comment;
    }
    if let Some(draft) = in_named_notation(line, number, shape) {
        return Line::Whole(draft);
    }
    if let Some(fault) = whole::rounded(trimmed) {
        return Line::Whole(Draft::new(number, Err(fault)));
    }
    if let Some(name) = section(trimmed, shape) {
        return Line::Section(name);
    }
    if fields::is_status_without_grid(trimmed) {
        let cause = format!("the status '{trimmed}' stands in place of a puzzle");
        return Line::Whole(Draft::invalid(number, cause));
    }
    if is_rule(trimmed) {
        // Nine dashes may be a rule or a row of blanks. The rows around them will tell.
        let row = Row {
            line: number,
            cells: Words::of(line, shape),
        };
        return if row.dashes(shape).is_some() {
            Line::Row(row)
        } else {
            Line::Gap
        };
    }
    match runs::find(line, number, shape) {
        Some(draft) => Line::Whole(draft),
        None => classify_words(line, number, shape),
    }
}

/// Whether a line opens with a puzzle's number, such as `#7`, and so may be no comment.
fn is_numbered(trimmed: &str) -> bool {
    let Some(rest) = trimmed.strip_prefix('#') else {
        return false;
    };
    rest.split_once([' ', '\t', ',', ':'])
        .is_some_and(|(id, _)| id.len() < 12 && id.parse::<u64>().is_ok())
}

/// The record on a line in a variant's notation, or in one of another program's.
fn in_named_notation(line: &str, number: u64, shape: Shape) -> Option<Draft> {
    if let Some((word, fault)) = foreign::in_line(line.trim()) {
        // Beside a puzzle, a link only says where it came from.
        let beside = runs::find(&line.replacen(word, "", 1), number, shape);
        return Some(beside.unwrap_or_else(|| Draft::new(number, Err(fault))));
    }
    let variant = finder::find(line.trim())?;
    // What looks like a broken game id may be the label of a plain puzzle.
    if variant.is_err()
        && let Some(plain) = runs::find(line, number, shape)
        && plain.puzzle.is_ok()
    {
        return Some(plain);
    }
    Some(Draft::self_titled(number, variant))
}

/// Says what a line is that has no long run of cells.
fn classify_words(line: &str, number: u64, shape: Shape) -> Line<'_> {
    if let Some(kind) = classify_remarked(line, number, shape) {
        return kind;
    }
    if wording::is_size(line, shape) {
        return Line::Comment;
    }
    let words = Words::of(line, shape);
    if wording::is_void(&words, shape) || wording::names_columns(&words, shape) {
        return Line::Gap;
    }
    if wording::is_cells(&words, shape)
        && !wording::is_serial(line.trim_matches(' '), number, shape)
    {
        return classify_cells(words, line, number, shape);
    }
    if let Some(draft) = runs::find_damaged(line, number, shape) {
        return Line::Whole(draft);
    }
    if wording::is_dense(&words, shape) {
        return Line::Whole(Draft::invalid(
            number,
            "the line mixes cells with other text",
        ));
    }
    if let Some(fault) = prose::claim(line) {
        return Line::Whole(Draft::new(number, Err(fault)));
    }
    let is_padding = |symbol: char| symbol.is_whitespace() || ",;:\"=*-".contains(symbol);
    Line::Title(line.trim_matches(is_padding))
}

/// A line of cells is one row, or a whole puzzle with gaps in it.
fn classify_cells(cells: Words, line: &str, number: u64, shape: Shape) -> Line<'static> {
    if wording::is_row(&cells, shape) && line.len() <= limits::ROW_BYTES {
        return Line::Row(Row {
            line: number,
            cells,
        });
    }
    if cells.symbols().next().is_none() && cells.words.len() != shape.cells() {
        return Line::Gap;
    }
    let mut draft = Draft::new(number, whole::from_words(&cells.words, shape));
    draft.label = cells.label;
    Line::Whole(draft)
}

/// A whole row, or a rule of a frame, that has words after it.
fn classify_remarked(line: &str, number: u64, shape: Shape) -> Option<Line<'static>> {
    /// More gaps than the widest row has.
    const MOST_GAPS: usize = 80;

    if line.len() > limits::ROW_BYTES {
        return None;
    }
    for gap in regex!(r"[ \t,;|│-╿]+").find_iter(line).take(MOST_GAPS) {
        let (head, remark) = line.split_at(gap.end());
        let is_framed = head
            .trim_end()
            .ends_with(|last| is_bar(last) || is_corner(last));
        if !is_remark(remark, is_framed, shape) {
            continue;
        }
        if is_framed && is_rule(head.trim()) && head.matches(is_corner).count() >= 2 {
            return Some(Line::Gap);
        }
        if let Some(mut cells) = row_before_remark(head, shape) {
            cells.remark = Some(remark.to_owned());
            return Some(Line::Row(Row {
                line: number,
                cells,
            }));
        }
    }
    None
}

/// The cells of the text before a remark, if it is exactly one row.
fn row_before_remark(head: &str, shape: Shape) -> Option<Words> {
    const DELIMITERS: [char; 3] = [',', ';', '\t'];

    let side = shape.side();
    let mut cells = Words::of(head, shape);
    while cells.words.len() > side && cells.words.last()?.text.is_empty() {
        cells.words.pop();
    }
    // A lone number before words is more likely a year, a date or an id.
    let is_id =
        cells.words.len() == 1 && (wording::is_date(head) || (side < 9 && !head.contains('.')));
    let symbols = cells.symbols().count();
    let is_sheet_title =
        head.ends_with(DELIMITERS) && head.matches(DELIMITERS).count() < side && symbols < side;
    if is_id || is_sheet_title || symbols == 0 || !cells.are_cells(side, shape) {
        return None;
    }
    Some(cells)
}

/// Whether text is words, and hides no further cell of its row.
fn is_remark(text: &str, is_framed: bool, shape: Shape) -> bool {
    let is_word = |word: &str| {
        !words::is_nothing(word) && word.chars().any(|letter| !word.starts_with(letter))
    };
    let says_something = || {
        text.starts_with(['<', '←'])
            || text.contains("\u{fffd}\u{fffd}")
            || text
                .split(|symbol: char| !symbol.is_alphabetic())
                .any(is_word)
    };
    text.len() < 120
        && (is_framed || !text.starts_with(|first: char| first.is_numeric() || first == '.'))
        && !text.contains(is_bar_of_frame)
        && text.matches(char::is_numeric).count() < shape.side()
        && (says_something() || prose::claim(text).is_some())
}

fn is_bar_of_frame(symbol: char) -> bool {
    is_bar(symbol) && symbol != '!'
}

fn is_corner(symbol: char) -> bool {
    symbol == '+' || (('┌'..='╿').contains(&symbol) && symbol != '═')
}

/// Whether what looks like a comment is a row that starts with `#N/A`, or with marks such as
/// `#168`.
fn starts_with_cell(trimmed: &str, shape: Shape) -> bool {
    if let Some((first, _)) = trimmed.split_once([',', ';', '\t'])
        && words::is_sheet_error(first)
    {
        return true;
    }
    trimmed[1..].starts_with(char::is_numeric) && words::starred(trimmed, shape).is_some()
}

pub(crate) fn is_comment(trimmed: &str) -> bool {
    trimmed.starts_with(['#', '%']) || trimmed.starts_with("//") || trimmed.starts_with("```")
}

fn section(trimmed: &str, shape: Shape) -> Option<&str> {
    let name = trimmed.strip_prefix('[')?.strip_suffix(']')?;
    let is_name = name
        .chars()
        .all(|symbol| symbol.is_alphabetic() || symbol == ' ');
    (is_name
        && name
            .chars()
            .any(|symbol| symbol != ' ' && !is_cell(symbol, shape)))
    .then_some(name)
}

/// Whether a line is drawn across: strokes, with perhaps a few dots for corners.
fn is_rule(trimmed: &str) -> bool {
    let is_drawn = |symbol: char| ('─'..='╿').contains(&symbol) && !is_bar(symbol);
    let is_stroke = |symbol: char| "-–—=_*~".contains(symbol) || is_drawn(symbol);
    let count =
        |test: &dyn Fn(char) -> bool| trimmed.chars().filter(|&symbol| test(symbol)).count();
    trimmed
        .chars()
        .all(|symbol| is_stroke(symbol) || is_separator(symbol) || symbol == '.')
        && count(&is_stroke) > count(&|symbol| symbol == '.')
}
