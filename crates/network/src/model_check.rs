//! Explores every delivery order of the real handlers on small covers.

use stateright::{Checker, Model, Property};
use sudonet_grid::{CandidateId, Contradiction, Cover, Marks, Outcome};

use crate::{Actor, Message, Runner};

struct Protocol {
    runner: Runner,
    first_sends: Vec<Message>,
    /// The marks at quiet, or `None` for unsolvable.
    expected: Option<Marks>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct State {
    actors: Vec<Actor>,
    /// Sorted, so that states which differ only in the order of their mail are one.
    pending: Vec<Message>,
    times_spoken: Vec<u8>,
}

impl Protocol {
    fn outcome(&self, state: &State) -> Outcome {
        self.runner.judge(self.runner.beliefs(&state.actors))
    }

    fn mail_fits(&self, state: &State) -> bool {
        let mut mailboxes = state.pending.chunk_by(|a, b| a.to() == b.to());
        mailboxes.all(|mail| {
            let receiver = &state.actors[mail[0].to().index(self.runner.cover())];
            mail.len() <= receiver.mailbox()
        })
    }
}

impl Model for Protocol {
    type State = State;
    type Action = usize;

    fn init_states(&self) -> Vec<State> {
        let actors = self.runner.actors();
        vec![State {
            times_spoken: vec![0; actors.len()],
            actors,
            pending: self.first_sends.clone(),
        }]
    }

    fn actions(&self, state: &State, actions: &mut Vec<usize>) {
        actions.extend(0..state.pending.len());
    }

    fn next_state(&self, state: &State, position: usize) -> Option<State> {
        let mut next = state.clone();
        let message = next.pending.remove(position);
        let actor = message.to().index(self.runner.cover());
        let sends = next.actors[actor].handle(&message);
        if !sends.is_empty() {
            next.times_spoken[actor] += 1;
        }
        next.pending.extend(sends);
        next.pending
            .sort_by_key(|message| (message.to(), message.from()));
        Some(next)
    }

    fn properties(&self) -> Vec<Property<Self>> {
        vec![
            Property::always("no actor sends twice", |_, state: &State| {
                state.times_spoken.iter().all(|&times| times <= 1)
            }),
            Property::always("no mailbox exceeds its bound", Self::mail_fits),
            Property::always("quiet has one verdict", |model: &Self, state: &State| {
                !state.pending.is_empty() || model.outcome(state).marks() == model.expected.as_ref()
            }),
            Property::eventually("quiet comes", |_, state: &State| state.pending.is_empty()),
        ]
    }
}

/// Marks as one character a candidate: `1`, `0` or `?`.
fn marks(text: &str) -> Marks {
    let belief = |symbol| match symbol {
        '?' => None,
        _ => Some(symbol == '1'),
    };
    text.chars().map(belief).collect()
}

/// Checks a cover whose groups are written as letters, and returns the outcomes reached at quiet.
fn explore(groups: &[&str], seeds: &str, expected: Option<&str>) -> Vec<Outcome> {
    let mut builder = Cover::builder();
    for name in ('a'..).take(seeds.len()) {
        builder.candidate(name);
    }
    for &group in groups {
        let candidate = |letter| CandidateId::new(usize::from(letter - b'a'));
        builder.group(group, group.bytes().map(candidate));
    }
    let cover = builder.build().unwrap();
    let mut runner = Runner::new(&cover);
    let first_sends = runner.seed(&marks(seeds)).unwrap();
    let (recorder, visited) = stateright::StateRecorder::new_with_accessor();
    let protocol = Protocol {
        runner,
        first_sends,
        expected: expected.map(marks),
    };
    let checker = protocol.checker().visitor(recorder).spawn_dfs().join();
    checker.assert_properties();
    visited()
        .iter()
        .filter(|state| state.pending.is_empty())
        .map(|state| checker.model().outcome(state))
        .collect()
}

#[test]
fn a_solvable_cover_is_solved_in_every_order() {
    let outcomes = explore(&["ab", "cd", "ac", "bd"], "1???", Some("1001"));
    assert!(matches!(outcomes[..], [Outcome::Solved(_), ..]));
}

#[test]
fn pencil_marks_may_race_the_network() {
    assert!(!explore(&["abc", "cd"], "100?", Some("1001")).is_empty());
    assert!(!explore(&["abc", "cd"], "00?0", Some("0010")).is_empty());
}

#[test]
fn a_stalling_cover_stalls_at_the_same_marks_in_every_order() {
    let outcomes = explore(&["ab", "bcd", "de"], "1????", Some("10???"));
    assert!(matches!(outcomes[..], [Outcome::Stalled(_), ..]));
}

#[test]
fn a_group_of_one_speaks_without_a_clue() {
    assert!(!explore(&["a", "abc", "cd"], "????", Some("1001")).is_empty());
}

#[test]
fn every_order_finds_a_contradiction_though_not_the_same_one() {
    let mut found = Vec::new();
    for (groups, seeds) in [
        (&["ab", "bc", "ca"][..], "1??"),
        (&["abc"], "11?"),
        (&["ab"], "00"),
        (&["a", "b", "ab"], "??"),
        (&["a", "ab"], "0?"),
        (&["ab", ""], "1?"),
    ] {
        let outcomes = explore(groups, seeds, None);
        assert!(!outcomes.is_empty());
        for outcome in outcomes {
            if let Outcome::Unsolvable(contradiction) = outcome {
                found.push(contradiction);
            }
        }
    }
    let reached = |is_kind: fn(&Contradiction) -> bool| found.iter().any(is_kind);
    assert!(reached(|it| matches!(it, Contradiction::TwoTrue(..))));
    assert!(reached(|it| matches!(it, Contradiction::AllFalse(..))));
    assert!(reached(|it| matches!(it, Contradiction::Overruled(..))));
}
