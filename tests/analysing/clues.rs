//! Which clues are called redundant or clashing, and in what words.

use serde_json::json;
use sudonet_grid::Grid;

use super::brute_force::{all_grids, names, solutions};
use super::drafts::cell_name;
use crate::harness::pipe;

#[test]
fn a_dot_is_needed_where_a_negative_constraint_would_take_its_place() {
    let grids = all_grids();
    let full: Grid = "1234341221434321".parse().unwrap();
    let rows: Vec<&[u8]> = full.cells().chunks(4).collect();
    let mut letters = Vec::new();
    for one in 0..16 {
        for other in [one + 1, one + 4] {
            let is_beside = other < 16 && (other == one + 4 || one % 4 < 3);
            if is_beside && full.cells()[one] + full.cells()[other] == 5 {
                letters.push(json!({"cells": [cell_name(one), cell_name(other)], "value": "V"}));
            }
        }
    }
    let board = json!({"size": 4, "grid": rows, "xv": letters, "negative": ["xv"]});
    let result = &pipe(&board.to_string(), "analyse --format json -").json()[0];
    let redundant = names(&result["redundant"]);
    assert_eq!(solutions(&board, &grids, |_| true), [full]);
    assert_eq!(
        redundant.len(),
        17,
        "the givens and the negative constraint"
    );
    assert!(redundant.iter().all(|name| !name.starts_with("xv")));
}

#[test]
fn a_clash_is_told_in_a_setters_words() {
    let board = json!({"size": 4, "killercage": [
        {},
        {"cells": ["R1C2", "R1C1"], "value": "3"},
        {"cells": ["R3C3", "R4C3"], "value": "5"},
        {"cells": ["R1C3", "R1C4"], "value": "6"},
    ]})
    .to_string();
    let told = pipe(&board, "analyse -");
    assert_eq!(told.code, 1);
    let list = "has:\n#   the 3 cage in r1c1\n#   the 6 cage in r1c3\n# With all the clues";
    assert!(told.out.contains(list), "{told:?}");
    let result = &pipe(&board, "analyse --format json -").json()[0];
    assert_eq!(result["clash"], json!(["killercage[1]", "killercage[3]"]));
}

#[test]
fn a_clash_is_not_made_by_deleting_a_letter() {
    // Without the V, the 1 and the 4 would break the negative constraint.
    let mut board = json!({
        "size": 9,
        "grid": vec![vec![0; 9]; 9],
        "xv": [{"cells": ["R1C1", "R1C2"], "value": "V"}],
        "negative": ["xv"],
        "killercage": [
            {"cells": ["R5C5", "R6C5"], "value": 3},
            {"cells": ["R5C6", "R6C6"], "value": 4},
        ],
    });
    board["grid"][0] = json!([1, 4, 0, 0, 0, 0, 0, 0, 0]);
    let result = &pipe(&board.to_string(), "analyse --format json -").json()[0];
    assert_eq!(result["clash"], json!(["killercage[0]", "killercage[1]"]));
}

#[test]
fn a_clash_that_leaves_out_exceptions_names_them_and_is_shown_with_them() {
    // The V between r6c5 and r6c6 is missing.
    let mut grid = [[0; 9]; 9];
    grid[0] = [1, 4, 0, 0, 0, 0, 0, 0, 0];
    grid[5] = [0, 0, 0, 0, 2, 3, 0, 0, 0];
    let board = json!({
        "size": 9,
        "grid": grid,
        "xv": [{"cells": ["R1C1", "R1C2"], "value": "V"}],
        "negative": ["xv"],
    });
    let ran = pipe(&board.to_string(), "analyse --format json -");
    let result = &ran.json()[0];
    assert_eq!(result["exceptions"], json!(["xv[0]"]));
    assert!(!names(&result["clash"]).contains(&"xv[0]".to_owned()));
    // The field is sudonet's own, so it is not taken for a rule that was not read.
    let mut plain = result.clone();
    plain.as_object_mut().unwrap().remove("variant");
    let read_back = pipe(&plain.to_string(), "solve --format json -");
    assert_eq!(read_back.json()[0]["status"], "multiple", "{read_back:?}");

    let told = pipe(&board.to_string(), "analyse -").out;
    assert!(told.contains("the V between r1c1 and r1c2"), "{told}");
    assert!(told.contains("the given 3 in r6c6"), "{told}");
    assert!(!told.contains("any one less"), "{told}");
}

#[test]
fn a_clash_comes_with_what_the_rules_ran_into() {
    let cage = json!({"cells": ["R1C1", "R1C2"], "value": 9});
    let board = json!({"size": 4, "killercage": [cage]});
    let text = pipe(&board.to_string(), "analyse -").out;
    assert!(
        text.contains("run into this: no 2 different digits can make the 9 cage"),
        "{text}"
    );

    let without_size = json!({"killercage": [cage]});
    pipe(&without_size.to_string(), "analyse -").assert_complained(2, "needs a \"size\"");
}

#[test]
fn a_negative_rule_that_is_written_twice_is_two_clues() {
    let grid = [[1, 2, 4, 3], [3, 4, 2, 1], [4, 3, 1, 2], [2, 1, 3, 4]];
    let board = json!({"size": 4, "grid": grid, "negative": ["xv", "xv"]});
    let result = &pipe(&board.to_string(), "analyse --format json -").json()[0];
    let redundant = names(&result["redundant"]);
    assert_eq!(redundant[..2], ["negative[0]", "negative[1]"]);
}
