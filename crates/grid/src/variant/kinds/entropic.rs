//! An entropic line: any three cells in a row on it hold a low, a middle and a high digit.

use crate::figure::{Colour, Drawing, Instruction};
use crate::variant::automata::three_classes;
use crate::variant::check::Solution;
use crate::variant::kind::{Kind, Repeats};
use crate::variant::mention::{Mention, Wording, line_in_words};
use crate::variant::setting::Setting;
use crate::variant::strokes::coloured_line;
use crate::variant::wiring::Wiring;
use crate::{Shape, Statement};

const PEACH: Colour = Colour::new(0xffccaa, 0x7a4a2b);

pub(in crate::variant) struct Entropic<'a> {
    pub(in crate::variant) line: &'a [usize],
}

impl Kind for Entropic<'_> {
    fn name(&self) -> &'static str {
        "entropic-line"
    }

    fn cells(&self) -> Vec<usize> {
        self.line.to_vec()
    }

    fn repeats(&self) -> Repeats {
        Repeats::NotInARow
    }

    fn wire(&self, wiring: &mut Wiring<'_>) {
        let low = low_digits(wiring.shape());
        let first_high = wiring.shape().side() as u32 + 1 - low;
        let subject = line_in_words(wiring.shape(), "entropic line", self.line);
        let sentence = format!(
            "any three cells in a row on {subject} hold {}",
            classes_in_words(wiring.shape())
        );
        let statement = Statement::new("Entropic line", subject, sentence);
        let class_of = move |digit| u32::from(digit > low) + u32::from(digit >= first_high);
        wiring.add(self.line, three_classes(class_of), statement);
    }

    fn holds(&self, solution: &Solution<'_>) -> bool {
        // One digit left over from three equal classes goes to the middle. Two go to the ends.
        let third = solution.side() / 3;
        let sizes = match solution.side() % 3 {
            0 => [third, third, third],
            1 => [third, third + 1, third],
            _ => [third + 1, third, third + 1],
        };
        let mut classes = Vec::new();
        for (class, size) in ["low", "middle", "high"].into_iter().zip(sizes) {
            classes.extend(std::iter::repeat_n(class, size));
        }
        let class_of = |digit: u32| classes[digit as usize - 1];
        solution.all_within_three(self.line, |one, other| class_of(one) != class_of(other))
    }

    fn mention(&self, wording: &Wording<'_>) -> Mention {
        wording.line("entropic line", self.line)
    }

    fn instruction(&self, setting: &Setting) -> Instruction {
        let low = low_digits(setting.shape);
        let first_high = setting.shape.side() as u32 + 1 - low;
        let text = format!(
            "Of any three cells that follow each other on a plain grey line, no two hold digits \
             of the same class. The classes are low (up to {low}), high (from {first_high}) and \
             middle."
        );
        Instruction::new("Entropic lines", &text).told_by_colour()
    }

    fn heading(&self, setting: &Setting) -> String {
        let classes = classes_in_words(setting.shape);
        format!("Entropic lines, with {classes} in any three cells in a row")
    }

    fn drawing(&self, setting: &Setting) -> Drawing {
        coloured_line(setting.shape, self.line, 18.0, PEACH)
    }

    fn needs_words(&self, _shape: Shape) -> bool {
        true
    }
}

/// How many digits are low. As many are high.
fn low_digits(shape: Shape) -> u32 {
    (shape.side() as u32 + 1) / 3
}

/// Such as `a low (1-3), a middle (4-6) and a high digit (7-9)`.
fn classes_in_words(shape: Shape) -> String {
    let side = shape.side() as u8;
    let count = low_digits(shape) as u8;
    let span = |first, last| {
        if first == last {
            Shape::symbol(first).to_string()
        } else {
            format!("{}-{}", Shape::symbol(first), Shape::symbol(last))
        }
    };
    let low = span(1, count);
    let middle = span(count + 1, side - count);
    let high = span(side - count + 1, side);
    format!("a low ({low}), a middle ({middle}) and a high digit ({high})")
}
