//! Declares a cover, and refuses one that is malformed.

use std::collections::BTreeMap;
use std::hash::Hash;

use crate::diagram::{Automaton, Diagram, MOST_EDGES, Statement};
use crate::text::{capitalised, grouped};
use crate::{CandidateId, Family, GroupId, GroupKind, Pattern, Shape, Variant};

/// Collects the candidates, groups, constraints and families of a [`Cover`](crate::Cover).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CoverBuilder {
    pub(crate) candidate_names: Vec<String>,
    pub(crate) group_names: Vec<String>,
    pub(crate) kinds: Vec<GroupKind>,
    pub(crate) members: Vec<Vec<CandidateId>>,
    pub(crate) shape: Option<Shape>,
    pub(crate) variant: Option<Variant>,
    pub(crate) families: Vec<DeclaredFamily>,
    pub(crate) constraints: BTreeMap<GroupId, DeclaredConstraint>,
    keeps_diagrams: bool,
}

/// What a group of the kind [`GroupKind::Constraint`] has besides its members.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct DeclaredConstraint {
    pub(crate) layers: Vec<GroupId>,
    pub(crate) diagram: Diagram,
    pub(crate) statement: Statement,
}

/// The arguments of one call to [`CoverBuilder::family`], not yet checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct DeclaredFamily {
    pattern: Pattern,
    pub(crate) bases: Vec<GroupId>,
    pub(crate) hosts: Vec<GroupId>,
}

/// Why a cover could not be built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CoverError {
    /// The named group holds an id that this builder did not give out.
    #[error("group {0} holds a candidate of another cover")]
    UnknownCandidate(String),
    /// The named group lists a candidate twice.
    #[error("group {0} holds the same candidate twice")]
    RepeatedCandidate(String),
    /// The named candidate is in no group, so nothing could ever decide it.
    #[error("candidate {0} is in no group")]
    LooseCandidate(String),
    /// The family at this position breaks the terms of [`CoverBuilder::family`].
    #[error(
        "family {0} is not two partitions of the same candidates into at most 64 groups, with no \
         optional base"
    )]
    BadFamily(usize),
    /// The named constraint is not over required groups of this builder, one for each layer of a
    /// diagram.
    #[error("constraint {0} must be over required groups of its own cover")]
    BadConstraint(String),
    /// The named constraint's automaton has too many states.
    #[error(
        "constraint {0} needs more than the limit of {limit} edges",
        limit = grouped(MOST_EDGES as u64)
    )]
    LargeConstraint(String),
    /// There are fewer candidates than the cover's grid has.
    #[error("the cover has too few candidates for its grid")]
    TooFewForGrid,
    /// Seeds were given for another number of candidates.
    #[error("the seeds belong to another cover")]
    WrongSeeds,
}

impl CoverBuilder {
    /// Adds a candidate. The name is for people: it may hold spaces, or repeat.
    pub fn candidate(&mut self, name: impl Into<String>) -> CandidateId {
        self.candidate_names.push(name.into());
        CandidateId::new(self.candidate_names.len() - 1)
    }

    /// Adds a group of which exactly one candidate is true. An empty one makes the cover
    /// unsolvable.
    pub fn group(
        &mut self,
        name: impl Into<String>,
        members: impl IntoIterator<Item = CandidateId>,
    ) -> GroupId {
        self.group_of_kind(
            GroupKind::Required,
            name.into(),
            members.into_iter().collect(),
        )
    }

    /// Adds a group of which at most one candidate is true.
    pub fn optional_group(
        &mut self,
        name: impl Into<String>,
        members: impl IntoIterator<Item = CandidateId>,
    ) -> GroupId {
        self.group_of_kind(
            GroupKind::Optional,
            name.into(),
            members.into_iter().collect(),
        )
    }

    /// Adds a group of any kind.
    pub fn group_of_kind(
        &mut self,
        kind: GroupKind,
        name: String,
        members: Vec<CandidateId>,
    ) -> GroupId {
        self.group_names.push(name);
        self.kinds.push(kind);
        self.members.push(members);
        GroupId::new(self.members.len() - 1)
    }

