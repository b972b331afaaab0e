//! Every search, held to a brute-force count and to its budgets.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::time::Duration;

use proptest::prelude::*;
use sudonet_grid::{Cover, Grid, Limit, Problem, ProblemVerdict, Puzzle, Shape, Status};
use sudonet_runner::{Branch, Count, Engine, Error, Options, ProblemSolver, Search, Solver};

use crate::fixtures::*;

const ENGINES_AND_RULES: &[(Engine, &str)] = &[
    (Engine::Network, "singles"),
    (Engine::Network, "all"),
    (Engine::Direct, "all"),
    (Engine::Direct, "none"),
    (Engine::Worlds, "singles"),
    (Engine::Network, "nested-nets"),
];

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn every_engine_finds_what_brute_force_does(
        problem in problems(6, 11),
        (engine, rules) in prop::sample::select(ENGINES_AND_RULES),
        search in prop::sample::select(vec![Search::Fork, Search::Backtrack, Search::Worlds]),
        branch in prop::sample::select(Branch::ALL),
    ) {
        let mut options = options(engine, rules, search);
        options.branch = branch;
        prop_assume!(options.rules_on(problem.cover()).is_ok());
        let expected = all_solutions(&problem);
        let expected_count = Ok(Count::Exactly(expected.len() as u64));

        let mut solver = solver(&problem, &options);
        let mut listed = Vec::new();
        let take = |solution| {
            listed.push(solution);
            ControlFlow::Continue(())
        };
        block_on(async {
            let answer = solver.solve(&problem).await.unwrap();
            assert_eq!(answer.verdict.status(), status_for(expected.len()));
            assert_eq!(solver.count(&problem, 5000).await, expected_count);
            assert_eq!(solver.list(&problem, take).await, expected_count);
        });
        prop_assert_eq!(listed.len(), expected.len());
        prop_assert_eq!(HashSet::<_>::from_iter(listed), HashSet::from_iter(expected));
    }
}

#[tokio::test(flavor = "multi_thread", worker_threads = 3)]
async fn forks_share_a_large_search_and_lose_nothing() {
    let problem = queens(10);
    let count = solver(&problem, &options(Engine::Direct, "singles", Search::Fork))
        .count(&problem, u64::MAX)
        .await;
    assert_eq!(count, Ok(Count::Exactly(724)));
}

#[test]
fn budgets_are_exact_and_a_listing_can_stop() {
    let problem = queens(24);
    for engine in [Engine::Network, Engine::Direct, Engine::Worlds] {
        let mut options = options(engine, "singles", Search::Fork);
        options.max_guesses = 7;
        let answer = block_on(solver(&problem, &options).solve(&problem)).unwrap();
        assert_eq!(answer.verdict, ProblemVerdict::Limit(Limit::Guesses));
        assert_eq!(answer.guesses, 7);

        options.max_guesses = u64::MAX;
        options.timeout = Some(Duration::from_millis(20));
        assert_eq!(
            block_on(solver(&problem, &options).count(&problem, u64::MAX)),
            Ok(Count::Limit(Limit::Time))
        );
        options.timeout = None;
        let listed =
            block_on(solver(&problem, &options).list(&problem, |_| ControlFlow::Break(())));
        assert_eq!(listed, Ok(Count::AtLeast(1)));
    }
}

#[tokio::test]
async fn a_cancelled_count_leaves_no_task() {
    let problem = queens(24);
    for engine in [Engine::Network, Engine::Direct, Engine::Worlds] {
        let mut options = options(engine, "singles", Search::Fork);
        options.max_guesses = u64::MAX;
        let mut solver = solver(&problem, &options);
        let counting = solver.count(&problem, u64::MAX);
        let timed = tokio::time::timeout(Duration::from_millis(20), counting);
        assert!(timed.await.is_err());
        solver.shutdown().await.unwrap();
        // This would never end if a task were left.
        let metrics = tokio::runtime::Handle::current().metrics();
        while metrics.num_alive_tasks() > 0 {
            tokio::task::yield_now().await;
        }
    }
}

