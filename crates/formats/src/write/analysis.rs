//! The results of an analysis. A part of an answer never goes under the name of the whole.

use sudonet_grid::{Flaw, Limit, Marks, Puzzle, Shape, Status, Verdict, counted};

use super::fields::Fields;
use super::format::Format;
use super::{picture, puzzle as results, spelling};
use crate::analysis::{Analysis, Candidates, Clash, Findings, NamedClue, Redundancy};
use crate::record::Record;
use crate::symbols::Symbols;

/// How an analysis is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnalysisFormat {
    /// A framed grid and a list of clues, for people.
    Grid,
    /// One line: the true candidates, or the status if there are none or some are unknown.
    Marks,
    /// One JSON object a line.
    Json,
}

impl AnalysisFormat {
    /// The format of a solve that it adds to. An invalid record is written in that one.
    pub fn base(self) -> Format {
        match self {
            Self::Grid => Format::Grid,
            Self::Marks => Format::Marks,
            Self::Json => Format::Json,
        }
    }

    /// Appends one whole record, with its line break.
    pub fn write(self, out: &mut Vec<u8>, record: &Record, analysis: &Analysis) {
        let Ok(puzzle) = &record.puzzle else {
            self.base().write(out, record, None);
            return;
        };
        match self {
            Self::Grid => out.extend(describe(record, puzzle, analysis).bytes()),
            Self::Marks => out.extend(line(record, puzzle, analysis).bytes()),
            Self::Json => fields(record, puzzle, analysis).write(Format::Json, out),
        }
    }
}

/// The true candidates, if there is a solution and all of them are known.
fn true_marks(analysis: &Analysis) -> Option<Marks> {
    match (&analysis.findings, &analysis.answer.verdict) {
        (Findings::Ambiguous(found), _) if found.unknown.is_empty() => Some(found.proved.clone()),
        (_, Verdict::Solved { grid, .. }) => Some(results::solved_marks(grid)),
        _ => None,
    }
}

fn unknown_marks(shape: Shape, found: &Candidates) -> Marks {
    let mut beliefs = vec![Some(false); shape.cells() * shape.side()];
    for candidate in &found.unknown {
        beliefs[candidate.index()] = None;
    }
    beliefs.into_iter().collect()
}

fn line(record: &Record, puzzle: &Puzzle, analysis: &Analysis) -> String {
    let text = match (true_marks(analysis), &analysis.findings) {
        (Some(marks), _) => spelling::marks(puzzle.shape(), &marks, record.symbols()),
        (None, Findings::Unsolvable(_)) => Status::Unsolvable.name().to_owned(),
        (None, _) => Status::Limit.name().to_owned(),
    };
    text + "\n"
}

fn fields(record: &Record, puzzle: &Puzzle, analysis: &Analysis) -> Fields {
    let shape = puzzle.shape();
    let spell = |marks: &Marks| spelling::marks(shape, marks, record.symbols());
    let mut fields = results::fields(Format::Json, record, Some(&analysis.answer));
    if let Some(marks) = true_marks(analysis) {
        fields.add("true_marks", spell(&marks));
    }
    match &analysis.findings {
        Findings::Unknown => {
            // The verdict has given `limit` already.
            fields.add("unknown", ["true_marks", "redundant", "clash"]);
            return fields;
        }
        Findings::Ambiguous(found) if found.unknown.is_empty() => {}
        Findings::Ambiguous(found) => {
            fields.add("unknown", ["true_marks"]);
            fields.add("proved_marks", spell(&found.proved));
            fields.add("unknown_marks", spell(&unknown_marks(shape, found)));
        }
        Findings::Unique(found) if found.unknown.is_empty() => {
            fields.add("redundant", names(&found.proved));
        }
        Findings::Unique(found) => {
            fields.add("unknown", ["redundant"]);
            fields.add("proved_redundant", names(&found.proved));
            fields.add("unknown_clues", names(&found.unknown));
        }
        Findings::Unsolvable(clash) if clash.unknown.is_empty() => {
            fields.add("clash", names(&clash.clues));
        }
        Findings::Unsolvable(clash) => {
            fields.add("unknown", ["clash"]);
            fields.add("proved_unsolvable", names(&clash.clues));
            fields.add("unknown_clues", names(&clash.unknown));
        }
    }
    if let Findings::Unsolvable(clash) = &analysis.findings
        && !clash.exceptions.is_empty()
    {
        fields.add("exceptions", names(&clash.exceptions));
    }
    if let Some(limit) = analysis.limit {
        fields.add("limit", limit.name());
    }
    fields
}

fn names(clues: &[NamedClue]) -> Vec<String> {
    clues.iter().map(|clue| clue.name.clone()).collect()
}

