//! Of neighbours with no dot, neither is a set multiple of the other.

use crate::Shape;
use crate::figure::Instruction;
use crate::variant::check::Solution;
use crate::variant::encoding::Encoding;
use crate::variant::kind::Kind;
use crate::variant::mention::{Mention, Wording};
use crate::variant::setting::Setting;
use crate::variant::tie::{Tie, TieWords};

const NOT_DOUBLE: TieWords = TieWords {
    label: "no-black{number}",
    title: "No dot",
    sentence: "{cell} cannot be double or half {other} without a dot",
};

const NOT_IN_RATIO: TieWords = TieWords {
    sentence: "{cell} cannot be in a ratio of {number} with {other} without a dot",
    ..NOT_DOUBLE
};

pub(in crate::variant) struct NoRatio {
    pub(in crate::variant) ratio: u8,
}

impl Kind for NoRatio {
    fn name(&self) -> &'static str {
        "kropki"
    }

    fn has_exception(&self, setting: &Setting) -> bool {
        !setting.dots.is_empty()
    }

    /// It lists no cell, but ties each to the one on its right and the one below it.
    fn weight(&self, shape: Shape) -> usize {
        2 * shape.cells()
    }

    fn encode(&self, encoding: &mut Encoding<'_>) {
        let words = match self.ratio {
            2 => &NOT_DOUBLE,
            _ => &NOT_IN_RATIO,
        };
        let tie = Tie::new(words).with_number(self.ratio);
        for pair in encoding.neighbours_except(&encoding.setting.dots) {
            encoding.tie(pair, tie, |one, other| {
                one.min(other).checked_mul(self.ratio) != Some(one.max(other))
            });
        }
    }

    fn holds(&self, solution: &Solution<'_>) -> bool {
        let ratio = u32::from(self.ratio);
        let is_multiple = |high, low| solution.at(high) == solution.at(low) * ratio;
        solution.all_pairs_apart(0, 1, |one, other| {
            let is_in_ratio = is_multiple(one, other) || is_multiple(other, one);
            !is_in_ratio || solution.has_dot(one, other)
        })
    }

    fn mention(&self, wording: &Wording<'_>) -> Mention {
        wording.rule(&format!("rule that a ratio of {} has a dot", self.ratio))
    }

    fn instruction(&self, setting: &Setting) -> Instruction {
        let ratio = self.ratio;
        let exception = setting.exception_for_dots();
        let text = format!(
            "Of two cells that share a side, neither holds {ratio} times the digit of the \
             other{exception}."
        );
        Instruction::new("Barred ratio", &text)
    }

    fn heading(&self, setting: &Setting) -> String {
        let exception = setting.exception_for_dots();
        format!("No neighbours are in a ratio of {}{exception}", self.ratio)
    }
}