#[test]
fn what_cannot_be_served_is_refused() {
    let problem = queens(4);
    let other = queens(5);
    for engine in [Engine::Rounds, Engine::Lanes] {
        let refusal =
            ProblemSolver::new(problem.cover(), &options(engine, "singles", Search::Fork))
                .unwrap_err();
        assert!(refusal.to_string().contains("network, direct and worlds"));
    }
    let mut solver = solver(&problem, &options(Engine::Direct, "all", Search::Fork));
    assert_eq!(
        block_on(solver.solve(&other)),
        Err(Error::Engine(sudonet_network::Error::WrongCover))
    );
    let huge = crate::fixtures::problem(4, 4, &[0b1111; 40_000]);
    let refusal = ProblemSolver::new(huge.cover(), &options(Engine::Network, "all", Search::Fork))
        .unwrap_err();
    assert!(refusal.to_string().contains("3.3 GB"), "{refusal}");
}

#[test]
fn a_deep_search_replays_from_its_few_snapshots() {
    // Each coin is one level of the search. To list 40 solutions, it must go back up six levels.
    let mut builder = Cover::builder();
    for _ in 0..5000 {
        let pair = ["heads", "tails"].map(|side| builder.candidate(side));
        builder.group("coin", pair);
    }
    let problem = Problem::new(builder.build().unwrap());
    let mut found = HashSet::new();
    let take = |solution| {
        if found.insert(solution) && found.len() < 40 {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    };
    let options = options(Engine::Direct, "singles", Search::Backtrack);
    let listed = block_on(solver(&problem, &options).list(&problem, take));
    assert_eq!(listed, Ok(Count::AtLeast(40)));
    assert_eq!(found.len(), 40);
}

#[test]
fn puzzles_that_share_their_runs_keep_their_own_verdicts_and_budgets() {
    let shape = Shape::CLASSIC;
    let changed = |line: &str, cell: usize, digit: u8| {
        let mut cells = line[..81].parse::<Grid>().unwrap().cells().to_vec();
        cells[cell] = digit;
        Puzzle::from(Grid::new(shape, cells).unwrap())
    };
    // Every change of one cell in six puzzles, which is more puzzles than one run of worlds holds.
    let mut puzzles = Vec::new();
    let lines = include_str!("../../../../puzzles/chains.txt").lines();
    for line in lines.take(6) {
        for cell in 0..81 {
            for digit in 0..=9 {
                puzzles.push(changed(line, cell, digit));
            }
        }
    }
    let batch: Vec<&Puzzle> = puzzles.iter().collect();
    let solve_all = |options: &Options| {
        let mut solver = Solver::new(shape, options).unwrap();
        block_on(solver.solve_all(&batch)).unwrap()
    };
    let expected = solve_all(&options(Engine::Direct, "singles", Search::Backtrack));
    let mut options = options(Engine::Worlds, "singles", Search::Worlds);
    let answers = solve_all(&options);
    options.max_guesses = 4;
    let cut = solve_all(&options);
    for ((answer, expected), cut) in answers.iter().zip(&expected).zip(&cut) {
        assert_eq!(answer.verdict.status(), expected.verdict.status());
        // With several solutions, the number of guesses depends on the order of search.
        if answer.verdict.status() != Status::Multiple {
            assert_eq!(answer.guesses, expected.guesses);
            assert_eq!(cut.guesses, expected.guesses.min(4));
            assert_eq!(cut.verdict.status() == Status::Limit, expected.guesses > 4);
        }
    }
    for status in [
        Status::Solved,
        Status::Multiple,
        Status::Unsolvable,
        Status::Limit,
    ] {
        assert!(
            cut.iter().any(|cut| cut.verdict.status() == status),
            "{status}"
        );
    }
}
