//! The results of a sudoku, as grids.

use sudonet_grid::{Answer, Grid, Marks, Puzzle, Verdict};

use super::fields::{Fields, INVALID};
use super::format::Format;
use super::writable::Writable;
use super::{picture, spelling};
use crate::name_list;
use crate::record::Record;
use crate::symbols::Symbols;

impl Writable for Puzzle {
    type Answer = Answer;

    #[inline]
    fn write(format: Format, out: &mut Vec<u8>, record: &Record, answer: Option<&Answer>) {
        match format {
            Format::Line => push_line(out, record, answer),
            Format::Marks => push_marks(out, record, answer),
            Format::Grid => picture::write(out, record, answer),
            Format::Json | Format::Csv => fields(format, record, answer).write(format, out),
        }
        // JSON and CSV end their own lines.
        if !matches!(format, Format::Json | Format::Csv) {
            out.push(b'\n');
        }
    }

    fn write_listed(
        format: Format,
        out: &mut Vec<u8>,
        record: &Record,
        number: u64,
        solution: &Marks,
    ) {
        let Ok(puzzle) = &record.puzzle else {
            return;
        };
        let grid = Grid::from_first_marks(puzzle.shape(), solution);
        match format {
            Format::Json | Format::Csv => {
                let mut fields = Fields::opening("solved", record);
                add_puzzle(&mut fields, format, record, puzzle);
                fields.add("grid", record.symbols().line(&grid));
                fields.add("number", number);
                fields.write(format, out);
            }
            Format::Grid => out.extend(picture::listed(record, number, &grid).bytes()),
            Format::Line | Format::Marks => {
                let verdict = Verdict::Solved {
                    grid,
                    unique: false,
                };
                format.write(out, record, Some(&Answer::new(verdict, 0)));
            }
        }
    }
}

fn status(answer: Option<&Answer>) -> &'static str {
    answer.map_or(INVALID, |answer| answer.verdict.status().name())
}

#[inline]
fn push_line(out: &mut Vec<u8>, record: &Record, answer: Option<&Answer>) {
    match answer.map(|answer| &answer.verdict) {
        Some(Verdict::Solved { grid, .. }) => spelling::push_grid(out, grid, record.symbols()),
        _ => out.extend_from_slice(status(answer).as_bytes()),
    }
}

fn push_marks(out: &mut Vec<u8>, record: &Record, answer: Option<&Answer>) {
    let symbols = record.symbols();
    let verdict = answer.map(|answer| &answer.verdict);
    let line = match (verdict, &record.puzzle) {
        (Some(Verdict::Solved { grid, .. }), _) => {
            spelling::marks(grid.shape(), &solved_marks(grid), symbols)
        }
        (Some(Verdict::Stalled(marks)), Ok(puzzle)) => {
            spelling::marks(puzzle.shape(), marks, symbols)
        }
        _ => status(answer).to_owned(),
    };
    out.extend_from_slice(line.as_bytes());
}

/// The marks of a full grid: in each cell, only its digit is live.
pub(super) fn solved_marks(grid: &Grid) -> Marks {
    let mut beliefs = Vec::new();
    for &placed in grid.cells() {
        for digit in grid.shape().digits() {
            beliefs.push(Some(digit == placed));
        }
    }
    beliefs.into_iter().collect()
}

pub(super) fn fields(format: Format, record: &Record, answer: Option<&Answer>) -> Fields {
    let mut fields = Fields::opening(status(answer), record);
    if let Ok(puzzle) = &record.puzzle {
        add_puzzle(&mut fields, format, record, puzzle);
        if let Some(answer) = answer {
            add_answer(&mut fields, puzzle, answer, record.symbols());
        }
    }
    fields
}

fn add_puzzle(fields: &mut Fields, format: Format, record: &Record, puzzle: &Puzzle) {
    let shape = puzzle.shape();
    let symbols = record.symbols();
    fields.add("size", shape.side());
    fields.add("puzzle", symbols.line(puzzle.clues()));
    if let Some(marks) = puzzle.pencil_marks() {
        fields.add("puzzle_marks", spelling::marks(shape, marks, symbols));
    }
    let variant = puzzle.variant_names().join(",");
    if !variant.is_empty() {
        fields.add("variant", variant);
    }
    let ignored = record.ignored();
    if format == Format::Csv {
        fields.add("ignored", name_list::to_field(&ignored));
    } else if !ignored.is_empty() {
        fields.add("ignored", ignored);
    }
}

fn add_answer(fields: &mut Fields, puzzle: &Puzzle, answer: &Answer, symbols: Symbols) {
    if let Verdict::Solved { grid, unique } = &answer.verdict {
        add_solution(fields, grid, *unique, symbols);
    } else if let Some(grid) = &answer.unproved {
        add_solution(fields, grid, false, symbols);
    }
    match &answer.verdict {
        Verdict::Stalled(marks) => {
            let shape = puzzle.shape();
            fields.add("grid", symbols.line(&Grid::from_marks(shape, marks)));
            fields.add("candidates", marks.live().count());
            fields.add("marks", spelling::marks(shape, marks, symbols));
        }
        Verdict::Multiple(both) => {
            let lines: Vec<String> = both.iter().map(|grid| symbols.line(grid)).collect();
            fields.add("solutions", lines);
            fields.add("differences", spelling::differences(both));
        }
        Verdict::Limit(limit) => fields.add("limit", limit.name()),
        _ => {}
    }
    fields.add_costs(answer.guesses, answer.stats.as_deref());
    if let Verdict::Unsolvable(flaw) = answer.verdict {
        fields.add("error", spelling::flaw(flaw, puzzle, symbols));
    }
}

fn add_solution(fields: &mut Fields, grid: &Grid, is_unique: bool, symbols: Symbols) {
    fields.add("grid", symbols.line(grid));
    fields.add("candidates", grid.shape().cells());
    fields.add("unique", is_unique);
}
