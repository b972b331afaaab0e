//! Covers other than plain sudoku's.

use sudonet_network::Network;
use sudonet_network::grid::{Constraint, Contradiction, Cover, Grid, Marks, Outcome, Variant};

use crate::fixtures::puzzle;

#[tokio::test]
async fn groups_of_one_and_of_none_need_no_clue() {
    let mut builder = Cover::builder();
    let [a, b] = ["a", "b"].map(|name| builder.candidate(name));
    builder.group("one", [a]);
    builder.group("both", [a, b]);
    let cover = builder.clone().build().unwrap();
    let mut network = Network::spawn(&cover).unwrap();
    for _ in 0..2 {
        let solved = Outcome::Solved([Some(true), Some(false)].into_iter().collect());
        assert_eq!(network.solve(&Marks::open(&cover)).await.unwrap(), solved);
    }
    let none = builder.group("none", []);
    let mut network = Network::spawn(&builder.build().unwrap()).unwrap();
    let outcome = network.quiet().await.unwrap();
    assert_eq!(outcome, Outcome::Unsolvable(Contradiction::AllFalse(none)));
}

#[tokio::test]
async fn a_cage_adds_no_candidate_and_finishes_what_groups_cannot() {
    // The 1s and 2s of the top left and bottom left boxes could change places.
    let plain = puzzle("..343412..434321");
    let mut network = Network::spawn(&plain.cover()).unwrap();
    let outcome = network.solve(&plain.seeds()).await.unwrap();
    assert!(matches!(outcome, Outcome::Stalled(_)));

    let cage = Variant::new(plain.shape(), [Constraint::Cage(vec![1, 2], Some(5))]).unwrap();
    let killer = plain.with_variant(&cage).unwrap();
    assert_eq!(killer.cover().candidates().len(), 64);
    let mut network = Network::spawn(&killer.cover()).unwrap();
    let Outcome::Solved(marks) = network.solve(&killer.seeds()).await.unwrap() else {
        panic!("the cage decides it")
    };
    let grid = Grid::from_marks(killer.shape(), &marks);
    assert_eq!(grid.to_string(), "1234341221434321");
}
