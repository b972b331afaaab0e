//! A renban line: its cells hold a run of consecutive digits, in any order.

use crate::figure::{Colour, Drawing, Instruction};
use crate::variant::automata::each_once;
use crate::variant::check::Solution;
use crate::variant::encoding::Encoding;
use crate::variant::kind::{Kind, Repeats};
use crate::variant::mention::{Mention, Wording, line_in_words};
use crate::variant::setting::Setting;
use crate::variant::strokes::coloured_line;
use crate::variant::wiring::Wiring;
use crate::{Automaton, Shape, Statement};

const PINK: Colour = Colour::new(0xf3bdf3, 0x6b3570);

/// The extremes of the digits read so far.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Span {
    lowest: u32,
    highest: u32,
}

pub(in crate::variant) struct Renban<'a> {
    pub(in crate::variant) line: &'a [usize],
}

impl Kind for Renban<'_> {
    fn name(&self) -> &'static str {
        "renban"
    }

    fn cells(&self) -> Vec<usize> {
        self.line.to_vec()
    }

    fn repeats(&self) -> Repeats {
        Repeats::NotInARow
    }

    /// No digit repeats on it, just as in a house.
    fn encode(&self, encoding: &mut Encoding<'_>) {
        let label = format!("renban{}", encoding.number);
        let house = line_in_words(encoding.shape(), "renban", self.line);
        encoding.house(&label, &house, &each_once(self.line));
    }

    fn wire(&self, wiring: &mut Wiring<'_>) {
        let cells = each_once(self.line);
        if cells.len() < 2 {
            return;
        }
        let count = cells.len() as u32;
        let side = wiring.shape().side() as u32;
        let subject = line_in_words(wiring.shape(), "renban", self.line);
        let sentence = format!("{subject} holds a run of {count} digits in some order");
        let statement = Statement::new("Renban", subject, sentence);

        // Digits that all differ are a run if they span no more than their count.
        let step = |span: &Span, _place, digit: u32| {
            let lowest = span.lowest.min(digit);
            let highest = span.highest.max(digit);
            let fits = count <= side && highest - lowest < count;
            fits.then_some(Span { lowest, highest })
        };
        let start = Span {
            lowest: side,
            highest: 1,
        };
        let test = |span: &Span| span.highest - span.lowest + 1 == count;
        wiring.add(&cells, Automaton::new(start, step, test), statement);
    }

    fn holds(&self, solution: &Solution<'_>) -> bool {
        let digits = solution.sorted_digits(self.line);
        digits.windows(2).all(|two| two[0] + 1 == two[1])
    }

    fn mention(&self, wording: &Wording<'_>) -> Mention {
        wording.line("renban line", self.line)
    }

    fn instruction(&self, _: &Setting) -> Instruction {
        let text = "The digits on a plain grey line make a run with no gap and no repeat, in any \
                    order, such as 3, 1, 2.";
        Instruction::new("Renban lines", text).told_by_colour()
    }

    fn heading(&self, _setting: &Setting) -> String {
        "Renban lines, each a run of digits in any order".to_owned()
    }

    fn drawing(&self, setting: &Setting) -> Drawing {
        coloured_line(setting.shape, self.line, 24.0, PINK)
    }

    fn needs_words(&self, _shape: Shape) -> bool {
        true
    }
}
