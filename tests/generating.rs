//! `generate`, and its booklets.

use std::collections::HashSet;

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
