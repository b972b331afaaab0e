//! A variant's groups must allow just the grids that the checker accepts. These tests compare the
//! two on every Latin square of side 4.

use proptest::prelude::*;
use sudonet_grid::{Constraint, Grid, Puzzle, Shape, Variant, Verdict};
use sudonet_runner::{Count, Engine, Options, Search, Solver};

use crate::fixtures::{block_on, options, seeded, status_for};

fn shape() -> Shape {
    Shape::with_side(4).unwrap()
}

/// Every 4×4 grid that repeats no digit in a row or column. Boxes are left to the checker.
fn latin_squares() -> Vec<Grid> {
    let mut squares: Vec<Vec<u8>> = vec![Vec::new()];
    for cell in 0..16 {
        let shares_a_line = |other: usize| other / 4 == cell / 4 || other % 4 == cell % 4;
        let mut longer = Vec::new();
        for cells in &squares {
            for digit in 1..=4 {
                let repeats = (0..cell).any(|other| cells[other] == digit && shares_a_line(other));
                if !repeats {
                    longer.push([&cells[..], &[digit]].concat());
                }
            }
        }
        squares = longer;
    }
    let as_grid = |cells| Grid::new(shape(), cells).unwrap();
    squares.into_iter().map(as_grid).collect()
}

fn constraints() -> impl Strategy<Value = Constraint> {
    let cells = |most: usize| {
        Just(Vec::from_iter(0..16))
            .prop_shuffle()
            .prop_flat_map(move |all| (2..=most).prop_map(move |count| all[..count].to_vec()))
    };
    let neighbours = || {
        (0..4usize, 0..3usize, any::<bool>()).prop_map(|(line, place, is_row)| {
            if is_row {
                [4 * line + place + 1, 4 * line + place]
            } else {
                [4 * place + line, 4 * place + line + 4]
            }
        })
    };
    let whole = vec![
        Constraint::Regions(vec![
            vec![0, 1, 2, 4],
            vec![3, 5, 6, 7],
            vec![8, 9, 10, 12],
            vec![11, 13, 14, 15],
        ]),
        Constraint::Regions(Vec::new()),
        Constraint::FallingDiagonal,
        Constraint::RisingDiagonal,
        Constraint::Windoku,
        Constraint::Disjoint,
        Constraint::AntiKnight,
        Constraint::AntiKing,
        Constraint::NoDifference(1),
        Constraint::NoDifference(3),
        Constraint::NoRatio(4),
        Constraint::NoXv,
    ];
    prop_oneof![
        4 => prop::sample::select(whole),
        1 => cells(4).prop_map(Constraint::ExtraRegion),
        2 => (cells(5), prop::option::of(3..11u32))
            .prop_map(|(cells, sum)| Constraint::Cage(cells, sum)),
        1 => cells(3).prop_map(Constraint::Thermometer),
        1 => cells(5).prop_map(Constraint::Palindrome),
        1 => (cells(4), 1..4u8).prop_map(|(cells, gap)| Constraint::Whisper(cells, gap)),
        1 => (neighbours(), 1..4u8)
            .prop_map(|(cells, difference)| Constraint::WhiteDot(cells, difference)),
        1 => (neighbours(), 2..5u8)
            .prop_map(|(cells, ratio)| Constraint::BlackDot(cells, ratio)),
        1 => neighbours().prop_map(Constraint::V),
        1 => (0..16usize).prop_map(Constraint::Odd),
        1 => (0..16usize).prop_map(Constraint::Even),
    ]
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_groups_allow_just_the_grids_that_the_rules_do(
        constraints in prop::collection::vec(constraints(), 1..4),
        clue in 0..5u8,
    ) {
        let variant = Variant::new(shape(), constraints);
        prop_assume!(variant.is_ok());
        let mut cells = [0; 16];
        cells[0] = clue;
        let clues = Grid::new(shape(), cells).unwrap();
        let puzzle = Puzzle::from(clues).with_variant(&variant.unwrap()).unwrap();
        let expected = latin_squares().iter().filter(|grid| puzzle.is_solved_by(grid)).count();

        for options in [
            options(Engine::Direct, "all", Search::Backtrack),
            options(Engine::Network, "locked", Search::Worlds),
        ] {
            let mut solver = Solver::new(Shape::CLASSIC, &options).unwrap();
            block_on(async {
                let count = solver.count(&puzzle, 1000).await;
                assert_eq!(count, Ok(Count::Exactly(expected as u64)));
                let answer = solver.solve(&puzzle).await.unwrap();
                assert_eq!(answer.verdict.status(), status_for(expected));
            });
        }
    }
}

#[test]
fn what_the_clues_alone_break_is_named() {
    for (line, constraint, flaw) in [
        (
            "................",
            Constraint::Cage(vec![5, 1], Some(9)),
            "no 2 different digits can make the 9 cage in r1c2",
        ),
        (
            "4...............",
            Constraint::Cage(vec![0, 1], Some(3)),
            "the 3 cage in r1c1",
        ),
        ("2...............", Constraint::Odd(0), "r1c1 is marked odd"),
        (
            "1.....1.........",
            Constraint::AntiKnight,
            "r1c1 is 1, but r1c1 is a knight's move from the 1 in r2c3",
        ),
        (
            "1..............1",
            Constraint::FallingDiagonal,
            "the falling diagonal has 1 twice, in r1c1 and r4c4",
        ),
    ] {
        let variant = Variant::new(shape(), [constraint]).unwrap();
        let clues: Puzzle = line.parse().unwrap();
        let puzzle = clues.with_variant(&variant).unwrap();
        let mut solver = Solver::new(shape(), &Options::default()).unwrap();
        let answer = block_on(solver.solve(&puzzle)).unwrap();
        let Verdict::Unsolvable(found) = answer.verdict else {
            panic!("expected no solution, because {flaw}")
        };
        let described = found.describe_in(&puzzle.cover());
        assert!(described.contains(flaw), "{described}");
    }
}
