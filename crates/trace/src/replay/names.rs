//! From the names in a trace back to ids.

use std::collections::HashMap;

use sudonet_grid::{CandidateId, Cover, GroupId, Reason, Shape};

use crate::{Error, Message};

#[derive(Debug)]
pub(super) struct Names {
    pub(super) cover: &'static Cover,
    candidates: HashMap<&'static str, CandidateId>,
    groups: HashMap<&'static str, GroupId>,
}

impl Names {
    pub(super) fn new(shape: Shape) -> Self {
        let cover = shape.cover();
        let candidates = cover.candidates().map(|candidate| (cover.candidate_name(candidate), candidate)).collect();
        let groups = cover.groups().map(|group| (cover.group_name(group), group)).collect();
        Self { cover, candidates, groups }
    }

    pub(super) fn candidate(&self, name: &str) -> Result<CandidateId, Error> {
        self.candidates.get(name).copied().ok_or_else(|| unknown("candidate", name))
    }

    pub(super) fn find_group(&self, name: &str) -> Option<GroupId> {
        self.groups.get(name).copied()
    }

    pub(super) fn group(&self, name: &str) -> Result<GroupId, Error> {
        self.find_group(name).ok_or_else(|| unknown("group", name))
    }

    pub(super) fn groups(&self, names: &[String]) -> Result<Vec<GroupId>, Error> {
        names.iter().map(|name| self.group(name)).collect()
    }

    /// The candidate and value that a message speaks of, if any.
    pub(super) fn claim(&self, message: &Message) -> Result<Option<(CandidateId, bool)>, Error> {
        message.about.as_ref().zip(message.truth).map(|(about, truth)| Ok((self.candidate(about)?, truth))).transpose()
    }
}

pub(super) fn reason(name: &str) -> Result<Reason, Error> {
    Reason::all().find(|reason| reason.name() == name).ok_or_else(|| unknown("reason", name))
}

fn unknown(kind: &str, name: &str) -> Error {
    Error::NoReplay(format!("this sudoku has no {kind} {name:?}"))
}