fn describe(record: &Record, puzzle: &Puzzle, analysis: &Analysis) -> String {
    let symbols = record.symbols();
    let ran_out = match analysis.limit {
        Some(Limit::Time) => "The time ran out",
        _ => "The guesses ran out",
    };
    let caveat = picture::caveat_line(record);
    let as_solved = || picture::describe(record, puzzle, &analysis.answer);
    let text = match &analysis.findings {
        Findings::Unknown => {
            as_solved() + "# The true candidates, and any redundant clues or clash, are unknown.\n"
        }
        Findings::Ambiguous(found) => {
            let drawn = candidates_frame(puzzle, found, symbols);
            let summary = candidates_text(puzzle.shape(), found, ran_out);
            format!("multiple solutions\n{caveat}{drawn}{summary}")
        }
        Findings::Unique(found) => as_solved() + &redundancy_text(found, ran_out),
        Findings::Unsolvable(clash) => {
            let drawn = picture::puzzle_frame(&clash.puzzle, symbols);
            let summary = clash_text(clash, ran_out) + &flaw_text(puzzle, &analysis.answer.verdict);
            format!("unsolvable; only the clues that clash are drawn\n{caveat}{drawn}{summary}")
        }
    };
    format!("# {}: {text}\n", picture::name(record))
}

/// Draws the true candidates. Those that are unknown follow a question mark, as in `12?59`.
fn candidates_frame(puzzle: &Puzzle, found: &Candidates, symbols: Symbols) -> String {
    let shape = puzzle.shape();
    let mut cells = spelling::marks_cells(shape, &found.proved, symbols);
    let unknown = spelling::marks_cells(shape, &unknown_marks(shape, found), symbols);
    for (word, digits) in cells.iter_mut().zip(unknown) {
        if digits != "{}" {
            *word += &format!("?{digits}");
        }
    }
    picture::frame(puzzle, &cells)
}

fn candidates_text(shape: Shape, found: &Candidates, ran_out: &str) -> String {
    let proved = counted(found.proved.live().count() as u64, "candidate");
    if !found.unknown.is_empty() {
        let unknown = counted(found.unknown.len() as u64, "candidate");
        return format!(
            "# {proved} are proved to be true in some solution.\n\
             # {ran_out} with {unknown} still unknown, drawn after a question mark.\n"
        );
    }
    let mut varying = 0;
    for cell in 0..shape.cells() {
        let is_true = |&digit: &u8| found.proved.is_live(shape.candidate(cell, digit));
        if shape.digits().filter(is_true).count() > 1 {
            varying += 1;
        }
    }
    format!(
        "# Each of these {proved} is true in some solution. {varying} cells have more than one.\n"
    )
}

fn redundancy_text(found: &Redundancy, ran_out: &str) -> String {
    let is_whole = found.unknown.is_empty();
    let at_least = if is_whole { "" } else { "At least " };
    let mut text = match found.proved.len() {
        0 if is_whole => "# No clue is redundant.\n".to_owned(),
        0 => String::new(),
        1 => format!("# {at_least}1 clue is redundant:\n"),
        count => format!(
            "# {at_least}{count} clues are redundant. Any one can go, but perhaps not two:\n"
        ),
    };
    text += &listed_with_remark(
        &found.proved,
        &found.changing,
        ", though the solution then changes",
    );
    if !is_whole {
        let unknown = counted(found.unknown.len() as u64, "clue");
        text += &format!("# {ran_out}, so {unknown} may or may not be redundant:\n");
        text += &listed(&found.unknown);
    }
    text
}

/// What the rules ran into, which may show how a clue is wrong. A failed search shows nothing.
fn flaw_text(puzzle: &Puzzle, verdict: &Verdict) -> String {
    let Verdict::Unsolvable(flaw @ Flaw::Contradiction(_)) = verdict else {
        return String::new();
    };
    let words = flaw.describe_in(&puzzle.cover());
    format!("# With all the clues, the rules run into this: {words}.\n")
}

/// For a clash whose smallest form leaves out exceptions, and so may blame clues that are right.
fn clash_with_exceptions_text(clash: &Clash, ran_out: &str) -> String {
    let count = clash.shown.len();
    let mut text = format!("# These {count} clues have no solution together:\n");
    text += &listed(&clash.shown);
    text += "# Every exception to these rules is listed, though the clash may not need them all.\n\
             # The mistake may be an exception that is missing, such as a dot.\n";
    if !clash.unknown.is_empty() {
        text += &format!("# {ran_out} before the clash was as small as it can be.\n");
    }
    text
}

fn clash_text(clash: &Clash, ran_out: &str) -> String {
    if !clash.exceptions.is_empty() {
        return clash_with_exceptions_text(clash, ran_out);
    }
    let is_whole = clash.unknown.is_empty();
    let mut text = match clash.clues.len() {
        0 => "# No grid fits these regions, even with no clue.\n".to_owned(),
        1 => "# This clue has no solution, even on its own:\n".to_owned(),
        count if is_whole => {
            format!("# These {count} clues have no solution together, though any one less has:\n")
        }
        count => format!("# These {count} clues have no solution together:\n"),
    };
    text += &listed_with_remark(&clash.clues, &clash.unknown, " (?)");
    if !is_whole {
        text +=
            &format!("# {ran_out}, so it is unknown whether the clash needs a clue with (?).\n");
    }
    text
}

/// A line for each clue.
fn listed(clues: &[NamedClue]) -> String {
    listed_with_remark(clues, &[], "")
}

/// A line for each clue, which ends in the remark if the clue is one of `marked`.
fn listed_with_remark(clues: &[NamedClue], marked: &[NamedClue], remark: &str) -> String {
    let mut text = String::new();
    for clue in clues {
        let remark = if marked.contains(clue) { remark } else { "" };
        text += &format!("#   {}{remark}\n", clue.words);
    }
    text
}
