//! Problems, options and a brute-force solver for the other tests.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sudonet_grid::{CandidateId, Cover, Marks, Problem, Status};
use sudonet_runner::{Engine, Options, ProblemSolver, Search};

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(12),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub(crate) fn block_on<T>(future: impl Future<Output = T>) -> T {
    tokio::runtime::Builder::new_current_thread()
        .enable_time()
        .build()
        .unwrap()
        .block_on(future)
}

pub(crate) fn options(engine: Engine, rules: &str, search: Search) -> Options {
    let mut options = Options::default();
    options.engine = engine;
    options.rules = rules.parse().unwrap();
    options.search = search;
    options
}

pub(crate) fn solver(problem: &Problem, options: &Options) -> ProblemSolver {
    ProblemSolver::new(problem.cover(), options).unwrap()
}

/// A problem as DLX text would give it: each option is a candidate, and each item a group.
///
/// An option is the bit set of its items. Items after the first `required` are optional. The names
/// repeat on purpose, since nothing may depend on them.
pub(crate) fn problem(items: usize, required: usize, options: &[u32]) -> Problem {
    let mut builder = Cover::builder();
    let ids: Vec<_> = options
        .iter()
        .map(|_| builder.candidate("an option"))
        .collect();
    for item in 0..items {
        let members = ids
            .iter()
            .copied()
            .filter(|id| options[id.index()] >> item & 1 == 1);
        if item < required {
            builder.group("an item", members);
        } else {
            builder.optional_group("an item", members);
        }
    }
    Problem::new(builder.build().unwrap())
}

/// Up to `most` options of one to three items.
pub(crate) fn problems(items: usize, most: usize) -> impl Strategy<Value = Problem> {
    let option = prop::collection::vec(0..items, 1..=3)
        .prop_map(|picked| picked.iter().fold(0, |set, item| set | 1 << item));
    let required = items / 2..=items;
    let options = prop::collection::vec(option, most / 2..=most);
    (required, options).prop_map(move |(required, options)| problem(items, required, &options))
}

/// The status that a problem with this many solutions should get.
pub(crate) fn status_for(solutions: usize) -> Status {
    match solutions {
        0 => Status::Unsolvable,
        1 => Status::Solved,
        _ => Status::Multiple,
    }
}

/// Tries every subset.
pub(crate) fn all_solutions(problem: &Problem) -> Vec<Marks> {
    let count = problem.cover().candidates().len();
    let subset = |set: u32| {
        (0..count)
            .map(|candidate| Some(set >> candidate & 1 == 1))
            .collect()
    };
    (0..1 << count)
        .map(subset)
        .filter(|marks| problem.is_solved_by(marks))
        .collect()
}

pub(crate) fn queens(side: usize) -> Problem {
    let mut builder = Cover::builder();
    let squares: Vec<CandidateId> = (0..side * side)
        .map(|square| builder.candidate(square.to_string()))
        .collect();
    let on = |line: &dyn Fn(usize, usize) -> bool| -> Vec<_> {
        squares
            .iter()
            .copied()
            .filter(|square| line(square.index() % side, square.index() / side))
            .collect()
    };
    for line in 0..side {
        builder.group("rank", on(&|_, y| y == line));
        builder.group("file", on(&|x, _| x == line));
    }
    for line in 0..2 * side - 1 {
        builder.optional_group("rising", on(&|x, y| x + side - 1 - y == line));
        builder.optional_group("falling", on(&|x, y| x + y == line));
    }
    Problem::new(builder.build().unwrap())
}
