//! The layered graph of a constraint.

use std::ops::Range;

use crate::lists::Lists;

/// A graph with a layer of edges for each of a constraint's groups.
///
/// The constraint's *members* are the candidates of its first group, then those of its second, and
/// so on. An edge names a member by its position in that list. Node 0 is the start, the last node
/// is the end, and every edge leads to a later node.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagram {
    /// Where each layer's members start, and then where the last layer's end.
    layer_starts: Vec<usize>,
    /// The edges that leave each node.
    edges: Lists<Edge>,
}

/// One way to go on from a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Edge {
    /// The member that must be true for a path to take it.
    pub member: u32,
    /// The node that it leads to.
    pub to: u32,
}

impl Diagram {
    /// A diagram from the number of members in each layer, and the edges that leave each node.
    /// `None` unless every path from the start takes one member of each layer, in order.
    pub fn from_edges(layer_sizes: &[usize], nodes: &[Vec<Edge>]) -> Option<Self> {
        let diagram = Self::new(layer_sizes, Lists::new(nodes));
        diagram.is_layered().then_some(diagram)
    }

    pub(super) fn new(layer_sizes: &[usize], edges: Lists<Edge>) -> Self {
        let mut layer_starts = vec![0];
        let mut members = 0;
        for size in layer_sizes {
            members += size;
            layer_starts.push(members);
        }
        Self {
            layer_starts,
            edges,
        }
    }

    fn is_layered(&self) -> bool {
        let mut depths = vec![None; self.nodes()];
        let Some(of_start) = depths.first_mut() else {
            return false;
        };
        *of_start = Some(0);
        for node in 0..self.nodes() {
            for edge in self.edges_from(node) {
                let Some(depth) = depths[node] else {
                    return false;
                };
                let to = edge.to as usize;
                let is_in_layer =
                    depth < self.layers() && self.layer(depth).contains(&(edge.member as usize));
                if !is_in_layer || to <= node || to >= self.nodes() {
                    return false;
                }
                if *depths[to].get_or_insert(depth + 1) != depth + 1 {
                    return false;
                }
            }
        }
        depths[self.end()].is_none_or(|depth| depth == self.layers())
    }

    /// How many layers it has.
    pub fn layers(&self) -> usize {
        self.layer_starts.len() - 1
    }

    /// The positions of one layer's members.
    #[inline]
    pub fn layer(&self, layer: usize) -> Range<usize> {
        self.layer_starts[layer]..self.layer_starts[layer + 1]
    }

    /// How many members each layer has.
    pub fn layer_sizes(&self) -> Vec<usize> {
        (0..self.layers())
            .map(|layer| self.layer(layer).len())
            .collect()
    }

    /// The layer that the member at this position is in.
    pub fn layer_of(&self, member: usize) -> usize {
        self.layer_starts.partition_point(|&start| start <= member) - 1
    }

    /// How many members it has.
    #[inline]
    pub fn members(&self) -> usize {
        self.layer_starts[self.layers()]
    }

    /// How many nodes it has.
    #[inline]
    pub fn nodes(&self) -> usize {
        self.edges.len()
    }

    /// The node at which every path ends.
    #[inline]
    pub fn end(&self) -> usize {
        self.nodes() - 1
    }

    /// How many edges it has. A sweep's cost grows with this.
    pub fn edges(&self) -> usize {
        self.edges.total_len()
    }

    /// The edges that leave a node.
    #[inline]
    pub fn edges_from(&self, node: usize) -> &[Edge] {
        self.edges.get(node)
    }

    /// Whether it has no path at all, so that no marks can meet it.
    pub fn is_impossible(&self) -> bool {
        self.edges() == 0 && self.nodes() > 1
    }
}
