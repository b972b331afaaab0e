//! A lockout line: the digits in its two diamonds differ by at least half the side, rounded down.
//! Its other digits are lower than both, or higher than both.

use crate::figure::{Colour, Drawing, Element, Instruction, Point};
use crate::variant::automata::{ends_first, judged_by_ends};
use crate::variant::check::Solution;
use crate::variant::kind::{Kind, Repeats};
use crate::variant::mention::{Mention, Wording, line_in_words};
use crate::variant::setting::Setting;
use crate::variant::wiring::Wiring;
use crate::{Shape, Statement};

const STEEL: Colour = Colour::new(0x8fb0e8, 0x4f74b3);

pub(in crate::variant) struct Lockout<'a> {
    pub(in crate::variant) line: &'a [usize],
}

impl Kind for Lockout<'_> {
    fn name(&self) -> &'static str {
        "lockout"
    }

    fn cells(&self) -> Vec<usize> {
        self.line.to_vec()
    }

    fn repeats(&self) -> Repeats {
        Repeats::NotInARow
    }

    fn wire(&self, wiring: &mut Wiring<'_>) {
        if self.line.len() < 2 {
            return;
        }
        let gap = wiring.shape().side() as u32 / 2;
        let subject = line_in_words(wiring.shape(), "lockout line", self.line);
        let sentence = format!(
            "the diamonds of {subject} differ by at least {gap}, \
             and its other digits lie outside them"
        );
        let statement = Statement::new("Lockout line", subject, sentence);
        let outside = judged_by_ends(gap, |ends, digit| digit < ends.low || ends.high < digit);
        wiring.add(&ends_first(self.line), outside, statement);
    }

    fn holds(&self, solution: &Solution<'_>) -> bool {
        let [first, between @ .., last] = self.line else {
            return true;
        };
        let mut diamonds = [solution.at(*first), solution.at(*last)];
        diamonds.sort_unstable();
        let [low, high] = diamonds;
        let is_locked_out = |&cell: &usize| (low..=high).contains(&solution.at(cell));
        (high - low) as usize >= solution.side() / 2 && !between.iter().any(is_locked_out)
    }

    fn mention(&self, wording: &Wording<'_>) -> Mention {
        wording.line("lockout line", self.line)
    }

    fn instruction(&self, setting: &Setting) -> Instruction {
        let gap = setting.shape.side() / 2;
        let text = format!(
            "The digits in the diamonds at the ends of a line differ by at least {gap}. Each \
             other digit on the line is greater than both, or less than both."
        );
        Instruction::new("Lockout lines", &text)
    }

    fn heading(&self, setting: &Setting) -> String {
        let gap = setting.shape.side() / 2;
        format!("Lockout lines, whose digits lie outside diamonds that differ by at least {gap}")
    }

    fn drawing(&self, setting: &Setting) -> Drawing {
        let shape = setting.shape;
        let [first, .., last] = *self.line else {
            return Drawing::Nothing;
        };
        let line = Element::line_through(shape.side(), self.line, 9.0, STEEL);
        let mut elements = vec![line];
        for cell in [first, last] {
            let centre = Point::centre(shape.side(), cell);
            elements.push(Element::diamond(centre, 46.0, Colour::PAPER, Some(STEEL)));
        }
        Drawing::Elements(elements)
    }

    fn needs_words(&self, _shape: Shape) -> bool {
        true
    }
}
