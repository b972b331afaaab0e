//! Regions, cages, and the rules that are only listed.

use sudonet_grid::{
    Automaton, Constraint, Cover, GroupId, Problem, Puzzle, Reason, Shape, Variant, View,
};
use sudonet_network::Address;
use sudonet_runner::Search;

use super::{LARGE, Setup, assert_has, assert_lacks};
use crate::Demo;
use crate::scene::Kind;
use crate::surface::Size;

fn small() -> Shape {
    Shape::with_side(4).unwrap()
}

fn variant(shape: Shape, constraints: Vec<Constraint>) -> Setup {
    let cover = Variant::new(shape, constraints).unwrap().cover();
    Setup::of(Problem::new(cover)).with(|options| options.simulate = Some(0))
}

fn unsolved(shape: Shape, constraints: Vec<Constraint>) -> Demo {
    variant(shape, constraints)
        .singles()
        .search(Search::None)
        .play()
}

/// A 4×4 with these regions in place of its boxes, and one candidate beyond the grid.
fn with_regions(regions: &[[usize; 4]]) -> Problem {
    let shape = small();
    let plain = shape.cover();
    let mut builder = Cover::builder();
    for candidate in plain.candidates() {
        builder.candidate(plain.candidate_name(candidate));
    }
    // The cells, rows and columns.
    for group in (0..48).map(GroupId::new) {
        builder.group(
            plain.group_name(group),
            plain.members(group).iter().copied(),
        );
    }
    for cells in regions {
        for digit in shape.digits() {
            let members = cells.map(|cell| shape.candidate(cell, digit));
            builder.group(format!("region {}#{digit}", cells[0]), members);
        }
    }
    let extra = builder.candidate("extra");
    builder.group("beyond", [extra]);
    builder.on_grid(shape);
    Problem::new(builder.build().unwrap())
}

#[test]
fn a_variant_has_its_own_regions_or_none() {
    let jigsaw = with_regions(&[[0, 1, 2, 4], [3, 5, 6, 7], [8, 9, 10, 12], [11, 13, 14, 15]]);
    for (problem, borders) in [
        (jigsaw, ["┏━┯━┯━┳━┓", "┠─╆━┿━╃─┨", "┣━╇━┿━╈━┫"]),
        (with_regions(&[]), ["┏━┯━┯━┯━┓", "┠─┼─┼─┼─┨", "┠─┼─┼─┼─┨"]),
    ] {
        let demo = Setup::of(problem).play();
        let lines = demo.lines_in(Size::new(9, 24), &demo.scenes[0]);
        assert_eq!([&lines[1], &lines[3], &lines[5]], borders);
        assert_lacks(&demo.screen(Kind::Opening), &["column or box"]);
        assert_has(
            &demo.screen(Kind::Verdict),
            &["16/16", "More than one solution."],
        );
    }
}

#[test]
fn cages_are_drawn_with_their_sums_and_the_other_rules_are_listed() {
    let constraints = vec![
        Constraint::Cage(vec![0, 1], Some(3)),
        Constraint::Cage(vec![5, 6, 9], Some(9)),
        Constraint::Cage(vec![1, 2], Some(5)),
        Constraint::Odd(15),
    ];
    let demo = unsolved(small(), constraints);
    let lines = demo.lines_in(Size::new(17, 24), &demo.scenes[0]);
    assert_eq!(lines[1], "┏3━━━━━━┳━━━━━━━┓");
    assert_eq!(lines[3], "┠───┬9──╂───┐   ┃");
    assert_eq!(lines[5], "┣━━━┿╍╍╍╋━━━┷━━━┫");
    assert_has(&lines[4], &["╏"]);
    let listed = ["· Odd: r4c4\n", "· Cages: r1c2+r1c3=5\n"];
    assert_has(&demo.screen(Kind::Opening), &listed);
}

#[test]
fn the_title_says_which_rules_have_no_room() {
    let dots = (0..72).map(|cell| Constraint::WhiteDot([cell, cell + 9], 1));
    let demo = unsolved(Shape::CLASSIC, dots.chain([Constraint::AntiKing]).collect());
    let warning = "sudonet  No room for all the kropki rules\n";
    assert_has(&demo.screen(Kind::Opening), &[warning, "· Anti-king"]);
    for roomy in [demo.text_in(LARGE, Kind::Opening), demo.stills()] {
        assert_has(&roomy, &["r8c9-r9c9"]);
        assert_lacks(&roomy, &["No room"]);
    }
}

#[test]
fn a_variant_of_any_shape_fits_and_is_drawn_or_excused() {
    let boxes = [
        [2, 2],
        [1, 5],
        [3, 2],
        [1, 7],
        [7, 1],
        [2, 4],
        [1, 13],
        [2, 11],
        [5, 5],
    ];
    for [box_height, box_width] in boxes {
        let shape = Shape::with_boxes(box_height, box_width).unwrap();
        let side = shape.side();
        let region = |row: usize| {
            (1..=side)
                .map(|step| (row * side + step) % shape.cells())
                .collect()
        };
        let regions = Constraint::Regions((0..side).map(region).collect());
        let demo = unsolved(shape, vec![regions, Constraint::Cage(vec![0, 1], Some(7))]);
        for width in [0, 3, 20, 40, 79, 119] {
            for height in [0, 1, 9, 16, 24, 45] {
                demo.lines_in(Size::new(width, height), &demo.scenes[0]);
            }
        }
        let text = demo.screen(Kind::Opening);
        assert_eq!(text.contains("┏7"), side <= 10, "{text}");
        assert_eq!(text.contains("No room"), side > 10, "{text}");
    }
}

