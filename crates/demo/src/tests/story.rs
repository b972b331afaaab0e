//! Which scenes a run gets, what they say, and how the keys move through them.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use sudonet_grid::{Reason, Rule, grouped};
use sudonet_network::Fault;
use sudonet_runner::{Engine, Search};

use super::{LARGE, STANDARD, Setup, assert_has, assert_lacks};
use crate::PUZZLE;
use crate::ink::{CRASHED, POINTER};
use crate::panel::Counts;
use crate::playhead::{Playhead, Request};
use crate::scene::Kind;
use crate::story::{BUDGET, scenes};
use crate::surface::Size;

const PAIR: Kind = Kind::Deduction(Rule::HiddenPair);

#[test]
fn the_built_in_run_follows_a_clue_stalls_finds_one_hidden_pair_and_is_solved() {
    let demo = Setup::built_in().play();
    let replay = &demo.run.replay;
    let mut wanted = vec![Kind::Opening, Kind::Clues];
    wanted.extend(demo.run.trail.iter().copied().map(Kind::Hop));
    wanted.extend([Kind::Dominoes, Kind::Stall, PAIR, Kind::Verdict]);
    let kinds: Vec<Kind> = demo.pauses().map(|scene| scene.kind).collect();
    assert_eq!(kinds, wanted);
    assert!(
        replay
            .problem
            .is_solved_by(replay.solution.as_ref().unwrap())
    );
    assert_eq!(replay.end.guesses, 0);

    let mut pairs = replay
        .facts
        .iter()
        .filter(|fact| fact.reason == Reason::Rule(Rule::HiddenPair));
    let first = pairs.next().unwrap();
    assert!(pairs.all(|fact| fact.bases == first.bases));
    assert!(
        (30..=45).contains(&demo.length().as_secs()),
        "{:?}",
        demo.length()
    );

    let counts = Counts::at(&demo.run, demo.first(Kind::Verdict).tick);
    assert_eq!(counts.sent, replay.end.messages);
    assert_eq!(counts.live, 81);
    assert_eq!(counts.progress.done, 81);
}

#[test]
fn the_pair_is_named_and_pointed_at() {
    let demo = Setup::built_in().play();
    let pair = demo.first(PAIR);
    assert_has(
        &pair.caption.text,
        &["in row 3, the digits 1 and 4 fit only in r3c6 and r3c7"],
    );
    let name = |&mark| demo.run.cover().candidate_name(mark);
    let names: Vec<&str> = pair.spotlight.iter().map(name).collect();
    assert_eq!(names, ["r3c6#1", "r3c6#4", "r3c7#1", "r3c7#4"]);
    for window in [STANDARD, LARGE, Size::new(40, 20)] {
        assert_eq!(
            demo.text_in(window, PAIR).matches(POINTER.symbol).count(),
            2
        );
    }
}

#[test]
fn captions_follow_the_verdict() {
    let singles = || Setup::built_in().singles();
    let rounds = Setup::of_puzzle(PUZZLE).with(|options| options.engine = Engine::Rounds);
    for (setup, lead, guesses) in [
        (rounds, "Solved.", false),
        (singles(), "Solved.", true),
        (singles().search(Search::None), "Stalled.", false),
        (
            singles().with(|options| options.max_guesses = 0),
            "At the limit.",
            false,
        ),
        (
            Setup::of_puzzle("1..............."),
            "More than one solution.",
            true,
        ),
        (Setup::of_puzzle("12....3.......4."), "Unsolvable.", false),
        (
            Setup::of_puzzle(&format!("{:.<81}", "11")),
            "Unsolvable.",
            false,
        ),
    ] {
        let demo = setup.play();
        assert_eq!(demo.first(Kind::Verdict).caption.lead, lead);
        assert_eq!(
            demo.pauses().any(|scene| scene.kind == Kind::Guess),
            guesses,
            "{lead}"
        );
        for scene in &demo.scenes {
            let lines = demo.lines_in(STANDARD, scene);
            let bottom = lines.iter().position(|line| line.contains('┛')).unwrap();
            let caption = lines[bottom..]
                .iter()
                .filter(|line| !line.starts_with("  "));
            assert_lacks(&caption.cloned().collect::<String>(), &["…"]);
        }
    }
}

