//! Cuts a line into the words that may be cells, leaving out frames and row labels.

use regex::regex;
use sudonet_grid::Shape;

use super::cells::{self, is_cell, is_marks};
use crate::symbols::is_large;

/// One cell, or a run of cells, and the column where it starts.
#[derive(Clone)]
pub(crate) struct Word {
    pub text: String,
    pub column: usize,
}

impl Word {
    /// A field that holds one cell, as a spreadsheet or a program would write it.
    pub(crate) fn field(text: &str, column: usize) -> Self {
        let text = text.trim().trim_matches(['"', '\'']).trim();
        let text = match text.strip_suffix(".0") {
            Some(number) if number.parse::<u8>().is_ok() => number,
            _ if is_nothing(text) => "",
            _ => text,
        };
        Self {
            text: text.to_owned(),
            column,
        }
    }

    pub(crate) fn length(&self) -> usize {
        self.text.chars().count()
    }

    /// Whether it is short enough for one cell, or is pencil marks as they are usually written.
    pub(crate) fn is_one_cell(&self) -> bool {
        let bytes = self.text.as_bytes();
        let ascends = bytes.iter().all(|byte| matches!(byte, b'1'..=b'9'))
            && bytes.is_sorted_by(|a, b| a < b);
        let is_annotated = || !bytes.iter().all(u8::is_ascii_digit) && is_marks(&self.text);
        self.length() <= 2 || ascends || self.text.starts_with('{') || is_annotated()
    }
}

/// A line as cells.
#[derive(Clone, Default)]
pub(crate) struct Words {
    pub words: Vec<Word>,
    /// How many upright bars frame them.
    pub bars: usize,
    /// How many columns lie from the first bar to the last.
    pub span: usize,
    /// What stood before them: a row's name, or a puzzle's.
    pub label: Option<String>,
    /// The words after a whole row.
    pub remark: Option<String>,
}

impl Words {
    pub(crate) fn of(line: &str, shape: Shape) -> Self {
        let starred = starred(line, shape);
        let mut line = starred.as_deref().unwrap_or(line);
        if let Some(comment) = line.find(" #").or(line.find(" //")) {
            line = &line[..comment];
        }
        let (label, rest) = line.split_at(label_length(line, shape));
        // Spaces take the label's place, so that each cell keeps its column.
        let symbols: Vec<char> = label.chars().map(|_| ' ').chain(rest.chars()).collect();
        let bars: Vec<usize> = (0..symbols.len())
            .filter(|&column| is_bar(symbols[column]))
            .collect();
        let words = match bars.len() {
            0 => delimited(&symbols, shape),
            1 => delimited(&symbols, shape).or_else(|| barred(&symbols, shape)),
            _ => barred(&symbols, shape),
        };
        let name = label.trim().trim_end_matches([':', '=', '(']);
        Self {
            words: words.unwrap_or_else(|| spaced(&symbols, 1)),
            bars: bars.len(),
            span: bars.last().map_or(0, |last| last - bars[0]),
            label: (!label.is_empty()).then(|| name.to_owned()),
            remark: None,
        }
    }

    pub(crate) fn texts(&self) -> Vec<&str> {
        self.words.iter().map(|word| word.text.as_str()).collect()
    }

    pub(crate) fn symbols(&self) -> impl Iterator<Item = char> + Clone {
        self.words.iter().flat_map(|word| word.text.chars())
    }

    /// Whether they are exactly so many cells, apart or in runs of one length.
    pub(crate) fn are_cells(&self, count: usize, shape: Shape) -> bool {
        let mut texts = self.texts();
        let is_like_first = |word: &Word| word.length() == self.words[0].length();
        if texts.len() != count && self.words.iter().all(is_like_first) {
            texts = texts.into_iter().flat_map(cells::split).collect();
        }
        texts.len() == count && cells::are_cells(&texts, shape)
    }
}

/// If a line is a row of pencil marks with a forum's annotations, the same row with a star for each
/// of them. As written, they would separate words or start a comment.
pub(crate) fn starred(line: &str, shape: Shape) -> Option<String> {
    let line = line
        .split(" # ")
        .next()?
        .replace(['#', '+', '(', ')', '[', ']'], "*");
    let words: Vec<&str> = line
        .split(is_separator)
        .filter(|word| !word.is_empty())
        .take(shape.side() + 2)
        .collect();
    let marks = words.iter().filter(|word| is_marks(word)).count();
    let several = words
        .iter()
        .filter(|word| word.matches(char::is_numeric).count() > 1)
        .count();
    let is_row = !is_large(shape)
        && marks >= shape.side()
        && several >= 2
        && !line.contains([',', '{', '"']);
    is_row.then_some(line)
}

