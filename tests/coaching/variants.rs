//! Paths, hints and scores of puzzles that have constraints.

use serde_json::{Value, json};
use sudonet_grid::{Automaton, GroupId, Problem, Question, Shape};
use sudonet_runner::Options;

use super::{marks, name, names};
use crate::harness::{first_of, pipe, run};

/// A puzzle in f-puzzles' JSON. Each given is a row, a column and a digit.
pub(super) fn puzzle(side: usize, givens: &[[usize; 3]], mut rules: Value) -> String {
    let mut grid = vec![vec![json!({}); side]; side];
    for &[row, column, digit] in givens {
        grid[row - 1][column - 1] = json!({"value": digit, "given": true});
    }
    rules["size"] = json!(side);
    rules["grid"] = json!(grid);
    rules.to_string()
}

fn cells(names: &str) -> Vec<&str> {
    names.split(' ').collect()
}

pub(super) fn cage(names: &str, sum: u32) -> Value {
    json!({"cells": cells(names), "value": sum.to_string()})
}

/// A 6×6 killer. `letters` names each cell's cage, and the sums are those of `solution`.
pub(super) fn killer(letters: &str, solution: &str) -> String {
    let mut cages = Vec::new();
    for letter in 'a'..='z' {
        let mut names = Vec::new();
        let mut sum = 0;
        for (cell, _) in letters.match_indices(letter) {
            names.push(format!("R{}C{}", cell / 6 + 1, cell % 6 + 1));
            sum += u32::from(solution.as_bytes()[cell] - b'0');
        }
        if !names.is_empty() {
            cages.push(cage(&names.join(" "), sum));
        }
    }
    puzzle(6, &[], json!({"killercage": cages}))
}

/// The step that answers a question, which must be the only one.
#[track_caller]
pub(super) fn only_step(puzzle: &str, question: &str) -> Value {
    let mut lines = pipe(puzzle, &format!("explain - {question} -f json")).json();
    assert_eq!(lines.len(), 2, "{lines:?}");
    lines.remove(0)
}

pub(super) fn text(step: &Value) -> &str {
    step["text"].as_str().unwrap()
}

#[test]
fn a_cage_lists_its_ways_and_says_what_is_left() {
    let sixteen = puzzle(9, &[], json!({"killercage": [cage("R1C1 R1C2", 16)]}));
    let words = "Cage: the 16 cage in r1c1 must be 7+9. Leaves only 7 or 9 in r1c1 and r1c2.";
    assert_eq!(text(&only_step(&sixteen, "r1c1#1")), words);
    let asked = format!("hint - {}", marks(&[], '0', &[]));
    let hint = pipe(&sixteen, &format!("{asked} -f json")).json();
    assert_eq!(text(&hint[0]), words);
    assert_eq!(
        pipe(&sixteen, &format!("{asked} --level 2")).out,
        "Cage: look at the 16 cage in r1c1.\nThe puzzle has more than one solution.\n"
    );
}

#[test]
fn cells_that_lack_the_same_digit_share_a_clause() {
    let rules = json!({"killercage": [cage("R1C1 R1C2", 6)]});
    assert_eq!(
        text(&only_step(&puzzle(9, &[[1, 9, 2]], rules), "r1c1#4")),
        "Cage: the 6 cage in r1c1 must be 1+5, since r1c1 and r1c2 are not 2. \
         Leaves only 1 or 5 in r1c1 and r1c2."
    );
}

#[test]
fn the_rule_of_45_places_a_digit_in_one_step() {
    let cages = [
        cage("R1C1 R1C2 R1C3", 15),
        cage("R2C1 R2C2 R2C3", 13),
        cage("R3C2 R3C3", 10),
    ];
    let step = only_step(&puzzle(9, &[], json!({"killercage": cages})), "r3c1");
    assert_eq!(
        text(&step),
        "Rule of 45: the cages inside box 1 make 15+13+10 = 38 of its 45, which leaves 7 for r3c1."
    );
    assert_eq!(names(&step, "places"), ["r3c1#7"]);
}

