//! Delivery order changes which messages are heeded, and how deep the run goes. Does it ever
//! change the answer?
#![expect(clippy::print_stdout, reason = "an experiment prints its finding")]

use std::error::Error;
use std::sync::mpsc;

use sudonet_network::grid::{Outcome, Puzzle};
use sudonet_network::{Order, Simulator};

const PUZZLE: &str =
    "1..4..87...8.3......4.7..3....1.6.9238...5.6..26.4..1...3.1....71...46.3.65..7.49";

/// A way to choose the next message.
enum Policy {
    /// One of the simulator's own orders.
    BuiltIn(Order),
    /// One of ours: messages with this value overtake all others.
    Prefer(bool),
}

fn main() -> Result<(), Box<dyn Error>> {
    let puzzle: Puzzle = PUZZLE.parse()?;
    let policies = [
        ("oldest first", Policy::BuiltIn(Order::FirstInFirstOut)),
        ("newest first", Policy::BuiltIn(Order::LastInFirstOut)),
        ("random", Policy::BuiltIn(Order::Random(1))),
        ("lock-step", Policy::BuiltIn(Order::LockStep(1))),
        ("trues first", Policy::Prefer(true)),
        ("trues last", Policy::Prefer(false)),
    ];
    println!(
        "{:<14}{:>8}{:>8}{:>8}{:>17}",
        "order", "sent", "heeded", "depth", "deepest mailbox"
    );
    let mut outcomes = Vec::new();
    for (name, policy) in policies {
        outcomes.push(run(&puzzle, name, policy)?);
    }
    assert!(outcomes.iter().all(|outcome| *outcome == outcomes[0]));
    println!("All {} orders reach the same marks.", outcomes.len());
    Ok(())
}

/// Solves the puzzle under one policy, and prints its row of the table.
fn run(puzzle: &Puzzle, name: &str, policy: Policy) -> Result<Outcome, Box<dyn Error>> {
    let order = match policy {
        Policy::BuiltIn(order) => order,
        Policy::Prefer(_) => Order::FirstInFirstOut,
    };
    let mut simulator = Simulator::new(&puzzle.cover(), order);
    let (observed, ticks) = mpsc::channel();
    simulator.observe(move |delivery| _ = observed.send(delivery.tick));
    simulator.seed(&puzzle.seeds())?;
    if let Policy::Prefer(truth) = policy {
        deliver_preferring(&mut simulator, truth);
    }
    let outcome = simulator.quiet();

    let stats = simulator.stats();
    let depth = ticks.try_iter().max().unwrap_or(0);
    println!(
        "{name:<14}{:>8}{:>8}{depth:>8}{:>17}",
        stats.messages(),
        stats.heeded,
        stats.deepest_mailbox
    );
    Ok(outcome)
}

/// Delivers every message by hand: the oldest with this value, or else the oldest of all.
fn deliver_preferring(simulator: &mut Simulator, truth: bool) {
    while !simulator.pending().is_empty() {
        let mut pending = simulator.pending().iter();
        let preferred = pending.position(|message| message.truth() == Some(truth));
        simulator.deliver(preferred.unwrap_or(0));
    }
}