pub(crate) fn is_bar(symbol: char) -> bool {
    matches!(symbol, '|' | '!' | '¦' | '│' | '┃' | '║' | '┆' | '┊' | '╎')
}

/// Whether a symbol stands between cells.
pub(crate) fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace()
        || is_bar(symbol)
        || matches!(
            symbol,
            ',' | ';' | ':' | '/' | '+' | '"' | '\'' | '`' | '[' | ']' | '(' | ')' | '{' | '}'
        )
}

pub(crate) fn is_nothing(text: &str) -> bool {
    matches!(text, "null" | "None" | "nil" | "nan" | "NaN" | "NA")
}

/// The length of `Row 1:`, `board =`, `np.array(`, `r1` or a lone letter at the start of a line.
fn label_length(line: &str, shape: Shape) -> usize {
    let code = regex!(r"^([ \t]*[a-zA-Z](?:[^\[0-9]*[0-9]){0,3}[^\[0-9]*[(=])[ \t]*\[");
    if let Some(found) = code.captures(line) {
        return found[1].len();
    }
    let with_colon = regex!(
        "^[ \\t]*(?:[a-zA-Z\\x{aa}-\\x{2000}\\x{3040}-\\x{d7ff}\\x{fffd}][^:=]*\
         |[^:= \\t][^:=]?)[:=]"
    );
    if let Some(found) = with_colon.find(line) {
        // A sign that comes again separates cells.
        let (label, rest) = line.split_at(found.end());
        let sign = &label[label.len() - 1..];
        if !rest.contains(sign) {
            return label.len();
        }
    }
    let with_letter = regex!(r"^[ \t]*(?:[rR][0-9]{1,2}|([a-zA-Z]))[ |!¦│┃║]");
    let Some(found) = with_letter.captures(line) else {
        return 0;
    };
    if let Some(letter) = found.get(1) {
        // A letter that completes the row is its blank.
        let completes_row = line.matches(|symbol| !is_separator(symbol)).count() == shape.side();
        if completes_row
            || is_large(shape)
            || letter.as_str().starts_with(|letter| is_cell(letter, shape))
        {
            return 0;
        }
    }
    found[0].trim_end_matches(is_separator).len()
}

/// The words between separators. Pencil marks keep their braces.
fn spaced(symbols: &[char], first_column: usize) -> Vec<Word> {
    let mut words = Vec::new();
    let mut start = 0;
    while start < symbols.len() {
        let length = word_length(&symbols[start..]);
        if length > 0 {
            let mut text: String = symbols[start..start + length].iter().collect();
            if is_nothing(&text) {
                text.clear();
            }
            let column = first_column + start;
            words.push(Word { text, column });
        }
        start += length.max(1);
    }
    words
}

/// The length of the word that some symbols start with, or 0 at a separator.
fn word_length(symbols: &[char]) -> usize {
    if let ['{', inside @ ..] = symbols {
        let marks = inside
            .iter()
            .take_while(|&&symbol| symbol == '/' || !is_separator(symbol))
            .count();
        if inside.get(marks) == Some(&'}') {
            return marks + 2;
        }
    }
    symbols
        .iter()
        .take_while(|&&symbol| !is_separator(symbol))
        .count()
}

/// What stands between two delimiters, and the column where it starts.
struct Piece<'a> {
    symbols: &'a [char],
    column: usize,
}

impl Piece<'_> {
    /// How many of its symbols are not spaces.
    fn width(&self) -> usize {
        self.symbols
            .iter()
            .filter(|symbol| !symbol.is_whitespace())
            .count()
    }
}

fn pieces(line: &[char], is_delimiter: impl Fn(char) -> bool) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    let mut column = 1;
    for symbols in line.split(|&symbol| is_delimiter(symbol)) {
        pieces.push(Piece { symbols, column });
        column += symbols.len() + 1;
    }
    pieces
}

/// A word for each piece, if the pieces are meant as one cell each.
fn fields(pieces: &[Piece], shape: Shape) -> Option<Vec<Word>> {
    let field = |piece: &Piece| Word::field(&String::from_iter(piece.symbols), piece.column);
    let fields: Vec<Word> = pieces.iter().map(field).collect();
    (fields.iter().all(Word::is_one_cell) || has_bad_cells(&fields, shape)).then_some(fields)
}

