use std::time::Duration;

use clap::Parser;
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use sudonet_grid::{Constraint, Cover, GroupId, Problem, Puzzle, Variant};
use sudonet_network::Fault;
use sudonet_trace::Header;
use unicode_width::UnicodeWidthStr;

use super::canvas::{CRASHED, POINTER, Palette};
use super::panel::Counts;
use super::player::{Ending, Playhead};
use super::story::{BUDGET, Kind, Scene};
use super::*;
use crate::commands::{Cli, Command};

/// An 80×24 window, less its last column.
const STANDARD: (usize, usize) = (79, 24);

fn parse(arguments: &str) -> (Demo, Global) {
    let (command, global, _) = Cli::parse_from(
        ["sudonet", "demo"]
            .into_iter()
            .chain(arguments.split_whitespace()),
    )
    .resolve()
    .unwrap();
    let Command::Demo(demo) = command else {
        panic!("not the demo")
    };
    (demo, global)
}

fn told((replay, exit): (ProblemReplay, Exit)) -> (Run, Vec<Scene>, Exit) {
    let run = Run::new(replay);
    let scenes = story::scenes(&run);
    (run, scenes, exit)
}

fn play(arguments: &str) -> (Run, Vec<Scene>, Exit) {
    let (demo, global) = parse(arguments);
    told(record(demo.input, &demo.solving, &demo.faults, global).unwrap())
}

/// Simulates a problem that has been through a header, as that of a saved trace has.
fn play_problem(problem: Problem, arguments: &str) -> (Run, Vec<Scene>, Exit) {
    let ((demo, global), header) = (parse(arguments), Box::new(Header::for_problem(&problem)));
    let mut options = demo.solving.options();
    options.simulate = Some(0);
    let tracer = Subject::Problem(problem, header)
        .admit(options, &demo.faults, true)
        .unwrap();
    told(tracer.replay(global).unwrap())
}

fn play_file(name: &str, arguments: &str) -> (Run, Vec<Scene>, Exit) {
    let ((demo, global), path) = (
        parse(arguments),
        format!("{}/../../puzzles/{name}", env!("CARGO_MANIFEST_DIR")),
    );
    told(record(Some(path.into()), &demo.solving, &demo.faults, global).unwrap())
}

fn screen(run: &Run, scene: &Scene) -> String {
    frame::draw(run, scene, STANDARD, "keys").text(Palette::Text)
}

fn first(scenes: &[Scene], kind: Kind) -> &Scene {
    scenes.iter().find(|scene| scene.kind == kind).unwrap()
}

fn pauses(scenes: &[Scene]) -> impl Iterator<Item = &Scene> {
    scenes.iter().filter(|scene| scene.kind != Kind::Tick)
}

fn length(scenes: &[Scene]) -> Duration {
    scenes.iter().map(|scene| scene.hold).sum()
}

#[test]
fn the_built_in_run_stalls_finds_one_hidden_pair_and_is_solved() {
    let (run, scenes, exit) = play("");
    let replay = &run.replay;
    let kinds: Vec<Kind> = pauses(&scenes).map(|scene| scene.kind).collect();
    assert_eq!(
        kinds,
        [
            Kind::Opening,
            Kind::Clues,
            Kind::Stall,
            Kind::Deduction(Rule::HiddenPair),
            Kind::Verdict
        ]
    );
    assert!(
        replay
            .problem
            .is_solved_by(replay.solution.as_ref().unwrap())
    );
    assert_eq!(
        (exit, replay.end.guesses, replay.header.seed),
        (Exit::Success, 0, None)
    );
    let mut pairs = replay
        .facts
        .iter()
        .filter(|fact| fact.reason == sudonet_grid::Reason::Rule(Rule::HiddenPair));
    let first = pairs.next().unwrap();
    assert!(pairs.all(|fact| fact.bases == first.bases));
    assert!(
        (12..=20).contains(&length(&scenes).as_secs()),
        "{:?}",
        length(&scenes)
    );

    let counts = Counts::at(&run, scenes.last().unwrap().tick);
    assert_eq!(
        (counts.sent, counts.live, counts.done),
        (replay.end.messages, 81, 81)
    );
}

