use std::collections::BTreeSet;
use std::sync::mpsc;

use sudonet_grid::{Problem, ProblemVerdict, Puzzle};
use sudonet_network::{Address, Delivery, Fault, Faults, Network, Order, Simulator};
use sudonet_runner::{Engine, Search};

use crate::fixtures::*;

fn sudoku() -> Problem {
    let line = "1..4..87...8.3......4.7..3....1.6.9238...5.6..26.4..1...3.1....71...46.3.65..7.49";
    Problem::from(&line.parse::<Puzzle>().unwrap())
}

fn plan(seed: u64, drop: f64, duplicate: f64, delay: f64) -> Faults {
    let mut faults = Faults::default();
    (faults.seed, faults.drop, faults.duplicate, faults.delay) = (seed, drop, duplicate, delay);
    faults
}

#[test]
fn a_fault_never_gives_a_wrong_verdict() {
    let (problem, mut seen) = (sudoku(), BTreeSet::new());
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
            let answer = block_on(
                solver(&problem, &options)
                    .with_faults(faults)
                    .unwrap()
                    .solve(&problem),
            )
            .unwrap();
            assert!(
                !matches!(answer.verdict, ProblemVerdict::Solved { unique, .. } if unique == (name == "duplicate"))
            );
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
    let (problem, (sent, hit)) = (sudoku(), mpsc::channel());
    let observer = move |delivery: Delivery| {
        if delivery.fault == Some(Fault::Delay) {
            sent.send((delivery.message.from(), delivery.message.to()))
                .unwrap();
        }
    };
    let (mut network, mut simulator) = (
        Network::spawn(problem.cover()).unwrap(),
        Simulator::new(problem.cover(), Order::Random(1)),
    );
    network.observe(observer.clone());
    network.inject(plan(5, 0.0, 0.0, 0.1));
    network.solve(problem.seeds()).await.unwrap();
    let on_tokio = BTreeSet::from_iter(hit.try_iter());
    simulator.observe(observer);
    simulator.inject(plan(5, 0.0, 0.0, 0.1));
    simulator.solve(problem.seeds()).unwrap();
    assert!(
        (500..700).contains(&on_tokio.len()) && on_tokio == BTreeSet::from_iter(hit.try_iter())
    );
    assert_eq!(network.stats().messages(), simulator.stats().messages());
}
