//! Runs whose messages are dropped, duplicated or delayed, or whose actors crash.

use std::collections::BTreeSet;
use std::sync::mpsc;

use sudonet_grid::{Problem, ProblemVerdict, Puzzle};
use sudonet_network::{Address, Delivery, Fault, Faults, Network, Order, Simulator};
use sudonet_runner::{Engine, Search, Unsupported};

use crate::fixtures::*;

fn sudoku() -> Problem {
    let line = "1..4..87...8.3......4.7..3....1.6.9238...5.6..26.4..1...3.1....71...46.3.65..7.49";
    Problem::from(&line.parse::<Puzzle>().unwrap())
}

fn plan(seed: u64, drop: f64, duplicate: f64, delay: f64) -> Faults {
    let mut faults = Faults::default();
    faults.seed = seed;
    faults.drop = drop;
    faults.duplicate = duplicate;
    faults.delay = delay;
    faults
}

#[test]
fn a_fault_never_gives_a_wrong_verdict() {
    let problem = sudoku();
    let mut seen = BTreeSet::new();
    for (seed, rules) in (0..12).zip(["singles", "all"].into_iter().cycle()) {
        let mut options = options(Engine::Network, rules, Search::Fork);
        options.simulate = (seed % 4 < 2).then_some(seed);
        let mut crash = Faults::default();
        crash.crashed.push(Address::Candidate(
            problem.cover().find_candidate("r1c2#3").unwrap(),
        ));
        for (name, faults) in [
            ("drop", plan(seed, 0.3, 0.0, 0.0)),
            ("duplicate", plan(seed, 0.0, 0.2, 0.0)),
            ("delay", plan(seed, 0.0, 0.0, 0.5)),
            ("crash", crash),
        ] {
            let mut solver = solver(&problem, &options).with_faults(faults).unwrap();
            let answer = block_on(solver.solve(&problem)).unwrap();
            if let ProblemVerdict::Solved { unique, .. } = answer.verdict {
                // Only a duplicate can rule out a candidate wrongly, and so hide a solution.
                assert_eq!(unique, name != "duplicate");
            }
            seen.insert(format!("{name} {rules} {}", answer.verdict.status()));
        }
    }
    let expected = [
        "crash all stalled",
        "crash singles stalled",
        "delay all solved",
        "delay singles solved",
        "drop all stalled",
        "drop singles stalled",
        "duplicate all solved",
        "duplicate singles faulted",
    ];
    assert_eq!(Vec::from_iter(seen), expected);
}

#[tokio::test]
async fn both_drivers_fault_the_same_links() {
    let problem = sudoku();
    let (sent, hit) = mpsc::channel();
    let observer = move |delivery: Delivery| {
        if delivery.fault == Some(Fault::Delay) {
            sent.send((delivery.message.from(), delivery.message.to()))
                .unwrap();
        }
    };
    let mut network = Network::spawn(problem.cover()).unwrap();
    network.observe(observer.clone());
    network.inject(plan(5, 0.0, 0.0, 0.1));
    network.solve(problem.seeds()).await.unwrap();
    let on_tokio = BTreeSet::from_iter(hit.try_iter());

    let mut simulator = Simulator::new(problem.cover(), Order::Random(1));
    simulator.observe(observer);
    simulator.inject(plan(5, 0.0, 0.0, 0.1));
    simulator.solve(problem.seeds()).unwrap();
    let in_simulator = BTreeSet::from_iter(hit.try_iter());

    assert!((500..700).contains(&on_tokio.len()));
    assert_eq!(on_tokio, in_simulator);
    assert_eq!(network.stats().messages(), simulator.stats().messages());
}

#[test]
fn faults_are_refused_on_another_engine_or_in_impossible_shares() {
    let problem = sudoku();
    let refusal = |engine, faults| {
        let solver = solver(&problem, &options(engine, "singles", Search::Fork));
        solver.with_faults(faults).unwrap_err()
    };
    assert_eq!(
        refusal(Engine::Rounds, Faults::default()).to_string(),
        "faults need the network engine, not rounds"
    );
    assert_eq!(
        refusal(Engine::Network, plan(0, 0.6, 0.6, 0.0)),
        Unsupported::FaultShares
    );
}
