//! The rules of a variant that its board does not draw, in words.

use sudonet_grid::Constraint;

use super::board::Board;
use super::canvas::{Canvas, Ink};
use super::run::Run;
use super::text;

#[derive(Default)]
pub(super) struct Notes {
    pub(super) lines: Vec<String>,
    /// The kinds of rule that are neither drawn nor listed in full.
    pub(super) missing: Vec<&'static str>,
}

impl Notes {
    /// As many as fit in this room.
    pub(super) fn fit(run: &Run, board: Option<Board>, width: usize, height: usize) -> Self {
        let mut notes = Self::default();
        notes.missing.extend(
            board
                .is_some_and(|board| board.hides_regions(run))
                .then_some("jigsaw"),
        );
        let Some(variant) = run.layout().variant() else {
            return notes;
        };
        let is_drawn = |constraint: &Constraint| match constraint {
            Constraint::Cage(cells, sum) => {
                board.is_some_and(|board| board.has_cages(run))
                    && run.cage_of[cells[0]]
                        .is_some_and(|cage| run.cages[cage] == (cells.clone(), *sum))
            }
            other => matches!(other, Constraint::Regions(_)),
        };
        let mut rules = Vec::new();
        for kind in variant.kinds() {
            let listing =
                variant.listing(|constraint| constraint.kind() == kind && !is_drawn(constraint));
            rules.extend(listing.into_iter().map(|rule| (kind, rule)));
        }
        // One long list must not crowd out the rest.
        rules.sort_by_key(|(_, rule)| rule.len());
        for (kind, rule) in rules {
            let lines = text::wrap(
                &rule,
                rule.len(),
                width.saturating_sub(2),
                height - notes.lines.len(),
            );
            if lines.last().is_none_or(|last| last.ends_with('…')) && !notes.missing.contains(&kind)
            {
                notes.missing.push(kind);
            }
            let bullets = ["· "].into_iter().chain(std::iter::repeat("  "));
            notes.lines.extend(
                bullets
                    .zip(lines)
                    .map(|(bullet, line)| format!("{bullet}{line}")),
            );
        }
        notes
    }

    /// Whether they tell more than the same notes do in another room.
    pub(super) fn tell_more_than(&self, other: &Self) -> bool {
        !other.missing.is_empty()
            && (self.missing.is_empty() || self.lines.concat().len() > other.lines.concat().len())
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, x: usize, y: usize) {
        self.lines
            .iter()
            .enumerate()
            .for_each(|(row, line)| _ = canvas.write(x, y + row, line, Ink::Plain));
    }
}
