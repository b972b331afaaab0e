//! A white dot: its two cells differ by a set amount.

use crate::figure::{Colour, Drawing, Instruction, Sign};
use crate::variant::check::Solution;
use crate::variant::kind::{Kind, cell_names};
use crate::variant::mention::{Mention, Wording};
use crate::variant::setting::Setting;
use crate::variant::wiring::Wiring;
use crate::{Automaton, Statement};

/// The difference of a dot that has no number on it.
const USUAL: u8 = 1;

pub(in crate::variant) struct WhiteDot {
    pub(in crate::variant) cells: [usize; 2],
    pub(in crate::variant) difference: u8,
}

impl Kind for WhiteDot {
    fn name(&self) -> &'static str {
        "kropki"
    }

    fn cells(&self) -> Vec<usize> {
        self.cells.to_vec()
    }

    fn announce(&self, setting: &mut Setting) {
        setting.dots.push(self.cells);
    }

    fn wire(&self, wiring: &mut Wiring<'_>) {
        let cells = cell_names(wiring.shape(), &self.cells, " and ");
        let difference = u32::from(self.difference);
        let subject = format!("the white dot between {cells}");
        let sentence = format!("{cells} differ by {difference} across their white dot");
        let apart = Automaton::neighbours(|one, other| one.abs_diff(other) == difference);
        wiring.add(
            &self.cells,
            apart,
            Statement::new("White dot", subject, sentence),
        );
    }

    fn holds(&self, solution: &Solution<'_>) -> bool {
        let [one, other] = self.cells.map(|cell| solution.at(cell));
        let difference = u32::from(self.difference);
        one + difference == other || other + difference == one
    }

    fn mention(&self, wording: &Wording<'_>) -> Mention {
        match self.difference {
            USUAL => wording.pair("white dot", self.cells),
            gap => wording.pair(&format!("white {gap} dot"), self.cells),
        }
    }

    fn instruction(&self, _: &Setting) -> Instruction {
        let difference = self.difference;
        let mut dot = "a white dot".to_owned();
        if difference != USUAL {
            dot += &format!(" marked {difference}");
        }
        let text = format!("Two digits with {dot} between them differ by {difference}.");
        Instruction::new("White dots", &text)
    }

    fn heading(&self, _setting: &Setting) -> String {
        match self.difference {
            USUAL => "White dots".to_owned(),
            difference => format!("White dots of difference {difference}"),
        }
    }

    fn drawing(&self, _setting: &Setting) -> Drawing {
        let text = match self.difference {
            USUAL => String::new(),
            difference => difference.to_string(),
        };
        Drawing::Sign(Sign {
            cells: self.cells,
            fill: Colour::WHITE,
            rim: Some(Colour::RIM),
            text,
            text_colour: Colour::BLACK,
            text_size: 17.0,
        })
    }
}
