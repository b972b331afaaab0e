//! Says what one line is, from that line alone.

use regex::regex;
use sudonet_grid::Shape;

use crate::read::limits;
use crate::read::notations::cells::{blank, is_cell, is_cell_like};
use crate::read::notations::row::Row;
use crate::read::notations::variant::finder;
use crate::read::notations::words::{self, Words, has_bad_cells, is_bar, is_separator};
use crate::read::notations::{foreign, runs, whole};
use crate::read::puzzle::draft::Draft;
use crate::read::puzzle::{fields, prose};
use crate::symbols::is_large;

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
        Line::Whole(Draft::new(number, whole::from_symbols(trimmed, shape)))
    } else if is_comment(trimmed) && !starts_with_cell(trimmed, shape) {
        // `#7` before a puzzle is its number.
        let is_numbered = trimmed
            .strip_prefix('#')
            .and_then(|rest| rest.split_once([' ', '\t', ',', ':']))
            .is_some_and(|(id, _)| id.len() < 12 && id.parse::<u64>().is_ok());
        is_numbered
            .then(|| runs::find(line, number, shape))
            .flatten()
            .map_or(Line::Comment, Line::Whole)
    } else if foreign::is_rest_of_save(trimmed) {
        Line::Comment
    } else if let Some((word, fault)) = foreign::in_line(trimmed) {
        // Beside a puzzle, a link only says where it came from.
        let beside = runs::find(&line.replacen(word, "", 1), number, shape);
        Line::Whole(beside.unwrap_or_else(|| Draft::new(number, Err(fault))))
    } else if let Some(carried) = finder::find(trimmed) {
        let plain = || runs::find(line, number, shape).filter(|draft| draft.puzzle.is_ok());
        Line::Whole(
            carried
                .is_err()
                .then(plain)
                .flatten()
                .unwrap_or_else(|| Draft::self_titled(number, carried)),
        )
    } else if let Some(fault) = whole::rounded(trimmed) {
        Line::Whole(Draft::new(number, Err(fault)))
    } else if let Some(name) = section(trimmed, shape) {
        Line::Section(name)
    } else if fields::STATUSES.contains(&trimmed) {
        Line::Whole(Draft::invalid(
            number,
            format!("the status '{trimmed}' stands in place of a puzzle"),
        ))
    } else if is_rule(trimmed) {
        // Nine dashes may be a rule or a row of blanks. The rows around them will tell.
        let row = Row {
            line: number,
            cells: Words::of(line, shape),
        };
        if row.dashes(shape).is_some() {
            Line::Row(row)
        } else {
            Line::Gap
        }
    } else {
        runs::find(line, number, shape)
            .map_or_else(|| classify_words(line, number, shape), Line::Whole)
    }
}

fn classify_words(line: &str, number: u64, shape: Shape) -> Line<'_> {
    if let Some(kind) = classify_remarked(line, number, shape) {
        return kind;
    }
    let words = Words::of(line, shape);
    if is_size(line, shape) {
        return Line::Comment;
    }
    if is_void(&words, shape) || names_columns(&words, shape) {
        return Line::Gap;
    }
    if is_cells(&words, shape) && !is_serial(line.trim_matches(' '), number, shape) {
        if is_row(&words, shape) && line.len() <= limits::ROW_BYTES {
            return Line::Row(Row {
                line: number,
                cells: words,
            });
        }
        if words.symbols().next().is_none() && words.words.len() != shape.cells() {
            return Line::Gap;
        }
        return Line::Whole(Draft {
            label: words.label,
            ..Draft::new(number, whole::from_words(&words.words, shape))
        });
    }
    let mixed = || {
        is_dense(&words, shape)
            .then(|| Draft::invalid(number, "the line mixes cells with other text"))
    };
    let claim = || prose::claim(line).map(|fault| Draft::new(number, Err(fault)));
    let title =
        line.trim_matches(|symbol: char| symbol.is_whitespace() || ",;:\"=*-".contains(symbol));
    runs::find_damaged(line, number, shape)
        .or_else(mixed)
        .or_else(claim)
        .map_or(Line::Title(title), Line::Whole)
}

/// A whole row, or a rule of a frame, that has words after it.
fn classify_remarked(line: &str, number: u64, shape: Shape) -> Option<Line<'static>> {
    let gaps = regex!(r"[ \t,;|│-╿]+");
    gaps.find_iter(line)
        .take(if line.len() <= limits::ROW_BYTES {
            80
        } else {
            0
        })
        .find_map(|gap| {
            let (head, remark) = line.split_at(gap.end());
            let is_framed = head
                .trim_end()
                .ends_with(|last| is_bar(last) || is_corner(last));
            if !is_remark(remark, is_framed, shape) {
                return None;
            }
            if is_framed && is_rule(head.trim()) && head.matches(is_corner).count() >= 2 {
                return Some(Line::Gap);
            }
            let mut cells = Words {
                remark: Some(remark.to_owned()),
                ..Words::of(head, shape)
            };
            while cells.words.len() > shape.side()
                && cells.words.pop_if(|last| last.text.is_empty()).is_some()
            {}
            // A lone number before words is more likely a year, a date or an id.
            let is_id = cells.words.len() == 1
                && (is_date(head) || (shape.side() < 9 && !head.contains('.')));
            let is_sheet_title = head.ends_with([',', ';', '\t'])
                && head.matches([',', ';', '\t']).count() < shape.side();
            let is_empty = cells.symbols().next().is_none()
                || (is_sheet_title && cells.symbols().count() < shape.side());
            (cells.are_cells(shape.side(), shape) && !is_id && !is_empty).then_some(Line::Row(
                Row {
                    line: number,
                    cells,
                },
            ))
        })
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

