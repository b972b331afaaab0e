//! What each candidate and group is called in a sentence, and where it is drawn.
//!
//! A group's meaning is read from its members, never from its position, so a variant's groups are
//! not mistaken for a plain sudoku's.

use std::collections::HashMap;

use crate::variant::Encoding;
use crate::{CandidateId, Cover, GroupId, Shape, Tie, Variant, printable};

/// A cover as people see it. Its names are safe for a terminal, and tell twins apart.
#[derive(Clone, Debug)]
pub struct Layout {
    shape: Option<Shape>,
    candidates: Vec<String>,
    groups: Vec<String>,
    meanings: Vec<Meaning>,
    variant: Option<Variant>,
    /// The cage and the digits of each candidate that is a way to make a sum.
    combinations: HashMap<CandidateId, (String, Vec<u8>)>,
    /// The cage and the digit of each candidate that says that the one lacks the other.
    absences: HashMap<CandidateId, (String, u8)>,
    /// How each digit is written, from 0.
    digits: Vec<String>,
}

/// What a group is to a player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// The digits of this cell.
    Cell(usize),
    /// One digit's places in a house.
    Digit {
        /// Such as `row 3`, or the group's own name less its digit.
        house: String,
        /// The house's cells, in reading order.
        cells: Vec<usize>,
        /// The digit.
        digit: u8,
    },
    /// The ways to make a cage's sum.
    Cage {
        /// Such as `the 15 cage in r1c1`.
        cage: String,
        /// Its cells.
        cells: Vec<usize>,
        /// How many ways there are.
        ways: usize,
    },
    /// One digit's places in a cage, and whatever says that the cage lacks it.
    CageDigit {
        /// Such as `the 15 cage in r1c1`.
        cage: String,
        /// The digit.
        digit: u8,
    },
    /// The ways to make a cage's sum with one digit, and that digit's absence.
    CageWays {
        /// Such as `the 15 cage in r1c1`.
        cage: String,
        /// The digit.
        digit: u8,
    },
    /// A digit of a cell, and the digits that it forbids in another.
    Tie {
        /// The cell.
        cell: usize,
        /// Its digit.
        digit: u8,
        /// How it is tied.
        tie: Tie,
        /// The other cell.
        other: usize,
    },
    /// The odd or the even digits of a cell.
    Parity {
        /// The cell.
        cell: usize,
        /// `odd` or `even`.
        parity: &'static str,
    },
    /// Anything else, which goes by its name.
    Named,
}

impl Layout {
    pub(crate) fn of(cover: &Cover) -> Self {
        let encoding = cover.variant().map(Encoding::of);
        let declared = |group| {
            encoding
                .as_ref()?
                .meanings
                .get(cover.group_name(group))
                .cloned()
        };
        let combination = |candidate| {
            Some((
                candidate,
                encoding
                    .as_ref()?
                    .combinations
                    .get(cover.candidate_name(candidate))?
                    .clone(),
            ))
        };
        let absence = |candidate| {
            Some((
                candidate,
                encoding
                    .as_ref()?
                    .absences
                    .get(cover.candidate_name(candidate))?
                    .clone(),
            ))
        };
        let meaning = |group| {
            declared(group)
                .or_else(|| meaning(cover, group))
                .unwrap_or(Meaning::Named)
        };
        Self {
            shape: cover.shape(),
            candidates: distinct(
                cover
                    .candidates()
                    .map(|candidate| cover.candidate_name(candidate)),
            ),
            groups: distinct(cover.groups().map(|group| cover.group_name(group))),
            meanings: cover.groups().map(meaning).collect(),
            variant: cover.variant().cloned(),
            combinations: cover.candidates().filter_map(combination).collect(),
            absences: cover.candidates().filter_map(absence).collect(),
            digits: (0..=25)
                .map(|digit| Shape::symbol(digit).to_string())
                .collect(),
        }
    }

