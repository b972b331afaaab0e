//! A zipper line: each two cells that are as far from its middle have the same sum. If a cell is
//! in the middle, its digit is that sum.

use crate::figure::{Colour, Drawing, Element, Instruction, Point};
use crate::variant::check::Solution;
use crate::variant::kind::{Kind, Repeats};
use crate::variant::mention::{Mention, Wording, line_in_words};
use crate::variant::setting::Setting;
use crate::variant::wiring::Wiring;
use crate::{Automaton, Shape, Statement};

const LAVENDER: Colour = Colour::new(0xcdbdf5, 0x4f4288);

#[derive(Clone, PartialEq, Eq, Hash)]
struct Pairing {
    /// What each pair adds up to.
    sum: u32,
    /// The digit that completes this pair, or 0 between pairs.
    owed: u32,
}

pub(in crate::variant) struct Zipper<'a> {
    pub(in crate::variant) line: &'a [usize],
}

impl Kind for Zipper<'_> {
    fn name(&self) -> &'static str {
        "zipper"
    }

    fn cells(&self) -> Vec<usize> {
        self.line.to_vec()
    }

    fn repeats(&self) -> Repeats {
        Repeats::NotInARow
    }

    fn wire(&self, wiring: &mut Wiring<'_>) {
        if self.line.len() < 3 {
            return;
        }
        let shape = wiring.shape();
        let subject = line_in_words(shape, "zipper", self.line);
        let pairs = self.line.len() / 2;
        let middle = &self.line[pairs..self.line.len() - pairs];
        let sentence = match *middle {
            [cell] => format!(
                "each pair on {subject} adds up to its middle, {}",
                shape.cell_name(cell)
            ),
            _ => format!("each pair on {subject} has the same sum"),
        };
        let statement = Statement::new("Zipper", subject, sentence);

        // It reads from the middle outward, a pair at a time. The middle cell or pair sets the sum.
        let mut cells = middle.to_vec();
        for place in (0..pairs).rev() {
            cells.push(self.line[place]);
            cells.push(self.line[self.line.len() - 1 - place]);
        }
        let setters = if middle.is_empty() { 2 } else { 1 };
        let step = |&Pairing { sum, owed }: &Pairing, place, digit: u32| {
            if place < setters {
                Some(Pairing {
                    sum: sum + digit,
                    owed: 0,
                })
            } else if owed == 0 {
                let owed = sum.checked_sub(digit)?;
                (owed > 0).then_some(Pairing { sum, owed })
            } else {
                (digit == owed).then_some(Pairing { sum, owed: 0 })
            }
        };
        let start = Pairing { sum: 0, owed: 0 };
        wiring.add(&cells, Automaton::new(start, step, |_| true), statement);
    }

    fn holds(&self, solution: &Solution<'_>) -> bool {
        let mut sums = Vec::new();
        let mut rest = self.line;
        while let [first, inner @ .., last] = rest {
            sums.push(solution.at(*first) + solution.at(*last));
            rest = inner;
        }
        if let [middle] = rest {
            sums.push(solution.at(*middle));
        }
        sums.windows(2).all(|two| two[0] == two[1])
    }

    fn mention(&self, wording: &Wording<'_>) -> Mention {
        wording.line("zipper line", self.line)
    }

    fn instruction(&self, _: &Setting) -> Instruction {
        let text = "On a plain grey line, each two digits equally far from its middle add up to \
                    the same sum. If a cell is at the middle, its digit is that sum.";
        Instruction::new("Zipper lines", text).told_by_colour()
    }

    fn heading(&self, _setting: &Setting) -> String {
        "Zipper lines, with one sum for all pairs about the middle".to_owned()
    }

    fn drawing(&self, setting: &Setting) -> Drawing {
        let shape = setting.shape;
        let mut elements = vec![Element::line_through(
            shape.side(),
            self.line,
            15.0,
            LAVENDER,
        )];
        if self.line.len() % 2 == 1 {
            elements.push(Element::Dot {
                centre: Point::centre(shape.side(), self.line[self.line.len() / 2]),
                radius: 22.0,
                fill: LAVENDER,
                rim: None,
            });
        }
        Drawing::Elements(elements)
    }

    fn needs_words(&self, _shape: Shape) -> bool {
        true
    }
}
