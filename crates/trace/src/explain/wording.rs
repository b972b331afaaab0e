//! Puts a drafted step into words.

use std::collections::BTreeSet;

use sudonet_grid::{GroupId, Layout, Meaning, Reason, Rule, list};
use sudonet_steps::{Source, Step, Technique};

use super::draft::DraftStep;
use crate::replay::{Fact, Replay};

pub(super) fn tell(draft: &DraftStep<'_>, replay: &Replay) -> Step {
    let layout = replay.problem.cover().layout();
    let fact = draft.fact;
    let technique = draft.rule().map_or(Technique::Guess, Technique::for_rule);
    let mut step = Step::new(Source::Trace, draft.rule(), technique);
    step.title = fact.title(layout);
    step.text = text(fact, layout);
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
    let mut consequences = Vec::new();
    for (link, words) in fact.links(layout) {
        if link != denial {
            consequences.push(words);
        }
    }
    let mut text = format!(
        "suppose that {}. Then {}.",
        layout.claim(fact.candidate, true),
        consequences.join("; ")
    );
    if let Some(&rival) = denial.follows.first() {
        text += &format!(
            " But it cannot be both that {} and that {}",
            layout.claim(rival, true),
            layout.claim(denial.candidate, true)
        );
        if *layout.meaning(denial.group) == Meaning::Named {
            text += &format!(", as {} takes only one", layout.topic(denial.group));
        }
        text.push('.');
    }
    format!("{text} So {}.", layout.claim(fact.candidate, false))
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
