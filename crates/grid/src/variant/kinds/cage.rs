//! A killer cage: no digit repeats in it, and its digits add up to its sum if it has one.

use crate::figure::{Drawing, Instruction};
use crate::variant::check::Solution;
use crate::variant::encoding::Encoding;
use crate::variant::kind::{Kind, cell_names};
use crate::variant::mention::{Mention, Wording};
use crate::variant::setting::{KnownSum, Setting};
use crate::variant::wiring::Wiring;
use crate::{Automaton, Shape, Statement};

/// What a step that rests on a cage is called.
const STEP_TITLE: &str = "Cage";

pub(in crate::variant) struct Cage<'a> {
    pub(in crate::variant) cells: &'a [usize],
    pub(in crate::variant) sum: Option<u32>,
}

impl Kind for Cage<'_> {
    fn name(&self) -> &'static str {
        "killer"
    }

    fn cells(&self) -> Vec<usize> {
        self.cells.to_vec()
    }

    fn treats_digits_alike(&self) -> bool {
        self.sum.is_none()
    }

    fn announce(&self, setting: &mut Setting) {
        if let Some(sum) = self.sum {
            setting.sums.push(KnownSum {
                cells: self.cells.to_vec(),
                sum,
                is_cage: true,
            });
        }
    }

    fn validate(&self, _setting: &Setting) -> Result<(), String> {
        if self.cells.is_empty() {
            return Err("a cage has no cells".to_owned());
        }
        Ok(())
    }

    /// No digit repeats in it, just as in a house.
    fn encode(&self, encoding: &mut Encoding<'_>) {
        let label = format!("cage{}", encoding.number);
        encoding.house(&label, &self.title(encoding.shape()), self.cells);
        encoding.title_steps(&label, STEP_TITLE);
    }

    fn wire(&self, wiring: &mut Wiring<'_>) {
        let subject = self.title(wiring.shape());
        let count = self.cells.len();
        if count > wiring.shape().side() {
            // Search would take very long to find that the cells outnumber the digits.
            let sentence = format!("{subject} needs {count} different digits");
            let never = Automaton::new((), |_, _, _| None, |_| false);
            wiring.add(
                self.cells,
                never,
                Statement::new(STEP_TITLE, subject, sentence),
            );
        } else if let Some(sum) = self.sum {
            let sentence = match count {
                1 => format!("{subject} has just one cell"),
                _ => format!("{subject} is made of {count} different digits"),
            };
            let statement = Statement::new(STEP_TITLE, subject, sentence).with_sum(sum);
            wiring.add(self.cells, Automaton::sum(sum), statement);
        }
    }

    fn holds(&self, solution: &Solution<'_>) -> bool {
        let total: u32 = self.cells.iter().map(|&cell| solution.at(cell)).sum();
        solution.all_differ(self.cells.iter().copied()) && self.sum.is_none_or(|sum| sum == total)
    }

    fn mention(&self, wording: &Wording<'_>) -> Mention {
        match self.sum {
            Some(sum) => wording.area(&format!("{sum} cage"), self.cells),
            None => wording.area("cage with no sum", self.cells),
        }
    }

    fn instruction(&self, _: &Setting) -> Instruction {
        let text = "The digits in a dashed cage are all different. They add up to the small \
                    number in its corner, if it has one.";
        Instruction::new("Cages", text)
    }

    fn heading(&self, _setting: &Setting) -> String {
        "Cages".to_owned()
    }

    fn place(&self, shape: Shape) -> String {
        match self.sum {
            Some(sum) => format!("{}={sum}", cell_names(shape, self.cells, "+")),
            None => cell_names(shape, self.cells, "-"),
        }
    }

    fn drawing(&self, _setting: &Setting) -> Drawing {
        Drawing::Cage {
            cells: self.cells.to_vec(),
            label: self.sum.map_or(String::new(), |sum| sum.to_string()),
        }
    }
}

impl Cage<'_> {
    /// Such as `the 15 cage in r1c1`, by the cell where its sum is written.
    fn title(&self, shape: Shape) -> String {
        let first = shape.cell_name(self.cells.iter().copied().min().unwrap_or(0));
        match self.sum {
            Some(sum) => format!("the {sum} cage in {first}"),
            None => format!("the cage in {first}"),
        }
    }
}
