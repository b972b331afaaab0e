//! A map of regions or cages is read or makes its grid invalid, and is never a second puzzle.

use serde_json::json;
use sudonet_formats::{Reader, read_regions};
use sudonet_grid::{Puzzle, Shape, Variant};

use crate::{PUZZLE, SOLUTION, laid_out, rows};

const REGIONS: &str =
    "111122333111222333114222333444455666444555666447555666777888999777888999778889999";
const JIGSAW: &str =
    "111122333111222333112222333444555666444555666444555666777888999777888999777888999";
const CAGES: &str =
    "aabbccddefghhiijjefgkkllmmnooppqqrrnssttuuvvwxxyyzzAAwBBCCDDEEFGGHHIIJJFKKLLMMNNF";

fn puzzles(text: &str) -> Vec<Result<Puzzle, String>> {
    let reader = Reader::from_text(text, "in", Shape::CLASSIC);
    reader
        .map(|record| {
            record
                .unwrap()
                .puzzle
                .map_err(|invalid| invalid.to_string())
        })
        .collect()
}

/// The puzzle with a map, in each of the ways in which people put the two together.
fn with_map(map: &str) -> Vec<String> {
    let zeros = PUZZLE.replace('.', "0");
    let grid = rows(PUZZLE);
    let map_rows = rows(map);
    let beside = grid
        .lines()
        .zip(map_rows.lines())
        .map(|(row, map)| format!("{row}   {map}\n"));
    vec![
        format!("{PUZZLE}\n{map}"),
        format!("{PUZZLE}\n\nRegions:\n{map}"),
        format!("{PUZZLE} {map}"),
        format!("{PUZZLE}{map}"),
        format!("{grid}{map_rows}"),
        format!("{}\n{}", rows(&zeros), laid_out(map.chars(), 9, " ")),
        format!("{map_rows}\n{grid}"),
        beside.collect(),
        format!("puzzle,regions\n{PUZZLE},{map}"),
        json!({"puzzle": PUZZLE, "regions": map}).to_string(),
        json!({"start": PUZZLE, "regions": map_rows.lines().collect::<Vec<_>>()}).to_string(),
    ]
}

#[test]
fn jigsaw_regions_are_read() {
    let plain: Puzzle = PUZZLE.parse().unwrap();
    let variant = Variant::new(Shape::CLASSIC, [read_regions(JIGSAW).unwrap().1]).unwrap();
    let jigsaw = plain.clone().with_variant(&variant).unwrap();
    let letters: String = JIGSAW
        .bytes()
        .map(|digit| char::from(digit - b'1' + b'A'))
        .collect();
    let from_zero: String = JIGSAW.bytes().map(|digit| char::from(digit - 1)).collect();
    for text in [JIGSAW, &letters, &from_zero]
        .into_iter()
        .flat_map(with_map)
    {
        assert_eq!(puzzles(&text), [Ok(jigsaw.clone())], "{text}");
    }
    let list = format!("{PUZZLE}\n{PUZZLE}\n{JIGSAW}\n{PUZZLE}");
    assert_eq!(puzzles(&list), [Ok(plain.clone()), Ok(jigsaw), Ok(plain)]);
}

#[test]
fn cages_and_regions_that_do_not_fit_make_the_grid_invalid() {
    for text in [CAGES, REGIONS].into_iter().flat_map(with_map) {
        let found = puzzles(&text);
        assert!(
            matches!(&found[..], [Err(error)] if error.contains("has cages")),
            "{text}: {found:?}"
        );
    }
}

#[test]
fn a_solution_or_a_grid_of_clashes_is_no_map() {
    let stripes: String = ('1'..='9').flat_map(|digit| [digit; 9]).collect();
    for second in [SOLUTION, &stripes, &"1".repeat(81)] {
        for text in [format!("{PUZZLE}\n{second}"), rows(PUZZLE) + &rows(second)] {
            assert_eq!(crate::read(&text, Shape::CLASSIC), [PUZZLE, second]);
        }
    }
}

#[test]
fn a_map_alone_is_invalid() {
    assert!(matches!(&puzzles(JIGSAW)[..], [Err(error)] if error.contains("with no grid")));
}