#[test]
fn a_thermometer_is_one_step() {
    let line = cells("R1C1 R1C2 R1C3 R1C4 R1C5");
    let rules = json!({"thermometer": [{"lines": [line]}]});
    let step = only_step(&puzzle(9, &[], rules), "r1c1#6");
    assert!(text(&step).starts_with("Thermometer: digits rise along"));
    // Each of its five cells keeps five digits.
    assert_eq!(names(&step, "removes").len(), 5 * 4);
}

#[test]
fn a_digit_that_a_constraint_must_hold_goes_from_the_rest_of_its_box() {
    let quadruple = json!({"cells": cells("R1C1 R1C2 R2C1 R2C2"), "values": [1, 2]});
    let puzzle = puzzle(9, &[], json!({"quadruple": [quadruple]}));
    assert_eq!(
        text(&only_step(&puzzle, "r3c3#1")),
        "Quadruple: the quadruple from r1c1 to r2c2 must hold 1 and 2, so r1c1, r1c2, r2c1 or \
         r2c2 is 1. Removes 1 from r1c3, r2c3, r3c1, r3c2 and r3c3."
    );
}

#[test]
fn a_cages_step_is_never_called_locked_candidates() {
    // In the first, the cage holds all of row 1's places for 9. In the second it holds only one,
    // and box 2 holds the rest.
    for (cage, filled) in [
        ("R1C1 R1C2 R1C3 R1C4 R2C4", [5, 6, 7, 8, 9]),
        ("R1C3 R2C3 R2C4", [1, 2, 7, 8, 9]),
    ] {
        let mut givens = Vec::new();
        for (digit, column) in (1..).zip(filled) {
            givens.push([1, column, digit]);
        }
        let rules = json!({"killercage": [{"cells": cells(cage)}]});
        let step = only_step(&puzzle(9, &givens, rules), "r2c4#9");
        assert!(text(&step).starts_with("Cage: "), "{step}");
        assert!(step.to_string().contains("the cage in r1c"), "{step}");
    }
}

#[test]
fn a_chain_names_a_diagonal_that_only_one_of_its_ends_needs() {
    let marks = marks(&[], '1', &[(1, &[1, 6]), (5, &[3, 6])]);
    let asked = format!("explain --variant diagonal {marks} r4c4#1 -f json");
    let step = &run(&asked).json()[0];
    assert_eq!(step["rule"], "chains", "{step}");
    let note = "r2c2 shares the falling diagonal with r4c4";
    assert!(step["proof"].to_string().contains(note), "{step}");
}

#[test]
fn an_impossible_constraint_is_named() {
    let long_line = cells("R1C1 R1C2 R1C3 R1C4 R2C4");
    for (rules, words) in [
        (
            json!({"killercage": [cage("R1C1 R1C2", 8)]}),
            "no 2 different digits can make the 8 cage in r1c1",
        ),
        (
            json!({"thermometer": [{"lines": [long_line]}]}),
            "the thermometer from r1c1 to r2c4, which is impossible",
        ),
        (
            json!({"killercage": [cage("R1C1 R1C2", 3), cage("R1C3 R1C4", 6)]}),
            "the cages inside row 1 make 3+6 = 9 of its 10",
        ),
    ] {
        let puzzle = puzzle(4, &[], rules);
        for command in ["explain", "hint"] {
            let told = pipe(&puzzle, &format!("{command} - -f json"));
            assert_eq!(told.code, 1, "{told:?}");
            assert!(told.out.contains(words), "{told:?}");
        }
    }
}

#[test]
fn an_embedders_rule_is_told_in_its_own_sentence() {
    let sentence = "the corners multiply to 9";
    let mut builder = Shape::with_side(4).unwrap().cover().to_builder();
    let corners = [0, 3, 12, 15].map(GroupId::new);
    let multiply = |product: &u32, _place, digit| Some(product * digit);
    let rule = Automaton::new(1, multiply, |&product| product == 9);
    let own = builder
        .constraint("corners", sentence, &corners, rule)
        .unwrap();
    let problem = Problem::new(builder.build().unwrap());
    let path = sudonet_lab::player_path(&problem, Question::Whole, &Options::default()).unwrap();

    let mut own_steps = path.steps;
    own_steps.retain(|step| step.bases.contains(&own));
    assert!(!own_steps.is_empty());
    for step in own_steps {
        assert_eq!(step.title, "Corners");
        assert!(step.text.contains(sentence), "{step}");
    }
}

