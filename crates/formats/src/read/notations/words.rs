//! Cuts a line into the words that may be cells, leaving out frames and row labels.

use regex::{Regex, regex};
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
        let line = starred.as_deref().unwrap_or(line);
        let line = line
            .find(" #")
            .or(line.find(" //"))
            .map_or(line, |comment| &line[..comment]);
        let (label, rest) = line.split_at(label_length(line, shape));
        let symbols: Vec<char> = label.chars().map(|_| ' ').chain(rest.chars()).collect();
        let label =
            (!label.is_empty()).then(|| label.trim().trim_end_matches([':', '=', '(']).to_owned());
        let columns: Vec<usize> = (0..symbols.len())
            .filter(|&column| is_bar(symbols[column]))
            .collect();
        let (bars, span) = (
            columns.len(),
            columns.last().map_or(0, |last| last - columns[0]),
        );
        let words = match bars {
            0 => delimited(&symbols, shape),
            1 => delimited(&symbols, shape).or_else(|| barred(&symbols, shape)),
            _ => barred(&symbols, shape),
        };
        Self {
            words: words.unwrap_or_else(|| spaced(&symbols, 1)),
            bars,
            span,
            label,
            remark: None,
        }
    }

    pub(crate) fn symbols(&self) -> impl Iterator<Item = char> + Clone {
        self.words.iter().flat_map(|word| word.text.chars())
    }

    /// Whether they are exactly so many cells, apart or in runs of one length.
    pub(crate) fn are_cells(&self, count: usize, shape: Shape) -> bool {
        let mut words: Vec<&str> = self.words.iter().map(|word| word.text.as_str()).collect();
        if words.len() != count
            && self
                .words
                .iter()
                .all(|word| word.length() == self.words[0].length())
        {
            words = words.into_iter().flat_map(cells::split).collect();
        }
        words.len() == count && cells::are_cells(&words, shape)
    }
}

/// A row of pencil marks with a star for each annotation that would elsewhere part words or start a comment.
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
    let with_colon = regex!(
        r"^([ \t]*(?:[a-zA-Z\x{aa}-\x{2000}\x{3040}-\x{d7ff}\x{fffd}][^:=]*|[^:= \t][^:=]?)[:=])"
    );
    let with_letter = regex!(r"^[ \t]*(?:[rR][0-9]{1,2}|([a-zA-Z]))[ |!¦│┃║]");
    let end = |pattern: &Regex| Some(pattern.captures(line)?.get(1)?.end());
    let named = || end(with_colon).filter(|&end| !line[end..].contains(&line[end - 1..end]));
    let lettered = || {
        let found = with_letter.captures(line)?;
        // A letter that completes the row is its blank.
        let is_missed =
            line.chars().filter(|&symbol| !is_separator(symbol)).count() == shape.side();
        let is_cell = |letter: char| is_cell(letter, shape) || is_large(shape) || is_missed;
        let is_label = found
            .get(1)
            .is_none_or(|letter| !letter.as_str().starts_with(is_cell));
        is_label.then(|| found[0].trim_end_matches(is_separator).len())
    };
    end(code).or_else(named).or_else(lettered).unwrap_or(0)
}

/// The words between separators. Pencil marks keep their braces.
fn spaced(symbols: &[char], first_column: usize) -> Vec<Word> {
    let mut words = Vec::new();
    let mut at = 0;
    while at < symbols.len() {
        let run = |from: usize| {
            symbols[from..]
                .iter()
                .take_while(|&&symbol| !is_separator(symbol))
                .count()
        };
        let marks = || {
            symbols[at + 1..]
                .iter()
                .take_while(|&&symbol| symbol == '/' || !is_separator(symbol))
                .count()
        };
        let braced = (symbols[at] == '{')
            .then(|| marks() + 2)
            .filter(|end| symbols.get(at + end - 1) == Some(&'}'));
        let length = braced.unwrap_or_else(|| run(at));
        if length > 0 {
            let text: String = symbols[at..at + length].iter().collect();
            words.push(Word {
                text: if is_nothing(&text) {
                    String::new()
                } else {
                    text
                },
                column: first_column + at,
            });
        }
        at += length.max(1);
    }
    words
}

/// The pieces between delimiters, each with its column.
fn pieces(symbols: &[char], is_delimiter: impl Fn(char) -> bool) -> Vec<(&[char], usize)> {
    let mut next = 1;
    let place = |piece| {
        let column = next;
        next += <[char]>::len(piece) + 1;
        (piece, column)
    };
    symbols
        .split(|&symbol| is_delimiter(symbol))
        .map(place)
        .collect()
}

fn fields(pieces: &[(&[char], usize)], shape: Shape) -> Option<Vec<Word>> {
    let field =
        |&(piece, column): &(&[char], usize)| Word::field(&String::from_iter(piece), column);
    let fields: Vec<Word> = pieces.iter().map(field).collect();
    (fields.iter().all(Word::is_one_cell) || has_bad_cells(&fields, shape)).then_some(fields)
}

