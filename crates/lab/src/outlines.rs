//! The cells that a picture of a step outlines.

use std::collections::BTreeSet;

use sudonet_grid::{Cover, GroupId};
use sudonet_steps::Step;

/// The shapes that a step speaks of, each as a list of cells.
#[derive(Debug, Default)]
pub struct Outlines {
    /// The cages, lines, houses or cells that it reasons from.
    pub bases: Vec<Vec<usize>>,
    /// For a pattern, the houses or cells that hold the bases' candidates.
    pub hosts: Vec<Vec<usize>>,
    /// The houses that the rule of 45 adds up.
    pub added_up: Vec<Vec<usize>>,
}

impl Outlines {
    /// The outlines of a step that was found on this cover.
    pub fn of(step: &Step, cover: &Cover) -> Self {
        let mut outlines = Self::default();
        // A chain or a net passes through too many groups to outline.
        let is_chain = !step.arrows.is_empty();
        for &base in &step.bases {
            if !is_chain || cover.statement(base).is_some() {
                outlines.bases.push(cells_of(base, cover));
                outlines.add_houses_of(base, cover);
            }
        }
        if !is_chain {
            for &host in &step.hosts {
                outlines.hosts.push(cells_of(host, cover));
                outlines.add_houses_of(host, cover);
            }
        }
        outlines
    }

    fn add_houses_of(&mut self, group: GroupId, cover: &Cover) {
        if let Some(statement) = cover.statement(group)
            && !statement.houses.is_empty()
        {
            self.added_up.push(statement.houses.clone());
        }
    }
}

fn cells_of(group: GroupId, cover: &Cover) -> Vec<usize> {
    let members = cover.members(group).iter();
    let places = members.filter_map(|&member| cover.layout().locate(member));
    let cells: BTreeSet<usize> = places.map(|(cell, _)| cell).collect();
    cells.into_iter().collect()
}
