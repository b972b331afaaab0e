//! Answers a question: walks until it is answered, drops the needless steps, and words the rest.

use std::time::Instant;

use sudonet_grid::{CandidateId, Contradiction, Problem, Question};

use crate::board::Board;
use crate::error::Error;
use crate::proof::{Deduction, Proof};
use crate::prune::{Pruner, Singles};
use crate::tell::{Path, Standing};
use crate::walk::{Coach, Next, Walk};

/// The page shows a path's ending too, so this names no flag.
const NO_ROOM: &str = "Nested nets were left out where they would need over 400 MB. \
                       They may have 2 GB if nested-nets is among the chosen rules.";

impl Coach<'_> {
    /// The checked steps that answer a question.
    pub fn path(self, problem: &Problem, question: Question) -> Result<Path, Error> {
        let deadline = self.deadline;
        let start = Board::new(problem);
        let mut walk = Walk::new(self, problem, question, start.clone())?;
        if let Question::Candidate(candidate) = question
            && let Some(step) = walk.in_one_step(candidate)
        {
            return Path::tell(problem, question, &[step], None, Standing::Forced);
        }

        let mut stop = None;
        while stop.is_none() && !walk.board.is_over() && !is_answered(question, &start, &walk.board)
        {
            match walk.next()? {
                Next::Step(step) => walk.take(step)?,
                Next::Stop(reason) => stop = Some(reason),
            }
        }
        let standing = standing(&mut walk, question, &start)?;
        let end = walk.board;
        let mut steps = walk.steps;

        // A board notices an empty group by itself, but not a constraint with no path.
        let breaks_same_constraint = |board: &Board<'_>| match end.broken {
            Some(Contradiction::Broken(constraint)) => board.is_dead_end(constraint),
            _ => false,
        };
        // A shorter path must get as far as the walk did, in whatever was asked about.
        let is_done = |board: &Board<'_>| match question {
            _ if end.broken.is_some() => board.broken.is_some() || breaks_same_constraint(board),
            Question::Group(group) => {
                board.open_in(group).count() == end.open_in(group).count()
                    && (stop.is_some() || is_answered(question, &start, board))
            }
            Question::Candidate(_) if stop.is_none() => is_answered(question, &start, board),
            _ => board.open_count == end.open_count,
        };
        let ends_with_only_guess = stop.is_none() && walk.guesses == 1 && ends_with_guess(&steps);
        if ends_with_only_guess && question != Question::Whole && standing != Standing::Unique {
            steps = up_to_guess(&start, steps, deadline);
        } else if question != Question::Hint {
            steps = Pruner::new(Singles::Automatic, &is_done).prune(&start, steps, deadline);
            // A path to a whole solution needs every single. Any other needs only some of them.
            if question != Question::Whole || end.broken.is_some() {
                steps = Pruner::new(Singles::OnlyListed, &is_done).prune(&start, steps, deadline);
            }
        }

        let mut path = Path::tell(problem, question, &steps, stop, standing)?;
        if walk.lacked_room {
            path.ending.insert(0, NO_ROOM.to_owned());
        }
        Ok(path)
    }

    /// The next step that places a digit, after just the steps that it needs. If the walk stops
    /// short of a digit, the path has no steps, and its ending says why.
    pub fn next_digit(self, problem: &Problem) -> Result<Path, Error> {
        let deadline = self.deadline;
        let start = Board::new(problem);
        let placed = |board: &Board<'_>| board.marks.with(Some(true)).count();
        let placed_at_start = placed(&start);
        let has_new_digit = |board: &Board<'_>| placed(board) > placed_at_start;

        let mut walk = Walk::new(self, problem, Question::Hint, start.clone())?;
        let mut stop = None;
        while stop.is_none() && !walk.board.is_over() && !has_new_digit(&walk.board) {
            match walk.next()? {
                Next::Step(step) => walk.take(step)?,
                Next::Stop(reason) => stop = Some(reason),
            }
        }
        let standing = standing(&mut walk, Question::Hint, &start)?;
        if !has_new_digit(&walk.board) {
            let mut path = Path::tell(problem, Question::Hint, &walk.steps, stop, standing)?;
            path.steps.clear();
            return Ok(path);
        }
        let steps = if ends_with_guess(&walk.steps) {
            up_to_guess(&start, walk.steps, deadline)
        } else {
            Pruner::new(Singles::OnlyListed, &has_new_digit).prune(&start, walk.steps, deadline)
        };
        Path::tell(problem, Question::Hint, &steps, None, standing)
    }
}

/// Whether the answer that a walk has reached holds in every solution.
fn standing(
    walk: &mut Walk<'_, '_>,
    question: Question,
    start: &Board<'_>,
) -> Result<Standing, Error> {
    let is_about_a_part = matches!(question, Question::Group(_) | Question::Candidate(_));
    if is_about_a_part && walk.guesses == 0 && is_answered(question, start, &walk.board) {
        return Ok(Standing::Forced);
    }
    if !walk.is_ambiguous() {
        return Ok(Standing::Unique);
    }
    if let Some(candidate) = answering_candidate(question, &walk.board) {
        let mut opposite = start.marks.clone();
        opposite.set(candidate, !walk.board.marks.is_live(candidate));
        if walk.has_no_solution(&opposite)? {
            return Ok(Standing::Forced);
        }
    }
    Ok(Standing::OneWay)
}

/// The one candidate whose value answers a question, if the board has decided it.
fn answering_candidate(question: Question, board: &Board<'_>) -> Option<CandidateId> {
    match question {
        Question::Candidate(candidate) if !board.is_open(candidate) => Some(candidate),
        Question::Group(group) if board.cover.diagram(group).is_none() => {
            let mut members = board.cover.members(group).iter().copied();
            members.find(|&member| board.marks.belief(member) == Some(true))
        }
        _ => None,
    }
}

fn ends_with_guess(steps: &[Deduction]) -> bool {
    steps
        .last()
        .is_some_and(|last| matches!(last.proof, Proof::Guess(..)))
}

/// Prunes steps whose last is their only guess. It needs just those that narrow its group to the
/// choices that it tells of.
fn up_to_guess(
    start: &Board<'_>,
    mut steps: Vec<Deduction>,
    deadline: Option<Instant>,
) -> Vec<Deduction> {
    let Some(&Proof::Guess(Some(group), _)) = steps.last().map(|last| &last.proof) else {
        return steps;
    };
    let guess = steps.pop();
    let mut stalled = start.clone();
    for step in &steps {
        step.apply(&mut stalled);
    }
    let choices = stalled.open_in(group).count();
    let is_narrowed = |board: &Board<'_>| board.open_in(group).count() == choices;
    let mut needed = Pruner::new(Singles::OnlyListed, &is_narrowed).prune(start, steps, deadline);
    needed.extend(guess);
    needed
}

/// Whether the board shows what was asked. The whole puzzle is answered only when it is over.
fn is_answered(question: Question, start: &Board<'_>, board: &Board<'_>) -> bool {
    match question {
        Question::Whole => false,
        Question::Group(group) => board.open_in(group).next().is_none(),
        Question::Candidate(candidate) => !board.is_open(candidate),
        Question::Hint => start.open().any(|candidate| !board.is_open(candidate)),
    }
}
