//! A nabner line: no two digits anywhere on it are equal or consecutive.

use crate::figure::{Colour, Drawing, Instruction};
use crate::variant::automata::each_once;
use crate::variant::check::Solution;
use crate::variant::kind::{Kind, Repeats};
use crate::variant::mention::{Mention, Wording, line_in_words};
use crate::variant::setting::Setting;
use crate::variant::strokes::coloured_line;
use crate::variant::wiring::Wiring;
use crate::{Automaton, Shape, Statement};

const GOLD: Colour = Colour::new(0xf0dc82, 0x6b5d1a);

pub(in crate::variant) struct Nabner<'a> {
    pub(in crate::variant) line: &'a [usize],
}

impl Kind for Nabner<'_> {
    fn name(&self) -> &'static str {
        "nabner"
    }

    fn cells(&self) -> Vec<usize> {
        self.line.to_vec()
    }

    fn repeats(&self) -> Repeats {
        Repeats::NotInARow
    }

    fn wire(&self, wiring: &mut Wiring<'_>) {
        let shape = wiring.shape();
        let cells = each_once(self.line);
        let subject = line_in_words(shape, "nabner", self.line);
        let sentence = format!("no two digits on {subject} are equal or consecutive");
        let statement = Statement::new("Nabner", subject, sentence);

        if cells.len() > shape.side().div_ceil(2) {
            // Even every second digit is too few.
            let never = Automaton::new((), |_, _, _| None, |_| false);
            wiring.add(&cells, never, statement);
        } else if shape.side() <= 16 || cells.len() <= 4 {
            wiring.add(&cells, spaced_out(), statement);
        } else {
            // There are too many sets of digits for one diagram, so each two cells get one.
            for (place, &cell) in cells.iter().enumerate() {
                for &other in &cells[place + 1..] {
                    wiring.add(&[cell, other], spaced_out(), statement.clone());
                }
            }
        }
    }

    fn holds(&self, solution: &Solution<'_>) -> bool {
        let digits = solution.sorted_digits(self.line);
        digits.windows(2).all(|two| two[0] + 1 < two[1])
    }

    fn mention(&self, wording: &Wording<'_>) -> Mention {
        wording.line("nabner line", self.line)
    }

    fn instruction(&self, _: &Setting) -> Instruction {
        let text = "No two digits anywhere on a plain grey line are equal, or differ by 1.";
        Instruction::new("Nabner lines", text).told_by_colour()
    }

    fn heading(&self, _setting: &Setting) -> String {
        "Nabner lines, with no two digits equal or consecutive".to_owned()
    }

    fn drawing(&self, setting: &Setting) -> Drawing {
        coloured_line(setting.shape, self.line, 19.0, GOLD)
    }

    fn needs_words(&self, _shape: Shape) -> bool {
        true
    }
}

/// Its state has a bit for each digit that is barred: those read so far, and those next to them.
fn spaced_out() -> Automaton<'static, u32> {
    let step = |&barred: &u32, _place, digit: u32| {
        if barred & (1 << digit) != 0 {
            return None;
        }
        Some(barred | (0b111 << (digit - 1)))
    };
    Automaton::new(0, step, |_| true)
}
