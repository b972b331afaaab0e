//! Settles a puzzle's rules: its own, and those that the caller adds to every puzzle.

use std::mem;

use sudonet_grid::{Constraint, Puzzle, Shape, Variant, VariantError};

use super::fault::Fault;
use super::notes::TEXT;
use super::parsed::{Parsed, checked_variant};
use crate::clue::Clue;

/// What the caller has said about every puzzle of an input.
pub(crate) struct Admission {
    shape: Shape,
    /// The rules that every puzzle gets.
    added: Vec<Constraint>,
    /// Those rules as one variant, which all plain puzzles of the reader's shape share.
    shared: Result<Variant, VariantError>,
    /// The unread parts to pass over, as `--ignore` names them.
    pub ignore: Vec<String>,
}

impl Admission {
    pub(crate) fn new(shape: Shape, added: &[Constraint]) -> Self {
        Self {
            shape,
            added: added.to_vec(),
            shared: Variant::new(shape, added.to_vec()),
            ignore: Vec::new(),
        }
    }

    /// Whether a plain puzzle goes through as it is.
    #[inline]
    pub(crate) fn adds_nothing(&self) -> bool {
        self.added.is_empty()
    }

    /// Gives a puzzle all its rules, or refuses it if it lacks one that it is said to have.
    pub(crate) fn admit(&self, mut parsed: Parsed) -> Result<Parsed, Fault> {
        if let Some(fault) = parsed.notes.fault.take() {
            return Err(fault);
        }
        let regions = parsed.notes.regions.take();
        parsed.puzzle = self.with_all_rules(parsed.puzzle, regions, &parsed.named_rules)?;
        check_named_variants(&mut parsed)?;
        for part in &mut parsed.notes.unread {
            part.is_ignored = self.ignore.iter().any(|value| part.is_covered_by(value));
        }
        Ok(parsed)
    }

    /// The puzzle under its own rules, the regions of a map beside it, and the added rules.
    fn with_all_rules(
        &self,
        puzzle: Puzzle,
        regions: Option<Constraint>,
        clues: &[Clue],
    ) -> Result<Puzzle, Fault> {
        let mut rules = Vec::new();
        if let Some(variant) = puzzle.variant() {
            rules.extend_from_slice(variant.constraints());
        }
        // Checking a variant builds all its diagrams, so one that gains nothing is kept.
        if !rules.is_empty() && regions.is_none() && self.adds_nothing() {
            return Ok(puzzle);
        }
        rules.extend(regions);

        let shape = puzzle.shape();
        if rules.is_empty() && shape == self.shape {
            if self.adds_nothing() {
                return without_variant(puzzle);
            }
            return Ok(puzzle.with_variant(&self.shared.clone()?)?);
        }

        // An added map fits one size only, and the error of this attempt names both sizes.
        let adds_map = self
            .added
            .iter()
            .any(|added| matches!(added, Constraint::Regions(_)));
        if adds_map
            && shape.side() != self.shape.side()
            && let Ok(shared) = &self.shared
        {
            return Ok(puzzle.with_variant(shared)?);
        }

        rules.extend_from_slice(&self.added);
        Ok(puzzle.with_variant(&checked_variant(shape, rules, clues)?)?)
    }
}

/// Refuses a puzzle that lacks the rule of a variant that it is said to be.
fn check_named_variants(parsed: &mut Parsed) -> Result<(), Fault> {
    for named in mem::take(&mut parsed.notes.named) {
        if named.is_among(&parsed.variant_names()) {
            continue;
        }
        if !named.is_doubtful {
            return Err(named.fault());
        }
        parsed.notes.leave_unread(named.field().unwrap_or(TEXT));
    }
    Ok(())
}

fn without_variant(puzzle: Puzzle) -> Result<Puzzle, Fault> {
    if puzzle.variant().is_none() {
        return Ok(puzzle);
    }
    match puzzle.pencil_marks() {
        Some(marks) => Ok(Puzzle::from_marks(puzzle.shape(), marks)?),
        None => Ok(puzzle.clues().clone().into()),
    }
}
