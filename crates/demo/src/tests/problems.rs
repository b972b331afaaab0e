//! Problems with no grid.

use sudonet_grid::{Cover, Problem};
use unicode_width::UnicodeWidthStr;

use super::{Setup, assert_has, assert_lacks};
use crate::scene::Kind;
use crate::surface::Size;

/// A group for each name, with two candidates of its own.
fn pairs(names: &[String]) -> Problem {
    let mut builder = Cover::builder();
    for name in names {
        let members = [1, 2].map(|number| builder.candidate(format!("{name}-{number}")));
        builder.group(name.as_str(), members);
    }
    Problem::new(builder.build().unwrap())
}

#[test]
fn the_groups_where_something_happens_stay_in_view() {
    let names: Vec<String> = (0..72).map(|number| format!("g{number}")).collect();
    let problem = pairs(&names);
    let mut seeds = problem.seeds().clone();
    for name in ["g70", "g71"] {
        let group = problem.cover().find_group(name).unwrap();
        seeds.set(problem.cover().members(group)[0], true);
    }
    let demo = Setup::of(problem.with_seeds(seeds).unwrap())
        .singles()
        .crash("g70")
        .play();
    assert_has(&demo.screen(Kind::Opening), &["36 more groups off screen"]);
    assert_lacks(&demo.screen(Kind::Opening), &["g71"]);
    assert_has(&demo.screen(Kind::Clues), &[" g71 g71-1"]);
    assert_has(&demo.screen(Kind::Verdict), &["†g70"]);
    assert_lacks(
        &demo.text_in(Size::new(160, 50), Kind::Opening),
        &["off screen"],
    );
}

#[test]
fn wide_and_long_names_neither_misalign_nor_overflow() {
    let long = "長".repeat(90);
    let names = [
        "月曜日の朝",
        "cafe\u{301}",
        "👩\u{200d}🍳❤\u{fe0f}",
        "\u{301}",
        "iPhone",
        &long,
    ];
    let demo = Setup::of(pairs(&names.map(String::from))).play();
    let opening = demo.screen(Kind::Opening);
    let mut bars = Vec::new();
    for line in opening.lines() {
        if let Some((before, _)) = line.split_once("2 ■■") {
            bars.push(before.width());
        }
    }
    assert_eq!(bars, [bars[0]; 6], "{opening}");
    assert_has(&opening, &[" cafe\u{301} ", " iPhone ", " 月曜日の朝 "]);
    for width in (0..130).step_by(3) {
        for height in 0..28 {
            for scene in demo.pauses() {
                demo.lines_in(Size::new(width, height), scene);
            }
        }
    }
}