#[test]
fn the_pair_is_named_and_pointed_at() {
    let (run, scenes, _) = play("");
    let pair = scenes
        .iter()
        .find(|scene| matches!(scene.kind, Kind::Deduction(_)))
        .unwrap();
    assert!(
        pair.caption
            .text
            .starts_with("in row 3, the digits 1 and 4 fit only in r3c6 and r3c7"),
        "{}",
        pair.caption.text
    );
    let names: Vec<&str> = pair
        .spotlight
        .iter()
        .map(|&mark| Shape::CLASSIC.cover().candidate_name(mark))
        .collect();
    assert_eq!(names, ["r3c6#1", "r3c6#4", "r3c7#1", "r3c7#4"]);
    for window in [STANDARD, (120, 50), (40, 20)] {
        assert_eq!(
            frame::draw(&run, pair, window, "")
                .text(Palette::Text)
                .matches(POINTER)
                .count(),
            2
        );
    }
}

#[test]
fn captions_follow_the_verdict() {
    let clash = format!("11{}", ".".repeat(79));
    for (arguments, lead, guesses, exit) in [
        ("--engine rounds", "Solved.", false, Exit::Success),
        ("--rules singles", "Solved.", true, Exit::Success),
        (
            "--rules singles --search none",
            "Stalled.",
            false,
            Exit::Unsolved,
        ),
        (
            "--rules singles --max-guesses 0",
            "At the limit.",
            false,
            Exit::Unsolved,
        ),
        (
            "--size 4 1...............",
            "More than one solution.",
            true,
            Exit::Unsolved,
        ),
        (
            "--size 4 12....3.......4.",
            "Unsolvable.",
            false,
            Exit::Unsolved,
        ),
        (&clash, "Unsolvable.", false, Exit::Unsolved),
    ] {
        let (run, scenes, exited) = play(arguments);
        let has_guess = scenes.iter().any(|scene| scene.kind == Kind::Guess);
        assert_eq!(
            (
                scenes.last().unwrap().caption.lead.as_str(),
                has_guess,
                exited
            ),
            (lead, guesses, exit),
            "{arguments}"
        );
        for scene in &scenes {
            let text = frame::draw(&run, scene, STANDARD, "keys").text(Palette::Text);
            assert!(text.contains('┛') && !text.contains('…'), "{text}");
        }
    }
}

#[test]
fn frames_fit_every_window_and_never_cut_the_grid() {
    for arguments in [
        "",
        "--size 4 12..3..2.14..32.",
        &format!("--size 16 --search none 1{}", ".".repeat(255)),
    ] {
        let (run, scenes, _) = play(arguments);
        let scene = pauses(&scenes).nth(3).unwrap_or(&scenes[1]);
        for window in (0..170)
            .step_by(7)
            .flat_map(|width| (0..48).chain([90]).map(move |height| (width, height)))
        {
            let lines = frame::draw(&run, scene, window, "keys").lines(Palette::Text);
            assert!(
                lines.len() <= window.1
                    && lines.iter().all(|line| line.chars().count() <= window.0)
            );
            let corners = lines.concat().matches(['┏', '┓', '┗', '┛']).count();
            assert!(
                corners == 4 || (corners == 0 && (window.0 < STANDARD.0 || window.1 < STANDARD.1)),
                "{window:?}"
            );
        }
    }
}

#[test]
fn stills_have_no_escape_codes_and_monochrome_has_no_colour() {
    let (run, scenes, _) = play("");
    let stills = frame::stills(&run, &scenes);
    let places = ["clues.", "Singles stall.", "Hidden pair:", "Solved."]
        .map(|lead| stills.find(lead).unwrap());
    assert!(places.is_sorted() && !stills.contains('\x1b'));
    for scene in &scenes {
        assert!(
            !frame::draw(&run, scene, STANDARD, "keys")
                .text(Palette::Monochrome)
                .contains("[38;")
        );
    }
}

#[test]
fn a_long_run_is_hurried() {
    let (run, scenes, _) = play(&format!(
        "--rules singles --search backtrack {}",
        ".".repeat(81)
    ));
    assert!(run.replay.ticks.len() > 150, "{}", run.replay.ticks.len());
    assert!(length(&scenes) <= 2 * BUDGET);
}

#[test]
fn keys_pause_step_and_end() {
    let (_, scenes, _) = play("");
    let mut playhead = Playhead::new(&scenes, 2.0);
    playhead.advance(scenes[0].hold / 2);
    assert_eq!(playhead.scene().unwrap().kind, Kind::Clues);
    for (key, kind) in [
        (KeyCode::Left, Kind::Opening),
        (KeyCode::Left, Kind::Opening),
        (KeyCode::Right, Kind::Clues),
    ] {
        assert_eq!(playhead.press(key.into()), None);
        playhead.advance(BUDGET);
        assert_eq!(playhead.scene().unwrap().kind, kind);
    }
    assert_eq!(
        playhead.press(KeyCode::Char('q').into()),
        Some(Ending::Done)
    );
    assert_eq!(
        playhead.press(KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL)),
        Some(Ending::Interrupted)
    );
    playhead.press(KeyCode::Char(' ').into());
    playhead.advance(BUDGET);
    assert!(playhead.scene().is_none());
}

