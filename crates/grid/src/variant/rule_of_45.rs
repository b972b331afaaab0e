//! The rule of 45: the digits of a house add up to a known total. So the cells that its cages leave
//! over, or that stick out of it, have a known sum too.
//!
//! This is wiring. It follows from where the cages lie, and never from the marks.

use std::collections::HashSet;

use super::setting::{KnownSum, Setting};
use super::wiring::Wiring;
use crate::diagram::{Automaton, Statement};
use crate::shape::HouseKind;
use crate::{grouped, list};

/// A sum of more cells than this seldom rules anything out.
const MOST_CELLS: usize = 5;
/// The cages' sums are listed only if there are no more than this.
const MOST_TERMS: usize = 6;

/// One or more houses that share no cell.
pub(super) struct Area {
    /// Such as `box 1` or `rows 1 to 3`.
    pub(super) name: String,
    pub(super) houses: usize,
    pub(super) cells: Vec<usize>,
}

/// Some cells, what they add up to, and why.
struct Leftover {
    cells: Vec<usize>,
    sum: i64,
    reason: String,
}

/// Adds a constraint for each small set of cells whose sum follows from the cages.
pub(super) fn wire(wiring: &mut Wiring<'_>) {
    let setting = wiring.setting;
    let cages = disjoint_sums(setting);
    if cages.is_empty() {
        return;
    }
    let mut known: HashSet<Vec<usize>> = cages.iter().map(|cage| cage.cells.clone()).collect();
    for area in areas(setting) {
        let parts = Parts::of(setting, &area, &cages);
        for leftover in [parts.left_over(), parts.sticking_out()] {
            let Some(leftover) = leftover else { continue };
            if leftover.cells.len() <= MOST_CELLS && known.insert(leftover.cells.clone()) {
                add(wiring, &area, &leftover);
            }
        }
    }
}

fn add(wiring: &mut Wiring<'_>, area: &Area, leftover: &Leftover) {
    let shape = wiring.shape();
    let Leftover { cells, sum, reason } = leftover;
    let names: Vec<String> = cells.iter().map(|&cell| shape.cell_name(cell)).collect();
    let names = list(&names, "and");
    let sentence = match cells.len() {
        0 => reason.clone(),
        1 => format!("{reason}, which leaves {sum} for {names}"),
        _ => format!("{reason}, which leaves {sum} for {names} together"),
    };
    let subject = format!("the total of {}", area.name);
    let mut statement = Statement::new("Rule of 45", subject, sentence);
    statement.houses.clone_from(&area.cells);
    // No digits make a sum below zero, and nor do they make this one.
    let sum = u32::try_from(*sum).unwrap_or(u32::MAX);
    wiring.add(cells, Automaton::sum(sum), statement.with_sum(sum));
}

/// The known sums, less any that overlaps an earlier one, since a cell must be counted only once.
/// Cages come first, whatever the order of the puzzle's file.
pub(super) fn disjoint_sums(setting: &Setting) -> Vec<KnownSum> {
    let mut is_taken = vec![false; setting.shape.cells()];
    let mut sums = Vec::new();
    let mut cages_first: Vec<&KnownSum> = setting.sums.iter().collect();
    cages_first.sort_by_key(|known| !known.is_cage);
    for known in cages_first {
        if known.cells.iter().any(|&cell| is_taken[cell]) {
            continue;
        }
        for &cell in &known.cells {
            is_taken[cell] = true;
        }
        let mut known = known.clone();
        known.cells.sort_unstable();
        sums.push(known);
    }
    sums
}

/// Each region, each run of rows or columns, and each two regions. Smaller areas come first, since
/// a player finds them more easily.
pub(super) fn areas(setting: &Setting) -> Vec<Area> {
    let shape = setting.shape;
    let [region, regions] = if setting.is_jigsaw {
        ["region", "regions"]
    } else {
        ["box", "boxes"]
    };
    let mut areas = Vec::new();
    for (number, cells) in (1..).zip(&setting.regions) {
        areas.push(Area {
            name: format!("{region} {number}"),
            houses: 1,
            cells: cells.clone(),
        });
    }
    for kind in [HouseKind::Row, HouseKind::Column] {
        for first in 1..=shape.side() {
            let mut cells = Vec::new();
            for last in first..=shape.side() {
                cells.extend(shape.cells_of(kind, last - 1));
                let name = match last - first {
                    0 => format!("{kind} {first}"),
                    1 => format!("{kind}s {first} and {last}"),
                    _ => format!("{kind}s {first} to {last}"),
                };
                areas.push(Area {
                    name,
                    houses: last - first + 1,
                    cells: cells.clone(),
                });
            }
        }
    }
    for (first, one) in (1..).zip(&setting.regions) {
        for (second, other) in (1..).zip(&setting.regions).skip(first) {
            areas.push(Area {
                name: format!("{regions} {first} and {second}"),
                houses: 2,
                cells: [&one[..], &other[..]].concat(),
            });
        }
    }
    areas.sort_by_key(|area| area.houses);
    areas
}

