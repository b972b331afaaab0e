//! Declares a cover, and refuses one that is malformed.

use crate::cover::GroupKind;
use crate::{CandidateId, Cover, Family, GroupId, Pattern, Shape, Variant};

/// Collects the candidates, groups and families of a [`Cover`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CoverBuilder {
    pub(crate) candidate_names: Vec<String>,
    pub(crate) group_names: Vec<String>,
    pub(crate) kinds: Vec<GroupKind>,
    pub(crate) members: Vec<Vec<CandidateId>>,
    pub(crate) shape: Option<Shape>,
    pub(crate) variant: Option<Variant>,
    pub(crate) families: Vec<(Pattern, Vec<GroupId>, Vec<GroupId>)>,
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
        "family {0} is not two partitions of the same candidates into at most 64 groups, with no optional base"
    )]
    BadFamily(usize),
    /// There are fewer candidates than the cover's grid has.
    #[error("the cover has too few candidates for its grid")]
    #[doc(hidden)]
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

    /// Adds a group of which exactly one candidate is true. An empty one makes the cover unsolvable.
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

    #[doc(hidden)]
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

    /// Says that the first candidates are the digits of this grid's cells, numbered as by
    /// [`Shape::candidate`]. The cover is then worded and drawn as a grid, whatever its groups are.
    #[doc(hidden)]
    pub fn on_grid(&mut self, shape: Shape) {
        self.shape = Some(shape);
    }

    /// Says that the cover is this variant's, so that it is worded, drawn and checked as one.
    #[doc(hidden)]
    pub fn on_variant(&mut self, variant: Variant) {
        (self.shape, self.variant) = (Some(variant.shape()), Some(variant));
    }

    /// Declares a *family*, within which groups confer: if the live candidates of N bases lie in N
    /// hosts, the rest of those hosts is false. `bases` and `hosts` must each split the same
    /// candidates into at most 64 disjoint groups, and no base may be optional. Only subsets and fish
    /// need one; `locked`, chains and nets apply everywhere.
    ///
    /// ```
    /// use sudonet_grid::{Cover, Pattern};
    ///
    /// // Four guests and four chairs: two guests who accept only two chairs leave them to no other.
    /// let mut builder = Cover::builder();
    /// let seats = [0, 1, 2, 3].map(|guest| [0, 1, 2, 3].map(|chair| builder.candidate(format!("{guest} on {chair}"))));
    /// let guests = [0, 1, 2, 3].map(|guest| builder.group(format!("guest {guest}"), seats[guest]));
    /// let chairs = [0, 1, 2, 3].map(|chair| builder.group(format!("chair {chair}"), seats.map(|seat| seat[chair])));
    /// builder.family(Pattern::Naked, &guests, &chairs);
    /// builder.build()?;
    /// # Ok::<(), sudonet_grid::CoverError>(())
    /// ```
    pub fn family(&mut self, pattern: Pattern, bases: &[GroupId], hosts: &[GroupId]) {
        self.families
            .push((pattern, bases.to_vec(), hosts.to_vec()));
    }

    /// Checks the declarations and derives the wiring tables.
    pub fn build(self) -> Result<Cover, CoverError> {
        if self
            .shape
            .is_some_and(|shape| self.candidate_names.len() < shape.cells() * shape.side())
        {
            return Err(CoverError::TooFewForGrid);
        }
        let groups_of = self.groups_of_each_candidate()?;
        let is_required =
            |group: &GroupId| self.kinds.get(group.index()) == Some(&GroupKind::Required);
        let families = (self.families.iter().enumerate())
            .map(|(index, (pattern, bases, hosts))| {
                let family = Family::new(*pattern, bases, hosts, &self.members, &groups_of);
                family
                    .filter(|_| bases.iter().all(is_required))
                    .ok_or(CoverError::BadFamily(index))
            })
            .collect::<Result<_, _>>()?;
        Ok(Cover::new(self, &groups_of, families))
    }

    fn groups_of_each_candidate(&self) -> Result<Vec<Vec<GroupId>>, CoverError> {
        let mut groups_of = vec![Vec::new(); self.candidate_names.len()];
        for (index, members) in self.members.iter().enumerate() {
            let (group, name) = (GroupId::new(index), &self.group_names[index]);
            for member in members {
                let groups = groups_of
                    .get_mut(member.index())
                    .ok_or_else(|| CoverError::UnknownCandidate(name.clone()))?;
                if groups.last() == Some(&group) {
                    return Err(CoverError::RepeatedCandidate(name.clone()));
                }
                groups.push(group);
            }
        }
        match groups_of.iter().position(Vec::is_empty) {
            Some(loose) => Err(CoverError::LooseCandidate(
                self.candidate_names[loose].clone(),
            )),
            None => Ok(groups_of),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn two_candidates() -> (CoverBuilder, CandidateId, CandidateId) {
        let mut builder = Cover::builder();
        let (a, b) = (builder.candidate("a"), builder.candidate("b"));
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
