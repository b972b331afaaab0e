//! Constraints as groups.

use std::collections::{HashMap, HashSet};

use super::{Constraint, Tie, Variant, cage, jigsaw};
use crate::{CandidateId, CoverBuilder, GroupKind, Meaning, Shape, bits};

/// A variant's cover, and what its own groups and candidates mean. They go by name, which a saved trace keeps.
pub(crate) struct Encoding {
    shape: Shape,
    pub(super) builder: CoverBuilder,
    pub(crate) meanings: HashMap<String, Meaning>,
    /// Each combination's cage and digits.
    pub(crate) combinations: HashMap<String, (String, Vec<u8>)>,
    /// The cage and the digit of each candidate that says that the one lacks the other.
    pub(crate) absences: HashMap<String, (String, u8)>,
    /// The members of each group of a tie. Both of its cells may call for the same one.
    tied: HashSet<Vec<CandidateId>>,
}

impl Encoding {
    pub(crate) fn of(variant: &Variant) -> Self {
        let (shape, all) = (variant.shape(), variant.constraints());
        let mut builder = shape.declare(jigsaw(all).is_none());
        builder.variant = Some(variant.clone());
        let (meanings, combinations, absences, tied) = Default::default();
        let mut encoding = Self {
            shape,
            builder,
            meanings,
            combinations,
            absences,
            tied,
        };
        let regions = variant.regions();
        for (position, constraint) in all.iter().enumerate() {
            let number = 1 + all[..position]
                .iter()
                .filter(|earlier| earlier.kind() == constraint.kind())
                .count();
            for (label, house, cells) in houses(constraint, number, shape, &regions) {
                encoding.house(&label, &house, cells);
            }
            for (cell, tie, other) in ties(constraint, all, shape, &regions) {
                encoding.tie(cell, tie, other);
                encoding.tie(other, tie.reversed(), cell);
            }
            match *constraint {
                Constraint::Cage(ref cells, sum) => encoding.cage(number, cells, sum),
                Constraint::Odd(cell) => encoding.parity(cell, "odd"),
                Constraint::Even(cell) => encoding.parity(cell, "even"),
                _ => {}
            }
        }
        encoding
    }

    fn group(
        &mut self,
        kind: GroupKind,
        name: String,
        members: Vec<CandidateId>,
        meaning: Meaning,
    ) {
        self.builder.group_of_kind(kind, name.clone(), members);
        self.meanings.insert(name, meaning);
    }

    fn places(&self, cells: &[usize], digit: u8) -> Vec<CandidateId> {
        cells
            .iter()
            .map(|&cell| self.shape.candidate(cell, digit))
            .collect()
    }

    /// A group for each digit. In fewer cells than there are digits, any one may be missing.
    fn house(&mut self, label: &str, house: &str, mut cells: Vec<usize>) {
        cells.sort_unstable();
        let is_full = cells.len() == self.shape.side();
        if is_full {
            self.shape.declare_house(&mut self.builder, label, &cells);
        }
        for digit in self.shape.digits().filter(|_| cells.len() > 1) {
            let name = format!("{label}#{}", Shape::symbol(digit));
            if !is_full {
                self.builder
                    .optional_group(&name, self.places(&cells, digit));
            }
            self.meanings.insert(
                name,
                Meaning::Digit {
                    house: house.to_owned(),
                    cells: cells.clone(),
                    digit,
                },
            );
        }
    }

    /// At most one of: a digit of the cell, and the digits that it forbids in the other.
    fn tie(&mut self, cell: usize, tie: Tie, other: usize) {
        let shape = self.shape;
        for digit in shape.digits() {
            let forbidden = shape.digits().filter(|&theirs| !tie.allows(digit, theirs));
            let mut members: Vec<_> = forbidden
                .map(|theirs| shape.candidate(other, theirs))
                .collect();
            members.push(shape.candidate(cell, digit));
            members.sort_unstable();
            if members.len() > 1 && self.tied.insert(members.clone()) {
                let (own, theirs) = (shape.cell_name(cell), shape.cell_name(other));
                let name = format!("{own}#{}:{}:{theirs}", Shape::symbol(digit), tie.label());
                self.group(
                    GroupKind::Optional,
                    name,
                    members,
                    Meaning::Tie {
                        cell,
                        digit,
                        tie,
                        other,
                    },
                );
            }
        }
    }

