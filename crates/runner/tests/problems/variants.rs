//! A variant's groups, held to its rules as the checker states them, over every Latin square of side 4.

use proptest::prelude::*;
use sudonet_grid::{Constraint, Grid, Puzzle, Shape, Variant, Verdict};
use sudonet_runner::{Count, Engine, Options, Search, Solver};

use crate::fixtures::{block_on, options, seeded};

fn shape() -> Shape {
    Shape::with_side(4).unwrap()
}

fn latin_squares() -> Vec<Grid> {
    let extend = |squares: Vec<Vec<u8>>, cell: usize| {
        let fits = move |cells: &[u8], digit: u8| {
            (0..cell).all(|other| {
                cells[other] != digit || (other / 4 != cell / 4 && other % 4 != cell % 4)
            })
        };
        let longer = squares.iter().flat_map(|cells| {
            (1..=4)
                .filter(move |&digit| fits(cells, digit))
                .map(move |digit| [&cells[..], &[digit]].concat())
        });
        longer.collect()
    };
    (0..16)
        .fold(vec![Vec::new()], extend)
        .into_iter()
        .map(|cells| Grid::new(shape(), cells).unwrap())
        .collect()
}

fn constraints() -> impl Strategy<Value = Constraint> {
    let cells = |most: usize| {
        Just(Vec::from_iter(0..16))
            .prop_shuffle()
            .prop_flat_map(move |all| (2..=most).prop_map(move |count| all[..count].to_vec()))
    };
    let both = || {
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
        2 => (cells(5), prop::option::of(3..11u32)).prop_map(|(cells, sum)| Constraint::Cage(cells, sum)),
        1 => cells(3).prop_map(Constraint::Thermometer),
        1 => cells(5).prop_map(Constraint::Palindrome),
        1 => (cells(4), 1..4u8).prop_map(|(cells, gap)| Constraint::Whisper(cells, gap)),
        1 => (both(), 1..4u8).prop_map(|(cells, difference)| Constraint::WhiteDot(cells, difference)),
        1 => (both(), 2..5u8).prop_map(|(cells, ratio)| Constraint::BlackDot(cells, ratio)),
        1 => both().prop_map(Constraint::V),
        1 => (0..16usize).prop_map(Constraint::Odd),
        1 => (0..16usize).prop_map(Constraint::Even),
    ]
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_groups_allow_just_the_grids_that_the_rules_do(constraints in prop::collection::vec(constraints(), 1..4), clue in 0..5u8) {
        let variant = Variant::new(shape(), constraints);
        prop_assume!(variant.is_ok());
        let clues = Grid::new(shape(), [[clue].as_slice(), &[0; 15]].concat()).unwrap();
        let puzzle = Puzzle::from(clues).with_variant(&variant.unwrap()).unwrap();
        let expected = latin_squares().iter().filter(|grid| puzzle.is_solved_by(grid)).count() as u64;
        for (engine, rules, search) in [(Engine::Direct, "all", Search::Backtrack), (Engine::Network, "locked", Search::Worlds)] {
            let mut solver = Solver::new(Shape::CLASSIC, &options(engine, rules, search)).unwrap();
            let (count, verdict) = block_on(async { (solver.count(&puzzle, 1000).await, solver.solve(&puzzle).await.unwrap().verdict) });
            prop_assert_eq!(count, Ok(Count::Exactly(expected)));
            prop_assert_eq!(matches!(verdict, Verdict::Unsolvable(_)), expected == 0);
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
        (
            "2...............",
            Constraint::Odd(0),
            "r1c1 must be odd, but no odd digit is left for it",
        ),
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
        let puzzle = line
            .parse::<Puzzle>()
            .unwrap()
            .with_variant(&Variant::new(shape(), [constraint]).unwrap())
            .unwrap();
        let answer = block_on(async {
            Solver::new(shape(), &Options::default())
                .unwrap()
                .solve(&puzzle)
                .await
        });
        let Verdict::Unsolvable(found) = answer.unwrap().verdict else {
            panic!("{flaw}")
        };
        assert!(
            found.describe_in(&puzzle.cover()).contains(flaw),
            "{}",
            found.describe_in(&puzzle.cover())
        );
    }
}
