//! Holds each message of a saved trace to its problem and to the others, and its verdict to its
//! messages, so that an altered value is not retold as fact.

mod run;
mod tree;
mod verdict;

use std::collections::HashMap;

use sudonet_grid::{CandidateId, GroupKind, Problem, Reason, Rule};
use sudonet_network::events::Kind;
use sudonet_network::{Address, Fault};

use self::tree::Tree;
use crate::typed::{Resolver, Typed};
use crate::{Entry, Error, Header, Message};

#[derive(Default)]
pub(crate) struct Audit {
    /// Absent if the trace does not say what was run, as one of version 1 may not.
    resolver: Option<Resolver>,
    header: Header,
    /// Whether a program's own code, which a trace does not hold, may have judged its groups.
    may_have_own_judges: bool,
    tree: Tree,
    /// Whether an actor has lost its memory, after which it may change its mind.
    has_restart: bool,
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
                let problem = header.problem();
                self.resolver = problem
                    .as_ref()
                    .map(|problem| Resolver::new(problem.cover(), header.version));
                self.may_have_own_judges =
                    header.engine.is_none() || problem.as_ref().is_some_and(has_own_groups);
                self.tree = Tree::new(problem, header.engine.as_deref());
                self.header = header.clone();
            }
            (Entry::Branch(branch), resolver) => {
                let guess = resolver
                    .as_ref()
                    .and_then(|resolver| resolver.guess(branch).ok()?);
                self.tree.begin(branch, guess);
            }
            (Entry::Message(message), Some(resolver))
                if self.header.version < 2 || message.ids.is_some() =>
            {
                let at_line = |fault| Error::Inconsistent(format!("on line {line}, {fault}"));
                let typed = resolver.message(message).map_err(at_line)?;
                self.has_restart |= typed.fault == Some(Fault::Restart);
                self.check_message(message, &typed).map_err(at_line)?;
                self.tree.hear(message.branch, &typed);
            }
            (
                Entry::Outcome {
                    branch,
                    outcome,
                    broken,
                },
                _,
            ) => {
                self.beliefs.remove(branch);
                let is_broken = broken.is_some() && self.may_have_own_judges;
                self.tree.end(*branch, *outcome, is_broken);
            }
            (Entry::End(end), _) => {
                self.tree
                    .evidence
                    .check(end, &self.header)
                    .map_err(Error::Inconsistent)?;
            }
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
        // A forged message may say anything.
        let is_genuine = typed.fault != Some(Fault::Forge);
        if is_genuine && typed.kind == Kind::Truth && only_value_of(typed.reason) == Some(!truth) {
            return Err(format!(
                "{} is given as the reason that {name:?} is {truth}",
                typed.reason
            ));
        }
        let beliefs = self.beliefs.entry(message.branch).or_default();
        if typed.heeded && typed.to == Address::Candidate(candidate) {
            beliefs.insert(candidate, truth);
        } else if is_genuine
            && !self.has_restart
            && typed.from == Address::Candidate(candidate)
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

fn has_own_groups(problem: &Problem) -> bool {
    let cover = problem.cover();
    cover
        .groups()
        .any(|group| cover.kind(group) == GroupKind::Own)
}

/// Singles only place, and exclusions and the other rules only rule out.
fn only_value_of(reason: Reason) -> Option<bool> {
    match reason {
        Reason::Rule(rule) => Some(matches!(rule, Rule::NakedSingle | Rule::HiddenSingle)),
        Reason::Exclusion => Some(false),
        _ => None,
    }
}
