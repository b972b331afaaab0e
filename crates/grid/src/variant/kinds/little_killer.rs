//! A little killer: the digits on a diagonal add up to the clue outside it, and may repeat.

use std::collections::HashSet;

use crate::figure::{Drawing, Instruction};
use crate::variant::check::Solution;
use crate::variant::kind::{Kind, Repeats, cell_names};
use crate::variant::mention::{Mention, Wording, line_in_words};
use crate::variant::setting::{KnownSum, Setting};
use crate::variant::wiring::Wiring;
use crate::{Automaton, Shape, Statement};

/// Each is a step down and a step to the right.
const DIRECTIONS: [[isize; 2]; 4] = [[1, 1], [1, -1], [-1, -1], [-1, 1]];

pub(in crate::variant) struct LittleKiller<'a> {
    pub(in crate::variant) cells: &'a [usize],
    pub(in crate::variant) sum: u32,
}

impl Kind for LittleKiller<'_> {
    fn name(&self) -> &'static str {
        "little-killer"
    }

    fn cells(&self) -> Vec<usize> {
        self.cells.to_vec()
    }

    fn announce(&self, setting: &mut Setting) {
        let different: HashSet<&usize> = self.cells.iter().collect();
        if different.len() == self.cells.len() {
            setting.sums.push(KnownSum {
                cells: self.cells.to_vec(),
                sum: self.sum,
                is_cage: false,
            });
        }
    }

    fn repeats(&self) -> Repeats {
        Repeats::Freely
    }

    fn validate(&self, _setting: &Setting) -> Result<(), String> {
        if self.cells.is_empty() {
            return Err("a little killer has no cells".to_owned());
        }
        Ok(())
    }

    fn wire(&self, wiring: &mut Wiring<'_>) {
        let shape = wiring.shape();
        let subject = line_in_words(shape, "little killer", self.cells);
        let sentence = format!("{subject} adds up to {}", self.sum);
        let statement = Statement::new("Little killer", subject, sentence).with_sum(self.sum);
        let step = |&owed: &u32, place: usize, digit| {
            let owed = owed.checked_sub(digit)?;
            let left = self.cells.len() - 1 - place;
            let is_in_reach = (left..=left * shape.side()).contains(&(owed as usize));
            is_in_reach.then_some(owed)
        };
        let adds_up = Automaton::new(self.sum, step, |&owed| owed == 0);
        wiring.add(self.cells, adds_up, statement);
    }

    fn holds(&self, solution: &Solution<'_>) -> bool {
        solution.sum(self.cells) == self.sum
    }

    fn mention(&self, wording: &Wording<'_>) -> Mention {
        wording.line(&format!("{} little killer", self.sum), self.cells)
    }

    fn instruction(&self, _: &Setting) -> Instruction {
        let text = "Each is the sum of the digits on the diagonal that it points along. Those \
                    may repeat if the other rules allow.";
        Instruction::new("Little killers", text)
    }

    fn heading(&self, _setting: &Setting) -> String {
        "Little killers".to_owned()
    }

    fn place(&self, shape: Shape) -> String {
        format!("{}={}", cell_names(shape, self.cells, "+"), self.sum)
    }

    fn drawing(&self, setting: &Setting) -> Drawing {
        let side = setting.shape.side() as isize;
        let first = self.cells[0] as isize;
        let is_on_grid = |row, column| (0..side).contains(&row) && (0..side).contains(&column);
        for [down, right] in DIRECTIONS {
            // The clue would stand one step before the first cell.
            let row = first / side - down;
            let column = first % side - right;
            let mut diagonal = Vec::new();
            for steps in 1..=side {
                let row = row + steps * down;
                let column = column + steps * right;
                if is_on_grid(row, column) {
                    diagonal.push((row * side + column) as usize);
                }
            }
            if !is_on_grid(row, column) && diagonal == self.cells {
                return Drawing::Outside {
                    row,
                    column,
                    text: self.sum.to_string(),
                    towards: Some([down, right]),
                };
            }
        }
        Drawing::Nothing
    }
}
