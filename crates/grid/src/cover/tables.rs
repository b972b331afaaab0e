//! The tables behind a cover, which are derived once from its declarations.

use std::sync::OnceLock;

use crate::diagram::Diagram;
use crate::lists::Lists;
use crate::{CandidateId, CoverBuilder, CoverError, Family, GroupId, Layout, Shape};

pub(super) struct Tables {
    /// What the tables were built from; it also holds the names.
    pub(super) source: CoverBuilder,
    pub(super) members: Lists<CandidateId>,
    pub(super) member_words: Lists<(u32, u64)>,
    pub(super) groups_of: Lists<GroupId>,
    /// For each entry of `groups_of`, the candidate's position among that group's members.
    pub(super) positions: Lists<u32>,
    /// `groups_of`, without the constraints.
    pub(super) rival_groups_of: Lists<GroupId>,
    pub(super) is_cell: Vec<bool>,
    /// For each group, its diagram if it is a constraint.
    pub(super) diagrams: Vec<Option<Diagram>>,
    pub(super) constraints: Vec<GroupId>,
    pub(super) families: Vec<Family>,
    pub(super) layout: OnceLock<Layout>,
}

impl Tables {
    /// Fails if the declarations are malformed.
    pub(super) fn new(source: CoverBuilder) -> Result<Self, CoverError> {
        source.check_grid()?;
        let groups_of = source.groups_of_each_candidate()?;
        let families = source.checked_families(&groups_of)?;
        let diagrams = source.folded_diagrams(&groups_of)?;
        let is_constraint = |group: &GroupId| diagrams[group.index()].is_some();
        let groups = (0..diagrams.len()).map(GroupId::new);
        let constraints = groups.filter(is_constraint).collect();
        let mut rival_groups_of = groups_of.clone();
        for groups in &mut rival_groups_of {
            groups.retain(|group| !is_constraint(group));
        }

        let mut positions = vec![Vec::new(); groups_of.len()];
        let mut member_words = Vec::with_capacity(source.members.len());
        let mut is_cell = Vec::with_capacity(source.members.len());
        for (members, diagram) in source.members.iter().zip(&diagrams) {
            for (position, member) in members.iter().enumerate() {
                positions[member.index()].push(position as u32);
            }
            member_words.push(as_words(members));
            let fills_a_cell = source
                .shape
                .is_some_and(|shape| are_one_cell(shape, members));
            is_cell.push(fills_a_cell && diagram.is_none());
        }
        Ok(Self {
            members: Lists::new(&source.members),
            member_words: Lists::new(&member_words),
            groups_of: Lists::new(&groups_of),
            positions: Lists::new(&positions),
            rival_groups_of: Lists::new(&rival_groups_of),
            is_cell,
            diagrams,
            constraints,
            families,
            layout: OnceLock::new(),
            source,
        })
    }
}

/// Whether candidates are all the digits of one cell of the grid.
fn are_one_cell(shape: Shape, members: &[CandidateId]) -> bool {
    if members.len() != shape.side() {
        return false;
    }
    let cell_of = |candidate: CandidateId| candidate.index() / shape.side();
    let cell = cell_of(members[0]);
    cell < shape.cells() && members.iter().all(|&member| cell_of(member) == cell)
}

/// Candidates in the form that [`Cover::member_words`](crate::Cover::member_words) gives.
fn as_words(members: &[CandidateId]) -> Vec<(u32, u64)> {
    let mut indices: Vec<usize> = members.iter().map(|member| member.index()).collect();
    indices.sort_unstable();
    let mut words = Vec::new();
    for in_one_word in indices.chunk_by(|one, next| one / 64 == next / 64) {
        let mut word = 0;
        for index in in_one_word {
            word |= 1 << (index % 64);
        }
        words.push(((in_one_word[0] / 64) as u32, word));
    }
    words
}