#[test]
fn a_long_run_is_hurried() {
    let demo = Setup::of_puzzle(&".".repeat(81))
        .singles()
        .search(Search::Backtrack)
        .play();
    assert!(demo.run.replay.ticks.len() > 150);
    assert!(demo.length() <= 2 * BUDGET);
}

#[test]
fn keys_pause_step_and_end() {
    let demo = Setup::built_in().play();
    let mut playhead = Playhead::new(&demo.scenes, 2.0);
    playhead.advance(demo.scenes[0].hold / 2);
    assert_eq!(playhead.scene().unwrap().kind, Kind::Clues);
    for (key, kind) in [
        (KeyCode::Left, Kind::Opening),
        (KeyCode::Left, Kind::Opening),
        (KeyCode::Right, Kind::Clues),
    ] {
        assert_eq!(playhead.press(key.into()), Request::GoOn);
        playhead.advance(BUDGET);
        assert_eq!(playhead.scene().unwrap().kind, kind);
    }
    assert_eq!(playhead.press(KeyCode::Char('q').into()), Request::Quit);
    let ctrl_c = KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL);
    assert_eq!(playhead.press(ctrl_c), Request::Interrupt);
    playhead.press(KeyCode::Char(' ').into());
    playhead.advance(demo.length());
    assert!(playhead.scene().is_none());
}

#[test]
fn each_kind_of_fault_pauses_once_and_the_verdict_blames_it() {
    let setup = || Setup::of_puzzle(PUZZLE);
    let stalled = ["Stalled. Blame the faults", "the stall proves nothing."];
    let faulted = ["Faulted. A duplicated", "the contradiction proves nothing."];
    for (setup, fault, blame) in [
        (
            setup().faults(|faults| faults.drop = 0.2),
            Fault::Drop,
            stalled,
        ),
        (
            setup().singles().faults(|faults| faults.duplicate = 0.01),
            Fault::Duplicate,
            faulted,
        ),
        (
            setup().faults(|faults| faults.delay = 0.05),
            Fault::Delay,
            ["Solved.", "in spite of them."],
        ),
        (setup().crash("r3c6#4"), Fault::Crash, stalled),
    ] {
        let demo = setup.play();
        let hits = &demo.run.replay.faults;
        let pauses = demo
            .pauses()
            .filter(|scene| matches!(scene.kind, Kind::Fault(_)));
        assert_eq!(pauses.count(), 1);
        let caption = &demo.first(Kind::Fault(fault)).caption;
        assert!(
            caption
                .text
                .starts_with(&hits[0].describe(demo.run.layout()))
        );

        let verdict = demo.screen(Kind::Verdict);
        let verdict = verdict.split_whitespace().collect::<Vec<_>>().join(" ");
        assert_has(&verdict, &blame);
        assert_has(
            &verdict,
            &[&format!("faults {} ", grouped(hits.len() as u64))],
        );
        assert_lacks(&verdict, &["Unsolvable", "…"]);
        assert_eq!(verdict.contains(CRASHED.symbol), fault == Fault::Crash);
    }
}

#[test]
fn a_guess_may_be_false() {
    let mut demo = Setup::built_in().singles().play();
    let guess = demo
        .run
        .replay
        .facts
        .iter_mut()
        .find(|fact| fact.guess)
        .unwrap();
    guess.truth = false;
    let guessed = guess.candidate;
    demo.scenes = scenes(&demo.run);
    let claim = format!("supposes that {}.", demo.run.layout().claim(guessed, false));
    assert!(demo.first(Kind::Guess).caption.text.ends_with(&claim));
}
