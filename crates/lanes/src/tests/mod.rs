//! Tests of the whole engine. They are inside the crate so as to reach every instruction set.

mod naive;
mod puzzles;

use std::slice;
use std::sync::LazyLock;
use std::time::Duration;

use fastrand::Rng;
use fearless_simd::Level;
use sudonet_grid::search::{Budget, End};
use sudonet_grid::{Grid, Limit, Puzzle, Shape};

use self::puzzles::{full_grid, mixed, scattered, with_clues, with_marks};
use crate::batch::FEWEST_BUSY;
use crate::words::LANES;
use crate::{Finding, Lanes, Plan};

/// Enough that lanes are refilled.
static MIXED: LazyLock<Vec<Puzzle>> = LazyLock::new(|| mixed(2 * LANES + 30));

fn engines() -> Vec<Lanes> {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let lesser = {
        let best = Level::new();
        [
            best.as_avx2().map(Level::Avx2),
            best.as_sse4_2().map(Level::Sse4_2),
            best.as_sse2().map(Level::Sse2),
        ]
    };
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let lesser: [Option<Level>; 0] = [];
    lesser
        .into_iter()
        .flatten()
        .map(Lanes::at)
        .chain([Lanes::new(), Lanes::portable()])
        .collect()
}

/// The findings, once every instruction set has given the same, both in lanes and on lone boards.
fn findings(puzzles: &[Puzzle], plan: &Plan) -> Vec<Finding> {
    let batch: Vec<&Puzzle> = puzzles
        .iter()
        .cycle()
        .take(puzzles.len().max(FEWEST_BUSY))
        .collect();
    let mut expected = Lanes::new().run(&batch, plan);
    for mut lanes in engines() {
        for size in [batch.len(), 100, 1] {
            let found: Vec<Finding> = batch
                .chunks(size)
                .flat_map(|part| lanes.run(part, plan))
                .collect();
            assert_eq!(found.len(), batch.len());
            for ((found, expected), puzzle) in found.iter().zip(&expected).zip(&batch) {
                assert_eq!(
                    found,
                    expected,
                    "{} in batches of {size} on {lanes:?}",
                    puzzle.clues()
                );
            }
        }
    }
    expected.truncate(puzzles.len());
    expected
}

fn within(budget: Budget) -> Plan {
    Plan {
        budget,
        ..Plan::default()
    }
}

fn finding(puzzle: &Puzzle, plan: &Plan) -> Finding {
    findings(slice::from_ref(puzzle), plan).remove(0)
}

#[test]
fn without_search_the_marks_are_the_closure_of_the_rules() {
    for locked in [false, true] {
        let plan = Plan {
            locked,
            search: false,
            ..Plan::default()
        };
        let mut refuted = 0;
        let mut solved = 0;
        let mut stalled = 0;
        for (puzzle, found) in MIXED.iter().zip(findings(&MIXED, &plan)) {
            let mut expected = Finding::NOTHING;
            match naive::closure(puzzle.seeds(), locked) {
                None => refuted += 1,
                Some(marks) if marks.is_complete() => {
                    solved += 1;
                    expected.add_solution(|| Grid::from_marks(Shape::CLASSIC, &marks));
                }
                Some(marks) => {
                    stalled += 1;
                    expected.end = End::Stalled(marks);
                }
            }
            assert_eq!(found, expected, "{}", puzzle.clues());
        }
        assert!(
            refuted > 20 && solved > 20 && stalled > 20,
            "{refuted}, {solved}, {stalled}"
        );
    }
}

#[test]
fn search_counts_solutions_and_guesses_only_when_the_rules_stall() {
    let solution_limit = 4;
    let counts: Vec<u64> = MIXED
        .iter()
        .map(|puzzle| naive::count(puzzle.seeds(), solution_limit))
        .collect();
    assert!((0..=solution_limit).all(|count| counts.contains(&count)));
    for locked in [false, true] {
        let plan = Plan {
            locked,
            ..within(Budget {
                solutions: solution_limit,
                ..Budget::default()
            })
        };
        let found = findings(&MIXED, &plan);
        for ((puzzle, found), &count) in MIXED.iter().zip(found).zip(&counts) {
            assert_eq!(found.solutions, count, "{}", puzzle.clues());
            assert!(
                found.end == End::Exhausted(None)
                    || (found.end == End::Enough && count == solution_limit)
            );
            let stalls =
                naive::closure(puzzle.seeds(), locked).is_some_and(|marks| !marks.is_complete());
            assert_eq!(found.guesses > 0, stalls);
            let mut grids: Vec<Grid> = found.first_two.into_iter().flatten().collect();
            grids.dedup();
            assert_eq!(grids.len() as u64, count.min(2));
            assert!(grids.iter().all(|grid| puzzle.is_solved_by(grid)));
        }
    }
}