/// Whether what looks like a comment is a row that starts with `#N/A`, or with marks such as `#168`.
fn starts_with_cell(trimmed: &str, shape: Shape) -> bool {
    trimmed
        .split_once([',', ';', '\t'])
        .is_some_and(|(first, _)| words::is_sheet_error(first))
        || (trimmed[1..].starts_with(char::is_numeric) && words::starred(trimmed, shape).is_some())
}

/// Whether a line gives a grid's height and width, as in `9 9`.
fn is_size(line: &str, shape: Shape) -> bool {
    let sides = line.trim_matches(' ').split_once([' ', ',', '\t']);
    sides.is_some_and(|(height, width)| {
        height == width.trim_matches(' ')
            && ["3", "4", "6", "9", "16", "25", &shape.side().to_string()].contains(&height)
    })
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

/// Whether a line has no cells, nor the fields or the frame of a row of blanks.
fn is_void(words: &Words, shape: Shape) -> bool {
    let is_framed =
        words.bars == shape.box_height() + 1 && words.span <= 3 * shape.side() + words.bars;
    words.symbols().next().is_none() && words.words.len() + 1 < shape.side() && !is_framed
}

/// `A B C …` or `c1 c2 c3 …` above a grid.
fn names_columns(words: &Words, shape: Shape) -> bool {
    let names = || {
        words
            .words
            .iter()
            .map(|word| word.text.as_str())
            .filter(|name| !name.is_empty())
    };
    let is_name = |name: &str| {
        name.len() <= 3
            && name.starts_with(|first: char| first.is_alphabetic() && !"xu".contains(first))
    };
    !is_large(shape)
        && (shape.side() - 1..=shape.side()).contains(&names().count())
        && names().all(is_name)
        && {
            let mut pairs = names().zip(names().skip(1));
            pairs.all(|(left, right)| left < right)
        }
}

/// Whether a line is cells, give or take a slip, rather than prose.
fn is_cells(words: &Words, shape: Shape) -> bool {
    let is_stranger = |symbol: &char| !is_cell_like(*symbol, shape) && !is_separator(*symbol);
    let (length, strangers) = (
        words.symbols().count(),
        words.symbols().filter(is_stranger).count(),
    );
    let is_prose = |letters: &str| letters.chars().filter(is_stranger).count() >= 2;
    let has_prose = words.words.iter().any(|word| {
        word.text
            .split(|symbol: char| !symbol.is_alphabetic())
            .any(is_prose)
    });
    let has_letters = words
        .symbols()
        .any(|symbol| symbol.is_alphabetic() && blank(symbol, shape).is_none());
    let is_short = 2 * length.max(words.words.len()) < shape.side() + 4 && length != shape.side();
    let is_caption = words
        .label
        .as_ref()
        .is_some_and(|label| label.len() > 2 && length + 1 < shape.side());
    let is_text = 4 * strangers > length || has_prose || is_caption || (is_short && has_letters);
    let is_exact = || {
        [shape.side(), shape.cells()]
            .into_iter()
            .any(|count| words.are_cells(count, shape))
    };
    !is_text || is_bigger_row(words) || is_exact() || has_bad_cells(&words.words, shape)
}

/// Whether a line is a row of a grid whose digits run on into letters.
fn is_bigger_row(words: &Words) -> bool {
    let is_one_word = words.words.len() == 1 && words.symbols().all(char::is_alphabetic);
    let shape = [words.words.len(), words.symbols().count()]
        .into_iter()
        .find_map(whole::common_shape);
    shape.is_some_and(|shape| {
        is_large(shape) && words.are_cells(shape.side(), shape) && !is_one_word
    })
}

fn is_date(text: &str) -> bool {
    regex!(r"^(?:(?:19|20)[0-9]{2}[-./][0-9]{1,2}[-./][0-9]{1,2}|[0-9]{1,2}[-./][0-9]{1,2}[-./](?:19|20)[0-9]{2}) *$")
        .is_match(text)
}

/// Whether a line is a date, a rating, a puzzle's number, or the count that opens a collection.
fn is_serial(trimmed: &str, number: u64, shape: Shape) -> bool {
    let text = trimmed.trim_end_matches([',', ';', '\t']);
    let digits = trimmed.strip_suffix(['.', ')', ':']).unwrap_or(trimmed);
    let most = (shape.side() - 2).min(if number == 1 { 7 } else { 3 });
    (text.len() == 10 && is_date(text))
        || (shape.side() > 6 && regex!(r"^[0-9]\.[0-9]$").is_match(text))
        || ((1..=most).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit()))
}

/// The most cells that are taken for a row, of any size of grid, rather than for a damaged puzzle.
fn longest_row(shape: Shape) -> usize {
    (shape.cells() * 3 / 4 - 1).min(30)
}

fn is_row(words: &Words, shape: Shape) -> bool {
    let singles = words.words.iter().filter(|word| word.is_one_cell()).count();
    let is_spaced = words.words.len() > 2 && 4 * singles >= 3 * words.words.len();
    let length = if is_spaced {
        words.words.len()
    } else {
        words.symbols().count()
    };
    length <= longest_row(shape)
}

/// Whether a line has as many digits and dots as half a puzzle, and little else.
fn is_dense(words: &Words, shape: Shape) -> bool {
    let cells = words
        .symbols()
        .filter(|&symbol| symbol == '.' || symbol.is_ascii_digit())
        .count();
    cells > (shape.cells() / 2).clamp(24, 60) && 3 * cells > 2 * words.symbols().count()
}
