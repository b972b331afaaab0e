//! One deduction, and the grounds for it.

use std::collections::HashSet;

use sudonet_grid::{CandidateId, GroupId, ProblemAnswer, Rule};
use sudonet_steps::Technique;

use crate::board::Board;

#[derive(Clone, Debug)]
pub(crate) struct Deduction {
    pub(crate) placed: Option<CandidateId>,
    /// What it rules out, apart from the rivals of what it places.
    pub(crate) removed: Vec<CandidateId>,
    pub(crate) proof: Proof,
    pub(crate) technique: Technique,
    /// How hard it is, in tenths of a score.
    pub(crate) cost: u8,
}

#[derive(Clone, Debug)]
pub(crate) enum Proof {
    /// The placed candidate is this group's last.
    Single(GroupId),
    /// The removed candidates are on no path of this constraint.
    Constraint(GroupId),
    /// The live candidates of the bases all lie in the same number of hosts.
    Pattern {
        bases: Vec<GroupId>,
        hosts: Vec<GroupId>,
    },
    /// Placing any one of the removed candidates would lead to this net's contradiction.
    Net(Net),
    /// The removed candidate would rule out both ends of a chain that goes through constraints.
    Chain(Chain),
    /// Placing any one of the removed candidates would lead, by singles and constraints, to a dead
    /// end.
    Trail(Trail),
    /// The removed candidate has a trail, which is not written out yet. Few of those found are ever
    /// read, so that is put off. The checker refuses it.
    Pending,
    /// The same as a trail, but its steps may be nets.
    Nested(Trail),
    /// A guess among this group's candidates. Search has tried some of the others.
    Guess(Option<GroupId>, Vec<Trial>),
}

/// The steps that follow from a supposition, and where they end.
#[derive(Clone, Debug)]
pub(crate) struct Trail {
    pub(crate) steps: Vec<Deduction>,
    /// The group that is left with no candidate, or the constraint that is left with no path.
    pub(crate) end: GroupId,
}

/// Groups of two live candidates, where the far one of each rules out the near one of the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct Chain {
    pub(crate) groups: Vec<GroupId>,
    pub(crate) links: Vec<StrongLink>,
    /// For each link, the constraint by which its near side is ruled out, or `None` if a shared
    /// group does that. One more entry joins the last link to the removed candidate.
    pub(crate) through: Vec<Option<GroupId>>,
}

impl Chain {
    pub(crate) fn constraints(&self) -> impl Iterator<Item = GroupId> {
        self.through.iter().flatten().copied()
    }
}

/// What search found with one candidate placed.
#[derive(Clone, Debug)]
pub(crate) struct Trial {
    pub(crate) candidate: CandidateId,
    pub(crate) answer: ProblemAnswer,
}

/// What follows from supposing a candidate true: singles, one after another, and then a group with
/// nothing left.
///
/// Chains, wings and finned fish are all nets of some shape.
#[derive(Clone, Debug)]
pub(crate) struct Net {
    pub(crate) links: Vec<Link>,
    pub(crate) emptied: GroupId,
}

/// One single of a net: a group, and the candidate that is by then its last.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub(crate) group: GroupId,
    pub(crate) forced: CandidateId,
}

/// The live candidates of one group of a chain, in two sides. One side or the other is true.
#[derive(Clone, Debug)]
pub(crate) struct StrongLink {
    /// Those that the link before this one rules out.
    pub(crate) near: Vec<CandidateId>,
    /// Those that are then left.
    pub(crate) far: Vec<CandidateId>,
}

/// The candidates at the two ends of a chain. One of them must be true.
pub(crate) fn ends(chain: &[StrongLink]) -> Vec<CandidateId> {
    let mut ends = chain[0].near.clone();
    ends.extend(&chain[chain.len() - 1].far);
    ends
}

impl Deduction {
    pub(crate) fn apply(&self, board: &mut Board<'_>) {
        if let Some(placed) = self.placed {
            board.place(placed);
        }
        for &removed in &self.removed {
            board.remove(removed);
        }
    }

    /// The candidates that it places or removes.
    pub(crate) fn decided(&self) -> impl Iterator<Item = CandidateId> {
        self.placed.iter().chain(&self.removed).copied()
    }

    /// The one group that it reasons from, if it is a single or a constraint's step.
    pub(crate) fn group(&self) -> Option<GroupId> {
        match self.proof {
            Proof::Single(group) | Proof::Constraint(group) => Some(group),
            _ => None,
        }
    }

    /// The network's rule for it; `None` for a guess, and for a constraint's own step.
    pub(crate) fn rule(&self, board: &Board<'_>) -> Option<Rule> {
        match (&self.proof, self.technique) {
            (Proof::Net(net), _) => Some(net.rule(board, self.removed[0])),
            (Proof::Chain(_), _) => Some(Rule::Chains),
            (Proof::Trail(_), _) => Some(Rule::Nets),
            (Proof::Nested(_), _) => Some(Rule::NestedNets),
            (_, Technique::Rule(rule)) => Some(rule),
            _ => None,
        }
    }

    /// How many links or steps its proof has.
    pub(crate) fn length(&self) -> usize {
        match &self.proof {
            Proof::Net(net) => net.links.len(),
            Proof::Chain(chain) => chain.links.len() - 1,
            Proof::Trail(trail) | Proof::Nested(trail) => trail.steps.len(),
            _ => 0,
        }
    }
}