    /// Adds a rule of your own, as a constraint actor. It takes part in search, chains and nets,
    /// and explanations and the page use its words.
    ///
    /// The automaton reads the true candidate of each of `groups` in turn. They must be required,
    /// and share no candidate. In a sudoku's cover, the group of a cell is `GroupId::new(cell)`.
    /// `sentence` states the rule, so that a step can go on with ", so r1c1 is not 9".
    ///
    /// ```
    /// use sudonet_grid::{Automaton, GroupId, Shape};
    ///
    /// let mut builder = Shape::CLASSIC.cover().to_builder();
    /// let corners = [0, 8, 72, 80].map(GroupId::new);
    /// let product = |product: &u32, _place, digit| Some(product * digit);
    /// let rule = Automaton::new(1, product, |&product| product == 24);
    /// builder.constraint("corners", "the corners multiply to 24", &corners, rule)?;
    /// assert_eq!(builder.build()?.constraints().len(), 1);
    /// # Ok::<(), sudonet_grid::CoverError>(())
    /// ```
    pub fn constraint<S: Clone + Eq + Hash>(
        &mut self,
        name: impl Into<String>,
        sentence: impl Into<String>,
        groups: &[GroupId],
        automaton: Automaton<'_, S>,
    ) -> Result<GroupId, CoverError> {
        let name = name.into();
        if !groups.iter().all(|&group| self.is_required(group)) {
            return Err(CoverError::BadConstraint(name));
        }
        let size_of = |group: GroupId| self.members[group.index()].len();
        let Some((layers, diagram)) = automaton.diagram(groups, size_of) else {
            return Err(CoverError::LargeConstraint(name));
        };
        let statement = Statement::new(&capitalised(&name), name.clone(), sentence.into());
        self.constraint_of(name, &layers, diagram, statement)
    }

    /// Adds a constraint whose diagram is made already, such as one from a saved trace. `layers`
    /// has the required group of each of its layers.
    pub fn constraint_of(
        &mut self,
        name: String,
        layers: &[GroupId],
        diagram: Diagram,
        statement: Statement,
    ) -> Result<GroupId, CoverError> {
        if layers.len() != diagram.layers() {
            return Err(CoverError::BadConstraint(name));
        }
        let mut members = Vec::with_capacity(diagram.members());
        for (&layer, size) in layers.iter().zip(diagram.layer_sizes()) {
            if !self.is_required(layer) || self.members[layer.index()].len() != size {
                return Err(CoverError::BadConstraint(name));
            }
            members.extend(&self.members[layer.index()]);
        }
        let group = self.group_of_kind(GroupKind::Constraint, name, members);
        let declared = DeclaredConstraint {
            layers: layers.to_vec(),
            diagram,
            statement,
        };
        self.constraints.insert(group, declared);
        Ok(group)
    }

    /// Has each constraint's actor hold its diagram just as it was given, as a saved trace needs.
    /// Otherwise a diagram loses the paths that take two candidates of one group.
    pub fn keep_diagrams(&mut self) {
        self.keeps_diagrams = true;
    }

    fn is_required(&self, group: GroupId) -> bool {
        self.kinds.get(group.index()) == Some(&GroupKind::Required)
    }

    /// Says that the first candidates are the digits of this grid's cells, numbered as by
    /// [`Shape::candidate`]. The cover is then worded and drawn as a grid, whatever its groups are.
    pub fn on_grid(&mut self, shape: Shape) {
        self.shape = Some(shape);
    }

    /// Says that the cover is this variant's, so that it is worded, drawn and checked as one.
    pub fn on_variant(&mut self, variant: Variant) {
        self.shape = Some(variant.shape());
        self.variant = Some(variant);
    }

    /// Declares a *family*, within which groups confer: if the live candidates of N bases lie in N
    /// hosts, the rest of those hosts is false.
    ///
    /// `bases` and `hosts` must each split the same candidates into at most 64 disjoint groups, and
    /// no base may be optional. Only subsets and fish need a family; `locked`, chains and nets
    /// apply everywhere.
    ///
    /// ```
    /// use sudonet_grid::{Cover, Pattern};
    ///
    /// // Four guests and four chairs. If two guests accept only the same two chairs, nobody else
    /// // can have those.
    /// let mut builder = Cover::builder();
    /// let four = [0, 1, 2, 3];
    /// let seats = four.map(|guest| {
    ///     four.map(|chair| builder.candidate(format!("{guest} on {chair}")))
    /// });
    /// let guests = four.map(|guest| builder.group(format!("guest {guest}"), seats[guest]));
    /// let chairs = four.map(|chair| {
    ///     builder.group(format!("chair {chair}"), seats.map(|of_guest| of_guest[chair]))
    /// });
    /// builder.family(Pattern::Naked, &guests, &chairs);
    /// builder.build()?;
    /// # Ok::<(), sudonet_grid::CoverError>(())
    /// ```
    pub fn family(&mut self, pattern: Pattern, bases: &[GroupId], hosts: &[GroupId]) {
        self.families.push(DeclaredFamily {
            pattern,
            bases: bases.to_vec(),
            hosts: hosts.to_vec(),
        });
    }

    /// Checks that there is a candidate for each digit of each cell, if there is a grid.
    pub(crate) fn check_grid(&self) -> Result<(), CoverError> {
        if let Some(shape) = self.shape
            && self.candidate_names.len() < shape.cells() * shape.side()
        {
            return Err(CoverError::TooFewForGrid);
        }
        Ok(())
    }

