//! Traces of covers that are not plain sudoku, of an embedder's own runs, and of faults.

use sudonet_grid::{Cover, Grid, Marks, Outcome, Problem, Puzzle, Rung, Shape};
use sudonet_network::{Faults, Network, Order, Simulator};
use sudonet_runner::{Options, ProblemSolver};
use sudonet_trace::{
    BranchOutcome, Entry, Error, Header, JsonWriter, PerfettoWriter, Recorder, ReplayBuilder,
    read_saved,
};
use tracing::Instrument;
use tracing::instrument::WithSubscriber;
use tracing_subscriber::layer::SubscriberExt;
use tracing_subscriber::{EnvFilter, Layer, registry};

use crate::fixtures::{feed, generate, messages, reopened, solved, told};

/// Written by format version 2. It must open in every later release, so never regenerate it.
const VERSION_2: &str = include_str!("version-2.jsonl");

fn recorded(header: Header, run: impl FnOnce()) -> Vec<Entry> {
    let (recorder, recording) = Recorder::start(header, Vec::new()).unwrap();
    tracing::subscriber::with_default(registry().with(recorder), run);
    recording.finish(None).unwrap()
}

/// A 4×4 cover of rows, columns and these further houses.
fn with_houses(houses: &[(&str, [usize; 4])]) -> Cover {
    let shape = Shape::with_side(4).unwrap();
    let plain = shape.cover();
    let mut builder = Cover::builder();
    for candidate in plain.candidates() {
        builder.candidate(plain.candidate_name(candidate));
    }
    // The cells, rows and columns come before the boxes.
    for group in plain.groups().take(48) {
        builder.group(plain.group_name(group), plain.members(group).to_vec());
    }
    for (name, cells) in houses {
        for digit in shape.digits() {
            builder.group(
                format!("{name}#{digit}"),
                cells.map(|cell| shape.candidate(cell, digit)),
            );
        }
    }
    builder.build().unwrap()
}

