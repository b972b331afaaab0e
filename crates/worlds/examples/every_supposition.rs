//! One run of the network, and a world for each open candidate. How many of them defeat themselves?
#![expect(clippy::print_stdout, reason = "an experiment prints its finding")]

use sudonet_grid::{Outcome, Problem, Puzzle};
use sudonet_worlds::Worlds;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let puzzle: Puzzle =
        "3.4.6.....1.7...8.........5....25.6...8.4...16..19..42.....6.9.4.3.5.6..1.....8.."
            .parse()?;
    let problem = Problem::from(&puzzle);
    let mut worlds = Worlds::spawn(problem.cover())?;
    let Outcome::Stalled(stall) = worlds.solve(&[problem.seeds().clone()]).await?.remove(0) else {
        return Err("singles should stall on this puzzle".into());
    };

    let mut seeds = Vec::new();
    for open in stall
        .live()
        .filter(|&candidate| stall.belief(candidate).is_none())
    {
        let mut supposed = stall.clone();
        supposed.set(open, true);
        seeds.push(supposed);
    }
    let outcomes = worlds.solve(&seeds).await?;
    let broken = outcomes
        .iter()
        .filter(|outcome| matches!(outcome, Outcome::Unsolvable(_)))
        .count();
    let solved = outcomes
        .iter()
        .filter(|outcome| matches!(outcome, Outcome::Solved(_)))
        .count();
    println!(
        "Singles stall with {} candidates open. Each was supposed true in a world of its own.",
        seeds.len()
    );
    println!(
        "{broken} worlds broke, {solved} were solved, and {} stalled again.",
        seeds.len() - broken - solved
    );
    Ok(())
}