    /// The same, with digits written another way in its sentences.
    #[must_use]
    pub fn spelt(&self, spell: impl Fn(u8) -> String) -> Self {
        Self {
            digits: (0..=25).map(spell).collect(),
            ..self.clone()
        }
    }

    /// How a digit is written.
    pub fn digit(&self, digit: u8) -> &str {
        &self.digits[usize::from(digit)]
    }

    /// The constraints to draw or list, if it is a variant's.
    pub fn variant(&self) -> Option<&Variant> {
        self.variant.as_ref()
    }

    /// A candidate's cage and digits, if it is a way to make a sum.
    pub fn combination(&self, candidate: CandidateId) -> Option<(&str, &[u8])> {
        self.combinations
            .get(&candidate)
            .map(|(cage, digits)| (cage.as_str(), digits.as_slice()))
    }

    /// A candidate's cage and digit, if it says that the one lacks the other.
    pub fn absence(&self, candidate: CandidateId) -> Option<(&str, u8)> {
        self.absences
            .get(&candidate)
            .map(|(cage, digit)| (cage.as_str(), *digit))
    }

    /// The grid, if there is one.
    pub fn shape(&self) -> Option<Shape> {
        self.shape
    }

    /// A candidate's cell and digit, if it is on the grid.
    pub fn locate(&self, candidate: CandidateId) -> Option<(usize, u8)> {
        self.shape.and_then(|shape| {
            Some(shape.locate(candidate)).filter(|&(cell, _)| cell < shape.cells())
        })
    }

    /// A candidate's name.
    pub fn candidate(&self, candidate: CandidateId) -> &str {
        &self.candidates[candidate.index()]
    }

    /// A group's name.
    pub fn group(&self, group: GroupId) -> &str {
        &self.groups[group.index()]
    }

    /// What a group is.
    pub fn meaning(&self, group: GroupId) -> &Meaning {
        &self.meanings[group.index()]
    }

    /// A cell's name, such as `r3c5`.
    pub fn cell(&self, cell: usize) -> String {
        self.shape.unwrap_or(Shape::CLASSIC).cell_name(cell)
    }

    /// For each cell, the number of its box or jigsaw region: the first houses, other than rows and
    /// columns, that tile the grid. Empty if none do.
    pub fn regions(&self) -> Vec<usize> {
        let Some(shape) = self.shape else {
            return Vec::new();
        };
        if let Some(regions) = self.variant.as_ref().map(Variant::regions) {
            let region_of = |cell| {
                regions
                    .iter()
                    .position(|region| region.contains(&cell))
                    .unwrap_or(regions.len())
            };
            return (0..shape.cells())
                .filter(|_| !regions.is_empty())
                .map(region_of)
                .collect();
        }
        let (mut regions, mut count) = (vec![None; shape.cells()], 0);
        let houses = self.meanings.iter().filter_map(|meaning| match meaning {
            Meaning::Digit {
                cells, digit: 1, ..
            } if cells.len() == shape.side() => Some(cells),
            _ => None,
        });
        let is_line = |cells: &[usize]| (0..2).any(|kind| house_of(shape, cells, kind).is_some());
        let is_joined = |cells: &[usize]| {
            let touches = |one: usize, other: usize| {
                (one / shape.side()).abs_diff(other / shape.side())
                    + (one % shape.side()).abs_diff(other % shape.side())
                    == 1
            };
            cells
                .iter()
                .all(|&cell| cells.iter().any(|&other| touches(cell, other)))
        };
        // A jigsaw's region may be a whole row, so lines fill what the others leave.
        let (lines, others): (Vec<_>, Vec<_>) = houses.partition(|cells| is_line(cells));
        let tiles = others
            .iter()
            .filter(|cells| is_joined(cells))
            .chain(lines.iter().filter(|_| !others.is_empty()));
        for cells in tiles {
            if cells.iter().all(|&cell| regions[cell].is_none()) {
                cells.iter().for_each(|&cell| regions[cell] = Some(count));
                count += 1;
            }
        }
        regions
            .into_iter()
            .collect::<Option<_>>()
            .unwrap_or_default()
    }
}

