//! `generate`, and its booklets.

use std::collections::HashSet;

use serde_json::Value;

use crate::harness::{all_of, pipe, run};

#[test]
fn generate_repeats_the_stored_puzzles_under_any_jobs() {
    for (flags, set) in [
        ("--needs locked --count 10 -j 1", "locked"),
        ("--needs chains --count 10 -j 3", "chains"),
        ("--size 6 --count 3", "size-6"),
        ("--needs hidden-pair --count 10 --seed 1", "hidden-pair"),
    ] {
        assert_eq!(run(&format!("generate {flags}")).out, all_of(set));
    }
    run("generate --needs none").assert_refused("name a rule");
    let impossible = run("generate --size 6 --needs nets --attempts 2");
    impossible.assert_complained(1, "2 attempts");
}

#[test]
fn rules_that_few_grids_meet_still_give_a_series() {
    for flags in [
        "--variant anti-knight,diagonal",
        "--variant anti-knight,anti-king,non-consecutive",
    ] {
        let made = run(&format!("generate -n 2 {flags}"));
        assert_eq!(made.code, 0, "{made:?}");
        assert_eq!(pipe(&made.out, &format!("count {flags} -")).out, "1\n1\n");
    }
}

#[test]
fn generated_puzzles_have_their_level_and_symmetry() {
    type Image = fn(usize, usize) -> usize;
    let cases: [(_, _, Image); 4] = [
        ("easy", "rotate-90", |row, column| 9 * column + 8 - row),
        ("medium", "mirror", |row, column| 9 * row + 8 - column),
        ("hard", "rotate-180", |row, column| 80 - 9 * row - column),
        ("diabolical", "diagonal", |row, column| 9 * column + row),
    ];
    for (level, symmetry, image) in cases {
        let made = run(&format!(
            "generate -n 3 --level {level} --symmetry {symmetry} -f json"
        ));
        let ratings = pipe(&made.out, "rate -f json").json();
        assert_eq!(ratings.len(), 3, "{ratings:?}");
        assert!(
            ratings.iter().all(|rating| rating["level"] == level),
            "{ratings:?}"
        );
        for puzzle in ratings
            .iter()
            .map(|rating| rating["puzzle"].as_str().unwrap().as_bytes())
        {
            assert!(
                (0..81)
                    .all(|cell| (puzzle[cell] == b'.')
                        == (puzzle[image(cell / 9, cell % 9)] == b'.'))
            );
        }
    }
    let random = run("generate --seed random -f grid");
    assert_eq!(
        run(&format!("generate --{} -f grid", random.err.trim())).out,
        random.out
    );
    for (flags, cause) in [
        ("--size 4 --level hard", "singles solve every 4×4"),
        ("--size 6 --needs jellyfish", "at least 8"),
    ] {
        let ran = run(&format!("generate {flags}"));
        ran.assert_complained(1, cause);
    }
}

#[test]
fn generate_gives_up_on_what_a_small_grid_lacks() {
    assert!(
        run("generate --size 6 --needs quads")
            .err
            .contains("takes a side of at least 8")
    );
    assert!(
        run("generate --size 4 --level medium")
            .err
            .contains("in 1000 attempts")
    );
    assert!(
        run("generate --level easy --needs naked-single")
            .err
            .contains("no puzzle that needs that is easy")
    );
}

