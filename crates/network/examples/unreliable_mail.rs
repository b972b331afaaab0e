//! Which does send-once survive: losing messages, or getting them twice?
#![expect(clippy::print_stdout, reason = "an experiment prints its finding")]

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sudonet_network::grid::{Grid, Outcome, Puzzle};
use sudonet_network::{Order, Simulator};

const RUNS: u64 = 100;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    Lost,
    Doubled,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let puzzle: Puzzle = "1..4..87...8.3......4.7..3....1.6.9238...5.6..26.4..1...3.1....71...46.3.65..7.49".parse()?;
    let mut simulator = Simulator::new(puzzle.shape().cover(), Order::FirstInFirstOut);
    println!("{:<16}{:>8}{:>9}{:>15}", format!("of {RUNS} runs"), "solved", "stalled", "contradiction");
    for (fault, rate) in
        [Fault::Lost, Fault::Doubled].into_iter().flat_map(|fault| [0.001, 0.01, 0.1].map(|rate| (fault, rate)))
    {
        let [mut solved, mut stalled, mut broken] = [0; 3];
        for seed in 0..RUNS {
            simulator.reset();
            simulator.seed(&puzzle.seeds())?;
            meddle(&mut simulator, fault, rate, seed);
            match simulator.outcome() {
                Outcome::Solved(marks) => {
                    assert!(puzzle.is_solved_by(&Grid::from_marks(puzzle.shape(), &marks)), "a wrong grid got through");
                    solved += 1;
                }
                Outcome::Stalled(_) => stalled += 1,
                Outcome::Unsolvable(_) => broken += 1,
            }
        }
        assert!(fault == Fault::Doubled || broken == 0, "loss made the network believe something false");
        println!("{:<16}{solved:>8}{stalled:>9}{broken:>15}", format!("{fault:?} {}%", rate * 100.0));
    }
    println!("Loss is safe: most facts travel by several routes, and at worst the run stalls.");
    println!("Duplication is not: a group counts one `false` twice, and speaks too soon.");
    println!("Either way, no wrong grid was ever called solved.");
    Ok(())
}

/// Runs until quiet, with each message suffering the fault at this rate.
fn meddle(simulator: &mut Simulator, fault: Fault, rate: f64, seed: u64) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    while let Some(next) = simulator.pending().front().cloned() {
        match rng.random_bool(rate).then_some(fault) {
            Some(Fault::Lost) => _ = simulator.take(0),
            Some(Fault::Doubled) => {
                simulator.post(next);
                simulator.deliver(0);
            }
            None => simulator.deliver(0),
        }
    }
}
