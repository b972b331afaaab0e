//! Explores every delivery order of the real handlers on small covers.

use std::collections::BTreeMap;

use stateright::{Checker, Model, Property};
use sudonet_grid::{Automaton, CandidateId, Contradiction, Cover, GroupId, Marks, Outcome};

use crate::{Actor, Address, Message, Runner};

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
    /// How many messages have gone from each constraint to each candidate.
    times_told: BTreeMap<[Address; 2], u8>,
}

/// What is delivered next.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Turn {
    /// The pending message at this position.
    One(usize),
    /// All that waits for a constraint, which then sweeps only once.
    Mailbox(Address),
}

impl State {
    fn mail_for(&self, receiver: Address) -> usize {
        let is_for_it = |message: &&Message| message.to() == receiver;
        self.pending.iter().filter(is_for_it).count()
    }
}

impl Protocol {
    fn outcome(&self, state: &State) -> Outcome {
        self.runner.judge(self.runner.beliefs(&state.actors))
    }

    fn is_constraint(&self, address: Address) -> bool {
        matches!(address, Address::Group(group) if self.runner.cover().diagram(group).is_some())
    }

    fn mail_fits(&self, state: &State) -> bool {
        let fits = |actor: &Actor| state.mail_for(actor.address()) <= actor.mailbox();
        state.actors.iter().all(fits)
    }

    fn only_constraints_speak_again(&self, state: &State) -> bool {
        let mut speakers = state.actors.iter().zip(&state.times_spoken);
        speakers.all(|(actor, &times)| times <= 1 || self.is_constraint(actor.address()))
    }
}

impl Model for Protocol {
    type State = State;
    type Action = Turn;

    fn init_states(&self) -> Vec<State> {
        let actors = self.runner.actors();
        vec![State {
            times_spoken: vec![0; actors.len()],
            times_told: BTreeMap::new(),
            actors,
            pending: self.first_sends.clone(),
        }]
    }

    fn actions(&self, state: &State, turns: &mut Vec<Turn>) {
        turns.extend((0..state.pending.len()).map(Turn::One));
        for &constraint in self.runner.cover().constraints() {
            let address = Address::Group(constraint);
            if state.mail_for(address) > 1 {
                turns.push(Turn::Mailbox(address));
            }
        }
    }

    fn next_state(&self, state: &State, turn: Turn) -> Option<State> {
        let mut next = state.clone();
        let mail: Vec<Message> = match turn {
            Turn::One(position) => vec![next.pending.remove(position)],
            Turn::Mailbox(address) => {
                let is_for_it = |message: &mut Message| message.to() == address;
                next.pending.extract_if(.., is_for_it).collect()
            }
        };
        let address = mail[0].to();
        let actor = address.index(self.runner.cover());
        let mut sends = Vec::new();
        next.actors[actor].handle_all(&mail, &mut sends);
        if !sends.is_empty() {
            next.times_spoken[actor] += 1;
        }
        if self.is_constraint(address) {
            for sent in &sends {
                *next.times_told.entry([address, sent.to()]).or_default() += 1;
            }
        }
        next.pending.extend(sends);
        next.pending
            .sort_by_key(|message| (message.to(), message.from()));
        Some(next)
    }

