//! The marks at quiet are the same under every schedule and in every engine.

use proptest::prelude::*;
use sudonet_confer::Conference;
use sudonet_grid::{Outcome, Reason, Rules, Shape, Verdict};
use sudonet_lab::Worker;
use sudonet_network::{ActorStats, Address, Network, Order, Simulator};
use sudonet_runner::{Engine, Search};

use crate::fixtures::{Case, cases, direct, generate, options, orders, rule_sets, runtime, seeded};

/// What `direct` reaches, once it is seen to keep every true candidate.
fn reference(case: &Case, rules: Rules) -> Outcome {
    let shape = case.puzzle.shape();
    let outcome = direct(&case.puzzle, rules);
    for (cell, digit) in case.solution.iter().flat_map(|solution| solution.filled()) {
        assert!(
            outcome
                .marks()
                .unwrap()
                .is_live(shape.candidate(cell, digit))
        );
    }
    assert!(case.solution.is_some() || !matches!(outcome, Outcome::Solved(_)));
    outcome
}

fn assert_within_bounds(actors: impl Iterator<Item = (Address, ActorStats)>) {
    for (actor, counts) in actors {
        assert!(
            counts.mailbox_peak <= counts.mailbox_bound,
            "{actor:?}: {counts:?}"
        );
        if let Address::Candidate(_) = actor {
            assert!(
                matches!((counts.sent, counts.heeded), (0, 0) | (4, 1)),
                "{actor:?}: {counts:?}"
            );
            assert!(counts.received <= 5, "{actor:?}: {counts:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn send_once_ends_the_same_on_tokio_and_in_every_order(
        case in cases(&[4, 6, 9, 9, 9]),
        seed: u64,
    ) {
        let cover = case.puzzle.shape().cover();
        let seeds = case.puzzle.seeds();
        let expected = reference(&case, Rules::SINGLES);
        for workers in [0, 2] {
            let solve = async { Network::spawn(cover)?.solve(&seeds).await };
            let outcome = runtime(workers).block_on(solve)?;
            prop_assert_eq!(outcome.marks(), expected.marks());
        }
        for order in orders(seed) {
            let mut simulator = Simulator::new(cover, order);
            let outcome = simulator.solve(&seeds)?;
            prop_assert_eq!(outcome.marks(), expected.marks());
            assert_within_bounds(simulator.actor_stats());
        }
    }

    #[test]
    fn conferring_ends_as_direct_does(
        case in cases(&[4, 6, 9, 9]),
        rules in rule_sets(),
        seed: u64,
    ) {
        let seeds = case.puzzle.seeds();
        let expected = reference(&case, rules);
        let conference = Conference::new(case.puzzle.shape().cover(), rules);
        runtime(seed as usize % 3).block_on(async {
            let mut network = conference.spawn().unwrap();
            let outcome = conference.solve(&mut network, &seeds).await.unwrap();
            assert_eq!(outcome.marks(), expected.marks());
            assert_within_bounds(network.actor_stats());
        });
        for order in orders(seed) {
            let by_mailbox = conference.simulator(order).by_mailbox();
            for mut simulator in [conference.simulator(order), by_mailbox] {
                let outcome = conference.simulate(&mut simulator, &seeds)?;
                prop_assert_eq!(outcome.marks(), expected.marks(), "{:?}", simulator);
                assert_within_bounds(simulator.actor_stats());
            }
        }
    }

    #[test]
    fn rounds_and_lanes_end_as_direct_does(case in cases(&[9]), rules in rule_sets()) {
        for engine in [Engine::Rounds, Engine::Lanes] {
            let rules = rules.intersection(engine.rules());
            let mut worker = Worker::new(Shape::CLASSIC, &options(engine, rules, Search::None))?;
            match (worker.solve(&case.puzzle)?.verdict, reference(&case, rules)) {
                (Verdict::Stalled(marks), Outcome::Stalled(expected)) => {
                    prop_assert_eq!(marks, expected);
                }
                (Verdict::Solved { .. }, Outcome::Solved(_)) => {}
                (Verdict::Unsolvable(_), Outcome::Unsolvable(_)) => {}
                different => prop_assert!(false, "{engine}: {different:?}"),
            }
        }
    }
}

#[test]
fn every_rule_is_reached_by_messages() {
    let puzzles: Vec<_> = (0..40)
        .map(|seed| generate(9, Some("chains"), seed))
        .collect();
    for rule in Rules::ALL.iter() {
        let rules = Rules::SINGLES.with(rule);
        let conference = Conference::new(Shape::CLASSIC.cover(), rules);
        let mut simulator = conference.simulator(Order::Random(1));
        let reached = puzzles.iter().any(|puzzle| {
            let outcome = conference
                .simulate(&mut simulator, &puzzle.seeds())
                .unwrap();
            assert_eq!(outcome, direct(puzzle, rules));
            simulator.stats().deductions_by(Reason::Rule(rule)) > 0
        });
        assert!(reached, "{rule} never deduced anything");
    }
}

#[test]
fn a_wave_shares_its_messages_among_the_suppositions() {
    let mut worker = Worker::new(
        Shape::CLASSIC,
        &options(Engine::Network, Rules::ALL, Search::None),
    )
    .unwrap();
    let messages = |seed| {
        worker
            .solve(&generate(9, Some("nets"), seed))
            .unwrap()
            .stats
            .unwrap()
            .messages()
    };
    assert!((0..5).map(messages).sum::<u64>() <= 5 * 60_000);
}
