//! Checks each step on the marks that it is shown on, and puts it into words.

mod chain;
mod constraint;
mod ending;
mod eureka;
mod nested;
mod notes;
mod phrases;
mod prose;
mod step;
mod tree;

use sudonet_grid::{Contradiction, Marks, Problem, Question, Status};
use sudonet_steps::Step;

pub(crate) use self::ending::Standing;
use crate::board::Board;
use crate::check;
use crate::error::Error;
use crate::proof::{Deduction, Proof};
use crate::walk::Stop;

/// Steps in words, and where they end.
///
/// It displays as prose. The alternate form, `{:#}`, also lists the steps within each nested net.
#[derive(Clone, Debug)]
pub struct Path {
    /// Step 1 is first.
    pub steps: Vec<Step>,
    /// The verdict. `None` if the question was answered before there was one.
    pub status: Option<Status>,
    /// The closing sentences.
    pub ending: Vec<String>,
    /// The marks after the last step.
    pub marks: Marks,
    /// Whether it answers a question about a cell or a candidate, and every solution agrees.
    pub is_forced: bool,
    /// The index of the step that is hardest to find.
    hardest: usize,
    /// Whether it is a whole path to a solution, whose last singles need not be listed.
    is_complete: bool,
}

impl Path {
    /// The step that is hardest to find, or the first of several such.
    pub fn hardest(&self) -> Option<&Step> {
        self.steps.get(self.hardest)
    }

    pub(crate) fn tell(
        problem: &Problem,
        question: Question,
        deductions: &[Deduction],
        stop: Option<Stop>,
        standing: Standing,
    ) -> Result<Self, Error> {
        let start = Board::new(problem);
        // `before` follows one step behind `board`, since copying the board at each step is slow.
        let mut board = start.clone();
        let mut before = start.clone();
        let mut steps = Vec::new();
        let mut hardest = 0;
        let mut most_effort = 0;
        for together in deductions.chunk_by(|one, next| one.goes_on_with(next, &start)) {
            for deduction in together {
                if !check::holds(deduction, board.cover, &board.marks) {
                    return Err(Error::WrongStep);
                }
                deduction.apply(&mut board);
            }
            if effort(&together[0]) > most_effort {
                most_effort = effort(&together[0]);
                hardest = steps.len();
            }
            steps.push(step::tell(together, &before, &board));
            for deduction in together {
                deduction.apply(&mut before);
            }
        }
        if board.broken.is_none() {
            let mut constraints = board.cover.constraints().iter().copied();
            let broken =
                constraints.find(|&one| check::is_dead_end(one, board.cover, &board.marks));
            board.broken = broken.map(Contradiction::Broken);
        }
        let is_solved = board.open_count == 0 && board.broken.is_none();
        if is_solved && !problem.is_solved_by(&board.marks) {
            return Err(Error::WrongStep);
        }
        let ending = ending::of(problem, question, &steps, &board, stop, standing);
        Ok(Self {
            steps,
            status: ending.status,
            ending: ending.sentences,
            marks: board.marks,
            is_forced: standing == Standing::Forced,
            hardest,
            is_complete: is_solved && question == Question::Whole,
        })
    }
}

/// How hard a step is to find, beside the other steps of its path.
fn effort(deduction: &Deduction) -> u8 {
    match deduction.proof {
        // A naked single costs more than a short cage, but is plain once the cage has left it.
        Proof::Single(_) => 0,
        Proof::Guess(..) => u8::MAX,
        _ => deduction.cost,
    }
}
