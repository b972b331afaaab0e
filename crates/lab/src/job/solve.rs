//! The job of solving.

use sudonet_formats::{Complaint, Format, Record};
use sudonet_grid::{Answer, AnyVerdict, Problem, ProblemAnswer, Shape, Verdict};
use sudonet_runner::{Options, ProblemSolver};

use super::interface::{Job, puzzles_of};
use super::kind::PuzzleKind;
use super::report::Report;
use crate::{Error, Severity, Worker, is_terse, runtime_for, warning_text};

/// Solves each record, and writes its verdict.
#[derive(Debug)]
pub struct SolveJob {
    /// Whether someone reads the results as they come. If so, the cause that a grid gives for an
    /// invalid record is not repeated as a complaint.
    pub is_on_screen: bool,
    worker: Worker,
    options: Options,
    format: Format,
}

impl SolveJob {
    /// A job whose plain sudokus have this shape.
    pub fn new(shape: Shape, options: &Options, format: Format) -> Result<Self, Error> {
        Ok(Self {
            is_on_screen: false,
            worker: Worker::new(shape, options)?,
            options: options.clone(),
            format,
        })
    }
}

impl Job for SolveJob {
    type Finding<V: AnyVerdict> = Answer<V>;

    fn options(&self) -> Option<&Options> {
        Some(&self.options)
    }

    fn find_all(&mut self, records: &[&Record]) -> Result<Vec<Answer>, Error> {
        self.worker.solve_all(&puzzles_of(records))
    }

    fn find(&mut self, problem: &Problem) -> Result<Option<ProblemAnswer>, Error> {
        let mut solver = ProblemSolver::new(problem.cover(), &self.options)?;
        let answer = runtime_for(&self.options)?.block_on(solver.solve(problem))?;
        Ok(Some(answer))
    }

    #[inline]
    fn denies_one_solution(answer: &Answer) -> bool {
        matches!(
            answer.verdict,
            Verdict::Multiple(_) | Verdict::Unsolvable(_)
        )
    }

    #[inline]
    fn write<P: PuzzleKind>(
        &self,
        record: &Record<P>,
        answer: Option<Answer<P::Verdict>>,
        report: &mut Report,
    ) {
        self.format.write(&mut report.out, record, answer.as_ref());
        if let Some(answer) = answer {
            if let Some(solution) = &answer.unproved
                && is_terse(self.format)
            {
                let complaint = format!("{}: {}", record.source, P::unproved_words(solution));
                report.complaints.push(Complaint::new(complaint));
            }
            report.count_answer(answer);
        }
        if let Some(warning) = P::as_sudoku(record).and_then(Record::solution_warning) {
            report.complaints.push(warning_text(&warning));
            report.severity = report.severity.max(Severity::Unsolved);
        }
    }

    #[inline]
    fn shows_ignored(&self) -> bool {
        !is_terse(self.format)
    }

    fn shows_causes(&self) -> bool {
        self.format == Format::Grid && self.is_on_screen
    }
}
