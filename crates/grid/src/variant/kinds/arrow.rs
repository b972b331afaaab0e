//! An arrow: the digits along it add up to the number in its circle or pill.
//!
//! A pill is read as its digits written in a row, so 1 and 7 make 17, and 1 and 12 make 112.

use crate::figure::{Drawing, Element, Instruction, Point};
use crate::variant::check::Solution;
use crate::variant::kind::{Kind, Repeats, cell_names};
use crate::variant::mention::{Mention, Wording, line_in_words};
use crate::variant::setting::Setting;
use crate::variant::strokes::{PENCIL, THIN};
use crate::variant::wiring::Wiring;
use crate::{Automaton, Shape, Statement};

pub(in crate::variant) struct Arrow<'a> {
    pub(in crate::variant) circle: &'a [usize],
    /// It starts in the circle, and that cell is not added.
    pub(in crate::variant) line: &'a [usize],
}

impl Arrow<'_> {
    /// The cells that are added up.
    fn shaft(&self) -> &[usize] {
        self.line.get(1..).unwrap_or_default()
    }
}

impl Kind for Arrow<'_> {
    fn name(&self) -> &'static str {
        "arrow"
    }

    fn cells(&self) -> Vec<usize> {
        [self.circle, self.line].concat()
    }

    fn repeats(&self) -> Repeats {
        Repeats::Freely
    }

    fn validate(&self, _setting: &Setting) -> Result<(), String> {
        if self.circle.is_empty() {
            return Err("an arrow has no circle".to_owned());
        }
        Ok(())
    }

    fn wire(&self, wiring: &mut Wiring<'_>) {
        if self.shaft().is_empty() {
            return;
        }
        let shape = wiring.shape();
        let subject = line_in_words(shape, "arrow", self.line);
        let head = if self.circle.len() == 1 {
            "circle"
        } else {
            "pill"
        };
        let number = cell_names(shape, self.circle, " ");
        let sum = cell_names(shape, self.shaft(), "+");
        let sentence = format!("{subject} adds up to its {head} ({sum} = {number})");
        let statement = Statement::new("Arrow", subject, sentence);

        // The state is the number in the circle, and then what is left of it.
        let most = (self.shaft().len() * shape.side()) as u32;
        let step = |&number: &u32, place, digit: u32| {
            if place >= self.circle.len() {
                return number.checked_sub(digit);
            }
            let shift = if digit < 10 { 10 } else { 100 };
            Some(number * shift + digit).filter(|&number| number <= most)
        };
        let cells = [self.circle, self.shaft()].concat();
        wiring.add(
            &cells,
            Automaton::new(0, step, |&left| left == 0),
            statement,
        );
    }

    fn holds(&self, solution: &Solution<'_>) -> bool {
        let written: String = self
            .circle
            .iter()
            .map(|&cell| solution.at(cell).to_string())
            .collect();
        self.line.len() < 2 || written == solution.sum(&self.line[1..]).to_string()
    }

    fn mention(&self, wording: &Wording<'_>) -> Mention {
        let mut mention = wording.line("arrow", self.line);
        mention.cells.extend(self.circle);
        mention
    }

    fn instruction(&self, _: &Setting) -> Instruction {
        let text = "The digits along an arrow add up to the digit in its circle, and may repeat \
                    if the other rules allow. A long circle holds a number, read from the left \
                    or the top.";
        Instruction::new("Arrows", text)
    }

    fn heading(&self, _setting: &Setting) -> String {
        "Arrows".to_owned()
    }

    fn place(&self, shape: Shape) -> String {
        let circle = cell_names(shape, self.circle, "");
        match self.shaft() {
            [] => circle,
            shaft => format!("{circle}={}", cell_names(shape, shaft, "+")),
        }
    }

    fn drawing(&self, setting: &Setting) -> Drawing {
        let side = setting.shape.side();
        let mut elements = Vec::new();
        if let [.., from, to] = *self.line {
            let from = Point::centre(side, from);
            let to = Point::centre(side, to);
            elements.push(Element::line_through(side, self.line, THIN, PENCIL));
            elements.push(Element::arrowhead(from, to, THIN, PENCIL));
        }
        elements.extend(Element::pill(side, self.circle, THIN, PENCIL));
        Drawing::Elements(elements)
    }
}
