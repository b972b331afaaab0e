//! The steps that constraints give by themselves.

use sudonet_grid::CandidateId;

use super::Walk;
use crate::costs;
use crate::find;
use crate::proof::Deduction;

/// A step that leads to a digit is worth this many tenths more than one that only removes marks.
const WORTH_OF_A_DIGIT: u8 = 4;

impl Walk<'_, '_> {
    /// A constraint's step that leads to a digit at once, unless it is much harder than it need be.
    ///
    /// A player looks for those first, and pencils in the rest only when there is none.
    pub(super) fn step_toward_digit(&mut self) -> Option<Deduction> {
        if let Some(step) = find::last_cell(&self.board)
            && self.is_decided(&step)
        {
            return Some(step);
        }
        let mut steps = self.by_constraints(&|_| true);
        steps.sort_by_key(|step| step.cost);
        let nearly_easiest = (steps.first()?.cost + WORTH_OF_A_DIGIT).min(costs::EASIEST_PATTERN);
        let taken = self.steps.iter().filter(|step| step.placed.is_none());
        let hardest = taken.map(|step| step.cost).max().unwrap_or(0);
        steps.retain(|step| step.cost <= nearly_easiest.max(hardest));
        steps.into_iter().find(|step| {
            let mut after = self.board.clone();
            step.apply(&mut after);
            after.singles().next().is_some()
        })
    }

    /// Each constraint's step that removes a wanted candidate, and that the network has decided.
    pub(super) fn by_constraints(
        &mut self,
        is_wanted: &dyn Fn(CandidateId) -> bool,
    ) -> Vec<Deduction> {
        let mut steps = self.sweeps.steps(&self.board);
        steps.retain(|step| self.is_decided(step) && step.decided().any(is_wanted));
        steps
    }
}
