//! Jigsaw regions take the place of the boxes. Each holds every digit.

use crate::Shape;
use crate::figure::{Drawing, Instruction};
use crate::variant::check::Solution;
use crate::variant::encoding::Encoding;
use crate::variant::kind::{Kind, size_in_words};
use crate::variant::mention::{Mention, Wording};
use crate::variant::setting::Setting;

pub(in crate::variant) struct Regions<'a> {
    pub(in crate::variant) regions: &'a [Vec<usize>],
}

impl Kind for Regions<'_> {
    fn name(&self) -> &'static str {
        "jigsaw"
    }

    fn cells(&self) -> Vec<usize> {
        self.regions.concat()
    }

    fn announce(&self, setting: &mut Setting) {
        if !setting.is_jigsaw {
            setting.is_jigsaw = true;
            setting.regions = self.regions.to_vec();
        }
    }

    fn validate(&self, setting: &Setting) -> Result<(), String> {
        if setting.regions != self.regions {
            return Err("there are two sets of regions".to_owned());
        }
        let side = setting.shape.side();
        for region in self.regions {
            if region.len() != side {
                let size = size_in_words(setting.shape, "region", region);
                return Err(format!("{size}, not {side}"));
            }
        }
        Ok(())
    }

    fn encode(&self, encoding: &mut Encoding<'_>) {
        encoding.numbered_houses("region", "region", self.regions);
    }

    fn treats_digits_alike(&self) -> bool {
        true
    }

    fn holds(&self, solution: &Solution<'_>) -> bool {
        let mut regions = self.regions.iter();
        regions.all(|region| solution.all_differ(region.iter().copied()))
    }

    fn mention(&self, wording: &Wording<'_>) -> Mention {
        wording.rule("jigsaw rule")
    }

    fn instruction(&self, _: &Setting) -> Instruction {
        let text = "The outlined areas are irregular, and there are no other boxes.";
        Instruction::new("Jigsaw", text)
    }

    fn heading(&self, _setting: &Setting) -> String {
        "Jigsaw regions take the place of the boxes".to_owned()
    }

    /// A list of every cell would tell a reader less than the walls do.
    fn place(&self, _shape: Shape) -> String {
        String::new()
    }

    fn drawing(&self, _setting: &Setting) -> Drawing {
        Drawing::Walls
    }
}
