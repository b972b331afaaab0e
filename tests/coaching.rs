//! A player's path, and hints.

mod hints;
mod sums;
mod variants;

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::harness::{all_of, first_of, root, run};

fn names(step: &Value, field: &str) -> Vec<String> {
    step[field]
        .as_array()
        .unwrap()
        .iter()
        .map(|name| name.as_str().unwrap().to_owned())
        .collect()
}

fn solution(puzzle: &str) -> String {
    run(&format!("solve -f line --engine direct {puzzle}"))
        .out
        .trim()
        .to_owned()
}

fn name(cell: usize, digit: char) -> String {
    format!("r{}c{}#{digit}", cell / 9 + 1, cell % 9 + 1)
}

fn with_digit(grid: &str, cell: usize, digit: char) -> String {
    format!("{}{digit}{}", &grid[..cell], &grid[cell + 1..])
}

#[test]
fn a_path_puts_singles_first_and_removes_only_what_is_live_and_false() {
    let shape = sudonet_grid::Shape::CLASSIC;
    let cover = shape.cover();
    let mut techniques = HashSet::new();
    let files = ["chains", "nets"].map(all_of);
    for puzzle in files.iter().flat_map(|file| file.lines()) {
        let trues: HashSet<String> = solution(puzzle)
            .chars()
            .enumerate()
            .map(|(cell, digit)| name(cell, digit))
            .collect();
        let mut marks = sudonet_grid::Problem::from(&puzzle.parse().unwrap()).marks_after_clues();
        let mut steps = run(&format!("explain {puzzle} -f json")).json();
        assert_eq!(steps.pop().unwrap()["status"], "solved");
        for step in &steps {
            let open = |group| {
                cover
                    .members(group)
                    .iter()
                    .filter(|&&member| marks.belief(member).is_none())
                    .count()
            };
            assert_eq!(
                cover.groups().any(|group| open(group) == 1),
                !names(step, "places").is_empty(),
                "{step}"
            );
            for (field, truth) in [("places", true), ("removes", false)] {
                for name in names(step, field) {
                    let candidate = cover.find_candidate(&name).unwrap();
                    assert!(marks.belief(candidate).is_none(), "{step}");
                    assert_eq!(trues.contains(&name), truth, "{step}");
                    marks.set(candidate, truth);
                }
            }
            techniques.insert(step["technique"].as_str().unwrap().to_owned());
            assert!(
                step["rule"] != "chains" || step["eureka"].as_str().unwrap().contains(" => r"),
                "{step}"
            );
        }
        assert!(marks.is_complete());
    }
    for expected in [
        "two-string-kite",
        "xy-wing",
        "xy-chain",
        "aic",
        "forcing-net",
    ] {
        assert!(techniques.contains(expected), "{expected}: {techniques:?}");
    }
}

/// Pencil marks in which some cells have only these digits, and a digit has only these places in
/// some rows.
fn marks(cells: &[(usize, &str)], digit: char, rows: &[(usize, &[usize])]) -> String {
    let mut line = String::new();
    for cell in 0..81 {
        let own_digits = cells.iter().find(|&&(narrowed, _)| narrowed == cell);
        let places = rows.iter().find(|&&(row, _)| row == cell / 9);
        let is_a_place = places.is_none_or(|(_, columns)| columns.contains(&(cell % 9)));
        for mark in '1'..='9' {
            let is_own = own_digits.is_none_or(|(_, digits)| digits.contains(mark));
            let is_live = is_own && (mark != digit || is_a_place);
            line.push(if is_live { mark } else { '.' });
        }
    }
    line
}

