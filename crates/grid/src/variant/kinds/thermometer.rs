//! A thermometer: digits rise along the line, from its bulb.

use crate::Shape;
use crate::figure::{Colour, Drawing, Element, Point};
use crate::variant::check::Solution;
use crate::variant::encoding::Encoding;
use crate::variant::kind::{Kind, Repeats};
use crate::variant::setting::Setting;
use crate::variant::tie::{Tie, TieWords};

const LOWER: TieWords = TieWords {
    label: "below",
    title: "Thermometer",
    sentence: "{cell} must be lower than {other} on their thermometer",
};

const HIGHER: TieWords = TieWords {
    label: "above",
    title: "Thermometer",
    sentence: "{cell} must be higher than {other} on their thermometer",
};

pub(in crate::variant) struct Thermometer<'a> {
    pub(in crate::variant) line: &'a [usize],
}

impl Kind for Thermometer<'_> {
    fn name(&self) -> &'static str {
        "thermometer"
    }

    fn cells(&self) -> Vec<usize> {
        self.line.to_vec()
    }

    fn repeats(&self) -> Repeats {
        Repeats::NotInARow
    }

    fn encode(&self, encoding: &mut Encoding<'_>) {
        let tie = Tie::directed(&LOWER, &HIGHER);
        encoding.tie_along(self.line, tie, |digit, next| digit < next);
    }

    fn holds(&self, solution: &Solution<'_>) -> bool {
        self.line
            .is_sorted_by(|&cell, &next| solution.at(cell) < solution.at(next))
    }

    fn heading(&self, _setting: &Setting) -> String {
        "Thermometers, from the bulb".to_owned()
    }

    fn drawing(&self, shape: Shape) -> Drawing {
        let stem = Element::line_through(shape.side(), self.line, 26.0, Colour::GREY);
        let mut elements = vec![stem];
        if let Some(&bulb) = self.line.first() {
            elements.push(Element::Dot {
                centre: Point::centre(shape.side(), bulb),
                radius: 38.0,
                fill: Colour::GREY,
                rim: None,
            });
        }
        Drawing::Elements(elements)
    }
}
