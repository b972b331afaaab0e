//! Delivery order changes which messages are heeded, and how deep the run goes. Does it ever
//! change the answer?
#![expect(clippy::print_stdout, reason = "an experiment prints its finding")]

use std::sync::mpsc;

use sudonet_network::grid::Puzzle;
use sudonet_network::{Order, Simulator};

/// Picks the position of the next message among those pending.
type Picker = fn(&Simulator) -> Option<usize>;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let puzzle: Puzzle =
        "1..4..87...8.3......4.7..3....1.6.9238...5.6..26.4..1...3.1....71...46.3.65..7.49"
            .parse()?;
    let trues_first: Picker = |simulator| {
        simulator
            .pending()
            .iter()
            .position(|message| message.truth() == Some(true))
    };
    let trues_last: Picker = |simulator| {
        simulator
            .pending()
            .iter()
            .position(|message| message.truth() == Some(false))
    };
    let orders = [
        ("oldest first", Order::FirstInFirstOut, None),
        ("newest first", Order::LastInFirstOut, None),
        ("random", Order::Random(1), None),
        ("lock-step", Order::LockStep(1), None),
        ("trues first", Order::FirstInFirstOut, Some(trues_first)),
        ("trues last", Order::FirstInFirstOut, Some(trues_last)),
    ];
    println!(
        "{:<14}{:>8}{:>8}{:>8}{:>17}",
        "order", "sent", "heeded", "depth", "deepest mailbox"
    );
    let mut outcomes = Vec::new();
    for (name, order, picker) in orders {
        let (mut simulator, (observed, ticks)) =
            (Simulator::new(&puzzle.cover(), order), mpsc::channel());
        simulator.observe(move |delivery| _ = observed.send(delivery.tick));
        simulator.seed(&puzzle.seeds())?;
        while let Some(pick) = picker.filter(|_| !simulator.pending().is_empty()) {
            simulator.deliver(pick(&simulator).unwrap_or(0));
        }
        outcomes.push(simulator.quiet());
        let (stats, depth) = (simulator.stats(), ticks.try_iter().max().unwrap_or(0));
        println!(
            "{name:<14}{:>8}{:>8}{depth:>8}{:>17}",
            stats.messages(),
            stats.heeded,
            stats.deepest_mailbox
        );
    }
    assert!(outcomes.iter().all(|outcome| *outcome == outcomes[0]));
    println!("All {} orders reach the same marks.", outcomes.len());
    Ok(())
}
