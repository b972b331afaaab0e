//! What `explain` and `hint` share: a coach with search behind it, and steps as JSON.

use std::time::Instant;

use anyhow::Result;
use serde_json::{Value, json};
use sudonet_coach::{Coach, Path, Step};
use sudonet_grid::{CandidateId, Cover, Problem, ProblemAnswer, Question};
use sudonet_lab::runtime_for;
use sudonet_runner::{Engine, Options, ProblemSolver, RuleList, Search};

/// A verdict, as a check or to choose a guess. No step is taken from it, so the quickest engine will do.
pub(crate) fn verdict(problem: &Problem, options: &Options) -> Result<ProblemAnswer> {
    let mut quick = options.clone();
    (quick.engine, quick.simulate) = (Engine::Direct, None);
    if options.search != Search::None {
        (quick.rules, quick.search) = (RuleList::Default, Search::Fork);
    }
    Ok(runtime_for(&quick)?
        .block_on(ProblemSolver::new(problem.cover(), &quick)?.solve(problem))?)
}

pub(crate) fn path(problem: &Problem, question: Question, options: &Options) -> Result<Path> {
    options.has_room_for(problem)?;
    let deadline = options
        .timeout
        .and_then(|timeout| Instant::now().checked_add(timeout));
    let mut search = |problem: &Problem| {
        let mut rest = options.clone();
        rest.timeout = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        Ok(verdict(problem, &rest)?)
    };
    let rules = options.rules_on(problem.cover())?;
    let coach = Coach {
        rules,
        may_nest: options.rules == RuleList::Default && rules == options.engine.rules(),
        search: (options.search != Search::None).then_some(&mut search as _),
        seed: options.simulate.unwrap_or(0),
        deadline,
    };
    Ok(coach.path(problem, question)?)
}

pub(crate) fn names(candidates: &[CandidateId], cover: &Cover) -> Value {
    let (layout, mut candidates) = (cover.layout(), candidates.to_vec());
    // A cage's own candidates are not a player's.
    candidates
        .retain(|&candidate| layout.variant().is_none() || layout.locate(candidate).is_some());
    candidates
        .iter()
        .map(|&candidate| layout.candidate(candidate))
        .collect()
}

pub(crate) fn fields(number: usize, step: &Step, cover: &Cover) -> Value {
    let proof: Vec<String> = step
        .lines
        .iter()
        .map(|line| "  ".repeat(line.depth) + &line.text)
        .collect();
    json!({
        "step": number,
        "rule": step.rule.map(|rule| rule.name()),
        "technique": step.technique.names().0,
        "where": step.place,
        "places": names(step.placed.as_slice(), cover),
        "removes": names(&step.removed, cover),
        "text": format!("{}: {}", step.title, step.text),
        "eureka": step.eureka,
        "proof": (!proof.is_empty()).then_some(proof),
    })
}
