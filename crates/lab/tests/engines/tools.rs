//! `rate`, `generate` and `compare`.

use proptest::prelude::*;
use sudonet_grid::{Outcome, Puzzle, Rules, Rung, Shape, Status};
use sudonet_lab::{Comparison, Error, Generator, Needs, Rater};
use sudonet_runner::{Engine, Options, Search};

use crate::fixtures::{
    ambiguous, contradictory, direct, edited, generate, options, seeded, solution,
};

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
        let outcome = |list: &str| direct(&puzzle, list.parse().unwrap());
        assert!(matches!(outcome(rest), Outcome::Stalled(_)), "{rule}");
        let with_it = outcome(&format!("{rest},{rule}"));
        assert!(matches!(with_it, Outcome::Solved(_)), "{rule}");
    }
}

#[test]
fn a_rating_counts_clues_and_the_candidates_after_them() {
    let rating = rater(Engine::Direct)
        .rate(&format!("{:.<81}", "7").parse().unwrap())
        .unwrap();
    assert_eq!(rating.rung, None);
    assert_eq!(rating.verdict.status(), Status::Multiple);
    assert_eq!(rating.clues, 1);
    assert_eq!(rating.candidates, 701);
}

/// A puzzle in which each cell takes its clue from the cell that `source` gives.
fn rearranged(puzzle: &Puzzle, source: impl Fn(usize) -> usize) -> Puzzle {
    edited(puzzle, |cells| {
        for (cell, digit) in cells.iter_mut().enumerate() {
            *digit = puzzle.clues().cells()[source(cell)];
        }
    })
}

/// Where a line goes, given an order within each of three bands and then an order of the bands.
fn moved_line(orders: &[Vec<usize>], line: usize) -> usize {
    let band = line / 3;
    3 * orders[3][band] + orders[band][line % 3]
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn no_symmetry_changes_a_rating(
        seed: u64,
        digits in Just((1..=9).collect::<Vec<u8>>()).prop_shuffle(),
        orders in prop::collection::vec(Just(vec![0, 1, 2]).prop_shuffle(), 8),
    ) {
        let needs = [None, Some("pairs"), Some("chains"), Some("nets")][seed as usize % 4];
        let puzzle = generate(9, needs, seed);
        let transposed = rearranged(&puzzle, |cell| cell % 9 * 9 + cell / 9);
        let shuffled = rearranged(&puzzle, |cell| {
            9 * moved_line(&orders[..4], cell / 9) + moved_line(&orders[4..], cell % 9)
        });
        let relabelled = edited(&puzzle, |cells| {
            for (cell, digit) in puzzle.clues().filled() {
                cells[cell] = digits[usize::from(digit) - 1];
            }
        });

        let mut rater = rater(Engine::Direct);
        let expected = rater.rate(&puzzle)?;
        prop_assert!(expected.score.is_some());
        for twin in [transposed, shuffled, relabelled] {
            let rating = rater.rate(&twin)?;
            prop_assert_eq!(rating.rung, expected.rung);
            prop_assert_eq!(rating.score, expected.score);
            prop_assert_eq!(rating.clues, expected.clues);
            prop_assert_eq!(rating.candidates, expected.candidates);
        }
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
fn what_is_impossible_is_told_from_what_was_not_found() {
    let attempt = |side, needs: &str| {
        let shape = Shape::with_side(side).unwrap();
        let options = Options::default().on_fastest_engine(shape);
        let mut generator = Generator::new(shape, &options, needs.parse().unwrap()).unwrap();
        generator.recipe.attempts = 3;
        generator.generate(0, 0)
    };
    assert!(matches!(attempt(4, "nets"), Err(Error::Impossible(_))));
    assert!(matches!(attempt(4, "search"), Err(Error::Impossible(_))));
    assert!(matches!(attempt(6, "jellyfish"), Err(Error::Impossible(_))));
    assert!(matches!(attempt(9, "jellyfish"), Err(Error::NotFound(3))));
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
        assert_eq!(row.finished == 4, searches && row.rules != Rules::NONE);
        assert_eq!(row.guesses > 0, searches);
        assert_eq!(
            row.messages > 0,
            matches!(
                options.engine,
                Engine::Network | Engine::Rounds | Engine::Worlds
            )
        );
    }
}
