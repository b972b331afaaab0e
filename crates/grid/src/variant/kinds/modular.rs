//! A modular line: any three cells in a row on it leave different remainders when divided by 3.

use crate::figure::{Colour, Drawing, Instruction};
use crate::variant::automata::three_classes;
use crate::variant::check::Solution;
use crate::variant::kind::{Kind, Repeats};
use crate::variant::mention::{Mention, Wording, line_in_words};
use crate::variant::setting::Setting;
use crate::variant::strokes::coloured_line;
use crate::variant::wiring::Wiring;
use crate::{Shape, Statement};

const TEAL: Colour = Colour::new(0x8adbd0, 0x1c6660);

pub(in crate::variant) struct Modular<'a> {
    pub(in crate::variant) line: &'a [usize],
}

impl Kind for Modular<'_> {
    fn name(&self) -> &'static str {
        "modular-line"
    }

    fn cells(&self) -> Vec<usize> {
        self.line.to_vec()
    }

    fn repeats(&self) -> Repeats {
        Repeats::NotInARow
    }

    fn wire(&self, wiring: &mut Wiring<'_>) {
        let subject = line_in_words(wiring.shape(), "modular line", self.line);
        let sentence =
            format!("any three digits in a row on {subject} leave different remainders by 3");
        let statement = Statement::new("Modular line", subject, sentence);
        wiring.add(self.line, three_classes(|digit| digit % 3), statement);
    }

    fn holds(&self, solution: &Solution<'_>) -> bool {
        solution.all_within_three(self.line, |one, other| {
            !one.abs_diff(other).is_multiple_of(3)
        })
    }

    fn mention(&self, wording: &Wording<'_>) -> Mention {
        wording.line("modular line", self.line)
    }

    fn instruction(&self, _: &Setting) -> Instruction {
        let text = "Of any three cells that follow each other on a plain grey line, no two hold \
                    digits that leave the same remainder when divided by 3, as 1 and 4 do.";
        Instruction::new("Modular lines", text).told_by_colour()
    }

    fn heading(&self, _setting: &Setting) -> String {
        "Modular lines, with different remainders by 3 in any three cells in a row".to_owned()
    }

    fn drawing(&self, setting: &Setting) -> Drawing {
        coloured_line(setting.shape, self.line, 17.0, TEAL)
    }

    fn needs_words(&self, _shape: Shape) -> bool {
        true
    }
}
