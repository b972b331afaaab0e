//! Search gives the same verdicts over every engine, keeps its budgets, and leaves no task.

use std::time::Duration;

use proptest::prelude::*;
use sudonet_grid::{Grid, Limit, Puzzle, Rules, Shape, Verdict};
use sudonet_lab::Worker;
use sudonet_runner::{Branch, Count, Engine, Options, Search, Solver};
use tokio::runtime::Handle;

use crate::fixtures::{ambiguous, cases, contradictory, generate, options, runtime, seeded};

fn searches() -> Vec<Options> {
    let all = Engine::ALL.iter().flat_map(|&engine| {
        [Search::Fork, Search::Backtrack].map(|search| options(engine, Rules::SINGLES, search))
    });
    all.filter(|options| options.rules_for(Shape::CLASSIC).is_ok())
        .collect()
}

fn empty(side: usize) -> Puzzle {
    ".".repeat(side * side).parse().unwrap()
}

/// Counts solutions and tries as a textbook does: each legal digit in the first empty cell.
fn textbook(shape: Shape, cells: &mut [u8], tries: &mut u64) -> u64 {
    let Some(cell) = cells.iter().position(|&digit| digit == 0) else {
        return 1;
    };
    let sees = |other: usize| {
        shape
            .houses_of(cell)
            .iter()
            .zip(shape.houses_of(other))
            .any(|(&a, b)| a == b)
    };
    let taken: Vec<u8> = (0..cells.len())
        .filter(|&other| sees(other))
        .map(|other| cells[other])
        .collect();
    let mut solutions = 0;
    for digit in shape.digits().filter(|digit| !taken.contains(digit)) {
        cells[cell] = digit;
        *tries += 1;
        solutions += textbook(shape, cells, tries);
    }
    cells[cell] = 0;
    solutions
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn every_engine_search_and_branch_counts_alike(
        case in cases(&[9]),
        branch in prop::sample::select(Branch::ALL),
        workers in 0..3usize,
    ) {
        let runtime = runtime(workers);
        let mut found = Vec::new();
        for mut options in searches() {
            options.branch = if options.engine == Engine::Lanes { Branch::Group } else { branch };
            let mut solver = Solver::new(Shape::CLASSIC, &options)?;
            let verdict = runtime.block_on(solver.solve(&case.puzzle))?.verdict;
            let count = runtime.block_on(solver.count(&case.puzzle, 6))?;
            match (verdict, count, &case.solution) {
                (Verdict::Solved { grid, unique: true }, Count::Exactly(1), Some(solution)) => {
                    prop_assert_eq!(&grid, solution);
                }
                (Verdict::Multiple(_), Count::Exactly(2..6) | Count::AtLeast(6), Some(_)) => {}
                (Verdict::Unsolvable(_), Count::Exactly(0), None) => {}
                wrong => prop_assert!(false, "{options:?}: {wrong:?}"),
            }
            found.push(count);
        }
        prop_assert!(found.iter().all(|&count| count == found[0]), "{:?}", found);
    }
}

#[test]
fn a_full_batch_on_lanes_matches_direct() {
    let puzzles: Vec<Puzzle> = (0..200)
        .map(|seed| generate(9, None, seed))
        .flat_map(|puzzle| [ambiguous(&puzzle), contradictory(&puzzle, 7), puzzle])
        .collect();
    let puzzles: Vec<&Puzzle> = puzzles.iter().collect();
    let worker = |engine, search| {
        Worker::new(
            Shape::CLASSIC,
            &options(engine, Engine::Lanes.rules(), search),
        )
        .unwrap()
    };
    let counts = [Engine::Lanes, Engine::Direct].map(|engine| {
        worker(engine, Search::Fork)
            .count_all(&puzzles, 20)
            .unwrap()
    });
    assert_eq!(counts[0], counts[1]);
    let [lanes, direct] = [Engine::Lanes, Engine::Direct]
        .map(|engine| worker(engine, Search::None).solve_all(&puzzles).unwrap());
    assert!(
        lanes
            .iter()
            .zip(direct)
            .all(|(lanes, direct)| lanes.verdict == direct.verdict)
    );
}

