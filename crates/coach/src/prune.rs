//! Drops the steps that the rest did not need.

use sudonet_grid::CandidateId;

use crate::board::Board;
use crate::proof::{Deduction, Proof};
use crate::{Technique, check, find};

/// Which singles a replay takes as soon as they appear, whether or not they are among its steps.
pub(crate) type IsAutomatic = fn(&Board<'_>, CandidateId) -> bool;

/// Those that a player would see, and those that change nothing that a player sees.
pub(crate) fn plain_singles(board: &Board<'_>, last: CandidateId) -> bool {
    !board.is_helper(last) || board.is_unseen(last)
}

pub(crate) fn unseen_singles(board: &Board<'_>, last: CandidateId) -> bool {
    board.is_unseen(last)
}

pub(crate) struct Replay<'a> {
    pub(crate) is_automatic: IsAutomatic,
    pub(crate) is_done: &'a dyn Fn(&Board<'_>) -> bool,
}

impl Replay<'_> {
    /// From last to first, leaves each step out if the later ones still hold and get there without it.
    pub(crate) fn prune(&self, start: &Board<'_>, steps: Vec<Deduction>) -> Vec<Deduction> {
        let (mut board, mut taken) = (start.clone(), Vec::new());
        for step in steps {
            self.settle(&mut board, None);
            if !(self.is_done)(&board)
                && step
                    .placed
                    .iter()
                    .chain(&step.removed)
                    .any(|&candidate| board.is_open(candidate))
            {
                let before = board.clone();
                take(step.clone(), &mut board, None);
                taken.push((before, step));
            }
        }
        let (mut kept, mut is_before_guess) = (std::collections::VecDeque::new(), false);
        for (before, step) in taken.into_iter().rev() {
            // A guess answers only for the choices that were left once no rule made progress.
            if is_before_guess || !self.run(before, kept.iter(), None) {
                is_before_guess |= step.technique == Technique::Guess;
                kept.push_front(step);
            }
        }
        let mut path = Vec::new();
        self.run(start.clone(), kept.iter(), Some(&mut path));
        path
    }

    /// Takes the steps on marks that may have more live than those that they were found on.
    fn run<'s>(
        &self,
        mut board: Board<'_>,
        steps: impl Iterator<Item = &'s Deduction>,
        mut path: Option<&mut Vec<Deduction>>,
    ) -> bool {
        for step in steps {
            self.settle(&mut board, path.as_deref_mut());
            if (self.is_done)(&board) {
                return true;
            }
            if !step
                .placed
                .iter()
                .chain(&step.removed)
                .any(|&candidate| board.is_open(candidate))
            {
                continue;
            }
            let step = find::widened(step.clone(), &board, &|_| true);
            let keeps_name = || match &step.proof {
                Proof::Net(net) => Technique::of(net, step.removed[0], &board) == step.technique,
                _ => true,
            };
            if !(check::holds(&step, board.cover, &board.marks) && keeps_name()) {
                return false;
            }
            take(step, &mut board, path.as_deref_mut());
        }
        self.settle(&mut board, path);
        (self.is_done)(&board)
    }

    pub(crate) fn settle(&self, board: &mut Board<'_>, mut path: Option<&mut Vec<Deduction>>) {
        while !(self.is_done)(board) {
            let singles = || {
                board
                    .singles()
                    .filter(|&(_, last)| (self.is_automatic)(board, last))
            };
            // Only a path that will be read needs the easiest first.
            let next = if path.is_some() {
                singles().min_by_key(|&(group, last)| find::single_cost(board, group, last))
            } else {
                singles().next()
            };
            let Some((group, last)) = next else { return };
            path.iter_mut()
                .for_each(|path| path.push(find::single(board, group, last)));
            board.place(last);
        }
    }
}

/// Applies a step, and the rest of its topic.
fn take(first: Deduction, board: &mut Board<'_>, mut path: Option<&mut Vec<Deduction>>) {
    let mut next = Some(first);
    while let Some(step) = next {
        step.apply(board);
        next = step.sibling(board);
        path.iter_mut().for_each(|path| path.push(step.clone()));
    }
}

/// Prunes the steps within a nested net, singles too.
pub(crate) fn within(mut deduction: Deduction, board: &Board<'_>) -> Deduction {
    if let Proof::Nested(steps, emptied) = &mut deduction.proof {
        let (mut start, emptied) = (board.clone(), *emptied);
        start.place(deduction.removed[0]);
        let replay = Replay {
            is_automatic: |_, _| false,
            is_done: &|board| board.choices_of(emptied) == Some(0),
        };
        *steps = replay.prune(&start, std::mem::take(steps));
    }
    deduction
}