#[test]
fn a_candidate_goes_in_one_step_by_the_name_that_players_use() {
    for (marks, candidate, technique, eureka) in [
        (
            marks(&[], '1', &[(0, &[0, 4]), (4, &[0, 5])]),
            "r2c6#1",
            "skyscraper",
            Some("(1)r1c5=r1c1 - (1)r5c1=r5c6"),
        ),
        (
            marks(&[], '1', &[(0, &[0, 4, 5]), (4, &[0, 4])]),
            "r2c5#1",
            "finned-x-wing",
            Some("(1)r5c5=r5c1 - (1)r1c1=r1c56"),
        ),
        (
            marks(&[(0, "12"), (4, "13"), (36, "23")], '0', &[]),
            "r5c5#3",
            "xy-wing",
            Some("(3=2)r5c1 - (2=1)r1c1 - (1=3)r1c5"),
        ),
        (
            marks(&[(0, "123"), (4, "13"), (10, "23")], '0', &[]),
            "r1c2#3",
            "xyz-wing",
            None,
        ),
        (
            marks(&[(0, "12"), (40, "12")], '1', &[(8, &[0, 4])]),
            "r1c5#2",
            "w-wing",
            Some("(2=1)r5c5 - (1)r9c5=r9c1 - (1=2)r1c1"),
        ),
        (
            marks(&[(0, "12"), (4, "12"), (40, "12"), (44, "12")], '0', &[]),
            "r1c9#1",
            "naked-pair",
            None,
        ),
        (
            marks(
                &[(0, "12"), (4, "23"), (40, "34"), (44, "45"), (80, "51")],
                '0',
                &[],
            ),
            "r9c1#1",
            "xy-chain",
            None,
        ),
    ] {
        let lines = run(&format!("explain {marks} {candidate} -f json")).json();
        assert_eq!(lines.len(), 2, "{technique}: {lines:?}");
        assert_eq!(lines[0]["technique"], technique, "{technique}: {lines:?}");
        assert!(names(&lines[0], "removes").contains(&candidate.to_owned()));
        // A chain may be read from either end.
        let letters = |chain: &str| {
            let mut letters: Vec<char> = chain.split(" =>").next().unwrap().chars().collect();
            letters.sort_unstable();
            letters
        };
        if let Some(eureka) = eureka {
            let told = lines[0]["eureka"].as_str().unwrap();
            assert_eq!(letters(told), letters(eureka), "{told}");
        }
    }
}

#[test]
fn past_nets_come_nested_nets_and_then_guesses_that_say_how_the_others_fail() {
    let hardest = first_of("search");
    let [folded, unfolded] =
        ["", "--unfold"].map(|flag| run(&format!("explain {hardest} {flag}")).out);
    assert!(folded.contains("Nested net: suppose that"));
    assert!(folded.contains("with no guess"));
    assert!(unfolded.len() > folded.len());
    let guessed = run(&format!(
        "explain {} --rules singles -f json",
        first_of("chains")
    ))
    .json();
    let guess = guessed
        .iter()
        .find(|step| step["technique"] == "guess")
        .unwrap();
    assert!(
        guess["text"].as_str().unwrap().contains(". If r"),
        "{guess}"
    );
    assert!(guess["rule"].is_null(), "{guess}");
    assert_eq!(
        run("explain puzzles/ambiguous.txt -f json")
            .json()
            .last()
            .unwrap()["status"],
        "multiple"
    );
}

#[test]
fn a_single_names_the_knights_move_that_it_needs() {
    assert!(
        run("explain --variant anti-knight puzzles/anti-knight.txt -f json")
            .out
            .contains("is a knight's move from the")
    );
}

