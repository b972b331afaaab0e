//! The words for a cage or the rule of 45 account for what goes, and their arithmetic is right.

use serde_json::json;

use super::variants::{cage, only_step, puzzle, text};
use crate::harness::{pipe, run};

#[test]
fn a_sum_with_many_ways_gives_the_bound_that_it_rests_on() {
    for (sum, question, words) in [
        (
            11,
            "r1c1#9",
            "at most 8, as the other cells make at least 1+2",
        ),
        (
            19,
            "r1c1#1",
            "at least 2, as the other cells make at most 8+9",
        ),
    ] {
        let rules = json!({"killercage": [cage("R1C1 R1C2 R1C3", sum)]});
        let step = only_step(&puzzle(9, &[], rules), question);
        let words = format!("r1c1, r1c2 and r1c3 are each {words}");
        assert!(text(&step).contains(&words), "{step}");
    }
}

#[test]
fn a_digit_that_was_gone_already_is_not_credited_to_the_cage() {
    let rules = json!({"killercage": [cage("R1C1 R1C2", 13)]});
    let givens = [[4, 2, 4], [5, 2, 7], [6, 2, 8], [7, 2, 9]];
    let step = only_step(&puzzle(9, &givens, rules), "r1c1#1");
    let words = text(&step);
    assert!(words.contains("must be 5+8 or 6+7, since"), "{step}");

    // With no 9 in r1c1 either, no removal rests on the 4.
    let rules = json!({"killercage": [cage("R1C1 R1C2", 13)]});
    let givens = [[4, 2, 4], [5, 2, 7], [6, 2, 8], [7, 2, 9], [4, 1, 9]];
    let step = only_step(&puzzle(9, &givens, rules), "r1c1#1");
    assert!(text(&step).contains("r1c2 had lost 4"), "{step}");
}

/// What a word such as `1+2,` or `8` adds up to.
fn value(word: &str) -> u32 {
    let terms = word.trim_end_matches([',', ';', '.']).split('+');
    terms.map(|term| term.parse::<u32>().expect(word)).sum()
}

/// The solution's digit in a cell such as `r1c2,`. `None` for any other word.
fn digit_in(word: &str, solution: &str) -> Option<u32> {
    let &[b'r', row, b'c', column] = word.trim_matches([',', '(']).as_bytes() else {
        return None;
    };
    let cell = usize::from(row - b'1') * solution.len().isqrt() + usize::from(column - b'1');
    Some(u32::from(solution.as_bytes()[cell] - b'0'))
}

/// Checks each total and bound in a step's words. Returns how many bounds there were.
fn check_arithmetic(text: &str, solution: &str) -> usize {
    let words: Vec<&str> = text.split(' ').collect();
    let mut bounds = 0;
    let mut to_make = 0;
    for start in 0..words.len() {
        match words[start..] {
            [terms, "=", total, ..] => assert_eq!(value(terms), value(total), "{text}"),
            [
                total,
                "of" | "against",
                "its" | "their",
                whole,
                "which",
                "leaves",
                rest,
                ..,
            ] => {
                to_make = value(rest);
                assert_eq!(value(total).abs_diff(value(whole)), to_make, "{text}");
            }
            ["the", sum, "cage", ..] | ["need" | "needs", sum, "more" | "more," | "more;", ..] => {
                to_make = value(sum);
            }
            ["at", side, limit, "as", ..] => {
                let later = &words[start + 4..];
                let terms = later[later.iter().position(|&word| word == "at").unwrap() + 2];
                assert_eq!(value(limit) + value(terms), to_make, "{text}");
                let clause = words[..start].rsplit(|word| word.ends_with(';')).next();
                for word in clause.unwrap() {
                    match (digit_in(word, solution), side) {
                        (Some(digit), "most") => assert!(digit <= value(limit), "{text}"),
                        (Some(digit), _) => assert!(digit >= value(limit), "{text}"),
                        (None, _) => {}
                    }
                }
                bounds += 1;
            }
            _ => {}
        }
    }
    bounds
}

#[test]
fn the_arithmetic_is_right_on_generated_killers() {
    let mut killers = Vec::new();
    for seed in [2, 5, 7] {
        let asked = format!("generate --variant killer --seed {seed} -f json");
        killers.push(run(&asked).json()[0]["fpuzzles"].to_string());
    }
    let sample = crate::harness::root().join("puzzles/killer.json");
    killers.push(std::fs::read_to_string(sample).unwrap());

    let mut bounds = 0;
    for killer in killers {
        let solution = pipe(&killer, "solve - -f line").out;
        for step in pipe(&killer, "explain - -f json").json() {
            if step["rule"] == "constraint" {
                bounds += check_arithmetic(text(&step), solution.trim());
            }
        }
    }
    assert!(bounds > 0);
}
