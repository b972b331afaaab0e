//! A killer cage: no digit repeats in it, and its digits add up to its sum if it has one.
//!
//! Each way to make the sum is a candidate, and one of them is true. Each digit is then either in
//! one of the cells, or left out by that combination.

use crate::figure::Drawing;
use crate::variant::check::Solution;
use crate::variant::encoding::Encoding;
use crate::variant::kind::{Helpers, Kind, cell_names};
use crate::variant::setting::Setting;
use crate::{CandidateId, Meaning, Shape};

/// The most ways to make the sums of one puzzle's cages. Each becomes an actor.
const MOST_COMBINATIONS: usize = 30_000;

pub(in crate::variant) struct Cage<'a> {
    pub(in crate::variant) cells: &'a [usize],
    pub(in crate::variant) sum: Option<u32>,
}

/// A way to make the sum, and the candidate that stands for it.
struct Way {
    digits: Vec<u8>,
    candidate: CandidateId,
}

impl Kind for Cage<'_> {
    fn name(&self) -> &'static str {
        "killer"
    }

    fn cells(&self) -> Vec<usize> {
        self.cells.to_vec()
    }

    fn validate(&self, _setting: &Setting) -> Result<(), String> {
        if self.cells.is_empty() {
            return Err("a cage has no cells".to_owned());
        }
        Ok(())
    }

    fn count_helpers(&self, shape: Shape, helpers: &mut Helpers) -> Result<(), String> {
        let ways = self.combinations(shape);
        helpers.combinations += ways.len();
        if helpers.combinations > MOST_COMBINATIONS {
            return Err(format!(
                "with {}, the cages' sums can be made in more than the limit of 30,000 ways",
                self.title(shape)
            ));
        }
        for digit in shape.digits() {
            if ways.iter().any(|way| !way.contains(&digit)) {
                helpers.absences += 1;
            }
        }
        Ok(())
    }

    fn encode(&self, encoding: &mut Encoding<'_>) {
        let shape = encoding.shape();
        let label = format!("cage{}", encoding.number);
        if self.sum.is_none() && self.cells.len() <= shape.side() {
            encoding.house(&label, &self.title(shape), self.cells);
            return;
        }
        let ways = self.encode_ways(encoding, &label);
        // With no way at all, their empty group already makes the puzzle unsolvable.
        if !ways.is_empty() {
            for digit in shape.digits() {
                self.encode_digit(encoding, &label, digit, &ways);
            }
        }
    }

    fn holds(&self, solution: &Solution<'_>) -> bool {
        let total: u32 = self.cells.iter().map(|&cell| solution.at(cell)).sum();
        solution.all_differ(self.cells.iter().copied()) && self.sum.is_none_or(|sum| sum == total)
    }

    fn heading(&self, _setting: &Setting) -> String {
        "Cages".to_owned()
    }

    fn place(&self, shape: Shape) -> String {
        match self.sum {
            Some(sum) => format!("{}={sum}", cell_names(shape, self.cells, "+")),
            None => cell_names(shape, self.cells, "-"),
        }
    }

    fn drawing(&self, _shape: Shape) -> Drawing {
        Drawing::Cage {
            cells: self.cells.to_vec(),
            label: self.sum.map_or(String::new(), |sum| sum.to_string()),
        }
    }
}

