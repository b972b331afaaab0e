//! A palindrome: the line reads the same both ways.

use crate::figure::{Colour, Drawing, Element, Instruction};
use crate::variant::check::Solution;
use crate::variant::kind::{Kind, Repeats, cell_names};
use crate::variant::mention::{Mention, Wording, line_in_words};
use crate::variant::setting::Setting;
use crate::variant::wiring::Wiring;
use crate::{Automaton, Statement};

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

    /// One actor for the whole line would have to remember half of it, so each two cells get one.
    fn treats_digits_alike(&self) -> bool {
        true
    }

    fn wire(&self, wiring: &mut Wiring<'_>) {
        let shape = wiring.shape();
        let subject = line_in_words(shape, "palindrome", self.line);
        let first_half = &self.line[..self.line.len() / 2];
        for (&cell, &mirror) in first_half.iter().zip(self.line.iter().rev()) {
            let pair = [cell, mirror];
            let sentence = format!("{} match on {subject}", cell_names(shape, &pair, " and "));
            let equal = Automaton::neighbours(|one, other| one == other);
            wiring.add(
                &pair,
                equal,
                Statement::new("Palindrome", subject.clone(), sentence),
            );
        }
    }

    fn holds(&self, solution: &Solution<'_>) -> bool {
        let digits = self.line.iter().map(|&cell| solution.at(cell));
        digits.clone().eq(digits.rev())
    }

    fn mention(&self, wording: &Wording<'_>) -> Mention {
        wording.line("palindrome", self.line)
    }

    fn instruction(&self, _: &Setting) -> Instruction {
        let text = "The digits on a plain grey line read the same from either end.";
        Instruction::new("Palindromes", text).told_by_colour()
    }

    fn heading(&self, _setting: &Setting) -> String {
        "Palindromes".to_owned()
    }

    fn drawing(&self, setting: &Setting) -> Drawing {
        let line = Element::line_through(setting.shape.side(), self.line, 13.0, SLATE);
        Drawing::Elements(vec![line])
    }
}
