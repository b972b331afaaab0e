//! Groups, facts and ticks as arrays of numbers, which refer to shared texts, lists and houses.
//!
//! A page may hold tens of thousands of rows, so they are tuples: names for their fields would take
//! more room than the values do.

use std::collections::BTreeMap;

use serde::Serialize;
use sudonet_grid::{CandidateId, Cover, GroupId, GroupKind, Layout, Meaning, Rung};

use super::interned::Interned;
use crate::{Fact, FaultedMessage, Tick};

/// How many of one tick's faults are worded. The rest are only counted.
const MOST_FAULTS_TOLD: usize = 100;

/// Name, kind, members, whether it is a cell, and its house and digit if it has them.
#[derive(Serialize)]
pub(super) struct GroupRow(usize, u8, usize, u8, Option<(usize, u8)>);

/// Candidate, truth, tick, reason and guess; title, claim and why; bases, hosts and premises;
/// chain.
#[derive(Serialize)]
pub(super) struct FactRow(
    usize,
    u8,
    u32,
    usize,
    u8,
    [usize; 3],
    [usize; 3],
    Vec<LinkRow>,
);

/// Candidate, truth, group, what it follows, and its words if it is worth telling.
#[derive(Serialize)]
struct LinkRow(usize, u8, usize, usize, Option<usize>);

/// Messages by reason, how many were heeded, speakers, phase, faults by kind, and their words.
#[derive(Serialize)]
pub(super) struct TickRow(
    Vec<(usize, u32)>,
    u32,
    usize,
    Option<&'static str>,
    BTreeMap<&'static str, u32>,
    Vec<usize>,
);

/// What the rows refer to.
#[derive(Default, Serialize)]
pub(super) struct Tables {
    pub(super) texts: Interned<String>,
    /// Each number is the gap from the one before, which is shorter.
    lists: Interned<Vec<isize>>,
    /// A name and a list of cells.
    houses: Interned<(String, usize)>,
}

impl Tables {
    pub(super) fn group(&mut self, group: GroupId, cover: &Cover, layout: &Layout) -> GroupRow {
        let kind = match cover.kind(group) {
            GroupKind::Required => 0,
            GroupKind::Optional => 1,
            GroupKind::Own => 2,
            GroupKind::Constraint => 3,
        };
        let meaning = layout.meaning(group);
        let is_cell = matches!(meaning, Meaning::Cell(_));
        let mut place = None;
        if let Meaning::Digit {
            house,
            cells,
            digit,
        } = meaning
        {
            let cells = self.list(cells.iter().copied());
            let house = self.houses.add((house.clone(), cells));
            place = Some((house, digit - 1));
        }
        GroupRow(
            self.texts.add(layout.topic(group)),
            kind,
            self.candidates(cover.members(group)),
            is_cell.into(),
            place,
        )
    }

    pub(super) fn fact(&mut self, fact: &Fact, layout: &Layout) -> FactRow {
        let texts = [
            fact.title(layout),
            layout.claim(fact.candidate, fact.truth),
            fact.why(layout),
        ];
        let texts = texts.map(|text| self.texts.add(text));
        let lists = [
            self.groups(&fact.bases),
            self.groups(&fact.hosts),
            self.candidates(&fact.premises),
        ];
        let mut chain = Vec::new();
        for link in &fact.chain {
            let words = fact
                .link_words(link, layout)
                .map(|words| self.texts.add(words));
            let follows = self.candidates(&link.follows);
            chain.push(LinkRow(
                link.candidate.index(),
                link.truth.into(),
                link.group.index(),
                follows,
                words,
            ));
        }
        FactRow(
            fact.candidate.index(),
            fact.truth.into(),
            fact.tick,
            fact.reason.index(),
            fact.guess.into(),
            texts,
            lists,
            chain,
        )
    }

    pub(super) fn tick(
        &mut self,
        tick: &Tick,
        hits: &[FaultedMessage],
        layout: &Layout,
    ) -> TickRow {
        let messages = tick
            .messages
            .iter()
            .map(|&(reason, count)| (reason.index(), count))
            .collect();
        let mut faults = BTreeMap::new();
        for hit in hits {
            *faults.entry(hit.fault.name()).or_default() += 1;
        }
        let told = hits
            .iter()
            .take(MOST_FAULTS_TOLD)
            .map(|hit| self.texts.add(hit.describe(layout)))
            .collect();
        TickRow(
            messages,
            tick.heeded,
            self.groups(&tick.speakers),
            tick.phase.map(Rung::name),
            faults,
            told,
        )
    }

    pub(super) fn candidates(&mut self, ids: &[CandidateId]) -> usize {
        self.list(ids.iter().map(|id| id.index()))
    }

    fn groups(&mut self, ids: &[GroupId]) -> usize {
        self.list(ids.iter().map(|id| id.index()))
    }

    fn list(&mut self, numbers: impl Iterator<Item = usize>) -> usize {
        let mut gaps = Vec::new();
        let mut previous = 0;
        for number in numbers.map(usize::cast_signed) {
            gaps.push(number - previous);
            previous = number;
        }
        self.lists.add(gaps)
    }
}
