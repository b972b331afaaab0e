//! Finds which of the things that a constraint had heard it needed.
//!
//! A constraint's message has every report so far as its causes, since the actor only sweeps, and
//! never asks why. Most of those reports make no difference to any one removal.

use sudonet_grid::diagram::Edge;
use sudonet_grid::{CandidateId, Cover, Diagram, GroupId};

/// One constraint's members, some of which are taken to be false.
#[derive(Clone)]
pub(crate) struct Paths<'a> {
    cover: &'a Cover,
    group: GroupId,
    diagram: &'a Diagram,
    live: Vec<bool>,
}

impl<'a> Paths<'a> {
    /// Starts with every member live. `None` unless the group is a constraint.
    pub(crate) fn of(cover: &'a Cover, group: GroupId) -> Option<Self> {
        let diagram = cover.diagram(group)?;
        Some(Self {
            cover,
            group,
            diagram,
            live: vec![true; diagram.members()],
        })
    }

    /// Keeps just the paths that avoid these candidates.
    pub(crate) fn without(mut self, candidates: &[CandidateId]) -> Self {
        for member in self.positions(candidates) {
            self.live[member] = false;
        }
        self
    }

    /// Keeps just the paths that take these candidates.
    pub(crate) fn through(mut self, candidates: &[CandidateId]) -> Self {
        for member in self.positions(candidates) {
            for other in self.diagram.layer(self.diagram.layer_of(member)) {
                if other != member {
                    self.live[other] = false;
                }
            }
        }
        self
    }

    pub(crate) fn are_none(&self) -> bool {
        !self.leads_to_end(&self.live)[0]
    }

    /// The candidates that are on none of the paths.
    pub(crate) fn missed(&self) -> Vec<CandidateId> {
        let members = self.cover.members(self.group);
        let Some(on_path) = self.diagram.on_path(&self.live) else {
            return members.to_vec();
        };
        let mut missed = Vec::new();
        for (member, &candidate) in members.iter().enumerate() {
            if !on_path[member] {
                missed.push(candidate);
            }
        }
        missed
    }

    /// Some of the `suspects` that leave no path if they are false, with none to spare. `None` if
    /// even all of them leave a path.
    ///
    /// It lets the suspects back in a layer at a time, and keeps out those that would open a path.
    /// The later layers are then still as they were, so one backward pass serves every test.
    pub(crate) fn blocked_by(&self, suspects: &[CandidateId]) -> Option<Vec<CandidateId>> {
        let without_suspects = self.clone().without(suspects).live;
        let leads_to_end = self.leads_to_end(&without_suspects);
        if leads_to_end[0] {
            return None;
        }
        let mut is_needed = vec![false; self.live.len()];
        let mut is_reached = vec![false; self.diagram.nodes()];
        let mut frontier = vec![0];
        while !frontier.is_empty() {
            let mut edges: Vec<Edge> = Vec::new();
            for node in frontier.drain(..) {
                edges.extend(self.diagram.edges_from(node));
            }
            edges.retain(|edge| self.live[edge.member as usize]);
            for edge in &edges {
                if leads_to_end[edge.to as usize] {
                    is_needed[edge.member as usize] = true;
                }
            }
            for edge in &edges {
                let next = edge.to as usize;
                if !is_needed[edge.member as usize] && !is_reached[next] {
                    is_reached[next] = true;
                    frontier.push(next);
                }
            }
        }
        let members = self.cover.members(self.group);
        let mut needed = self.positions(suspects);
        needed.retain(|&member| is_needed[member]);
        Some(needed.into_iter().map(|member| members[member]).collect())
    }

    /// For each node, whether live edges lead from it to the end.
    fn leads_to_end(&self, live: &[bool]) -> Vec<bool> {
        let mut leads = vec![false; self.diagram.nodes()];
        leads[self.diagram.end()] = true;
        for node in (0..self.diagram.end()).rev() {
            let mut edges = self.diagram.edges_from(node).iter();
            leads[node] = edges.any(|edge| live[edge.member as usize] && leads[edge.to as usize]);
        }
        leads
    }

    /// The positions of those of some candidates that are members.
    fn positions(&self, candidates: &[CandidateId]) -> Vec<usize> {
        let position = |&candidate| self.cover.position_in(self.group, candidate);
        candidates.iter().filter_map(position).collect()
    }
}
