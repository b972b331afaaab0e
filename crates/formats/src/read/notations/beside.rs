//! Text beside a one-line puzzle that changes the puzzle. It is read or refused, and never taken
//! for a label.

use std::collections::HashSet;

use regex::regex;
use sudonet_grid::Shape;

use crate::read::puzzle::fault::Fault;
use crate::read::puzzle::named::{Named, split_remark};
use crate::read::puzzle::parsed::Parsed;
use crate::read::puzzle::prose;
use crate::symbols::is_large;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Candidate {
    cell: usize,
    digit: u8,
}

type Candidates = HashSet<Candidate>;

/// The rest of a puzzle's line.
#[derive(Default)]
pub(crate) struct Beside {
    pub before: String,
    pub after: String,
}

impl Beside {
    /// Takes out another grid on the line, and leaves a line break in its place.
    pub(crate) fn cut_out(&mut self, grid: &str) {
        self.before = self.before.replacen(grid, "\n", 1);
        self.after = self.after.replacen(grid, "\n", 1);
    }

    /// Applies the deletions that it lists, and returns the text that is left for a label.
    pub(crate) fn apply(&self, parsed: &mut Parsed) -> Result<Self, Fault> {
        let shape = parsed.shape();
        let (after, remark) = split_remark(&self.after);
        let mut rest = Self::default();
        let mut deleted = Candidates::new();
        if regex!("^ *:[0-9]{4,5}(?:-[0-9a-z]+)?:[^:]*:$").is_match(&self.before) {
            // A line of HoDoKu's library. Its other fields describe the next step, and are no
            // label.
            if let Some(found) = regex!("^:([^:]*)").captures(after) {
                deleted = hodoku_deletions(&found[1], shape)?;
            }
        } else {
            rest.before = self.before.clone();
            rest.after = take_listed_deletions(after, parsed, &mut deleted)?.to_owned();
        }
        if !is_large(shape) {
            take_named_deletions(&mut rest.before, shape, &mut deleted)?;
            take_named_deletions(&mut rest.after, shape, &mut deleted)?;
        }
        note(&rest.before, parsed)?;
        note(&rest.after, parsed)?;
        if !deleted.is_empty() {
            parsed.keep_marks(|cell, digit| !deleted.contains(&Candidate { cell, digit }));
        }
        rest.after += remark;
        Ok(rest)
    }
}

/// Reads a list such as `:416 516` at the start of a text, and returns the text after it.
fn take_listed_deletions<'a>(
    text: &'a str,
    parsed: &Parsed,
    deleted: &mut Candidates,
) -> Result<&'a str, Fault> {
    let list = regex!(
        "^ *:([ ,]*(?:[0-9]+[ ,]+)*[1-9]{3}(?:[ ,]+[0-9a-zA-Z]*[0-9][^ ,:]*)*)\
         (?:[ \t,]|:?$|:[ :0-9])"
    );
    let Some(found) = list.captures(text) else {
        return Ok(text);
    };
    let listed = hodoku_deletions(&found[1], parsed.shape())?;
    // A number after a colon is an id if it points at a clue.
    if !are_in_open_cells(&listed, parsed) {
        return Ok(text);
    }
    deleted.extend(listed);
    Ok(&text[found[0].len()..])
}

/// HoDoKu's `416 516`: each word is a digit, a row and a column.
fn hodoku_deletions(list: &str, shape: Shape) -> Result<Candidates, Fault> {
    let mut deleted = Candidates::new();
    for word in list.split([' ', ',']).filter(|word| !word.is_empty()) {
        if word.len() != 3 || !word.bytes().all(|byte| byte.is_ascii_digit()) {
            let cause = format!("the deletion '{word:.30}' is not a digit, a row and a column");
            return Err(Fault::new(cause));
        }
        deleted.extend(candidates(
            word,
            &word[1..2],
            &word[2..],
            &word[..1],
            shape,
        )?);
    }
    Ok(deleted)
}

