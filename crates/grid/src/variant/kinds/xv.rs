//! An X or a V: its two cells add up to 10 or to 5.

use crate::Shape;
use crate::figure::{Colour, Drawing, Sign};
use crate::variant::check::Solution;
use crate::variant::encoding::Encoding;
use crate::variant::kind::Kind;
use crate::variant::setting::Setting;
use crate::variant::tie::{Tie, TieWords};

const X: TieWords = TieWords {
    label: "sum10",
    title: "X",
    sentence: "{cell} must make 10 with {other} across their X",
};

const V: TieWords = TieWords {
    label: "sum5",
    title: "V",
    sentence: "{cell} must make 5 with {other} across their V",
};

pub(in crate::variant) struct Xv {
    cells: [usize; 2],
    sum: u8,
    /// Their title is the letter.
    words: &'static TieWords,
}

impl Xv {
    pub(in crate::variant) fn x(cells: [usize; 2]) -> Self {
        Self {
            cells,
            sum: 10,
            words: &X,
        }
    }

    pub(in crate::variant) fn v(cells: [usize; 2]) -> Self {
        Self {
            cells,
            sum: 5,
            words: &V,
        }
    }
}

impl Kind for Xv {
    fn name(&self) -> &'static str {
        "xv"
    }

    fn cells(&self) -> Vec<usize> {
        self.cells.to_vec()
    }

    fn announce(&self, setting: &mut Setting) {
        setting.letters.push(self.cells);
    }

    fn encode(&self, encoding: &mut Encoding<'_>) {
        let tie = Tie::mutual(self.words);
        encoding.tie(self.cells, tie, |one, other| one + other == self.sum);
    }

    fn holds(&self, solution: &Solution<'_>) -> bool {
        let [one, other] = self.cells;
        solution.at(one) + solution.at(other) == self.sum.into()
    }

    fn heading(&self, _setting: &Setting) -> String {
        format!("{}, a sum of {}", self.words.title, self.sum)
    }

    fn drawing(&self, _shape: Shape) -> Drawing {
        Drawing::Sign(Sign {
            cells: self.cells,
            fill: Colour::PAPER,
            rim: None,
            text: self.words.title.to_owned(),
            text_colour: Colour::INK,
            text_size: 26.0,
        })
    }
}