    /// One combination is chosen. Each digit is then either in one of the cells, or left out by that combination.
    ///
    /// That is enough to be right. A candidate for "the cage lacks this digit" lets singles alone carry the news
    /// from the combinations to the cells and back, and so lets nets and search do so too.
    fn cage(&mut self, number: usize, cells: &[usize], sum: Option<u32>) {
        let (label, cage) = (format!("cage{number}"), cage::name(self.shape, cells, sum));
        if sum.is_none() && cells.len() <= self.shape.side() {
            return self.house(&label, &cage, cells.to_vec());
        }
        let mut ways = Vec::new();
        for set in cage::combinations(self.shape, cells.len(), sum.unwrap_or(0), usize::MAX) {
            let digits: Vec<u8> = bits(set.into()).map(|digit| digit as u8).collect();
            let name = format!(
                "{label}={}",
                digits
                    .iter()
                    .copied()
                    .map(Shape::symbol)
                    .collect::<String>()
            );
            ways.push((set, self.builder.candidate(&name)));
            self.combinations.insert(name, (cage.clone(), digits));
        }
        let meaning = Meaning::Cage {
            cage: cage.clone(),
            cells: cells.to_vec(),
            ways: ways.len(),
        };
        self.group(
            GroupKind::Required,
            label.clone(),
            ways.iter().map(|&(_, way)| way).collect(),
            meaning,
        );
        for digit in self.shape.digits().filter(|_| !ways.is_empty()) {
            let (with, without): (Vec<_>, Vec<_>) =
                ways.iter().partition(|&&(set, _)| set >> digit & 1 == 1);
            let [with, without] =
                [with, without].map(|ways| ways.iter().map(|&&(_, way)| way).collect::<Vec<_>>());
            let (places, symbol) = (self.places(cells, digit), Shape::symbol(digit));
            let in_cells = Meaning::CageDigit {
                cage: cage.clone(),
                digit,
            };
            self.group(
                GroupKind::Required,
                format!("{label}#{symbol}"),
                [&places[..], &without].concat(),
                in_cells.clone(),
            );
            if !without.is_empty() {
                let name = format!("{label}-{symbol}");
                let absence = self.builder.candidate(&name);
                let in_ways = Meaning::CageWays {
                    cage: cage.clone(),
                    digit,
                };
                self.group(
                    GroupKind::Required,
                    format!("{name}:cells"),
                    [places, vec![absence]].concat(),
                    in_cells,
                );
                self.group(
                    GroupKind::Required,
                    format!("{name}:ways"),
                    [with, vec![absence]].concat(),
                    in_ways,
                );
                self.absences.insert(name, (cage.clone(), digit));
            }
        }
    }

    /// The seeds rule the other digits out. This group is what a clue of the wrong parity breaks.
    fn parity(&mut self, cell: usize, parity: &'static str) {
        let digits = self
            .shape
            .digits()
            .filter(|digit| (digit % 2 == 1) == (parity == "odd"));
        let members = digits
            .map(|digit| self.shape.candidate(cell, digit))
            .collect();
        let name = format!("{}:{parity}", self.shape.cell_name(cell));
        self.group(
            GroupKind::Required,
            name,
            members,
            Meaning::Parity { cell, parity },
        );
    }
}

