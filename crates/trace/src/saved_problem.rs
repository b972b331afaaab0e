//! A problem as a trace's header holds it.

use serde::{Deserialize, Serialize};
use sudonet_grid::{CandidateId, Constraint, Cover, GroupKind, Marks, Problem, Shape, Variant};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SavedProblem {
    /// The height and width of a box.
    #[serde(skip_serializing_if = "Option::is_none")]
    grid: Option<[usize; 2]>,
    /// A variant's rules, by which its groups are worded and drawn.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    constraints: Vec<Constraint>,
    /// For each candidate, `1`, `0` or `.`.
    seeds: String,
    candidates: Vec<String>,
    groups: Vec<SavedGroup>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct SavedGroup {
    name: String,
    #[serde(with = "KindName")]
    kind: GroupKind,
    members: Vec<usize>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "GroupKind", rename_all = "lowercase")]
enum KindName {
    Required,
    Optional,
    Own,
    Constraint,
}

impl SavedProblem {
    pub(crate) fn of(cover: &Cover, seeds: &Marks) -> Box<Self> {
        let symbol = |belief| match belief {
            Some(true) => '1',
            Some(false) => '0',
            None => '.',
        };
        let name = |candidate| cover.candidate_name(candidate).to_owned();
        let group = |group| SavedGroup {
            name: cover.group_name(group).to_owned(),
            kind: cover.kind(group),
            members: cover
                .members(group)
                .iter()
                .map(|member| member.index())
                .collect(),
        };
        let constraints = match cover.variant() {
            Some(variant) => variant.constraints().to_vec(),
            None => Vec::new(),
        };
        Box::new(Self {
            grid: cover.shape().map(box_of),
            constraints,
            seeds: seeds.beliefs().map(|(_, belief)| symbol(belief)).collect(),
            candidates: cover.candidates().map(name).collect(),
            groups: cover.groups().map(group).collect(),
        })
    }

    pub(crate) fn is_on_grid(&self) -> bool {
        self.grid.is_some()
    }

    pub(crate) fn has_constraints(&self) -> bool {
        !self.constraints.is_empty()
    }

    /// Puts it on a grid of this shape, unless it is on one already.
    pub(crate) fn assume_shape(&mut self, shape: Shape) {
        self.grid.get_or_insert(box_of(shape));
    }

    pub(crate) fn shape(&self) -> Option<Shape> {
        let [height, width] = self.grid?;
        Shape::with_boxes(height, width)
    }

    pub(crate) fn variant(&self) -> Option<Variant> {
        Variant::new(self.shape()?, self.constraints.iter().cloned()).ok()
    }

    /// `None` if it is not well formed.
    pub(crate) fn restore(&self) -> Option<Problem> {
        let mut builder = Cover::builder();
        for name in &self.candidates {
            builder.candidate(name);
        }
        for group in &self.groups {
            let members = group
                .members
                .iter()
                .copied()
                .map(CandidateId::new)
                .collect();
            builder.group_of_kind(group.kind, group.name.clone(), members);
        }
        if self.has_constraints() {
            builder.on_variant(self.variant()?);
        } else if self.is_on_grid() {
            builder.on_grid(self.shape()?);
        }
        let belief = |symbol| match symbol {
            '.' => None,
            _ => Some(symbol == '1'),
        };
        let seeds = self.seeds.chars().map(belief).collect();
        Problem::new(builder.build().ok()?).with_seeds(seeds).ok()
    }
}

fn box_of(shape: Shape) -> [usize; 2] {
    [shape.box_height(), shape.box_width()]
}
