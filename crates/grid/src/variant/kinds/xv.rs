//! An X or a V: its two cells add up to 10 or to 5.

use crate::figure::{Colour, Drawing, Instruction, Sign};
use crate::variant::check::Solution;
use crate::variant::kind::{Kind, cell_names};
use crate::variant::mention::{Mention, Wording};
use crate::variant::setting::{KnownSum, Setting};
use crate::variant::wiring::Wiring;
use crate::{Automaton, Statement};

pub(in crate::variant) struct Xv {
    cells: [usize; 2],
    sum: u32,
    letter: &'static str,
}

impl Xv {
    pub(in crate::variant) fn x(cells: [usize; 2]) -> Self {
        Self {
            cells,
            sum: 10,
            letter: "X",
        }
    }

    pub(in crate::variant) fn v(cells: [usize; 2]) -> Self {
        Self {
            cells,
            sum: 5,
            letter: "V",
        }
    }
}

impl Kind for Xv {
    fn name(&self) -> &'static str {
        "xv"
    }

    fn cells(&self) -> Vec<usize> {
        self.cells.to_vec()
    }

    fn announce(&self, setting: &mut Setting) {
        setting.letters.push(self.cells);
        setting.sums.push(KnownSum {
            cells: self.cells.to_vec(),
            sum: self.sum,
            is_cage: false,
        });
    }

    fn wire(&self, wiring: &mut Wiring<'_>) {
        let Self { sum, letter, .. } = *self;
        let cells = cell_names(wiring.shape(), &self.cells, " and ");
        let subject = format!("the {letter} between {cells}");
        let sentence = format!("{cells} add up to {sum} across their {letter}");
        let statement = Statement::new(letter, subject, sentence).with_sum(sum);
        wiring.add(&self.cells, Automaton::sum(sum), statement);
    }

    fn holds(&self, solution: &Solution<'_>) -> bool {
        let [one, other] = self.cells;
        solution.at(one) + solution.at(other) == self.sum
    }

    fn mention(&self, wording: &Wording<'_>) -> Mention {
        wording.pair(self.letter, self.cells)
    }

    fn instruction(&self, _: &Setting) -> Instruction {
        let sum = self.sum;
        let text = format!("Two digits with this letter between them add up to {sum}.");
        Instruction::new(self.letter, &text)
    }

    fn heading(&self, _setting: &Setting) -> String {
        format!("{}, a sum of {}", self.letter, self.sum)
    }

    fn drawing(&self, _setting: &Setting) -> Drawing {
        Drawing::Sign(Sign {
            cells: self.cells,
            fill: Colour::PAPER,
            rim: None,
            text: self.letter.to_owned(),
            text_colour: Colour::INK,
            text_size: 26.0,
        })
    }
}
