//! From a message as it is saved to one in ids, refusing any that its problem cannot have.

use std::collections::HashMap;

use sudonet_grid::{CandidateId, Cover, GroupId, Reason, Rung};
use sudonet_network::events::Kind;
use sudonet_network::{Address, Fault};

use crate::entry::Ids;
use crate::{Branch, Message};

/// A handled message. The looper of `rounds` counts as the runner, and a monitor as its cell's group.
#[derive(Clone, Debug)]
pub(crate) struct Typed {
    pub(crate) id: u32,
    pub(crate) tick: u32,
    pub(crate) from: Address,
    pub(crate) to: Address,
    pub(crate) kind: Kind,
    pub(crate) value: String,
    pub(crate) heeded: bool,
    pub(crate) reason: Reason,
    pub(crate) causes: Vec<u32>,
    pub(crate) claim: Option<(CandidateId, bool)>,
    /// A bit for each candidate, 64 to a word.
    pub(crate) supposing: Vec<u64>,
    pub(crate) bases: Vec<GroupId>,
    pub(crate) hosts: Vec<GroupId>,
    pub(crate) phase: Option<Rung>,
    pub(crate) fault: Option<Fault>,
}

impl Typed {
    /// Whether it changed what is believed of a candidate, and did not just pass the word on.
    pub(crate) fn decides(&self) -> bool {
        self.heeded
            && self.kind == Kind::Truth
            && self.to != Address::Runner
            && self.reason != Reason::Report
    }

    pub(crate) fn supposes(&self, candidate: CandidateId) -> bool {
        self.supposing
            .get(candidate.index() / 64)
            .is_some_and(|word| word >> (candidate.index() % 64) & 1 == 1)
    }

    pub(crate) fn sending_group(&self) -> Option<GroupId> {
        if let Address::Group(group) = self.from {
            Some(group)
        } else {
            None
        }
    }
}

#[derive(Debug)]
pub(crate) struct Resolver {
    cover: Cover,
    /// Only for version 1, which has no ids. A sudoku's names never repeat.
    positions: Option<HashMap<String, usize>>,
}

impl Resolver {
    pub(crate) fn new(cover: &Cover, version: u64) -> Self {
        let positions = || {
            Address::all(cover)
                .map(|actor| actor.name(cover).to_owned())
                .zip(0..)
                .collect()
        };
        Self {
            cover: cover.clone(),
            positions: (version < 2).then(positions),
        }
    }

    pub(crate) fn guess(&self, branch: &Branch) -> Result<Option<CandidateId>, String> {
        let Some(name) = &branch.guess else {
            return Ok(None);
        };
        self.candidate(branch.guess_id.or(self.position(name)), name)
            .map(Some)
    }

    pub(crate) fn message(&self, message: &Message) -> Result<Typed, String> {
        let migrated = self
            .positions
            .as_ref()
            .map(|_| self.ids_of_version_1(message));
        let ids = migrated
            .as_ref()
            .or(message.ids.as_ref())
            .ok_or("it has messages of more than one cover")?;
        let (from, to) = (
            self.actor(ids.from, &message.from)?,
            self.actor(ids.to, &message.to)?,
        );
        if let (Address::Candidate(candidate), Address::Group(group))
        | (Address::Group(group), Address::Candidate(candidate)) = (from, to)
            && self.cover.position_in(group, candidate).is_none()
            && message.reason != Reason::Custom.name()
            && message.fault.as_deref() != Some(Fault::Forge.name())
        {
            return Err(format!(
                "its problem does not join {:?} and {:?}",
                message.from, message.to
            ));
        }
        let about = message
            .about
            .as_ref()
            .map(|name| self.candidate(ids.about, name))
            .transpose()?;
        let (kind, phase) = match migrated {
            Some(_) => kind_of_version_1(message),
            None => (message.kind.as_str(), message.phase.as_deref()),
        };
        let faults = Fault::ALL;
        Ok(Typed {
            id: message.id,
            tick: message.tick,
            from,
            to,
            kind: Kind::ALL
                .into_iter()
                .find(|known| known.name() == kind)
                .unwrap_or_default(),
            value: message.value.clone(),
            heeded: message.heeded,
            reason: Reason::all()
                .find(|known| known.name() == message.reason)
                .ok_or_else(|| lacks("reason", &message.reason))?,
            causes: message.causes.clone(),
            claim: about.zip(message.truth),
            supposing: message.supposed_words(),
            bases: self.groups(&ids.bases, &message.bases)?,
            hosts: self.groups(&ids.hosts, &message.hosts)?,
            phase: Rung::ALL
                .iter()
                .copied()
                .chain([Rung::NestedNets])
                .find(|rung| Some(rung.name()) == phase),
            fault: faults
                .into_iter()
                .find(|fault| Some(fault.name()) == message.fault.as_deref()),
        })
    }

    fn ids_of_version_1(&self, message: &Message) -> Ids {
        let group = |name: &String| {
            self.position(name)?
                .checked_sub(self.cover.candidates().len())
        };
        let groups = |names: &[String]| {
            names
                .iter()
                .map(|name| group(name).unwrap_or(usize::MAX))
                .collect()
        };
        Ids {
            from: self.position(&message.from),
            to: self.position(&message.to),
            about: message.about.as_ref().and_then(|name| self.position(name)),
            bases: groups(&message.bases),
            hosts: groups(&message.hosts),
            candidates: Vec::new(),
        }
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.positions.as_ref()?.get(name).copied()
    }

    fn actor(&self, position: Option<usize>, name: &str) -> Result<Address, String> {
        match position.map(|position| position.checked_sub(self.cover.candidates().len())) {
            None if matches!(name, "runner" | "looper") => Ok(Address::Runner),
            Some(None) => self.candidate(position, name).map(Address::Candidate),
            group => self.group(group.flatten(), name).map(Address::Group),
        }
    }

    fn candidate(&self, id: Option<usize>, name: &str) -> Result<CandidateId, String> {
        let found = id
            .filter(|&id| id < self.cover.candidates().len())
            .map(CandidateId::new);
        found
            .filter(|&found| self.cover.candidate_name(found) == name)
            .ok_or_else(|| lacks("candidate", name))
    }

    fn group(&self, id: Option<usize>, name: &str) -> Result<GroupId, String> {
        let found = id
            .filter(|&id| id < self.cover.groups().len())
            .map(GroupId::new);
        found
            .filter(|&found| self.cover.group_name(found) == name)
            .ok_or_else(|| lacks("actor", name))
    }

    fn groups(&self, ids: &[usize], names: &[String]) -> Result<Vec<GroupId>, String> {
        names
            .iter()
            .enumerate()
            .map(|(position, name)| self.group(ids.get(position).copied(), name))
            .collect()
    }
}

/// Version 1 has a message's kind and phase only in its words.
fn kind_of_version_1(message: &Message) -> (&'static str, Option<&str>) {
    let phase = message.value.strip_prefix("phase ");
    let kind = match (&message.supposing, message.truth, phase) {
        (Some(_), ..) => Kind::Supposed,
        (_, Some(_), _) => Kind::Truth,
        (.., Some(_)) => Kind::Phase,
        _ => Kind::Note,
    };
    (kind.name(), phase)
}

fn lacks(what: &str, name: &str) -> String {
    format!("its problem has no {what} {name:?}")
}
