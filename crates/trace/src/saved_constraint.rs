//! A constraint as a trace's header holds it.
//!
//! The diagram is saved whole, and never rebuilt from the rule. So a trace does not depend on how a
//! later release builds diagrams, and an embedder's own rule opens in any program.

use serde::{Deserialize, Serialize};
use sudonet_grid::diagram::Edge;
use sudonet_grid::{Cover, Diagram, GroupId, Statement};

/// What a group of the kind `constraint` has besides its name and members.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SavedConstraint {
    /// The group of each layer.
    pub(crate) layers: Vec<usize>,
    /// The edges that leave each node, such as `0>1 1>2,3>3,2>3,`. A comma goes between two nodes.
    /// An edge is a member's position, and then the node that it leads to.
    diagram: String,
    pub(crate) statement: Statement,
}

impl SavedConstraint {
    /// `None` unless the group is a constraint.
    pub(crate) fn of(cover: &Cover, group: GroupId) -> Option<Self> {
        let layers = cover.layers(group).iter();
        Some(Self {
            layers: layers.map(|layer| layer.index()).collect(),
            diagram: spell(cover.diagram(group)?),
            statement: cover.statement(group)?.clone(),
        })
    }

    /// Its diagram, given the number of members in each layer. `None` if that is not well formed.
    pub(crate) fn diagram(&self, layer_sizes: &[usize]) -> Option<Diagram> {
        let mut nodes = Vec::new();
        for node in self.diagram.split(',') {
            let mut edges = Vec::new();
            for edge in node.split_whitespace() {
                let (member, to) = edge.split_once('>')?;
                edges.push(Edge {
                    member: member.parse().ok()?,
                    to: to.parse().ok()?,
                });
            }
            nodes.push(edges);
        }
        Diagram::from_edges(layer_sizes, &nodes)
    }
}

fn spell(diagram: &Diagram) -> String {
    let spell_edge = |edge: &Edge| format!("{}>{}", edge.member, edge.to);
    let mut nodes = Vec::new();
    for node in 0..diagram.nodes() {
        let edges: Vec<String> = diagram.edges_from(node).iter().map(spell_edge).collect();
        nodes.push(edges.join(" "));
    }
    nodes.join(",")
}
