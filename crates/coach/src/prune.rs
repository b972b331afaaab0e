//! Drops the steps that the rest did not need.

use std::collections::VecDeque;
use std::time::Instant;

use sudonet_steps::Technique;

use crate::board::Board;
use crate::proof::{Deduction, Proof, Trail};
use crate::{check, find, naming};

/// Testing whether a step is needed replays all the steps that are kept after it. A problem with no
/// grid may have any number of them, so the testing stops once this many are kept.
const MOST_REPLAYED: usize = 500;

/// Which singles a replay takes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Singles {
    /// Each as soon as it appears, whether or not it is among the steps. The last cell of a
    /// constraint counts as one.
    Automatic,
    OnlyListed,
}

/// Replays steps with some left out, to learn which are needed.
pub(crate) struct Pruner<'a> {
    singles: Singles,
    /// Whether a replay has got as far as it must.
    is_done: &'a dyn Fn(&Board<'_>) -> bool,
}

impl<'a> Pruner<'a> {
    pub(crate) fn new(singles: Singles, is_done: &'a dyn Fn(&Board<'_>) -> bool) -> Self {
        Self { singles, is_done }
    }

    /// Goes from the last step to the first, and leaves each out if the later ones still hold and
    /// still get there. Once the deadline has passed, it keeps the steps that it has not tested.
    pub(crate) fn prune(
        &self,
        start: &Board<'_>,
        steps: Vec<Deduction>,
        deadline: Option<Instant>,
    ) -> Vec<Deduction> {
        let mut board = start.clone();
        let mut taken = Vec::new();
        for step in &steps {
            self.settle(&mut board, None);
            if !(self.is_done)(&board) && changes(step, &board) {
                take(step.clone(), &mut board, None);
                taken.push(step.clone());
            }
        }
        let kept = self.needed(start, &taken, deadline);
        let mut path = Vec::new();
        // A replay may take its singles in another order. On the way to a contradiction, that can
        // spoil a step that the walk took.
        let gets_there = self.run(start.clone(), kept.into_iter(), Some(&mut path));
        if gets_there { path } else { steps }
    }

    /// The steps that cannot be left out, of those that were taken from the start.
    fn needed<'s>(
        &self,
        start: &Board<'_>,
        taken: &'s [Deduction],
        deadline: Option<Instant>,
    ) -> VecDeque<&'s Deduction> {
        // A board for every step of a long path would take too much memory. So it keeps one for the
        // start of each stretch of steps, and replays a stretch when it comes to test it.
        let stretch = taken.len().isqrt().max(1);
        let starts = self.boards_before(start.clone(), taken, stretch);
        let mut kept = VecDeque::new();
        let mut keeps_all = false;
        let most_kept = match start.cover.shape() {
            Some(_) => usize::MAX,
            None => MOST_REPLAYED,
        };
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
                    // A guess tells of the choices that were left when the rules stalled. Dropping
                    // an earlier step could leave more choices than it tells of.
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

    /// Takes the steps, and returns whether each still holds and together they get there. The board
    /// may have more live candidates than the one that they were found on.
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
            if !changes(step, &board) {
                continue;
            }
            let step = find::widened(step.clone(), &board, &|_| true);
            if let Proof::Constraint(_) = step.proof {
                // It has just been swept afresh, so it holds for whatever it still removes.
                if step.removed.is_empty() {
                    continue;
                }
            } else if !check::holds(&step, board.cover, &board.marks) || !keeps_name(&step, &board)
            {
                return false;
            }
            take(step, &mut board, path.as_deref_mut());
        }
        self.settle(&mut board, path);
        (self.is_done)(&board)
    }

    /// Takes the automatic singles until there are none, and adds them to the path if there is one.
    pub(crate) fn settle(&self, board: &mut Board<'_>, mut path: Option<&mut Vec<Deduction>>) {
        while self.singles == Singles::Automatic && !(self.is_done)(board) {
            // Only a path that will be read needs the easiest first.
            let next = if path.is_some() && !board.are_singles_alike() {
                board
                    .singles()
                    .min_by_key(|&(group, _)| find::single_cost(board, group))
            } else {
                board.singles().next()
            };
            let Some((group, last)) = next else {
                let Some(step) = find::last_cell(board) else {
                    return;
                };
                take(step, board, path.as_deref_mut());
                continue;
            };
            if let Some(path) = &mut path {
                path.push(find::single(board, group, last));
            }
            board.place(last);
        }
    }
}

/// Whether a step decides a candidate that is still open.
fn changes(step: &Deduction, board: &Board<'_>) -> bool {
    step.decided().any(|candidate| board.is_open(candidate))
}

/// With more candidates live, a net may no longer have the shape that it was named for.
fn keeps_name(step: &Deduction, board: &Board<'_>) -> bool {
    match &step.proof {
        Proof::Net(net) => naming::technique(net, step.removed[0], board) == step.technique,
        _ => true,
    }
}

/// Applies a step, and then the deductions that belong with it.
fn take(first: Deduction, board: &mut Board<'_>, mut path: Option<&mut Vec<Deduction>>) {
    let mut next = Some(first);
    while let Some(step) = next {
        step.apply(board);
        next = step.sibling(board);
        if let Some(path) = &mut path {
            path.push(step);
        }
    }
}

/// Prunes the steps within a nested net, singles too.
pub(crate) fn within(mut deduction: Deduction, board: &Board<'_>) -> Deduction {
    if let Proof::Nested(Trail { steps, end }) = &mut deduction.proof {
        let mut start = board.clone();
        start.place(deduction.removed[0]);
        let is_at_end = |board: &Board<'_>| board.is_dead_end(*end);
        let pruner = Pruner::new(Singles::OnlyListed, &is_at_end);
        *steps = pruner.prune(&start, std::mem::take(steps), None);
    }
    deduction
}
