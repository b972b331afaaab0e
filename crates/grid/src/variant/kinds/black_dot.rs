//! A black dot: one of its two cells is a set multiple of the other.

use crate::figure::{Colour, Drawing, Instruction, Sign};
use crate::variant::check::Solution;
use crate::variant::kind::{Kind, cell_names};
use crate::variant::mention::{Mention, Wording};
use crate::variant::setting::Setting;
use crate::variant::wiring::Wiring;
use crate::{Automaton, Statement};

/// The ratio of a dot that has no number on it.
const USUAL: u8 = 2;

pub(in crate::variant) struct BlackDot {
    pub(in crate::variant) cells: [usize; 2],
    pub(in crate::variant) ratio: u8,
}

impl Kind for BlackDot {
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
        let ratio = u32::from(self.ratio);
        let subject = format!("the black dot between {cells}");
        let sentence = match self.ratio {
            USUAL => format!("one of {cells} is double the other across their black dot"),
            _ => format!("one of {cells} is {ratio} times the other across their black dot"),
        };
        let in_ratio = Automaton::neighbours(|one, other| one.min(other) * ratio == one.max(other));
        wiring.add(
            &self.cells,
            in_ratio,
            Statement::new("Black dot", subject, sentence),
        );
    }

    fn holds(&self, solution: &Solution<'_>) -> bool {
        let [one, other] = self.cells.map(|cell| solution.at(cell));
        let ratio = u32::from(self.ratio);
        one * ratio == other || other * ratio == one
    }

    fn mention(&self, wording: &Wording<'_>) -> Mention {
        match self.ratio {
            USUAL => wording.pair("black dot", self.cells),
            ratio => wording.pair(&format!("black {ratio} dot"), self.cells),
        }
    }

    fn instruction(&self, _: &Setting) -> Instruction {
        let mut dot = "a black dot".to_owned();
        let mut times = "twice".to_owned();
        if self.ratio != USUAL {
            dot += &format!(" marked {}", self.ratio);
            times = format!("{} times", self.ratio);
        }
        let text = format!("Of two digits with {dot} between them, one is {times} the other.");
        Instruction::new("Black dots", &text)
    }

    fn heading(&self, _setting: &Setting) -> String {
        match self.ratio {
            USUAL => "Black dots".to_owned(),
            ratio => format!("Black dots of ratio {ratio}"),
        }
    }

    fn drawing(&self, _setting: &Setting) -> Drawing {
        let text = match self.ratio {
            USUAL => String::new(),
            ratio => ratio.to_string(),
        };
        Drawing::Sign(Sign {
            cells: self.cells,
            fill: Colour::BLACK,
            rim: Some(Colour::RIM),
            text,
            text_colour: Colour::WHITE,
            text_size: 17.0,
        })
    }
}
