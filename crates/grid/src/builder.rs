//! Declares a cover, and refuses one that is malformed.

use std::sync::Arc;

use crate::cover::{Lists, Tables};
use crate::{CandidateId, Cover, Family, GroupId, Pattern};

/// Collects the candidates, groups and families of a [`Cover`].
#[derive(Clone, Debug, Default)]
pub struct CoverBuilder {
    pub(crate) candidate_names: Vec<String>,
    pub(crate) group_names: Vec<String>,
    /// How many of the first groups are sudoku cells.
    pub(crate) cell_groups: usize,
    members: Vec<Vec<CandidateId>>,
    families: Vec<(Pattern, Vec<GroupId>, Vec<GroupId>)>,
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
    #[error("family {0} is not two partitions of the same candidates into at most 64 groups")]
    BadFamily(usize),
}

impl CoverBuilder {
    /// Adds a candidate. The name serves traces and error messages only.
    pub fn candidate(&mut self, name: impl Into<String>) -> CandidateId {
        self.candidate_names.push(name.into());
        CandidateId::new(self.candidate_names.len() - 1)
    }

    /// Adds a group. An empty one makes the cover unsolvable.
    pub fn group(&mut self, name: impl Into<String>, members: impl IntoIterator<Item = CandidateId>) -> GroupId {
        self.group_names.push(name.into());
        self.members.push(members.into_iter().collect());
        GroupId::new(self.members.len() - 1)
    }

    /// Declares a *family*, within which groups confer: if the live candidates of N bases lie in N
    /// hosts, the rest of those hosts is false. `bases` and `hosts` must each split the same
    /// candidates into at most 64 disjoint groups.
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
        self.families.push((pattern, bases.to_vec(), hosts.to_vec()));
    }

    /// Checks the declarations and derives the wiring tables.
    pub fn build(self) -> Result<Cover, CoverError> {
        let groups_of = self.groups_of_each_candidate()?;
        let families = (self.families.iter().enumerate())
            .map(|(index, (pattern, bases, hosts))| {
                Family::new(*pattern, bases, hosts, &self.members, &groups_of).ok_or(CoverError::BadFamily(index))
            })
            .collect::<Result<_, _>>()?;
        let (members, groups_of) = (Lists::new(&self.members), Lists::new(&groups_of));
        Ok(Cover(Arc::new(Tables { source: self, members, groups_of, families })))
    }

    fn groups_of_each_candidate(&self) -> Result<Vec<Vec<GroupId>>, CoverError> {
        let mut groups_of = vec![Vec::new(); self.candidate_names.len()];
        for (index, members) in self.members.iter().enumerate() {
            let (group, name) = (GroupId::new(index), &self.group_names[index]);
            for member in members {
                let groups =
                    groups_of.get_mut(member.index()).ok_or_else(|| CoverError::UnknownCandidate(name.clone()))?;
                if groups.last() == Some(&group) {
                    return Err(CoverError::RepeatedCandidate(name.clone()));
                }
                groups.push(group);
            }
        }
        match groups_of.iter().position(Vec::is_empty) {
            Some(loose) => Err(CoverError::LooseCandidate(self.candidate_names[loose].clone())),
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
            (vec![a, CandidateId::new(7)], CoverError::UnknownCandidate("g".into())),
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
        let [both, only_a, only_b] = [vec![a, b], vec![a], vec![b]].map(|members| builder.group("g", members));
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
