//! Text beside a puzzle that changes the puzzle. It is read or refused, and never taken for a label.

use std::collections::HashSet;

use sudonet_grid::Shape;

use super::Pattern;
use super::cells::is_large;
use super::draft::Fault;
use super::parsed::Parsed;

/// Each is a cell and a digit.
type Candidates = HashSet<(usize, u8)>;

/// `r1c6<>4`, or `r12c6<>45` for several.
static DELETION: Pattern = pattern!("[rR]([1-9]+)[cC]([1-9]+) *(?:<>|!=|≠) *([1-9]+(?:[,/][1-9])*)(?-u:\\b)[,;]?");

/// Text that opens by saying what a cell holds or cannot hold. Further in, that is prose.
static CLAIM: Pattern = pattern!(concat!(
    r"(?i-u)^[ \t,;:|(\[]*(?:(?:-|no |not )[0-9]+(?: in | at |@| )?r[0-9]+c[0-9]+",
    r"|[a-z][0-9]+ *<> *[0-9]+|r[0-9]+c[0-9]+ *(?:=|<>|!=|-|#|is not) *[0-9]+|(?:del|deleted|deletions|removed|elim[a-z]*)[ :=]+[1-9]{3}\b)",
));

/// Text that is only a variant's name, or that has one with `sudoku`. `killer` alone may be a level.
static VARIANT: Pattern = pattern!(concat!(
    r"(?i-u)^[ \t,;:|(\[]*(?:anti[-_ ]?(?:knight|king)|non[-_ ]?consecutive|windoku|jigsaw|kropki|thermo|diagonals?)",
    r"(?: [0-9]+)?[ \t,;:|)\]]*$|\b(?:sudoku[-_ ]?x|(?:x|hyper|killer|arrow|sandwich|irregular|jigsaw|diagonal)[-_ ]?sudoku)\b",
));

/// Text, and the remark that a `#` opens in it.
fn split_remark(text: &str) -> (&str, &str) {
    text.split_at(text.find(" #").or(text.find("\t#")).or(text.find("# ")).unwrap_or(text.len()))
}

/// The fault of text that says what a cell holds or cannot hold.
pub(super) fn claim(text: &str) -> Option<Fault> {
    let found = CLAIM.find(text)?.as_str().trim();
    Some(Fault::new(format!(
        "'{found:.40}' changes a puzzle; a deletion goes after a one-line puzzle, as r1c6<>4, and a remark after '# '"
    )))
}

/// The fault of text that names rules other than the classic ones.
pub(super) fn variant(text: &str) -> Option<Fault> {
    let found = VARIANT.find(split_remark(text).0)?.as_str().trim_matches(|symbol: char| !symbol.is_alphabetic());
    Some(Fault::new(format!("'{found}' names a rule that sudonet lacks; if it is only a remark, put '# ' before it")))
}

/// The fault of a column or a key that holds deletions or a variant's rules.
pub(super) fn named_field(name: &str, value: &str) -> Option<Fault> {
    static UNREAD: Pattern = pattern!(concat!(
        r"(?i-u)^(?:(?:deleted|deletions|eliminated|eliminations|removed)[-_ ]?(?:candidates|marks)?",
        r"|(?:killer[-_ ]?)?cages|diagonals?|anti[-_ ]?(?:knight|king)|thermo(?:meter)?s?|arrows)$",
    ));
    static RULES: Pattern = pattern!("(?i-u)^(?:variant|type|kind|rules|constraints)$");
    if UNREAD.is_match(name) && !matches!(value, "" | "0" | "no" | "false" | "FALSE" | "null" | "[]" | "{}") {
        return Some(Fault::new(format!("the field '{name}' changes the puzzle, and sudonet does not read it")));
    }
    RULES.is_match(name).then(|| variant(value))?
}

