//! Puts a drafted step into words.

use std::collections::{BTreeMap, BTreeSet};

use sudonet_grid::{CandidateId, GroupId, Layout, Meaning, Reason, Rule, list};
use sudonet_steps::{Source, Step, Technique};

use super::draft::DraftStep;
use crate::replay::{Fact, Link, Replay};

/// `all` are the steps of the explanation, which the draft's grounds refer to.
pub(super) fn tell(draft: &DraftStep<'_>, all: &[DraftStep<'_>], replay: &Replay) -> Step {
    let layout = replay.problem.cover().layout();
    let fact = draft.fact;
    let technique = match fact.reason {
        Reason::Rule(rule) => Technique::for_rule(rule),
        Reason::Constraint => Technique::Constraint,
        Reason::Custom => Technique::Custom,
        _ => Technique::Guess,
    };
    let mut step = Step::new(Source::Trace, draft.rule(), technique);
    step.title = fact.title(layout);
    step.text = match fact.constraint() {
        Some(constraint) => sweep_text(draft, constraint, all, replay),
        None => text(fact, layout),
    };
    step.placed = draft.placed();
    step.removed.clone_from(&draft.removed);
    step.bases.clone_from(&fact.bases);
    step.hosts.clone_from(&fact.hosts);

    let ties = ties(fact, replay);
    if !ties.is_empty() {
        step.remarks.push(format!("Note that {}.", ties.join("; ")));
    }
    let removals = layout.removals(&draft.removed);
    if !removals.is_empty() {
        step.remarks.push(format!("Removes {removals}."));
    }
    // A nested net may rest on every step before it, so a list would say nothing.
    if !draft.grounds.steps.is_empty() && step.rule != Some(Rule::NestedNets) {
        step.remarks
            .push(format!("Uses {}.", step_numbers(&draft.grounds.steps)));
    }
    step
}

/// Such as `steps 2 and 5`, from positions that count from 0.
pub(super) fn step_numbers(positions: &BTreeSet<usize>) -> String {
    let numbers: Vec<usize> = positions.iter().map(|position| position + 1).collect();
    let noun = if numbers.len() == 1 { "step" } else { "steps" };
    format!("{noun} {}", list(&numbers, "and"))
}

/// A constraint's reason, from just the clues and the steps that it cites. The actor knew more, but
/// the steps that show the rest may have been pruned.
fn sweep_text(
    draft: &DraftStep<'_>,
    constraint: GroupId,
    all: &[DraftStep<'_>],
    replay: &Replay,
) -> String {
    let cover = replay.problem.cover();
    let mut marks = replay.problem.marks_after_clues();
    let mut lost = draft.premises.clone();
    for &position in &draft.grounds.steps {
        lost.extend(&all[position].removed);
        if let Some(placed) = all[position].placed() {
            lost.extend(cover.rivals_of(placed));
        }
    }
    for candidate in lost {
        marks.set(candidate, false);
    }
    let is_live = |candidate| marks.is_live(candidate);
    let reason = cover
        .layout()
        .reason(cover, constraint, is_live, &draft.removed);
    format!("{reason}.")
}

/// A fact's sentences. A chain is told as far as its last placement, and then what that clashes
/// with.
fn text(fact: &Fact, layout: &Layout) -> String {
    let Some(last) = fact.chain.last() else {
        return format!("{}.", fact.why(layout));
    };
    // The last link's candidate gets both values. This is the link that calls it false.
    let denial = fact
        .chain
        .iter()
        .rfind(|link| link.candidate == last.candidate && !link.truth)
        .unwrap_or(last);
    let mut sentences = vec![format!(
        "suppose that {}.",
        layout.claim(fact.candidate, true)
    )];
    let consequences = consequences(fact, denial, layout);
    if !consequences.is_empty() {
        sentences.push(format!("Then {}.", consequences.join("; ")));
    }
    if let Some(clash) = clash(denial, layout) {
        sentences.push(format!("But {clash}."));
    }
    sentences.push(format!("So {}.", layout.claim(fact.candidate, false)));
    sentences.join(" ")
}

/// The words of a chain's links, less its `denial`. A constraint that rules out several candidates
/// in a row states its rule once.
fn consequences(fact: &Fact, denial: &Link, layout: &Layout) -> Vec<String> {
    let mut links = fact.links(layout);
    links.retain(|(link, _)| *link != denial);
    let mut consequences = Vec::new();
    for in_one_group in links.chunk_by(|(one, _), (next, _)| one.group == next.group) {
        let (first, _) = in_one_group[0];
        match layout.statement(first.group) {
            Some(statement) if in_one_group.len() > 1 => {
                let losers: Vec<CandidateId> = in_one_group
                    .iter()
                    .map(|(link, _)| link.candidate)
                    .collect();
                let denials = denials(&losers, layout);
                consequences.push(format!("{denials} (as {})", statement.sentence));
            }
            _ => consequences.extend(in_one_group.iter().map(|(_, words)| words.clone())),
        }
    }
    consequences
}

/// Such as `r1c1 is not 2 or 3 and r1c2 is not 5`.
fn denials(losers: &[CandidateId], layout: &Layout) -> String {
    let mut digits_by_cell: BTreeMap<usize, BTreeSet<u8>> = BTreeMap::new();
    let mut claims = Vec::new();
    for &loser in losers {
        if let Some((cell, digit)) = layout.locate(loser) {
            digits_by_cell.entry(cell).or_default().insert(digit);
        } else {
            claims.push(layout.claim(loser, false));
        }
    }
    for (cell, digits) in digits_by_cell {
        let digits: Vec<&str> = digits.iter().map(|&digit| layout.digit(digit)).collect();
        let cell = layout.cell(cell);
        claims.push(format!("{cell} is not {}", list(&digits, "or")));
    }
    list(&claims, "and")
}

/// Why the candidate that a chain has made true cannot be.
fn clash(denial: &Link, layout: &Layout) -> Option<String> {
    let claim = layout.claim(denial.candidate, true);
    let mut clash = match denial.follows[..] {
        [rival] if denial.lacks.is_empty() => {
            let rival = layout.claim(rival, true);
            format!("it cannot be both that {rival} and that {claim}")
        }
        _ if layout.statement(denial.group).is_some() => format!("it cannot then be that {claim}"),
        _ => return None,
    };
    if let Some(statement) = layout.statement(denial.group) {
        clash += &format!(", as {}", statement.sentence);
    } else if *layout.meaning(denial.group) == Meaning::Named {
        clash += &format!(", as {} takes only one", layout.topic(denial.group));
    }
    Some(clash)
}

/// The exclusions behind a placement that come from a variant's rule on two cells. A player can see
/// why a row or a box rules a digit out, but must be told of those.
fn ties(placement: &Fact, replay: &Replay) -> Vec<String> {
    let layout = replay.problem.cover().layout();
    let mut reasons = Vec::new();
    if layout.variant().is_none() || !placement.truth {
        return reasons;
    }
    let is_tie = |&group: &GroupId| matches!(layout.meaning(group), Meaning::Tie { .. });
    for fact in &replay.facts {
        if fact.reason == Reason::Exclusion
            && placement.premises.contains(&fact.candidate)
            && fact.bases.iter().any(is_tie)
        {
            reasons.push(fact.why(layout));
        }
    }
    reasons.sort_unstable();
    reasons.dedup();
    reasons
}
