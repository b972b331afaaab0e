//! Which does send-once survive: losing messages, getting them twice, or getting them late?
#![expect(clippy::print_stdout, reason = "an experiment prints its finding")]

use std::error::Error;

use sudonet_network::grid::{Grid, Outcome, Puzzle};
use sudonet_network::{Fault, Faults, Order, Simulator};

const PUZZLE: &str =
    "1..4..87...8.3......4.7..3....1.6.9238...5.6..26.4..1...3.1....71...46.3.65..7.49";

const RUNS: u64 = 100;

fn main() -> Result<(), Box<dyn Error>> {
    let puzzle: Puzzle = PUZZLE.parse()?;
    let heading = format!("of {RUNS} runs");
    println!(
        "{heading:<16}{:>8}{:>9}{:>15}",
        "solved", "stalled", "contradiction"
    );
    for fault in [Fault::Drop, Fault::Duplicate] {
        for share in [0.001, 0.01, 0.1] {
            try_fault(&puzzle, fault, share)?;
        }
    }
    try_fault(&puzzle, Fault::Delay, 0.1)?;
    println!(
        "Delay changes nothing. Loss is safe: most facts travel by several routes, and at worst \
         the run stalls."
    );
    println!("Duplication is not: a group counts one `false` twice, and speaks too soon.");
    println!("No wrong grid was ever called solved.");
    Ok(())
}

/// Solves the puzzle many times with a share of its messages hit, and prints how the runs ended.
fn try_fault(puzzle: &Puzzle, fault: Fault, share: f64) -> Result<(), Box<dyn Error>> {
    let mut faults = Faults::default();
    match fault {
        Fault::Drop => faults.drop = share,
        Fault::Duplicate => faults.duplicate = share,
        _ => faults.delay = share,
    }
    let mut simulator = Simulator::new(&puzzle.cover(), Order::FirstInFirstOut);
    let mut solved = 0;
    let mut stalled = 0;
    let mut broken = 0;
    for seed in 0..RUNS {
        faults.seed = seed;
        simulator.inject(faults.clone());
        match simulator.solve(&puzzle.seeds())? {
            Outcome::Solved(marks) => {
                let grid = Grid::from_marks(puzzle.shape(), &marks);
                assert!(puzzle.is_solved_by(&grid), "a wrong grid got through");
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
    let name = format!("{} {}%", fault.name(), share * 100.0);
    println!("{name:<16}{solved:>8}{stalled:>9}{broken:>15}");
    Ok(())
}
