//! An odd cell or an even cell.

use crate::figure::{Colour, Drawing, Element, Instruction, Point};
use crate::variant::check::Solution;
use crate::variant::kind::Kind;
use crate::variant::mention::{Mention, Wording};
use crate::variant::setting::Setting;
use crate::variant::wiring::Wiring;
use crate::{Automaton, Statement};

pub(in crate::variant) struct Parity {
    cell: usize,
    is_odd: bool,
}

impl Parity {
    pub(in crate::variant) fn odd(cell: usize) -> Self {
        Self { cell, is_odd: true }
    }

    pub(in crate::variant) fn even(cell: usize) -> Self {
        Self {
            cell,
            is_odd: false,
        }
    }
}

impl Kind for Parity {
    fn name(&self) -> &'static str {
        "odd-even"
    }

    fn cells(&self) -> Vec<usize> {
        vec![self.cell]
    }

    fn wire(&self, wiring: &mut Wiring<'_>) {
        let cell = wiring.shape().cell_name(self.cell);
        let [title, parity] = if self.is_odd {
            ["Odd", "odd"]
        } else {
            ["Even", "even"]
        };
        let subject = format!("the {parity} cell {cell}");
        let sentence = format!("{cell} is marked {parity}");
        let remainder = u32::from(self.is_odd);
        let fits = Automaton::new(
            (),
            |_, _, digit| (digit % 2 == remainder).then_some(()),
            |_| true,
        );
        wiring.add(&[self.cell], fits, Statement::new(title, subject, sentence));
    }

    fn holds(&self, solution: &Solution<'_>) -> bool {
        let is_odd = solution.at(self.cell) % 2 == 1;
        is_odd == self.is_odd
    }

    fn mention(&self, wording: &Wording<'_>) -> Mention {
        if self.is_odd {
            wording.area("odd circle", &[self.cell])
        } else {
            wording.area("even square", &[self.cell])
        }
    }

    fn instruction(&self, _: &Setting) -> Instruction {
        if self.is_odd {
            Instruction::new("Odd", "A cell with a grey disc holds an odd digit.")
        } else {
            Instruction::new(
                "Even",
                "A cell with a small grey square holds an even digit.",
            )
        }
    }

    fn heading(&self, _setting: &Setting) -> String {
        let heading = if self.is_odd { "Odd" } else { "Even" };
        heading.to_owned()
    }

    /// A disc for odd, and a square for even.
    fn drawing(&self, setting: &Setting) -> Drawing {
        let element = if self.is_odd {
            Element::Dot {
                centre: Point::centre(setting.shape.side(), self.cell),
                radius: 40.0,
                fill: Colour::GREY,
                rim: None,
            }
        } else {
            Element::Shading {
                cells: vec![self.cell],
                inset: 11.0,
                colour: Colour::GREY,
            }
        };
        Drawing::Elements(vec![element])
    }
}
