//! What a symbol or a word means in a cell. Every layout builds its puzzle here.

use regex::regex;
use sudonet_grid::Shape;

use crate::read::puzzle::fault::Fault;
use crate::read::puzzle::parsed::{Cell, Parsed};
use crate::symbols::{Symbols, is_large};

/// The blank of an empty field, or of `null`.
const EMPTY: char = '\0';

/// The kind of blank that a symbol is.
pub(crate) fn blank(symbol: char, shape: Shape) -> Option<char> {
    match symbol {
        '.' | '·' | '•' | '∙' | '⋅' => Some('.'),
        '-' | '–' | '—' | '−' => Some('-'),
        '0' | '_' | '*' | '□' | '?' => Some(symbol),
        'x' | 'X' if !is_large(shape) => Some('x'),
        _ => None,
    }
}

/// Whether a symbol is a digit or a blank of the shape.
pub(crate) fn is_cell(symbol: char, shape: Shape) -> bool {
    shape.digit(symbol).is_some() || blank(symbol, shape).is_some()
}

/// Whether a symbol was meant as a cell, though perhaps of a bigger grid.
pub(crate) fn is_cell_like(symbol: char, shape: Shape) -> bool {
    symbol.is_ascii_digit() || is_cell(symbol, shape)
}

/// Whether a word is pencil marks, bare or with a forum's annotations: `19`, `*19`, `a19`, `59-1`.
pub(crate) fn is_marks(word: &str) -> bool {
    regex!("^[-*#^@%&$~]*[a-qs-zA-QS-Z]{0,2}(?:[-*#^@%&$~]*[1-9]+[a-zA-Z]?)+[-*#^@%&$~]*$")
        .is_match(word)
}

/// A run of symbols as one word for each cell. `+5`, a player's entry, is one cell.
pub(crate) fn split(run: &str) -> Vec<&str> {
    run.split_inclusive(|symbol| symbol != '+').collect()
}

/// How one puzzle writes its cells.
pub(crate) struct Notation {
    shape: Shape,
    symbols: Symbols,
    /// The only symbol besides the digits, which must be meant as the blank.
    other: Option<char>,
}

impl Notation {
    pub(crate) fn of(words: &[&str], shape: Shape) -> Self {
        let symbols = if is_large(shape) {
            guess_symbols(words, shape)
        } else {
            Symbols::Usual
        };
        let singles = words.iter().filter_map(|word| word.parse::<char>().ok());
        let mut others = singles.filter(|&symbol| symbols.digit(symbol, shape).is_none());
        let mut other = others.next();
        // Bytes that did not decode all look alike, though they may have been different letters.
        if other == Some(char::REPLACEMENT_CHARACTER) || others.any(|next| Some(next) != other) {
            other = None;
        }
        Self {
            shape,
            symbols,
            other,
        }
    }

    /// What a word means: a symbol, a number, pencil marks, or a space or nothing for a blank.
    pub(crate) fn cell(&self, word: &str) -> Option<Cell> {
        if let Some(digit) = self.digit(word) {
            return Some(Cell::Given(digit));
        }
        if let Some(entry) = word.strip_prefix(['+', 'u'])
            && let Some(digit) = self.digit(entry)
        {
            return Some(Cell::Entry(digit));
        }
        if self.blank(word).is_some() {
            return Some(Cell::Open);
        }
        if word.starts_with('{') {
            let inside = word.trim_matches(['{', '}']);
            return if inside.contains('/') {
                self.marks(inside.split('/'))
            } else {
                self.marks(split(inside))
            };
        }
        // A mark that a forum post strikes out still counts: the strike is the poster's next step.
        if !is_large(self.shape) && is_marks(word) {
            return self.marks(word.matches(char::is_numeric));
        }
        None
    }

    fn digit(&self, word: &str) -> Option<u8> {
        if let Ok(symbol) = word.parse::<char>() {
            return self.symbols.digit(symbol, self.shape);
        }
        if self.symbols != Symbols::Numbers || word.starts_with('+') {
            return None;
        }
        let digit: u8 = word.parse().ok()?;
        (1..=self.shape.side())
            .contains(&usize::from(digit))
            .then_some(digit)
    }

    /// The pencil marks with these digits, unless one is no digit or is repeated.
    fn marks<'a>(&self, words: impl IntoIterator<Item = &'a str>) -> Option<Cell> {
        let mut set: u32 = 0;
        for word in words {
            let bit = 1 << self.digit(word)?;
            if set & bit != 0 {
                return None;
            }
            set |= bit;
        }
        Some(Cell::Marks(set))
    }

    /// Says of a word that it is no cell.
    fn describe_stranger(&self, word: &str) -> String {
        let first = self.symbols.spell(1);
        let last = self.symbols.spell(self.shape.side() as u8);
        format!("'{word:.30}', which is neither a digit from {first} to {last} nor a blank")
    }

    /// The kind of blank that a word is.
    fn blank(&self, word: &str) -> Option<char> {
        let symbol = match word {
            "" => return Some(EMPTY),
            " " => return Some(' '),
            "-1" => return Some('1'),
            ".." | "--" | "__" | "00" if is_large(self.shape) => word.chars().next()?,
            _ => word.parse().ok()?,
        };
        blank(symbol, self.shape).or(self.other.filter(|&other| other == symbol))
    }
}

