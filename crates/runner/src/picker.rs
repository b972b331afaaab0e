//! Where the tasks of one search guess next: by [`Trouble`] if it applies, or else by [`Branch`].

use parking_lot::Mutex;
use sudonet_direct::descent::Stall;
use sudonet_grid::{CandidateId, Contradiction, Cover, GroupId, Marks};

use crate::branch::{self, Branch, Split};
use crate::trouble::Trouble;

/// Picks the guesses of one search. Its tasks share it, so each learns from the others' failures.
pub(crate) struct Picker {
    cover: Cover,
    branch: Branch,
    /// Where guesses have failed, if that is how the next is picked.
    trouble: Option<Mutex<Trouble>>,
}

impl Picker {
    pub(crate) fn new(cover: &Cover, branch: Branch) -> Self {
        Self {
            cover: cover.clone(),
            branch,
            trouble: Trouble::for_search(cover, branch).map(Mutex::new),
        }
    }

    /// The guesses to try on stalled marks.
    pub(crate) fn split(&self, marks: &Marks) -> Split {
        let choices_in = |group| branch::choices_in(&self.cover, group, marks);
        let is_open = |candidate| marks.belief(candidate).is_none();
        match self.pick_by_trouble(choices_in, is_open) {
            Some(group) => Split::of(&self.cover, marks, Some(group)),
            None => self.branch.split(&self.cover, marks),
        }
    }

    /// The group in which a descent on the `direct` engine guesses next.
    #[inline]
    pub(crate) fn pick(&self, stall: Stall<'_>) -> Option<GroupId> {
        let choices_in = |group: GroupId| stall.choices()[group.index()];
        self.pick_by_trouble(choices_in, |candidate| stall.is_open(candidate))
            .or_else(|| self.branch.pick(&self.cover, stall.choices()))
    }

    /// Learns that a guess led to this contradiction.
    #[inline]
    pub(crate) fn note_failure(&self, guess: CandidateId, contradiction: Contradiction) {
        let Some(trouble) = &self.trouble else {
            return;
        };
        let mut trouble = trouble.lock();
        trouble.guess_failed(&self.cover, guess);
        if let Contradiction::Broken(constraint) = contradiction {
            trouble.constraint_broke(&self.cover, constraint, 1);
        }
    }

    /// `None` if this search does not pick by trouble, or if no cell is open. Even then, a search
    /// with no rules may have left some other group empty, and the usual pick finds that.
    #[inline]
    fn pick_by_trouble(
        &self,
        choices_in: impl Fn(GroupId) -> u32,
        is_open: impl Fn(CandidateId) -> bool,
    ) -> Option<GroupId> {
        let mut trouble = self.trouble.as_ref()?.lock();
        trouble.pick(&self.cover, choices_in, is_open)
    }
}
