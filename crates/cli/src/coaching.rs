//! What `explain` and `hint` share: a coach with search behind it.

use std::time::Instant;

use anyhow::Result;

use sudonet_coach::{Coach, Path};
use sudonet_grid::{Problem, ProblemAnswer, Question};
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
