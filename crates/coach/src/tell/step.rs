//! Makes the step that a player reads from the deductions that are taken together.

use std::collections::BTreeSet;

use sudonet_grid::{CandidateId, GroupId, Meaning, Reason, Rule, list};
use sudonet_steps::{Line, Source, Step, Technique};

use super::{chain, phrases, tree};
use crate::board::Board;
use crate::proof::{Deduction, Net, Proof};
use crate::topic::Topic;

/// A step about two tied cells lists the other cell's digits only if there are no more than this.
const MOST_DIGITS: usize = 4;

/// `board` has the marks before the deductions, and `after` has those after them. The first
/// deduction gives the step its name and its words.
pub(super) fn tell(together: &[Deduction], board: &Board<'_>, after: &Board<'_>) -> Step {
    let first = &together[0];
    let layout = board.layout;
    let is_mark = |&candidate: &CandidateId| !board.is_helper(candidate);
    let losers = losers(together, board, after);

    let mut step = Step::new(Source::Coach, first.rule(board), first.technique);
    step.placed = first.placed.filter(is_mark);
    step.removed = losers.iter().copied().filter(is_mark).collect();
    step.bases = bases(&first.proof);
    let members = step.bases.iter().flat_map(|&group| board.open_in(group));
    step.evidence = members.filter(is_mark).collect();
    let mut place = phrases::place(&step.bases, board);
    if matches!(
        first.technique,
        Technique::ForcingNet | Technique::NestedNet
    ) {
        if let Some((cell, _)) = layout.locate(first.removed[0]) {
            place = layout.cell(cell);
        }
        place = format!("starting from {place}");
    }
    step.place = Some(place);

    match &first.proof {
        &Proof::Single(group) => {
            if let Some(placed) = first.placed {
                tell_single(&mut step, group, placed, board);
            }
        }
        Proof::Pattern { bases, hosts } => {
            if let Some(rule) = step.rule {
                step.title = layout.title(Reason::Rule(rule), bases, hosts);
            }
            step.hosts.clone_from(hosts);
            let reason = pattern_reason(&step, first.topic(board), &losers, board);
            step.text = format!("{reason}. {}", removes(&losers, board));
        }
        Proof::Net(net) => tell_net(&mut step, net, &first.removed, board),
        Proof::Nested(inner, emptied) => {
            let supposed = first.removed[0];
            let summary = tree::folded(inner, supposed, *emptied, board);
            step.text = format!("{summary} {}", removes(&first.removed, board));
            step.lines = tree::unfolded(inner, supposed, *emptied, board);
            step.evidence.clear();
        }
        Proof::Guess(group, trials) => {
            let chosen = match first.placed {
                Some(placed) => layout.claim(placed, true),
                None => layout.claim(first.removed[0], false),
            };
            let others = group.map_or(0, |group| board.open_in(group).count() - 1);
            let alternatives = phrases::alternatives(trials, others, board);
            step.text = format!("no rule makes progress, so try that {chosen}.{alternatives}");
        }
    }
    step
}

/// Every candidate that the deductions rule out, each once.
fn losers(together: &[Deduction], before: &Board<'_>, after: &Board<'_>) -> Vec<CandidateId> {
    let mut losers = Vec::new();
    for deduction in together {
        losers.extend(&deduction.removed);
        if let Some(placed) = deduction.placed {
            losers.extend(before.rivals(placed));
        }
    }
    losers.retain(|&loser| before.is_open(loser) && !after.marks.is_live(loser));
    losers.sort_unstable();
    losers.dedup();
    losers
}

/// The groups that a proof reasons from.
fn bases(proof: &Proof) -> Vec<GroupId> {
    match proof {
        Proof::Single(group) | Proof::Nested(_, group) | Proof::Guess(Some(group), _) => {
            vec![*group]
        }
        Proof::Pattern { bases, .. } => bases.clone(),
        Proof::Net(net) => net.groups().collect(),
        Proof::Guess(None, _) => Vec::new(),
    }
}

fn tell_single(step: &mut Step, group: GroupId, placed: CandidateId, board: &Board<'_>) {
    let layout = board.layout;
    step.title = layout.title(Reason::Rule(board.cover.single_in(group)), &[group], &[]);
    step.text = format!("{}.", phrases::single(group, placed, board));

    let short = phrases::short(placed, board);
    step.brief = Some(match layout.meaning(group) {
        Meaning::Cell(_) => short,
        _ => format!("{short} ({})", phrases::place(&[group], board)),
    });

    if layout.variant().is_some() {
        let placed_so_far: Vec<_> = board.marks.with(Some(true)).collect();
        let mut others = board.cover.members(group).to_vec();
        others.retain(|&member| member != placed);
        let notes = phrases::ties(&placed_so_far, &others, board);
        step.lines = notes.into_iter().map(Line::note).collect();
    }
}

/// Why the step's pattern rules out its losers.
fn pattern_reason(
    step: &Step,
    topic: Option<Topic>,
    losers: &[CandidateId],
    board: &Board<'_>,
) -> String {
    let layout = board.layout;
    if let Some(Topic::Tie { cell, tie, other }) = topic {
        let cell = layout.cell(cell);
        let other = layout.cell(other);
        let left: Vec<_> = board.open_in(step.bases[0]).collect();
        let limit = if left.len() <= MOST_DIGITS {
            format!("{other} can only be {}", digits(&left, board))
        } else {
            format!(
                "no digit left in {other} goes with {}",
                digits(losers, board)
            )
        };
        return format!("{}, and {limit}", tie.between(&cell, &other));
    }
    layout.pattern(&step.bases, &step.hosts)
}

fn tell_net(step: &mut Step, net: &Net, removed: &[CandidateId], board: &Board<'_>) {
    let words = match chain::tell(net, step.technique, removed, board) {
        Some(words) => words,
        None => tree::tell(net, removed, board),
    };
    step.text = format!("{} {}", words.text, removes(removed, board));
    step.eureka = words.eureka;
    step.lines = words.lines;
    step.arrows = words.arrows;
    step.arrows
        .retain(|arrow| !board.is_helper(arrow.from) && !board.is_helper(arrow.to));

    // These two are called "grouped" when one of their houses has more than two places.
    let can_be_grouped = matches!(
        step.technique,
        Technique::TwoStringKite | Technique::TurbotFish
    );
    if can_be_grouped && step.rule == Some(Rule::Nets) {
        step.title = format!("Grouped {}", step.title.to_lowercase());
    }
}

/// The sentence that ends a step, such as `Removes 5 from r1c2.`
fn removes(removed: &[CandidateId], board: &Board<'_>) -> String {
    let removals = board.layout.removals(removed);
    match removed.first() {
        // It removes only candidates that have no pencil mark.
        Some(&first) if removals.is_empty() => format!("So {}.", board.layout.claim(first, false)),
        _ => format!("Removes {removals}."),
    }
}

/// Such as `1, 4 or 7`.
fn digits(marks: &[CandidateId], board: &Board<'_>) -> String {
    let digits: BTreeSet<u8> = marks.iter().filter_map(|&mark| board.digit(mark)).collect();
    let names: Vec<_> = digits
        .into_iter()
        .map(|digit| board.layout.digit(digit))
        .collect();
    list(&names, "or")
}
