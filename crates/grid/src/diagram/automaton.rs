//! How a rule is given: a start, a step and a test.

use std::hash::Hash;

use super::graph::Diagram;
use super::unroll::unroll;

/// The most edges that one rule may unroll into, before its dead ends are dropped.
pub const MOST_EDGES: usize = 500_000;

/// A rule that reads the digits of its cells one by one, and keeps a small state `S`.
///
/// ```
/// use sudonet_grid::Automaton;
///
/// // The digits add up to 15.
/// let fifteen = Automaton::new(0, |sum, _place, digit| Some(sum + digit), |&sum| sum == 15);
/// ```
///
/// Its diagram has a node for each state that it can be in after each cell, so a state should hold
/// only what the later cells need.
pub struct Automaton<'a, S> {
    start: S,
    step: Step<'a, S>,
    test: Box<dyn Fn(&S) -> bool + 'a>,
}

type Step<'a, S> = Box<dyn Fn(&S, usize, u32) -> Option<S> + 'a>;

/// An automaton's state, and the digits of the cells that it will read again.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Reading<S> {
    state: S,
    /// Each is a layer, and the digit that was read in it.
    kept: Vec<(usize, u32)>,
}

impl<'a, S: Clone + Eq + Hash> Automaton<'a, S> {
    /// An automaton from its three parts.
    ///
    /// - `start` is the state before any cell is read.
    /// - `step` takes a state, the next cell's place in the list (from 0), and its digit. It gives
    ///   the next state, or `None` if the rule is broken already. In a group that is not a cell,
    ///   the "digit" is the true candidate's position among the members, counting from 1.
    /// - `test` says whether the rule holds, given the state after the last cell.
    pub fn new(
        start: S,
        step: impl Fn(&S, usize, u32) -> Option<S> + 'a,
        test: impl Fn(&S) -> bool + 'a,
    ) -> Self {
        Self {
            start,
            step: Box::new(step),
            test: Box::new(test),
        }
    }

    /// Its diagram over a list of `places`, such as cells, and the place of each layer. `None` if
    /// that takes more than [`MOST_EDGES`].
    ///
    /// A line may cross itself, so a place may be listed twice. It gets one layer, and its digit is
    /// kept until it has been read for the last time.
    pub(crate) fn diagram<P: Copy + PartialEq>(
        &self,
        places: &[P],
        size_of: impl Fn(P) -> usize,
    ) -> Option<(Vec<P>, Diagram)> {
        let mut layers = Vec::new();
        let mut first_reads = Vec::new();
        let mut last_reads = Vec::new();
        let mut layer_read = Vec::new();
        for (read, &place) in places.iter().enumerate() {
            let known = layers.iter().position(|&layer| layer == place);
            let layer = known.unwrap_or(layers.len());
            if known.is_none() {
                layers.push(place);
                first_reads.push(read);
                last_reads.push(read);
            }
            last_reads[layer] = read;
            layer_read.push(layer);
        }
        first_reads.push(places.len());

        // One edge reads a new place, and then any repeats that come before the next new one.
        let step = |before: &Reading<S>, layer: usize, choice: usize| {
            let digit = choice as u32 + 1;
            let first = first_reads[layer];
            let next = first_reads[layer + 1];
            let mut state = (self.step)(&before.state, first, digit)?;
            let mut kept = before.kept.clone();
            if last_reads[layer] > first {
                kept.push((layer, digit));
            }
            for (read, repeated) in (first + 1..next).zip(&layer_read[first + 1..]) {
                let &(_, digit) = kept.iter().find(|(layer, _)| layer == repeated)?;
                state = (self.step)(&state, read, digit)?;
            }
            kept.retain(|&(layer, _)| last_reads[layer] >= next);
            Some(Reading { state, kept })
        };
        let start = Reading {
            state: self.start.clone(),
            kept: Vec::new(),
        };
        let test = |last: &Reading<S>| (self.test)(&last.state);
        let sizes: Vec<usize> = layers.iter().map(|&place| size_of(place)).collect();
        let diagram = unroll(&sizes, start, step, test, MOST_EDGES)?;
        Some((layers, diagram))
    }
}

impl<'a> Automaton<'a, Option<u32>> {
    /// The rule that `allows` accepts each digit and the one after it.
    pub fn neighbours(allows: impl Fn(u32, u32) -> bool + 'a) -> Self {
        let step = move |&previous: &Option<u32>, _place, digit| match previous {
            Some(previous) if !allows(previous, digit) => None,
            _ => Some(Some(digit)),
        };
        Self::new(None, step, |_| true)
    }
}

impl Automaton<'_, u32> {
    /// The rule that the digits add up to `total`.
    pub fn sum(total: u32) -> Self {
        let step = move |sum: &u32, _place, digit| Some(sum + digit).filter(|&sum| sum <= total);
        Self::new(0, step, move |&sum| sum == total)
    }
}
