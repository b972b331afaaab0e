//! Text beside a puzzle that changes the puzzle. It is read or refused, and never taken for a label.

use std::collections::HashSet;

use regex::regex;
use sudonet_grid::Shape;

use super::cells::is_large;
use super::draft::Fault;
use super::parsed::Parsed;
use super::variant::fpuzzles;

/// Each is a cell and a digit.
type Candidates = HashSet<(usize, u8)>;

/// How a variant's name starts, its kind of constraint, and how a user gives that.
const NAMES: &[(&str, &str, Option<&str>)] = &[
    (
        "antiknight",
        "anti-knight",
        Some("give --variant anti-knight"),
    ),
    ("antiking", "anti-king", Some("give --variant anti-king")),
    (
        "nonconsecutive",
        "non-consecutive",
        Some("give --variant non-consecutive"),
    ),
    ("windoku", "windoku", Some("give --variant windoku")),
    ("hyper", "windoku", Some("give --variant windoku")),
    ("disjoint", "disjoint", Some("give --variant disjoint")),
    ("diagonal", "diagonal", Some("give --variant diagonal")),
    ("xsudoku", "diagonal", Some("give --variant diagonal")),
    ("sudokux", "diagonal", Some("give --variant diagonal")),
    ("jigsaw", "jigsaw", Some("give its regions with --regions")),
    (
        "irregular",
        "jigsaw",
        Some("give its regions with --regions"),
    ),
    (
        "killer",
        "killer",
        Some("its cages must come in f-puzzles' JSON, a Solo id or a killer string"),
    ),
    ("thermo", "thermometer", IN_FPUZZLES),
    ("kropki", "kropki", IN_FPUZZLES),
    ("palindrome", "palindrome", IN_FPUZZLES),
    ("whisper", "whispers", IN_FPUZZLES),
    ("xv", "xv", IN_FPUZZLES),
    ("oddeven", "odd-even", IN_FPUZZLES),
    ("extraregion", "extra-region", IN_FPUZZLES),
    ("arrow", "arrow", None),
    ("sandwich", "sandwich", None),
    ("samurai", "samurai", None),
];
const IN_FPUZZLES: Option<&str> = Some("its constraints must come in f-puzzles' JSON or link");

/// A variant that text beside a puzzle names. The puzzle is refused unless it has that kind of constraint.
#[derive(Clone)]
pub(super) struct Named {
    name: String,
    pub kind: String,
    advice: Option<&'static str>,
}

impl Named {
    pub(super) fn in_text(text: &str) -> Option<Self> {
        // Only a variant's name, or one with `sudoku`. `killer` alone may be a level.
        let variant = regex!(
            "(?i-u)^[ \t,;:|(\\[]*(?:anti[-_ ]?(?:knight|king)|non[-_ ]?consecutive|windoku|jigsaw|kropki|thermo\
             |diagonals?)(?: [0-9]+)?[ \t,;:|)\\]]*$|\\b(?:sudoku[-_ ]?x|(?:x|hyper|killer|arrow|sandwich\
             |samurai|irregular|jigsaw|diagonal|anti[-_ ]?(?:knight|king)|non[-_ ]?consecutive|thermo|kropki|xv)\
             [-_ ]?sudoku)\\b"
        );
        Self::called(variant.find(split_remark(text).0)?.as_str())
    }

    fn called(name: &str) -> Option<Self> {
        if name.starts_with("box-") {
            return Some(Self {
                name: name.to_owned(),
                kind: name.to_owned(),
                advice: Some("give that --box"),
            });
        }
        let name = name.trim_matches(|symbol: char| !symbol.is_alphabetic());
        let letters = name.to_lowercase().replace(['-', '_', ' '], "");
        let is_name = |&&(start, kind, _): &&(&str, &str, _)| {
            letters == kind.replace('-', "")
                || letters
                    .strip_prefix(start)
                    .is_some_and(|rest| matches!(rest, "" | "s" | "sudoku"))
        };
        let &(_, kind, advice) = NAMES.iter().find(is_name)?;
        Some(Self {
            name: name.to_owned(),
            kind: kind.to_owned(),
            advice,
        })
    }

    pub(super) fn fault(&self) -> Fault {
        let what = self
            .advice
            .map_or("a rule that sudonet lacks".to_owned(), |advice| {
                format!("a variant, so {advice}")
            });
        Fault::new(format!(
            "'{:.40}' names {what}; if it is only a remark, put '# ' before it",
            self.name
        ))
    }
}

