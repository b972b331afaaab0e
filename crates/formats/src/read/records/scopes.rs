//! Passes what a document says around its puzzles on to each of them.
//!
//! In JSON and XML a rule may be stated after the list of puzzles that it holds for. So records
//! wait here until the containers around them close, or until too many wait.

use crate::read::limits;
use crate::read::puzzle::draft::{Draft, Drafts};
use crate::read::puzzle::notes::Notes;

#[derive(Default)]
pub(crate) struct Scopes {
    /// One for each open container, outermost first.
    open: Vec<Scope>,
    pub held: Drafts,
    /// How many records have been let go.
    released: usize,
}

#[derive(Default)]
struct Scope {
    notes: Notes,
    /// How many records came before it opened.
    first: usize,
}

impl Scopes {
    pub(crate) fn open(&mut self) {
        self.open.push(Scope {
            notes: Notes::default(),
            first: self.released + self.held.len(),
        });
    }

    /// Whether the container at this depth has had a record.
    pub(crate) fn has_records(&self, depth: usize) -> bool {
        self.open[depth].first < self.released + self.held.len()
    }

    /// Takes what the container at this depth says about all of its records.
    pub(crate) fn note(&mut self, depth: usize, notes: &Notes, line: u64) {
        let scope = &mut self.open[depth];
        let is_too_late = scope.first < self.released && scope.notes.is_empty();
        scope.notes.extend(notes);
        if is_too_late && !notes.is_empty() {
            let cause = "a part that may be a rule comes after the puzzles that it is about, so \
                         their results are not to be trusted; put it before them";
            self.held.push_back(Draft::invalid(line, cause));
        }
    }

    /// Closes the innermost container. Returns its notes if it had no record to give them to.
    pub(crate) fn close(&mut self) -> Option<Notes> {
        let has_records = self.has_records(self.open.len().checked_sub(1)?);
        let scope = self.open.pop()?;
        if !has_records {
            return Some(scope.notes);
        }
        scope.tell(&mut self.held, self.released);
        None
    }

    pub(crate) fn is_full(&self) -> bool {
        self.held.len() >= limits::HELD_RECORDS
    }

    /// Lets the waiting records go, with what has been said so far.
    pub(crate) fn release(&mut self, out: &mut Drafts) {
        for scope in &self.open {
            scope.tell(&mut self.held, self.released);
        }
        self.released += self.held.len();
        out.append(&mut self.held);
    }
}

impl Scope {
    fn tell(&self, held: &mut Drafts, released: usize) {
        if self.notes.is_empty() {
            return;
        }
        for draft in held.iter_mut().skip(self.first.saturating_sub(released)) {
            draft.note(&self.notes);
        }
    }
}
