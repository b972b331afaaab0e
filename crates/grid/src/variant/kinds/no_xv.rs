//! Neighbours with no X or V add up to neither 10 nor 5.

use crate::figure::Instruction;
use crate::variant::check::Solution;
use crate::variant::encoding::Encoding;
use crate::variant::kind::Kind;
use crate::variant::mention::{Mention, Wording};
use crate::variant::setting::Setting;
use crate::variant::tie::{Tie, TieWords};

const NO_LETTER: TieWords = TieWords {
    label: "no-xv",
    title: "No X or V",
    sentence: "{cell} cannot make 5 or 10 with {other} without a V or an X",
};

pub(in crate::variant) struct NoXv;

impl Kind for NoXv {
    fn name(&self) -> &'static str {
        "xv"
    }

    fn has_exception(&self, setting: &Setting) -> bool {
        !setting.letters.is_empty()
    }

    fn encode(&self, encoding: &mut Encoding<'_>) {
        let tie = Tie::new(&NO_LETTER);
        for pair in encoding.neighbours_except(&encoding.setting.letters) {
            encoding.tie(pair, tie, |one, other| ![5, 10].contains(&(one + other)));
        }
    }

    fn holds(&self, solution: &Solution<'_>) -> bool {
        solution.all_pairs_apart(0, 1, |one, other| {
            let sum = solution.at(one) + solution.at(other);
            (sum != 5 && sum != 10) || solution.has_letter(one, other)
        })
    }

    fn mention(&self, wording: &Wording<'_>) -> Mention {
        wording.rule("rule that all Xs and Vs are given")
    }

    fn instruction(&self, _: &Setting) -> Instruction {
        let text = "Two cells that share a side never add up to 5 or 10, unless an X or a V is \
                    between them.";
        Instruction::new("Barred sums", text)
    }

    fn heading(&self, _setting: &Setting) -> String {
        "No neighbours add up to 5 or 10, except across an X or a V".to_owned()
    }
}
