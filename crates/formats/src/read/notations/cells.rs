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
        let other = others
            .next()
            .filter(|&first| others.all(|other| other == first));
        // Bytes that did not decode all look alike, though they were a word.
        let other = other.filter(|&other| other != char::REPLACEMENT_CHARACTER);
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
        if let Some(digit) = word
            .strip_prefix(['+', 'u'])
            .and_then(|entry| self.digit(entry))
        {
            return Some(Cell::Entry(digit));
        }
        match word {
            _ if self.blank(word).is_some() => Some(Cell::Open),
            _ if word.contains('/') && word.starts_with('{') => {
                self.marks(word.trim_matches(['{', '}']).split('/'))
            }
            _ if word.starts_with('{') => {
                self.marks(split(word.trim_matches(['{', '}'])).into_iter())
            }
            // A struck mark is still a mark: the strike is the poster's next step.
            _ if !is_large(self.shape) && is_marks(word) => {
                self.marks(word.matches(char::is_numeric))
            }
            _ => None,
        }
    }

    fn digit(&self, word: &str) -> Option<u8> {
        match word.parse::<char>() {
            Ok(symbol) => self.symbols.digit(symbol, self.shape),
            Err(_) if self.symbols != Symbols::Numbers || word.starts_with('+') => None,
            Err(_) => word
                .parse()
                .ok()
                .filter(|&digit| self.shape.digits().any(|known| known == digit)),
        }
    }

    fn marks<'a>(&self, mut words: impl Iterator<Item = &'a str>) -> Option<Cell> {
        let add = |set: u32, word| {
            self.digit(word)
                .map(|digit| set | 1 << digit)
                .filter(|&more| more != set)
        };
        words.try_fold(0, add).map(Cell::Marks)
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

/// Keeps to 1–G unless a symbol rules that out. A 0 is a digit where there are too few to be the blanks.
fn guess_symbols(words: &[&str], shape: Shape) -> Symbols {
    let count = |test: &dyn Fn(char) -> bool| {
        words
            .iter()
            .flat_map(|word| word.chars())
            .filter(|&symbol| test(symbol))
            .count()
    };
    let is_letter = |symbol| Symbols::Letters.digit(symbol, shape).is_some();
    let numbers = words
        .iter()
        .filter(|word| word.len() > 1 && (word.parse::<u8>().is_ok() || word.contains('/')));
    let has_late_letter = count(&|symbol| is_letter(symbol) && shape.digit(symbol).is_none()) > 0;
    let has_last = count(&|symbol| {
        shape
            .digit(symbol)
            .is_some_and(|digit| usize::from(digit) == shape.side())
    }) > 0;
    let zeros = count(&|symbol| symbol == '0');
    let is_lower = count(&|symbol| is_letter(symbol) && symbol.is_lowercase()) > 0;
    if numbers.count() > count(&|symbol| is_letter(symbol) && shape.digit(symbol).is_some()) {
        Symbols::Numbers
    } else if has_late_letter
        && count(&|symbol| matches!(symbol, '1'..='9')) < count(&is_letter) / 8 + 1
    {
        if is_lower {
            Symbols::LowerLetters
        } else {
            Symbols::Letters
        }
    } else if zeros > 0
        && !has_last
        && (zeros <= shape.side() || count(&|symbol| symbol == '{') > 0)
    {
        if is_lower {
            Symbols::LowerHex
        } else {
            Symbols::Hex
        }
    } else {
        Symbols::Usual
    }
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
    notation.other.take_if(|other| !other.is_alphabetic());
    let fault = |cell: usize, what: String| {
        place(
            cell,
            Fault::new(format!("{} holds {what}", shape.cell_name(cell))),
        )
    };
    let stranger = |cell: usize| {
        let [first, last] = [1, shape.side() as u8].map(|digit| notation.symbols.spell(digit));
        fault(
            cell,
            format!(
                "'{:.30}', which is neither a digit from {first} to {last} nor a blank",
                words[cell]
            ),
        )
    };
    // Above 9×9, a 0 beside another blank may be a digit.
    let is_usual = |kind| matches!(kind, '.' | '0' | EMPTY) && !is_large(shape);
    let (mut cells, mut first_blank) = (Vec::new(), None);
    for (index, word) in words.iter().enumerate() {
        cells.push(notation.cell(word).ok_or_else(|| stranger(index))?);
        if let Some(kind) = (cells[index] == Cell::Open)
            .then(|| notation.blank(word))
            .flatten()
        {
            let first = *first_blank.get_or_insert(kind);
            if first != kind && !(is_usual(first) && is_usual(kind)) {
                return Err(fault(
                    index,
                    format!(
                        "{}, but earlier blanks are {}",
                        blank_name(kind),
                        blank_name(first)
                    ),
                ));
            }
        }
    }
    let mut marked = (0..cells.len()).filter(|&index| matches!(cells[index], Cell::Marks(_)));
    match marked.next().filter(|&at| first_blank.is_some() || !(words[at].starts_with('{') || marked.count() > 0)) {
        Some(at) if words[at].matches(char::is_numeric).count() == 1 => Err(stranger(at)),
        Some(at) => Err(fault(
            at,
            "several digits, but the rest is not a grid of pencil marks; a lone cell of marks goes in braces"
                .to_owned(),
        )),
        None => Parsed::from_cells(&cells, shape, notation.symbols),
    }
}