/// Takes each `r1c6<>4`, or `r12c6<>45` for several, out of a text.
fn take_named_deletions(
    text: &mut String,
    shape: Shape,
    deleted: &mut Candidates,
) -> Result<(), Fault> {
    let deletion =
        regex!("[rR]([1-9]+)[cC]([1-9]+) *(?:<>|!=|≠) *([1-9]+(?:[,/][1-9])*)(?-u:\\b)[,;]?");
    if !deletion.is_match(text) {
        return Ok(());
    }
    for found in deletion.captures_iter(text) {
        let (written, [rows, columns, digits]) = found.extract();
        deleted.extend(candidates(written, rows, columns, digits, shape)?);
    }
    // In `r1c2,r3c4<>5`, the first cell would be left behind.
    let two_cells = regex!("[rR][0-9]+[cC][0-9]+[ ,&]+[rR][0-9]+[cC][0-9]+ *(?:<>|!=|≠)");
    if let Some(found) = two_cells.find(text) {
        let cause = format!("'{}' lists cells; give each its own <>", found.as_str());
        return Err(Fault::new(cause));
    }
    *text = deletion.replace_all(text, "").into_owned();
    Ok(())
}

/// Each of the digits in each of the rows and columns. `written` is the whole deletion.
fn candidates(
    written: &str,
    rows: &str,
    columns: &str,
    digits: &str,
    shape: Shape,
) -> Result<Candidates, Fault> {
    let fault = || {
        Fault::new(format!(
            "the deletion '{written:.30}' names no candidate of this grid"
        ))
    };
    let numbers = |text: &str| -> Result<Vec<u8>, Fault> {
        let symbols = text.chars().filter(char::is_ascii_digit);
        symbols
            .map(|symbol| shape.digit(symbol).ok_or_else(fault))
            .collect()
    };
    // No real deletion is this long, and the three loops below must stay short.
    if written.len() >= 40 {
        return Err(fault());
    }
    let rows = numbers(rows)?;
    let columns = numbers(columns)?;
    let digits = numbers(digits)?;
    let mut found = Candidates::new();
    for &row in &rows {
        for &column in &columns {
            let cell = usize::from(row - 1) * shape.side() + usize::from(column - 1);
            for &digit in &digits {
                found.insert(Candidate { cell, digit });
            }
        }
    }
    Ok(found)
}

fn are_in_open_cells(candidates: &Candidates, parsed: &Parsed) -> bool {
    let clues = parsed.clues().cells();
    candidates
        .iter()
        .all(|candidate| clues[candidate.cell] == 0)
}

/// Refuses text that may still change the puzzle, and notes what any other says about its rules.
fn note(text: &str, parsed: &mut Parsed) -> Result<(), Fault> {
    if let Some(fault) = prose::claim(text) {
        return Err(fault);
    }
    if has_mark_for_each_cell(text, parsed.shape()) {
        return Err(Fault::new(
            "the line has a second field of cells; marks are read as one character a candidate",
        ));
    }
    if may_be_deletions(text, parsed) {
        return Err(Fault::new(
            "the numbers beside the puzzle may be deletions; \
             put ':' before them if so, or else '#'",
        ));
    }
    match Named::in_link(text.trim()) {
        Some(named) if text.contains("://") => parsed.notes.name(named),
        _ => parsed.notes.title(text),
    }
    Ok(())
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|symbol: char| !symbol.is_alphanumeric())
}

fn numbers(text: &str) -> impl Iterator<Item = &str> {
    words(text).filter(|word| word.starts_with(char::is_numeric))
}

fn has_mark_for_each_cell(text: &str, shape: Shape) -> bool {
    let is_map =
        |word: &str| word.len() == shape.cells().max(36) && word.chars().all(char::is_alphabetic);
    words(text).any(is_map) || numbers(text).count() >= shape.cells()
}

/// Whether a text is HoDoKu's deletions, but for the colon that would prove it.
fn may_be_deletions(text: &str, parsed: &Parsed) -> bool {
    let triples = regex!("^[ \t,;:|]*[1-9]{3}(?: +[1-9]{3})+(?:[ \t,;:|][^0-9]*)?$");
    let is_open = |word: &str| {
        hodoku_deletions(word, parsed.shape()).is_ok_and(|named| are_in_open_cells(&named, parsed))
    };
    triples.is_match(text) && numbers(text).all(is_open)
}
