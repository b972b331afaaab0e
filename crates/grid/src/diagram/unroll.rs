//! Builds the smallest diagram of an automaton: unrolls it, drops its dead ends, and merges the
//! nodes that have the same future.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::graph::{Diagram, Edge};
use crate::lists::Lists;

/// The edges that leave each node of one layer. An edge's `to` counts within the next layer.
type Layer = Lists<Edge>;

/// The diagram of an automaton, over layers with these numbers of members. `step` takes a state, a
/// layer, and a member's position in that layer. `None` if it unrolls into more than `most_edges`.
pub(super) fn unroll<S: Clone + Eq + Hash>(
    layer_sizes: &[usize],
    start: S,
    step: impl Fn(&S, usize, usize) -> Option<S>,
    test: impl Fn(&S) -> bool,
    most_edges: usize,
) -> Option<Diagram> {
    let mut layers = Vec::new();
    let mut states = vec![start];
    let mut first_member = 0;
    let mut edges_so_far = 0;
    for (depth, &size) in layer_sizes.iter().enumerate() {
        let mut layer = Layer::new(&[]);
        let mut next_states = Vec::new();
        let mut numbers = FxHashMap::default();
        let mut edges = Vec::new();
        for state in &states {
            edges.clear();
            for choice in 0..size {
                let Some(next) = step(state, depth, choice) else {
                    continue;
                };
                let to = *numbers.entry(next).or_insert_with_key(|next| {
                    next_states.push(next.clone());
                    next_states.len() as u32 - 1
                });
                let member = (first_member + choice) as u32;
                edges.push(Edge { member, to });
            }
            edges_so_far += edges.len();
            if edges_so_far > most_edges {
                return None;
            }
            layer.push(&edges);
        }
        layers.push(layer);
        states = next_states;
        first_member += size;
    }

    // Every last state that passes the test becomes the one end.
    let mut merged_into: Vec<Option<u32>> =
        states.iter().map(|last| test(last).then_some(0)).collect();
    for layer in layers.iter_mut().rev() {
        merged_into = merge(layer, &merged_into);
    }
    let has_path = merged_into[0].is_some();
    let edges = if has_path {
        join(&layers)
    } else {
        Lists::new(&[Vec::new(), Vec::new()])
    };
    Some(Diagram::new(layer_sizes, edges))
}

/// Rewrites a layer, given what became of each node of the next. Returns what became of each of
/// its own: its new number, or `None` if it was a dead end.
fn merge(layer: &mut Layer, next_merged_into: &[Option<u32>]) -> Vec<Option<u32>> {
    let mut merged = Layer::new(&[]);
    let mut merged_into = Vec::with_capacity(layer.len());
    let mut numbers: FxHashMap<Vec<Edge>, u32> = FxHashMap::default();
    let mut edges = Vec::new();
    for node in 0..layer.len() {
        edges.clear();
        for &Edge { member, to } in layer.get(node) {
            if let Some(to) = next_merged_into[to as usize] {
                edges.push(Edge { member, to });
            }
        }
        if edges.is_empty() {
            merged_into.push(None);
        } else if let Some(&twin) = numbers.get(&edges) {
            merged_into.push(Some(twin));
        } else {
            let number = merged.len() as u32;
            numbers.insert(edges.clone(), number);
            merged.push(&edges);
            merged_into.push(Some(number));
        }
    }
    *layer = merged;
    merged_into
}

/// Numbers the nodes of all layers in one list, with the end last.
fn join(layers: &[Layer]) -> Lists<Edge> {
    let mut nodes = Lists::new(&[]);
    let mut edges = Vec::new();
    for layer in layers {
        let first_of_next = (nodes.len() + layer.len()) as u32;
        for node in 0..layer.len() {
            edges.clear();
            for &Edge { member, to } in layer.get(node) {
                let to = first_of_next + to;
                edges.push(Edge { member, to });
            }
            nodes.push(&edges);
        }
    }
    nodes.push(&[]);
    nodes
}