#[test]
fn a_jigsaw_under_a_plain_header_is_told_in_its_own_regions() {
    let regions = [
        ("b1", [0, 1, 2, 4]),
        ("b2", [3, 5, 6, 7]),
        ("b3", [8, 9, 10, 12]),
        ("b4", [11, 13, 14, 15]),
    ];
    let cover = with_houses(&regions);
    let puzzle: Puzzle = "123..1...4.2..4.".parse().unwrap();
    let entries = recorded(Header::for_puzzle(&puzzle), || {
        assert!(matches!(
            Simulator::new(&cover, Order::LockStep(0)).solve(&puzzle.seeds()),
            Ok(Outcome::Solved(_))
        ));
    });
    let on_grid = feed(&entries, ReplayBuilder::default())
        .build_problem()
        .unwrap();
    assert_eq!(
        Grid::from_first_marks(puzzle.shape(), on_grid.solution.as_ref().unwrap()).to_string(),
        "1234412334122341"
    );
    assert!(on_grid.explain().to_string().contains("Solved in 9 steps"));
    assert_eq!(
        reopened(&entries).problem.cover().layout().regions()[..8],
        [0, 0, 0, 1, 0, 1, 1, 1]
    );

    // The same messages, as version 1 saved them: under the header of a plain sudoku.
    let mut saved = Vec::new();
    feed(&entries[1..], JsonWriter::new(&mut saved));
    let header = format!(
        r#"{{"type":"header","format":"sudonet-trace","version":1,"puzzle":"{}"}}"#,
        puzzle.clues()
    );
    let old = format!("{header}\n{}", String::from_utf8(saved).unwrap());
    for (text, cause) in [
        (old.clone(), "does not join"),
        (
            old.replace("\"b1#", "\"top#")
                .replace("\"b2#", "\"side#")
                .replace("\"b3#", "\"low#")
                .replace("\"b4#", "\"end#"),
            "has no actor",
        ),
    ] {
        let refusal = read_saved(text.as_bytes(), Vec::new())
            .unwrap_err()
            .to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_diagonal_goes_by_its_name() {
    let shape = Shape::with_side(4).unwrap();
    let mut builder = shape.cover().to_builder();
    builder.group(
        "the diagonal#4",
        [0, 5, 10, 15].map(|cell| shape.candidate(cell, 4)),
    );
    let cover = builder.build().unwrap();
    let puzzle: Puzzle = "1....2....3.....".parse().unwrap();
    let entries = recorded(Header::for_puzzle(&puzzle), || {
        _ = Simulator::new(&cover, Order::LockStep(0)).solve(&puzzle.seeds())
    });
    assert!(
        told(&reopened(&entries)).contains("r4c4 is 4, the only place left for 4 in the diagonal.")
    );
}

/// Three guests for three chairs, under names that repeat and hold spaces.
fn seating() -> Problem {
    let mut builder = Cover::builder();
    let seats = [0, 1, 2]
        .map(|_| [0, 1, 2].map(|chair| builder.candidate(format!("a guest on chair {chair}"))));
    for guest in seats {
        builder.group("a guest", guest);
    }
    for chair in 0..3 {
        builder.group(format!("chair {chair}"), seats.map(|seat| seat[chair]));
    }
    Problem::new(builder.build().unwrap())
}

#[test]
fn names_may_repeat_and_hold_spaces() {
    let problem = seating();
    let mut options = Options::default();
    options.simulate = Some(0);
    let entries = solved(&problem, &options, None);
    let replay = reopened(&entries);
    assert!(replay.problem == problem && problem.is_solved_by(replay.solution.as_ref().unwrap()));
    let opening = "1. Guess: nothing more follows, so search supposes that \
                   \"a guest on chair 0 (1)\" is chosen.";
    assert!(told(&replay).starts_with(opening));

    let is_outcome = |entry: &Entry| matches!(entry, Entry::Outcome { .. });
    let first_outcome = entries.iter().position(is_outcome).unwrap();
    let mut perfetto = Vec::new();
    feed(
        &entries[..first_outcome],
        PerfettoWriter::new(&mut perfetto),
    );
    assert_eq!(
        String::from_utf8(perfetto)
            .unwrap()
            .matches(r#""args":{"name":"a guest"}"#)
            .count(),
        3
    );
}

#[test]
fn an_embedders_own_search_is_followed() {
    let problem = seating();
    let entries = recorded(Header::default(), || {
        let mut simulator = Simulator::new(problem.cover(), Order::FirstInFirstOut);
        let mut untried = vec![Marks::open(problem.cover())];
        while let Outcome::Stalled(marks) = simulator.solve(&untried.pop().unwrap()).unwrap() {
            let (open, _) = marks
                .beliefs()
                .find(|(_, belief)| belief.is_none())
                .unwrap();
            for truth in [true, false] {
                let mut guess = marks.clone();
                guess.set(open, truth);
                untried.push(guess);
            }
        }
    });
    let replay = reopened(&entries);
    assert!(problem.is_solved_by(replay.solution.as_ref().unwrap()));
    assert_eq!(
        told(&replay).matches("is not chosen").count(),
        3,
        "{}",
        told(&replay)
    );
}

#[test]
fn a_version_2_trace_opens_whole() {
    let entries = read_saved(VERSION_2.as_bytes(), Vec::new()).unwrap();
    assert_eq!(entries.len(), VERSION_2.lines().count());
    assert!(messages(&entries).any(|message| message.fault.is_some()));
    assert!(
        told(&reopened(&entries))
            .contains("Solved in 3 steps, with no guess. baker mon-am tue-am cook mon-pm tue-pm")
    );
}

#[test]
fn the_explanation_blames_the_fault() {
    let plain = Problem::from(&generate(9, Rung::Singles, 1));
    let hard = Problem::from(&generate(9, Rung::Nets, 1));
    for (problem, rules, [drop, duplicate, delay], blame) in [
        (
            &plain,
            "singles",
            [0.3, 0.0, 0.0],
            "Blame the faults, not the puzzle",
        ),
        (
            &plain,
            "singles",
            [0.0, 0.2, 0.0],
            "A duplicated message is to blame, not the puzzle",
        ),
        (&hard, "all", [0.0, 0.1, 0.2], "got there in spite of them"),
        (
            &hard,
            "singles",
            [0.0, 0.0, 0.2],
            "The faults are not to blame",
        ),
        (
            &hard,
            "all",
            [0.1, 0.0, 0.0],
            "Blame the faults, not the puzzle",
        ),
    ] {
        for simulate in [None, Some(1)] {
            let mut options = Options::default();
            options.rules = rules.parse().unwrap();
            options.simulate = simulate;
            let mut faults = Faults::default();
            faults.drop = drop;
            faults.duplicate = duplicate;
            faults.delay = delay;
            let text = told(&reopened(&solved(problem, &options, Some(faults))));
            assert!(
                text.contains(blame) && !text.contains("no solution"),
                "{blame}: {text}"
            );
        }
    }
}

async fn under_filter(directives: &str) -> Result<Vec<Entry>, Error> {
    let puzzle: Puzzle = "12..3..2.1...32.".parse().unwrap();
    let problem = Problem::from(&puzzle);
    let mut options = Options::default();
    options.rules = "singles".parse().unwrap();
    let (recorder, recording) = Recorder::start(Header::for_problem(&problem), Vec::new()).unwrap();
    let mut solver = ProblemSolver::new(problem.cover(), &options).unwrap();
    let work = async {
        let inner = async {
            solver
                .solve(&problem)
                .instrument(tracing::info_span!("inner"))
                .await
        };
        inner.instrument(tracing::info_span!("experiment")).await
    };
    let answer = work
        .with_subscriber(registry().with(recorder.with_filter(EnvFilter::new(directives))))
        .await
        .unwrap();
    let entries = recording.finish_problem(&answer)?;
    assert_eq!(
        messages(&entries).count() as u64,
        answer.stats.unwrap().messages()
    );
    Ok(entries)
}

#[tokio::test(flavor = "multi_thread")]
async fn a_span_filter_gets_every_event_and_a_starved_recorder_says_so() {
    for directives in [
        "[experiment]=trace",
        "[inner]=trace",
        "sudonet=trace",
        "sudonet::message=trace",
    ] {
        assert!(under_filter(directives).await.is_ok(), "{directives}");
    }
    for directives in [
        "debug",
        "info",
        "sudonet::search=trace",
        "[other]=trace",
        "[experiment]=debug",
    ] {
        assert!(
            matches!(under_filter(directives).await, Err(Error::Starved)),
            "{directives}"
        );
    }
}

#[tokio::test]
async fn a_run_lets_go_of_the_callers_span_when_it_ends() {
    let problem = seating();
    let (recorder, recording) = Recorder::start(Header::default(), Vec::new()).unwrap();
    let mut network = Network::spawn(problem.cover()).unwrap();
    network
        .solve(problem.seeds())
        .with_subscriber(registry().with(recorder))
        .await
        .unwrap();
    network.reset().await.unwrap();
    assert!(matches!(
        &recording.finish(None).unwrap()[2],
        Entry::Outcome {
            outcome: BranchOutcome::Stalled,
            ..
        }
    ));
}