/// Whether words are a row but for cells such as `#REF!`. A title has no such cell, and few digits after its words.
pub(crate) fn has_bad_cells(words: &[Word], shape: Shape) -> bool {
    let is_symbol =
        |word: &&Word| word.length() == 1 && word.text.chars().all(|symbol| is_cell(symbol, shape));
    let used = || words.iter().filter(|word| !word.text.is_empty());
    let (symbols, bad) = (
        used().filter(is_symbol).count(),
        used().filter(|word| !is_symbol(word)).count(),
    );
    let is_outweighed =
        symbols > bad || (symbols == bad && used().next().is_some_and(|first| is_symbol(&first)));
    let has_error = used().any(|word| is_sheet_error(&word.text));
    (shape.side()..2 * shape.side()).contains(&words.len())
        && bad > 0
        && (is_outweighed || has_error)
}

/// Whether a field is what a spreadsheet, or its user, puts for a value that is missing or mangled.
pub(crate) fn is_sheet_error(field: &str) -> bool {
    regex!(r"(?i-u)^(?:#?n/a|n\.a\.|#(?:ref|value|name|div/0|num|null)[!?]|err:[0-9]+|[0-9.]+e\+[0-9]+)$")
        .is_match(field)
}

/// A spreadsheet's row, in which an empty field is a blank.
fn delimited(symbols: &[char], shape: Shape) -> Option<Vec<Word>> {
    if symbols
        .iter()
        .any(|symbol| matches!(symbol, '[' | ']' | '(' | ')' | '{' | '}'))
    {
        return None;
    }
    let count = |delimiter: &char| symbols.iter().filter(|&symbol| symbol == delimiter).count();
    let delimiter = ['\t', ';', ',']
        .into_iter()
        .max_by_key(count)
        .filter(|delimiter| count(delimiter) >= 2)?;
    let fields = fields(&pieces(symbols, |symbol| symbol == delimiter), shape)?;
    // Where every cell is written out, empty fields around them are margins.
    let mut runs = fields
        .split(|field| field.text.is_empty())
        .filter(|run| !run.is_empty());
    match (runs.next(), runs.next()) {
        (Some(run), None)
            if [shape.side(), shape.cells()].contains(&run.len()) && has_blank(run) =>
        {
            Some(run.to_vec())
        }
        _ => Some(fields),
    }
}

fn has_blank(words: &[Word]) -> bool {
    words
        .iter()
        .any(|word| matches!(word.text.as_str(), "0" | "."))
}

/// A row with a bar between boxes or between cells. What stands outside the frame is a label.
fn barred(symbols: &[char], shape: Shape) -> Option<Vec<Word>> {
    let (side, stacks) = (shape.side(), shape.box_height());
    let all = pieces(symbols, is_bar);
    let width = |piece: &(&[char], usize)| {
        piece
            .0
            .iter()
            .filter(|symbol| !symbol.is_whitespace())
            .count()
    };
    let (first, last) = (width(&all[0]), width(&all[all.len() - 1]));
    let is_framed = [stacks + 2, side + 2].contains(&all.len()) && first <= 2 && last <= 2;
    let inside = match all.len() {
        // At 4×4, a bar between the cells makes as many pieces as a frame around the boxes.
        count
            if count == side
                && all
                    .iter()
                    .all(|piece| width(piece) <= 1 && piece.0.len() <= 3) =>
        {
            &all[..]
        }
        count if is_framed => &all[1..count - 1],
        count if count == stacks + 1 && first <= 2 && last > first => &all[1..],
        _ => &all[..],
    };
    if inside.len() == side {
        return fields(inside, shape);
    }
    let words: Vec<Word> = inside
        .iter()
        .flat_map(|&(piece, column)| spaced(piece, column))
        .collect();
    let is_short = words.iter().map(Word::length).sum::<usize>() < side;
    Some(if is_short && inside.len() == stacks {
        by_position(inside, shape).unwrap_or(words)
    } else {
        words
    })
}

/// Boxes in which a space is a blank, so that only its position tells which cell a digit is in.
fn by_position(boxes: &[(&[char], usize)], shape: Shape) -> Option<Vec<Word>> {
    let (cells, width) = (shape.box_width(), boxes[0].0.len());
    let (margin, pitch) = [
        (0, 1, cells),
        (1, 2, 2 * cells + 1),
        (1, 3, 3 * cells),
        (1, 4, 4 * cells - 1),
    ]
    .into_iter()
    .find_map(|(margin, pitch, fits)| (fits == width).then_some((margin, pitch)))?;
    let mut words = Vec::new();
    for &(piece, column) in boxes {
        if piece.len() != width {
            return None;
        }
        for (offset, &symbol) in piece.iter().enumerate() {
            let symbol = if symbol.is_whitespace() { ' ' } else { symbol };
            match offset % pitch == margin {
                true => words.push(Word {
                    text: symbol.to_string(),
                    column: column + offset,
                }),
                false if symbol == ' ' => {}
                false => return None,
            }
        }
    }
    Some(words)
}
