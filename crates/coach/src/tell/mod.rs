//! Checks each step on the marks that it is shown on, and puts it into words.

mod chain;
mod ending;
mod eureka;
mod phrases;
mod prose;
mod step;
mod tree;

use sudonet_grid::{Marks, Problem, Question, Status};
use sudonet_steps::Step;

use crate::board::Board;
use crate::check;
use crate::error::Error;
use crate::proof::Deduction;
use crate::walk::Stop;

/// Steps in words, and where they end.
///
/// It displays as prose. The alternate form, `{:#}`, also lists the steps within each nested net.
#[derive(Clone, Debug)]
pub struct Path {
    /// Step 1 is first. The candidates that a cage adds appear only in a step's words.
    pub steps: Vec<Step>,
    /// The verdict. `None` if the question was answered before there was one.
    pub status: Option<Status>,
    /// The closing sentences.
    pub ending: Vec<String>,
    /// The marks after the last step.
    pub marks: Marks,
    /// Whether it is a whole path to a solution, whose last singles need not be listed.
    is_complete: bool,
}

impl Path {
    pub(crate) fn tell(
        problem: &Problem,
        question: Question,
        deductions: &[Deduction],
        stop: Option<Stop>,
        is_ambiguous: bool,
    ) -> Result<Self, Error> {
        let start = Board::new(problem);
        let share_a_topic = |one: &Deduction, next: &Deduction| {
            let topic = one.topic(&start);
            topic.is_some() && topic == next.topic(&start)
        };
        // `before` follows one step behind `board`, since copying the board at each step is slow.
        let mut board = start.clone();
        let mut before = start.clone();
        let mut steps = Vec::new();
        for together in deductions.chunk_by(share_a_topic) {
            for deduction in together {
                if !check::holds(deduction, board.cover, &board.marks) {
                    return Err(Error::WrongStep);
                }
                deduction.apply(&mut board);
            }
            let step = step::tell(together, &before, &board);
            for deduction in together {
                deduction.apply(&mut before);
            }
            // A single within a cage that changes no pencil mark is not worth showing.
            let changes_marks = step.placed.is_some() || !step.removed.is_empty();
            if changes_marks || together[0].placed.is_none() {
                steps.push(step);
            }
        }
        let is_solved = board.open_count == 0 && board.broken.is_none();
        if is_solved && !problem.is_solved_by(&board.marks) {
            return Err(Error::WrongStep);
        }
        let ending = ending::of(problem, question, &steps, &board, stop, is_ambiguous);
        Ok(Self {
            steps,
            status: ending.status,
            ending: ending.sentences,
            marks: board.marks,
            is_complete: is_solved && question == Question::Whole,
        })
    }
}
