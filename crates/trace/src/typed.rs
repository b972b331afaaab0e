//! Turns the names in a recorded message into ids and enums, and refuses a message that its problem
//! cannot have.

use std::collections::HashMap;

use sudonet_grid::{CandidateId, Cover, GroupId, Reason, Rung};
use sudonet_network::events::Kind;
use sudonet_network::{Address, Fault};

use crate::entry::Ids;
use crate::{Branch, Message};

/// A handled message. The looper of `rounds` counts as the runner, and each of its monitors counts
/// as the group of its cell.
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
        let word = self.supposing.get(candidate.index() / 64);
        let bit = 1 << (candidate.index() % 64);
        word.is_some_and(|word| word & bit != 0)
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
    /// Each actor's position by its name. Only version 1 needs it, since it has no ids. That
    /// version held only sudokus, whose names never repeat.
    positions: Option<HashMap<String, usize>>,
}

impl Resolver {
    pub(crate) fn new(cover: &Cover, version: u64) -> Self {
        let mut positions = None;
        if version < 2 {
            let names = Address::all(cover).map(|actor| actor.name(cover).to_owned());
            positions = Some(names.zip(0..).collect());
        }
        Self {
            cover: cover.clone(),
            positions,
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
        if self.positions.is_some() {
            let mut typed = self.resolve(message, &self.ids_of_version_1(message))?;
            read_words_of_version_1(message, &mut typed);
            return Ok(typed);
        }
        match &message.ids {
            Some(ids) => self.resolve(message, ids),
            None => Err("it has messages of more than one cover".to_owned()),
        }
    }

    fn resolve(&self, message: &Message, ids: &Ids) -> Result<Typed, String> {
        let from = self.actor(ids.from, &message.from)?;
        let to = self.actor(ids.to, &message.to)?;
        let fault = Fault::ALL
            .into_iter()
            .find(|fault| Some(fault.name()) == message.fault.as_deref());
        let is_forged = fault == Some(Fault::Forge);
        let may_go_anywhere = message.reason == Reason::Custom.name() || is_forged;
        if !may_go_anywhere && !self.are_joined(from, to) {
            return Err(format!(
                "its problem does not join {:?} and {:?}",
                message.from, message.to
            ));
        }
        let about = match &message.about {
            Some(name) => Some(self.candidate(ids.about, name)?),
            None => None,
        };
        let Some(reason) = Reason::all().find(|reason| reason.name() == message.reason) else {
            return Err(lacks("reason", &message.reason));
        };
        if reason == Reason::Constraint && !is_forged && !self.is_constraint(from) {
            return Err(lacks("constraint", &message.from));
        }
        let kind = Kind::ALL
            .into_iter()
            .find(|kind| kind.name() == message.kind);
        Ok(Typed {
            id: message.id,
            tick: message.tick,
            from,
            to,
            kind: kind.unwrap_or_default(),
            value: message.value.clone(),
            heeded: message.heeded,
            reason,
            causes: message.causes.clone(),
            claim: about.zip(message.truth),
            supposing: message.supposed_words(),
            bases: self.groups(&ids.bases, &message.bases)?,
            hosts: self.groups(&ids.hosts, &message.hosts)?,
            phase: message.phase.as_deref().and_then(|name| name.parse().ok()),
            fault,
        })
    }

    fn is_constraint(&self, actor: Address) -> bool {
        matches!(actor, Address::Group(group) if self.cover.diagram(group).is_some())
    }

    /// A candidate and a group write to each other only if the one is a member of the other.
    fn are_joined(&self, from: Address, to: Address) -> bool {
        match (from, to) {
            (Address::Candidate(candidate), Address::Group(group))
            | (Address::Group(group), Address::Candidate(candidate)) => {
                self.cover.position_in(group, candidate).is_some()
            }
            _ => true,
        }
    }

    fn ids_of_version_1(&self, message: &Message) -> Ids {
        let group = |name: &String| {
            self.position(name)?
                .checked_sub(self.cover.candidates().len())
        };
        // An unknown name gets a position that no group has, and is refused later.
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
        let candidates = self.cover.candidates().len();
        match position {
            None if matches!(name, "runner" | "looper") => Ok(Address::Runner),
            None => Err(lacks("actor", name)),
            Some(id) if id < candidates => self.candidate(Some(id), name).map(Address::Candidate),
            Some(id) => self.group(Some(id - candidates), name).map(Address::Group),
        }
    }

    /// The candidate with this id, if it has this name.
    fn candidate(&self, id: Option<usize>, name: &str) -> Result<CandidateId, String> {
        if let Some(id) = id
            && id < self.cover.candidates().len()
            && self.cover.candidate_name(CandidateId::new(id)) == name
        {
            return Ok(CandidateId::new(id));
        }
        Err(lacks("candidate", name))
    }

    /// The group with this id, if it has this name.
    fn group(&self, id: Option<usize>, name: &str) -> Result<GroupId, String> {
        if let Some(id) = id
            && id < self.cover.groups().len()
            && self.cover.group_name(GroupId::new(id)) == name
        {
            return Ok(GroupId::new(id));
        }
        Err(lacks("actor", name))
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
fn read_words_of_version_1(message: &Message, typed: &mut Typed) {
    let phase = message.value.strip_prefix("phase ");
    typed.phase = phase.and_then(|name| name.parse().ok());
    typed.kind = if message.supposing.is_some() {
        Kind::Supposed
    } else if message.truth.is_some() {
        Kind::Truth
    } else if phase.is_some() {
        Kind::Phase
    } else {
        Kind::Note
    };
}

fn lacks(what: &str, name: &str) -> String {
    format!("its problem has no {what} {name:?}")
}
