//! Constraints: a candidate that is on no path through a diagram is false.

use sudonet_grid::diagram::Sweep;
use sudonet_grid::{CandidateId, Cover, Diagram, GroupId};

/// A cover's constraints, and the buffers for sweeping them.
#[derive(Clone)]
pub(crate) struct Constraints {
    /// The smallest diagram is first. What it finds cheaply may save sweeping a large one twice.
    pub(crate) by_size: Vec<GroupId>,
    live: Vec<bool>,
    sweep: Sweep<bool>,
}

impl Constraints {
    pub(crate) fn new(cover: &Cover) -> Self {
        let mut by_size = cover.constraints().to_vec();
        by_size.sort_by_key(|&group| cover.diagram(group).map(Diagram::edges));
        Self {
            by_size,
            live: Vec::new(),
            sweep: Sweep::default(),
        }
    }

    /// Adds to `losers` a constraint's live candidates that are on no path. Returns whether there
    /// is a path at all.
    pub(crate) fn sweep(
        &mut self,
        cover: &Cover,
        group: GroupId,
        is_live: impl Fn(CandidateId) -> bool,
        losers: &mut Vec<CandidateId>,
    ) -> bool {
        let diagram = cover.diagram(group).expect("it is a constraint");
        let members = cover.members(group);
        self.live.clear();
        self.live
            .extend(members.iter().map(|&member| is_live(member)));
        if !self.sweep.run(diagram, true, &self.live) {
            return false;
        }
        for (position, &on_path) in self.sweep.on_path().iter().enumerate() {
            if self.live[position] && !on_path {
                losers.push(members[position]);
            }
        }
        true
    }
}

/// For each candidate, those that some constraint rules out if it is true.
pub(crate) fn rivals(
    cover: &Cover,
    is_live: impl Fn(CandidateId) -> bool,
) -> Vec<Vec<CandidateId>> {
    let mut rivals = vec![Vec::new(); cover.candidates().len()];
    for &group in cover.constraints() {
        let diagram = cover.diagram(group).expect("it is a constraint");
        let members = cover.members(group);
        let live: Vec<bool> = members.iter().map(|&member| is_live(member)).collect();
        for (member, losers) in members.iter().zip(diagram.rivals(&live)) {
            rivals[member.index()].extend(losers.into_iter().map(|loser| members[loser]));
        }
    }
    rivals
}
