//! Tells, from a line's words, whether it is cells, a heading of columns, a number or prose.

use regex::regex;
use sudonet_grid::Shape;

use crate::read::notations::cells::{blank, is_cell_like};
use crate::read::notations::whole;
use crate::read::notations::words::{Words, has_bad_cells, is_separator};
use crate::symbols::is_large;

/// Whether a line gives a grid's height and width, as in `9 9`.
pub(crate) fn is_size(line: &str, shape: Shape) -> bool {
    let Some((height, width)) = line.trim_matches(' ').split_once([' ', ',', '\t']) else {
        return false;
    };
    let is_side =
        ["3", "4", "6", "9", "16", "25"].contains(&height) || height == shape.side().to_string();
    is_side && height == width.trim_matches(' ')
}

/// Whether a line has no cells, nor the fields or the frame of a row of blanks.
pub(crate) fn is_void(words: &Words, shape: Shape) -> bool {
    let is_framed =
        words.bars == shape.box_height() + 1 && words.span <= 3 * shape.side() + words.bars;
    words.symbols().next().is_none() && words.words.len() + 1 < shape.side() && !is_framed
}

/// `A B C …` or `c1 c2 c3 …` above a grid.
pub(crate) fn names_columns(words: &Words, shape: Shape) -> bool {
    let mut names = words.texts();
    names.retain(|name| !name.is_empty());
    // `x` is a blank, and `u` marks a player's entry.
    let is_name = |name: &&str| {
        name.len() <= 3
            && name.starts_with(|first: char| first.is_alphabetic() && !"xu".contains(first))
    };
    !is_large(shape)
        && (shape.side() - 1..=shape.side()).contains(&names.len())
        && names.iter().all(is_name)
        && names.is_sorted_by(|left, right| left < right)
}

/// Whether a line is cells, give or take a slip, rather than prose.
pub(crate) fn is_cells(words: &Words, shape: Shape) -> bool {
    !looks_like_text(words, shape)
        || is_bigger_row(words)
        || words.are_cells(shape.side(), shape)
        || words.are_cells(shape.cells(), shape)
        || has_bad_cells(&words.words, shape)
}

fn looks_like_text(words: &Words, shape: Shape) -> bool {
    let is_stranger = |symbol: &char| !is_cell_like(*symbol, shape) && !is_separator(*symbol);
    let length = words.symbols().count();
    let strangers = words.symbols().filter(is_stranger).count();
    if 4 * strangers > length {
        return true;
    }
    for word in &words.words {
        for letters in word.text.split(|symbol: char| !symbol.is_alphabetic()) {
            if letters.chars().filter(is_stranger).count() >= 2 {
                return true;
            }
        }
    }
    let has_long_label = words.label.as_ref().is_some_and(|label| label.len() > 2);
    let is_caption = has_long_label && length + 1 < shape.side();
    let is_short = 2 * length.max(words.words.len()) < shape.side() + 4 && length != shape.side();
    let is_letter = |symbol: char| symbol.is_alphabetic() && blank(symbol, shape).is_none();
    is_caption || (is_short && words.symbols().any(is_letter))
}

/// Whether a line is a row of a grid whose digits run on into letters.
fn is_bigger_row(words: &Words) -> bool {
    let is_one_word = words.words.len() == 1 && words.symbols().all(char::is_alphabetic);
    let by_words = whole::common_shape(words.words.len());
    let Some(shape) = by_words.or_else(|| whole::common_shape(words.symbols().count())) else {
        return false;
    };
    is_large(shape) && !is_one_word && words.are_cells(shape.side(), shape)
}

pub(crate) fn is_date(text: &str) -> bool {
    let date = regex!(
        "^(?:(?:19|20)[0-9]{2}[-./][0-9]{1,2}[-./][0-9]{1,2}\
         |[0-9]{1,2}[-./][0-9]{1,2}[-./](?:19|20)[0-9]{2}) *$"
    );
    date.is_match(text)
}

/// Whether a line is a date, a rating, a puzzle's number, or the count that opens a collection.
pub(crate) fn is_serial(trimmed: &str, number: u64, shape: Shape) -> bool {
    let text = trimmed.trim_end_matches([',', ';', '\t']);
    let is_rating = shape.side() > 6 && regex!(r"^[0-9]\.[0-9]$").is_match(text);
    if is_rating || (text.len() == 10 && is_date(text)) {
        return true;
    }
    // The count on the first line may be longer than a puzzle's number, but not as long as a row.
    let most_digits = (shape.side() - 2).min(if number == 1 { 7 } else { 3 });
    let digits = trimmed.strip_suffix(['.', ')', ':']).unwrap_or(trimmed);
    (1..=most_digits).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// The most cells that are taken for a row, of any size of grid, rather than for a damaged puzzle.
fn longest_row(shape: Shape) -> usize {
    (shape.cells() * 3 / 4 - 1).min(30)
}

pub(crate) fn is_row(words: &Words, shape: Shape) -> bool {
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
pub(crate) fn is_dense(words: &Words, shape: Shape) -> bool {
    let cells = words
        .symbols()
        .filter(|&symbol| symbol == '.' || symbol.is_ascii_digit())
        .count();
    cells > (shape.cells() / 2).clamp(24, 60) && 3 * cells > 2 * words.symbols().count()
}
