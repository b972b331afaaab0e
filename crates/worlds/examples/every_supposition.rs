//! One run of the network, and a world for each open candidate. How many of them defeat themselves?
#![expect(clippy::print_stdout, reason = "an experiment prints its finding")]

use sudonet_grid::{Outcome, Problem, Puzzle};
use sudonet_worlds::Worlds;

const PUZZLE: &str =
    "3.4.6.....1.7...8.........5....25.6...8.4...16..19..42.....6.9.4.3.5.6..1.....8..";

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let puzzle: Puzzle = PUZZLE.parse()?;
    let problem = Problem::from(&puzzle);
    let mut worlds = Worlds::spawn(problem.cover())?;
    let Outcome::Stalled(stall) = worlds.solve(&[problem.seeds().clone()]).await?.remove(0) else {
        return Err("singles should stall on this puzzle".into());
    };

    let mut seeds = Vec::new();
    for open in stall.with(None) {
        let mut supposed = stall.clone();
        supposed.set(open, true);
        seeds.push(supposed);
    }
    let mut broken = 0;
    let mut solved = 0;
    let mut stalled = 0;
    for outcome in worlds.solve(&seeds).await? {
        match outcome {
            Outcome::Unsolvable(_) => broken += 1,
            Outcome::Solved(_) => solved += 1,
            Outcome::Stalled(_) => stalled += 1,
        }
    }
    println!(
        "Singles stall with {} candidates open. Each was supposed true in a world of its own.",
        seeds.len()
    );
    println!("{broken} worlds broke, {solved} were solved, and {stalled} stalled again.");
    Ok(())
}