#[test]
fn a_latin_square_has_no_boxes_and_its_marks_are_in_a_block() {
    let demo = unsolved(Shape::with_boxes(1, 7).unwrap(), Vec::new());
    let text = demo.text_in(LARGE, Kind::Opening);
    assert_has(&text, &["┃ ¹ ² ³ │", "┃ ⁴ ⁵ ⁶ │", "┃ ⁷     │"]);
    assert_lacks(&text, &["column or box"]);
}

#[test]
fn captions_never_give_the_actor_name_of_a_cage_or_a_tie() {
    let constraints = vec![
        Constraint::Cage(vec![0, 1], Some(3)),
        Constraint::Thermometer(vec![8, 9, 10]),
        Constraint::Odd(3),
    ];
    let setup = || variant(small(), constraints.clone());
    let cover = setup().problem.cover().clone();
    let plain = small().cover();
    let plain_names: Vec<&str> = Address::all(plain).map(|actor| actor.name(plain)).collect();
    let mut names: Vec<&str> = Address::all(&cover)
        .map(|actor| actor.name(&cover))
        .collect();
    names.retain(|name| !plain_names.contains(name));

    let crashes = names.iter().map(|name| setup().crash(name));
    for setup in crashes.chain([setup()]) {
        for scene in setup.play().scenes {
            assert_lacks(&scene.caption.lead, &names);
            assert_lacks(&scene.caption.text, &names);
        }
    }
}

#[test]
fn outside_clues_stand_around_the_board_or_else_are_listed() {
    let clues = vec![
        Constraint::Sandwich(View::FromTop(1), 5),
        Constraint::Sandwich(View::FromLeft(0), 0),
    ];
    let demo = unsolved(small(), clues);
    let lines = demo.lines_in(Size::new(27, 24), &demo.scenes[0]);
    assert_eq!(lines[1], "           5");
    assert!(lines[3].starts_with("0 ┃"), "{lines:?}");
    assert_has(&demo.screen(Kind::Opening), &["the plain numbers outside"]);

    let cramped = demo.text_in(Size::new(16, 24), Kind::Opening);
    assert_lacks(&cramped, &["0 ┃", "plain"]);
    assert_has(&cramped, &["┏", "Sandwich", "5 in column 2"]);
}

#[test]
fn with_nothing_given_the_story_starts_from_a_constraint() {
    let demo = unsolved(small(), vec![Constraint::Thermometer(vec![0, 1, 2, 3])]);
    let roles = "64 candidates, 64 groups and 1 constraint";
    assert_has(&demo.screen(Kind::Opening), &[roles, "each constraint"]);
    assert_has(&demo.screen(Kind::Clues), &["No digit is given."]);

    let first = demo.run.trail[0];
    assert_eq!(first.reason, Reason::Constraint);
    assert_eq!(demo.pauses().nth(2).unwrap().kind, Kind::Hop(first));
    let screen = demo.text_in(LARGE, Kind::Hop(first));
    assert_has(&screen, &["Message 1 of 5: the thermometer"]);
    assert_eq!(screen.matches('▸').count(), 4);
    assert_has(&demo.screen(Kind::Clues), &["therm…1 → r1c", " false"]);
    assert!(demo.scenes.iter().all(|scene| scene.kind != Kind::Sweep));
}

#[test]
fn with_clues_the_story_pauses_at_a_constraint_once_the_trail_is_over() {
    // The 4 that is left for r1c4 reaches the cage only after the trail.
    let cage = Constraint::Cage(vec![11, 12], Some(5));
    let clues: Puzzle = "123.............".parse().unwrap();
    let puzzle = clues.with_variant(&Variant::new(small(), [cage]).unwrap());
    let demo = Setup::of(Problem::from(&puzzle.unwrap())).singles().play();

    let kinds: Vec<Kind> = demo.pauses().map(|scene| scene.kind).collect();
    let position_of = |wanted| kinds.iter().position(|&kind| kind == wanted).unwrap();
    assert!(position_of(Kind::Dominoes) < position_of(Kind::Sweep));
    let screen = demo.text_in(LARGE, Kind::Sweep);
    assert_has(&screen, &["Cage: ", "the 5 cage in r3c4", "Removes "]);
    assert_eq!(screen.matches('▸').count(), 2);
}

#[test]
fn an_embedders_rule_is_listed_in_its_own_words() {
    let mut builder = small().cover().to_builder();
    let corners = [0, 15].map(GroupId::new);
    let sentence = "two corners make 3";
    builder
        .constraint("the corner rule", sentence, &corners, Automaton::sum(3))
        .unwrap();
    let demo = Setup::of(Problem::new(builder.build().unwrap())).play();
    assert_has(
        &demo.screen(Kind::Opening),
        &["· The corner rule: two corners make 3"],
    );
}