    fn properties(&self) -> Vec<Property<Self>> {
        vec![
            Property::always(
                "no candidate or group sends twice",
                Self::only_constraints_speak_again,
            ),
            Property::always("a constraint tells each once", |_, state: &State| {
                state.times_told.values().all(|&times| times == 1)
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

/// A cover whose groups are written as letters. Each constraint is on the first two groups, and
/// lists the paths that it allows, as `ad bc`.
fn cover(candidates: usize, groups: &[&str], constraints: &[&str]) -> Cover {
    let mut builder = Cover::builder();
    for name in ('a'..).take(candidates) {
        builder.candidate(name);
    }
    for &group in groups {
        let candidate = |letter| CandidateId::new(usize::from(letter - b'a'));
        builder.group(group, group.bytes().map(candidate));
    }
    for &paths in constraints {
        let step = |path: &String, place: usize, digit: u32| {
            let letter = groups[place].chars().nth(digit as usize - 1)?;
            Some(format!("{path}{letter}"))
        };
        let rule = Automaton::new(String::new(), step, |path| paths.contains(path.as_str()));
        let layers = [0, 1].map(GroupId::new);
        builder.constraint(paths, paths, &layers, rule).unwrap();
    }
    builder.build().unwrap()
}

/// What happens in at least one order.
#[derive(Default)]
struct Reached {
    outcomes: Vec<Outcome>,
    constraint_spoke_again: bool,
    constraint_mailbox_filled: bool,
}

/// Checks a cover that has no constraint, and returns the outcomes reached at quiet.
fn explore(groups: &[&str], seeds: &str, expected: Option<&str>) -> Vec<Outcome> {
    explore_with(groups, &[], seeds, expected).outcomes
}

fn explore_with(
    groups: &[&str],
    constraints: &[&str],
    seeds: &str,
    expected: Option<&str>,
) -> Reached {
    let mut runner = Runner::new(&cover(seeds.len(), groups, constraints));
    let first_sends = runner.seed(&marks(seeds)).unwrap();
    let (recorder, visited) = stateright::StateRecorder::new_with_accessor();
    let protocol = Protocol {
        runner,
        first_sends,
        expected: expected.map(marks),
    };
    let checker = protocol.checker().visitor(recorder).spawn_dfs().join();
    checker.assert_properties();

    let protocol = checker.model();
    let mut reached = Reached::default();
    for state in visited() {
        if state.pending.is_empty() {
            reached.outcomes.push(protocol.outcome(&state));
        }
        for (actor, &times) in state.actors.iter().zip(&state.times_spoken) {
            let address = actor.address();
            if protocol.is_constraint(address) {
                reached.constraint_spoke_again |= times > 1;
                reached.constraint_mailbox_filled |= state.mail_for(address) == actor.mailbox();
            }
        }
    }
    reached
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

#[test]
fn a_constraint_speaks_without_a_clue() {
    let reached = explore_with(&["abc", "de"], &["ad be"], "?????", Some("??0??"));
    assert!(matches!(reached.outcomes[..], [Outcome::Stalled(_), ..]));
}

#[test]
fn a_constraint_may_speak_again_but_tells_each_candidate_once() {
    // Its start rules out c, and the report of a then rules out d.
    let reached = explore_with(&["abc", "de"], &["ad be"], "0????", Some("01001"));
    assert!(matches!(reached.outcomes[..], [Outcome::Solved(_), ..]));
    assert!(reached.constraint_spoke_again);
}

#[test]
fn a_constraint_needs_all_of_its_mailbox() {
    // The clues decide every candidate, so all can report before the start is taken.
    let reached = explore_with(&["ab", "cd"], &["ac bd"], "1?1?", Some("1010"));
    assert!(reached.constraint_mailbox_filled);
}

#[test]
fn constraints_reach_each_other_through_their_candidates() {
    // The second rules out b, and only then can the first rule out d.
    let reached = explore_with(&["ab", "cd"], &["ac bd", "ac ad"], "????", Some("1010"));
    assert!(matches!(reached.outcomes[..], [Outcome::Solved(_), ..]));
}

#[test]
fn a_constraint_with_no_path_is_unsolvable_in_every_order() {
    let is_broken = |it: &Outcome| matches!(it, Outcome::Unsolvable(Contradiction::Broken(_)));
    let impossible = explore_with(&["ab", "cd"], &[""], "????", None);
    assert!(matches!(impossible.outcomes[..], [ref only] if is_broken(only)));

    // Here it may also rule out a clue before that arrives, and keep its path.
    let clashing = explore_with(&["ab", "cd"], &["ad bc"], "1?1?", None);
    assert!(clashing.outcomes.iter().any(is_broken));
    assert!(!clashing.outcomes.iter().all(is_broken));
}
