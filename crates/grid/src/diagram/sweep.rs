//! The one deduction of a constraint: which of its members are on a path of live edges.
//!
//! It is only AND and OR, so it works on many cases at once. With a `bool` it serves singles. With
//! a block of bits it serves every supposition of a wave, or every world of a search.

use super::bits::Bits;
use super::graph::Diagram;
use crate::bits;
use crate::block::Block;

/// The result of a sweep. Keep one and run it again, to save allocating.
#[derive(Clone, Debug, Default)]
pub struct Sweep<B> {
    /// For each node, the cases in which it is reached, and later those in which it is on a path.
    nodes: Vec<B>,
    on_path: Vec<B>,
}

impl<B: Bits> Sweep<B> {
    /// Sweeps a diagram in some `cases`. `live` has, for each member, the cases in which it is
    /// live. Returns the cases in which there is a path.
    // Inlined, so that a caller with vector instructions enabled gets them here too.
    #[inline(always)]
    pub fn run(&mut self, diagram: &Diagram, cases: B, live: &[B]) -> B {
        self.nodes.clear();
        self.nodes.resize(diagram.nodes(), B::NONE);
        self.on_path.clear();
        self.on_path.resize(diagram.members(), B::NONE);
        let nodes = &mut self.nodes[..];
        let on_path = &mut self.on_path[..];

        // Forward: a node is reached by a live edge from a node that is reached.
        nodes[0] = cases;
        for node in 0..diagram.end() {
            let reached = nodes[node];
            if reached.is_none() {
                continue;
            }
            for edge in diagram.edges_from(node) {
                let next = &mut nodes[edge.to as usize];
                *next = next.or(reached.and(live[edge.member as usize]));
            }
        }

        // Backward: an edge is on a path if it is live, and joins a reached node to one on a path.
        for node in (0..diagram.end()).rev() {
            let reached = nodes[node];
            if reached.is_none() {
                continue;
            }
            let mut leads_to_end = B::NONE;
            for edge in diagram.edges_from(node) {
                let member = edge.member as usize;
                let through = reached.and(live[member]).and(nodes[edge.to as usize]);
                on_path[member] = on_path[member].or(through);
                leads_to_end = leads_to_end.or(through);
            }
            nodes[node] = leads_to_end;
        }
        nodes[diagram.end()]
    }

    /// For each member, the cases of the last run in which it is on a path.
    #[inline(always)]
    pub fn on_path(&self) -> &[B] {
        &self.on_path
    }
}

impl Diagram {
    /// For each member, whether it is on a path of live edges. `None` if there is no such path.
    pub fn on_path(&self, live: &[bool]) -> Option<Vec<bool>> {
        let mut sweep = Sweep::default();
        let has_path = sweep.run(self, true, live);
        has_path.then_some(sweep.on_path)
    }

    /// For each live member, the live members of other layers that share no path with it. If it is
    /// true they are false, so these are the constraint's links in a chain.
    pub fn rivals(&self, live: &[bool]) -> Vec<Vec<usize>> {
        let open: Vec<usize> = (0..self.members()).filter(|&member| live[member]).collect();
        let mut rivals = vec![Vec::new(); self.members()];
        let mut sweep = Sweep::default();
        // Each case supposes one member true, by leaving it alone in its layer.
        for supposed in open.chunks(256) {
            let mut live_in = vec![Block::NONE; self.members()];
            for &member in &open {
                live_in[member] = Block::ALL;
            }
            let mut cases = Block::NONE;
            for (case, &member) in supposed.iter().enumerate() {
                cases[case / 64] |= 1 << (case % 64);
                for other in self.layer(self.layer_of(member)) {
                    if other != member {
                        live_in[other][case / 64] &= !(1 << (case % 64));
                    }
                }
            }
            sweep.run(self, cases, &live_in);
            for &loser in &open {
                for word in 0..4 {
                    let lost = cases[word] & live_in[loser][word] & !sweep.on_path[loser][word];
                    for bit in bits(lost) {
                        rivals[supposed[64 * word + bit]].push(loser);
                    }
                }
            }
        }
        rivals
    }
}
