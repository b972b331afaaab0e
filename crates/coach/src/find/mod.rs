//! Finds the cheapest proofs on some marks. Costs are in tenths, on Sudoku Explainer's scale.
//!
//! No cost depends on a position, a digit's name or the order of search. So turning a puzzle or
//! renaming its digits never changes its score.

mod chains;
mod links;
mod nested;
mod nets;
mod patterns;
mod polish;
mod scratch;
mod shapes;
mod singles;

use sudonet_grid::{CandidateId, Rule, Rules};

use self::links::{Links, Through};
pub(crate) use self::nested::{NESTED_COST, nested};
pub(crate) use self::polish::{polished, widened};
pub(crate) use self::singles::{single, single_cost};
use crate::board::Board;
use crate::proof::{Deduction, Net};

/// In a plain grid, no chain or net costs less than this.
pub(crate) const EASIEST_WAVE: u8 = 38;
/// The least that a net through any groups costs.
const ANY_NET_COST: u8 = 82;

#[derive(Clone, Copy)]
enum Kind {
    Pattern(Rule),
    /// A group whose every live candidate is a rival of the supposed one.
    Seen,
    TwoHouses,
    Wing,
    Chain(Through),
    Net(Through),
}

/// Each kind of proof beyond singles, with the least that it can cost.
const KINDS: [(Kind, u8); 18] = [
    (Kind::Pattern(Rule::Locked), 26),
    (Kind::Seen, 29),
    (Kind::Pattern(Rule::NakedPair), 30),
    (Kind::Pattern(Rule::XWing), 32),
    (Kind::Pattern(Rule::HiddenPair), 34),
    (Kind::Pattern(Rule::NakedTriple), 36),
    (Kind::Pattern(Rule::Swordfish), 38),
    (Kind::Pattern(Rule::HiddenTriple), 40),
    (Kind::TwoHouses, 40),
    (Kind::Wing, 42),
    (Kind::Pattern(Rule::NakedQuad), 50),
    (Kind::Pattern(Rule::Jellyfish), 52),
    (Kind::Pattern(Rule::HiddenQuad), 54),
    (Kind::Chain(Through::OneDigit), 65),
    (Kind::Chain(Through::Cells), 66),
    (Kind::Chain(Through::Any), 70),
    (Kind::Net(Through::OneDigit), 75),
    (Kind::Net(Through::Any), ANY_NET_COST),
];

/// The cheapest deductions beyond singles that remove a wanted candidate.
///
/// A cost of `enough` or less counts as cheapest: the search then ends with the first kind of proof
/// that has any such. A net removes only its supposition, until it is [`polished`].
pub(crate) fn cheapest(
    board: &Board<'_>,
    rules: Rules,
    is_wanted: &dyn Fn(CandidateId) -> bool,
    enough: u8,
) -> Vec<Deduction> {
    let mut kinds = KINDS;
    // Nets find nearly all that the other kinds would. So if they are cheap enough, they go first.
    let are_nets_enough = enough >= ANY_NET_COST;
    if are_nets_enough {
        kinds.rotate_right(1);
    }
    let mut finder = Finder {
        board,
        rules,
        enough,
        most: u8::MAX,
        links: None,
        found: Vec::new(),
    };
    for (kind, least) in kinds {
        if least > finder.most || finder.most == enough {
            break;
        }
        if !kind.is_allowed_by(rules) {
            continue;
        }
        if let Kind::Pattern(rule) = kind {
            for pattern in patterns::all(board, rule, least, is_wanted) {
                finder.add(pattern);
            }
            continue;
        }
        for supposed in board.open() {
            if is_wanted(supposed)
                && let Some(deduction) = finder.refute(supposed, kind, least)
            {
                finder.add(deduction);
            }
        }
    }
    finder
        .found
        .retain(|deduction| deduction.cost <= finder.most);
    finder.found
}

impl Kind {
    fn is_allowed_by(self, rules: Rules) -> bool {
        match self {
            Self::Pattern(rule) => rules.contains(rule),
            Self::Net(_) => rules.contains(Rule::Nets),
            _ => rules.contains(Rule::Nets) || rules.contains(Rule::Chains),
        }
    }
}

struct Finder<'a> {
    board: &'a Board<'a>,
    rules: Rules,
    enough: u8,
    /// The highest cost that is still of interest. It falls as cheaper deductions are found.
    most: u8,
    /// Worked out only once a kind of proof needs them.
    links: Option<Links<'a>>,
    found: Vec<Deduction>,
}

impl Finder<'_> {
    fn add(&mut self, deduction: Deduction) {
        self.most = self.most.min(deduction.cost.max(self.enough));
        self.found.push(deduction);
    }

    /// A proof of one kind that a candidate is false. No proof of that kind costs less than
    /// `least`.
    fn refute(&mut self, supposed: CandidateId, kind: Kind, least: u8) -> Option<Deduction> {
        let board = self.board;
        let links = self.links.get_or_insert_with(|| Links::new(board));
        let allows_nets = self.rules.contains(Rule::Nets);
        let is_allowed = |net: &Net| allows_nets || net.rule(board, supposed) == Rule::Chains;
        match kind {
            Kind::Seen => {
                let net = shapes::seen(links, supposed).filter(is_allowed)?;
                Some(net.against(supposed, least))
            }
            Kind::TwoHouses => shapes::two_houses(links, supposed, &is_allowed),
            Kind::Wing => shapes::wing(links, supposed, &is_allowed),
            Kind::Chain(through) => {
                // Only scoring settles for less than the cheapest, and nobody reads its chains.
                let is_for_reading = self.enough == 0;
                chains::shortest(links, supposed, through, least..=self.most, is_for_reading)
            }
            Kind::Net(through) => nets::smallest(links, supposed, through, least, self.most),
            Kind::Pattern(_) => None,
        }
    }
}