#[test]
fn a_nonsensical_speed_is_refused() {
    assert_eq!(speed("0.5"), Ok(0.5));
    assert!(
        ["0", "-1", "NaN", "inf", "1e9", "fast", ""]
            .iter()
            .all(|text| speed(text).is_err())
    );
}

#[test]
fn a_problem_with_no_grid_is_told_in_its_own_terms() {
    let (run, scenes, _) = play_file("queens.dlx", "");
    let stills = frame::stills(&run, &scenes);
    for words in [
        "64 candidates and 46 groups",
        "16 required groups open",
        " rank1 ",
        "(rising2)",
        "8 ■■■■■■■■",
        "16/16",
    ] {
        assert!(stills.contains(words), "{words}\n{stills}");
    }
    assert!(
        ["cell", "digit", "grid", "clue"]
            .iter()
            .all(|word| !stills.contains(word)),
        "{stills}"
    );
}

#[test]
fn the_groups_where_something_happens_stay_in_view() {
    let (run, scenes, _) = play_file("pentominoes.dlx", "--rules singles --fault crash=j6");
    assert!(screen(&run, &scenes[0]).contains("36 more groups off screen"));
    assert!(!screen(&run, &scenes[0]).contains(" j6 "));
    let mut seeds = run.replay.problem.seeds().clone();
    let last = *run
        .cover()
        .members(run.cover().find_group("j6").unwrap())
        .last()
        .unwrap();
    seeds.set(last, true);
    let (run, scenes, _) = play_problem(
        run.replay.problem.with_seeds(seeds).unwrap(),
        "--rules singles --fault crash=i6",
    );
    let name = run.cover().candidate_name(last);
    assert!(screen(&run, first(&scenes, Kind::Clues)).contains(&format!(" j6 {name}")));
    assert!(screen(&run, scenes.last().unwrap()).contains(&format!("{}i6", CRASHED.0)));
    assert!(
        !frame::draw(&run, &scenes[0], (160, 50), "")
            .text(Palette::Text)
            .contains("off screen")
    );
}

#[test]
fn wide_and_long_names_neither_misalign_nor_overflow() {
    let mut builder = Cover::builder();
    for name in [
        "月曜日の朝",
        "cafe\u{301}",
        "👩\u{200d}🍳❤\u{fe0f}",
        "\u{301}",
        "iPhone",
        &"長".repeat(90),
    ] {
        let members = [1, 2].map(|number| builder.candidate(format!("{name}{number}")));
        builder.group(name, members);
    }
    let (run, scenes, _) = play_problem(Problem::new(builder.build().unwrap()), "");
    let opening = screen(&run, &scenes[0]);
    let bars: Vec<usize> = opening
        .lines()
        .filter_map(|line| Some(line.split_once("2 ■■")?.0.width()))
        .collect();
    assert!(
        bars.len() == 6 && bars.iter().all(|&column| column == bars[0]),
        "{opening}"
    );
    assert!(opening.contains(" cafe\u{301} ") && opening.contains(" iPhone "));
    for window in (0..130)
        .step_by(3)
        .flat_map(|width| (0..28).map(move |height| (width, height)))
    {
        for scene in pauses(&scenes) {
            let lines = frame::draw(&run, scene, window, "keys").lines(Palette::Text);
            assert!(
                lines.len() <= window.1 && lines.iter().all(|line| line.width() <= window.0),
                "{window:?}"
            );
        }
    }
}

/// A 4×4 with these regions in place of its boxes, and one candidate beyond the grid.
fn variant(regions: &[[usize; 4]]) -> Problem {
    let (shape, mut builder) = (Shape::with_side(4).unwrap(), Cover::builder());
    let plain = shape.cover();
    plain
        .candidates()
        .for_each(|candidate| _ = builder.candidate(plain.candidate_name(candidate)));
    for group in (0..48).map(GroupId::new) {
        builder.group(
            plain.group_name(group),
            plain.members(group).iter().copied(),
        );
    }
    for (cells, digit) in regions
        .iter()
        .flat_map(|cells| shape.digits().map(move |digit| (cells, digit)))
    {
        builder.group(
            format!("region {}#{digit}", cells[0]),
            cells.map(|cell| shape.candidate(cell, digit)),
        );
    }
    let extra = builder.candidate("extra");
    builder.group("beyond", [extra]);
    builder.on_grid(shape);
    Problem::new(builder.build().unwrap())
}

