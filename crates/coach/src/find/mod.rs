//! Finds the cheapest proofs on some marks. Costs are in tenths, on Sudoku Explainer's scale.
//!
//! No cost depends on a position, a digit's name or the order of search. So turning a puzzle or
//! renaming its digits never changes its score.

mod chains;
mod clashes;
mod links;
mod nested;
mod nets;
mod patterns;
mod polish;
mod rounds;
mod scratch;
mod shapes;
mod singles;
mod sweeps;
mod trails;

use sudonet_grid::{CandidateId, Rule, Rules};

use self::clashes::Clashes;
use self::links::{Links, Through};
pub(crate) use self::nested::nested;
pub(crate) use self::polish::{polished, widened, with_same_trail};
pub(crate) use self::singles::{fills_house, single, single_cost};
pub(crate) use self::sweeps::{Sweeps, last_cell};
pub(crate) use self::trails::written;
use crate::board::Board;
use crate::costs;
use crate::proof::{Deduction, Net};

#[derive(Clone, Copy)]
enum Kind {
    Pattern(Rule),
    /// A group whose every live candidate is a rival of the supposed one.
    Seen,
    TwoHouses,
    Wing,
    Chain(Through),
    Net(Through),
    /// A constraint that the supposition breaks at once.
    Required,
    /// A chain with weak links in constraints.
    Clashes,
    /// A net that may go through constraints.
    Trail,
}

/// Each kind of proof beyond singles, with the least that it can cost.
const KINDS: [(Kind, u8); 21] = [
    (Kind::Pattern(Rule::Locked), costs::LOCKED),
    (Kind::Seen, costs::SEEN_GROUP),
    (Kind::Pattern(Rule::NakedPair), costs::NAKED_PAIR),
    (Kind::Pattern(Rule::XWing), costs::X_WING),
    (Kind::Pattern(Rule::HiddenPair), costs::HIDDEN_PAIR),
    (Kind::Required, costs::REQUIRED_DIGIT),
    (Kind::Pattern(Rule::NakedTriple), costs::NAKED_TRIPLE),
    (Kind::Pattern(Rule::Swordfish), costs::SWORDFISH),
    (Kind::Pattern(Rule::HiddenTriple), costs::HIDDEN_TRIPLE),
    (Kind::TwoHouses, costs::SKYSCRAPER),
    (Kind::Wing, costs::XY_WING),
    (Kind::Pattern(Rule::NakedQuad), costs::NAKED_QUAD),
    (Kind::Pattern(Rule::Jellyfish), costs::JELLYFISH),
    (Kind::Pattern(Rule::HiddenQuad), costs::HIDDEN_QUAD),
    (Kind::Chain(Through::OneDigit), costs::X_CHAIN),
    (Kind::Chain(Through::Cells), costs::XY_CHAIN),
    (Kind::Trail, costs::NET_IN_ONE_ROUND),
    (Kind::Chain(Through::Any), costs::AIC),
    (Kind::Clashes, costs::AIC),
    (Kind::Net(Through::OneDigit), costs::ONE_DIGIT_NET),
    (Kind::Net(Through::Any), costs::ANY_NET),
];

/// The cheapest deductions beyond singles that remove a wanted candidate.
///
/// A cost of `enough` or less counts as cheapest: the search then ends with the first kind of proof
/// that has any such. A net removes only its supposition, until it is [`polished`].
///
/// `by_constraints` are the steps that constraints give by themselves. While there are any, only
/// patterns compete with them: a player supposes nothing before each clue is used up.
pub(crate) fn cheapest(
    board: &Board<'_>,
    rules: Rules,
    is_wanted: &dyn Fn(CandidateId) -> bool,
    enough: u8,
    by_constraints: Vec<Deduction>,
) -> Vec<Deduction> {
    let mut kinds = KINDS;
    // Nets find nearly all that the other kinds would. So if they are cheap enough, they go first.
    let are_nets_enough = enough >= costs::ANY_NET;
    if are_nets_enough && by_constraints.is_empty() {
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
    let may_suppose = by_constraints.is_empty();
    for deduction in by_constraints {
        finder.add(deduction);
    }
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
        } else if may_suppose {
            let wanted: Vec<CandidateId> = board.open().filter(|&one| is_wanted(one)).collect();
            finder.refute_all(&wanted, kind, least, is_wanted);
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
            Self::Net(_) | Self::Required | Self::Trail => rules.contains(Rule::Nets),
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

    /// Adds the cheapest proofs of one kind against these candidates. One may stop being wanted on
    /// the way, when time runs out.
    fn refute_all(
        &mut self,
        suppositions: &[CandidateId],
        kind: Kind,
        least: u8,
        is_wanted: &dyn Fn(CandidateId) -> bool,
    ) {
        let board = self.board;
        let has_constraints = !board.cover.constraints().is_empty();
        let still_wanted = suppositions.iter().copied().filter(|&one| is_wanted(one));
        match kind {
            _ if suppositions.is_empty() => {}
            Kind::Required | Kind::Clashes | Kind::Trail if !has_constraints => {}
            Kind::Required | Kind::Trail => {
                let most = if matches!(kind, Kind::Required) {
                    least
                } else {
                    self.most
                };
                for deduction in rounds::soonest(board, suppositions, most, self.enough) {
                    self.add(deduction);
                }
            }
            Kind::Clashes => {
                let clashes = Clashes::new(board);
                let mut links = Links::new(board, Some(&clashes));
                for supposed in still_wanted {
                    let costs = least..=self.most;
                    let chain = chains::shortest(
                        &mut links,
                        supposed,
                        Through::Any,
                        costs,
                        self.is_for_reading(),
                    );
                    if let Some(deduction) = chain.and_then(|chain| clashes.named(chain, board)) {
                        self.add(deduction);
                    }
                }
            }
            _ => {
                for supposed in still_wanted {
                    if let Some(deduction) = self.refute(supposed, kind, least) {
                        self.add(deduction);
                    }
                }
            }
        }
    }

    /// Only scoring settles for less than the cheapest, and nobody reads its chains.
    fn is_for_reading(&self) -> bool {
        self.enough == 0
    }

    /// A proof of one kind that a candidate is false. No proof of that kind costs less than
    /// `least`.
    fn refute(&mut self, supposed: CandidateId, kind: Kind, least: u8) -> Option<Deduction> {
        let board = self.board;
        let is_for_reading = self.is_for_reading();
        let links = self.links.get_or_insert_with(|| Links::new(board, None));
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
                chains::shortest(links, supposed, through, least..=self.most, is_for_reading)
            }
            Kind::Net(through) => nets::smallest(links, supposed, through, least, self.most),
            Kind::Pattern(_) | Kind::Required | Kind::Clashes | Kind::Trail => None,
        }
    }
}
