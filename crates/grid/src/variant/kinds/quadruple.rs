//! A quadruple: each digit in its circle is in the cells around it, as often as it is written.

use crate::figure::{Drawing, Instruction};
use crate::variant::check::Solution;
use crate::variant::kind::{Kind, cell_names};
use crate::variant::mention::{Mention, Wording, line_in_words};
use crate::variant::setting::Setting;
use crate::variant::wiring::Wiring;
use crate::{Automaton, Shape, Statement, list};

pub(in crate::variant) struct Quadruple<'a> {
    pub(in crate::variant) cells: &'a [usize],
    pub(in crate::variant) digits: &'a [u8],
}

impl Quadruple<'_> {
    fn symbols(&self) -> Vec<String> {
        let symbol = |&digit: &u8| Shape::symbol(digit).to_string();
        self.digits.iter().map(symbol).collect()
    }
}

impl Kind for Quadruple<'_> {
    fn name(&self) -> &'static str {
        "quadruple"
    }

    fn cells(&self) -> Vec<usize> {
        self.cells.to_vec()
    }

    fn weight(&self, _shape: Shape) -> usize {
        self.cells.len().max(self.digits.len())
    }

    fn validate(&self, setting: &Setting) -> Result<(), String> {
        let Some(&first) = self.cells.iter().min() else {
            return Err("a quadruple has no cells".to_owned());
        };
        let side = setting.shape.side();
        for &digit in self.digits {
            if digit == 0 || usize::from(digit) > side {
                let first = setting.shape.cell_name(first);
                return Err(format!(
                    "the quadruple at {first} has {digit}, but the digits are 1 to {side}"
                ));
            }
        }
        Ok(())
    }

    fn wire(&self, wiring: &mut Wiring<'_>) {
        if self.digits.is_empty() {
            return;
        }
        let mut cells = self.cells.to_vec();
        cells.sort_unstable();
        let subject = line_in_words(wiring.shape(), "quadruple", &cells);
        let sentence = format!("{subject} must hold {}", list(&self.symbols(), "and"));
        let statement = Statement::new("Quadruple", subject, sentence);

        // The state is the digits that are still wanted.
        let mut start: Vec<u32> = self.digits.iter().map(|&digit| digit.into()).collect();
        start.sort_unstable();
        let step = |wanted: &Vec<u32>, place: usize, digit| {
            let mut wanted = wanted.clone();
            if let Ok(found) = wanted.binary_search(&digit) {
                wanted.remove(found);
            }
            let cells_left = cells.len() - 1 - place;
            (wanted.len() <= cells_left).then_some(wanted)
        };
        wiring.add(
            &cells,
            Automaton::new(start, step, Vec::is_empty),
            statement,
        );
    }

    fn holds(&self, solution: &Solution<'_>) -> bool {
        self.digits.iter().all(|&digit| {
            let written = self.digits.iter().filter(|&&other| other == digit);
            let found = self
                .cells
                .iter()
                .filter(|&&cell| solution.digits[cell] == digit);
            found.count() >= written.count()
        })
    }

    fn mention(&self, wording: &Wording<'_>) -> Mention {
        let digits: Vec<String> = self.digits.iter().copied().map(wording.spell).collect();
        wording.area(&format!("{} quadruple", digits.join("-")), self.cells)
    }

    fn instruction(&self, _: &Setting) -> Instruction {
        let text = "Each digit in a small circle is in one of the cells around it. A digit that \
                    is listed twice is in two of them.";
        Instruction::new("Quadruples", text)
    }

    fn heading(&self, _setting: &Setting) -> String {
        "Quadruples".to_owned()
    }

    fn place(&self, shape: Shape) -> String {
        let cells = cell_names(shape, self.cells, "-");
        format!("{cells}={}", self.symbols().concat())
    }

    fn drawing(&self, _setting: &Setting) -> Drawing {
        Drawing::Corner {
            cells: self.cells.to_vec(),
            text: self.symbols().join(" "),
        }
    }
}
