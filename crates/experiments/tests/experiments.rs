//! Each experiment against values that can be worked out without running it.

use sudonet_experiments::{Error, Experiment, PUZZLE, Report, Row, Setup, Value};
use sudonet_grid::{Cover, Problem, Puzzle};

/// 729 candidates tell 4 groups each, 324 groups tell 9 candidates each, and there are 30 clues.
const MESSAGES: f64 = 5862.0;
const SEEDS: f64 = 4.0;

fn sudoku(puzzle: &str) -> Problem {
    Problem::from(&puzzle.parse::<Puzzle>().unwrap())
}

fn on_sudoku(experiment: Experiment) -> Report {
    let setup = Setup::new(&sudoku(PUZZLE)).unwrap();
    experiment.run(&setup.with_seeds(SEEDS as usize).unwrap())
}

/// One candidate in one group. Its run is a start, a `true` and a report, one after the other.
fn on_a_chain_of_three(experiment: Experiment) -> Report {
    let mut builder = Cover::builder();
    let only = builder.candidate("only");
    builder.group("group", [only]);
    let setup = Setup::new(&Problem::new(builder.build().unwrap())).unwrap();
    experiment.run(&setup)
}

fn number(row: &Row, field: &str) -> f64 {
    row.get(field).and_then(Value::number).unwrap()
}

fn column(rows: &[Row], field: &str) -> Vec<f64> {
    rows.iter().map(|row| number(row, field)).collect()
}

#[test]
fn mailboxes_of_one_deadlock_and_those_of_four_cannot() {
    let rows = on_sudoku(Experiment::Mailboxes).rows;
    assert_eq!(column(&rows[..2], "deadlocked"), [SEEDS; 2]);
    assert_eq!(column(&rows[..2], "solved"), [0.0; 2]);
    // A candidate that is sending has read one of its five messages, so the rest fit in four.
    assert_eq!(column(&rows[3..], "solved"), [SEEDS; 6]);
    assert_eq!(column(&rows[3..], "messages"), [MESSAGES; 6]);
    assert_eq!(rows[3].get("cycle"), Some(&Value::Absent));
    assert!(number(&rows[3], "blocked") > 0.0);
    assert_eq!(number(&rows[8], "blocked"), 0.0);
}

#[test]
fn each_actor_in_a_cycle_is_wired_to_the_next() {
    let problem = sudoku(PUZZLE);
    let cover = problem.cover();
    let holds = |group: &str, candidate: &str| match cover.find_group(group) {
        Some(group) => {
            let candidate = cover.find_candidate(candidate).unwrap();
            cover.members(group).contains(&candidate)
        }
        None => false,
    };
    for row in &on_sudoku(Experiment::Mailboxes).rows[..2] {
        let Some(Value::Names(cycle)) = row.get("cycle") else {
            panic!("no cycle in {row:?}");
        };
        assert!(cycle.len() >= 2);
        for (place, actor) in cycle.iter().enumerate() {
            let next = &cycle[(place + 1) % cycle.len()];
            assert!(holds(actor, next) || holds(next, actor), "{cycle:?}");
        }
    }
}

#[test]
fn latency_changes_only_the_time() {
    let rows = on_sudoku(Experiment::Latency).rows;
    assert_eq!(column(&rows, "solved"), [SEEDS; 4]);
    assert_eq!(column(&rows, "messages"), [MESSAGES; 4]);
    let unit = number(&rows[0], "time");
    assert_eq!(number(&rows[0], "critical_path"), unit);
    // The last candidate tells its box, which takes ten units in place of one.
    assert!(number(&rows[3], "time") >= number(&rows[3], "decided") + 10.0);
    assert!(number(&rows[3], "decided") >= number(&rows[0], "decided"));

    let chain = on_a_chain_of_three(Experiment::Latency).rows;
    assert_eq!(column(&chain, "critical_path"), [3.0; 4]);
    assert_eq!(number(&chain[0], "decided"), 2.0);
    assert_eq!(number(&chain[0], "time"), 3.0);
}

#[test]
fn loss_stalls_plain_links_and_costs_reliable_ones_what_chance_predicts() {
    let rows = on_sudoku(Experiment::Loss).rows;
    let (plain, reliable) = rows.split_at(5);
    assert_eq!(number(&plain[0], "solved"), SEEDS);
    assert_eq!(number(&plain[0], "messages"), MESSAGES);
    assert_eq!(column(&plain[3..], "solved"), [0.0; 2]);
    assert_eq!(column(reliable, "solved"), [SEEDS; 5]);
    assert_eq!(column(reliable, "undecided"), [0.0; 5]);
    assert_eq!(number(&reliable[0], "messages"), 2.0 * MESSAGES);
    for row in reliable {
        // An attempt succeeds if it and its acknowledgement both arrive.
        let arrives = 1.0 - number(row, "drop");
        let attempts = MESSAGES / (arrives * arrives);
        let expected = attempts + attempts * arrives;
        let ratio = number(row, "messages") / expected;
        assert!((0.98..1.02).contains(&ratio), "{row:?}");
    }
}

