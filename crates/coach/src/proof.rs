//! One deduction, and the grounds for it.

use sudonet_grid::{CandidateId, GroupId, ProblemAnswer, Rule};

use crate::Technique;
use crate::board::Board;

#[derive(Clone, Debug)]
pub(crate) struct Deduction {
    pub(crate) placed: Option<CandidateId>,
    /// What it rules out, beyond the rivals of what it places.
    pub(crate) removed: Vec<CandidateId>,
    pub(crate) proof: Proof,
    pub(crate) technique: Technique,
    /// In tenths of a score.
    pub(crate) cost: u8,
}

#[derive(Clone, Debug)]
pub(crate) enum Proof {
    /// The placed candidate is this group's last.
    Single(GroupId),
    /// The live candidates of the bases lie in as many hosts.
    Pattern {
        bases: Vec<GroupId>,
        hosts: Vec<GroupId>,
    },
    /// Any one of the removed candidates would set this off.
    Net(Net),
    /// With the removed candidate placed, these steps leave the group empty.
    Nested(Vec<Deduction>, GroupId),
    /// Search tried the group's other candidates, with these results.
    Guess(Option<GroupId>, Vec<(CandidateId, ProblemAnswer)>),
}

/// What follows from a supposition: singles, one after another, and then a group with nothing left.
///
/// Chains, wings and finned fish are all nets of some shape.
#[derive(Clone, Debug)]
pub(crate) struct Net {
    /// Each group, with the candidate that is then its last.
    pub(crate) links: Vec<(GroupId, CandidateId)>,
    pub(crate) emptied: GroupId,
}

impl Deduction {
    pub(crate) fn apply(&self, board: &mut Board<'_>) {
        self.placed
            .into_iter()
            .for_each(|placed| board.place(placed));
        self.removed
            .iter()
            .for_each(|&removed| board.remove(removed));
    }

    /// The network's rule for it; `None` for a guess.
    pub(crate) fn rule(&self, board: &Board<'_>) -> Option<Rule> {
        match (&self.proof, self.technique) {
            (Proof::Net(net), _) => Some(net.rule(board, self.removed[0])),
            (Proof::Nested(..), _) => Some(Rule::NestedNets),
            (_, Technique::Rule(rule)) => Some(rule),
            _ => None,
        }
    }
}

impl Net {
    /// As a deduction that removes only its supposition, and has no name yet.
    pub(crate) fn against(self, supposed: CandidateId, cost: u8) -> Deduction {
        let (proof, technique) = (Proof::Net(self), Technique::ForcingNet);
        Deduction {
            placed: None,
            removed: vec![supposed],
            proof,
            technique,
            cost,
        }
    }

    pub(crate) fn groups(&self) -> impl Iterator<Item = GroupId> + Clone {
        self.links
            .iter()
            .map(|&(group, _)| group)
            .chain([self.emptied])
    }

    /// The live candidates that each link, and then the empty group, needs to be gone.
    pub(crate) fn losers(&self, board: &Board<'_>) -> Vec<Vec<CandidateId>> {
        let forced = self
            .links
            .iter()
            .map(|&(_, forced)| Some(forced))
            .chain([None]);
        let others = |(group, forced)| {
            board
                .open_in(group)
                .filter(|&member| Some(member) != forced)
                .collect()
        };
        self.groups().zip(forced).map(others).collect()
    }

    pub(crate) fn rule(&self, board: &Board<'_>, supposed: CandidateId) -> Rule {
        let is_linked = self
            .groups()
            .all(|group| board.choices_of(group) == Some(2));
        if is_linked && self.as_chain(board, supposed).is_some() {
            Rule::Chains
        } else {
            Rule::Nets
        }
    }

    /// Its groups as strong links, if each needs only the one before. In each, one side or the other is true.
    /// Only the last may have several on its far side, and they all see the supposition, as do the first's near side.
    pub(crate) fn as_chain(
        &self,
        board: &Board<'_>,
        supposed: CandidateId,
    ) -> Option<Vec<[Vec<CandidateId>; 2]>> {
        let (mut previous, mut sides) = (supposed, Vec::new());
        for (position, losers) in self.losers(board).into_iter().enumerate() {
            let (mut near, mut far): (Vec<_>, Vec<_>) = losers
                .into_iter()
                .partition(|&loser| board.are_rivals(previous, loser));
            match self.links.get(position) {
                Some(&(_, forced)) if far.is_empty() => (far, previous) = (vec![forced], forced),
                Some(_) => return None,
                None if far.is_empty() => {
                    far.push(
                        near.remove(
                            near.iter()
                                .rposition(|&loser| board.are_rivals(supposed, loser))?,
                        ),
                    );
                }
                None if far.iter().all(|&loser| board.are_rivals(supposed, loser)) => {}
                None => return None,
            }
            sides.push([near, far]);
        }
        sides
            .iter()
            .all(|[near, _]| !near.is_empty())
            .then_some(sides)
    }

    /// Whether no candidate is in two of its groups.
    pub(crate) fn is_simple(&self, board: &Board<'_>) -> bool {
        let mut seen = std::collections::HashSet::new();
        self.groups()
            .flat_map(|group| board.open_in(group))
            .all(|member| seen.insert(member))
    }

    /// Stops at the first group that is left empty, and drops the links that this does not need.
    pub(crate) fn shorten(&mut self, board: &Board<'_>, supposed: CandidateId) {
        let is_gone = |links: &[(GroupId, CandidateId)], candidate| {
            board.are_rivals(supposed, candidate)
                || links
                    .iter()
                    .any(|&(_, forced)| board.are_rivals(forced, candidate))
        };
        if let Some(first) =
            (0..self.links.len()).find(|&link| is_gone(&self.links[..link], self.links[link].1))
        {
            self.emptied = self.links[first].0;
            self.links.truncate(first);
        }
        for link in (0..self.links.len()).rev() {
            let dropped = self.links.remove(link);
            let holds = |(position, losers): (usize, Vec<_>)| {
                losers
                    .into_iter()
                    .all(|loser| is_gone(&self.links[..position], loser))
            };
            if !self
                .losers(board)
                .into_iter()
                .enumerate()
                .skip(link)
                .all(holds)
            {
                self.links.insert(link, dropped);
            }
        }
    }

    /// Every open candidate that would set it off, as this one does.
    pub(crate) fn reach(&self, board: &Board<'_>, supposed: CandidateId) -> Vec<CandidateId> {
        let follows_link = |position: usize, loser| {
            self.links[..position]
                .iter()
                .any(|&(_, forced)| board.are_rivals(forced, loser))
        };
        let chain = self.as_chain(board, supposed);
        let triggers: Vec<CandidateId> = match &chain {
            Some(sides) => [&sides[0][0][..], &sides[sides.len() - 1][1]].concat(),
            None => (self.losers(board).into_iter().enumerate())
                .flat_map(|(position, losers)| {
                    losers
                        .into_iter()
                        .filter(move |&loser| !follows_link(position, loser))
                })
                .collect(),
        };
        let is_apart = |other| {
            self.groups().all(|group| !board.cover.holds(group, other))
                && (chain.is_some() || !follows_link(self.links.len(), other))
        };
        let mut others = triggers
            .first()
            .map_or(Vec::new(), |&first| board.rivals(first));
        others.retain(|&other| {
            other != supposed
                && is_apart(other)
                && triggers
                    .iter()
                    .all(|&trigger| board.are_rivals(other, trigger))
        });
        [vec![supposed], others].concat()
    }
}
