//! A palindrome: the line reads the same both ways.

use crate::Shape;
use crate::figure::{Colour, Drawing, Element};
use crate::variant::check::Solution;
use crate::variant::encoding::Encoding;
use crate::variant::kind::{Kind, Repeats};
use crate::variant::setting::Setting;
use crate::variant::tie::{Tie, TieWords};

const EQUAL: TieWords = TieWords {
    label: "equal",
    title: "Palindrome",
    sentence: "{cell} must match {other} on their palindrome",
};

const SLATE: Colour = Colour::new(0xc3c6ce, 0x4a5567);

pub(in crate::variant) struct Palindrome<'a> {
    pub(in crate::variant) line: &'a [usize],
}

impl Kind for Palindrome<'_> {
    fn name(&self) -> &'static str {
        "palindrome"
    }

    fn cells(&self) -> Vec<usize> {
        self.line.to_vec()
    }

    fn repeats(&self) -> Repeats {
        Repeats::Freely
    }

    fn encode(&self, encoding: &mut Encoding<'_>) {
        let first_half = &self.line[..self.line.len() / 2];
        for (&cell, &mirror) in first_half.iter().zip(self.line.iter().rev()) {
            if cell != mirror {
                encoding.tie([cell, mirror], Tie::mutual(&EQUAL), |one, other| {
                    one == other
                });
            }
        }
    }

    fn holds(&self, solution: &Solution<'_>) -> bool {
        let digits = self.line.iter().map(|&cell| solution.at(cell));
        digits.clone().eq(digits.rev())
    }

    fn heading(&self, _setting: &Setting) -> String {
        "Palindromes".to_owned()
    }

    fn drawing(&self, shape: Shape) -> Drawing {
        let line = Element::line_through(shape.side(), self.line, 13.0, SLATE);
        Drawing::Elements(vec![line])
    }
}
