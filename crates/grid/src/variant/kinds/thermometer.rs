//! A thermometer: digits rise along the line, from its bulb.

use crate::figure::{Colour, Drawing, Element, Instruction, Point};
use crate::variant::check::Solution;
use crate::variant::kind::{Kind, Repeats};
use crate::variant::mention::{Mention, Wording, line_in_words};
use crate::variant::setting::Setting;
use crate::variant::wiring::Wiring;
use crate::{Automaton, Statement};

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

    fn wire(&self, wiring: &mut Wiring<'_>) {
        let subject = line_in_words(wiring.shape(), "thermometer", self.line);
        let sentence = format!("digits rise along {subject}");
        let rising = Automaton::neighbours(|digit, next| digit < next);
        wiring.add(
            self.line,
            rising,
            Statement::new("Thermometer", subject, sentence),
        );
    }

    fn holds(&self, solution: &Solution<'_>) -> bool {
        self.line
            .is_sorted_by(|&cell, &next| solution.at(cell) < solution.at(next))
    }

    fn mention(&self, wording: &Wording<'_>) -> Mention {
        wording.line("thermometer", self.line)
    }

    fn instruction(&self, _: &Setting) -> Instruction {
        let text = "Along a solid thermometer, starting at its bulb, each digit is greater than \
                    the one before.";
        Instruction::new("Thermometers", text)
    }

    fn heading(&self, _setting: &Setting) -> String {
        "Thermometers, from the bulb".to_owned()
    }

    fn drawing(&self, setting: &Setting) -> Drawing {
        let shape = setting.shape;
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