#[test]
fn a_clue_is_not_credited_with_a_pair_of_its_row() {
    let rules = json!({"columnindexer": [{"cells": ["R1C1"]}]});
    let text = puzzle(9, &[], rules);
    let mut records = sudonet_formats::Reader::from_text(&text, "indexer", Shape::CLASSIC);
    let cover = records.next().unwrap().unwrap().puzzle.unwrap().cover();
    let is_live = |candidate| match Shape::CLASSIC.locate(candidate) {
        (6 | 7, digit) => digit == 4 || digit == 5,
        _ => true,
    };
    let reason = |name| {
        let loser = cover.find_candidate(name).unwrap();
        let indexer = cover.constraints()[0];
        cover.layout().reason(&cover, indexer, is_live, &[loser])
    };
    assert_eq!(
        reason("r1c2#4"),
        "no digit repeats in row 1, and r1c7 and r1c8 can only be 4 or 5"
    );
    assert!(reason("r1c1#7").starts_with("the column indexer in r1c1 says"));
}

#[test]
fn a_path_by_constraints_decides_only_what_is_right_and_never_guesses() {
    for file in ["puzzles/killer.json", "puzzles/everything.json"] {
        let solution = run(&format!("solve {file} -f line")).out;
        let mut trues = Vec::new();
        for (cell, digit) in solution.trim().chars().enumerate() {
            trues.push(name(cell, digit));
        }
        let mut steps = run(&format!("explain {file} -f json")).json();
        assert_eq!(steps.pop().unwrap()["status"], "solved");
        assert!(steps.iter().any(|step| step["rule"] == "constraint"));
        for step in &steps {
            assert_ne!(step["technique"], "guess", "{step}");
            for (field, truth) in [("places", true), ("removes", false)] {
                for name in names(step, field) {
                    assert_eq!(trues.contains(&name), truth, "{step}");
                }
            }
        }
    }
}

pub(super) const HARD_KILLER: [&str; 2] = [
    "aaabbbcaddebccdeeefgdhhifggghijjjkki",
    "325164416253254631163542632415541326",
];

const NEEDS_A_NET: [&str; 2] = [
    "abbcccabdeefagdehfggdihhjgdihkjllikk",
    "543612162453421365635241256134314526",
];

#[test]
fn a_net_through_cages_names_them_and_is_no_guess() {
    let [letters, solution] = NEEDS_A_NET;
    let steps = pipe(&killer(letters, solution), "explain - -f json").json();
    assert!(steps.iter().all(|step| step["technique"] != "guess"));
    let net = steps.iter().find(|step| step["technique"] == "forcing-net");
    let proof = net.unwrap()["proof"].to_string();
    assert!(proof.contains(" cage"), "{proof}");
}

#[test]
fn past_nets_a_puzzle_with_a_constraint_gets_nested_nets() {
    // A cage around one given adds a constraint, and makes the puzzle no easier.
    let mut givens = Vec::new();
    for (cell, symbol) in first_of("search").chars().enumerate() {
        if let Some(digit @ 1..) = symbol.to_digit(10) {
            givens.push([cell / 9 + 1, cell % 9 + 1, digit as usize]);
        }
    }
    let [row, column, digit] = givens[0];
    let rules = json!({"killercage": [cage(&format!("R{row}C{column}"), digit as u32)]});
    let mut steps = pipe(&puzzle(9, &givens, rules), "explain - -f json").json();
    assert_eq!(steps.pop().unwrap()["status"], "solved");
    assert!(steps.iter().any(|step| step["technique"] == "nested-net"));
}

#[test]
fn killers_are_rated_by_the_reasoning_that_they_need() {
    let easy = [
        "abbcccadddceadffgehhfiggjhkiiljjjmil",
        "512364364512625143143625231456456231",
    ];
    let medium = [
        "aabcccadbefgabbeffhhijkkhiijjkhllllk",
        "413526256143641235325461564312132654",
    ];
    for (level, [letters, solution]) in [
        ("easy", easy),
        ("medium", medium),
        ("hard", HARD_KILLER),
        ("diabolical", NEEDS_A_NET),
    ] {
        let rated = pipe(&killer(letters, solution), "rate - -f json").json();
        assert_eq!(rated[0]["level"], level, "{rated:?}");
    }
}
