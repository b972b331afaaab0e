//! Finds the cheapest proofs on some marks. Costs are in tenths, on Sudoku Explainer's scale.
//!
//! No cost depends on a position, a digit's name or the order of search, so no symmetry changes a score.

mod chains;
mod links;
mod nested;
mod nets;
mod patterns;
mod shapes;

use sudonet_grid::{CandidateId, GroupId, Rule, Rules};

use self::links::{Links, Through};
pub(crate) use self::nested::nested;
use crate::Technique;
use crate::board::Board;
use crate::proof::{Deduction, Net, Proof};
use crate::technique::Run;

pub(crate) const NESTED_COST: u8 = 105;
/// No proof that needs a wave costs less, in a plain grid.
pub(crate) const EASIEST_WAVE: u8 = 38;
/// What a single costs if it is one of a cage's own candidates.
const CAGE_COST: u8 = 24;

#[derive(Clone, Copy)]
enum Kind {
    Pattern(Rule),
    /// A group that a candidate sees the whole of.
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
    (Kind::Net(Through::Any), 82),
];

pub(crate) fn single(board: &Board<'_>, group: GroupId, placed: CandidateId) -> Deduction {
    let technique = Technique::Rule(board.cover.single_in(group));
    Deduction {
        placed: Some(placed),
        removed: Vec::new(),
        proof: Proof::Single(group),
        technique,
        cost: single_cost(board, group, placed),
    }
}

pub(crate) fn single_cost(board: &Board<'_>, group: GroupId, placed: CandidateId) -> u8 {
    match board.house(group) {
        Some((_, Run::Area)) => 12,
        Some(_) => 15,
        None if board.is_helper(placed) => CAGE_COST,
        None => 23,
    }
}

/// Deductions beyond singles against the candidates that are `wanted`: the cheapest, or else all that the first
/// kind to have any has for no more than `enough`. A net removes only its supposition, until it is [`polished`].
pub(crate) fn cheapest(
    board: &Board<'_>,
    rules: Rules,
    wanted: &dyn Fn(CandidateId) -> bool,
    enough: u8,
) -> Vec<Deduction> {
    let (mut found, mut most, mut links) = (Vec::<Deduction>::new(), u8::MAX, None);
    // Where nets are cheap enough, they find nearly all that the other kinds would.
    let mut kinds = KINDS;
    kinds.rotate_right(usize::from(enough >= KINDS[KINDS.len() - 1].1));
    for (kind, least) in kinds {
        if least > most || most == enough {
            break;
        }
        if let Kind::Pattern(rule) = kind {
            if rules.contains(rule) {
                found.extend(patterns::all(board, rule, least, wanted));
            }
        } else if rules.contains(Rule::Nets)
            || (rules.contains(Rule::Chains) && !matches!(kind, Kind::Net(_)))
        {
            let links = links.get_or_insert_with(|| Links::new(board));
            for supposed in board.open().filter(|&candidate| wanted(candidate)) {
                let is_allowed = |net: &Net| {
                    rules.contains(Rule::Nets) || net.rule(board, supposed) == Rule::Chains
                };
                let proved = match kind {
                    Kind::Seen => shapes::seen(links, supposed).map(|net| (least, net)),
                    Kind::TwoHouses => shapes::two_houses(links, supposed, &is_allowed),
                    Kind::Wing => shapes::wing(links, supposed, &is_allowed),
                    Kind::Chain(through) => {
                        chains::shortest(links, supposed, through, least..=most, enough == 0)
                    }
                    Kind::Net(through) => nets::smallest(links, supposed, through, least, most),
                    Kind::Pattern(_) => None,
                };
                if let Some((cost, net)) =
                    proved.filter(|(_, net)| !matches!(kind, Kind::Seen) || is_allowed(net))
                {
                    most = most.min(cost.max(enough));
                    found.push(net.against(supposed, cost));
                }
            }
        }
        most = found
            .iter()
            .map(|deduction| deduction.cost.max(enough))
            .fold(most, u8::min);
    }
    found.retain(|deduction| deduction.cost <= most);
    found
}

/// Shortens a net, names it, and lets it remove all that it can of those `wanted`.
pub(crate) fn polished(
    mut deduction: Deduction,
    board: &Board<'_>,
    wanted: &dyn Fn(CandidateId) -> bool,
) -> Deduction {
    if let (Proof::Net(net), Some(&supposed)) = (&mut deduction.proof, deduction.removed.first()) {
        // A chain could often be cut short by its own earlier links, but a player reads it more easily whole.
        if net.rule(board, supposed) != Rule::Chains || !net.is_simple(board) {
            net.shorten(board, supposed);
        }
        deduction.technique = Technique::of(net, supposed, board);
    }
    widened(deduction, board, wanted)
}

/// Makes a deduction remove all that its proof does on these marks, of those `wanted`.
pub(crate) fn widened(
    mut deduction: Deduction,
    board: &Board<'_>,
    wanted: &dyn Fn(CandidateId) -> bool,
) -> Deduction {
    deduction.removed.retain(|&removed| board.is_open(removed));
    match (&deduction.proof, deduction.removed.first()) {
        (Proof::Net(net), Some(&supposed)) => deduction.removed = net.reach(board, supposed),
        (Proof::Pattern { bases, hosts }, _) => {
            deduction.removed = patterns::outsiders(board, bases, hosts)
        }
        _ => {}
    }
    deduction.removed.retain(|&removed| wanted(removed));
    deduction
}

/// What length adds to a cost: a tenth for each of 4, 6, 8, 12, 16, 24 and so on that it passes.
fn for_length(nodes: u32) -> u8 {
    (1..16)
        .flat_map(|power| [2 << power, 3 << power])
        .take_while(|&mark| nodes > mark)
        .count() as u8
}
