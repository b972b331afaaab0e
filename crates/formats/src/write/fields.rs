//! JSON and CSV, which carry the same fields in the same order.

use std::sync::LazyLock;

use serde::Serializer;
use serde_json::Value;
use sudonet_grid::{Answer, Grid, Stats, Verdict};

use super::{Format, differences, spelling};
use crate::{Record, Source, formula, printable};

pub(super) const CSV_HEADER: &str = "status,source,label,size,puzzle,puzzle_marks,grid,candidates,marks,unique,\
                                     solutions,differences,limit,guesses,messages,error,variant,ignored\n";

const INFALLIBLE: &str = "plain values always serialise, and a vector takes every byte";

/// A record's fields, by name. One that does not apply is left out.
pub(super) struct Fields(Vec<(&'static str, Value)>);

impl Fields {
    pub(super) fn opening(status: &str, source: &Source, label: Option<&str>) -> Self {
        let mut fields = Self(Vec::with_capacity(12));
        fields.add("status", status);
        fields.add("source", source.to_string());
        fields.add("label", label.map(printable));
        fields
    }

    pub(super) fn add(&mut self, name: &'static str, value: impl Into<Value>) {
        self.0
            .extend(Some((name, value.into())).filter(|(_, value)| !value.is_null()));
    }

    pub(super) fn add_costs(&mut self, guesses: u64, stats: Option<&Stats>) {
        self.add("guesses", guesses);
        self.add(
            "messages",
            stats.map(Stats::messages).filter(|&messages| messages > 0),
        );
    }

    /// Appends a row under [`Format::Csv`], and otherwise a line of JSON.
    pub(super) fn write(mut self, format: Format, out: &mut Vec<u8>) {
        static COLUMNS: LazyLock<Vec<&str>> =
            LazyLock::new(|| CSV_HEADER.trim_end().split(',').collect());
        if format == Format::Csv {
            let mut take = |column| {
                Some(
                    self.0
                        .swap_remove(self.0.iter().position(|&(name, _)| name == column)?)
                        .1,
                )
            };
            let row = COLUMNS
                .iter()
                .map(|&column| take(column).map(csv_text).unwrap_or_default());
            csv::WriterBuilder::new()
                .buffer_capacity(512)
                .from_writer(out)
                .write_record(row)
                .expect(INFALLIBLE);
        } else {
            serde_json::Serializer::new(&mut *out)
                .collect_map(self.0)
                .expect(INFALLIBLE);
            out.push(b'\n');
        }
    }
}

/// The fields of a sudoku's record. With no answer, they end with its puzzle.
pub(super) fn of(status: &str, record: &Record, answer: Option<&Answer>) -> Fields {
    let mut fields = Fields::opening(status, &record.source, record.label.as_deref());
    let puzzle = match &record.puzzle {
        Ok(puzzle) => puzzle,
        Err(invalid) => {
            fields.add("error", invalid.to_string());
            return fields;
        }
    };
    let (shape, symbols) = (puzzle.shape(), record.symbols());
    fields.add("size", shape.side());
    fields.add("puzzle", symbols.line(puzzle.clues()));
    fields.add(
        "puzzle_marks",
        puzzle
            .pencil_marks()
            .map(|marks| spelling::marks(shape, marks, symbols)),
    );
    fields.add(
        "variant",
        Some(puzzle.variant_names().join(",")).filter(|names| !names.is_empty()),
    );
    fields.add(
        "ignored",
        Some(record.ignored()).filter(|names| !names.is_empty()),
    );
    let Some(answer) = answer else { return fields };
    let solved = match &answer.verdict {
        Verdict::Solved { grid, unique } => Some((grid, *unique)),
        _ => answer.unproved.as_ref().map(|grid| (grid, false)),
    };
    if let Some((grid, unique)) = solved {
        fields.add("grid", symbols.line(grid));
        fields.add("candidates", shape.cells());
        fields.add("unique", unique);
    }
    match &answer.verdict {
        Verdict::Stalled(marks) => {
            fields.add("grid", symbols.line(&Grid::from_marks(shape, marks)));
            fields.add("candidates", marks.live().count());
            fields.add("marks", spelling::marks(shape, marks, symbols));
        }
        Verdict::Multiple(both) => {
            fields.add(
                "solutions",
                both.iter()
                    .map(|grid| symbols.line(grid))
                    .collect::<Value>(),
            );
            fields.add("differences", differences(both));
        }
        Verdict::Limit(limit) => fields.add("limit", limit.name()),
        _ => {}
    }
    fields.add_costs(answer.guesses, answer.stats.as_deref());
    if let Verdict::Unsolvable(flaw) = answer.verdict {
        fields.add("error", spelling::flaw(flaw, puzzle, symbols));
    }
    fields
}

fn csv_text(value: Value) -> String {
    match value {
        Value::String(text) => formula::guard(text),
        Value::Array(items) => items
            .into_iter()
            .map(csv_text)
            .collect::<Vec<_>>()
            .join(" "),
        plain => plain.to_string(),
    }
}