/// Text, and the remark that a `#` opens in it.
fn split_remark(text: &str) -> (&str, &str) {
    text.split_at(
        text.find(" #")
            .or(text.find("\t#"))
            .or(text.find("# "))
            .unwrap_or(text.len()),
    )
}

/// The fault of text that opens by saying what a cell holds or cannot hold. Further in, that is prose.
pub(super) fn claim(text: &str) -> Option<Fault> {
    let claim = regex!(
        "(?i-u)^[ \t,;:|(\\[]*(?:(?:-|no |not )[0-9]+(?: in | at |@| )?r[0-9]+c[0-9]+\
         |[a-z][0-9]+ *<> *[0-9]+|r[0-9]+c[0-9]+ *(?:=|<>|!=|-|#|is not) *[0-9]+\
         |(?:del|deleted|deletions|removed|elim[a-z]*)[ :=]+[1-9]{3}\\b)"
    );
    let found = claim.find(text)?.as_str().trim();
    Some(Fault::new(format!(
        "'{found:.40}' changes a puzzle; a deletion goes after a one-line puzzle, as r1c6<>4, and a remark after '# '"
    )))
}

/// Takes note of a column or a key that names a variant, and refuses one that holds deletions or constraints.
pub(super) fn with_field(mut parsed: Parsed, name: &str, value: &str) -> Result<Parsed, Fault> {
    let unread = regex!(
        "(?i-u)^(?:(?:deleted|deletions|eliminated|eliminations|removed)[-_ ]?(?:candidates|marks)?\
         |(?:killer[-_ ]?)?cages|killercage|thermo(?:meter)?s?|arrows?)$"
    );
    let switch = regex!("(?i-u)^(?:diagonals?|anti[-_ ]?(?:knight|king)|non[-_ ]?consecutive)$");
    match name {
        _ if matches!(
            value,
            "" | "0" | "no" | "false" | "FALSE" | "null" | "[]" | "{}"
        ) => {}
        _ if unread.is_match(name) => {
            return Err(Fault::new(format!(
                "the field '{name}' changes the puzzle, and sudonet does not read it"
            )));
        }
        _ if switch.is_match(name) => parsed.named.extend(Named::called(name)),
        _ if name.eq_ignore_ascii_case("variant") => parsed
            .named
            .extend(value.split(',').filter_map(Named::called)),
        _ if fpuzzles::is_rule(name, value)
            && (value.starts_with("[{") || name.ends_with(['+', '-'])) =>
        {
            return Err(Fault::new(format!(
                "the field '{name}' changes the puzzle, and is read only in f-puzzles' JSON"
            )));
        }
        _ if regex!("(?i-u)^(?:type|kind|rules|constraints)$").is_match(name) => {
            parsed.named.extend(Named::in_text(value))
        }
        _ => {}
    }
    Ok(parsed)
}

/// Applies the deletions before and after a one-line puzzle, and returns the text that is left for its label.
pub(super) fn apply(parsed: &mut Parsed, before: &str, after: &str) -> Result<[String; 2], Fault> {
    let (shape, is_library) = (
        parsed.shape(),
        regex!("^ *:[0-9]{4}(?:-[0-9a-z]+)?:[^:]*:$").is_match(before),
    );
    let (after, remark) = split_remark(after);
    let (mut deleted, mut rest_of_line) = hodoku_deletions(after, is_library, shape)?;
    // A number after a colon is an id if it points at a clue.
    if !is_library
        && deleted
            .iter()
            .any(|&(cell, _)| parsed.clues().cells()[cell] != 0)
    {
        (deleted, rest_of_line) = (Candidates::new(), after);
    }
    // The other fields of a library line describe the next step, not the position.
    let mut rest = if is_library {
        Default::default()
    } else {
        [before, rest_of_line].map(str::to_owned)
    };
    // `r1c6<>4`, or `r12c6<>45` for several.
    let deletion =
        regex!("[rR]([1-9]+)[cC]([1-9]+) *(?:<>|!=|≠) *([1-9]+(?:[,/][1-9])*)(?-u:\\b)[,;]?");
    for text in rest
        .iter_mut()
        .filter(|text| !is_large(shape) && deletion.is_match(text))
    {
        for (whole, [rows, columns, digits]) in
            deletion.captures_iter(text).map(|found| found.extract())
        {
            deleted.extend(candidates(whole, rows, columns, digits, shape)?);
        }
        // In `r1c2,r3c4<>5`, the first cell would be left behind.
        if let Some(found) =
            regex!("[rR][0-9]+[cC][0-9]+[ ,&]+[rR][0-9]+[cC][0-9]+ *(?:<>|!=|≠)").find(text)
        {
            return Err(Fault::new(format!(
                "'{}' lists cells; give each its own <>",
                found.as_str()
            )));
        }
        *text = deletion.replace_all(text, "").into_owned();
    }
    if let Some(fault) = rest
        .iter()
        .find_map(|text| claim(text).or(field(text, parsed)))
    {
        return Err(fault);
    }
    parsed
        .named
        .extend(rest.iter().filter_map(|text| Named::in_text(text)));
    if !deleted.is_empty() {
        parsed.keep_marks(|cell, digit| !deleted.contains(&(cell, digit)));
    }
    rest[1] += remark;
    Ok(rest)
}