/// Whether words are a row, apart from some bad cells such as `#REF!`. A spreadsheet's title is
/// not: it has no such error, and more words than digits.
pub(crate) fn has_bad_cells(words: &[Word], shape: Shape) -> bool {
    if !(shape.side()..2 * shape.side()).contains(&words.len()) {
        return false;
    }
    let used: Vec<&Word> = words.iter().filter(|word| !word.text.is_empty()).collect();
    let is_good =
        |word: &Word| word.length() == 1 && word.text.starts_with(|symbol| is_cell(symbol, shape));
    let good = used.iter().filter(|word| is_good(word)).count();
    let bad = used.len() - good;
    if bad == 0 {
        return false;
    }
    let is_mostly_good = good > bad || (good == bad && is_good(used[0]));
    is_mostly_good || used.iter().any(|word| is_sheet_error(&word.text))
}

/// Whether a field is what a spreadsheet, or its user, puts for a value that is missing or mangled.
pub(crate) fn is_sheet_error(field: &str) -> bool {
    let error = regex!(
        "(?i-u)^(?:#?n/a|n\\.a\\.|#(?:ref|value|name|div/0|num|null)[!?]\
         |err:[0-9]+|[0-9.]+e\\+[0-9]+)$"
    );
    error.is_match(field)
}

/// A spreadsheet's row, in which an empty field is a blank.
fn delimited(symbols: &[char], shape: Shape) -> Option<Vec<Word>> {
    if symbols.iter().any(|&symbol| "[](){}".contains(symbol)) {
        return None;
    }
    let count = |delimiter: &char| symbols.iter().filter(|&symbol| symbol == delimiter).count();
    let delimiter = ['\t', ';', ','].into_iter().max_by_key(count)?;
    if count(&delimiter) < 2 {
        return None;
    }
    let fields = fields(&pieces(symbols, |symbol| symbol == delimiter), shape)?;
    // Where every cell is written out, empty fields around them are margins.
    let runs: Vec<&[Word]> = fields
        .split(|field| field.text.is_empty())
        .filter(|run| !run.is_empty())
        .collect();
    if let [run] = runs[..]
        && [shape.side(), shape.cells()].contains(&run.len())
        && has_blank(run)
    {
        return Some(run.to_vec());
    }
    Some(fields)
}

fn has_blank(words: &[Word]) -> bool {
    words
        .iter()
        .any(|word| matches!(word.text.as_str(), "0" | "."))
}

/// A row with a bar between boxes or between cells. What stands outside the frame is a label.
fn barred(symbols: &[char], shape: Shape) -> Option<Vec<Word>> {
    let all = pieces(symbols, is_bar);
    let inside = inside_frame(&all, shape);
    if inside.len() == shape.side() {
        return fields(inside, shape);
    }
    let mut words = Vec::new();
    for piece in inside {
        words.extend(spaced(piece.symbols, piece.column));
    }
    let is_short = words.iter().map(Word::length).sum::<usize>() < shape.side();
    let has_piece_for_each_box = inside.len() == shape.box_height();
    if is_short
        && has_piece_for_each_box
        && let Some(cells) = by_position(inside, shape)
    {
        return Some(cells);
    }
    Some(words)
}

/// The pieces between a row's bars, less those outside its frame.
fn inside_frame<'a>(all: &'a [Piece<'a>], shape: Shape) -> &'a [Piece<'a>] {
    let count = all.len();
    // At 4×4, a bar between the cells makes as many pieces as a frame around the boxes.
    let is_one_cell = |piece: &Piece| piece.width() <= 1 && piece.symbols.len() <= 3;
    if count == shape.side() && all.iter().all(is_one_cell) {
        return all;
    }
    let boxes = shape.box_height();
    let first = all[0].width();
    let last = all[count - 1].width();
    if [boxes + 2, shape.side() + 2].contains(&count) && first <= 2 && last <= 2 {
        &all[1..count - 1]
    } else if count == boxes + 1 && first <= 2 && last > first {
        &all[1..]
    } else {
        all
    }
}

/// Boxes in which a space is a blank, so that only its position tells which cell a digit is in.
fn by_position(boxes: &[Piece], shape: Shape) -> Option<Vec<Word>> {
    let cells = shape.box_width();
    let width = boxes[0].symbols.len();
    // How far apart the cells are. Unless they touch, a space stands before the first.
    let pitch = match width {
        _ if width == cells => 1,
        _ if width == 2 * cells + 1 => 2,
        _ if width == 3 * cells => 3,
        _ if width == 4 * cells - 1 => 4,
        _ => return None,
    };
    let margin = if pitch == 1 { 0 } else { 1 };
    let mut words = Vec::new();
    for piece in boxes {
        if piece.symbols.len() != width {
            return None;
        }
        for (offset, &symbol) in piece.symbols.iter().enumerate() {
            let symbol = if symbol.is_whitespace() { ' ' } else { symbol };
            if offset % pitch == margin {
                words.push(Word {
                    text: symbol.to_string(),
                    column: piece.column + offset,
                });
            } else if symbol != ' ' {
                return None;
            }
        }
    }
    Some(words)
}
