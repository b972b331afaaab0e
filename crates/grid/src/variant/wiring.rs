//! Collects the diagrams of a variant's constraints. Each becomes an actor.

use std::hash::Hash;

use super::setting::Setting;
use crate::diagram::{Automaton, Diagram, MOST_EDGES, Statement};
use crate::{Shape, grouped};

/// The most edges that all the diagrams of one puzzle may have.
const MOST_EDGES_IN_ALL: usize = 2_000_000;

/// The constraint actors of a variant, in the making.
pub(super) struct Wiring<'a> {
    pub(super) setting: &'a Setting,
    /// The position among the variant's constraints of the one that is being wired.
    pub(super) clue: Option<usize>,
    pub(super) wired: Vec<Wired>,
    /// Why a rule was left out, if one was.
    pub(super) refusal: Option<String>,
    edges: usize,
}

/// What one constraint actor needs.
pub(super) struct Wired {
    /// What its name starts with, before its number.
    pub(super) label: String,
    /// The cell of each layer.
    pub(super) cells: Vec<usize>,
    pub(super) diagram: Diagram,
    pub(super) statement: Statement,
}

impl<'a> Wiring<'a> {
    pub(super) fn new(setting: &'a Setting) -> Self {
        Self {
            setting,
            clue: None,
            wired: Vec::new(),
            refusal: None,
            edges: 0,
        }
    }

    pub(super) fn shape(&self) -> Shape {
        self.setting.shape
    }

    /// Adds an actor for an automaton that reads these cells in order. A cell may come twice.
    /// The actor is named after the statement's title.
    pub(super) fn add<S: Clone + Eq + Hash>(
        &mut self,
        cells: &[usize],
        automaton: Automaton<'_, S>,
        statement: Statement,
    ) {
        let label = statement.title.to_lowercase().replace(' ', "-");
        self.add_labelled(label, cells, automaton, statement);
    }

    /// The same, for an actor whose name starts with `label`.
    pub(super) fn add_labelled<S: Clone + Eq + Hash>(
        &mut self,
        label: String,
        cells: &[usize],
        automaton: Automaton<'_, S>,
        mut statement: Statement,
    ) {
        if self.refusal.is_some() {
            return;
        }
        let side = self.shape().side();
        let subject = &statement.subject;
        let Some((cells, diagram)) = automaton.diagram(cells, |_| side) else {
            let limit = grouped(MOST_EDGES as u64);
            self.refusal = Some(format!(
                "{subject} is too large: its diagram needs more than the limit of {limit} edges"
            ));
            return;
        };
        self.edges += diagram.edges();
        if self.edges > MOST_EDGES_IN_ALL {
            let limit = grouped(MOST_EDGES_IN_ALL as u64);
            self.refusal = Some(format!(
                "with {subject}, the puzzle's diagrams need more than the limit of {limit} edges"
            ));
            return;
        }
        statement.clue = self.clue;
        self.wired.push(Wired {
            label,
            cells,
            diagram,
            statement,
        });
    }
}
