//! What only a long search meets: restarts, more sums, and layouts that no grid fits.

use std::ops::ControlFlow;

use sudonet_grid::{
    Automaton, Constraint, Cover, Flaw, Problem, Puzzle, Shape, Status, Variant, Verdict,
};
use sudonet_runner::{Count, Engine, Search, Solver};

use crate::fixtures::{block_on, options, solver};

/// A switch and some coins. At `lucky` all the coins are heads. At the other setting the tails must
/// be both odd and even, which no constraint can see alone, so search has to try every toss.
fn coins(lucky: u32) -> Problem {
    let mut builder = Cover::builder();
    let mut groups = Vec::new();
    for coin in 0..14 {
        let sides = ["heads", "tails"].map(|side| builder.candidate(side));
        groups.push(builder.group(format!("coin {coin}"), sides));
    }
    for parity in [0, 1] {
        let step = move |&(is_lucky, tails): &(bool, u32), place, side| match place {
            0 => Some((side == lucky, 0)),
            _ if is_lucky && side == 2 => None,
            _ => Some((is_lucky, (tails + side - 1) % 2)),
        };
        let test = move |&(is_lucky, tails): &(bool, u32)| is_lucky || tails == parity;
        let rule = Automaton::new((false, 0), step, test);
        builder.constraint("parity", "", &groups, rule).unwrap();
    }
    Problem::new(builder.build().unwrap())
}

#[test]
fn a_search_that_starts_again_counts_and_lists_its_solution_once() {
    for lucky in [1, 2] {
        let problem = coins(lucky);
        let mut solver = solver(
            &problem,
            &options(Engine::Worlds, "singles", Search::Worlds),
        );
        block_on(async {
            let answer = solver.solve(&problem).await.unwrap();
            assert_eq!(answer.verdict.status(), Status::Solved);
            // The whole tree has fewer guesses than this, so it did start again.
            assert!(answer.guesses > 1 << 13, "{} guesses", answer.guesses);
            let listed = solver.list(&problem, |_| ControlFlow::Continue(())).await;
            assert_eq!(listed.unwrap(), Count::Exactly(1));
        });
    }
}

#[test]
fn more_sums_keep_every_solution() {
    let shape = Shape::with_side(6).unwrap();
    let digits = b"123456456123214365365214531642642531";
    // Dominoes that lie across the walls of the boxes, but for those of the last row.
    let mut cages = Vec::new();
    for first in (0..30).step_by(2) {
        let cells = vec![first, first + 1];
        let sum = cells
            .iter()
            .map(|&cell| u32::from(digits[cell] - b'0'))
            .sum();
        cages.push(Constraint::Cage(cells, Some(sum)));
    }
    cages.drain(..3);
    let variant = Variant::new(shape, cages).unwrap();
    let usual = Problem::new(variant.cover());
    let longer = Problem::new(variant.cover_for_long_search().unwrap());
    assert!(longer.cover().constraints().len() > usual.cover().constraints().len());

    let count = |problem: &Problem| {
        let mut solver = solver(
            problem,
            &options(Engine::Direct, "singles", Search::Backtrack),
        );
        block_on(solver.count(problem, 1_000_000)).unwrap()
    };
    assert!(matches!(count(&usual), Count::Exactly(1..)));
    assert_eq!(count(&longer), count(&usual));
}

#[test]
fn a_jigsaw_that_no_grid_fits_gets_its_verdict_with_few_clues_or_none() {
    let map = "AAAABBBFFAABBBBBBFAADEECCCFDADECCCCFDDDEEEECFDDDEIEICFGGGGIIIFFGGGGHHIIIGHHHHHHHI";
    let mut regions = vec![Vec::new(); 9];
    for (cell, letter) in map.bytes().enumerate() {
        regions[usize::from(letter - b'A')].push(cell);
    }
    let variant = Variant::new(Shape::CLASSIC, [Constraint::Regions(regions)]).unwrap();
    for clues in ["", "7...3"] {
        let puzzle: Puzzle = format!("{clues:.<81}").parse().unwrap();
        let puzzle = puzzle.with_variant(&variant).unwrap();
        let mut options = options(Engine::Direct, "all", Search::Backtrack);
        options.max_guesses = 200_000;
        let mut solver = Solver::new(Shape::CLASSIC, &options).unwrap();
        let answer = block_on(solver.solve(&puzzle)).unwrap();
        assert_eq!(answer.verdict, Verdict::Unsolvable(Flaw::NoGrid));
    }
}

#[test]
fn a_group_that_is_left_empty_is_a_dead_end_even_with_no_rules() {
    let mut builder = Cover::builder();
    let [a, b, c, d] = ["a", "b", "c", "d"].map(|name| builder.candidate(name));
    let cells = [builder.group("ab", [a, b]), builder.group("cd", [c, d])];
    builder.group("ac", [a, c]);
    let anything = Automaton::new((), |_, _, _| Some(()), |_| true);
    builder
        .constraint("anything", "", &cells, anything)
        .unwrap();
    let problem = Problem::new(builder.build().unwrap());
    let mut solver = solver(
        &problem,
        &options(Engine::Direct, "none", Search::Backtrack),
    );
    assert_eq!(
        block_on(solver.count(&problem, 10)).unwrap(),
        Count::Exactly(2)
    );
}

#[test]
fn a_long_search_of_a_killer_ends_on_the_network_with_more_sums() {
    let map = "AAAABBCCCDDAEBFFCCDDEEBBFFGDHEIIJFKGHHEIIJKKGLHHMIJKGGLLMMNJOOPLLMMNJOOPQQQNNNOPP";
    let grid = "384561279512739486769284135941325768238647951675198342827416593493852617156973824";
    let mut cages = Vec::new();
    for letter in b'A'..=b'Q' {
        let cells: Vec<usize> = (0..81)
            .filter(|&cell| map.as_bytes()[cell] == letter)
            .collect();
        let digit = |&cell: &usize| u32::from(grid.as_bytes()[cell] - b'0');
        let sum = cells.iter().map(digit).sum();
        cages.push(Constraint::Cage(cells, Some(sum)));
    }
    let variant = Variant::new(Shape::CLASSIC, cages).unwrap();
    let with_clues = |clues: &str| {
        let puzzle: Puzzle = format!("{clues:.<81}").parse().unwrap();
        puzzle.with_variant(&variant).unwrap()
    };
    let options = options(Engine::Worlds, "singles", Search::Worlds);
    let mut solver = Solver::new(Shape::CLASSIC, &options).unwrap();
    let answers = block_on(solver.solve_all(&[&with_clues(""), &with_clues(grid)])).unwrap();

    assert_eq!(answers[0].verdict.status(), Status::Multiple);
    assert_eq!(answers[1].verdict.status(), Status::Solved);
    let usual = variant.cover();
    let tasks = answers[0].stats.as_ref().unwrap().tasks;
    assert!(
        tasks > usual.candidates().len() + usual.groups().len(),
        "{tasks} tasks"
    );
}
