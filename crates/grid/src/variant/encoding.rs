//! The groups that constraints are built from: houses, and ties between two cells.

use std::collections::{HashMap, HashSet};

use super::setting::Setting;
use super::tie::Tie;
use crate::{CandidateId, CoverBuilder, Meaning, Shape};

/// A move from a cell to one that is later in reading order.
pub(super) struct Step {
    pub(super) down: usize,
    pub(super) across: isize,
}

/// A variant's cover in the making, and what its own groups mean.
///
/// The meanings go by name, because a saved trace keeps the names.
pub(crate) struct Encoding<'a> {
    pub(super) setting: &'a Setting,
    pub(crate) builder: CoverBuilder,
    /// Which constraint of its kind is being encoded, counting from 1.
    pub(super) number: usize,
    pub(crate) meanings: HashMap<String, Meaning>,
    /// What a simple step is called, for the groups of a house that has a title for it.
    pub(crate) titles: HashMap<String, &'static str>,
    /// The members of each group of a tie. Both of its cells may call for the same group.
    tied: HashSet<Vec<CandidateId>>,
}

impl<'a> Encoding<'a> {
    /// Starts with the cells, the rows, the columns, and the boxes unless it is a jigsaw.
    pub(super) fn new(setting: &'a Setting) -> Self {
        Self {
            setting,
            builder: setting.shape.declare(!setting.is_jigsaw),
            number: 0,
            meanings: HashMap::new(),
            titles: HashMap::new(),
            tied: HashSet::new(),
        }
    }

    pub(super) fn shape(&self) -> Shape {
        self.setting.shape
    }

    /// The candidates for one digit in some cells.
    fn places(&self, cells: &[usize], digit: u8) -> Vec<CandidateId> {
        let place = |&cell| self.shape().candidate(cell, digit);
        cells.iter().map(place).collect()
    }

    /// Adds cells in which no digit repeats, as a group for each digit.
    ///
    /// `label` starts the names of the groups, and `house` is what a player calls the cells.
    pub(super) fn house(&mut self, label: &str, house: &str, cells: &[usize]) {
        if cells.len() < 2 {
            return;
        }
        let shape = self.shape();
        let mut cells = cells.to_vec();
        cells.sort_unstable();
        let holds_every_digit = cells.len() == shape.side();
        if holds_every_digit {
            shape.declare_house(&mut self.builder, label, &cells);
        }
        for digit in shape.digits() {
            let name = group_name(label, digit);
            if !holds_every_digit {
                let places = self.places(&cells, digit);
                self.builder.optional_group(&name, places);
            }
            let meaning = Meaning::Digit {
                house: house.to_owned(),
                cells: cells.clone(),
                digit,
            };
            self.meanings.insert(name, meaning);
        }
    }

    /// Has a simple step in the house with this label called `title`, and not after its rule.
    pub(super) fn title_steps(&mut self, label: &str, title: &'static str) {
        for digit in self.shape().digits() {
            self.titles.insert(group_name(label, digit), title);
        }
    }

    /// Adds several houses, and numbers their labels and nouns from 1.
    pub(super) fn numbered_houses(&mut self, label: &str, noun: &str, houses: &[Vec<usize>]) {
        for (number, cells) in (1..).zip(houses) {
            self.house(
                &format!("{label}{number}"),
                &format!("{noun} {number}"),
                cells,
            );
        }
    }

    /// Ties two cells, so that they hold only digits that `allows` accepts, in that order.
    pub(super) fn tie(&mut self, cells: [usize; 2], tie: Tie, allows: impl Fn(u8, u8) -> bool) {
        let [first, second] = cells;
        self.tie_one_way(first, second, tie, &allows);
        let allows_reversed = |own, theirs| allows(theirs, own);
        self.tie_one_way(second, first, tie, &allows_reversed);
    }

    /// For each digit of a cell, adds a group of it and the digits that it forbids in the other.
    /// At most one of those is true.
    fn tie_one_way(
        &mut self,
        cell: usize,
        other: usize,
        tie: Tie,
        allows: &dyn Fn(u8, u8) -> bool,
    ) {
        let shape = self.shape();
        for digit in shape.digits() {
            let mut members = vec![shape.candidate(cell, digit)];
            for theirs in shape.digits() {
                if !allows(digit, theirs) {
                    members.push(shape.candidate(other, theirs));
                }
            }
            members.sort_unstable();
            if members.len() == 1 || !self.tied.insert(members.clone()) {
                continue;
            }
            let name = format!(
                "{}#{}:{}:{}",
                shape.cell_name(cell),
                Shape::symbol(digit),
                tie.label(),
                shape.cell_name(other)
            );
            self.builder.optional_group(&name, members);
            let meaning = Meaning::Tie {
                cell,
                digit,
                tie,
                other,
            };
            self.meanings.insert(name, meaning);
        }
    }

    /// Every two cells that are one of these steps apart, unless a region holds both. The region
    /// already makes those differ.
    pub(super) fn pairs_across_regions(&self, steps: &[Step]) -> Vec<[usize; 2]> {
        let mut pairs = self.pairs(steps);
        pairs.retain(|pair| {
            let holds_both = |region: &Vec<usize>| pair.iter().all(|cell| region.contains(cell));
            !self.setting.regions.iter().any(holds_both)
        });
        pairs
    }

    /// Every two cells that share an edge, except for the pairs in `marked`.
    pub(super) fn neighbours_except(&self, marked: &[[usize; 2]]) -> Vec<[usize; 2]> {
        let in_order = |&[one, other]: &[usize; 2]| [one.min(other), one.max(other)];
        let marked: HashSet<[usize; 2]> = marked.iter().map(in_order).collect();
        let mut pairs = self.pairs(&[Step { down: 0, across: 1 }, Step { down: 1, across: 0 }]);
        pairs.retain(|pair| !marked.contains(pair));
        pairs
    }

    fn pairs(&self, steps: &[Step]) -> Vec<[usize; 2]> {
        let side = self.shape().side();
        let mut pairs = Vec::new();
        for cell in 0..self.shape().cells() {
            for step in steps {
                let row = cell / side + step.down;
                if let Some(column) = (cell % side).checked_add_signed(step.across)
                    && row < side
                    && column < side
                {
                    pairs.push([cell, row * side + column]);
                }
            }
        }
        pairs
    }
}

/// The name of one digit's group in a house, such as `cage3#7`.
fn group_name(label: &str, digit: u8) -> String {
    format!("{label}#{}", Shape::symbol(digit))
}
