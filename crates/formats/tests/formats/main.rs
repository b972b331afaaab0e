//! The reader and the writers, from outside. The fixtures' puzzles are shuffled patterns made for
//! these tests.

mod beside;
mod constraints;
mod damage;
mod editors;
mod fixtures;
mod json;
mod lookalikes;
mod maps;
mod messages;
mod mixed;
mod notations;
mod options;
mod output;
mod positions;
mod sheets;
mod streaming;
mod symbols;
mod unread;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use sudonet_formats::{Reader, Record, marks_line};
use sudonet_grid::{Grid, Puzzle, Shape};

const PUZZLE: &str =
    "12..5..8.4.6.8..2..8.1..4.62.4..7.9..6.8..2.48..2.4.6..4.6..9.26..9.2.4..1.3..6.8";
const SOLUTION: &str =
    "123456789456789123789123456234567891567891234891234567345678912678912345912345678";

fn shape(side: usize) -> Shape {
    Shape::with_side(side).unwrap()
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(81),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Random digits, from a few to all. The reader does not mind whether they clash.
fn grids(shape: Shape) -> impl Strategy<Value = Grid> {
    (1..=10u32).prop_flat_map(move |tenths| {
        let cell = (0..10u32, 1..=shape.side() as u8)
            .prop_map(move |(roll, digit)| if roll < tenths { digit } else { 0 });
        prop::collection::vec(cell, shape.cells())
            .prop_map(move |cells| Grid::new(shape, cells).unwrap())
    })
}

fn spelled(puzzle: &Puzzle) -> String {
    puzzle.pencil_marks().map_or_else(
        || puzzle.clues().to_string(),
        |marks| marks_line(puzzle.shape(), marks),
    )
}

/// Each item as one line: a puzzle, or a message that starts with `in:`.
fn outcomes(reader: Reader) -> Vec<String> {
    let puzzle = |record: Record| {
        record
            .puzzle
            .map_or_else(|bad| bad.to_string(), |good| spelled(&good))
    };
    reader
        .map(|item| item.map_or_else(|error| error.to_string(), puzzle))
        .collect()
}

fn read(text: &str, shape: Shape) -> Vec<String> {
    outcomes(Reader::from_text(text, "in", shape))
}

/// The only record of a text at 9×9.
#[track_caller]
fn only(text: &str) -> Record {
    let mut records: Vec<_> = Reader::from_text(text, "in", Shape::CLASSIC)
        .map(Result::unwrap)
        .collect();
    assert_eq!(records.len(), 1, "{text}");
    records.remove(0)
}

/// Cells as lines of `side`, with a separator between them.
fn laid_out(
    cells: impl IntoIterator<Item = impl ToString>,
    side: usize,
    separator: &str,
) -> String {
    let cells: Vec<String> = cells.into_iter().map(|cell| cell.to_string()).collect();
    cells
        .chunks(side)
        .map(|row| row.join(separator) + "\n")
        .collect()
}

/// A puzzle as nine lines.
fn rows(puzzle: &str) -> String {
    (0..9)
        .map(|row| format!("{}\n", &puzzle[9 * row..][..9]))
        .collect()
}

#[track_caller]
fn check(text: &str, expected: &[&str]) {
    assert_eq!(read(text, Shape::CLASSIC), expected, "{text}");
}

fn records(text: &str) -> Vec<Record> {
    let reader = Reader::from_text(text, "in", Shape::CLASSIC);
    reader.map(Result::unwrap).collect()
}

fn fpuzzle(more: Value) -> Value {
    let mut puzzle = json!({"size": 4, "grid": vec![vec![json!({}); 4]; 4]});
    puzzle["grid"][0][0] = json!({"value": 1, "given": true});
    for (key, value) in more.as_object().unwrap() {
        puzzle[key] = value.clone();
    }
    puzzle
}

fn link(json: &str) -> String {
    format!(
        "https://f-puzzles.com/?load={}",
        lz_str::compress_to_base64(json)
    )
}
