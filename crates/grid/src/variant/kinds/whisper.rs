//! A whisper: neighbours on the line differ by at least its gap.

use crate::figure::{Colour, Drawing, Element, Instruction};
use crate::variant::check::Solution;
use crate::variant::kind::{Kind, Repeats};
use crate::variant::mention::{Mention, Wording, line_in_words};
use crate::variant::setting::Setting;
use crate::variant::wiring::Wiring;
use crate::{Automaton, Shape, Statement};

const GREEN: Colour = Colour::new(0xa3e6a8, 0x235c35);

pub(in crate::variant) struct Whisper<'a> {
    pub(in crate::variant) line: &'a [usize],
    pub(in crate::variant) gap: u8,
}

impl Whisper<'_> {
    /// Whether its gap is the one that a green line means: half the side, rounded up.
    fn is_usual(&self, shape: Shape) -> bool {
        usize::from(self.gap) == shape.side().div_ceil(2)
    }
}

impl Kind for Whisper<'_> {
    fn name(&self) -> &'static str {
        "whispers"
    }

    fn cells(&self) -> Vec<usize> {
        self.line.to_vec()
    }

    fn repeats(&self) -> Repeats {
        Repeats::NotInARow
    }

    fn wire(&self, wiring: &mut Wiring<'_>) {
        let subject = line_in_words(wiring.shape(), "whisper", self.line);
        let gap = u32::from(self.gap);
        let sentence = format!("neighbours on {subject} differ by at least {gap}");
        let far_apart = Automaton::neighbours(|digit, next| digit.abs_diff(next) >= gap);
        wiring.add(
            self.line,
            far_apart,
            Statement::new("Whisper", subject, sentence),
        );
    }

    fn holds(&self, solution: &Solution<'_>) -> bool {
        let gap_of = |two: &[usize]| solution.at(two[0]).abs_diff(solution.at(two[1]));
        self.line
            .windows(2)
            .all(|two| gap_of(two) >= self.gap.into())
    }

    fn mention(&self, wording: &Wording<'_>) -> Mention {
        wording.line("whisper line", self.line)
    }

    fn instruction(&self, _: &Setting) -> Instruction {
        let gap = self.gap;
        let text = format!(
            "Two digits that follow each other on a plain grey line differ by at least {gap}."
        );
        Instruction::new("Whispers", &text).told_by_colour()
    }

    fn heading(&self, setting: &Setting) -> String {
        if self.is_usual(setting.shape) {
            "Whispers".to_owned()
        } else {
            format!("Whispers of at least {}", self.gap)
        }
    }

    fn drawing(&self, setting: &Setting) -> Drawing {
        let line = Element::line_through(setting.shape.side(), self.line, 20.0, GREEN);
        Drawing::Elements(vec![line])
    }

    fn needs_words(&self, shape: Shape) -> bool {
        !self.is_usual(shape)
    }
}