#[test]
fn a_booklet_has_each_puzzle_once_and_its_solution_at_the_back() {
    let page = run("generate --size 4 --symmetry rotate-90 -n 200 -f html").out;
    let (front, back) = page.split_once("<h2>Solutions").unwrap();
    let grids = |html: &str| {
        html.split("aria-label=\"")
            .skip(1)
            .map(|rest| rest[..16].to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(grids(front).iter().collect::<HashSet<_>>().len(), 200);
    assert_eq!(
        pipe(
            &grids(front).join("\n"),
            "solve --size 4 -f line --engine direct"
        )
        .lines(),
        grids(back)
    );
}

#[test]
fn a_booklet_states_just_the_rules_that_its_puzzles_have() {
    let page = run("generate --size 6 --variant non-consecutive -f html").out;
    assert!(
        page.contains(
            "with 1 to 6, once each.</p><p><b>Non-consecutive:</b> Two cells that share a side \
             never hold digits that differ by 1.</p>\n"
        ),
        "{page}"
    );
    assert!(
        run("generate --size 10 -f html")
            .out
            .contains("with 1, 2, 3, 4, 5, 6, 7, 8, 9 and A, once each.")
    );
}

/// The one record that a command gives for these puzzles, which it must read with no complaint.
fn read_back(puzzles: &str, command: &str) -> Value {
    let ran = pipe(puzzles, &format!("{command} --engine direct -q -f json"));
    assert_eq!((ran.code, ran.err.as_str()), (0, ""), "{puzzles} {ran:?}");
    let mut records = ran.json();
    assert_eq!(records.len(), 1, "{ran:?}");
    records.remove(0)
}

/// The cages of a record of `generate`, as the row and column of each cell.
fn cages(record: &Value) -> Vec<Vec<[u8; 2]>> {
    let mut cages = Vec::new();
    for cage in record["fpuzzles"]["killercage"].as_array().unwrap() {
        let mut cells = Vec::new();
        for name in cage["cells"].as_array().unwrap() {
            let (row, column) = name.as_str().unwrap()[1..].split_once('C').unwrap();
            cells.push([row.parse().unwrap(), column.parse().unwrap()]);
        }
        cages.push(cells);
    }
    cages
}

fn is_in_one_piece(cage: &[[u8; 2]]) -> bool {
    let mut reached = vec![cage[0]];
    for _ in cage {
        for &cell in cage {
            let touches =
                |other: &[u8; 2]| cell[0].abs_diff(other[0]) + cell[1].abs_diff(other[1]) == 1;
            if !reached.contains(&cell) && reached.iter().any(touches) {
                reached.push(cell);
            }
        }
    }
    reached.len() == cage.len()
}

#[test]
fn killers_have_their_level_and_a_setters_cages() {
    for (side, level) in [
        (4, "easy"),
        (4, "medium"),
        (6, "easy"),
        (6, "medium"),
        (6, "hard"),
        (9, "easy"),
        (9, "medium"),
        (9, "hard"),
        (9, "diabolical"),
        (9, "extreme"),
    ] {
        let made = run(&format!(
            "generate --variant killer --size {side} --level {level} -f json"
        ));
        assert_eq!(read_back(&made.out, "rate")["level"], level);
        let record = &made.json()[0];
        assert_eq!(record["clues"], 0);
        let cages = cages(record);
        let cells = cages.concat();
        assert_eq!(cells.len(), side * side);
        assert_eq!(cells.iter().collect::<HashSet<_>>().len(), side * side);
        assert!(cages.iter().all(|cage| is_in_one_piece(cage)), "{cages:?}");
        let lone_cells = cages.iter().filter(|cage| cage.len() == 1).count();
        assert!(lone_cells <= side / 3, "{cages:?}");
    }
}

#[test]
fn a_killers_line_reads_back_with_all_its_rules() {
    for (flags, start, variant) in [
        ("--size 6 --variant killer", "2x3::k:", "killer"),
        ("--box 3x2 --variant killer", "3x2::k:", "box-3x2,killer"),
        ("--size 6 --variant killer,x", "2x3:d:k:", "diagonal,killer"),
        (
            "--size 6 --variant killer,anti-king",
            "{",
            "anti-king,killer",
        ),
    ] {
        let line = run(&format!("generate {flags}")).out;
        assert!(line.starts_with(start), "{line}");
        let solution = &run(&format!("generate {flags} -f json")).json()[0]["solution"];
        let solved = read_back(&line, "solve");
        assert_eq!(solved["variant"], variant);
        assert_eq!(solved["unique"], true);
        assert_eq!(&solved["grid"], solution);
    }
}

#[test]
fn a_puzzle_with_no_cages_is_never_solved_as_a_killer() {
    run("solve --size 4 --variant killer 1...............").assert_refused("only for `generate`");
}

#[test]
fn a_seed_gives_the_same_killers_under_any_jobs_and_engine() {
    let killers = |flags| run(&format!("generate --variant killer --size 6 -n 3 {flags}")).out;
    let first = killers("--seed 5 -j 1");
    assert_eq!(first.lines().collect::<HashSet<_>>().len(), 3);
    assert_eq!(killers("--seed 5 -j 3 --engine network"), first);
    assert_ne!(killers("--seed 6"), first);
}

#[test]
fn a_killers_cages_have_its_symmetry() {
    let made = run("generate --variant killer --size 6 --symmetry rotate-180 -f json");
    let cages = cages(&made.json()[0]);
    for cage in &cages {
        let turned = cage.iter().rev().map(|cell| cell.map(|line| 7 - line));
        assert!(cages.contains(&turned.collect()), "{cages:?}");
    }
}

#[test]
fn killers_that_cannot_be_made_are_refused() {
    for (flags, code, cause) in [
        ("--size 25", 1, "killers are made up to 16×16"),
        ("--size 12 --level easy,extreme", 1, "up to 9×9"),
        ("--size 4 --level diabolical", 1, "4×4 killers"),
        ("--size 4 --level hard", 1, "medium only; for a hard one"),
        (
            "--size 4 --variant diagonal --level hard --attempts 1",
            1,
            "in 1 attempts",
        ),
        ("--size 4 --variant anti-king", 1, "no full grid"),
        ("--needs search", 2, "plain sudoku"),
        ("--engine lanes", 2, "lanes"),
    ] {
        let ran = run(&format!("generate --variant killer {flags}"));
        ran.assert_complained(code, cause);
        assert_eq!(ran.out, "");
    }
}

#[test]
fn a_variants_json_reads_back_with_no_flag() {
    for flags in [
        "--size 6 --variant diagonal",
        "--size 4 --variant windoku",
        "--size 6 --variant disjoint",
        "--size 6 --variant anti-knight",
        "--size 6 --variant anti-king",
        "--size 6 --variant non-consecutive",
        "--box 3x2",
        "--box 3x2 --variant disjoint",
        "--box 1x5",
        "--regions aabbaabbcdddcccd",
        "--regions aabbaabbccddccdd",
    ] {
        let made = run(&format!("generate {flags} -f json"));
        let record = &made.json()[0];
        let variant = record["variant"].as_str().unwrap();
        let solved = read_back(&made.out, "solve");
        assert_eq!(
            solved["variant"],
            variant.replace("windoku", "extra-region")
        );
        assert_eq!(solved["grid"], record["solution"]);
        assert_eq!(solved["unique"], true);
        let with_flags = read_back(&made.out, &format!("solve {flags}"));
        assert_eq!(with_flags["grid"], record["solution"]);
    }
}

#[test]
fn a_record_whose_two_forms_differ_is_invalid() {
    let mut record = run("generate --size 6 --variant diagonal -f json")
        .json()
        .remove(0);
    record["puzzle"] = ".".repeat(36).into();
    pipe(&record.to_string(), "solve -f line").assert_complained(2, "the same givens");
}

#[test]
fn a_needed_technique_is_on_the_path_and_sets_the_score() {
    for (technique, scores) in [
        ("skyscraper", 4.0..=4.0),
        ("two-string-kite", 4.1..=4.1),
        ("empty-rectangle", 4.2..=4.2),
        ("xy-wing", 4.3..=4.3),
        ("xyz-wing", 4.4..=4.4),
        ("w-wing", 4.6..=4.6),
        ("xy-chain", 6.6..=7.1),
        ("aic", 7.0..=7.9),
        ("constraint --variant killer --size 6", 1.3..=4.5),
    ] {
        let made = run(&format!("generate --needs {technique} -f json"));
        let name = technique.split(' ').next().unwrap();
        let steps = pipe(&made.out, "explain -f json").json();
        assert!(steps.iter().any(|step| step["technique"] == name), "{name}");
        let score = made.json()[0]["score"].as_f64().unwrap();
        assert!(scores.contains(&score), "{made:?}");
    }
    run("generate --needs xy-wings").assert_refused("skyscraper, two-string-kite");
    run("generate --needs guess").assert_refused("`search`");
    for (flags, cause) in [
        ("xy-wing --level easy", "no puzzle that needs that is easy"),
        ("xy-wing --size 16", "no xy-wing at 16×16"),
        ("required-digit", "cages"),
        ("remote-pair", "shorter chain"),
    ] {
        run(&format!("generate --needs {flags}")).assert_complained(1, cause);
    }
}

#[test]
fn a_list_of_levels_gives_the_count_of_each_in_order() {
    let puzzles = |levels| run(&format!("generate --seed 3 --level {levels}")).out;
    let apart = ["hard -n 2", "easy -n 2", "medium -n 2"].map(puzzles);
    let together = puzzles("hard,easy,medium -n 2");
    assert_eq!(together.lines().count(), 6);
    assert_eq!(together, apart.concat());
    assert_eq!(puzzles("easy,easy"), apart[1]);

    let page = puzzles("hard,easy,medium -n 2 -f html");
    let place = |puzzle| page.find(puzzle).unwrap();
    assert!(together.lines().map(place).is_sorted());
    run("generate --level easy,hard -n 501 -f html").assert_refused("at most 1000");
}

#[test]
fn a_booklet_takes_a_title_and_different_killers() {
    let page = run("generate --variant killer --size 4 -n 3 -f html --title <Week&1>").out;
    assert!(page.contains("<title>&lt;Week&amp;1"), "{page}");
    assert_eq!(page.matches("<svg").count(), 6);
    run("generate --title Week").assert_refused("--format html");
}
