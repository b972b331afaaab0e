//! Checks that a saved trace agrees with itself, so that an altered one is not retold as fact.
//!
//! Each message must fit the problem and the messages before it. Each branch's outcome must fit its
//! messages, and the verdict must fit the branches.

mod run;
mod tree;
mod verdict;

use std::collections::HashMap;

use sudonet_grid::{CandidateId, GroupKind, Problem, Reason, Rule, printable};
use sudonet_network::events::Kind;
use sudonet_network::{Address, Fault};

use self::tree::Tree;
use crate::entry::{Branch, Entry, Message};
use crate::error::Error;
use crate::header::Header;
use crate::typed::{Resolver, Typed};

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
    /// Checks the entry on the next line.
    pub(crate) fn check(&mut self, entry: &Entry, line: u64) -> Result<(), Error> {
        match entry {
            Entry::Header(header) => {
                let problem = header.checked_problem().map_err(|fault| {
                    let fault = printable(&fault);
                    Error::Damaged(line, format!("its problem is not well formed: {fault}"))
                })?;
                self.begin_trace(header, problem);
            }
            Entry::Branch(branch) => self.tree.begin(branch, self.guess_of(branch)),
            Entry::Message(message) => {
                if let Err(fault) = self.check_message(message) {
                    return Err(Error::Inconsistent(format!("on line {line}, {fault}")));
                }
            }
            Entry::Outcome {
                branch,
                outcome,
                broken,
            } => {
                self.beliefs.remove(branch);
                let is_broken = broken.is_some() && self.may_have_own_judges;
                self.tree.end(*branch, *outcome, is_broken);
            }
            Entry::End(end) => {
                let evidence = &self.tree.evidence;
                evidence
                    .check(end, &self.header)
                    .map_err(Error::Inconsistent)?;
            }
        }
        Ok(())
    }

    fn begin_trace(&mut self, header: &Header, problem: Option<Problem>) {
        if let Some(problem) = &problem {
            self.resolver = Some(Resolver::new(problem.cover(), header.version));
        }
        self.may_have_own_judges =
            header.engine.is_none() || problem.as_ref().is_some_and(has_own_groups);
        self.tree = Tree::new(problem, header);
        self.header = header.clone();
    }

    fn guess_of(&self, branch: &Branch) -> Option<CandidateId> {
        self.resolver.as_ref()?.guess(branch).ok()?
    }

    fn check_message(&mut self, message: &Message) -> Result<(), String> {
        let Some(resolver) = &self.resolver else {
            return Ok(());
        };
        let is_of_another_cover = self.header.version >= 2 && message.ids.is_none();
        if is_of_another_cover {
            return Ok(());
        }
        let typed = resolver.message(message)?;
        if typed.fault == Some(Fault::Restart) {
            self.has_restart = true;
        }
        self.check_claim(message, &typed)?;
        self.tree.hear(message.branch, &typed);
        Ok(())
    }

    /// Checks the value that a message gives a candidate, against its words, its reason, and what
    /// its sender believes.
    fn check_claim(&mut self, message: &Message, typed: &Typed) -> Result<(), String> {
        let Some((candidate, truth)) = typed.claim else {
            return Ok(());
        };
        let name = message.about.as_deref().unwrap_or_default();
        let opposite = if truth { "false" } else { "true" };
        if message.value.rsplit(' ').next() == Some(opposite) {
            return Err(format!(
                "the value is {:?}, but the truth is {truth}",
                message.value
            ));
        }

        // A forged message may say anything.
        let is_genuine = typed.fault != Some(Fault::Forge);
        if is_genuine && typed.kind == Kind::Truth && only_value_of(typed.reason) == Some(!truth) {
            let reason = typed.reason;
            return Err(format!(
                "{reason} is given as the reason that {name:?} is {truth}"
            ));
        }

        let beliefs = self.beliefs.entry(message.branch).or_default();
        if typed.heeded && typed.to == Address::Candidate(candidate) {
            beliefs.insert(candidate, truth);
            return Ok(());
        }
        let changes_mind =
            typed.from == Address::Candidate(candidate) && beliefs.get(&candidate) == Some(&!truth);
        if changes_mind && is_genuine && !self.has_restart {
            return Err(format!(
                "{name:?} reports {truth}, but had believed {opposite}"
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

/// Singles only place, and exclusions, constraints and the other rules only rule out.
fn only_value_of(reason: Reason) -> Option<bool> {
    match reason {
        Reason::Rule(Rule::NakedSingle | Rule::HiddenSingle) => Some(true),
        Reason::Rule(_) | Reason::Exclusion | Reason::Constraint => Some(false),
        _ => None,
    }
}
