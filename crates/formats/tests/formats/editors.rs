//! What puzzle editors and apps save is read as they mean it.

use serde_json::{Value, json};
use sudonet_formats::WarningKind;
use sudonet_grid::Shape;

use crate::{PUZZLE, SOLUTION, fpuzzle, link, records};

#[test]
fn values_are_read_as_editors_write_them() {
    let pair = json!(["R1C1", "R1C2"]);
    let puzzle = |more: Value| records(&fpuzzle(more).to_string()).remove(0);
    for (written, meant) in [
        (json!({"antiking": "true"}), json!({"antiking": true})),
        (json!({"antiking": 1}), json!({"antiking": true})),
        (
            json!({"killercage": [{"cells": pair, "value": "0"}]}),
            json!({"killercage": [{"cells": pair}]}),
        ),
        (
            json!({"killercage": [{"cells": pair, "value": 3, "sum": null}]}),
            json!({"killercage": [{"cells": pair, "value": "3"}]}),
        ),
        (json!({"xv": [{"cells": pair}]}), json!({})),
        (
            json!({"negative": ["foglight"], "fogofwar": ["R1C1"]}),
            json!({}),
        ),
        (json!({"solution": vec![0; 16]}), json!({})),
        (json!({"solution": ".".repeat(16)}), json!({})),
    ] {
        assert_eq!(puzzle(written.clone()), puzzle(meant), "{written}");
    }
    let with_rule = fpuzzle(json!({"antiking": true})).to_string();
    for given in ["1", "\"true\""] {
        let text = with_rule.replace("\"given\":true", &format!("\"given\":{given}"));
        assert_eq!(records(&text), records(&with_rule));
    }
    let with_region = |region: &str| {
        records(
            &with_rule
                .replace("{}", &format!("{{\"region\":{region}}}"))
                .replace("\"given\"", &format!("\"region\":{region},\"given\"")),
        )
    };
    assert!(with_region("-1")[0].puzzle.is_ok());
    assert_eq!(with_region("-1"), with_region("null"));
}

#[test]
fn a_links_solution_is_checked() {
    let wrong = link(&fpuzzle(json!({"solution": vec![1; 16]})).to_string());
    let warning = records(&wrong)[0].solution_warning().unwrap();
    assert_eq!(warning.kind, WarningKind::WrongSolution);
}

#[test]
fn a_saved_game_beside_its_board_is_no_second_puzzle() {
    let game = format!("{}{}", &SOLUTION[..9], &PUZZLE[9..]);
    for document in [
        json!({"start": PUZZLE, "now": game}),
        json!({"puzzle": PUZZLE, "state": game}),
        json!({"boards": [{"initialBoard": PUZZLE}], "savedGames": [{"currentBoard": game}]}),
        json!({"savedGames": [{"currentBoard": game}], "boards": [{"initialBoard": PUZZLE}]}),
    ] {
        assert_eq!(
            crate::read(&document.to_string(), Shape::CLASSIC),
            [PUZZLE],
            "{document}"
        );
    }
    let alone = json!({"savedGames": [{"currentBoard": game}]});
    assert_eq!(crate::read(&alone.to_string(), Shape::CLASSIC), [game]);
}
