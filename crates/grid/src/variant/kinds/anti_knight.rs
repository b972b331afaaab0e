//! Anti-knight: cells a knight's move apart differ.

use crate::figure::Instruction;
use crate::variant::check::Solution;
use crate::variant::encoding::{Encoding, Step};
use crate::variant::kind::Kind;
use crate::variant::mention::{Mention, Wording};
use crate::variant::setting::Setting;
use crate::variant::tie::{Tie, TieWords};

const APART: TieWords = TieWords {
    label: "knight",
    title: "Anti-knight",
    sentence: "{cell} is a knight's move from {other}",
};

/// The moves that go down the grid. The other four are these, from their far ends.
const MOVES: [Step; 4] = [
    Step {
        down: 1,
        across: -2,
    },
    Step { down: 1, across: 2 },
    Step {
        down: 2,
        across: -1,
    },
    Step { down: 2, across: 1 },
];

pub(in crate::variant) struct AntiKnight;

impl Kind for AntiKnight {
    fn name(&self) -> &'static str {
        "anti-knight"
    }

    fn encode(&self, encoding: &mut Encoding<'_>) {
        for pair in encoding.pairs_across_regions(&MOVES) {
            encoding.tie(pair, Tie::new(&APART), |one, other| one != other);
        }
    }

    fn treats_digits_alike(&self) -> bool {
        true
    }

    fn holds(&self, solution: &Solution<'_>) -> bool {
        solution.all_pairs_apart(1, 2, |one, other| solution.at(one) != solution.at(other))
    }

    fn mention(&self, wording: &Wording<'_>) -> Mention {
        wording.rule("anti-knight rule")
    }

    fn instruction(&self, _: &Setting) -> Instruction {
        let text = "Two cells a chess knight's move apart (two steps one way, then one step \
                    sideways) never hold the same digit.";
        Instruction::new("Anti-knight", text)
    }

    fn heading(&self, _setting: &Setting) -> String {
        "Anti-knight: cells a knight's move apart differ".to_owned()
    }
}
