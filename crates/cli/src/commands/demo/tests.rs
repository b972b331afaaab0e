use std::time::Duration;

use clap::Parser;
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::board::POINTER;
use super::canvas::Palette;
use super::panel::Counts;
use super::player::{Ending, Playhead};
use super::story::{BUDGET, Kind, Scene};
use super::*;
use crate::commands::{Cli, Command};

/// An 80×24 window, less its last column.
const STANDARD: (usize, usize) = (79, 24);

fn run(arguments: &str) -> (ProblemReplay, Vec<Scene>, Exit) {
    let Cli { command, global } = Cli::parse_from(["sudonet", "demo"].into_iter().chain(arguments.split_whitespace()));
    let Command::Demo(demo) = command else { panic!("not the demo") };
    let (replay, exit) = record(demo.input, &demo.solving, &demo.faults, global).unwrap();
    let scenes = story::scenes(&replay);
    (replay, scenes, exit)
}

fn pauses(scenes: &[Scene]) -> impl Iterator<Item = &Scene> {
    scenes.iter().filter(|scene| scene.kind != Kind::Tick)
}

fn length(scenes: &[Scene]) -> Duration {
    scenes.iter().map(|scene| scene.hold).sum()
}

#[test]
fn the_built_in_run_stalls_finds_one_hidden_pair_and_is_solved() {
    let (replay, scenes, exit) = run("");
    let kinds: Vec<Kind> = pauses(&scenes).map(|scene| scene.kind).collect();
    assert_eq!(kinds, [Kind::Opening, Kind::Clues, Kind::Stall, Kind::Deduction(Rule::HiddenPair), Kind::Verdict]);
    assert!(replay.problem.is_solved_by(replay.solution.as_ref().unwrap()));
    assert_eq!((exit, replay.end.guesses, replay.header.seed), (Exit::Success, 0, None));
    let mut pairs = replay.facts.iter().filter(|fact| fact.reason == sudonet_grid::Reason::Rule(Rule::HiddenPair));
    let first = pairs.next().unwrap();
    assert!(pairs.all(|fact| fact.bases == first.bases));
    assert!((12..=20).contains(&length(&scenes).as_secs()), "{:?}", length(&scenes));

    let counts = Counts::at(&replay, scenes.last().unwrap().tick);
    assert_eq!((counts.sent, counts.live, counts.placed), (replay.end.messages, 81, 81));
}

#[test]
fn the_pair_is_named_and_pointed_at() {
    let (replay, scenes, _) = run("");
    let pair = scenes.iter().find(|scene| matches!(scene.kind, Kind::Deduction(_))).unwrap();
    assert!(pair.caption.text.starts_with("In row 3, 1 and 4 fit only in r3c6 and r3c7."), "{}", pair.caption.text);
    let names: Vec<&str> = pair.spotlight.iter().map(|&mark| Shape::CLASSIC.cover().candidate_name(mark)).collect();
    assert_eq!(names, ["r3c6#1", "r3c6#4", "r3c7#1", "r3c7#4"]);
    for window in [STANDARD, (120, 50), (40, 20)] {
        assert_eq!(frame::draw(&replay, pair, window, "").text(Palette::Text).matches(POINTER).count(), 2);
    }
}

#[test]
fn captions_follow_the_verdict() {
    let clash = format!("11{}", ".".repeat(79));
    for (arguments, lead, guesses, exit) in [
        ("--engine rounds", "Solved.", false, Exit::Success),
        ("--rules singles", "Solved.", true, Exit::Success),
        ("--rules singles --search none", "Stalled.", false, Exit::Unsolved),
        ("--rules singles --max-guesses 0", "At the limit.", false, Exit::Unsolved),
        ("--size 4 1...............", "More than one solution.", true, Exit::Unsolved),
        ("--size 4 12....3.......4.", "Unsolvable.", false, Exit::Unsolved),
        (&clash, "Unsolvable.", false, Exit::Unsolved),
    ] {
        let (replay, scenes, exited) = run(arguments);
        let has_guess = scenes.iter().any(|scene| scene.kind == Kind::Guess);
        assert_eq!(
            (scenes.last().unwrap().caption.lead.as_str(), has_guess, exited),
            (lead, guesses, exit),
            "{arguments}"
        );
        for scene in &scenes {
            let text = frame::draw(&replay, scene, STANDARD, "keys").text(Palette::Text);
            assert!(text.contains('┛') && !text.contains('…'), "{text}");
        }
    }
}

#[test]
fn frames_fit_every_window_and_never_cut_the_grid() {
    for arguments in ["", "--size 4 12..3..2.14..32.", &format!("--size 16 --search none 1{}", ".".repeat(255))] {
        let (replay, scenes, _) = run(arguments);
        let scene = pauses(&scenes).nth(3).unwrap_or(&scenes[1]);
        for window in (0..170).step_by(7).flat_map(|width| (0..48).chain([90]).map(move |height| (width, height))) {
            let lines = frame::draw(&replay, scene, window, "keys").lines(Palette::Text);
            assert!(lines.len() <= window.1 && lines.iter().all(|line| line.chars().count() <= window.0));
            let corners = lines.concat().matches(['┏', '┓', '┗', '┛']).count();
            assert!(corners == 4 || (corners == 0 && (window.0 < STANDARD.0 || window.1 < STANDARD.1)), "{window:?}");
        }
    }
}

#[test]
fn stills_have_no_escape_codes_and_monochrome_has_no_colour() {
    let (replay, scenes, _) = run("");
    let stills = frame::stills(&replay, &scenes);
    let places = ["clues.", "Singles stall.", "A hidden pair.", "Solved."].map(|lead| stills.find(lead).unwrap());
    assert!(places.is_sorted() && !stills.contains('\x1b'));
    for scene in &scenes {
        assert!(!frame::draw(&replay, scene, STANDARD, "keys").text(Palette::Monochrome).contains("[38;"));
    }
}

#[test]
fn a_long_run_is_hurried() {
    let (replay, scenes, _) = run(&format!("--rules singles --search backtrack {}", ".".repeat(81)));
    assert!(replay.ticks.len() > 150, "{}", replay.ticks.len());
    assert!(length(&scenes) <= 2 * BUDGET);
}

#[test]
fn keys_pause_step_and_end() {
    let (_, scenes, _) = run("");
    let mut playhead = Playhead::new(&scenes, 2.0);
    playhead.advance(scenes[0].hold / 2);
    assert_eq!(playhead.scene().unwrap().kind, Kind::Clues);
    for (key, kind) in [(KeyCode::Left, Kind::Opening), (KeyCode::Left, Kind::Opening), (KeyCode::Right, Kind::Clues)] {
        assert_eq!(playhead.press(key.into()), None);
        playhead.advance(BUDGET);
        assert_eq!(playhead.scene().unwrap().kind, kind);
    }
    assert_eq!(playhead.press(KeyCode::Char('q').into()), Some(Ending::Done));
    assert_eq!(playhead.press(KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL)), Some(Ending::Interrupted));
    playhead.press(KeyCode::Char(' ').into());
    playhead.advance(BUDGET);
    assert!(playhead.scene().is_none());
}

#[test]
fn a_nonsensical_speed_is_refused() {
    assert_eq!(speed("0.5"), Ok(0.5));
    assert!(["0", "-1", "NaN", "inf", "1e9", "fast", ""].iter().all(|text| speed(text).is_err()));
}
