//! Text, saved traces and Perfetto.

use std::collections::{HashMap, HashSet};

use serde_json::Value;
use sudonet_grid::{Reason, Rule, Rules, Rung};
use sudonet_runner::RuleList;
use sudonet_trace::{
    Entry, Error, Filter, JsonWriter, PerfettoWriter, ReplayBuilder, TextWriter, is_saved,
    read_saved,
};

use crate::fixtures::{Driver, feed, generate, messages, record};

/// Written by format version 1. It must open in every later release, so never regenerate it.
const VERSION_1: &str = include_str!("version-1.jsonl");

fn saved(entries: &[Entry]) -> String {
    let mut bytes = Vec::new();
    feed(entries, JsonWriter::new(&mut bytes));
    String::from_utf8(bytes).unwrap()
}

fn text(entries: &[Entry], filter: Filter) -> Vec<String> {
    let mut bytes = Vec::new();
    feed(entries, TextWriter::new(&mut bytes, filter));
    String::from_utf8(bytes)
        .unwrap()
        .lines()
        .filter(|line| !line.starts_with('#'))
        .skip(1)
        .map(str::to_owned)
        .collect()
}

#[test]
fn a_saved_trace_reads_back_and_a_seed_repeats_it() {
    let puzzle = generate(9, Rung::Chains, 1);
    let entries = record(&puzzle, RuleList::All, Driver::Simulator(7)).0;
    assert!(is_saved(saved(&entries).as_bytes()) && !is_saved(br#"{"puzzle":"1..4"}"#));
    assert!(read_saved(saved(&entries).as_bytes(), Vec::new()).unwrap() == entries);
    assert!(record(&puzzle, RuleList::All, Driver::Simulator(7)).0 == entries);
    assert!(record(&puzzle, RuleList::All, Driver::Simulator(8)).0 != entries);
}

#[test]
fn a_version_1_trace_opens_whole() {
    let entries = read_saved(VERSION_1.as_bytes(), Vec::new()).unwrap();
    assert_eq!(entries.len(), VERSION_1.lines().count());
    assert!(messages(&entries).any(|message| message.supposing.is_some()));
    let replay = feed(&entries, ReplayBuilder::default())
        .build_problem()
        .unwrap();
    assert!(
        replay.solution.is_some()
            && replay
                .explain()
                .steps
                .iter()
                .any(|step| step.rule.is_none())
    );
}

#[test]
fn a_trace_that_is_cut_newer_or_damaged_says_so() {
    let error = |text: &str| read_saved(text.as_bytes(), Vec::new()).unwrap_err();
    let lines: Vec<&str> = VERSION_1.lines().collect();
    assert!(matches!(
        error(&(lines[..20].join("\n") + "\n")),
        Error::Truncated(20)
    ));
    assert!(matches!(
        error(&(lines[..20].join("\n") + "\n{\"ty")),
        Error::Truncated(21)
    ));
    assert!(matches!(
        error(r#"{"format":"sudonet-trace","version":4,"all":"new"}"#),
        Error::Newer(4)
    ));
    assert!(matches!(
        error(&[&lines[..5], &lines[6..]].concat().join("\n")),
        Error::Damaged(..)
    ));
    assert!(matches!(
        error(
            &[&lines[..5], &["nonsense"], &lines[5..]]
                .concat()
                .join("\n")
        ),
        Error::Damaged(6, _)
    ));
    assert!(matches!(error(&VERSION_1.repeat(2)), Error::Damaged(..)));
}

#[test]
fn an_unknown_status_or_outcome_is_refused_at_its_line() {
    for field in ["status", "outcome"] {
        let key = format!("\"{field}\":\"");
        let position = VERSION_1.lines().position(|line| line.contains(&key));
        let line = position.unwrap() as u64 + 1;
        let edited = VERSION_1.replacen(&key, &format!("{key}half-"), 1);
        let error = read_saved(edited.as_bytes(), Vec::new()).unwrap_err();
        assert!(
            matches!(&error, Error::Damaged(at, why) if *at == line && why.contains("half-")),
            "{error}"
        );
    }
}

#[test]
fn an_altered_trace_never_panics_and_never_yields_a_wrong_grid() {
    let swaps = [
        ("true", "false"),
        ("r1c", "r2c"),
        ("#1", "#9"),
        ("\"tick\":", "\"tick\":99999"),
        ("\"branch\":0", "\"branch\":1"),
        ("report", "nets"),
        ("exclusion", "locked"),
    ];
    let lines: Vec<String> = VERSION_1.lines().map(str::to_owned).collect();
    let mut refused = 0;
    for (position, (from, to)) in (0..lines.len()).step_by(5).zip(swaps.iter().cycle()) {
        let mut altered = lines.clone();
        altered[position] = altered[position].replace(from, to);
        match read_saved(altered.join("\n").as_bytes(), ReplayBuilder::default())
            .and_then(ReplayBuilder::build_problem)
        {
            Ok(replay) => {
                assert!(
                    replay
                        .solution
                        .iter()
                        .all(|marks| replay.problem.is_solved_by(marks))
                );
                assert!(!replay.explain().to_string().is_empty());
            }
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 0);
}

#[test]
fn text_is_aligned_and_filtered() {
    let entries = record(
        &generate(9, Rung::Locked, 1),
        RuleList::All,
        Driver::Simulator(0),
    )
    .0;
    let mut filter = Filter::default();
    let heeded = text(&entries, filter.clone());
    assert_eq!(
        heeded.len(),
        messages(&entries).filter(|message| message.heeded).count()
    );
    assert!(
        heeded
            .iter()
            .all(|line| line.find("->") == heeded[0].find("->"))
    );
    filter.all = true;
    assert_eq!(
        text(&entries, filter.clone()).len(),
        messages(&entries).count()
    );
    filter.reasons = vec![Reason::Rule(Rule::Locked)];
    assert_eq!(
        text(&entries, filter.clone()).len(),
        messages(&entries)
            .filter(|message| message.reason == "locked")
            .count()
    );
    filter.reasons = vec![Reason::Report];
    filter.actors = vec!["r3c5#7".to_owned()];
    assert_eq!(text(&entries, filter).len(), 4);
}

#[test]
fn perfetto_gets_a_slice_and_an_arrow_for_each_message() {
    for driver in [Driver::Tokio(2), Driver::Rounds] {
        let entries = record(
            &generate(9, Rung::Locked, 1),
            RuleList::Only(Rules::SINGLES),
            driver,
        )
        .0;
        let mut bytes = Vec::new();
        feed(&entries, PerfettoWriter::new(&mut bytes));
        let document: Value = serde_json::from_slice(&bytes).unwrap();
        let number = |event: &Value, field: &str| event[field].as_u64().unwrap();
        let mut named = HashSet::new();
        let mut tails = HashMap::new();
        let mut heads = 0;
        let mut handled = 0;
        let mut slices: HashMap<_, Vec<_>> = HashMap::new();
        for event in document["traceEvents"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|event| event["name"] != "process_name")
        {
            let track = (number(event, "pid"), number(event, "tid"));
            // Only slices that are already written count.
            let enclosing = || {
                slices[&track]
                    .iter()
                    .find(|slice: &&std::ops::Range<u64>| slice.contains(&number(event, "ts")))
                    .cloned()
                    .unwrap()
            };
            match event["ph"].as_str().unwrap() {
                "M" => assert!(named.insert(track) && event["args"]["name"].is_string()),
                "X" => {
                    assert!(named.contains(&track));
                    if event["cat"] != "send" {
                        handled += 1;
                    }
                    slices
                        .entry(track)
                        .or_default()
                        .push(number(event, "ts")..number(event, "ts") + number(event, "dur"));
                }
                "s" => assert!(
                    tails
                        .insert(number(event, "id"), (event, enclosing()))
                        .is_none()
                ),
                "f" => {
                    let (tail, sent) = &tails[&number(event, "id")];
                    assert_eq!(
                        (&event["cat"], &event["name"], event["bp"].as_str()),
                        (&tail["cat"], &tail["name"], Some("e"))
                    );
                    assert!(enclosing().start >= sent.end);
                    heads += 1;
                }
                other => panic!("{other}"),
            }
        }
        assert_eq!(
            [handled, tails.len(), heads],
            [messages(&entries).count(); 3]
        );
        assert!(
            named
                .iter()
                .map(|&(process, _)| process)
                .collect::<HashSet<_>>()
                .len()
                > 1,
            "branches are kept apart"
        );
    }
}