#[test]
fn a_hint_checks_the_work_first() {
    let puzzle = first_of("chains");
    let full = solution(&puzzle);
    let open = puzzle.find('.').unwrap();
    let right = full.chars().nth(open).unwrap();
    let cell = format!("r1c{}", open + 1);
    let wrong = with_digit(&puzzle, open, if right == '9' { '5' } else { '9' });
    let checked = run(&format!("hint {puzzle} {wrong} -f json"));
    assert_eq!(checked.code, 1);
    assert_eq!(checked.json()[0]["wrong"], json!([cell]));
    assert!(checked.json()[0]["step"].is_null());
    assert!(names(&run(&format!("hint {wrong} -f json")).json()[0], "wrong").contains(&cell));
    let saved = format!("{}+{}", &wrong[..open], &wrong[open..]);
    assert_eq!(
        run(&format!("hint {saved} -f json")).json()[0]["wrong"],
        json!([cell])
    );

    let stalled = run(&format!(
        "solve {puzzle} -f marks --rules locked,quads,fish --search none"
    ))
    .out
    .trim()
    .to_owned();
    let is_roomy = |cell: &usize| stalled[9 * cell..][..9].matches('.').count() < 7;
    let roomy = (0..81).find(is_roomy).unwrap();
    let digit = full.chars().nth(roomy).unwrap();
    let erased = with_digit(&stalled, 9 * roomy + digit as usize - '1' as usize, '.');
    assert_eq!(
        run(&format!("hint {puzzle} {erased} -f json")).json()[0]["erased"],
        json!([name(roomy, digit)])
    );

    let [first, second, third] =
        [1, 2, 3].map(|level| run(&format!("hint {puzzle} {stalled} --level {level}")).out);
    assert_eq!(
        [first, second],
        [
            "Grouped two-string kite.\n",
            "Grouped two-string kite: look at row 1 and column 4.\n"
        ]
    );
    assert!(third.contains("Removes 9 from r8c3"), "{third}");
    assert!(third.contains(" 127-9 "), "{third}");
    assert!(third.contains("*29"), "{third}");
    let next = run(&format!("hint {puzzle} {stalled} -f marks")).out;
    assert_eq!(next.trim(), with_digit(&stalled, 9 * (7 * 9 + 2) + 8, '.'));
    assert_eq!(
        run(&format!("hint {puzzle} {full}")).out,
        "The grid is complete, and right.\n"
    );
    let mistaken = run(&format!("hint {puzzle} {wrong} -f marks"));
    assert!(mistaken.out.is_empty(), "{mistaken:?}");
    assert!(
        mistaken.err.contains(&format!("in {cell} is wrong")),
        "{mistaken:?}"
    );
}

#[test]
fn a_path_says_when_nested_nets_were_too_large() {
    assert!(
        run(&format!("explain {} --search none", ".".repeat(81)))
            .out
            .contains("Nested nets were left out")
    );
    assert!(
        !run("explain --size 4 ................ --search none")
            .out
            .contains("Nested nets")
    );
}

#[test]
fn a_guess_answers_for_every_other_digit_of_its_cell_or_house() {
    let puzzles = all_of("chains");
    let steps = run(&format!(
        "explain {} --rules locked,pairs -f json",
        puzzles.lines().nth(2).unwrap()
    ))
    .json();
    let guess = steps
        .iter()
        .find(|step| step["technique"] == "guess")
        .unwrap();
    let cell = &guess["places"][0].as_str().unwrap()[..4];
    let rivals = guess["removes"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|mark| mark.as_str().unwrap().starts_with(cell));
    assert_eq!(
        guess["text"]
            .as_str()
            .unwrap()
            .matches(&format!("If {cell} is"))
            .count(),
        rivals.count()
    );
}

/// The page shows the coach's words as they are. Some take a huge puzzle to bring out, so this
/// reads the source.
#[test]
fn the_coach_names_no_flag() {
    let mut paths = vec![root().join("crates/coach/src")];
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            for entry in path.read_dir().unwrap() {
                paths.push(entry.unwrap().path());
            }
            continue;
        }
        for line in std::fs::read_to_string(&path).unwrap().lines() {
            let code = line.split("//").next().unwrap();
            let mut after_dashes = code.split("--").skip(1);
            let has_flag = after_dashes.any(|rest| rest.starts_with(char::is_alphabetic));
            assert!(!has_flag, "{}: {line}", path.display());
        }
    }
}
