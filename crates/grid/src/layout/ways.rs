//! The ways to make a sum, which a player thinks of as sets of digits.

use smallvec::SmallVec;

use crate::{CandidateId, Cover, GroupId};

/// Some digits, from low to high.
type Digits = SmallVec<[u8; 16]>;

impl Cover {
    /// The sets of digits that the live candidates can still put in a constraint's cells, each from
    /// low to high. `None` if there are more than `most`, or if it is no constraint over cells.
    pub fn ways(
        &self,
        constraint: GroupId,
        is_live: impl Fn(CandidateId) -> bool,
        most: usize,
    ) -> Option<Vec<Vec<u8>>> {
        let diagram = self.diagram(constraint)?;
        let shape = self.shape()?;
        if !self
            .layers(constraint)
            .iter()
            .all(|&layer| self.is_cell(layer))
        {
            return None;
        }
        let members = self.members(constraint);
        let live: Vec<bool> = members.iter().map(|&member| is_live(member)).collect();
        let live_edges = |node| {
            let edges = diagram.edges_from(node).iter();
            edges.filter(|edge| live[edge.member as usize])
        };

        let mut is_reached = vec![false; diagram.nodes()];
        is_reached[0] = true;
        for node in 0..diagram.end() {
            if is_reached[node] {
                for edge in live_edges(node) {
                    is_reached[edge.to as usize] = true;
                }
            }
        }

        // For each node, the sets of digits on the paths from it to the end.
        let mut endings: Vec<Vec<Digits>> = vec![Vec::new(); diagram.nodes()];
        endings[diagram.end()].push(Digits::new());
        for node in (0..diagram.end()).rev().filter(|&node| is_reached[node]) {
            let mut found = Vec::new();
            for edge in live_edges(node) {
                let (_, digit) = shape.locate(members[edge.member as usize]);
                for ending in &endings[edge.to as usize] {
                    let mut digits = ending.clone();
                    digits.insert(digits.partition_point(|&other| other < digit), digit);
                    if !found.contains(&digits) {
                        found.push(digits);
                    }
                }
            }
            // The node is reached, so each of its endings is part of a different way.
            if found.len() > most {
                return None;
            }
            endings[node] = found;
        }
        let mut ways: Vec<Vec<u8>> = endings[0].iter().map(|way| way.to_vec()).collect();
        ways.sort_unstable();
        Some(ways)
    }
}
