//! What a symbol or a word means in a cell. Every layout builds its puzzle here.

use sudonet_grid::{Grid, Marks, Puzzle, Shape};

use super::draft::Fault;

/// The blank of an empty field, or of `null`.
pub(super) const EMPTY: char = '\0';

/// Whether digits run on into letters. Then `12` is a number, and `x` is no blank.
pub(super) fn is_large(shape: Shape) -> bool {
    shape.side() > 9
}

/// The kind of blank that a symbol is.
pub(super) fn blank(symbol: char, shape: Shape) -> Option<char> {
    match symbol {
        '.' | '·' | '•' | '∙' | '⋅' => Some('.'),
        '-' | '–' | '—' | '−' => Some('-'),
        '0' | '_' | '*' | '□' => Some(symbol),
        'x' | 'X' if !is_large(shape) => Some('x'),
        _ => None,
    }
}

/// Whether a symbol is a digit or a blank of the shape.
pub(super) fn is_cell(symbol: char, shape: Shape) -> bool {
    shape.digit(symbol).is_some() || blank(symbol, shape).is_some()
}

/// Whether a symbol was meant as a cell, though perhaps of a bigger grid.
pub(super) fn is_cell_like(symbol: char, shape: Shape) -> bool {
    symbol == '.' || symbol.is_ascii_digit() || is_cell(symbol, shape)
}

/// "this is a 16×16 puzzle; read it with --size 16".
pub(super) fn other_size(other: Shape) -> Fault {
    Fault::new(format!("this looks like a {0}×{0} puzzle; read it with --size {0}", other.side()))
}

/// Collects the cells of one puzzle, and refuses a mix of notations, which is how a slip shows.
pub(super) struct Cells {
    shape: Shape,
    /// The clue of each cell, or 0.
    digits: Vec<u8>,
    /// The cells with pencil marks, each with bit `d` set for digit `d`.
    marked: Vec<(usize, u32)>,
    blank: Option<char>,
    braces: bool,
    letters: bool,
    numbers: bool,
}

impl Cells {
    pub(super) fn new(shape: Shape) -> Self {
        let digits = Vec::with_capacity(shape.cells());
        Self { shape, digits, marked: Vec::new(), blank: None, braces: false, letters: false, numbers: false }
    }

    pub(super) fn push_symbol(&mut self, symbol: char) -> Result<(), Fault> {
        if let Some(digit) = self.shape.digit(symbol) {
            self.letters |= digit > 9;
            self.digits.push(digit);
            return Ok(());
        }
        self.push_blank(blank(symbol, self.shape).ok_or_else(|| self.stranger(&symbol.to_string()))?)
    }

    /// Takes a whole word as one cell: a symbol, a number, pencil marks, or a space or nothing for a blank.
    pub(super) fn push_word(&mut self, word: &str) -> Result<(), Fault> {
        let mut symbols = word.chars();
        match (symbols.next(), symbols.next()) {
            (None, _) => self.push_blank(EMPTY),
            (Some(' '), None) => self.push_blank(' '),
            (Some(symbol), None) => self.push_symbol(symbol),
            _ if word == "-1" => self.push_blank('1'),
            _ if word.starts_with('{') => {
                self.braces = true;
                self.push_marks(word.trim_matches(['{', '}'])).ok_or_else(|| self.stranger(word))
            }
            _ if is_large(self.shape) => self.push_number(word),
            _ => self.push_marks(word).ok_or_else(|| self.stranger(word)),
        }
    }

    fn push_number(&mut self, word: &str) -> Result<(), Fault> {
        match word.parse::<u8>() {
            Ok(0) => self.push_blank('0'),
            Ok(digit) if usize::from(digit) <= self.shape.side() => {
                self.numbers = true;
                self.digits.push(digit);
                Ok(())
            }
            _ if matches!(word, ".." | "--" | "__") => self.push_symbol(char::from(word.as_bytes()[0])),
            _ => Err(self.stranger(word)),
        }
    }

    fn push_marks(&mut self, symbols: &str) -> Option<()> {
        let add = |set: u32, symbol| self.shape.digit(symbol).map(|digit| set | 1 << digit).filter(|&more| more != set);
        self.marked.push((self.digits.len(), symbols.chars().try_fold(0, add)?));
        self.digits.push(0);
        Some(())
    }

    fn push_blank(&mut self, kind: char) -> Result<(), Fault> {
        let first = *self.blank.get_or_insert(kind);
        // Above 9×9, a 0 beside another blank is a digit of a grid that counts from 0.
        let is_usual = |kind| matches!(kind, '.' | '0' | EMPTY) && !is_large(self.shape);
        if first != kind && !(is_usual(first) && is_usual(kind)) {
            let [first, kind] = [first, kind].map(|kind| match kind {
                EMPTY => "an empty field".to_owned(),
                ' ' => "a space".to_owned(),
                '1' => "'-1'".to_owned(),
                _ => format!("'{kind}'"),
            });
            return Err(Fault::new(format!("{} holds {kind}, but earlier blanks are {first}", self.next_name())));
        }
        self.digits.push(0);
        Ok(())
    }

    fn stranger(&self, text: &str) -> Fault {
        let text: String = text.chars().take(30).collect();
        let last = Shape::symbol(self.shape.side() as u8);
        Fault::new(format!(
            "{} holds '{text}', which is neither a digit from 1 to {last} nor a blank",
            self.next_name()
        ))
    }

    fn next_name(&self) -> String {
        self.name(self.digits.len())
    }

    fn name(&self, cell: usize) -> String {
        format!("r{}c{}", cell / self.shape.side() + 1, cell % self.shape.side() + 1)
    }

    pub(super) fn finish(self) -> Result<Puzzle, Fault> {
        if self.letters && self.numbers {
            return Err(Fault::new("the puzzle writes digits above 9 both as letters and as numbers"));
        }
        let Some(&(cell, _)) = self.marked.first() else {
            return Grid::new(self.shape, self.digits).map(Puzzle::from).map_err(|error| Fault::new(error.to_string()));
        };
        if self.blank.is_some() || (self.marked.len() == 1 && !self.braces) {
            let name = self.name(cell);
            return Err(Fault::new(format!("{name} holds several digits, but the rest is not a grid of pencil marks")));
        }
        let mut sets: Vec<u32> = self.digits.iter().map(|digit| 1 << digit).collect();
        self.marked.iter().for_each(|&(cell, set)| sets[cell] = set);
        let live = sets.iter().flat_map(|set| self.shape.digits().map(move |digit| set >> digit & 1 == 1));
        from_live(self.shape, live)
    }
}

/// The puzzle with these pencil marks: for each candidate, whether it is live.
pub(super) fn from_live(shape: Shape, live: impl Iterator<Item = bool>) -> Result<Puzzle, Fault> {
    let marks: Marks = live.map(|live| (!live).then_some(false)).collect();
    Puzzle::from_marks(shape, &marks).map_err(|error| Fault::new(error.to_string()))
}
