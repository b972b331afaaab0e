//! Turns a draft into the record that the reader yields.

use sudonet_grid::Grid;

use super::admission::Admission;
use super::draft::Draft;
use super::fault::{Fault, counted};
use super::parsed::Parsed;
use crate::ReadOptions;
use crate::read::limits;
use crate::record::{Extras, Invalid, Record, Source, Warning};
use crate::symbols::{Symbols, is_large};

impl Draft {
    pub(crate) fn finish(
        mut self,
        input: &Source,
        options: ReadOptions,
        admission: &Admission,
    ) -> Record {
        let source = input.at(self.line);
        let mut extras = Extras::default();
        if let Ok(parsed) = &mut self.puzzle {
            if let Some(claim) = parsed.solution.take() {
                self.solution.get_or_insert(*claim);
            }
            // Editors write a solution of blanks until they have one.
            if matches!(&self.solution, Some(Ok(claim)) if claim.clues().filled().next().is_none())
            {
                self.solution = None;
            }
            if is_large(parsed.shape()) {
                let claim = self.solution.as_ref().and_then(|claim| claim.as_ref().ok());
                extras.symbols = settle_symbols(parsed, claim, options.symbols);
            }
            extras.position = parsed.position.take();
            for kind in parsed.warnings.drain(..) {
                let source = source.clone();
                extras.warnings.push(Warning { source, kind });
            }
            self.label = self.label.or(parsed.title.take());
        }

        let puzzle = match self.puzzle.and_then(|parsed| admission.admit(parsed)) {
            Ok(parsed) => {
                extras.unread = parsed.notes.unread;
                extras.named_rules = parsed.named_rules;
                if options.keeps_fpuzzles {
                    extras.fpuzzles = parsed.fpuzzles;
                }
                Ok(parsed.puzzle)
            }
            Err(fault) => Err(placed(fault, &source)),
        };
        let mut solution = None;
        match self.solution.map(full_grid) {
            Some(Ok(grid)) => solution = Some(grid),
            Some(Err(fault)) => extras.bad_solution = Some(placed(fault, &source)),
            None => {}
        }
        let has_extras = extras != Extras::default();
        Record {
            source,
            label: self.label.as_deref().and_then(tidy_label),
            puzzle,
            solution,
            extras: has_extras.then(|| Box::new(extras)),
        }
    }
}

/// Settles which symbols a large puzzle is written in, and returns those for its results.
/// `asked` is the symbols that the caller wants results in, if any.
fn settle_symbols(
    parsed: &mut Parsed,
    solution: Option<&Parsed>,
    asked: Option<Symbols>,
) -> Symbols {
    // A solution shows every symbol, so it settles what the clues leave in doubt.
    let claimed = solution.map(|solution| solution.symbols);
    if let Some(symbols) = claimed.or(asked) {
        parsed.reread(symbols);
    }
    match asked {
        Some(asked) => asked,
        // Scripts count on one character a cell, so numbers are written only on request.
        None if parsed.symbols == Symbols::Numbers => Symbols::Usual,
        None => parsed.symbols,
    }
}

/// A fault at its own line, or else at the start of its record.
fn placed(fault: Fault, start: &Source) -> Invalid {
    let line = fault.line.unwrap_or(start.line());
    Invalid::new(start.at(line), fault.column, fault.into_complaint())
}

fn tidy_label(label: &str) -> Option<String> {
    let label: String = label.trim().chars().take(limits::LABEL).collect();
    if label.is_empty() { None } else { Some(label) }
}

/// The grid of a claimed solution. Its faults are reworded, since it was read as a puzzle.
fn full_grid(claim: Result<Parsed, Fault>) -> Result<Grid, Fault> {
    let claim = claim.map_err(Fault::in_claimed_solution)?;
    match claim.shape().cells() - claim.clues().filled().count() {
        0 => Ok(claim.clues().clone()),
        open => Err(Fault::new(format!(
            "the claimed solution leaves {} open",
            counted(open, "cell")
        ))),
    }
}
