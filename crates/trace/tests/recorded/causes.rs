//! The record is whole, and its causes hold together.

use std::collections::HashMap;

use sudonet_grid::{Reason, Rule, Rung};
use sudonet_runner::RuleList;
use sudonet_trace::{Entry, Error, Header, Recorder, Sink};

use crate::fixtures::{DRIVERS, Driver, every_rung, generate, messages, record};

#[test]
fn each_cause_precedes_its_effect_and_leads_back_to_clues() {
    for (rung, puzzle, rules) in every_rung(1) {
        for driver in DRIVERS {
            let (entries, answer) = record(&puzzle, rules, driver);
            // For each message so far: its tick, and whether a clue is behind it.
            let mut earlier: HashMap<(u64, u32), (u32, bool)> = HashMap::new();
            for message in messages(&entries) {
                let causes: Vec<_> = message
                    .causes
                    .iter()
                    .map(|&cause| earlier[&(message.branch, cause)])
                    .collect();
                assert!(
                    causes.iter().all(|&(tick, _)| tick < message.tick),
                    "{message:?}"
                );
                assert_eq!(
                    causes.is_empty(),
                    ["clue", "control"].contains(&message.reason.as_str()),
                    "{message:?}"
                );
                let from_clues =
                    message.reason == "clue" || causes.iter().any(|&(_, from_clues)| from_clues);
                // A supposition needs only its phase; what it rules out needs clues.
                assert!(
                    from_clues || message.reason == "control" || message.supposing.is_some(),
                    "{message:?}"
                );
                assert!(
                    earlier
                        .insert((message.branch, message.id), (message.tick, from_clues))
                        .is_none()
                );
            }
            let stats = answer.stats.unwrap();
            for reason in Reason::all() {
                let recorded = messages(&entries)
                    .filter(|message| message.reason == reason.name())
                    .count();
                assert_eq!(
                    recorded as u64,
                    stats.messages_for(reason),
                    "{reason} at {rung} on {driver:?}"
                );
            }
            assert_eq!(
                messages(&entries).filter(|message| message.heeded).count() as u64,
                stats.heeded
            );
            let branches = entries
                .iter()
                .filter(|entry| matches!(entry, Entry::Branch(_)))
                .count();
            assert_eq!(branches as u64, 1 + answer.guesses);
            assert!(
                matches!(entries.last(), Some(Entry::End(end)) if end.messages == stats.messages())
            );
        }
    }
}

#[test]
fn a_deduction_names_its_groups_and_candidates() {
    let (entries, _) = record(
        &generate(9, Rung::Pairs, 1),
        RuleList::All,
        Driver::Tokio(0),
    );
    let is_pair = |reason: &str| {
        [Rule::HiddenPair, Rule::NakedPair]
            .iter()
            .any(|rule| rule.name() == reason)
    };
    let deductions: Vec<_> = messages(&entries)
        .filter(|message| is_pair(&message.reason) && message.truth.is_some())
        .collect();
    assert!(!deductions.is_empty());
    for deduction in deductions {
        assert_eq!(
            (
                deduction.bases.len(),
                deduction.hosts.len(),
                deduction.candidates.len()
            ),
            (2, 2, 4)
        );
        assert!(deduction.hosts.contains(&deduction.from));
    }
}

#[derive(Debug)]
struct Broken;

impl Sink for Broken {
    fn accept(&mut self, _: Entry) -> Result<(), Error> {
        Err(std::io::Error::other("disk full").into())
    }
}

#[test]
fn events_that_a_sink_refuses_are_not_lost_in_silence() {
    let (_recorder, recording) = Recorder::start(Header::default(), Broken).unwrap();
    assert_eq!(recording.finish(None).unwrap_err().to_string(), "disk full");
}

/// The solver outlives the scoped subscriber, and a timeout drops its branches in other tasks.
#[tokio::test(flavor = "multi_thread")]
async fn spans_close_under_the_subscriber_that_made_them() {
    use sudonet_runner::{Options, Solver};
    use tracing::instrument::WithSubscriber;

    let _outer = tracing::subscriber::set_default(tracing_subscriber::registry());
    let puzzle: sudonet_grid::Puzzle = ".".repeat(81).parse().unwrap();
    let mut options = Options::default();
    options.rules = "singles".parse().unwrap();
    options.timeout = Some(std::time::Duration::from_millis(100));
    let mut solver = Solver::new(puzzle.shape(), &options).unwrap();
    for _ in 0..2 {
        let count = solver
            .count(&puzzle, u64::MAX)
            .with_subscriber(tracing_subscriber::registry())
            .await;
        assert_eq!(count.unwrap().to_string(), "limit");
    }
    solver.shutdown().await.unwrap();
}
