//! An exact cover problem as data.

use std::fmt;
use std::sync::{Arc, OnceLock, Weak};

use crate::{CoverBuilder, Family, Layout, Rule, Shape, Variant};

/// One yes/no question of a cover. In sudoku: does this cell hold this digit?
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct CandidateId(u32);

/// A set of candidates of which exactly one is true or, if it is optional, at most one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct GroupId(u32);

/// What a group asks of its candidates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GroupKind {
    /// Exactly one is true.
    Required,
    /// At most one is true.
    Optional,
    /// Only the embedder's own actor knows, so no rule may reason from it.
    Own,
}

/// Saturates, so that a wild index names nothing, where wrapping would name another.
const fn narrow(index: usize) -> u32 {
    if index > u32::MAX as usize {
        u32::MAX
    } else {
        index as u32
    }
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

/// Candidates, and groups of them. A solution makes exactly one candidate of each group true, or
/// at most one of an optional group.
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

struct Tables {
    /// What the tables were built from; it also holds the names.
    source: CoverBuilder,
    members: Lists<CandidateId>,
    member_words: Lists<(u32, u64)>,
    groups_of: Lists<GroupId>,
    /// Beside `groups_of`: the candidate's position in each of those groups.
    positions: Lists<u32>,
    is_cell: Vec<bool>,
    families: Vec<Family>,
    layout: OnceLock<Layout>,
}

/// A cover, for as long as somebody else holds it.
#[derive(Default)]
pub(crate) struct WeakCover(Weak<Tables>);

impl WeakCover {
    pub(crate) fn upgrade(&self) -> Option<Cover> {
        self.0.upgrade().map(Cover)
    }
}

impl Cover {
    pub(crate) fn new(
        source: CoverBuilder,
        groups_of: &[Vec<GroupId>],
        families: Vec<Family>,
    ) -> Self {
        let mut positions = vec![Vec::new(); groups_of.len()];
        for members in &source.members {
            (0..)
                .zip(members)
                .for_each(|(position, member)| positions[member.index()].push(position));
        }
        let is_cell = |members: &Vec<CandidateId>| {
            source.shape.is_some_and(|shape| {
                let cell = members.first().map_or(0, |&first| shape.locate(first).0);
                let is_inside = |&member: &CandidateId| shape.locate(member).0 == cell;
                cell < shape.cells()
                    && members.len() == shape.side()
                    && members.iter().all(is_inside)
            })
        };
        Self(Arc::new(Tables {
            members: Lists::new(&source.members),
            member_words: Lists::new(
                &source
                    .members
                    .iter()
                    .map(|members| words(members))
                    .collect::<Vec<_>>(),
            ),
            groups_of: Lists::new(groups_of),
            positions: Lists::new(&positions),
            is_cell: source.members.iter().map(is_cell).collect(),
            families,
            layout: OnceLock::new(),
            source,
        }))
    }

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

    pub(crate) fn downgrade(&self) -> WeakCover {
        WeakCover(Arc::downgrade(&self.0))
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

    /// Whether a group may end with no true candidate.
    #[doc(hidden)]
    pub fn is_optional(&self, group: GroupId) -> bool {
        self.kind(group) == GroupKind::Optional
    }

    #[doc(hidden)]
    #[inline]
    pub fn kind(&self, group: GroupId) -> GroupKind {
        self.0.source.kinds[group.index()]
    }

    /// The grid that its first candidates lie on, if any.
    #[doc(hidden)]
    pub fn shape(&self) -> Option<Shape> {
        self.0.source.shape
    }

    /// The variant that it was made from, if any.
    #[doc(hidden)]
    pub fn variant(&self) -> Option<&Variant> {
        self.0.source.variant.as_ref()
    }

    /// What each candidate and group is called in a sentence, and where it is drawn.
    #[doc(hidden)]
    pub fn layout(&self) -> &Layout {
        self.0.layout.get_or_init(|| Layout::of(self))
    }

    /// Whether a group is all the digits of one cell.
    #[doc(hidden)]
    #[inline]
    pub fn is_cell(&self, group: GroupId) -> bool {
        self.0.is_cell[group.index()]
    }

    /// The candidates that cannot be true along with this one. Some may come twice.
    #[doc(hidden)]
    pub fn rivals_of(&self, candidate: CandidateId) -> impl Iterator<Item = CandidateId> {
        let groups = self
            .groups_of(candidate)
            .iter()
            .filter(|&&group| self.kind(group) != GroupKind::Own);
        groups
            .flat_map(|&group| self.members(group))
            .copied()
            .filter(move |&other| other != candidate)
    }

    /// Whether a group holds a candidate.
    #[doc(hidden)]
    #[inline]
    pub fn holds(&self, group: GroupId, candidate: CandidateId) -> bool {
        self.groups_of(candidate).binary_search(&group).is_ok()
    }

    /// How many pairs there are of a group and one of its candidates.
    #[doc(hidden)]
    pub fn links(&self) -> usize {
        self.0.members.items.len()
    }

    /// How many ways there are from one group to another through a shared candidate.
    #[doc(hidden)]
    pub fn crossings(&self) -> u64 {
        self.candidates()
            .map(|candidate| self.groups_of(candidate).len() as u64)
            .map(|groups| groups * (groups - 1))
            .sum()
    }

    /// Where a candidate is among a group's members, if it is one.
    #[doc(hidden)]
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

    /// A group's members as a bit set, 64 candidates to a word: each word that has any, with its position.
    #[doc(hidden)]
    #[inline]
    pub fn member_words(&self, group: GroupId) -> &[(u32, u64)] {
        self.0.member_words.get(group.index())
    }

    /// The other groups that hold all of `some` members of a base and more, and share at least two with it.
    #[doc(hidden)]
    pub fn groups_around(
        &self,
        base: GroupId,
        some: &[CandidateId],
    ) -> impl Iterator<Item = GroupId> {
        let hosts = some
            .first()
            .map_or(&[][..], |&first| self.groups_of(first))
            .iter()
            .copied();
        hosts.filter(move |&host| {
            let is_in_host = |&member: &CandidateId| self.holds(host, member);
            host != base
                && self.members(host).len() > some.len()
                && self.kind(host) != GroupKind::Own
                && some[1..].iter().rev().all(is_in_host)
                && (some.len() > 1
                    || self
                        .members(base)
                        .iter()
                        .filter(|member| is_in_host(member))
                        .count()
                        > 1)
        })
    }

    /// The same cover, in which these groups are an embedder's own, and so in no family.
    #[doc(hidden)]
    #[must_use]
    pub fn with_own_groups(&self, is_own: impl Fn(GroupId) -> bool) -> Self {
        if self
            .groups()
            .all(|group| !is_own(group) || self.kind(group) == GroupKind::Own)
        {
            return self.clone();
        }
        let mut builder = self.to_builder();
        self.groups()
            .filter(|&group| is_own(group))
            .for_each(|own| builder.kinds[own.index()] = GroupKind::Own);
        builder
            .families
            .retain(|(_, bases, hosts)| !bases.iter().chain(hosts).any(|&group| is_own(group)));
        builder
            .build()
            .expect("it was well formed with more families")
    }

    /// The families within which subsets and fish are sought.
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
        self.candidates()
            .find(|&candidate| self.candidate_name(candidate) == name)
    }

    /// The group of this name.
    pub fn find_group(&self, name: &str) -> Option<GroupId> {
        self.groups().find(|&group| self.group_name(group) == name)
    }

    /// What a group's last live candidate is called: naked in a sudoku cell, else hidden.
    #[doc(hidden)]
    pub fn single_in(&self, group: GroupId) -> Rule {
        if self.is_cell(group) {
            Rule::NakedSingle
        } else {
            Rule::HiddenSingle
        }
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

fn words(members: &[CandidateId]) -> Vec<(u32, u64)> {
    let mut ids: Vec<u32> = members.iter().map(|member| member.0).collect();
    ids.sort_unstable();
    let word = |ids: &[u32]| {
        (
            ids[0] / 64,
            ids.iter().fold(0, |word, id| word | 1 << (id % 64)),
        )
    };
    ids.chunk_by(|one, next| one / 64 == next / 64)
        .map(word)
        .collect()
}

/// A list of lists in one allocation, because every message looks one up.
struct Lists<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy> Lists<T> {
    fn new(lists: &[Vec<T>]) -> Self {
        let mut flat = Self {
            starts: vec![0],
            items: Vec::new(),
        };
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