/// How the cages divide one area.
struct Parts<'a> {
    area: &'a Area,
    /// What all the digits of the area add up to.
    total: i64,
    /// The sums of the cages that lie wholly inside, and of all that have a cell inside.
    sums_inside: Vec<i64>,
    sums_covering: Vec<i64>,
    /// The cells inside and outside of the cages that cross its edge.
    crossing_inside: Vec<usize>,
    crossing_outside: Vec<usize>,
    /// The cells of the area that are in no cage.
    uncaged: Vec<usize>,
    /// What the sums are called: `cages`, unless some are other clues.
    noun: &'static str,
}

impl<'a> Parts<'a> {
    fn of(setting: &Setting, area: &'a Area, cages: &[KnownSum]) -> Self {
        let side = setting.shape.side();
        let mut is_inside = vec![false; setting.shape.cells()];
        for &cell in &area.cells {
            is_inside[cell] = true;
        }
        let mut parts = Self {
            area,
            total: (area.houses * side * (side + 1) / 2) as i64,
            sums_inside: Vec::new(),
            sums_covering: Vec::new(),
            crossing_inside: Vec::new(),
            crossing_outside: Vec::new(),
            uncaged: area.cells.clone(),
            noun: "cages",
        };
        let mut is_caged = vec![false; setting.shape.cells()];
        for cage in cages {
            let (inside, outside): (Vec<usize>, Vec<usize>) =
                cage.cells.iter().partition(|&&cell| is_inside[cell]);
            if inside.is_empty() {
                continue;
            }
            for &cell in &inside {
                is_caged[cell] = true;
            }
            if !cage.is_cage {
                parts.noun = "sums";
            }
            parts.sums_covering.push(cage.sum.into());
            if outside.is_empty() {
                parts.sums_inside.push(cage.sum.into());
            } else {
                parts.crossing_inside.extend(inside);
                parts.crossing_outside.extend(outside);
            }
        }
        parts.uncaged.retain(|&cell| !is_caged[cell]);
        parts
    }

    /// The cells of the area that the cages inside it leave over.
    fn left_over(&self) -> Option<Leftover> {
        let mut cells = [&self.uncaged[..], &self.crossing_inside[..]].concat();
        cells.sort_unstable();
        let sum = self.total - self.sums_inside.iter().sum::<i64>();
        let says_nothing = self.sums_inside.is_empty() || (cells.is_empty() && sum == 0);
        if says_nothing {
            return None;
        }
        let reason = self.reason("inside", &self.sums_inside, "of");
        Some(Leftover { cells, sum, reason })
    }

    /// The cells outside the area of the cages that cover it.
    fn sticking_out(&self) -> Option<Leftover> {
        if !self.uncaged.is_empty() || self.crossing_outside.is_empty() {
            return None;
        }
        let mut cells = self.crossing_outside.clone();
        cells.sort_unstable();
        let covering: i64 = self.sums_covering.iter().sum();
        Some(Leftover {
            cells,
            sum: covering - self.total,
            reason: self.reason("that cover", &self.sums_covering, "against"),
        })
    }

    /// Such as `the cages inside box 1 make 15+13+10 = 38 of its 45`.
    fn reason(&self, relation: &str, sums: &[i64], comparison: &str) -> String {
        let Self { noun, total, .. } = self;
        let name = &self.area.name;
        let its = if self.area.houses == 1 {
            "its"
        } else {
            "their"
        };
        let mut sum = grouped(sums.iter().sum::<i64>() as u64);
        if (2..=MOST_TERMS).contains(&sums.len()) {
            let terms: Vec<String> = sums.iter().map(|&term| grouped(term as u64)).collect();
            sum = format!("{} = {sum}", terms.join("+"));
        }
        format!("the {noun} {relation} {name} make {sum} {comparison} {its} {total}")
    }
}
