//! An X-sum: the nearest digit says how many digits, itself among them, add up to the clue.

use crate::figure::{Drawing, Instruction};
use crate::variant::automata::{Used, sums_of_different};
use crate::variant::check::Solution;
use crate::variant::kind::Kind;
use crate::variant::mention::{Mention, Wording};
use crate::variant::setting::Setting;
use crate::variant::view::View;
use crate::variant::wiring::Wiring;
use crate::{Automaton, Shape, Statement};

/// What is left to add. It is all zeros once the sum is made.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Left {
    cells: usize,
    owed: u32,
    used: Used,
}

pub(in crate::variant) struct XSum {
    pub(in crate::variant) view: View,
    pub(in crate::variant) sum: u32,
}

impl Kind for XSum {
    fn name(&self) -> &'static str {
        "x-sum"
    }

    fn weight(&self, shape: Shape) -> usize {
        shape.side()
    }

    fn validate(&self, setting: &Setting) -> Result<(), String> {
        self.view.validate(setting.shape, self.name())
    }

    fn wire(&self, wiring: &mut Wiring<'_>) {
        let shape = wiring.shape();
        let mut cells = self.view.cells(shape);
        // The sum cannot reach cells beyond the most digits that could make it.
        while cells.len() > 1 && *sums_of_different(shape, cells.len()).start() > self.sum {
            cells.pop();
        }
        let view = self.view.in_words();
        let subject = format!("the X-sum of {} in {view}", self.sum);
        let sentence = format!(
            "the first X digits of {view} add up to {}, where X is the digit in {}",
            self.sum,
            shape.cell_name(cells[0])
        );
        let statement = Statement::new("X-sum", subject, sentence);

        let step = |left: &Left, place, digit: u32| {
            let cells = if place == 0 {
                digit as usize
            } else {
                left.cells
            };
            if cells == 0 {
                return Some(Left::default());
            }
            let cells = cells - 1;
            let owed = left.owed.checked_sub(digit)?;
            let used = left.used.with(digit, shape)?;
            if !sums_of_different(shape, cells).contains(&owed) {
                return None;
            }
            if cells == 0 {
                return Some(Left::default());
            }
            Some(Left { cells, owed, used })
        };
        let start = Left {
            owed: self.sum,
            ..Left::default()
        };
        let adds_up = Automaton::new(start, step, |left| left.cells == 0);
        wiring.add(&cells, adds_up, statement);
    }

    fn holds(&self, solution: &Solution<'_>) -> bool {
        let digits = solution.seen_from(self.view);
        let count = digits[0] as usize;
        digits[..count].iter().sum::<u32>() == self.sum
    }

    fn mention(&self, wording: &Wording<'_>) -> Mention {
        wording.outside(&format!("{} X-sum", self.sum), self.view)
    }

    fn instruction(&self, _: &Setting) -> Instruction {
        let text = "Each is the sum of the first few digits of its row or column, from that \
                    side. The nearest digit says how many, and is one of them.";
        Instruction::new("X-sums", text)
    }

    fn heading(&self, _setting: &Setting) -> String {
        "X-sums".to_owned()
    }

    fn place(&self, _shape: Shape) -> String {
        format!("{} in {}", self.sum, self.view.in_words())
    }

    fn drawing(&self, setting: &Setting) -> Drawing {
        self.view.drawing(setting.shape, self.sum)
    }
}