/// HoDoKu's `:416 516`, each a digit, a row and a column, and the text after them.
fn hodoku_deletions(
    after: &str,
    is_library: bool,
    shape: Shape,
) -> Result<(Candidates, &str), Fault> {
    let list = regex!(
        "^ *:([ ,]*(?:[0-9]+[ ,]+)*[1-9]{3}(?:[ ,]+[0-9a-zA-Z]*[0-9][^ ,:]*)*)(?:[ \t,]|:?$|:[ :0-9])"
    );
    let Some(found) = if is_library {
        regex!("^:([^:]*)")
    } else {
        list
    }
    .captures(after) else {
        return Ok((Candidates::new(), after));
    };
    let mut deleted = Candidates::new();
    for word in found[1].split([' ', ',']).filter(|word| !word.is_empty()) {
        if word.len() != 3 || !word.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(Fault::new(format!(
                "the deletion '{word:.30}' is not a digit, a row and a column"
            )));
        }
        deleted.extend(candidates(
            word,
            &word[1..2],
            &word[2..],
            &word[..1],
            shape,
        )?);
    }
    Ok((deleted, &after[found[0].len()..]))
}

/// Each of the digits in each of the rows and columns.
fn candidates(
    whole: &str,
    rows: &str,
    columns: &str,
    digits: &str,
    shape: Shape,
) -> Result<Candidates, Fault> {
    let numbers = |text: &str| -> Option<Vec<u8>> {
        text.chars()
            .filter(char::is_ascii_digit)
            .map(|symbol| shape.digit(symbol))
            .collect()
    };
    let (Some(rows), Some(columns), Some(digits), ..40) = (
        numbers(rows),
        numbers(columns),
        numbers(digits),
        whole.len(),
    ) else {
        return Err(Fault::new(format!(
            "the deletion '{whole:.30}' names no candidate of this grid"
        )));
    };
    let cell = |row: u8, column: u8| usize::from(row - 1) * shape.side() + usize::from(column - 1);
    let cells = rows
        .iter()
        .flat_map(|&row| columns.iter().map(move |&column| cell(row, column)));
    Ok(cells
        .flat_map(|cell| digits.iter().map(move |&digit| (cell, digit)))
        .collect())
}

/// The fault of text that has something for every cell, or is deletions without the colon that would prove it.
fn field(text: &str, parsed: &Parsed) -> Option<Fault> {
    let triples = regex!("^[ \t,;:|]*[1-9]{3}(?: +[1-9]{3})+(?:[ \t,;:|][^0-9]*)?$");
    let (shape, words) = (
        parsed.shape(),
        text.split(|symbol: char| !symbol.is_alphanumeric()),
    );
    let is_map =
        |word: &str| word.len() == shape.cells().max(36) && word.chars().all(char::is_alphabetic);
    let mut numbers = words
        .clone()
        .filter(|word| word.starts_with(char::is_numeric));
    let is_open = |word: &str| {
        let named = candidates(word, &word[1..2], &word[2..], &word[..1], shape);
        named.is_ok_and(|named| {
            named
                .iter()
                .all(|&(cell, _)| parsed.clues().cells()[cell] == 0)
        })
    };
    if words.clone().any(is_map) || numbers.clone().count() >= shape.cells() {
        return Some(Fault::new(
            "the line has a second field of cells; marks are read as one character a candidate",
        ));
    }
    (triples.is_match(text) && numbers.all(is_open))
        .then(|| Fault::new("the numbers beside the puzzle may be deletions; put ':' before them if so, or else '#'"))
}