/// Each house that a constraint adds: its part of a group's name, what a player calls it, and its cells.
fn houses(
    constraint: &Constraint,
    number: usize,
    shape: Shape,
    regions: &[Vec<usize>],
) -> Vec<(String, String, Vec<usize>)> {
    let (side, width) = (shape.side(), shape.box_width());
    let numbered = |label: &str, noun: &str, houses: Vec<Vec<usize>>| {
        (1..)
            .zip(houses)
            .map(|(number, cells)| {
                (
                    format!("{label}{number}"),
                    format!("{noun} {number}"),
                    cells,
                )
            })
            .collect()
    };
    let diagonal = |slope: &str, cell_in_row: &dyn Fn(usize) -> usize| {
        vec![(
            slope.to_owned(),
            format!("the {slope} diagonal"),
            (0..side).map(cell_in_row).collect(),
        )]
    };
    match constraint {
        Constraint::Regions(_) => numbered("region", "region", regions.to_vec()),
        Constraint::FallingDiagonal => diagonal("falling", &|row| row * (side + 1)),
        Constraint::RisingDiagonal => diagonal("rising", &|row| (row + 1) * (side - 1)),
        Constraint::Windoku => {
            let starts = || (0..width - 1).map(|window| 1 + window * (width + 1));
            let corners = starts().flat_map(|row| starts().map(move |column| row * side + column));
            let window = |corner: usize| {
                (0..side)
                    .map(|place| corner + place / width * side + place % width)
                    .collect()
            };
            numbered("window", "window", corners.map(window).collect())
        }
        Constraint::Disjoint => {
            let mut regions = regions.to_vec();
            regions.iter_mut().for_each(|region| region.sort_unstable());
            let at = |place: usize| regions.iter().map(|region| region[place]).collect();
            numbered("disjoint", "disjoint group", (0..side).map(at).collect())
        }
        Constraint::ExtraRegion(cells) => {
            vec![(
                format!("extra{number}"),
                format!("extra region {number}"),
                cells.clone(),
            )]
        }
        _ => Vec::new(),
    }
}

/// Each two cells that a constraint ties.
fn ties(
    constraint: &Constraint,
    all: &[Constraint],
    shape: Shape,
    regions: &[Vec<usize>],
) -> Vec<(usize, Tie, usize)> {
    let along =
        |cells: &[usize], tie: Tie| cells.windows(2).map(|two| (two[0], tie, two[1])).collect();
    let at_steps =
        |steps: &[(usize, isize)], tie: Tie, is_exempt: &dyn Fn(usize, usize) -> bool| {
            let side = shape.side();
            let step = |cell: usize, &(down, across): &(usize, isize)| {
                let (row, column) = (
                    cell / side + down,
                    (cell % side).checked_add_signed(across)?,
                );
                Some((cell, tie, row * side + column)).filter(|_| row < side && column < side)
            };
            let pairs = (0..shape.cells())
                .flat_map(|cell| steps.iter().filter_map(move |offset| step(cell, offset)));
            pairs
                .filter(|&(cell, _, other)| !is_exempt(cell, other))
                .collect()
        };
    let share_region = |cell, other| {
        regions
            .iter()
            .any(|region| region.contains(&cell) && region.contains(&other))
    };
    let joins = |both: &[usize; 2], cell, other| both.contains(&cell) && both.contains(&other);
    let has_dot = |cell, other| {
        all.iter().any(|dot| matches!(dot, Constraint::WhiteDot(both, _) | Constraint::BlackDot(both, _) if joins(both, cell, other)))
    };
    let has_letter = |cell, other| {
        all.iter().any(|letter| matches!(letter, Constraint::X(both) | Constraint::V(both) if joins(both, cell, other)))
    };
    let beside = [(0, 1), (1, 0)];
    match *constraint {
        Constraint::AntiKnight => at_steps(
            &[(1, -2), (1, 2), (2, -1), (2, 1)],
            Tie::Knight,
            &share_region,
        ),
        Constraint::AntiKing => at_steps(&[(1, -1), (1, 1)], Tie::King, &share_region),
        Constraint::Thermometer(ref cells) => along(cells, Tie::Lower),
        Constraint::Whisper(ref cells, gap) => along(cells, Tie::Whisper(gap)),
        Constraint::Palindrome(ref cells) => {
            let mirrored = cells.iter().zip(cells.iter().rev()).take(cells.len() / 2);
            mirrored
                .filter(|(cell, other)| cell != other)
                .map(|(&cell, &other)| (cell, Tie::Equal, other))
                .collect()
        }
        Constraint::WhiteDot(both, difference) => along(&both, Tie::Difference(difference)),
        Constraint::BlackDot(both, ratio) => along(&both, Tie::Ratio(ratio)),
        Constraint::X(both) => along(&both, Tie::Sum(10)),
        Constraint::V(both) => along(&both, Tie::Sum(5)),
        Constraint::NoDifference(difference) => {
            at_steps(&beside, Tie::NoDifference(difference), &has_dot)
        }
        Constraint::NoRatio(ratio) => at_steps(&beside, Tie::NoRatio(ratio), &has_dot),
        Constraint::NoXv => at_steps(&beside, Tie::NoXv, &has_letter),
        _ => Vec::new(),
    }
}
