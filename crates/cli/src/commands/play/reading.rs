//! What the workbench shows of a text before it is run.

use std::io::{self, BufRead};

use anyhow::{Context, Result};
use serde_json::{Value, json};
use sudonet_formats::Symbols;
use sudonet_grid::{Cover, Rules, Shape};
use sudonet_runner::{Engine, Options};

use crate::args::Global;
use crate::input::{Input, Item};

/// The first record of standard input, as the `Reading` of `workbench/grid.js`. No text is an empty grid.
pub(super) fn of_stdin(Global { shape, reading, .. }: Global) -> Result<Value> {
    if io::stdin().lock().fill_buf()?.is_empty() {
        let cover = reading
            .variant(shape)
            .map_or_else(|| shape.cover().clone(), |variant| variant.cover());
        return described(&cover, &".".repeat(shape.cells()), false);
    }
    let record = match Input::Stdin
        .items(shape, reading, |stream| stream)
        .next()
        .context("no puzzle found")??
    {
        Item::Sudoku(record) => record,
        Item::Cover(record) => return described(record.problem?.cover(), "", true),
    };
    let (is_respelt, puzzle) = (record.symbols() != Symbols::Usual, record.puzzle?);
    let has_own_boxes =
        puzzle.shape() != shape && Some(puzzle.shape()) != Shape::with_side(puzzle.shape().side());
    let has_own_rules = puzzle
        .variant()
        .is_some_and(|variant| variant.constraints() != reading.added);
    let holds_more =
        is_respelt || has_own_boxes || has_own_rules || puzzle.pencil_marks().is_some();
    described(
        &puzzle.cover(),
        &Symbols::Usual.line(puzzle.clues()),
        holds_more,
    )
}

fn described(cover: &Cover, clues: &str, holds_more: bool) -> Result<Value> {
    let names = |rules: Rules| Vec::from_iter(rules.iter().map(|rule| rule.to_string()));
    Ok(json!({
        "side": cover.shape().map_or(0, Shape::side),
        "clues": clues,
        "regions": cover.shape().map(|_| cover.layout().regions()).unwrap_or_default(),
        "holdsMore": holds_more,
        "rules": {"network": names(Options::default().rules_on(cover)?), "rounds": names(Engine::Rounds.rules())},
    }))
}