#[test]
fn with_no_rules_it_is_the_textbook_solver_guess_for_guess() {
    let mut options = options(Engine::Direct, Rules::NONE, Search::Backtrack);
    options.branch = Branch::FirstCell;
    for puzzle in [
        generate(6, None, 1),
        generate(6, None, 2),
        generate(9, Some("singles"), 3),
    ] {
        let mut tries = 0;
        assert_eq!(
            textbook(
                puzzle.shape(),
                &mut puzzle.clues().cells().to_vec(),
                &mut tries
            ),
            1
        );
        assert_eq!(
            Worker::new(puzzle.shape(), &options)
                .unwrap()
                .solve(&puzzle)
                .unwrap()
                .guesses,
            tries
        );
    }
}

#[test]
fn there_are_288_grids_of_4x4() {
    for options in searches()
        .iter()
        .filter(|options| matches!(options.engine, Engine::Network | Engine::Direct))
    {
        let counts = Worker::new(empty(4).shape(), options)
            .unwrap()
            .count_all(&[&empty(4)], 1000)
            .unwrap();
        assert_eq!(counts, [Count::Exactly(288)]);
    }
}

#[test]
fn first_claims_uniqueness_only_where_it_was_proved() {
    for mut options in searches() {
        options.first = true;
        let mut worker = Worker::new(Shape::CLASSIC, &options).unwrap();
        assert!(matches!(
            worker.solve(&empty(9)).unwrap().verdict,
            Verdict::Solved { unique: false, .. }
        ));
        assert!(matches!(
            worker
                .solve(&generate(9, Some("singles"), 1))
                .unwrap()
                .verdict,
            Verdict::Solved { unique: true, .. }
        ));
    }
}

#[test]
fn large_grids_are_solved_on_network_and_direct() {
    for side in [16, 25] {
        let puzzle = generate(side, Some("singles"), 1);
        let grids = [Engine::Network, Engine::Direct].map(|engine| -> Grid {
            let mut options = Options::default();
            options.engine = engine;
            match Worker::new(puzzle.shape(), &options)
                .unwrap()
                .solve(&puzzle)
                .unwrap()
                .verdict
            {
                Verdict::Solved { grid, unique: true } => grid,
                other => panic!("{other:?}"),
            }
        });
        assert_eq!(grids[0], grids[1]);
    }
}

/// Shutting down ends only the idle warm networks, so any task that is left has outlived its
/// search. An aborted task is gone once the scheduler gets round to it.
async fn assert_leaves_no_task(solver: Solver, ending: &str) {
    let alive = || Handle::current().metrics().num_alive_tasks();
    let described = format!("{ending}, {solver:?}");
    solver.shutdown().await.unwrap();
    let gone = async {
        while alive() > 0 {
            tokio::task::yield_now().await;
        }
    };
    assert!(
        tokio::time::timeout(Duration::from_secs(60), gone)
            .await
            .is_ok(),
        "{} left: {described}",
        alive()
    );
}

async fn end_a_search_in_every_way(options: Options) {
    let endless = u64::MAX;
    let solver = |change: fn(&mut Options)| {
        let mut options = options.clone();
        options.max_guesses = endless;
        change(&mut options);
        Solver::new(Shape::CLASSIC, &options).unwrap()
    };
    let mut plain = solver(|_| {});
    assert!(matches!(
        plain.solve(&empty(9)).await.unwrap().verdict,
        Verdict::Multiple(_)
    ));
    assert_leaves_no_task(plain, "verdict").await;

    let mut thrifty = solver(|options| options.max_guesses = 10);
    let answer = thrifty.solve(&empty(9)).await.unwrap();
    assert_eq!(answer.verdict, Verdict::Limit(Limit::Guesses));
    assert_eq!(answer.guesses, 10);
    assert_leaves_no_task(thrifty, "budget").await;

    let mut hurried = solver(|options| options.timeout = Some(Duration::from_millis(20)));
    assert_eq!(
        hurried.count(&empty(9), endless).await.unwrap(),
        Count::Limit(Limit::Time)
    );
    assert_leaves_no_task(hurried, "timeout").await;

    // `lanes` has no await at which to cancel it.
    if options.engine != Engine::Lanes {
        let mut cancelled = solver(|_| {});
        assert!(
            tokio::time::timeout(
                Duration::from_millis(20),
                cancelled.count(&empty(9), endless)
            )
            .await
            .is_err()
        );
        assert_eq!(
            cancelled.count(&empty(9), 3).await.unwrap(),
            Count::AtLeast(3)
        );
        assert_leaves_no_task(cancelled, "cancellation").await;
    }
}

#[test]
fn no_task_outlives_a_search_however_it_ends() {
    for workers in [0, 2] {
        for options in searches() {
            runtime(workers).block_on(end_a_search_in_every_way(options));
        }
    }
}
