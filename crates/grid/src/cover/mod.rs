//! An exact cover problem as data: which candidates each group holds, and the reverse.

mod patterns;
mod tables;

use std::any::Any;
use std::fmt;
use std::sync::{Arc, OnceLock, Weak};

use self::tables::Tables;
use crate::diagram::{Diagram, Statement};
use crate::{
    CandidateId, CoverBuilder, CoverError, Family, GroupId, GroupKind, Layout, Shape, Variant,
};

/// Candidates, and groups of them. A solution makes exactly one candidate of each group true, or
/// at most one of an optional group, and meets each of its [constraints](Self::constraints).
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
pub struct Cover(Arc<Tables>);

impl CoverBuilder {
    /// Checks the declarations and derives the wiring tables.
    pub fn build(self) -> Result<Cover, CoverError> {
        Ok(Cover(Arc::new(Tables::new(self)?)))
    }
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
    ///     let places = (0..9).map(|step| shape.candidate(step * 10, digit));
    ///     builder.group(format!("diagonal#{digit}"), places);
    /// }
    /// assert_eq!(builder.build()?.groups().len(), 324 + 9);
    /// # Ok::<(), sudonet_grid::CoverError>(())
    /// ```
    pub fn to_builder(&self) -> CoverBuilder {
        self.0.source.clone()
    }

    /// A reference that does not keep the cover in memory. Its type is hidden, so that whoever
    /// keeps it need not depend on covers.
    pub(crate) fn downgrade(&self) -> Weak<dyn Any + Send + Sync> {
        Arc::<Tables>::downgrade(&self.0)
    }

    /// The cover of such a reference, if it is still in memory.
    pub(crate) fn upgrade(weak: &Weak<dyn Any + Send + Sync>) -> Option<Self> {
        weak.upgrade()?.downcast().ok().map(Self)
    }

    pub(crate) fn declarations(&self) -> &CoverBuilder {
        &self.0.source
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

    /// The groups that hold a candidate, in order.
    #[inline]
    pub fn groups_of(&self, candidate: CandidateId) -> &[GroupId] {
        self.0.groups_of.get(candidate.index())
    }

    /// The groups that hold a candidate, less the constraints. They are where its rivals are.
    #[inline]
    pub fn rival_groups_of(&self, candidate: CandidateId) -> &[GroupId] {
        self.0.rival_groups_of.get(candidate.index())
    }

    /// The groups that are constraints, in order. A constraint has a group's id and a group's
    /// links, but an actor of its own kind.
    #[inline]
    pub fn constraints(&self) -> &[GroupId] {
        &self.0.constraints
    }

    /// A group's diagram, if it is a constraint.
    #[inline]
    pub fn diagram(&self, group: GroupId) -> Option<&Diagram> {
        self.0.diagrams[group.index()].as_ref()
    }

    /// A group's words, if it is a constraint.
    pub fn statement(&self, group: GroupId) -> Option<&Statement> {
        self.diagram(group)?;
        Some(&self.0.source.constraints[&group].statement)
    }

    /// The required groups that a constraint is over, one for each layer of its diagram. Any other
    /// group has none.
    pub fn layers(&self, group: GroupId) -> &[GroupId] {
        match self.diagram(group) {
            Some(_) => &self.0.source.constraints[&group].layers,
            None => &[],
        }
    }

    /// Whether a group may end with no true candidate.
    pub fn is_optional(&self, group: GroupId) -> bool {
        self.kind(group) == GroupKind::Optional
    }

    /// What a group asks of its candidates.
    #[inline]
    pub fn kind(&self, group: GroupId) -> GroupKind {
        self.0.source.kinds[group.index()]
    }

    /// The shape of its grid, if its first candidates are the digits of a sudoku's cells.
    pub fn shape(&self) -> Option<Shape> {
        self.0.source.shape
    }

    /// The variant that it was made from, if any.
    pub fn variant(&self) -> Option<&Variant> {
        self.0.source.variant.as_ref()
    }

    /// Where [`Cover::layout`] keeps its result, which is worked out when first needed.
    pub(crate) fn layout_slot(&self) -> &OnceLock<Layout> {
        &self.0.layout
    }

    /// Whether a group is all the digits of one cell.
    #[inline]
    pub fn is_cell(&self, group: GroupId) -> bool {
        self.0.is_cell[group.index()]
    }

    /// The candidates that cannot be true along with this one. Some may come twice.
    pub fn rivals_of(&self, candidate: CandidateId) -> impl Iterator<Item = CandidateId> {
        let groups = self
            .groups_of(candidate)
            .iter()
            .filter(|&&group| self.kind(group).is_exclusive());
        groups
            .flat_map(|&group| self.members(group))
            .copied()
            .filter(move |&other| other != candidate)
    }

    /// Whether a group holds a candidate.
    #[inline]
    pub fn holds(&self, group: GroupId, candidate: CandidateId) -> bool {
        self.groups_of(candidate).binary_search(&group).is_ok()
    }

    /// How many links there are between a group and one of its candidates.
    pub fn links(&self) -> usize {
        self.0.members.total_len()
    }

    /// Where a candidate is among a group's members, if it is one.
    #[inline]
    pub fn position_in(&self, group: GroupId, candidate: CandidateId) -> Option<usize> {
        // A short list is quicker to read through than two more tables are to fetch.
        let members = self.members(group);
        if members.len() <= 16 {
            return members.iter().position(|&member| member == candidate);
        }
        let link = self.groups_of(candidate).binary_search(&group).ok()?;
        Some(self.0.positions.get(candidate.index())[link] as usize)
    }

    /// A group's members as a sparse bit set, with 64 candidates to a word. Each entry is the
    /// position of a word that is not empty, and that word.
    #[inline]
    pub fn member_words(&self, group: GroupId) -> &[(u32, u64)] {
        self.0.member_words.get(group.index())
    }

    /// The same cover, with some groups marked as [an embedder's own](GroupKind::Own). No rule
    /// may reason from those, so every family that has one is dropped.
    #[must_use]
    pub fn with_own_groups(&self, is_own: impl Fn(GroupId) -> bool) -> Self {
        let changes = |group| is_own(group) && self.kind(group) != GroupKind::Own;
        if !self.groups().any(changes) {
            return self.clone();
        }
        let mut builder = self.to_builder();
        for group in self.groups() {
            if is_own(group) {
                builder.kinds[group.index()] = GroupKind::Own;
            }
        }
        builder.families.retain(|family| {
            let mut groups = family.bases.iter().chain(&family.hosts);
            !groups.any(|&group| is_own(group))
        });
        builder
            .build()
            .expect("dropping families keeps a cover well formed")
    }

    /// The families within which subsets and fish are sought.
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
        self.candidates()
            .find(|&candidate| self.candidate_name(candidate) == name)
    }

    /// The group of this name.
    pub fn find_group(&self, name: &str) -> Option<GroupId> {
        self.groups().find(|&group| self.group_name(group) == name)
    }
}

impl PartialEq for Cover {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.source == other.0.source
    }
}

impl Eq for Cover {}

impl fmt::Debug for Cover {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cover")
            .field("candidates", &self.candidates().len())
            .field("groups", &self.groups().len())
            .finish_non_exhaustive()
    }
}