#[test]
fn a_supervisor_mends_every_crash() {
    let rows = on_sudoku(Experiment::Restart).rows;
    assert_eq!(number(&rows[2], "solved"), 0.0);
    assert_eq!(column(&rows[3..], "solved"), [SEEDS; 3]);
    for row in &rows[3..] {
        // An actor is told again at least the message that it crashed on, and at most nine.
        let repeats = number(row, "messages") - MESSAGES;
        let crashes = number(row, "crashes");
        assert!((crashes..=9.0 * crashes).contains(&repeats), "{row:?}");
    }

    // When both actors crash, the start and the `true` are each sent twice.
    let chain = on_a_chain_of_three(Experiment::Restart).rows;
    assert_eq!(column(&chain[1..], "messages"), [1.0, 1.0, 4.0, 5.0, 5.0]);
    assert_eq!(column(&chain, "solved"), [0.0, 0.0, 0.0, 50.0, 50.0, 50.0]);
}

#[test]
fn only_silence_ends_a_run_too_soon() {
    let rows = on_sudoku(Experiment::Termination).rows;
    assert_eq!(column(&rows[..3], "early"), [0.0, 0.0, SEEDS]);
    assert_eq!(column(&rows[..3], "solved"), [SEEDS, SEEDS, 0.0]);
    assert_eq!(column(&rows[..2], "messages"), [MESSAGES, 2.0 * MESSAGES]);
    assert!(number(&rows[1], "time") > number(&rows[0], "time"));
    assert!(column(&rows[2..], "early").is_sorted_by(|shorter, longer| shorter >= longer));

    // Every detector sees the same runs, so a silence that is never early is late by its patience.
    let chain = on_a_chain_of_three(Experiment::Termination).rows;
    let longest = chain.last().unwrap();
    let lateness = number(longest, "time") - number(&chain[0], "time");
    assert_eq!(number(longest, "early"), 0.0);
    assert_eq!(lateness.round(), number(longest, "patience"));
}

#[test]
fn the_sentences_follow_the_runs() {
    let stuck = on_sudoku(Experiment::Mailboxes).sentences;
    assert!(stuck[0].contains("capacity 2, in 4 of 4 runs"), "{stuck:?}");
    let free = on_a_chain_of_three(Experiment::Mailboxes).sentences;
    assert_eq!(free[0], "No run deadlocked, even at capacity 1.");
    let latency = on_a_chain_of_three(Experiment::Latency).sentences;
    assert!(latency[2].contains("no boxes"), "{latency:?}");
    let restart = on_a_chain_of_three(Experiment::Restart).sentences;
    assert!(
        restart[2].contains("all 2 actors took 66.7%"),
        "{restart:?}"
    );
}

#[test]
fn names_from_the_input_stay_text() {
    let mut report = on_a_chain_of_three(Experiment::Latency);
    report.ignored = vec!["=1;@2".to_owned(), "<b>\x1b".to_owned()];
    let csv = report.csv().unwrap();
    assert!(csv.ends_with(",\"'=1;'@2,<b>�\"\n"), "{csv}");
    let svg = report.svg().unwrap();
    assert!(svg.contains("&lt;b&gt;�") && !svg.contains("<b>"), "{svg}");
    assert!(report.text().contains("<b>�"));
}

#[test]
fn what_would_show_nothing_or_take_too_long_is_refused() {
    let stalled = Setup::new(&sudoku(&".".repeat(81))).err();
    assert_eq!(stalled, Some(Error::Stalled { undecided: 729 }));
    let clash = Setup::new(&sudoku(&format!("11{}", ".".repeat(79)))).err();
    assert!(matches!(clash, Some(Error::Unsolvable(_))), "{clash:?}");

    for asked in [0, 1001, usize::MAX] {
        let refused = Setup::new(&sudoku(PUZZLE)).unwrap().with_seeds(asked).err();
        assert_eq!(refused, Some(Error::Seeds { asked, most: 1000 }));
    }
}

#[test]
fn a_larger_problem_gets_fewer_seeds_and_then_none() {
    // Each pair is two actors, with a message each way.
    let pairs = |count: usize| {
        let mut builder = Cover::builder();
        for pair in 0..count {
            let candidate = builder.candidate(format!("candidate {pair}"));
            builder.group(format!("group {pair}"), [candidate]);
        }
        Setup::new(&Problem::new(builder.build().unwrap()))
    };
    let large = pairs(25_000).unwrap();
    assert_eq!(large.messages(), 75_000);
    assert_eq!(large.seeds(), 3);
    let refused = large.with_seeds(71).err();
    assert!(matches!(refused, Some(Error::Seeds { most: 70, .. })));
    let refused = pairs(250_001).err();
    assert!(matches!(refused, Some(Error::TooLarge { .. })));
}
