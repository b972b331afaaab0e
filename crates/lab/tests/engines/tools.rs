//! `rate`, `generate` and `compare`.

use proptest::prelude::*;
use sudonet_grid::{Outcome, Puzzle, Rules, Rung, Shape};
use sudonet_lab::{Comparison, Error, Generator, Needs, Rater};
use sudonet_runner::{Engine, Options, Search};

use crate::fixtures::{ambiguous, contradictory, edited, generate, options, seeded, solution};

/// A seed for which a puzzle that needs search turns up early.
const QUICK_TO_BREED: u64 = 0;

fn rater(engine: Engine) -> Rater {
    Rater::new(Shape::CLASSIC, &options(engine, Rules::ALL, Search::Fork)).unwrap()
}

#[test]
fn a_puzzle_that_needs_a_rung_is_rated_at_it() {
    for &rung in Rung::ALL {
        let puzzle = generate(9, Some(rung.name()), QUICK_TO_BREED);
        for engine in [Engine::Direct, Engine::Network] {
            assert_eq!(rater(engine).rate(&puzzle).unwrap().rung, Some(rung));
        }
    }
}

#[test]
fn a_puzzle_that_needs_a_rule_stalls_with_the_rest_of_its_rung_and_finishes_with_it() {
    for (rule, rest) in [
        ("hidden-pair", "locked,naked-pair"),
        ("x-wing", "locked,quads"),
        ("swordfish", "locked,quads,x-wing"),
        ("hidden-single", "naked-single"),
    ] {
        let puzzle = generate(9, Some(rule), 2);
        let run = |list: &str| {
            sudonet_direct::solve(
                Shape::CLASSIC.cover(),
                list.parse().unwrap(),
                &puzzle.seeds(),
            )
            .0
        };
        assert!(matches!(
            (run(rest), run(&format!("{rest},{rule}"))),
            (Outcome::Stalled(_), Outcome::Solved(_))
        ));
    }
}

#[test]
fn a_rating_counts_clues_and_the_candidates_after_them() {
    let rating = rater(Engine::Direct)
        .rate(&format!("{:.<81}", "7").parse().unwrap())
        .unwrap();
    assert_eq!(
        (
            rating.rung,
            rating.verdict.status().name(),
            rating.clues,
            rating.candidates
        ),
        (None, "multiple", 1, 701)
    );
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn no_symmetry_changes_a_rating(
        seed: u64,
        digits in Just((1..=9).collect::<Vec<u8>>()).prop_shuffle(),
        orders in prop::collection::vec(Just(vec![0, 1, 2]).prop_shuffle(), 8),
    ) {
        let puzzle = generate(9, [None, Some("pairs"), Some("chains"), Some("nets")][seed as usize % 4], seed);
        let original = puzzle.clues().cells();
        let transposed = edited(&puzzle, |cells| (0..81).for_each(|cell| cells[cell] = original[cell % 9 * 9 + cell / 9]));
        let relabelled = edited(&puzzle, |cells| puzzle.clues().filled().for_each(|(cell, digit)| cells[cell] = digits[usize::from(digit) - 1]));
        let line = |orders: &[Vec<usize>], line: usize| 3 * orders[3][line / 3] + orders[line / 3][line % 3];
        let source = |cell: usize| 9 * line(&orders[..4], cell / 9) + line(&orders[4..], cell % 9);
        let shuffled = edited(&puzzle, |cells| (0..81).for_each(|cell| cells[cell] = original[source(cell)]));
        let mut rater = rater(Engine::Direct);
        let ratings = [&puzzle, &transposed, &relabelled, &shuffled].map(|puzzle| {
            rater.rate(puzzle).map(|it| (it.rung, it.score.unwrap(), it.clues, it.candidates)).unwrap()
        });
        prop_assert_eq!(ratings, [ratings[0]; 4]);
    }
}

#[test]
fn a_seed_gives_the_same_puzzle_on_every_engine() {
    let make = |engine, position| {
        let options = options(engine, Rules::SINGLES, Search::Fork);
        Generator::new(Shape::CLASSIC, &options, Needs::Anything)
            .unwrap()
            .generate(9, position)
            .unwrap()
    };
    let puzzle = make(Engine::Lanes, 0);
    assert!(puzzle.is_solved_by(&solution(&puzzle)));
    assert!(Engine::ALL.iter().all(|&engine| make(engine, 0) == puzzle));
    assert_ne!(make(Engine::Lanes, 1), puzzle);
}

#[test]
fn an_impossible_wish_ends_within_its_attempts() {
    let shape = Shape::with_side(4).unwrap();
    for needs in ["nets", "search"] {
        let mut generator = Generator::new(
            shape,
            &Options::default().on_fastest_engine(shape),
            needs.parse().unwrap(),
        )
        .unwrap();
        generator.limit_attempts(3);
        assert!(matches!(generator.generate(0, 0), Err(Error::NotFound(3))));
    }
}

#[test]
fn the_rivals_agree() {
    let pairs = generate(9, Some("pairs"), 1);
    let puzzles: [Puzzle; 4] = [
        generate(9, Some("singles"), 1),
        ambiguous(&pairs),
        contradictory(&pairs, 1),
        pairs,
    ];
    let mut budget = Options::default();
    budget.max_guesses = 2000;
    let mut comparison = Comparison::new(Shape::CLASSIC, &puzzles);
    for options in Comparison::rivals(Shape::CLASSIC, &budget) {
        let row = comparison.run(&options).unwrap();
        let searches = options.search != Search::None;
        // With no rules, the budget runs out.
        assert_eq!(
            (row.finished == 4, row.guesses > 0),
            (searches && row.rules != Rules::NONE, searches)
        );
        assert_eq!(
            row.messages > 0,
            matches!(
                options.engine,
                Engine::Network | Engine::Rounds | Engine::Worlds
            )
        );
    }
}
