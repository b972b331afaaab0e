//! The job of answering a setter's questions.

use std::ops::ControlFlow;

use sudonet_formats::{AnalysisFormat, Record};
use sudonet_grid::{AnyVerdict, Problem, Shape};
use sudonet_runner::Options;

use super::interface::Job;
use super::kind::PuzzleKind;
use super::report::Report;
use crate::analysis::{Analyser, Analysis, Clues, Findings, Progress, Stage};
use crate::game::unplayed;
use crate::{Error, Severity, warning_text};

/// Analyses each sudoku, and writes what was found. `W` is told how far each record has come.
#[derive(Debug)]
pub struct AnalyseJob<W> {
    /// As for a [`SolveJob`](crate::SolveJob).
    pub is_on_screen: bool,
    analyser: Analyser,
    format: AnalysisFormat,
    watch: W,
}

impl<W: FnMut(&Record, Progress)> AnalyseJob<W> {
    /// A job whose plain sudokus have this shape.
    pub fn new(
        shape: Shape,
        options: &Options,
        format: AnalysisFormat,
        watch: W,
    ) -> Result<Self, Error> {
        options.rules_for(shape)?;
        Ok(Self {
            is_on_screen: false,
            analyser: Analyser::new(options)?,
            format,
            watch,
        })
    }

    fn analyse(&mut self, record: &Record, clues: &Clues) -> Result<Analysis, Error> {
        let shows_clues = self.format != AnalysisFormat::Marks;
        // With a part unread, any verdict but one solution is withheld.
        let is_all_read = record.unless_one_solution().is_none();
        self.analyser.analyse(clues, |progress| {
            let is_wanted = match progress.stage {
                Stage::Verdict => true,
                Stage::Candidates => is_all_read,
                Stage::Redundant => shows_clues,
                Stage::Clash => shows_clues && is_all_read,
            };
            if !is_wanted {
                return ControlFlow::Break(());
            }
            (self.watch)(record, progress);
            ControlFlow::Continue(())
        })
    }
}

impl<W: FnMut(&Record, Progress) + Send + 'static> Job for AnalyseJob<W> {
    type Finding<V: AnyVerdict> = Analysis;

    fn options(&self) -> Option<&Options> {
        Some(self.analyser.options())
    }

    fn find_all(&mut self, records: &[&Record]) -> Result<Vec<Analysis>, Error> {
        let mut analyses = Vec::new();
        for record in records {
            if let Some(clues) = Clues::of(record) {
                analyses.push(self.analyse(record, &clues)?);
            }
        }
        Ok(analyses)
    }

    fn find(&mut self, _: &Problem) -> Result<Option<Analysis>, Error> {
        Ok(None)
    }

    fn denies_one_solution(analysis: &Analysis) -> bool {
        matches!(
            analysis.findings,
            Findings::Ambiguous(_) | Findings::Unsolvable(_)
        )
    }

    fn write<P: PuzzleKind>(
        &self,
        record: &Record<P>,
        analysis: Option<Analysis>,
        report: &mut Report,
    ) {
        if let Some(sudoku) = P::as_sudoku(record)
            && let Some(analysis) = &analysis
        {
            write_analysis(self.format, sudoku, analysis, report);
        } else {
            self.format.base().write(&mut report.out, record, None);
        }
    }

    fn shows_ignored(&self) -> bool {
        self.format != AnalysisFormat::Marks
    }

    fn shows_causes(&self) -> bool {
        self.format == AnalysisFormat::Grid && self.is_on_screen
    }
}

/// Writes an analysis, and counts it by its verdict or as unfinished.
fn write_analysis(
    format: AnalysisFormat,
    sudoku: &Record,
    analysis: &Analysis,
    report: &mut Report,
) {
    let sudoku = unplayed(sudoku);
    format.write(&mut report.out, &sudoku, analysis);

    let lacks_something = match analysis.findings {
        Findings::Unknown => false,
        Findings::Ambiguous(_) => analysis.limit.is_some(),
        _ => analysis.limit.is_some() && format != AnalysisFormat::Marks,
    };
    if lacks_something {
        report.count("unfinished", Severity::Unsolved);
    } else {
        let status = analysis.answer.verdict.status();
        report.count(status.name(), status.into());
    }
    if let Some(warning) = sudoku.solution_warning() {
        report.complaints.push(warning_text(&warning));
        report.severity = report.severity.max(Severity::Unsolved);
    }
}
