//! Innies less outies: the rule of 45, where some cells are left over and others stick out.
//!
//! Take from an area each cage that lies mostly inside it. The cells of the area that remain are
//! *innies*, and the cells of those cages that lie outside are *outies*. The innies less the outies
//! make a known number. There are dozens of these in a killer and few of them help a player, so
//! only a long search uses them.

use std::collections::HashSet;

use super::rule_of_45::{Area, areas, disjoint_sums};
use super::setting::KnownSum;
use super::wiring::Wiring;
use crate::diagram::{Automaton, Statement};

/// A difference of more cells than this costs more to sweep than it saves.
const MOST_CELLS: usize = 6;

struct Difference {
    innies: Vec<usize>,
    outies: Vec<usize>,
    /// The sum of the innies, less that of the outies.
    value: i64,
}

/// Adds a constraint for each small difference, unless its cells have a sum already.
pub(super) fn wire(wiring: &mut Wiring<'_>) {
    let cages = disjoint_sums(wiring.setting);
    let mut known = HashSet::new();
    for wired in &wiring.wired {
        if wired.statement.sum.is_some() {
            known.insert(sorted(&wired.cells));
        }
    }
    for area in areas(wiring.setting) {
        let difference = Difference::of(&area, &cages, wiring.shape().side());
        let cells = [&difference.innies[..], &difference.outies[..]].concat();
        let is_whole_area = cells == area.cells;
        if is_whole_area || cells.is_empty() || cells.len() > MOST_CELLS {
            continue;
        }
        if !known.insert(sorted(&cells)) {
            continue;
        }
        let step = |so_far: &i64, place, digit| {
            if place < difference.innies.len() {
                Some(so_far + i64::from(digit))
            } else {
                Some(so_far - i64::from(digit))
            }
        };
        let automaton = Automaton::new(0, step, |&last| last == difference.value);
        let subject = format!("the total of {}", area.name);
        let sentence = format!(
            "the innies of {} less its outies make {}",
            area.name, difference.value
        );
        let mut statement = Statement::new("Innies less outies", subject, sentence);
        statement.houses.clone_from(&area.cells);
        wiring.add(&cells, automaton, statement);
    }
}

impl Difference {
    fn of(area: &Area, cages: &[KnownSum], side: usize) -> Self {
        let inside: HashSet<usize> = area.cells.iter().copied().collect();
        let mut difference = Self {
            innies: area.cells.clone(),
            outies: Vec::new(),
            value: (area.houses * side * (side + 1) / 2) as i64,
        };
        for cage in cages {
            let mut outside = cage.cells.clone();
            outside.retain(|cell| !inside.contains(cell));
            if 2 * outside.len() < cage.cells.len() {
                difference.innies.retain(|cell| !cage.cells.contains(cell));
                difference.outies.extend(outside);
                difference.value -= i64::from(cage.sum);
            }
        }
        difference
    }
}

fn sorted(cells: &[usize]) -> Vec<usize> {
    let mut cells = cells.to_vec();
    cells.sort_unstable();
    cells
}
