//! Drops the steps that the rest did not need.

use std::collections::VecDeque;
use std::time::Instant;

use sudonet_grid::CandidateId;

use crate::board::Board;
use crate::proof::{Deduction, Proof};
use crate::{Technique, check, find};

/// With no grid to bound a path, steps are tested for need only until this many are kept, since
/// each test replays those.
const MOST_REPLAYED: usize = 500;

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
    /// Past the deadline, it keeps the rest.
    pub(crate) fn prune(
        &self,
        start: &Board<'_>,
        steps: Vec<Deduction>,
        deadline: Option<Instant>,
    ) -> Vec<Deduction> {
        let mut board = start.clone();
        let mut taken = Vec::new();
        for step in steps {
            self.settle(&mut board, None);
            let mut decided = step.placed.iter().chain(&step.removed);
            if !(self.is_done)(&board) && decided.any(|&candidate| board.is_open(candidate)) {
                take(step.clone(), &mut board, None);
                taken.push(step);
            }
        }
        let kept = self.needed(start, &taken, deadline);
        let mut path = Vec::new();
        self.run(start.clone(), kept.into_iter(), Some(&mut path));
        path
    }

    /// The steps that cannot be left out, of those that were taken from the start.
    fn needed<'s>(
        &self,
        start: &Board<'_>,
        taken: &'s [Deduction],
        deadline: Option<Instant>,
    ) -> VecDeque<&'s Deduction> {
        // A board for every step of a long path would not fit, so each stretch is replayed in its
        // turn.
        let stretch = taken.len().isqrt().max(1);
        let starts = self.boards_before(start.clone(), taken, stretch);
        let mut kept = VecDeque::new();
        let mut keeps_all = false;
        let most_kept = start.cover.shape().map_or(MOST_REPLAYED, |_| usize::MAX);
        for (first, steps) in starts.into_iter().zip(taken.chunks(stretch)).rev() {
            let mut boards = if keeps_all {
                Vec::new()
            } else {
                self.boards_before(first, steps, 1)
            };
            for step in steps.iter().rev() {
                keeps_all |= deadline.is_some_and(|deadline| Instant::now() >= deadline);
                keeps_all |= kept.len() >= most_kept;
                let is_needless = !keeps_all
                    && boards
                        .pop()
                        .is_some_and(|before| self.run(before, kept.iter().copied(), None));
                if !is_needless {
                    // A guess answers only for the choices that were left once no rule made
                    // progress.
                    keeps_all |= step.technique == Technique::Guess;
                    kept.push_front(step);
                }
            }
        }
        kept
    }

    /// The board before the first step, and before each that is a multiple of `stride` after it.
    fn boards_before<'b>(
        &self,
        mut board: Board<'b>,
        steps: &[Deduction],
        stride: usize,
    ) -> Vec<Board<'b>> {
        let mut boards = Vec::new();
        for (position, step) in steps.iter().enumerate() {
            self.settle(&mut board, None);
            if position.is_multiple_of(stride) {
                boards.push(board.clone());
            }
            take(step.clone(), &mut board, None);
        }
        boards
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
            let next = if path.is_some() && !board.are_singles_alike() {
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
        *steps = replay.prune(&start, std::mem::take(steps), None);
    }
    deduction
}