#[test]
fn contradictions_need_no_guess() {
    let twice = |other: usize| {
        let mut cells = [0; 81];
        cells[0] = 1;
        cells[other] = 1;
        with_clues(cells)
    };
    let contradictions = [
        ("twice in a row", twice(8)),
        ("twice in a column", twice(72)),
        ("twice in a box", twice(10)),
        ("everywhere", with_clues([9; 81])),
        ("a cell without marks", with_marks(|cell, _| cell != 80)),
        (
            "a row without a digit",
            with_marks(|cell, digit| digit != 9 || cell / 9 != 4),
        ),
        (
            "a column without a digit",
            with_marks(|cell, digit| digit != 9 || cell % 9 != 4),
        ),
        (
            "a box without a digit",
            with_marks(|cell, digit| digit != 9 || cell / 27 != 2 || cell % 9 < 6),
        ),
        (
            "two digits with one place",
            with_marks(|cell, digit| digit > 2 || cell >= 8),
        ),
        ("no marks", with_marks(|_, _| false)),
    ];
    for (name, puzzle) in contradictions {
        for locked in [false, true] {
            let plan = Plan {
                locked,
                ..Plan::default()
            };
            assert_eq!(finding(&puzzle, &plan), Finding::NOTHING, "{name}");
        }
    }
}

#[test]
fn a_full_grid_is_its_own_only_solution_whatever_the_budgets() {
    let full = with_clues(full_grid(&mut Rng::with_seed(2)));
    let plan = within(Budget {
        solutions: 1,
        guesses: 0,
        time: Some(Duration::ZERO),
    });
    let expected = Finding {
        solutions: 1,
        first_two: [Some(full.clues().clone()), None],
        ..Finding::NOTHING
    };
    assert_eq!(findings(&[full], &plan), [expected]);
}

#[test]
fn the_solution_limit_is_enough() {
    for (solution_limit, expected) in [(0, 1), (1, 1), (2, 2), (50, 50)] {
        let plan = within(Budget {
            solutions: solution_limit,
            ..Budget::default()
        });
        let found = finding(&with_clues([0; 81]), &plan);
        assert_eq!(found.end, End::Enough);
        assert_eq!(found.solutions, expected);
    }
}

#[test]
fn each_puzzle_may_use_exactly_its_guesses() {
    let unlimited = findings(&MIXED, &Plan::default());
    for max_guesses in [0, 1, 4] {
        assert!(
            unlimited
                .iter()
                .any(|finding| finding.guesses > max_guesses)
        );
        let plan = within(Budget {
            guesses: max_guesses,
            ..Budget::default()
        });
        for (found, unlimited) in findings(&MIXED, &plan).iter().zip(&unlimited) {
            if unlimited.guesses <= max_guesses {
                assert_eq!(found, unlimited);
            } else {
                assert_eq!(found.end, End::Limit(Limit::Guesses));
                assert_eq!(found.guesses, max_guesses);
            }
        }
    }
}

#[test]
fn a_timeout_ends_a_search_and_changes_nothing_else() {
    let timed = |timeout| {
        within(Budget {
            time: Some(timeout),
            ..Budget::default()
        })
    };
    let empty = with_clues([0; 81]);
    let expected = Finding {
        end: End::Limit(Limit::Time),
        guesses: 1,
        ..Finding::NOTHING
    };
    assert_eq!(finding(&empty, &timed(Duration::ZERO)), expected);
    let endless = within(Budget {
        solutions: u64::MAX,
        guesses: u64::MAX,
        time: Some(Duration::from_millis(2)),
    });
    assert_eq!(
        Lanes::new().run(&[&empty], &endless)[0].end,
        End::Limit(Limit::Time)
    );
    assert_eq!(
        findings(&MIXED, &timed(Duration::MAX)),
        findings(&MIXED, &Plan::default())
    );
}

#[test]
fn three_digits_with_two_places_are_refuted_at_once_in_an_open_grid() {
    for kind in 0..3 {
        let house: Vec<usize> = (0..81)
            .filter(|&cell| Shape::CLASSIC.houses_of(cell)[kind] == 4)
            .collect();
        let puzzle = with_marks(|cell, digit| digit < 7 || !house[1..8].contains(&cell));
        let expected = Finding {
            guesses: 2,
            ..Finding::NOTHING
        };
        assert_eq!(finding(&puzzle, &Plan::default()), expected);
    }
}

#[test]
fn sparse_grids_do_not_lose_the_search() {
    let rng = &mut Rng::with_seed(3);
    let puzzles: Vec<Puzzle> = (0..20_000).map(|_| scattered(rng, 17)).collect();
    let plan = within(Budget {
        guesses: 50_000,
        ..Budget::default()
    });
    let batch: Vec<&Puzzle> = puzzles.iter().collect();
    for (puzzle, found) in puzzles.iter().zip(Lanes::new().run(&batch, &plan)) {
        assert!(!matches!(found.end, End::Limit(_)), "{}", puzzle.clues());
    }
}

#[test]
fn an_engine_moves_to_a_worker_and_takes_an_empty_batch() {
    let mut lanes = Lanes::new();
    let worker = std::thread::spawn(move || lanes.run(&[], &Plan::default()));
    assert_eq!(worker.join().unwrap(), []);
}

#[test]
#[should_panic(expected = "only 9×9")]
fn other_sizes_are_refused() {
    Lanes::new().run(&[&"1..4.4....4.4..1".parse().unwrap()], &Plan::default());
}
