//! Constraints that are refused, that cannot be met, or that are as large as a grid allows.

use sudonet_grid::Constraint::{self, *};
use sudonet_grid::View::*;
use sudonet_grid::{Marks, Outcome, Rules, Variant};

use crate::grids::shape;

#[test]
fn a_refusal_says_what_is_wrong() {
    let back_and_forth = (0..20).chain((0..19).rev()).collect();
    for (side, constraint, error) in [
        (9, Arrow(vec![], vec![0, 1]), "an arrow has no circle"),
        (
            9,
            Arrow(vec![0], vec![81, 1]),
            "the arrow constraint has cell 81",
        ),
        (9, LittleKiller(vec![], 5), "a little killer has no cells"),
        (
            9,
            LittleKiller(vec![usize::MAX], 5),
            "the little-killer constraint has cell",
        ),
        (
            9,
            Zipper(vec![0, 1, 1]),
            "the zipper constraint has r1c2 twice",
        ),
        (
            7,
            RegionSum(vec![0, 1]),
            "a region sum line needs boxes or regions",
        ),
        (
            7,
            BoxIndexer(1),
            "the box indexer in r1c2 is in no box or region",
        ),
        (9, Minimum(81), "the min-max constraint has cell 81"),
        (9, Quadruple(vec![], vec![1]), "a quadruple has no cells"),
        (
            6,
            Quadruple(vec![0, 1], vec![7]),
            "the quadruple at r1c1 has 7, but the digits are 1 to 6",
        ),
        (
            6,
            Quadruple(vec![0, 1], vec![0]),
            "the quadruple at r1c1 has 0",
        ),
        (
            9,
            Constraint::Clone(vec![0, 1], vec![30]),
            "the clone at r1c1 has 2 cells, but its copy has 1",
        ),
        (
            9,
            Sandwich(FromTop(9), 5),
            "the sandwich constraint has column 9, but the columns are 0 to 8",
        ),
        (
            9,
            XSum(FromRight(usize::MAX), 5),
            "the x-sum constraint has row",
        ),
        (
            9,
            Skyscraper(FromBottom(9), 5),
            "the skyscraper constraint has column 9",
        ),
        (
            9,
            Modular(back_and_forth),
            "the modular line through r1c1 is too large",
        ),
    ] {
        let refusal = Variant::new(shape(side), [constraint])
            .unwrap_err()
            .to_string();
        assert!(refusal.starts_with(error), "{refusal}");
    }
}

/// Whether singles alone find that an empty grid cannot meet the constraint.
fn is_impossible(side: usize, constraint: &Constraint) -> bool {
    let cover = Variant::new(shape(side), [constraint.clone()])
        .unwrap()
        .cover();
    let (outcome, _stats) = sudonet_direct::solve(&cover, Rules::SINGLES, &Marks::open(&cover));
    matches!(outcome, Outcome::Unsolvable(_))
}

#[test]
fn what_can_never_be_met_needs_no_search() {
    for side in [4, 9, 25] {
        for constraint in [
            Arrow((0..15).collect(), vec![14, 15]),
            LittleKiller(vec![0], u32::MAX),
            LittleKiller(vec![0], 0),
            Renban((0..=side).collect()),
            Nabner((0..=side.div_ceil(2)).collect()),
            Between(vec![0, 1, 2, 0]),
            Quadruple(vec![0, 1], vec![1, 2, 3]),
            Sandwich(FromLeft(0), u32::MAX),
            Sandwich(FromLeft(0), 1),
            XSum(FromLeft(0), u32::MAX),
            XSum(FromLeft(0), 0),
            XSum(FromLeft(0), 2),
            Skyscraper(FromLeft(0), u32::MAX),
            Skyscraper(FromLeft(0), 0),
        ] {
            assert!(
                is_impossible(side, &constraint),
                "{constraint:?} at side {side}"
            );
        }
    }
}

#[test]
fn a_rule_on_a_whole_diagonal_or_row_fits_the_largest_grids() {
    for side in [16, 25] {
        let diagonal: Vec<usize> = (0..side).map(|row| row * (side + 1)).collect();
        let total = (side * (side + 1) / 2) as u32;
        for constraint in [
            Arrow(vec![1, 2], diagonal.clone()),
            LittleKiller(diagonal.clone(), total),
            DoubleArrow(diagonal.clone()),
            RegionSum(diagonal.clone()),
            Zipper(diagonal.clone()),
            Renban(diagonal.clone()),
            Nabner(diagonal[..side / 2].to_vec()),
            Lockout(diagonal.clone()),
            ColumnIndexer(0),
            Sandwich(FromLeft(0), total / 2),
            XSum(FromLeft(0), total * 2 / 3),
            Skyscraper(FromLeft(0), 6),
        ] {
            assert!(
                !is_impossible(side, &constraint),
                "{constraint:?} at side {side}"
            );
        }
    }
}
