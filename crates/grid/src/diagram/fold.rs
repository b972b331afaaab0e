//! Adds to a diagram that two of its members cannot both be true if they share a group.
//!
//! The groups enforce that anyway, so no solution is lost or gained. But the sweep learns more: a
//! sum of 4 in two cells of one row is 1+3, and never 2+2.

use smallvec::{SmallVec, smallvec};

use super::graph::Diagram;
use super::unroll::unroll;

/// A diagram is left as it is if folding would give it more edges than this. Every sweep would then
/// cost more than it finds.
const MOST_FOLDED_EDGES: usize = 6000;
/// Folding is given up once it has unrolled this many edges. Most are dead ends or twins.
const MOST_TRIED_EDGES: usize = 5 * MOST_FOLDED_EDGES;

/// A bit for each member of a constraint.
type Members = SmallVec<[u64; 2]>;

/// A node of the plain diagram, and the later members that the path to it has ruled out.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Folded {
    node: u32,
    ruled_out: Members,
}

impl Diagram {
    /// The same diagram, less the paths that take two rivals. `rivals` lists those of each member.
    /// `None` if that changes nothing, or takes too many edges.
    pub(crate) fn folded(&self, rivals: &[Vec<usize>]) -> Option<Self> {
        if self.edges() > MOST_FOLDED_EDGES {
            return None;
        }
        let none: Members = smallvec![0; self.members().div_ceil(64)];
        let mut later_rivals = vec![none.clone(); self.members()];
        for (member, rivals) in rivals.iter().enumerate() {
            let next_layer = self.layer(self.layer_of(member)).end;
            for &rival in rivals.iter().filter(|&&rival| rival >= next_layer) {
                insert(&mut later_rivals[member], rival);
            }
        }
        if later_rivals.iter().all(|rivals| *rivals == none) {
            return None;
        }

        let ahead = self.members_ahead(&none);
        let step = |before: &Folded, layer: usize, choice: usize| {
            let member = self.layer(layer).start + choice;
            if before.ruled_out[member / 64] >> (member % 64) & 1 == 1 {
                return None;
            }
            let mut edges = self.edges_from(before.node as usize).iter();
            let node = edges.find(|edge| edge.member as usize == member)?.to;
            // Forget the members that no path can take from here, so that more states are equal.
            let mut ruled_out = before.ruled_out.clone();
            for (index, word) in ruled_out.iter_mut().enumerate() {
                *word = (*word | later_rivals[member][index]) & ahead[node as usize][index];
            }
            Some(Folded { node, ruled_out })
        };
        let start = Folded {
            node: 0,
            ruled_out: none,
        };
        let test = |last: &Folded| last.node as usize == self.end();
        let folded = unroll(&self.layer_sizes(), start, step, test, MOST_TRIED_EDGES)?;
        (folded.edges() <= MOST_FOLDED_EDGES).then_some(folded)
    }

    /// For each node, the members on the paths that leave it.
    fn members_ahead(&self, none: &Members) -> Vec<Members> {
        let mut ahead = vec![none.clone(); self.nodes()];
        for node in (0..self.nodes()).rev() {
            let mut members = none.clone();
            for edge in self.edges_from(node) {
                insert(&mut members, edge.member as usize);
                for (word, further) in members.iter_mut().zip(&ahead[edge.to as usize]) {
                    *word |= further;
                }
            }
            ahead[node] = members;
        }
        ahead
    }
}

fn insert(members: &mut Members, member: usize) {
    members[member / 64] |= 1 << (member % 64);
}
