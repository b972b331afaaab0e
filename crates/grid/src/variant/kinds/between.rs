//! A between line: its digits lie strictly between those in its two circles.

use crate::Statement;
use crate::figure::{Drawing, Instruction};
use crate::variant::automata::{ends_first, judged_by_ends};
use crate::variant::check::Solution;
use crate::variant::kind::{Kind, Repeats};
use crate::variant::mention::{Mention, Wording, line_in_words};
use crate::variant::setting::Setting;
use crate::variant::strokes::{PENCIL, between_circles};
use crate::variant::wiring::Wiring;

pub(in crate::variant) struct Between<'a> {
    pub(in crate::variant) line: &'a [usize],
}

impl Kind for Between<'_> {
    fn name(&self) -> &'static str {
        "between-line"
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
        let subject = line_in_words(wiring.shape(), "between line", self.line);
        let sentence = format!("digits on {subject} lie between those in its circles");
        let statement = Statement::new("Between line", subject, sentence);
        let inside = judged_by_ends(2, |ends, digit| ends.low < digit && digit < ends.high);
        wiring.add(&ends_first(self.line), inside, statement);
    }

    fn holds(&self, solution: &Solution<'_>) -> bool {
        let [first, between @ .., last] = self.line else {
            return true;
        };
        let first = solution.at(*first);
        let last = solution.at(*last);
        between.iter().all(|&cell| {
            let digit = solution.at(cell);
            (first < digit && digit < last) || (first > digit && digit > last)
        })
    }

    fn mention(&self, wording: &Wording<'_>) -> Mention {
        wording.line("between line", self.line)
    }

    fn instruction(&self, _: &Setting) -> Instruction {
        let text = "Each digit on a line that joins two circles is greater than the digit in one \
                    circle, and less than the digit in the other.";
        Instruction::new("Between lines", text).told_by_colour()
    }

    fn heading(&self, _setting: &Setting) -> String {
        "Between lines".to_owned()
    }

    fn drawing(&self, setting: &Setting) -> Drawing {
        between_circles(setting.shape, self.line, PENCIL)
    }
}
