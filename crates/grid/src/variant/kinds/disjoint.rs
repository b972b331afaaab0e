//! Disjoint groups: cells at the same place in their boxes or regions differ.

use std::collections::HashSet;

use crate::figure::Instruction;
use crate::variant::check::Solution;
use crate::variant::encoding::Encoding;
use crate::variant::kind::Kind;
use crate::variant::mention::{Mention, Wording};
use crate::variant::setting::Setting;

pub(in crate::variant) struct Disjoint;

impl Kind for Disjoint {
    fn name(&self) -> &'static str {
        "disjoint"
    }

    fn validate(&self, setting: &Setting) -> Result<(), String> {
        if setting.regions.len() != setting.shape.side() {
            return Err("disjoint groups need every cell to be in a box or a region".to_owned());
        }
        Ok(())
    }

    fn encode(&self, encoding: &mut Encoding<'_>) {
        let mut regions = encoding.setting.regions.clone();
        for region in &mut regions {
            region.sort_unstable();
        }
        let cells_at = |place: usize| regions.iter().map(|region| region[place]).collect();
        let houses: Vec<Vec<usize>> = (0..encoding.shape().side()).map(cells_at).collect();
        encoding.numbered_houses("disjoint", "disjoint group", &houses);
    }

    fn treats_digits_alike(&self) -> bool {
        true
    }

    fn holds(&self, solution: &Solution<'_>) -> bool {
        let mut seen = HashSet::new();
        for region in &solution.setting.regions {
            for &cell in region {
                let place = region.iter().filter(|&&earlier| earlier < cell).count();
                if !seen.insert((place, solution.at(cell))) {
                    return false;
                }
            }
        }
        true
    }

    fn mention(&self, wording: &Wording<'_>) -> Mention {
        wording.rule("rule of disjoint groups")
    }

    fn instruction(&self, _: &Setting) -> Instruction {
        let text = "Cells at the same place in their outlined areas, such as the first cell of \
                    each, never hold the same digit.";
        Instruction::new("Disjoint groups", text)
    }

    fn heading(&self, _setting: &Setting) -> String {
        "Disjoint groups: cells at the same place in their boxes differ".to_owned()
    }
}
