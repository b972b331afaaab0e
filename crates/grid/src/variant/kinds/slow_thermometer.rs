//! A slow thermometer: digits never fall along the line, from its bulb.

use crate::figure::{Colour, Drawing, Element, Instruction, Point};
use crate::variant::check::Solution;
use crate::variant::kind::{Kind, Repeats};
use crate::variant::mention::{Mention, Wording, line_in_words};
use crate::variant::setting::Setting;
use crate::variant::wiring::Wiring;
use crate::{Automaton, Shape, Statement};

pub(in crate::variant) struct SlowThermometer<'a> {
    pub(in crate::variant) line: &'a [usize],
}

impl Kind for SlowThermometer<'_> {
    fn name(&self) -> &'static str {
        "slow-thermometer"
    }

    fn cells(&self) -> Vec<usize> {
        self.line.to_vec()
    }

    fn repeats(&self) -> Repeats {
        Repeats::NotInARow
    }

    fn wire(&self, wiring: &mut Wiring<'_>) {
        let subject = line_in_words(wiring.shape(), "slow thermometer", self.line);
        let sentence = format!("digits never fall along {subject}");
        let statement = Statement::new("Slow thermometer", subject, sentence);
        let never_falling = Automaton::neighbours(|digit, next| digit <= next);
        wiring.add(self.line, never_falling, statement);
    }

    fn holds(&self, solution: &Solution<'_>) -> bool {
        self.line.is_sorted_by_key(|&cell| solution.at(cell))
    }

    fn mention(&self, wording: &Wording<'_>) -> Mention {
        wording.line("slow thermometer", self.line)
    }

    fn instruction(&self, _: &Setting) -> Instruction {
        let text = "Along a hollow thermometer, starting at its bulb, each digit is at least as \
                    great as the one before.";
        Instruction::new("Slow thermometers", text)
    }

    fn heading(&self, _setting: &Setting) -> String {
        "Slow thermometers, which never fall from the bulb".to_owned()
    }

    fn drawing(&self, setting: &Setting) -> Drawing {
        let shape = setting.shape;
        let Some(&bulb) = self.line.first() else {
            return Drawing::Nothing;
        };
        // It is hollow, to tell it from a thermometer.
        let centre = Point::centre(shape.side(), bulb);
        Drawing::Elements(vec![
            Element::line_through(shape.side(), self.line, 28.0, Colour::GREY),
            Element::Dot {
                centre,
                radius: 38.0,
                fill: Colour::GREY,
                rim: None,
            },
            Element::line_through(shape.side(), self.line, 10.0, Colour::PAPER),
            Element::Dot {
                centre,
                radius: 29.0,
                fill: Colour::PAPER,
                rim: None,
            },
        ])
    }

    fn needs_words(&self, _shape: Shape) -> bool {
        true
    }
}