/// Applies the deletions before and after a one-line puzzle, and returns the text that is left for its label.
pub(super) fn apply(parsed: &mut Parsed, before: &str, after: &str) -> Result<[String; 2], Fault> {
    static LIBRARY: Pattern = pattern!("^ *:[0-9]{4}(?:-[0-9a-z]+)?:[^:]*:$");
    let (shape, is_library) = (parsed.shape(), LIBRARY.is_match(before));
    let (after, remark) = split_remark(after);
    let (mut deleted, mut rest_of_line) = hodoku_deletions(after, is_library, shape)?;
    // A number after a colon is an id if it points at a clue.
    if !is_library && deleted.iter().any(|&(cell, _)| parsed.clues().cells()[cell] != 0) {
        (deleted, rest_of_line) = (Candidates::new(), after);
    }
    // The other fields of a library line describe the next step, not the position.
    let mut rest = if is_library { Default::default() } else { [before, rest_of_line].map(str::to_owned) };
    for text in rest.iter_mut().filter(|text| !is_large(shape) && DELETION.is_match(text)) {
        for (whole, [rows, columns, digits]) in DELETION.captures_iter(text).map(|found| found.extract()) {
            deleted.extend(candidates(whole, rows, columns, digits, shape)?);
        }
        // In `r1c2,r3c4<>5`, the first cell would be left behind.
        static LISTED: Pattern = pattern!("[rR][0-9]+[cC][0-9]+[ ,&]+[rR][0-9]+[cC][0-9]+ *(?:<>|!=|≠)");
        if let Some(found) = LISTED.find(text) {
            return Err(Fault::new(format!("'{}' lists cells; give each its own <>", found.as_str())));
        }
        *text = DELETION.replace_all(text, "").into_owned();
    }
    if let Some(fault) = rest.iter().find_map(|text| claim(text).or_else(|| variant(text)).or(field(text, parsed))) {
        return Err(fault);
    }
    if !deleted.is_empty() {
        parsed.keep_marks(|cell, digit| !deleted.contains(&(cell, digit)))?;
    }
    rest[1] += remark;
    Ok(rest)
}

/// HoDoKu's `:416 516`, each a digit, a row and a column, and the text after them.
fn hodoku_deletions(after: &str, is_library: bool, shape: Shape) -> Result<(Candidates, &str), Fault> {
    static LIST: Pattern =
        pattern!("^ *:([ ,]*(?:[0-9]+[ ,]+)*[1-9]{3}(?:[ ,]+[0-9a-zA-Z]*[0-9][^ ,:]*)*)(?:[ \t,]|:?$|:[ :0-9])");
    static FIELD: Pattern = pattern!("^:([^:]*)");
    let Some(found) = if is_library { &FIELD } else { &LIST }.captures(after) else {
        return Ok((Candidates::new(), after));
    };
    let mut deleted = Candidates::new();
    for word in found[1].split([' ', ',']).filter(|word| !word.is_empty()) {
        if word.len() != 3 || !word.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(Fault::new(format!("the deletion '{word:.30}' is not a digit, a row and a column")));
        }
        deleted.extend(candidates(word, &word[1..2], &word[2..], &word[..1], shape)?);
    }
    Ok((deleted, &after[found[0].len()..]))
}

/// Each of the digits in each of the rows and columns.
fn candidates(whole: &str, rows: &str, columns: &str, digits: &str, shape: Shape) -> Result<Candidates, Fault> {
    let numbers = |text: &str| -> Option<Vec<u8>> {
        text.chars().filter(char::is_ascii_digit).map(|symbol| shape.digit(symbol)).collect()
    };
    let (Some(rows), Some(columns), Some(digits), ..40) =
        (numbers(rows), numbers(columns), numbers(digits), whole.len())
    else {
        return Err(Fault::new(format!("the deletion '{whole:.30}' names no candidate of this grid")));
    };
    let cell = |row: u8, column: u8| usize::from(row - 1) * shape.side() + usize::from(column - 1);
    let cells = rows.iter().flat_map(|&row| columns.iter().map(move |&column| cell(row, column)));
    Ok(cells.flat_map(|cell| digits.iter().map(move |&digit| (cell, digit))).collect())
}

/// The fault of text that has something for every cell, or is deletions without the colon that would prove it.
fn field(text: &str, parsed: &Parsed) -> Option<Fault> {
    static TRIPLES: Pattern = pattern!("^[ \t,;:|]*[1-9]{3}(?: +[1-9]{3})+(?:[ \t,;:|][^0-9]*)?$");
    let (shape, words) = (parsed.shape(), text.split(|symbol: char| !symbol.is_alphanumeric()));
    let is_map = |word: &str| word.len() == shape.cells().max(36) && word.chars().all(char::is_alphabetic);
    let mut numbers = words.clone().filter(|word| word.starts_with(char::is_numeric));
    let is_open = |word: &str| {
        let named = candidates(word, &word[1..2], &word[2..], &word[..1], shape);
        named.is_ok_and(|named| named.iter().all(|&(cell, _)| parsed.clues().cells()[cell] == 0))
    };
    if words.clone().any(is_map) || numbers.clone().count() >= shape.cells() {
        return Some(Fault::new("the line has a second field of cells; marks are read as one character a candidate"));
    }
    (TRIPLES.is_match(text) && numbers.all(is_open))
        .then(|| Fault::new("the numbers beside the puzzle may be deletions; put ':' before them if so, or else '#'"))
}