fn blank_name(kind: char) -> String {
    match kind {
        EMPTY => "an empty field".to_owned(),
        ' ' => "a space".to_owned(),
        '1' => "'-1'".to_owned(),
        _ => format!("'{kind}'"),
    }
}

/// The symbols of a large grid: 1–G, unless what is written rules that out.
fn guess_symbols(words: &[&str], shape: Shape) -> Symbols {
    let text = words.concat();
    let count = |test: &dyn Fn(char) -> bool| text.matches(test).count();
    let is_letter = |symbol| Symbols::Letters.digit(symbol, shape).is_some();
    let is_usual_digit = |symbol| shape.digit(symbol).is_some();

    let is_number =
        |word: &&&str| word.len() > 1 && (word.parse::<u8>().is_ok() || word.contains('/'));
    let numbers = words.iter().filter(is_number).count();
    if numbers > count(&|symbol| is_letter(symbol) && is_usual_digit(symbol)) {
        return Symbols::Numbers;
    }

    let is_lower = text.contains(|symbol| is_letter(symbol) && symbol.is_lowercase());
    let has_late_letter = text.contains(|symbol| is_letter(symbol) && !is_usual_digit(symbol));
    let decimals = count(&|symbol| matches!(symbol, '1'..='9'));
    if has_late_letter && decimals <= count(&is_letter) / 8 {
        return if is_lower {
            Symbols::LowerLetters
        } else {
            Symbols::Letters
        };
    }

    // A 0 is a digit where there are too few to be the blanks, and there is no G.
    let zeros = text.matches('0').count();
    let has_last_digit = text.contains(|symbol| shape.digit(symbol) == Some(shape.side() as u8));
    if zeros > 0 && !has_last_digit && (zeros <= shape.side() || text.contains('{')) {
        return if is_lower {
            Symbols::LowerHex
        } else {
            Symbols::Hex
        };
    }
    Symbols::Usual
}

/// Whether every word is meant as a cell, in one notation or another.
pub(crate) fn are_cells(words: &[&str], shape: Shape) -> bool {
    let notation = Notation::of(words, shape);
    words.iter().all(|word| notation.cell(word).is_some())
}

/// Reads one word for each cell, and refuses a mix of notations, which is how a slip shows.
/// `place` gives a fault the line and column of the word with this index.
pub(crate) fn read(
    words: &[&str],
    shape: Shape,
    place: impl Fn(usize, Fault) -> Fault,
) -> Result<Parsed, Fault> {
    let mut notation = Notation::of(words, shape);
    // A letter may be the blank. An unknown sign may mean more than that, and is refused.
    if notation.other.is_some_and(|other| !other.is_alphabetic()) {
        notation.other = None;
    }
    let holds = |cell: usize, what: &str| {
        let cause = format!("{} holds {what}", shape.cell_name(cell));
        place(cell, Fault::new(cause))
    };

    let mut cells = Vec::new();
    let mut first_blank = None;
    for (index, word) in words.iter().enumerate() {
        let Some(cell) = notation.cell(word) else {
            return Err(holds(index, &notation.describe_stranger(word)));
        };
        cells.push(cell);
        if cell == Cell::Open
            && let Some(kind) = notation.blank(word)
        {
            let first = *first_blank.get_or_insert(kind);
            if !may_mix(first, kind, shape) {
                let what = format!(
                    "{}, but earlier blanks are {}",
                    blank_name(kind),
                    blank_name(first)
                );
                return Err(holds(index, &what));
            }
        }
    }

    // A grid of pencil marks has no blanks, and marks in several cells or in braces.
    let mut marked = (0..cells.len()).filter(|&index| matches!(cells[index], Cell::Marks(_)));
    if let Some(index) = marked.next() {
        let word = words[index];
        let is_meant = word.starts_with('{') || marked.next().is_some();
        if first_blank.is_some() || !is_meant {
            if word.matches(char::is_numeric).count() == 1 {
                return Err(holds(index, &notation.describe_stranger(word)));
            }
            let what = "several digits, but the rest is not a grid of pencil marks; \
                        a lone cell of marks goes in braces";
            return Err(holds(index, what));
        }
    }
    Parsed::from_cells(&cells, shape, notation.symbols)
}

/// Whether one puzzle may have both kinds of blank. Above 9×9, a 0 beside another blank may be a
/// digit.
fn may_mix(one: char, other: char, shape: Shape) -> bool {
    let is_usual = |kind| matches!(kind, '.' | '0' | EMPTY);
    one == other || (is_usual(one) && is_usual(other) && !is_large(shape))
}
