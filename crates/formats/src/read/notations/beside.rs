//! Text beside a puzzle that changes the puzzle. It is read or refused, and never taken for a label.

use std::collections::HashSet;

use regex::regex;
use sudonet_grid::Shape;

use crate::read::puzzle::fault::Fault;
use crate::read::puzzle::named::{Named, split_remark};
use crate::read::puzzle::parsed::Parsed;
use crate::read::puzzle::prose::claim;
use crate::symbols::is_large;

/// Each is a cell and a digit.
type Candidates = HashSet<(usize, u8)>;

/// Applies the deletions before and after a one-line puzzle, and returns the text that is left for its label.
pub(crate) fn apply(parsed: &mut Parsed, before: &str, after: &str) -> Result<[String; 2], Fault> {
    let (shape, is_library) = (
        parsed.shape(),
        regex!("^ *:[0-9]{4,5}(?:-[0-9a-z]+)?:[^:]*:$").is_match(before),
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
    for text in &rest {
        match Named::in_link(text.trim()) {
            Some(named) if text.contains("://") => parsed.notes.name(named),
            _ => parsed.notes.title(text),
        }
    }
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
