//! A white dot: its two cells differ by a set amount.

use crate::Shape;
use crate::figure::{Colour, Drawing, Sign};
use crate::variant::check::Solution;
use crate::variant::encoding::Encoding;
use crate::variant::kind::Kind;
use crate::variant::setting::Setting;
use crate::variant::tie::{Tie, TieWords};

/// The difference of a dot that has no number on it.
const USUAL: u8 = 1;

const AWAY: TieWords = TieWords {
    label: "white{number}",
    title: "White dot",
    sentence: "{cell} must be {number} away from {other} across their white dot",
};

pub(in crate::variant) struct WhiteDot {
    pub(in crate::variant) cells: [usize; 2],
    pub(in crate::variant) difference: u8,
}

impl Kind for WhiteDot {
    fn name(&self) -> &'static str {
        "kropki"
    }

    fn cells(&self) -> Vec<usize> {
        self.cells.to_vec()
    }

    fn announce(&self, setting: &mut Setting) {
        setting.dots.push(self.cells);
    }

    fn encode(&self, encoding: &mut Encoding<'_>) {
        let tie = Tie::mutual(&AWAY).with_number(self.difference);
        encoding.tie(self.cells, tie, |one, other| {
            one.abs_diff(other) == self.difference
        });
    }

    fn holds(&self, solution: &Solution<'_>) -> bool {
        let [one, other] = self.cells.map(|cell| solution.at(cell));
        let difference = u32::from(self.difference);
        one + difference == other || other + difference == one
    }

    fn heading(&self, _setting: &Setting) -> String {
        match self.difference {
            USUAL => "White dots".to_owned(),
            difference => format!("White dots of difference {difference}"),
        }
    }

    fn drawing(&self, _shape: Shape) -> Drawing {
        let text = match self.difference {
            USUAL => String::new(),
            difference => difference.to_string(),
        };
        Drawing::Sign(Sign {
            cells: self.cells,
            fill: Colour::WHITE,
            rim: Some(Colour::RIM),
            text,
            text_colour: Colour::BLACK,
            text_size: 17.0,
        })
    }
}
