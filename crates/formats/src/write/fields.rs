//! JSON and CSV, which carry the same fields in the same order.

use sudonet_grid::{Answer, Grid, Limit, Marks, Shape, Verdict};

use super::{differences, push_grid, push_marks, status};
use crate::{Record, printable};

pub(super) const CSV_HEADER: &str = "status,source,label,size,puzzle,puzzle_marks,grid,candidates,marks,unique,\
                                     solutions,differences,limit,guesses,messages,error\n";

enum Field<'a> {
    /// A word of ours, which needs no escaping.
    Name(&'a str),
    /// Text that may come from the input.
    Text(&'a str),
    Count(u64),
    Flag(bool),
    Grid(&'a Grid),
    Marks(Shape, &'a Marks),
    List(&'a [String]),
}

/// Visits every field in the order of the CSV header, with `None` where it does not apply.
fn visit(record: &Record, answer: Option<&Answer>, mut field: impl FnMut(&'static str, Option<Field>)) {
    let puzzle = record.puzzle.as_ref().ok();
    let shape = puzzle.map(|puzzle| puzzle.shape());
    let found = Found::new(record, answer);
    let messages = answer.and_then(|answer| answer.stats.as_ref()).map(|stats| stats.messages());
    field("status", Some(Field::Name(status(answer))));
    field("source", Some(Field::Text(&record.source.to_string())));
    field("label", record.label.as_deref().map(printable).as_deref().map(Field::Text));
    field("size", shape.map(|shape| Field::Count(shape.side() as u64)));
    field("puzzle", puzzle.map(|puzzle| Field::Grid(puzzle.clues())));
    field("puzzle_marks", puzzle.and_then(|puzzle| Some(Field::Marks(puzzle.shape(), puzzle.pencil_marks()?))));
    field("grid", found.solved.or(found.partial.as_ref()).map(Field::Grid));
    field("candidates", found.candidates.map(|count| Field::Count(count as u64)));
    field("marks", shape.zip(found.marks).map(|(shape, marks)| Field::Marks(shape, marks)));
    field("unique", found.unique.map(Field::Flag));
    field(
        "solutions",
        found.solutions.map(|both| both.each_ref().map(Grid::to_string)).as_ref().map(|both| Field::List(both)),
    );
    field("differences", found.solutions.map(differences).as_deref().map(Field::List));
    field("limit", found.limit.map(Field::Name));
    field("guesses", answer.map(|answer| Field::Count(answer.guesses)));
    field("messages", messages.filter(|&messages| messages > 0).map(Field::Count));
    field("error", found.error.as_deref().map(Field::Text));
}

/// The fields that depend on the verdict.
#[derive(Default)]
struct Found<'a> {
    solved: Option<&'a Grid>,
    partial: Option<Grid>,
    candidates: Option<usize>,
    marks: Option<&'a Marks>,
    unique: Option<bool>,
    solutions: Option<&'a [Grid; 2]>,
    limit: Option<&'static str>,
    error: Option<String>,
}

impl<'a> Found<'a> {
    fn new(record: &Record, answer: Option<&'a Answer>) -> Self {
        let none = Self::default();
        let shape = match &record.puzzle {
            Ok(puzzle) => puzzle.shape(),
            Err(invalid) => return Self { error: Some(invalid.to_string()), ..none },
        };
        match answer.map(|answer| &answer.verdict) {
            Some(Verdict::Solved { grid, unique }) => {
                Self { solved: Some(grid), candidates: Some(shape.cells()), unique: Some(*unique), ..none }
            }
            Some(Verdict::Stalled(marks)) => {
                let (partial, candidates) = (Some(Grid::from_marks(shape, marks)), Some(marks.live().count()));
                Self { partial, candidates, marks: Some(marks), ..none }
            }
            Some(Verdict::Unsolvable(flaw)) => Self { error: Some(flaw.describe(shape)), ..none },
            Some(Verdict::Multiple(both)) => Self { solutions: Some(both), ..none },
            Some(Verdict::Limit(Limit::Time)) => Self { limit: Some("time"), ..none },
            Some(Verdict::Limit(Limit::Guesses)) => Self { limit: Some("guesses"), ..none },
            _ => none,
        }
    }
}

impl Field<'_> {
    /// Appends it without quotes or escapes.
    fn push_bare(&self, out: &mut Vec<u8>) {
        match *self {
            Self::Name(text) | Self::Text(text) => out.extend_from_slice(text.as_bytes()),
            Self::Count(count) => out.extend_from_slice(itoa::Buffer::new().format(count).as_bytes()),
            Self::Flag(flag) => out.extend_from_slice(if flag { b"true" } else { b"false" }),
            Self::Grid(grid) => push_grid(out, grid),
            Self::Marks(shape, marks) => push_marks(out, shape, marks),
            Self::List(items) => out.extend_from_slice(items.join(" ").as_bytes()),
        }
    }
}

pub(super) fn write_json(out: &mut Vec<u8>, record: &Record, answer: Option<&Answer>) {
    const INFALLIBLE: &str = "strings always serialise, and a vector takes every byte";
    let mut opening = b"{\"";
    visit(record, answer, |name, field| {
        let Some(field) = field else { return };
        [opening, name.as_bytes(), b"\":"].iter().for_each(|part| out.extend_from_slice(part));
        opening = b",\"";
        match field {
            Field::Text(text) => serde_json::to_writer(&mut *out, text).expect(INFALLIBLE),
            Field::List(items) => serde_json::to_writer(&mut *out, items).expect(INFALLIBLE),
            Field::Count(_) | Field::Flag(_) => field.push_bare(out),
            Field::Name(_) | Field::Grid(_) | Field::Marks(..) => {
                out.push(b'"');
                field.push_bare(out);
                out.push(b'"');
            }
        }
    });
    out.push(b'}');
}

pub(super) fn write_csv(out: &mut Vec<u8>, record: &Record, answer: Option<&Answer>) {
    visit(record, answer, |_, field| {
        match field {
            Some(Field::Text(text)) => push_csv_text(out, text),
            Some(field) => field.push_bare(out),
            None => {}
        }
        out.push(b',');
    });
    out.pop();
}

/// Always quotes, so that a spreadsheet which splits at semicolons finds no formula inside either.
fn push_csv_text(out: &mut Vec<u8>, text: &str) {
    out.push(b'"');
    if text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
        out.push(b'\'');
    }
    let start = out.len();
    out.resize(start + 2 * text.len(), 0);
    let (_, _, written) = csv_core::quote(text.as_bytes(), &mut out[start..], b'"', b'"', true);
    out.truncate(start + written);
    out.push(b'"');
}
