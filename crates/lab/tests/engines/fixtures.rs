//! Generated puzzles of every kind, and what else the tests share.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use sudonet_grid::{Grid, Outcome, Puzzle, Rule, Rules, Shape, Verdict};
use sudonet_lab::{Generator, Worker};
use sudonet_network::Order;
use sudonet_runner::{Engine, Options, RuleList, Search};
use tokio::runtime::{Builder, Runtime};

pub(crate) fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

/// With no workers, everything runs on the test's own thread.
pub(crate) fn runtime(workers: usize) -> Runtime {
    let mut builder = if workers == 0 {
        Builder::new_current_thread()
    } else {
        Builder::new_multi_thread()
    };
    builder
        .worker_threads(workers.max(1))
        .enable_time()
        .build()
        .unwrap()
}

pub(crate) fn orders(seed: u64) -> [Order; 4] {
    [
        Order::FirstInFirstOut,
        Order::LastInFirstOut,
        Order::Random(seed),
        Order::LockStep(seed),
    ]
}

pub(crate) fn options(engine: Engine, rules: Rules, search: Search) -> Options {
    let mut options = Options::default();
    options.engine = engine;
    options.rules = RuleList::Only(rules);
    options.search = search;
    options
}

pub(crate) fn generate(side: usize, needs: Option<&str>, seed: u64) -> Puzzle {
    let shape = Shape::with_side(side).unwrap();
    let needs = needs.map(|needs| needs.parse().unwrap());
    let options = Options::default().on_fastest_engine(shape);
    Generator::new(shape, &options, needs.unwrap_or_default())
        .unwrap()
        .generate(seed, 0)
        .unwrap()
}

/// What these rules reach in plain sequential code.
pub(crate) fn direct(puzzle: &Puzzle, rules: Rules) -> Outcome {
    let (outcome, _) = sudonet_direct::solve(puzzle.shape().cover(), rules, &puzzle.seeds());
    outcome
}

pub(crate) fn solution(puzzle: &Puzzle) -> Grid {
    let mut worker = Worker::new(
        puzzle.shape(),
        &options(Engine::Direct, Rules::SINGLES, Search::Backtrack),
    )
    .unwrap();
    match worker.solve(puzzle).unwrap().verdict {
        Verdict::Solved { grid, unique: true } => grid,
        other => panic!("{puzzle:?} is {other:?}"),
    }
}

pub(crate) fn edited(puzzle: &Puzzle, edit: impl FnOnce(&mut [u8])) -> Puzzle {
    let mut cells = puzzle.clues().cells().to_vec();
    edit(&mut cells);
    Grid::new(puzzle.shape(), cells).unwrap().into()
}

/// A generated puzzle has no clue to spare, so it has several solutions without its first.
pub(crate) fn ambiguous(puzzle: &Puzzle) -> Puzzle {
    edited(puzzle, |cells| {
        *cells.iter_mut().find(|digit| **digit != 0).unwrap() = 0
    })
}

/// One more clue, which is wrong but clashes with no other.
pub(crate) fn contradictory(puzzle: &Puzzle, choice: usize) -> Puzzle {
    let shape = puzzle.shape();
    let solution = solution(puzzle);
    let marks = direct(puzzle, Rules::NONE).marks().unwrap().clone();
    let wrong: Vec<_> = marks
        .live()
        .map(|live| shape.locate(live))
        .filter(|&(cell, digit)| solution.cells()[cell] != digit)
        .collect();
    let (cell, digit) = wrong[choice % wrong.len()];
    edited(puzzle, |cells| cells[cell] = digit)
}

/// Some false candidates ruled out beforehand, whose seeds then race the network.
fn pencilled(puzzle: &Puzzle, every: usize) -> Puzzle {
    let shape = puzzle.shape();
    let solution = solution(puzzle);
    let wrong = shape.cover().candidates().filter(|&candidate| {
        let (cell, digit) = shape.locate(candidate);
        solution.cells()[cell] != digit
    });
    let mut marks = puzzle.seeds();
    for candidate in wrong.step_by(every) {
        marks.set(candidate, false);
    }
    Puzzle::from_marks(shape, &marks).unwrap()
}

#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub(crate) puzzle: Puzzle,
    /// One of its solutions, unless it has none.
    pub(crate) solution: Option<Grid>,
}

/// Puzzles with one, several and no solutions, and with pencil marks. Most at 9×9 defeat singles.
pub(crate) fn cases(sides: &'static [usize]) -> impl Strategy<Value = Case> {
    let needs = prop::sample::select(&[None, Some("pairs"), Some("chains"), Some("nets")]);
    (
        prop::sample::select(sides),
        needs,
        any::<u64>(),
        0..4,
        0..500usize,
    )
        .prop_map(|(side, needs, seed, kind, choice)| {
            let puzzle = generate(side, needs.filter(|_| side == 9), seed);
            let solution = Some(solution(&puzzle));
            match kind {
                0 => Case { puzzle, solution },
                1 => Case {
                    puzzle: ambiguous(&puzzle),
                    solution,
                },
                2 => Case {
                    puzzle: pencilled(&puzzle, 2 + choice % 40),
                    solution,
                },
                _ => Case {
                    puzzle: contradictory(&puzzle, choice),
                    solution: None,
                },
            }
        })
}

/// Singles, with all other rules or any few.
pub(crate) fn rule_sets() -> impl Strategy<Value = Rules> {
    let some = prop::sample::subsequence(Rules::ALL.iter().collect::<Vec<Rule>>(), 0..4);
    prop_oneof![
        Just(Rules::ALL),
        some.prop_map(|rules| Rules::SINGLES.union(rules.into_iter().collect()))
    ]
}
