//! Finds the tightest group of a large cover without reading every group's count at each guess.
//!
//! On the way down, a settled group stays settled, and a count falls only where a guess has
//! reached. So the first open group is the tightest if its count is as low as any can be.

use sudonet_grid::{CandidateId, Cover, GroupId, Rule, Rules};

use crate::board::NO_CHOICE;

/// Reading fewer counts than this costs less than keeping track.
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

    /// On a grid, search may prefer cells, so the first open group is not always its choice.
    pub(crate) fn serves(cover: &Cover, rules: Rules) -> bool {
        cover.groups().len() >= LEAST_GROUPS
            && cover.shape().is_none()
            && rules.contains(Rule::HiddenSingle)
    }

    /// Allows for singles, which may have reached any group.
    pub(crate) fn after_singles(&mut self) {
        self.floor = Self::START.floor;
    }

    /// Allows for a guess that only ruled out its own rivals.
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

    /// The group that `pick` would give. It is called only if the first open group may not be that.
    pub(crate) fn pick(
        &mut self,
        choices: &[u32],
        pick: impl Fn(&[u32]) -> Option<GroupId>,
    ) -> Option<GroupId> {
        while *choices.get(self.first_open)? >= NO_CHOICE {
            self.first_open += 1;
        }
        if choices[self.first_open] <= self.floor {
            return Some(GroupId::new(self.first_open));
        }
        let picked = pick(choices)?;
        self.floor = choices[picked.index()];
        Some(picked)
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use sudonet_grid::Marks;

    use super::*;
    use crate::descent::Descent;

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
        let tightest = |choices: &[u32]| {
            readings.set(readings.get() + 1);
            cover.groups().min_by_key(|group| choices[group.index()])
        };
        let guesses = (1..=LEAST_GROUPS).find(|_| descent.step(tightest));
        assert_eq!(guesses, Some(LEAST_GROUPS));
        assert_eq!(readings.get(), 1);
    }
}
