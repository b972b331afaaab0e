//! A double arrow: the digits in its two circles add up to the same as those between them.

use crate::figure::{Colour, Drawing, Instruction};
use crate::variant::automata::{ends_first, equal_sums};
use crate::variant::check::Solution;
use crate::variant::kind::{Kind, Repeats};
use crate::variant::mention::{Mention, Wording, line_in_words};
use crate::variant::setting::Setting;
use crate::variant::strokes::between_circles;
use crate::variant::wiring::Wiring;
use crate::{Shape, Statement};

const ROSE: Colour = Colour::new(0xc98d8d, 0xa86f78);

pub(in crate::variant) struct DoubleArrow<'a> {
    pub(in crate::variant) line: &'a [usize],
}

impl Kind for DoubleArrow<'_> {
    fn name(&self) -> &'static str {
        "double-arrow"
    }

    fn cells(&self) -> Vec<usize> {
        self.line.to_vec()
    }

    fn repeats(&self) -> Repeats {
        Repeats::NotInARow
    }

    fn wire(&self, wiring: &mut Wiring<'_>) {
        if self.line.len() < 3 {
            return;
        }
        let subject = line_in_words(wiring.shape(), "double arrow", self.line);
        let sentence = format!("the circles of {subject} add up to the same as its line");
        let statement = Statement::new("Double arrow", subject, sentence);
        wiring.add(&ends_first(self.line), equal_sums(2), statement);
    }

    fn holds(&self, solution: &Solution<'_>) -> bool {
        let [first, between @ .., last] = self.line else {
            return true;
        };
        between.is_empty() || solution.at(*first) + solution.at(*last) == solution.sum(between)
    }

    fn mention(&self, wording: &Wording<'_>) -> Mention {
        wording.line("double arrow", self.line)
    }

    fn instruction(&self, _: &Setting) -> Instruction {
        let text = "The digits on a line that joins two circles add up to the same as the two \
                    digits in the circles.";
        Instruction::new("Double arrows", text).told_by_colour()
    }

    fn heading(&self, _setting: &Setting) -> String {
        "Double arrows, whose circles add up to the same as the line".to_owned()
    }

    fn drawing(&self, setting: &Setting) -> Drawing {
        between_circles(setting.shape, self.line, ROSE)
    }

    fn needs_words(&self, _shape: Shape) -> bool {
        true
    }
}
