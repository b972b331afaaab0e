//! A replay as the JSON that `script/data.js` reads, with every step already in words.

use std::collections::BTreeSet;

use serde::Serialize;
use serde_json::{Map, Value};
use sudonet_grid::figure::{Palette, Picture};
use sudonet_grid::{GroupId, Layout, Reason, Shape, Status};
use sudonet_network::{Address, Fault};

use super::constraints::ConstraintData;
use super::mail::{self, MailRow};
use super::rows::{FactRow, GroupRow, Tables, TickRow};

use crate::{End, Replay};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Data<'a> {
    label: Option<&'a str>,
    engine: Option<&'a str>,
    rules: Option<&'a str>,
    /// As text, because a script's numbers have only 53 bits.
    seed: Option<String>,
    schedule: Option<&'a str>,
    fault_plan: Option<&'a str>,
    grid: Option<GridData>,
    /// Whether the cover is a variant's, with at least one rule of its own.
    is_variant: bool,
    constraints: Vec<ConstraintData<'a>>,
    /// The names of the candidates after the grid's, which is all of them if there is no grid.
    names: Vec<String>,
    /// The names of the actors that follow the grid's candidates, as the trace has them.
    actors: Vec<&'a str>,
    mail: Vec<Vec<MailRow>>,
    peaks: Vec<u32>,
    tried: Vec<GuessRow>,
    reasons: Vec<&'static str>,
    groups: Vec<GroupRow>,
    facts: Vec<FactRow>,
    ticks: Vec<TickRow>,
    crashed: BTreeSet<usize>,
    contradiction: Option<Broken>,
    status: &'a str,
    /// What a budget or the faults had to do with the verdict.
    ending: Vec<String>,
    end: &'a End,
    #[serde(flatten)]
    tables: Tables,
    #[serde(flatten)]
    extras: &'a Map<String, Value>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct GridData {
    symbols: String,
    cells: Vec<String>,
    regions: Vec<usize>,
    picture: Picture,
}

/// A contradiction: the group that broke, if any, and the list of candidates that show it.
#[derive(Serialize)]
struct Broken {
    group: Option<usize>,
    witnesses: usize,
    text: String,
}

/// A guess's depth, its words and its outcome.
#[derive(Serialize)]
struct GuessRow(usize, String, &'static str);

impl<'a> Data<'a> {
    pub(super) fn of(replay: &'a Replay, extras: &'a Map<String, Value>) -> Self {
        let header = &replay.header;
        let cover = replay.problem.cover();
        let mut tables = Tables::default();
        let layout = cover.layout();
        let off_grid = cover
            .candidates()
            .filter(|&candidate| layout.locate(candidate).is_none());
        let on_grid = layout
            .shape()
            .map_or(0, |shape| shape.cells() * shape.side());
        let crashes = replay.faults.iter().filter(|hit| hit.fault == Fault::Crash);
        Self {
            label: header.label.as_deref(),
            engine: header.engine.as_deref(),
            rules: header.rules.as_deref(),
            seed: header.seed.map(|seed| seed.to_string()),
            schedule: header.schedule.as_deref(),
            fault_plan: header.faults.as_deref(),
            grid: grid(layout),
            is_variant: layout
                .variant()
                .is_some_and(|variant| !variant.constraints().is_empty()),
            constraints: ConstraintData::all(cover),
            actors: Address::all(cover)
                .skip(on_grid)
                .map(|actor| actor.name(cover))
                .collect(),
            names: off_grid
                .map(|candidate| layout.candidate(candidate).to_owned())
                .collect(),
            mail: mail::listed(&replay.ticks, cover, &mut tables),
            peaks: mail::peaks(&replay.ticks, cover),
            tried: guesses(replay, layout),
            reasons: Reason::all().map(Reason::name).collect(),
            groups: cover
                .groups()
                .map(|group| tables.group(group, cover, layout))
                .collect(),
            facts: replay
                .facts
                .iter()
                .map(|fact| tables.fact(fact, layout))
                .collect(),
            ticks: ticks(replay, &mut tables),
            crashed: crashes
                .filter_map(|hit| hit.to.position_in(cover))
                .collect(),
            contradiction: broken(replay, &mut tables),
            status: replay.status().map_or("dead end", Status::name),
            ending: replay.caveats(),
            end: &replay.end,
            tables,
            extras,
        }
    }
}

fn ticks(replay: &Replay, tables: &mut Tables) -> Vec<TickRow> {
    let layout = replay.problem.cover().layout();
    let mut rows = Vec::new();
    for (number, tick) in (1..).zip(&replay.ticks) {
        let start = replay.faults.partition_point(|hit| hit.tick < number);
        let end = replay.faults.partition_point(|hit| hit.tick <= number);
        rows.push(tables.tick(tick, &replay.faults[start..end], layout));
    }
    rows
}

fn broken(replay: &Replay, tables: &mut Tables) -> Option<Broken> {
    Some(Broken {
        group: replay.contradiction?.group().map(GroupId::index),
        witnesses: tables.candidates(&replay.witnesses()),
        text: replay.contradiction_phrase()?,
    })
}

fn guesses(replay: &Replay, layout: &Layout) -> Vec<GuessRow> {
    let mut rows = Vec::new();
    for guess in replay.guesses.iter() {
        let claim = layout.claim(guess.candidate, guess.truth);
        let outcome = guess.outcome.map_or("unfinished", Into::into);
        rows.push(GuessRow(guess.depth, claim, outcome));
    }
    rows
}

fn grid(layout: &Layout) -> Option<GridData> {
    let shape = layout.shape()?;
    let figure = layout.figure()?;
    Some(GridData {
        symbols: shape.digits().map(Shape::symbol).collect(),
        cells: (0..shape.cells()).map(|cell| layout.cell(cell)).collect(),
        regions: figure.regions().to_vec(),
        picture: figure.picture(Palette::Screen),
    })
}
