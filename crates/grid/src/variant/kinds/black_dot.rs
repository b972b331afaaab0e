//! A black dot: one of its two cells is a set multiple of the other.

use crate::Shape;
use crate::figure::{Colour, Drawing, Sign};
use crate::variant::check::Solution;
use crate::variant::encoding::Encoding;
use crate::variant::kind::Kind;
use crate::variant::setting::Setting;
use crate::variant::tie::{Tie, TieWords};

/// The ratio of a dot that has no number on it.
const USUAL: u8 = 2;

const DOUBLE: TieWords = TieWords {
    label: "black{number}",
    title: "Black dot",
    sentence: "{cell} must be double or half {other} across their black dot",
};

const IN_RATIO: TieWords = TieWords {
    sentence: "{cell} must be in a ratio of {number} with {other} across their black dot",
    ..DOUBLE
};

pub(in crate::variant) struct BlackDot {
    pub(in crate::variant) cells: [usize; 2],
    pub(in crate::variant) ratio: u8,
}

impl Kind for BlackDot {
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
        let words = if self.ratio == 2 { &DOUBLE } else { &IN_RATIO };
        let tie = Tie::mutual(words).with_number(self.ratio);
        encoding.tie(self.cells, tie, |one, other| {
            one.min(other).checked_mul(self.ratio) == Some(one.max(other))
        });
    }

    fn holds(&self, solution: &Solution<'_>) -> bool {
        let [one, other] = self.cells.map(|cell| solution.at(cell));
        let ratio = u32::from(self.ratio);
        one * ratio == other || other * ratio == one
    }

    fn heading(&self, _setting: &Setting) -> String {
        match self.ratio {
            USUAL => "Black dots".to_owned(),
            ratio => format!("Black dots of ratio {ratio}"),
        }
    }

    fn drawing(&self, _shape: Shape) -> Drawing {
        let text = match self.ratio {
            USUAL => String::new(),
            ratio => ratio.to_string(),
        };
        Drawing::Sign(Sign {
            cells: self.cells,
            fill: Colour::BLACK,
            rim: Some(Colour::RIM),
            text,
            text_colour: Colour::WHITE,
            text_size: 17.0,
        })
    }
}
