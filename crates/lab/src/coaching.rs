//! The coach, with a search behind it.

use std::time::Instant;

use sudonet_coach::{Coach, Path};
use sudonet_grid::{Problem, ProblemAnswer, Question, Status};
use sudonet_runner::{Engine, Options, ProblemSolver, RuleList, Search};

use crate::{Error, runtime_for};

/// A problem's verdict, to check something against or to choose a guess. No step is taken from it,
/// so it runs on the quickest engine, within the budgets of `options`. That is `direct`, unless the
/// problem has constraints: the network sweeps each of those for hundreds of cases at once.
pub fn quick_verdict(problem: &Problem, options: &Options) -> Result<ProblemAnswer, Error> {
    let mut quick = options.clone();
    let (engine, search) = match problem.cover().constraints() {
        [] => (Engine::Direct, Search::Fork),
        _ => (Engine::Network, Search::Worlds),
    };
    quick.engine = engine;
    quick.simulate = None;
    if options.search != Search::None {
        quick.rules = RuleList::Default;
        quick.search = search;
    }
    let mut solver = ProblemSolver::new(problem.cover(), &quick)?;
    Ok(runtime_for(&quick)?.block_on(solver.solve(problem))?)
}

/// The steps that a player could take to answer a question. The timeout covers all of them.
pub fn player_path(
    problem: &Problem,
    question: Question,
    options: &Options,
) -> Result<Path, Error> {
    with_coach(problem, options, |coach| coach.path(problem, question))
}

/// The next step that places a digit, after the steps that it needs.
pub(crate) fn path_to_digit(problem: &Problem, options: &Options) -> Result<Path, Error> {
    with_coach(problem, options, |coach| coach.next_digit(problem))
}

fn with_coach(
    problem: &Problem,
    options: &Options,
    ask: impl FnOnce(Coach<'_>) -> Result<Path, sudonet_coach::Error>,
) -> Result<Path, Error> {
    options.has_room_for(problem)?;
    let deadline = options
        .timeout
        .and_then(|timeout| Instant::now().checked_add(timeout));
    let mut search = |problem: &Problem| {
        let mut rest = options.clone();
        rest.timeout = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        Ok(quick_verdict(problem, &rest)?)
    };
    let rules = options.rules_on(problem.cover())?;
    let mut coach = Coach {
        rules,
        may_nest: options.rules == RuleList::Default && rules == options.engine.rules(),
        search: None,
        seed: options.simulate.unwrap_or(0),
        deadline,
    };
    if options.search != Search::None {
        coach.search = Some(&mut search);
    }
    Ok(ask(coach)?)
}

/// The same path, with the whole problem's status even if the question is answered on the way.
///
/// In a problem with no solution, an answer would mislead. There the path goes on to the
/// contradiction, whatever was asked.
pub fn checked_path(
    problem: &Problem,
    question: Question,
    options: &Options,
) -> Result<Path, Error> {
    if question == Question::Whole {
        return player_path(problem, question, options);
    }
    options.has_room_for(problem)?;
    let started = Instant::now();
    let status = quick_verdict(problem, options)?.verdict.status();
    let mut rest = options.clone();
    spend_time_since(started, &mut rest);
    if status == Status::Unsolvable {
        return player_path(problem, Question::Whole, &rest);
    }
    let mut path = player_path(problem, question, &rest)?;
    if status == Status::Multiple && path.status != Some(Status::Multiple) {
        let subject = match problem.cover().shape() {
            Some(_) => "puzzle",
            None => "problem",
        };
        let forced = if path.is_forced {
            ", but this is forced: it is the same in every one"
        } else {
            ""
        };
        path.ending
            .push(format!("The {subject} has more than one solution{forced}."));
    }
    path.status = Some(status);
    Ok(path)
}

/// Shortens the timeout, so that several pieces of work can share it.
pub(crate) fn spend_time_since(started: Instant, options: &mut Options) {
    if let Some(timeout) = &mut options.timeout {
        *timeout = timeout.saturating_sub(started.elapsed());
    }
}
