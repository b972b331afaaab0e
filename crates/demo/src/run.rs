//! A replay, with what every scene needs of it worked out once.

use std::collections::{BTreeMap, BTreeSet};

use sudonet_grid::figure::Figure;
use sudonet_grid::{CandidateId, Cover, GroupId, GroupKind, Layout, Marks, Shape};
use sudonet_network::{Address, Fault};
use sudonet_trace::{Fact, Hop, Replay};

use crate::text;

#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) replay: Replay,
    /// The messages that are followed one by one, from a clue or a constraint's first message on.
    pub(crate) trail: Vec<Hop>,
    /// It has no cells if the problem has no grid.
    pub(crate) figure: Figure,
    /// How many messages are in flight once each tick is over, from tick 0.
    pub(crate) in_flight: Vec<Option<u64>>,
    /// The longest name of a group, in columns.
    pub(crate) widest_group: usize,
    /// The longest name of a candidate, in columns.
    pub(crate) widest_candidate: usize,
    /// The tick at which each crashed actor first discards a message.
    crashes: BTreeMap<Address, u32>,
}

/// How many cells have a true candidate, out of all. With no grid, it counts required groups.
pub(crate) struct Progress {
    pub(crate) done: usize,
    pub(crate) total: usize,
}

impl Run {
    pub(crate) fn new(replay: Replay, mut trail: Vec<Hop>) -> Self {
        let cover = replay.problem.cover();
        let layout = cover.layout();
        let groups = cover.groups().map(|group| layout.group(group));
        let candidates = cover.candidates().map(|it| layout.candidate(it));

        // A replay stops at a contradiction, which may come before the trail's end.
        let last_tick = replay.ticks.len() as u32;
        trail.retain(|hop| hop.tick <= last_tick);

        let mut crashes = BTreeMap::new();
        for hit in &replay.faults {
            if hit.fault == Fault::Crash {
                crashes.entry(hit.to).or_insert(hit.tick);
            }
        }
        Self {
            trail,
            figure: layout.figure().unwrap_or_default(),
            in_flight: (0..=last_tick)
                .map(|tick| replay.count_in_flight(tick))
                .collect(),
            widest_group: groups.map(text::width).max().unwrap_or(0),
            widest_candidate: candidates.map(text::width).max().unwrap_or(0),
            crashes,
            replay,
        }
    }

    pub(crate) fn cover(&self) -> &Cover {
        self.replay.problem.cover()
    }

    pub(crate) fn layout(&self) -> &Layout {
        self.cover().layout()
    }

    pub(crate) fn shape(&self) -> Option<Shape> {
        self.layout().shape()
    }

    /// Whether the engine had a monitor for each cell, in place of candidates and groups.
    pub(crate) fn has_monitors(&self) -> bool {
        self.shape().is_some() && self.replay.header.engine.as_deref() == Some("rounds")
    }

    pub(crate) fn has_optional_groups(&self) -> bool {
        let cover = self.cover();
        cover.groups().any(|group| cover.is_optional(group))
    }

    pub(crate) fn is_constraint(&self, actor: Address) -> bool {
        matches!(actor, Address::Group(group) if self.cover().statement(group).is_some())
    }

    /// The cells of those candidates that are on the grid.
    pub(crate) fn cells_of(&self, candidates: &[CandidateId]) -> BTreeSet<usize> {
        let places = candidates.iter().filter_map(|&it| self.layout().locate(it));
        places.map(|(cell, _)| cell).collect()
    }

    pub(crate) fn has_faults(&self) -> bool {
        self.replay.header.faults.is_some() || !self.replay.faults.is_empty()
    }

    pub(crate) fn is_given(&self, candidate: CandidateId) -> bool {
        self.replay.problem.seeds().belief(candidate) == Some(true)
    }

    /// What was decided in one tick.
    pub(crate) fn facts_of(&self, tick: u32) -> &[Fact] {
        let facts = &self.replay.facts;
        let start = facts.partition_point(|fact| fact.tick < tick);
        let end = facts.partition_point(|fact| fact.tick <= tick);
        &facts[start..end]
    }

    /// A group itself, or the groups of a candidate.
    pub(crate) fn groups_at(&self, actor: Address) -> Vec<GroupId> {
        match actor {
            Address::Candidate(candidate) => self.cover().groups_of(candidate).to_vec(),
            Address::Group(group) => vec![group],
            _ => Vec::new(),
        }
    }

    /// A candidate itself, or the members of a group.
    pub(crate) fn candidates_at(&self, actor: Address) -> Vec<CandidateId> {
        match actor {
            Address::Candidate(candidate) => vec![candidate],
            Address::Group(group) => self.cover().members(group).to_vec(),
            _ => Vec::new(),
        }
    }

    /// The actors that are seen to have crashed once a tick is over.
    pub(crate) fn crashed(&self, tick: u32) -> impl Iterator<Item = Address> {
        self.crashes
            .iter()
            .filter(move |&(_, &since)| since <= tick)
            .map(|(&actor, _)| actor)
    }

    pub(crate) fn progress(&self, marks: &Marks) -> Progress {
        let cover = self.cover();
        let chosen = marks.with(Some(true));
        if let Some(shape) = self.shape() {
            let places = chosen.filter_map(|candidate| self.layout().locate(candidate));
            let cells: BTreeSet<usize> = places.map(|(cell, _)| cell).collect();
            return Progress {
                done: cells.len(),
                total: shape.cells(),
            };
        }
        let is_required = |group: &GroupId| cover.kind(*group) == GroupKind::Required;
        let groups = chosen.flat_map(|candidate| cover.groups_of(candidate));
        let covered: BTreeSet<GroupId> = groups.copied().filter(is_required).collect();
        Progress {
            done: covered.len(),
            total: cover.groups().filter(is_required).count(),
        }
    }
}