#[test]
fn a_variant_has_its_own_regions_or_none() {
    let jigsaw = variant(&[[0, 1, 2, 4], [3, 5, 6, 7], [8, 9, 10, 12], [11, 13, 14, 15]]);
    for (problem, borders) in [
        (jigsaw, ["┏━┯━┯━┳━┓", "┠─╆━┿━╃─┨", "┣━╇━┿━╈━┫"]),
        (variant(&[]), ["┏━┯━┯━┯━┓", "┠─┼─┼─┼─┨", "┠─┼─┼─┼─┨"]),
    ] {
        let (run, scenes, _) = play_problem(problem, "");
        let lines = frame::draw(&run, &scenes[0], (9, 24), "").lines(Palette::Text);
        assert_eq!([&lines[1], &lines[3], &lines[5]], borders);
        let (opening, verdict) = (
            screen(&run, &scenes[0]),
            screen(&run, scenes.last().unwrap()),
        );
        assert!(!opening.contains("column or box"), "{opening}");
        assert!(
            verdict.contains("16/16") && verdict.contains("More than one solution."),
            "{verdict}"
        );
    }
}

fn play_variant(
    shape: Shape,
    constraints: Vec<Constraint>,
    arguments: &str,
) -> (Run, Vec<Scene>, Exit) {
    play_problem(
        Problem::new(Variant::new(shape, constraints).unwrap().cover()),
        arguments,
    )
}

fn text_in(window: (usize, usize), run: &Run, scene: &Scene) -> String {
    frame::draw(run, scene, window, "keys").text(Palette::Text)
}

#[test]
fn cages_are_drawn_with_their_sums_and_the_other_rules_are_listed() {
    let cages = [(vec![0, 1], 3), (vec![5, 6, 9], 9), (vec![1, 2], 5)];
    let cages = cages.map(|(cells, sum)| Constraint::Cage(cells, Some(sum)));
    let (run, scenes, _) = play_variant(
        Shape::with_side(4).unwrap(),
        [&cages[..], &[Constraint::Odd(15)]].concat(),
        "--rules locked",
    );
    let lines = frame::draw(&run, &scenes[0], (17, 24), "").lines(Palette::Text);
    assert_eq!(
        [&lines[1], &lines[3], &lines[5]],
        [
            "┏3━━━━━━┳━━━━━━━┓",
            "┠───┬9──╂───┐   ┃",
            "┣━━━┿╍╍╍╋━━━┷━━━┫"
        ]
    );
    assert!(lines[4].contains('╏'));
    let opening = screen(&run, &scenes[0]);
    assert!(
        ["· Odd: r4c4\n", "· Cages: r1c2+r1c3=5\n", "a way to make"]
            .iter()
            .all(|words| opening.contains(words)),
        "{opening}"
    );
    assert!(screen(&run, first(&scenes, Kind::Deduction(Rule::Locked))).contains(POINTER));
}

#[test]
fn the_title_says_which_rules_have_no_room() {
    let dots = (0..72).map(|cell| Constraint::WhiteDot([cell, cell + 9], 1));
    let (run, scenes, _) = play_variant(
        Shape::CLASSIC,
        dots.chain([Constraint::AntiKing]).collect(),
        "--rules singles --search none",
    );
    let (small, large) = (
        screen(&run, &scenes[0]),
        text_in((119, 45), &run, &scenes[0]),
    );
    assert!(
        small.starts_with("sudonet  No room for all the kropki rules\n")
            && small.contains("· Anti-king"),
        "{small}"
    );
    assert!(
        !large.contains("No room") && large.contains("r8c9-r9c9"),
        "{large}"
    );
}

#[test]
fn a_variant_of_any_shape_fits_and_is_drawn_or_excused() {
    for (height, width) in [
        (2, 2),
        (1, 5),
        (3, 2),
        (1, 7),
        (7, 1),
        (2, 4),
        (1, 13),
        (2, 11),
        (5, 5),
    ] {
        let (shape, side) = (Shape::with_boxes(height, width).unwrap(), height * width);
        let region = |row: usize| {
            (1..=side)
                .map(|step| (row * side + step) % shape.cells())
                .collect()
        };
        let rules = vec![
            Constraint::Regions((0..side).map(region).collect()),
            Constraint::Cage(vec![0, 1], Some(7)),
        ];
        let (run, scenes, _) = play_variant(shape, rules, "--rules singles --search none");
        for window in [0, 3, 20, 40, 79, 119]
            .into_iter()
            .flat_map(|x| [0, 1, 9, 16, 24, 45].map(|y| (x, y)))
        {
            let lines = frame::draw(&run, &scenes[0], window, "keys").lines(Palette::Text);
            assert!(
                lines.len() <= window.1 && lines.iter().all(|line| line.width() <= window.0),
                "{window:?}"
            );
        }
        let text = screen(&run, &scenes[0]);
        assert_eq!(text.contains("┏7"), side <= 10, "{text}");
        assert_eq!(text.contains("No room"), side > 10, "{text}");
    }
}

