//! Holds each message of a saved trace to its problem and to the others, so that an altered value
//! is not retold as fact.

use std::collections::HashMap;

use sudonet_grid::{CandidateId, Reason, Rule};
use sudonet_network::Address;
use sudonet_network::events::Kind;

use crate::typed::{Resolver, Typed};
use crate::{Entry, Error, Message};

#[derive(Default)]
pub(crate) struct Audit {
    /// Absent if the trace does not say what was run, as one of version 1 may not.
    resolver: Option<Resolver>,
    is_version_1: bool,
    /// For each open branch, the value that each candidate heeded.
    beliefs: HashMap<u64, HashMap<CandidateId, bool>>,
}

impl Audit {
    /// Takes the entry on the next line.
    pub(crate) fn check(&mut self, entry: &Entry, line: u64) -> Result<(), Error> {
        match (entry, &self.resolver) {
            (Entry::Header(header), _) if header.is_damaged() => {
                return Err(Error::Damaged(
                    line,
                    "its problem is not well formed".to_owned(),
                ));
            }
            (Entry::Header(header), _) => {
                self.resolver = header
                    .problem()
                    .map(|problem| Resolver::new(problem.cover(), header.version));
                self.is_version_1 = header.version < 2;
            }
            (Entry::Message(message), Some(resolver))
                if self.is_version_1 || message.ids.is_some() =>
            {
                let checked = resolver
                    .message(message)
                    .and_then(|typed| self.check_message(message, &typed));
                checked.map_err(|fault| Error::Inconsistent(format!("on line {line}, {fault}")))?;
            }
            (Entry::Outcome { branch, .. }, _) => _ = self.beliefs.remove(branch),
            _ => {}
        }
        Ok(())
    }

    fn check_message(&mut self, message: &Message, typed: &Typed) -> Result<(), String> {
        let (Some((candidate, truth)), Some(name)) = (typed.claim, &message.about) else {
            return Ok(());
        };
        if message.value.rsplit(' ').next() == Some(if truth { "false" } else { "true" }) {
            return Err(format!(
                "the value is {:?}, but the truth is {truth}",
                message.value
            ));
        }
        if typed.kind == Kind::Truth && only_value_of(typed.reason) == Some(!truth) {
            return Err(format!(
                "{} is given as the reason that {name:?} is {truth}",
                typed.reason
            ));
        }
        let beliefs = self.beliefs.entry(message.branch).or_default();
        if typed.heeded && typed.to == Address::Candidate(candidate) {
            beliefs.insert(candidate, truth);
        } else if typed.from == Address::Candidate(candidate)
            && beliefs.get(&candidate) == Some(&!truth)
        {
            return Err(format!(
                "{name:?} reports {truth}, but had believed {}",
                !truth
            ));
        }
        Ok(())
    }
}

/// Singles only place, and exclusions and the other rules only rule out.
fn only_value_of(reason: Reason) -> Option<bool> {
    match reason {
        Reason::Rule(rule) => Some(matches!(rule, Rule::NakedSingle | Rule::HiddenSingle)),
        Reason::Exclusion => Some(false),
        _ => None,
    }
}