impl Net {
    /// A deduction that removes only the supposed candidate, and has no closer name than "net" yet.
    pub(crate) fn against(self, supposed: CandidateId, cost: u8) -> Deduction {
        Deduction {
            placed: None,
            removed: vec![supposed],
            proof: Proof::Net(self),
            technique: Technique::ForcingNet,
            cost,
        }
    }

    /// The group of each link, and then the one that is left empty.
    pub(crate) fn groups(&self) -> impl Iterator<Item = GroupId> + Clone {
        self.links
            .iter()
            .map(|link| link.group)
            .chain([self.emptied])
    }

    /// For each of its groups, the live candidates that the net has to rule out.
    pub(crate) fn losers(&self, board: &Board<'_>) -> Vec<Vec<CandidateId>> {
        let mut losers = Vec::with_capacity(self.links.len() + 1);
        for link in &self.links {
            let others = board
                .open_in(link.group)
                .filter(|&member| member != link.forced);
            losers.push(others.collect());
        }
        losers.push(board.open_in(self.emptied).collect());
        losers
    }

    pub(crate) fn rule(&self, board: &Board<'_>, supposed: CandidateId) -> Rule {
        let has_only_pairs = self
            .groups()
            .all(|group| board.choices_of(group) == Some(2));
        if has_only_pairs && self.as_chain(board, supposed).is_some() {
            Rule::Chains
        } else {
            Rule::Nets
        }
    }

    /// Its groups as a chain, if each needs only the one before it.
    ///
    /// Only the last may have several candidates on its far side. Those, like the near side of the
    /// first, are all rivals of the supposed candidate.
    pub(crate) fn as_chain(
        &self,
        board: &Board<'_>,
        supposed: CandidateId,
    ) -> Option<Vec<StrongLink>> {
        let sees_supposed = |&loser: &CandidateId| board.are_rivals(supposed, loser);
        let mut previous = supposed;
        let mut chain = Vec::new();
        for (position, losers) in self.losers(board).into_iter().enumerate() {
            let (mut near, mut far): (Vec<_>, Vec<_>) = losers
                .into_iter()
                .partition(|&loser| board.are_rivals(previous, loser));
            if let Some(link) = self.links.get(position) {
                if !far.is_empty() {
                    return None;
                }
                far.push(link.forced);
                previous = link.forced;
            } else if far.is_empty() {
                // The last link rules out the whole group, but a chain needs a far end.
                let end = near.iter().rposition(sees_supposed)?;
                far.push(near.remove(end));
            } else if !far.iter().all(sees_supposed) {
                return None;
            }
            if near.is_empty() {
                return None;
            }
            chain.push(StrongLink { near, far });
        }
        Some(chain)
    }

    /// Whether no candidate is in two of its groups.
    pub(crate) fn is_simple(&self, board: &Board<'_>) -> bool {
        let mut seen = HashSet::new();
        for member in self.groups().flat_map(|group| board.open_in(group)) {
            if !seen.insert(member) {
                return false;
            }
        }
        true
    }

    /// Stops at the first group that is left empty, and drops the links that this does not need.
    pub(crate) fn shorten(&mut self, board: &Board<'_>, supposed: CandidateId) {
        let is_gone = |links: &[Link], candidate| {
            board.are_rivals(supposed, candidate) || rules_out(links, candidate, board)
        };
        let first_empty = (0..self.links.len())
            .find(|&position| is_gone(&self.links[..position], self.links[position].forced));
        if let Some(position) = first_empty {
            self.emptied = self.links[position].group;
            self.links.truncate(position);
        }
        for position in (0..self.links.len()).rev() {
            let dropped = self.links.remove(position);
            let losers = self.losers(board);
            let still_holds = (position..losers.len()).all(|later| {
                let before = &self.links[..later];
                losers[later].iter().all(|&loser| is_gone(before, loser))
            });
            if !still_holds {
                self.links.insert(position, dropped);
            }
        }
    }

    /// Every open candidate that this net refutes, starting with the supposed one.
    pub(crate) fn reach(&self, board: &Board<'_>, supposed: CandidateId) -> Vec<CandidateId> {
        let chain = self.as_chain(board, supposed);
        // Whatever rules out all of these starts the same net.
        let triggers = match &chain {
            Some(chain) => ends(chain),
            None => self.losers_of_supposition(board),
        };
        let mut refuted = vec![supposed];
        let Some(&first) = triggers.first() else {
            return refuted;
        };
        for other in board.rivals(first) {
            let is_outside = self.groups().all(|group| !board.cover.holds(group, other))
                && (chain.is_some() || !rules_out(&self.links, other, board));
            if other != supposed
                && is_outside
                && triggers
                    .iter()
                    .all(|&trigger| board.are_rivals(other, trigger))
            {
                refuted.push(other);
            }
        }
        refuted
    }

    /// The losers that no earlier link rules out, so that the supposition itself must.
    fn losers_of_supposition(&self, board: &Board<'_>) -> Vec<CandidateId> {
        let mut found = Vec::new();
        for (position, losers) in self.losers(board).into_iter().enumerate() {
            for loser in losers {
                if !rules_out(&self.links[..position], loser, board) {
                    found.push(loser);
                }
            }
        }
        found
    }
}

/// Whether one of these links forces a rival of the candidate.
fn rules_out(links: &[Link], candidate: CandidateId, board: &Board<'_>) -> bool {
    links
        .iter()
        .any(|link| board.are_rivals(link.forced, candidate))
}