#[test]
fn a_latin_square_has_no_boxes_and_its_marks_are_in_a_block() {
    let (run, scenes, _) = play(&format!(
        "--box 1x7 --rules singles --search none {}",
        ".".repeat(49)
    ));
    let text = text_in((119, 45), &run, &scenes[0]);
    assert!(
        ["┃ ¹ ² ³ │", "┃ ⁴ ⁵ ⁶ │", "┃ ⁷     │"]
            .iter()
            .all(|marks| text.contains(marks)),
        "{text}"
    );
    assert!(!text.contains("column or box"), "{text}");
}

#[test]
fn captions_never_give_the_actor_name_of_a_cage_or_a_tie() {
    let rules = vec![
        Constraint::Cage(vec![0, 1], Some(3)),
        Constraint::Thermometer(vec![8, 9, 10]),
        Constraint::Odd(3),
    ];
    let shape = Shape::with_side(4).unwrap();
    let cover = Variant::new(shape, rules.clone()).unwrap().cover();
    let groups = cover
        .groups()
        .skip(shape.cover().groups().len())
        .map(|group| cover.group_name(group));
    let names: Vec<&str> = groups
        .chain(
            cover
                .candidates()
                .skip(64)
                .map(|way| cover.candidate_name(way)),
        )
        .collect();
    for arguments in names
        .iter()
        .map(|name| format!("--fault crash={name}"))
        .chain([String::new()])
    {
        for Scene { caption, .. } in play_variant(shape, rules.clone(), &arguments).1 {
            assert!(
                names.iter().all(|name| !caption.text.contains(name)),
                "{}",
                caption.text
            );
        }
    }
}

#[test]
fn each_kind_of_fault_pauses_once_and_the_verdict_blames_it() {
    let problem = Problem::from(&PUZZLE.parse::<Puzzle>().unwrap());
    for (arguments, fault, lead, blame) in [
        (
            "drop=20%",
            Fault::Drop,
            "Stalled. Blame the faults, not the puzzle",
            "the stall proves nothing.",
        ),
        (
            "duplicate=1% --rules singles",
            Fault::Duplicate,
            "Faulted. A duplicated",
            "the contradiction proves nothing.",
        ),
        ("delay", Fault::Delay, "Solved.", "in spite of them."),
        (
            "crash=r3c6#4",
            Fault::Crash,
            "Stalled. Blame the faults",
            "the stall proves nothing.",
        ),
    ] {
        let (run, scenes, _) = play_problem(problem.clone(), &format!("--fault {arguments}"));
        assert_eq!(
            scenes
                .iter()
                .filter(|scene| matches!(scene.kind, Kind::Fault(_)))
                .count(),
            1
        );
        assert!(
            first(&scenes, Kind::Fault(fault))
                .caption
                .text
                .starts_with(&run.replay.faults[0].describe(run.layout()))
        );
        let verdict = screen(&run, scenes.last().unwrap())
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        let count = format!(
            "faults {} ",
            sudonet_grid::grouped(run.replay.faults.len() as u64)
        );
        assert!(
            [lead, blame, &count]
                .iter()
                .all(|words| verdict.contains(words)),
            "{verdict}"
        );
        assert!(
            !verdict.contains("Unsolvable") && !verdict.contains('…'),
            "{verdict}"
        );
        assert_eq!(verdict.contains(CRASHED.0), fault == Fault::Crash);
    }
}

#[test]
fn a_guess_may_be_false() {
    let (mut run, ..) = play("--rules singles");
    let guess = run.replay.facts.iter_mut().find(|fact| fact.guess).unwrap();
    guess.truth = false;
    let guessed = guess.candidate;
    let claim = format!("supposes that {}.", run.layout().claim(guessed, false));
    assert!(
        first(&story::scenes(&run), Kind::Guess)
            .caption
            .text
            .ends_with(&claim)
    );
}
