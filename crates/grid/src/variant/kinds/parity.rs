//! An odd cell or an even cell.

use crate::figure::{Colour, Drawing, Element, Point};
use crate::variant::check::Solution;
use crate::variant::encoding::Encoding;
use crate::variant::kind::Kind;
use crate::variant::setting::Setting;
use crate::{CandidateId, Meaning, Shape};

pub(in crate::variant) struct Parity {
    cell: usize,
    is_odd: bool,
}

impl Parity {
    pub(in crate::variant) fn odd(cell: usize) -> Self {
        Self { cell, is_odd: true }
    }

    pub(in crate::variant) fn even(cell: usize) -> Self {
        Self {
            cell,
            is_odd: false,
        }
    }

    /// The cell's odd candidates, or its even ones.
    fn candidates(&self, shape: Shape, are_odd: bool) -> Vec<CandidateId> {
        let digits = shape.digits().skip(if are_odd { 0 } else { 1 }).step_by(2);
        digits
            .map(|digit| shape.candidate(self.cell, digit))
            .collect()
    }
}

impl Kind for Parity {
    fn name(&self) -> &'static str {
        "odd-even"
    }

    fn cells(&self) -> Vec<usize> {
        vec![self.cell]
    }

    /// `ruled_out` does the work. This group is there for a clue of the wrong parity to break.
    fn encode(&self, encoding: &mut Encoding<'_>) {
        let shape = encoding.shape();
        let parity = if self.is_odd { "odd" } else { "even" };
        let name = format!("{}:{parity}", shape.cell_name(self.cell));
        let meaning = Meaning::Parity {
            cell: self.cell,
            parity,
        };
        encoding.exactly_one(name, self.candidates(shape, self.is_odd), meaning);
    }

    fn ruled_out(&self, shape: Shape) -> Vec<CandidateId> {
        self.candidates(shape, !self.is_odd)
    }

    fn holds(&self, solution: &Solution<'_>) -> bool {
        let is_odd = solution.at(self.cell) % 2 == 1;
        is_odd == self.is_odd
    }

    fn heading(&self, _setting: &Setting) -> String {
        let heading = if self.is_odd { "Odd" } else { "Even" };
        heading.to_owned()
    }

    /// A disc for odd, and a square for even.
    fn drawing(&self, shape: Shape) -> Drawing {
        let element = if self.is_odd {
            Element::Dot {
                centre: Point::centre(shape.side(), self.cell),
                radius: 40.0,
                fill: Colour::GREY,
                rim: None,
            }
        } else {
            Element::Shading {
                cells: vec![self.cell],
                inset: 11.0,
                colour: Colour::GREY,
            }
        };
        Drawing::Elements(vec![element])
    }
}
