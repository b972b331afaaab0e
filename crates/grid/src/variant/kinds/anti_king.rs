//! Anti-king: cells that touch at a corner differ.

use crate::figure::Instruction;
use crate::variant::check::Solution;
use crate::variant::encoding::{Encoding, Step};
use crate::variant::kind::Kind;
use crate::variant::mention::{Mention, Wording};
use crate::variant::setting::Setting;
use crate::variant::tie::{Tie, TieWords};

const APART: TieWords = TieWords {
    label: "king",
    title: "Anti-king",
    sentence: "{cell} is a king's move from {other}",
};

/// The diagonal moves that go down the grid. A straight move stays in a row or a column, where
/// digits differ anyway.
const MOVES: [Step; 2] = [
    Step {
        down: 1,
        across: -1,
    },
    Step { down: 1, across: 1 },
];

pub(in crate::variant) struct AntiKing;

impl Kind for AntiKing {
    fn name(&self) -> &'static str {
        "anti-king"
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
        solution.all_pairs_apart(1, 1, |one, other| solution.at(one) != solution.at(other))
    }

    fn mention(&self, wording: &Wording<'_>) -> Mention {
        wording.rule("anti-king rule")
    }

    fn instruction(&self, _: &Setting) -> Instruction {
        let text = "Two cells that touch, even at a corner, never hold the same digit.";
        Instruction::new("Anti-king", text)
    }

    fn heading(&self, _setting: &Setting) -> String {
        "Anti-king: cells that touch differ".to_owned()
    }
}
