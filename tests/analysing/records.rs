//! The records that `analyse` takes or refuses, and reading its output back.

use serde_json::json;

use crate::harness::{first_of, pipe, run};

#[test]
fn a_saved_game_is_analysed_as_it_was_set() {
    let set = run("analyse --size 4 --format json 1..4.4....4.4..1").json();
    // The second player has made a mistake.
    for game in ["1+2.4.4....4.4..1", "1+4.4.4....4.4..1"] {
        let played = run(&format!("analyse --size 4 --format json {game}")).json();
        assert_eq!(played, set);
    }
}

#[test]
fn what_cannot_be_analysed_is_refused_and_the_rest_is_answered() {
    let ran = run("analyse --format json puzzles/shifts.dlx puzzles/killer.json");
    ran.assert_complained(2, "takes sudoku only");
    assert_eq!(ran.json()[1]["status"], "solved");

    let unread = r#"{"puzzle": "1..4............", "mirrored": true}"#;
    pipe(unread, "analyse --size 4 -").assert_complained(2, "mirrored");
    let ignored = pipe(unread, "analyse --size 4 --ignore mirrored --format json -");
    assert_eq!(ignored.json()[0]["ignored"], json!(["mirrored"]));
    assert!(ignored.json()[0]["true_marks"].is_string());
}

#[test]
fn json_reads_back_as_the_puzzles_that_went_in() {
    let text = ["singles", "ambiguous", "unsolvable"]
        .map(first_of)
        .join("\n");
    let solved = pipe(&text, "solve --format json -").json();
    for flags in ["", "--max-guesses 10"] {
        let analysed = pipe(&text, &format!("analyse --format json {flags} -"));
        assert_eq!(pipe(&analysed.out, "solve --format json -").json(), solved);
    }
}
