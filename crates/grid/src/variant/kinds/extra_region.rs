//! An extra region: no digit repeats in these cells.

use crate::figure::{Drawing, Instruction, is_one_piece};
use crate::variant::check::Solution;
use crate::variant::encoding::Encoding;
use crate::variant::kind::{Kind, size_in_words};
use crate::variant::mention::{Mention, Wording};
use crate::variant::setting::Setting;

pub(in crate::variant) struct ExtraRegion<'a> {
    pub(in crate::variant) cells: &'a [usize],
}

impl Kind for ExtraRegion<'_> {
    fn name(&self) -> &'static str {
        "extra-region"
    }

    fn cells(&self) -> Vec<usize> {
        self.cells.to_vec()
    }

    fn validate(&self, setting: &Setting) -> Result<(), String> {
        let side = setting.shape.side();
        if self.cells.len() > side {
            let size = size_in_words(setting.shape, "extra region", self.cells);
            return Err(format!("{size}, more than {side}"));
        }
        Ok(())
    }

    fn encode(&self, encoding: &mut Encoding<'_>) {
        let label = format!("extra{}", encoding.number);
        let house = format!("extra region {}", encoding.number);
        encoding.house(&label, &house, self.cells);
    }

    fn treats_digits_alike(&self) -> bool {
        true
    }

    fn holds(&self, solution: &Solution<'_>) -> bool {
        solution.all_differ(self.cells.iter().copied())
    }

    fn mention(&self, wording: &Wording<'_>) -> Mention {
        wording.area("extra region", self.cells)
    }

    fn instruction(&self, setting: &Setting) -> Instruction {
        let text = "No digit repeats within one shaded area.";
        let rule = Instruction::new("Extra regions", text).told_by_colour();
        // In greys, nothing shows which scattered cells belong together.
        if is_one_piece(setting.shape.side(), self.cells) {
            rule
        } else {
            rule.with_place()
        }
    }

    fn heading(&self, _setting: &Setting) -> String {
        "Extra regions".to_owned()
    }

    fn drawing(&self, _setting: &Setting) -> Drawing {
        Drawing::Patch(self.cells.to_vec())
    }
}
