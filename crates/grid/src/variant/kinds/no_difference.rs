//! Neighbours with no dot do not differ by a set amount. With 1, that is non-consecutive sudoku.

use crate::Shape;
use crate::figure::Instruction;
use crate::variant::check::Solution;
use crate::variant::encoding::Encoding;
use crate::variant::kind::Kind;
use crate::variant::mention::{Mention, Wording};
use crate::variant::setting::Setting;
use crate::variant::tie::{Tie, TieWords};

const NOT_CONSECUTIVE: TieWords = TieWords {
    label: "no-white1",
    title: "Non-consecutive",
    sentence: "{cell} cannot be consecutive with {other} next to it",
};

const NOT_AWAY: TieWords = TieWords {
    label: "no-white{number}",
    title: "No dot",
    sentence: "{cell} cannot be {number} away from {other} without a dot",
};

pub(in crate::variant) struct NoDifference {
    pub(in crate::variant) difference: u8,
}

impl Kind for NoDifference {
    fn name(&self) -> &'static str {
        match self.difference {
            1 => "non-consecutive",
            _ => "kropki",
        }
    }

    fn has_exception(&self, setting: &Setting) -> bool {
        !setting.dots.is_empty()
    }

    /// It lists no cell, but ties each to the one on its right and the one below it.
    fn weight(&self, shape: Shape) -> usize {
        2 * shape.cells()
    }

    fn encode(&self, encoding: &mut Encoding<'_>) {
        let words = match self.difference {
            1 => &NOT_CONSECUTIVE,
            _ => &NOT_AWAY,
        };
        let tie = Tie::new(words).with_number(self.difference);
        for pair in encoding.neighbours_except(&encoding.setting.dots) {
            encoding.tie(pair, tie, |one, other| {
                one.abs_diff(other) != self.difference
            });
        }
    }

    fn holds(&self, solution: &Solution<'_>) -> bool {
        solution.all_pairs_apart(0, 1, |one, other| {
            let difference = solution.at(one).abs_diff(solution.at(other));
            difference != self.difference.into() || solution.has_dot(one, other)
        })
    }

    fn mention(&self, wording: &Wording<'_>) -> Mention {
        match self.difference {
            1 => wording.rule("non-consecutive rule"),
            gap => wording.rule(&format!("rule that a difference of {gap} has a dot")),
        }
    }

    fn instruction(&self, setting: &Setting) -> Instruction {
        let difference = self.difference;
        let exception = setting.exception_for_dots();
        let name = if difference == 1 {
            "Non-consecutive"
        } else {
            "Barred difference"
        };
        let text = format!(
            "Two cells that share a side never hold digits that differ by \
             {difference}{exception}."
        );
        Instruction::new(name, &text)
    }

    fn heading(&self, setting: &Setting) -> String {
        let exception = setting.exception_for_dots();
        match self.difference {
            1 => format!("Non-consecutive: no neighbours differ by 1{exception}"),
            difference => format!("No neighbours differ by {difference}{exception}"),
        }
    }
}