impl Cage<'_> {
    /// Such as `the 15 cage in r1c1`, by the cell where its sum is written.
    fn title(&self, shape: Shape) -> String {
        let first = shape.cell_name(self.cells.iter().copied().min().unwrap_or(0));
        match self.sum {
            Some(sum) => format!("the {sum} cage in {first}"),
            None => format!("the cage in {first}"),
        }
    }

    /// The sets of different digits that make its sum. The search stops once it is past the limit.
    fn combinations(&self, shape: Shape) -> Vec<Vec<u8>> {
        let mut search = Combinations {
            highest: shape.side() as u32,
            chosen: Vec::new(),
            found: Vec::new(),
        };
        if let Some(sum) = self.sum
            && self.cells.len() <= shape.side()
        {
            search.choose(self.cells.len() as u32, 1, sum);
        }
        search.found
    }

    /// Adds a candidate for each way to make the sum, and the group that chooses one.
    fn encode_ways(&self, encoding: &mut Encoding<'_>, label: &str) -> Vec<Way> {
        let cage = self.title(encoding.shape());
        let mut ways = Vec::new();
        for digits in self.combinations(encoding.shape()) {
            let symbols: String = digits.iter().copied().map(Shape::symbol).collect();
            let name = format!("{label}={symbols}");
            let candidate = encoding.builder.candidate(&name);
            encoding
                .combinations
                .insert(name, (cage.clone(), digits.clone()));
            ways.push(Way { digits, candidate });
        }
        let members = ways.iter().map(|way| way.candidate).collect();
        let meaning = Meaning::Cage {
            cage,
            cells: self.cells.to_vec(),
            ways: ways.len(),
        };
        encoding.exactly_one(label.to_owned(), members, meaning);
        ways
    }

    /// Adds the groups that join one digit's places to the ways to make the sum.
    fn encode_digit(&self, encoding: &mut Encoding<'_>, label: &str, digit: u8, ways: &[Way]) {
        let cage = self.title(encoding.shape());
        let symbol = Shape::symbol(digit);
        let places = encoding.places(self.cells, digit);
        let mut ways_with = Vec::new();
        let mut ways_without = Vec::new();
        for way in ways {
            if way.digits.contains(&digit) {
                ways_with.push(way.candidate);
            } else {
                ways_without.push(way.candidate);
            }
        }

        let in_cells = Meaning::CageDigit {
            cage: cage.clone(),
            digit,
        };
        let members = [&places[..], &ways_without].concat();
        encoding.exactly_one(format!("{label}#{symbol}"), members, in_cells.clone());
        if ways_without.is_empty() {
            return;
        }

        // That group is enough for the right answer. A candidate for "the cage lacks this digit"
        // lets singles alone carry news from the ways to the cells and back, and so lets nets and
        // search do it too.
        let name = format!("{label}-{symbol}");
        let absence = encoding.builder.candidate(&name);
        let members = [places, vec![absence]].concat();
        encoding.exactly_one(format!("{name}:cells"), members, in_cells);

        let in_ways = Meaning::CageWays {
            cage: cage.clone(),
            digit,
        };
        let members = [ways_with, vec![absence]].concat();
        encoding.exactly_one(format!("{name}:ways"), members, in_ways);
        encoding.absences.insert(name, (cage, digit));
    }
}

/// A search for sets of different digits, each in rising order.
struct Combinations {
    highest: u32,
    chosen: Vec<u8>,
    found: Vec<Vec<u8>>,
}

impl Combinations {
    /// Tries every way to choose `count` more digits, none below `lowest`, that add up to `sum`.
    fn choose(&mut self, count: u32, lowest: u32, sum: u32) {
        if count == 0 {
            if sum == 0 {
                self.found.push(self.chosen.clone());
            }
            return;
        }
        // Digits that differ add up to at least this much more than copies of the lowest do, and
        // at least this much less than copies of the highest.
        let spread = count * (count - 1) / 2;
        for digit in lowest..=self.highest {
            let in_reach = count * digit + spread..=count * self.highest - spread;
            if in_reach.contains(&sum) && self.found.len() <= MOST_COMBINATIONS {
                self.chosen.push(digit as u8);
                self.choose(count - 1, digit + 1, sum - digit);
                self.chosen.pop();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn combinations(count: usize, sum: u32) -> Vec<Vec<u8>> {
        let cells: Vec<usize> = (0..count).collect();
        let cage = Cage {
            cells: &cells,
            sum: Some(sum),
        };
        cage.combinations(Shape::CLASSIC)
    }

    #[test]
    fn every_set_of_digits_makes_its_own_sum_once() {
        let mut sets = Vec::new();
        for count in 0..=9 {
            for sum in 0..=45 {
                for set in combinations(count, sum) {
                    assert_eq!(set.len(), count);
                    assert!(set.is_sorted_by(|low, high| low < high));
                    assert_eq!(u32::from(set.iter().sum::<u8>()), sum);
                    assert!(!sets.contains(&set));
                    sets.push(set);
                }
            }
        }
        assert_eq!(sets.len(), 512);
        assert_eq!(combinations(2, 15), [[6, 9], [7, 8]]);
    }
}