fn meaning(cover: &Cover, group: GroupId) -> Option<Meaning> {
    let (shape, members) = (cover.shape()?, cover.members(group));
    let (first_cell, digit) = shape.locate(*members.first()?);
    if cover.is_cell(group) {
        return Some(Meaning::Cell(first_cell));
    }
    let cell_of = |&member| {
        Some(shape.locate(member)).filter(|&(cell, same)| cell < shape.cells() && same == digit)
    };
    let mut cells: Vec<usize> = members
        .iter()
        .map(|member| Some(cell_of(member)?.0))
        .collect::<Option<_>>()?;
    cells.sort_unstable();
    let classic = (0..3).find_map(|kind| {
        Some((
            ["row", "column", "box"][kind],
            house_of(shape, &cells, kind)? + 1,
        ))
    });
    let house = match classic {
        Some((kind, number)) => format!("{kind} {number}"),
        None => printable(
            cover
                .group_name(group)
                .strip_suffix(Shape::symbol(digit))?
                .strip_suffix('#')?,
        )
        .into_owned(),
    };
    Some(Meaning::Digit {
        house,
        cells,
        digit,
    })
}

/// The row, column or box, by `kind`, that is just these cells.
fn house_of(shape: Shape, cells: &[usize], kind: usize) -> Option<usize> {
    let house = shape.houses_of(*cells.first()?)[kind];
    (cells.len() == shape.side()
        && cells
            .iter()
            .all(|&cell| shape.houses_of(cell)[kind] == house))
    .then_some(house)
}

/// Numbers the names that repeat.
fn distinct<'a>(names: impl Iterator<Item = &'a str> + Clone) -> Vec<String> {
    let mut counts: HashMap<&str, (usize, usize)> = HashMap::new();
    names
        .clone()
        .for_each(|name| counts.entry(name).or_default().0 += 1);
    let numbered = |name| {
        let (total, seen) = counts.entry(name).or_default();
        *seen += 1;
        if *total > 1 || name.is_empty() {
            format!("{} ({seen})", printable(name))
        } else {
            printable(name).into_owned()
        }
    };
    names.map(numbered).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn houses(layout: &Layout, cover: &Cover, candidate: CandidateId) -> Vec<String> {
        let house = |&group| match layout.meaning(group) {
            Meaning::Cell(cell) => layout.cell(*cell),
            Meaning::Digit { house, .. } => house.clone(),
            _ => format!("named {}", layout.group(group)),
        };
        cover.groups_of(candidate).iter().map(house).collect()
    }

    #[test]
    fn a_variants_groups_keep_their_own_names() {
        let shape = Shape::CLASSIC;
        let mut builder = shape.cover().to_builder();
        builder.group(
            "the diagonal#7",
            (0..9).map(|step| shape.candidate(10 * step, 7)),
        );
        builder.optional_group(
            "a\x1bpair",
            [shape.candidate(40, 7), shape.candidate(41, 8)],
        );
        let cover = builder.build().unwrap();
        let layout = Layout::of(&cover);
        let expected = [
            "r5c5",
            "row 5",
            "column 5",
            "box 5",
            "the diagonal",
            "named a�pair",
        ];
        assert_eq!(houses(&layout, &cover, shape.candidate(40, 7)), expected);
        assert!(
            layout
                .regions()
                .into_iter()
                .eq((0..81).map(|cell| shape.houses_of(cell)[2]))
        );
    }

    #[test]
    fn names_that_repeat_are_numbered() {
        assert_eq!(
            distinct(["a b", "c", "a b"].into_iter()),
            ["a b (1)", "c", "a b (2)"]
        );
    }
}
