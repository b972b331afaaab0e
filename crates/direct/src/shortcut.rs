//! Finds the open group with the fewest choices in a large cover, without reading every group's
//! count at each guess.
//!
//! As search goes deeper, a settled group stays settled, and a count falls only near a guess. So it
//! is cheap to keep a lower bound on all counts. If the first open group meets that bound, no other
//! group can beat it.

use sudonet_grid::{CandidateId, Cover, GroupId, Rule, Rules};

use crate::board::NO_CHOICE;

/// With fewer groups than this, reading every count is cheaper than keeping the bound.
const LEAST_GROUPS: usize = 2000;

/// What is known of the counts at one level of a descent.
#[derive(Clone, Copy)]
pub(crate) struct Shortcut {
    /// No group before this one is open.
    first_open: usize,
    /// No open group has fewer choices.
    floor: u32,
}

impl Shortcut {
    /// Singles leave no group with fewer than two choices.
    pub(crate) const START: Self = Self {
        first_open: 0,
        floor: 2,
    };

    /// Whether the shortcut is right, and pays, for this cover. It is not right on a grid, where
    /// search may prefer a cell to the first open group, or with constraints, which narrow groups
    /// far from a guess.
    pub(crate) fn serves(cover: &Cover, rules: Rules) -> bool {
        cover.groups().len() >= LEAST_GROUPS
            && cover.shape().is_none()
            && cover.constraints().is_empty()
            && rules.contains(Rule::HiddenSingle)
    }

    /// Resets the bound after singles, which may have narrowed any group.
    pub(crate) fn after_singles(&mut self) {
        self.floor = Self::START.floor;
    }

    /// Lowers the bound after a guess that only ruled out its own rivals.
    pub(crate) fn after_guess(&mut self, cover: &Cover, guess: CandidateId, choices: &[u32]) {
        if self.floor == Self::START.floor {
            return;
        }
        for rival in cover.rivals_of(guess) {
            for group in cover.groups_of(rival) {
                self.floor = self.floor.min(choices[group.index()]);
            }
        }
    }

    /// The group that `pick` would give. `pick` is called only if the first open group is above the
    /// bound.
    pub(crate) fn pick(
        &mut self,
        choices: &[u32],
        pick: impl Fn() -> Option<GroupId>,
    ) -> Option<GroupId> {
        while *choices.get(self.first_open)? >= NO_CHOICE {
            self.first_open += 1;
        }
        if choices[self.first_open] <= self.floor {
            return Some(GroupId::new(self.first_open));
        }
        let picked = pick()?;
        self.floor = choices[picked.index()];
        Some(picked)
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use sudonet_grid::Marks;

    use super::*;
    use crate::descent::{Descent, Stall, Step};

    #[test]
    fn thousands_of_guesses_read_all_the_counts_once() {
        let mut builder = Cover::builder();
        for item in 0..LEAST_GROUPS {
            let options = ["a", "b", "c"].map(|name| builder.candidate(format!("{name}{item}")));
            builder.group(format!("i{item}"), options);
        }
        let cover = builder.build().unwrap();
        let first = (CandidateId::new(0), true);
        let mut descent = Descent::new(&cover, Rules::SINGLES, &Marks::open(&cover), first);
        let readings = Cell::new(0);
        let tightest = |stall: Stall<'_>| {
            readings.set(readings.get() + 1);
            cover
                .groups()
                .min_by_key(|group| stall.choices()[group.index()])
        };
        for _ in 1..LEAST_GROUPS {
            assert_eq!(descent.step(tightest), Step::Stalled);
        }
        assert_eq!(descent.step(tightest), Step::Solved);

        assert_eq!(readings.get(), 1);
    }
}
