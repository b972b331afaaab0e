//! Chains whose weak links may go through constraints. Two candidates *clash* in a constraint if
//! none of its paths has both.

use sudonet_grid::{CandidateId, GroupId};
use sudonet_steps::Technique;

use crate::board::Board;
use crate::proof::{Chain, Deduction, Net, Proof, StrongLink};

#[derive(Clone, Copy)]
struct Clash {
    other: CandidateId,
    constraint: GroupId,
}

/// The clashes of each open candidate. Those in the setter's own clues come first.
pub(super) struct Clashes(Vec<Vec<Clash>>);

impl Clashes {
    pub(super) fn new(board: &Board<'_>) -> Self {
        let cover = board.cover;
        let mut clashes = vec![Vec::new(); cover.candidates().len()];
        for &constraint in cover.constraints() {
            let has_two_open = board.open_layers(constraint).nth(1).is_some();
            let Some(diagram) = cover.diagram(constraint).filter(|_| has_two_open) else {
                continue;
            };
            let members = cover.members(constraint);
            let live: Vec<bool> = members
                .iter()
                .map(|&one| board.marks.is_live(one))
                .collect();
            for (member, rivals) in members.iter().zip(diagram.rivals(&live)) {
                for other in rivals.into_iter().map(|rival| members[rival]) {
                    if board.is_open(other) {
                        clashes[member.index()].push(Clash { other, constraint });
                    }
                }
            }
        }
        Self(clashes)
    }

    /// The candidates that clash with this one. Some may come twice.
    pub(super) fn of(&self, candidate: CandidateId) -> impl Iterator<Item = CandidateId> {
        self.0[candidate.index()].iter().map(|clash| clash.other)
    }

    fn between(&self, one: CandidateId, other: CandidateId) -> Option<GroupId> {
        let mut clashes = self.0[one.index()].iter();
        Some(clashes.find(|clash| clash.other == other)?.constraint)
    }

    /// Rewrites a chain that was found as a net, so that it names the constraints that it needs.
    pub(super) fn named(&self, mut deduction: Deduction, board: &Board<'_>) -> Option<Deduction> {
        if let Proof::Net(net) = &deduction.proof {
            let chain = self.chain(net, deduction.removed[0], board)?;
            if chain.constraints().next().is_some() {
                deduction.proof = Proof::Chain(chain);
                deduction.technique = Technique::Aic;
            }
        }
        Some(deduction)
    }

    fn chain(&self, net: &Net, supposed: CandidateId, board: &Board<'_>) -> Option<Chain> {
        let excludes =
            |one, other| board.are_rivals(one, other) || self.between(one, other).is_some();
        let through = |one, other| {
            let constraint = self.between(one, other);
            constraint.filter(|_| !board.are_rivals(one, other))
        };
        let mut chain = Chain::default();
        let mut previous = supposed;
        for (position, group) in net.groups().enumerate() {
            let [one, other] = board.open_in(group).collect::<Vec<_>>()[..] else {
                return None;
            };
            let is_one_near = match net.links.get(position) {
                Some(link) => link.forced == other,
                None => excludes(previous, one) && excludes(supposed, other),
            };
            let [near, far] = if is_one_near {
                [one, other]
            } else {
                [other, one]
            };
            chain.groups.push(group);
            chain.through.push(through(previous, near));
            chain.links.push(StrongLink {
                near: vec![near],
                far: vec![far],
            });
            previous = far;
        }
        chain.through.push(through(supposed, previous));
        Some(chain)
    }
}
