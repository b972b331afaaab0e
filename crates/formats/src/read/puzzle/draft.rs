//! A record that later lines may still add to.

use std::collections::VecDeque;
use std::mem;

use super::fault::Fault;
use super::notes::Notes;
use super::parsed::Parsed;

/// Finished records that the reader has yet to yield.
pub(crate) type Drafts = VecDeque<Draft>;

pub(crate) struct Draft {
    pub line: u64,
    pub label: Option<String>,
    pub puzzle: Result<Parsed, Fault>,
    pub solution: Option<Result<Parsed, Fault>>,
}

impl Draft {
    pub(crate) fn new(line: u64, puzzle: Result<Parsed, Fault>) -> Self {
        Self {
            line,
            label: None,
            puzzle,
            solution: None,
        }
    }

    /// A record whose notation has its own title, which a line above does not replace.
    pub(crate) fn self_titled(line: u64, mut puzzle: Result<Parsed, Fault>) -> Self {
        let label = puzzle.as_mut().ok().and_then(|parsed| parsed.title.take());
        Self {
            label,
            ..Self::new(line, puzzle)
        }
    }

    pub(crate) fn invalid(line: u64, cause: impl Into<String>) -> Self {
        Self::new(line, Err(Fault::new(cause)))
    }

    /// Takes what the text or fields around it say.
    pub(crate) fn note(&mut self, notes: &Notes) {
        match (&mut self.puzzle, &notes.fault) {
            (Ok(parsed), _) => parsed.notes.extend(notes),
            // A killer's grid of sums is no sudoku, and its map of cages says why.
            (Err(fault), Some(cause)) => *fault = cause.clone(),
            (Err(_), None) => {}
        }
    }

    /// If what was taken for the puzzle is the solution of another field, makes that field the
    /// puzzle.
    pub(crate) fn prefer_unsolved(&mut self, fields: impl Iterator<Item = Result<Parsed, Fault>>) {
        let Ok(full) = &mut self.puzzle else {
            return;
        };
        if !full.is_full() {
            return;
        }
        for field in fields.flatten() {
            if !field.is_full() && field.is_solved_by(full.clues()) {
                let solution = mem::replace(full, field);
                self.solution.get_or_insert(Ok(solution));
                return;
            }
        }
    }
}
