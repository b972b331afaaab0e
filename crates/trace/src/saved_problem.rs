//! A problem as a trace's header holds it.

use serde::{Deserialize, Serialize};
use sudonet_grid::{
    CandidateId, Constraint, Cover, CoverBuilder, GroupId, GroupKind, Marks, Problem, Shape,
    Statement, Variant,
};

use crate::saved_constraint::SavedConstraint;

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
    #[serde(skip_serializing_if = "Option::is_none")]
    constraint: Option<SavedConstraint>,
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
            constraint: SavedConstraint::of(cover, group),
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

    pub(crate) fn is_variant(&self) -> bool {
        !self.constraints.is_empty()
    }

    pub(crate) fn has_constraint_actors(&self) -> bool {
        self.groups.iter().any(|group| group.constraint.is_some())
    }

    /// Puts it on a grid of this shape, unless it is on one already.
    pub(crate) fn assume_shape(&mut self, shape: Shape) {
        self.grid.get_or_insert(box_of(shape));
    }

    pub(crate) fn shape(&self) -> Option<Shape> {
        let [height, width] = self.grid?;
        Shape::with_boxes(height, width)
    }

    /// Its variant as this release would solve it. `None` if that is past a limit.
    pub(crate) fn variant(&self) -> Option<Variant> {
        Variant::new(self.shape()?, self.constraints.iter().cloned()).ok()
    }

    /// The problem, or what is wrong with it.
    pub(crate) fn restore(&self) -> Result<Problem, String> {
        let mut builder = Cover::builder();
        if self.has_constraint_actors() {
            builder.keep_diagrams();
        }
        for name in &self.candidates {
            builder.candidate(name);
        }
        for group in &self.groups {
            if group.kind == GroupKind::Constraint {
                self.restore_constraint(group, &mut builder)
                    .map_err(|fault| format!("constraint {} {fault}", group.name))?;
            } else {
                let members = group.members.iter().copied().map(CandidateId::new);
                builder.group_of_kind(group.kind, group.name.clone(), members.collect());
            }
        }
        if self.is_on_grid() || self.is_variant() {
            self.restore_grid(&mut builder)?;
        }
        let belief = |symbol| match symbol {
            '.' => None,
            _ => Some(symbol == '1'),
        };
        let seeds = self.seeds.chars().map(belief).collect();
        builder
            .build()
            .and_then(|cover| Problem::new(cover).with_seeds(seeds))
            .map_err(|error| error.to_string())
    }

    fn restore_grid(&self, builder: &mut CoverBuilder) -> Result<(), String> {
        let shape = self.shape().ok_or("it has no grid of a known size")?;
        builder.on_grid(shape);
        if self.is_variant() {
            let variant = Variant::recorded(shape, self.constraints.iter().cloned())
                .map_err(|error| error.to_string())?;
            if variant.constraints() != self.constraints {
                return Err("it lists one of its constraints twice".to_owned());
            }
            builder.on_variant(variant);
        }
        Ok(())
    }

    /// An error is the rest of a sentence that starts with the constraint's name.
    fn restore_constraint(
        &self,
        group: &SavedGroup,
        builder: &mut CoverBuilder,
    ) -> Result<(), &'static str> {
        let saved = group.constraint.as_ref().ok_or("has no diagram")?;
        let layer_sizes = self
            .layer_sizes(&saved.layers, &group.members)
            .ok_or("has layers that do not hold just its members")?;
        let diagram = saved
            .diagram(&layer_sizes)
            .ok_or("has edges that do not lead through its layers")?;
        self.check_statement(&saved.statement)?;
        let layers: Vec<GroupId> = saved.layers.iter().copied().map(GroupId::new).collect();
        let statement = saved.statement.clone();
        match builder.constraint_of(group.name.clone(), &layers, diagram, statement) {
            Ok(_) => Ok(()),
            Err(_) => Err("has a layer that is not a required group before it"),
        }
    }

    /// `None` unless the members are those of the layers, in order.
    fn layer_sizes(&self, layers: &[usize], members: &[usize]) -> Option<Vec<usize>> {
        let mut sizes = Vec::new();
        let mut rest = members;
        for &layer in layers {
            let of_layer = &self.groups.get(layer)?.members[..];
            rest = rest.strip_prefix(of_layer)?;
            sizes.push(of_layer.len());
        }
        rest.is_empty().then_some(sizes)
    }

    fn check_statement(&self, statement: &Statement) -> Result<(), &'static str> {
        let cells = self.shape().map_or(0, Shape::cells);
        if statement.houses.iter().any(|&cell| cell >= cells) {
            return Err("has a cell in its `houses` that is not on the grid");
        }
        let clues = self.constraints.len();
        if statement.clue.is_some_and(|clue| clue >= clues) {
            return Err("has a `clue` that is not among the puzzle's");
        }
        Ok(())
    }
}

fn box_of(shape: Shape) -> [usize; 2] {
    [shape.box_height(), shape.box_width()]
}
