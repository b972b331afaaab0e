//! A replay as the JSON that `script/replay.js` reads. Facts and ticks are arrays, to keep it small.

use serde::Serialize;
use sudonet_grid::{CandidateId, Contradiction, GroupId, Reason, Rung, Shape};

use crate::{End, Fact, Header, Link, ProblemReplay, Tick};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Data<'a> {
    box_height: usize,
    box_width: usize,
    symbols: String,
    label: Option<&'a str>,
    engine: Option<&'a str>,
    rules: Option<&'a str>,
    /// As text, because a script's numbers have only 53 bits.
    seed: Option<String>,
    reasons: Vec<&'static str>,
    facts: Vec<FactRow>,
    ticks: Vec<TickRow>,
    contradiction: Option<Broken>,
    solved: bool,
    end: &'a End,
}

/// Candidate, truth, tick, reason, guess, bases, hosts, premises and chain.
#[derive(Serialize)]
struct FactRow(usize, u8, u32, usize, u8, Vec<usize>, Vec<usize>, Vec<usize>, Vec<LinkRow>);

/// Candidate, truth, group and what it follows.
#[derive(Serialize)]
struct LinkRow(usize, u8, usize, Vec<usize>);

/// Messages by reason, how many were heeded, speakers and phase.
#[derive(Serialize)]
struct TickRow(Vec<(usize, u32)>, u32, Vec<usize>, Option<&'static str>);

/// A contradiction: the group that broke, if it was a group, and the candidates that show it.
#[derive(Serialize)]
struct Broken {
    group: Option<usize>,
    witnesses: Vec<usize>,
}

impl<'a> Data<'a> {
    pub(super) fn of(replay: &'a ProblemReplay, header: &'a Header) -> Self {
        let shape = replay.problem.cover().shape().unwrap_or(Shape::CLASSIC);
        Self {
            box_height: shape.box_height(),
            box_width: shape.box_width(),
            symbols: shape.digits().map(Shape::symbol).collect(),
            label: header.label.as_deref(),
            engine: header.engine.as_deref(),
            rules: header.rules.as_deref(),
            seed: header.seed.map(|seed| seed.to_string()),
            reasons: Reason::all().map(Reason::name).collect(),
            facts: replay.facts.iter().map(fact_row).collect(),
            ticks: replay.ticks.iter().map(tick_row).collect(),
            contradiction: replay.contradiction.map(|contradiction| broken(contradiction, shape)),
            solved: replay.solution.is_some(),
            end: &replay.end,
        }
    }
}

fn fact_row(fact: &Fact) -> FactRow {
    FactRow(
        fact.candidate.index(),
        fact.truth.into(),
        fact.tick,
        fact.reason.index(),
        fact.guess.into(),
        groups(&fact.bases),
        groups(&fact.hosts),
        candidates(&fact.premises),
        fact.chain.iter().map(link_row).collect(),
    )
}

fn link_row(link: &Link) -> LinkRow {
    LinkRow(link.candidate.index(), link.truth.into(), link.group.index(), candidates(&link.follows))
}

fn tick_row(tick: &Tick) -> TickRow {
    let messages = tick.messages.iter().map(|&(reason, count)| (reason.index(), count)).collect();
    TickRow(messages, tick.heeded, groups(&tick.speakers), tick.phase.map(Rung::name))
}

fn broken(contradiction: Contradiction, shape: Shape) -> Broken {
    let (group, witnesses) = match contradiction {
        Contradiction::TwoTrue(group, both) => (Some(group), candidates(&both)),
        Contradiction::AllFalse(group) => (Some(group), candidates(shape.cover().members(group))),
        Contradiction::Overruled(candidate, _) => (None, candidates(&[candidate])),
        _ => (None, Vec::new()),
    };
    Broken { group: group.map(GroupId::index), witnesses }
}

fn candidates(ids: &[CandidateId]) -> Vec<usize> {
    ids.iter().map(|id| id.index()).collect()
}

fn groups(ids: &[GroupId]) -> Vec<usize> {
    ids.iter().map(|id| id.index()).collect()
}