    /// Turns the groups' lists of members around, and checks them on the way.
    pub(crate) fn groups_of_each_candidate(&self) -> Result<Vec<Vec<GroupId>>, CoverError> {
        let mut groups_of = vec![Vec::new(); self.candidate_names.len()];
        for (index, members) in self.members.iter().enumerate() {
            let group = GroupId::new(index);
            let name = &self.group_names[index];
            for member in members {
                let Some(groups) = groups_of.get_mut(member.index()) else {
                    return Err(CoverError::UnknownCandidate(name.clone()));
                };
                if groups.last() == Some(&group) {
                    return Err(CoverError::RepeatedCandidate(name.clone()));
                }
                groups.push(group);
            }
        }
        if let Some(loose) = groups_of.iter().position(Vec::is_empty) {
            let name = self.candidate_names[loose].clone();
            return Err(CoverError::LooseCandidate(name));
        }
        Ok(groups_of)
    }

    /// The diagram that each group's actor holds, if it is a constraint. The rivalry between its
    /// members is folded in.
    pub(crate) fn folded_diagrams(
        &self,
        groups_of: &[Vec<GroupId>],
    ) -> Result<Vec<Option<Diagram>>, CoverError> {
        let mut diagrams = vec![None; self.kinds.len()];
        for (index, &kind) in self.kinds.iter().enumerate() {
            if kind != GroupKind::Constraint {
                continue;
            }
            let Some(declared) = self.constraints.get(&GroupId::new(index)) else {
                return Err(CoverError::BadConstraint(self.group_names[index].clone()));
            };
            if self.keeps_diagrams {
                diagrams[index] = Some(declared.diagram.clone());
                continue;
            }
            let rivals = self.rivals_among(&self.members[index], groups_of);
            let folded = declared.diagram.folded(&rivals);
            diagrams[index] = Some(folded.unwrap_or_else(|| declared.diagram.clone()));
        }
        Ok(diagrams)
    }

    /// For each of some candidates, the positions of those that share an exclusive group with it.
    fn rivals_among(&self, some: &[CandidateId], groups_of: &[Vec<GroupId>]) -> Vec<Vec<usize>> {
        let mut links = Vec::new();
        for (position, candidate) in some.iter().enumerate() {
            for &group in &groups_of[candidate.index()] {
                if self.kinds[group.index()].is_exclusive() {
                    links.push((group, position));
                }
            }
        }
        links.sort_unstable();
        let mut rivals = vec![Vec::new(); some.len()];
        for in_group in links.chunk_by(|one, next| one.0 == next.0) {
            for &(_, position) in in_group {
                rivals[position].extend(in_group.iter().map(|&(_, rival)| rival));
            }
        }
        rivals
    }

    pub(crate) fn checked_families(
        &self,
        groups_of: &[Vec<GroupId>],
    ) -> Result<Vec<Family>, CoverError> {
        let is_required = |&group: &GroupId| self.is_required(group);
        let is_constraint = |group: &GroupId| self.constraints.contains_key(group);
        let mut families = Vec::with_capacity(self.families.len());
        for (index, declared) in self.families.iter().enumerate() {
            let DeclaredFamily {
                pattern,
                bases,
                hosts,
            } = declared;
            let kinds_fit = bases.iter().all(is_required) && !hosts.iter().any(is_constraint);
            match Family::new(*pattern, bases, hosts, &self.members, groups_of) {
                Some(family) if kinds_fit => families.push(family),
                _ => return Err(CoverError::BadFamily(index)),
            }
        }
        Ok(families)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn two_candidates() -> (CoverBuilder, CandidateId, CandidateId) {
        let mut builder = CoverBuilder::default();
        let a = builder.candidate("a");
        let b = builder.candidate("b");
        (builder, a, b)
    }

    #[test]
    fn malformed_groups_are_named() {
        let (builder, a, b) = two_candidates();
        for (members, error) in [
            (vec![a, b, a], CoverError::RepeatedCandidate("g".into())),
            (
                vec![a, CandidateId::new(7)],
                CoverError::UnknownCandidate("g".into()),
            ),
            (vec![a], CoverError::LooseCandidate("b".into())),
        ] {
            let mut builder = builder.clone();
            builder.group("g", members);
            assert_eq!(builder.build().unwrap_err(), error);
        }
    }

    #[test]
    fn a_family_must_be_two_partitions_of_the_same_candidates() {
        let (mut builder, a, b) = two_candidates();
        let [both, only_a, only_b] =
            [vec![a, b], vec![a], vec![b]].map(|members| builder.group("g", members));
        for (bases, hosts, valid) in [
            (vec![both], vec![only_a, only_b], true),
            (vec![both], vec![only_a], false),
            (vec![only_a], vec![both], false),
            (vec![both, only_a], vec![only_a, only_b], false),
            (vec![both], vec![GroupId::new(9)], false),
        ] {
            let mut builder = builder.clone();
            builder.family(Pattern::Fish, &bases, &hosts);
            assert_eq!(builder.build().is_ok(), valid, "{bases:?} in {hosts:?}");
        }
    }
}
