//! Does a job on one chunk of records.

use sudonet_formats::{Advice, Complaint, ReadError, Record};
use sudonet_grid::{Problem, ProblemVerdict, Status};

use super::interface::Job;
use super::kind::PuzzleKind;
use super::report::Report;
use crate::item::refuse_unserved;
use crate::{Caveat, Error, Item, Severity, warning_text};

/// A 9×9 solution and its line break.
const USUAL_RESULT_BYTES: usize = 82;

const COMMANDS_FOR_DLX: &str = "solve, count, trace, explain, demo and experiment read DLX text";

/// Does a job on every record of a chunk. A bad record becomes a complaint in the report, so an
/// error means that the job itself failed.
pub fn run_chunk<J: Job>(
    job: &mut J,
    mut chunk: Vec<Result<Item, ReadError>>,
) -> Result<Report, Error> {
    if let Some(options) = job.options() {
        refuse_unserved(chunk.iter_mut().flatten(), options);
    }
    let mut records = Vec::with_capacity(chunk.len());
    let mut has_variants = false;
    for item in &chunk {
        if let Ok(Item::Sudoku(record)) = item
            && let Ok(puzzle) = &record.puzzle
        {
            records.push(record);
            has_variants |= puzzle.variant().is_some();
        }
    }
    let mut findings = job.find_all(&records)?.into_iter();
    let mut report = Report {
        out: Vec::with_capacity(chunk.len() * USUAL_RESULT_BYTES),
        has_variants,
        ..Report::default()
    };

    for item in &mut chunk {
        match item {
            Ok(Item::Sudoku(record)) => {
                let mut finding = match record.puzzle {
                    Ok(_) => findings.next(),
                    Err(_) => None,
                };
                // A part of the record that was not read may be the rule that leaves one solution.
                let is_in_doubt = finding.as_ref().is_some_and(J::denies_one_solution);
                if is_in_doubt && record.withhold_verdict() {
                    finding = None;
                }
                add(job, record, finding, &mut report);
            }
            Ok(Item::Cover(record)) => {
                let finding = find_or_refuse(job, record)?;
                add(job, record, finding, &mut report);
            }
            Err(unreadable) => {
                report.severity = Severity::Invalid;
                report.complaints.push(unreadable.complaint());
            }
        }
    }
    Ok(report)
}

/// The finding for a record of DLX text. If the job takes sudoku only, the record is made invalid.
fn find_or_refuse<J: Job>(
    job: &mut J,
    record: &mut Record<Problem>,
) -> Result<Option<J::Finding<ProblemVerdict>>, Error> {
    let Ok(problem) = &record.puzzle else {
        return Ok(None);
    };
    let finding = job.find(problem)?;
    if finding.is_none() {
        let advice = Advice::InTerminal(COMMANDS_FOR_DLX.to_owned());
        record.refuse(Complaint::new("this command takes sudoku only").advising(advice));
    }
    Ok(finding)
}

/// Adds a record's result to the report, with whatever the result has no room to say.
#[inline]
fn add<J: Job, P: PuzzleKind>(
    job: &J,
    record: &Record<P>,
    finding: Option<J::Finding<P::Verdict>>,
    report: &mut Report,
) {
    for warning in record.warnings() {
        report.complaints.push(warning_text(warning));
    }
    if let Err(invalid) = &record.puzzle {
        report.count(Status::Invalid.name(), Severity::Invalid);
        if !job.shows_causes() {
            report.complaints.push(invalid.complaint());
        }
    } else if !job.shows_ignored()
        && let Some(caveat) = P::as_sudoku(record).and_then(Caveat::of)
    {
        report.caveats.push(caveat);
    }
    report.last_line = record.source.line();
    job.write(record, finding, report);
}
