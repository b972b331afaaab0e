//! JSON and CSV, which carry the same fields in the same order.

use std::sync::LazyLock;

use serde::Serializer;
use serde_json::Value;
use sudonet_grid::{Answer, Grid, Limit, Verdict};

use super::{differences, spelling, status};
use crate::{Record, formula, printable};

pub(super) const CSV_HEADER: &str = "status,source,label,size,puzzle,puzzle_marks,grid,candidates,marks,unique,\
                                     solutions,differences,limit,guesses,messages,error\n";

const INFALLIBLE: &str = "plain values always serialise, and a vector takes every byte";

/// The values of a record's fields, by name. A field that does not apply is left out.
fn fields(record: &Record, answer: Option<&Answer>) -> Vec<(&'static str, Value)> {
    let mut fields = Vec::with_capacity(12);
    let mut add = |name: &'static str, value: Value| fields.extend((!value.is_null()).then_some((name, value)));
    add("status", status(answer).into());
    add("source", record.source.to_string().into());
    add("label", record.label.as_deref().map(printable).into());
    let puzzle = match &record.puzzle {
        Ok(puzzle) => puzzle,
        Err(invalid) => {
            add("error", invalid.to_string().into());
            return fields;
        }
    };
    let (shape, symbols) = (puzzle.shape(), record.symbols());
    add("size", shape.side().into());
    add("puzzle", symbols.line(puzzle.clues()).into());
    add("puzzle_marks", puzzle.pencil_marks().map(|marks| spelling::marks(shape, marks, symbols)).into());
    let Some(answer) = answer else { return fields };
    let solved = match &answer.verdict {
        Verdict::Solved { grid, unique } => Some((grid, *unique)),
        _ => answer.unproved.as_ref().map(|grid| (grid, false)),
    };
    if let Some((grid, unique)) = solved {
        add("grid", symbols.line(grid).into());
        add("candidates", shape.cells().into());
        add("unique", unique.into());
    }
    match &answer.verdict {
        Verdict::Stalled(marks) => {
            add("grid", symbols.line(&Grid::from_marks(shape, marks)).into());
            add("candidates", marks.live().count().into());
            add("marks", spelling::marks(shape, marks, symbols).into());
        }
        Verdict::Multiple(both) => {
            add("solutions", both.iter().map(|grid| symbols.line(grid)).collect());
            add("differences", differences(both).into());
        }
        Verdict::Limit(limit) => add("limit", if *limit == Limit::Time { "time" } else { "guesses" }.into()),
        _ => {}
    }
    add("guesses", answer.guesses.into());
    add("messages", answer.stats.as_ref().map(|stats| stats.messages()).filter(|&messages| messages > 0).into());
    if let Verdict::Unsolvable(flaw) = answer.verdict {
        add("error", spelling::flaw(flaw, shape, symbols).into());
    }
    fields
}

pub(super) fn write_json(out: &mut Vec<u8>, record: &Record, answer: Option<&Answer>) {
    serde_json::Serializer::new(&mut *out).collect_map(fields(record, answer)).expect(INFALLIBLE);
    out.push(b'\n');
}

pub(super) fn write_csv(out: &mut Vec<u8>, record: &Record, answer: Option<&Answer>) {
    static COLUMNS: LazyLock<Vec<&str>> = LazyLock::new(|| CSV_HEADER.trim_end().split(',').collect());
    let mut fields = fields(record, answer);
    let row = COLUMNS.iter().map(|column| match fields.iter_mut().find(|(name, _)| name == column) {
        Some((_, value)) => csv_text(value.take()),
        None => String::new(),
    });
    csv::WriterBuilder::new().buffer_capacity(512).from_writer(out).write_record(row).expect(INFALLIBLE);
}

fn csv_text(value: Value) -> String {
    match value {
        Value::String(text) => formula::guard(text),
        Value::Array(items) => items.into_iter().map(csv_text).collect::<Vec<_>>().join(" "),
        plain => plain.to_string(),
    }
}
