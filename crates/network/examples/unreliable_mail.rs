//! Which does send-once survive: losing messages, getting them twice, or getting them late?
#![expect(clippy::print_stdout, reason = "an experiment prints its finding")]

use sudonet_network::grid::{Grid, Outcome, Puzzle};
use sudonet_network::{Fault, Faults, Order, Simulator};

const RUNS: u64 = 100;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let puzzle: Puzzle =
        "1..4..87...8.3......4.7..3....1.6.9238...5.6..26.4..1...3.1....71...46.3.65..7.49"
            .parse()?;
    let mut simulator = Simulator::new(&puzzle.cover(), Order::FirstInFirstOut);
    println!(
        "{:<16}{:>8}{:>9}{:>15}",
        format!("of {RUNS} runs"),
        "solved",
        "stalled",
        "contradiction"
    );
    let plans = [Fault::Drop, Fault::Duplicate]
        .into_iter()
        .flat_map(|fault| [0.001, 0.01, 0.1].map(|share| (fault, share)));
    for (fault, share) in plans.chain([(Fault::Delay, 0.1)]) {
        let ([mut solved, mut stalled, mut broken], mut faults) = ([0; 3], Faults::default());
        match fault {
            Fault::Drop => faults.drop = share,
            Fault::Duplicate => faults.duplicate = share,
            _ => faults.delay = share,
        }
        for seed in 0..RUNS {
            faults.seed = seed;
            simulator.inject(faults.clone());
            match simulator.solve(&puzzle.seeds())? {
                Outcome::Solved(marks) => {
                    assert!(
                        puzzle.is_solved_by(&Grid::from_marks(puzzle.shape(), &marks)),
                        "a wrong grid got through"
                    );
                    solved += 1;
                }
                Outcome::Stalled(_) => stalled += 1,
                Outcome::Unsolvable(_) => broken += 1,
            }
        }
        assert!(
            fault == Fault::Duplicate || broken == 0,
            "only a duplicate can make the network believe a falsehood"
        );
        println!(
            "{:<16}{solved:>8}{stalled:>9}{broken:>15}",
            format!("{} {}%", fault.name(), share * 100.0)
        );
    }
    println!(
        "Delay changes nothing. Loss is safe: most facts travel by several routes, and at worst the run stalls."
    );
    println!("Duplication is not: a group counts one `false` twice, and speaks too soon.");
    println!("No wrong grid was ever called solved.");
    Ok(())
}
