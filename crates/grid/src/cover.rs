//! An exact cover problem as data.

use std::fmt;
use std::sync::Arc;

use crate::{CoverBuilder, Family, Rule};

/// One yes/no question of a cover. In sudoku: does this cell hold this digit?
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CandidateId(u32);

/// A set of candidates of which exactly one is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GroupId(u32);

/// Saturates, so that a wild index names nothing, where wrapping would name another.
const fn narrow(index: usize) -> u32 {
    if index > u32::MAX as usize { u32::MAX } else { index as u32 }
}

impl CandidateId {
    /// The candidate that was declared at this position, counting from 0.
    #[inline]
    pub const fn new(index: usize) -> Self {
        Self(narrow(index))
    }

    /// Its position among the cover's candidates.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl GroupId {
    /// The group that was declared at this position, counting from 0.
    #[inline]
    pub const fn new(index: usize) -> Self {
        Self(narrow(index))
    }

    /// Its position among the cover's groups.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// Candidates, and groups of them. A solution makes exactly one candidate of each group true.
///
/// Clones share one set of tables. Methods that take an id panic if the cover has no such id.
///
/// ```
/// use sudonet_grid::Cover;
///
/// let mut builder = Cover::builder();
/// let [tea, coffee] = ["tea", "coffee"].map(|name| builder.candidate(name));
/// let drink = builder.group("drink", [tea, coffee]);
/// let cover = builder.build()?;
/// assert_eq!(cover.groups_of(tea), [drink]);
/// # Ok::<(), sudonet_grid::CoverError>(())
/// ```
#[derive(Clone)]
pub struct Cover(pub(crate) Arc<Tables>);

pub(crate) struct Tables {
    /// What the tables were built from; it also holds the names.
    pub(crate) source: CoverBuilder,
    pub(crate) members: Lists<CandidateId>,
    pub(crate) groups_of: Lists<GroupId>,
    pub(crate) families: Vec<Family>,
}

impl Cover {
    /// Starts an empty cover.
    pub fn builder() -> CoverBuilder {
        CoverBuilder::default()
    }

    /// Starts a cover from this one, keeping its ids: add two diagonals to sudoku, say.
    ///
    /// ```
    /// let shape = sudonet_grid::Shape::CLASSIC;
    /// let mut builder = shape.cover().to_builder();
    /// for digit in shape.digits() {
    ///     builder.group(format!("diagonal#{digit}"), (0..9).map(|step| shape.candidate(step * 10, digit)));
    /// }
    /// assert_eq!(builder.build()?.groups().len(), 324 + 9);
    /// # Ok::<(), sudonet_grid::CoverError>(())
    /// ```
    pub fn to_builder(&self) -> CoverBuilder {
        self.0.source.clone()
    }

    /// Every candidate, in order.
    pub fn candidates(&self) -> impl ExactSizeIterator<Item = CandidateId> + Clone + use<> {
        (0..self.0.source.candidate_names.len()).map(CandidateId::new)
    }

    /// Every group, in order.
    pub fn groups(&self) -> impl ExactSizeIterator<Item = GroupId> + Clone + use<> {
        (0..self.0.source.group_names.len()).map(GroupId::new)
    }

    /// The candidates that a group holds.
    #[inline]
    pub fn members(&self, group: GroupId) -> &[CandidateId] {
        self.0.members.get(group.index())
    }

    /// The groups that hold a candidate.
    #[inline]
    pub fn groups_of(&self, candidate: CandidateId) -> &[GroupId] {
        self.0.groups_of.get(candidate.index())
    }

    /// The families within which subsets, fish and locked candidates are sought.
    #[doc(hidden)]
    pub fn families(&self) -> &[Family] {
        &self.0.families
    }

    /// A candidate's name, such as `r3c5#7`.
    pub fn candidate_name(&self, candidate: CandidateId) -> &str {
        &self.0.source.candidate_names[candidate.index()]
    }

    /// A group's name, such as `r3c5` or `b2#7`.
    pub fn group_name(&self, group: GroupId) -> &str {
        &self.0.source.group_names[group.index()]
    }

    /// The candidate of this name.
    pub fn find_candidate(&self, name: &str) -> Option<CandidateId> {
        self.candidates().find(|&candidate| self.candidate_name(candidate) == name)
    }

    /// The group of this name.
    pub fn find_group(&self, name: &str) -> Option<GroupId> {
        self.groups().find(|&group| self.group_name(group) == name)
    }

    /// What a group's last live candidate is called: naked in a sudoku cell, else hidden.
    #[doc(hidden)]
    pub fn single_in(&self, group: GroupId) -> Rule {
        if group.index() < self.0.source.cell_groups { Rule::NakedSingle } else { Rule::HiddenSingle }
    }
}

impl fmt::Debug for Cover {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cover")
            .field("candidates", &self.candidates().len())
            .field("groups", &self.groups().len())
            .finish_non_exhaustive()
    }
}

/// A list of lists in one allocation, because every message looks one up.
pub(crate) struct Lists<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy> Lists<T> {
    pub(crate) fn new(lists: &[Vec<T>]) -> Self {
        let mut flat = Self { starts: vec![0], items: Vec::new() };
        for list in lists {
            flat.items.extend(list);
            flat.starts.push(flat.items.len() as u32);
        }
        flat
    }

    #[inline]
    fn get(&self, index: usize) -> &[T] {
        &self.items[self.starts[index] as usize..self.starts[index + 1] as usize]
    }
}
