//! Makes the step that a player reads from the deductions that are taken together.

use std::collections::BTreeSet;

use sudonet_grid::{CandidateId, GroupId, Meaning, Reason, Rule, list};
use sudonet_steps::{Source, Step, Technique};

use super::phrases::{self, NetWords, removes};
use super::{chain, constraint, nested, notes, tree};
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

    let losers = losers(together, board, after);

    let mut step = Step::new(Source::Coach, first.rule(board), first.technique);
    step.placed = together.iter().find_map(|deduction| deduction.placed);
    step.removed.clone_from(&losers);
    step.bases = bases(&first.proof);
    for &group in &step.bases {
        // In a longer proof, a constraint is only the way from one candidate to the next.
        if step.bases.len() == 1 || board.cover.diagram(group).is_none() {
            step.evidence.extend(board.open_in(group));
        }
    }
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
        &Proof::Constraint(group) => constraint::tell(&mut step, group, &first.removed, board),
        Proof::Pattern { bases, hosts } => {
            if let Some(rule) = step.rule {
                step.title = layout.title(Reason::Rule(rule), bases, hosts);
            }
            step.hosts.clone_from(hosts);
            let reason = pattern_reason(&step, first.topic(board), &losers, board);
            step.text = format!("{reason}. {}", removes(&losers, board));
        }
        Proof::Net(net) => tell_net(&mut step, net, &first.removed, board),
        Proof::Chain(chain) => {
            let words = chain::tell_through(chain, first.removed[0], board);
            take_words(&mut step, words, &first.removed, board);
        }
        Proof::Trail(trail) if first.technique == Technique::RequiredDigit => {
            constraint::tell_required(&mut step, trail.end, together, board);
        }
        Proof::Trail(trail) => {
            let words = tree::of_trail(trail, &first.removed, board);
            take_words(&mut step, words, &first.removed, board);
        }
        // The checker has refused it already.
        Proof::Pending => {}
        Proof::Nested(trail) => {
            let supposed = first.removed[0];
            let summary = nested::folded(trail, supposed, board);
            step.text = format!("{summary} {}", removes(&first.removed, board));
            step.lines = nested::unfolded(trail, supposed, board);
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
        Proof::Single(group) | Proof::Constraint(group) | Proof::Guess(Some(group), _) => {
            vec![*group]
        }
        Proof::Pattern { bases, .. } => bases.clone(),
        Proof::Net(net) => net.groups().collect(),
        Proof::Chain(chain) => once_each(chain.groups.iter().copied().chain(chain.constraints())),
        Proof::Trail(trail) => {
            let groups = trail.steps.iter().filter_map(Deduction::group);
            once_each(groups.chain([trail.end]))
        }
        Proof::Nested(trail) => vec![trail.end],
        Proof::Guess(None, _) | Proof::Pending => Vec::new(),
    }
}

fn once_each(groups: impl Iterator<Item = GroupId>) -> Vec<GroupId> {
    let mut found = Vec::new();
    for group in groups {
        if !found.contains(&group) {
            found.push(group);
        }
    }
    found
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
        // A house is drawn, so a note on it would only lengthen a list of singles. A tie is not.
        others.retain(|&member| {
            let cause = notes::unusual_cause(&placed_so_far, member, board);
            member != placed && cause.is_some_and(|(group, _)| board.house(group).is_none())
        });
        step.lines = notes::tie_notes(&placed_so_far, &others, board);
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
    if let Some(Topic { cell, tie, other }) = topic {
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
        None => tree::of_net(net, removed, board),
    };
    take_words(step, words, removed, board);

    if step.technique == Technique::Rule(Rule::Locked) {
        let cases: Vec<CandidateId> = board.open_in(net.emptied).collect();
        let through = notes::unusual_groups(&cases, removed, board);
        let reason = Reason::Rule(Rule::Locked);
        step.title = board.layout.title(reason, &step.bases, &through);
    }

    // These two are called "grouped" when one of their houses has more than two places.
    let can_be_grouped = matches!(
        step.technique,
        Technique::TwoStringKite | Technique::TurbotFish
    );
    if can_be_grouped && step.rule == Some(Rule::Nets) {
        step.title = format!("Grouped {}", step.title.to_lowercase());
    }
}

fn take_words(step: &mut Step, words: NetWords, removed: &[CandidateId], board: &Board<'_>) {
    step.text = format!("{} {}", words.text, removes(removed, board));
    step.eureka = words.eureka;
    step.lines = words.lines;
    step.arrows = words.arrows;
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
