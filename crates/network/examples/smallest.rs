//! The smallest embedding: one puzzle, on 1,053 tasks in your own runtime.
#![expect(clippy::print_stdout, reason = "an experiment prints its finding")]

use sudonet_network::Network;
use sudonet_network::grid::{Grid, Outcome, Puzzle};

const PUZZLE: &str =
    "1..4..87...8.3......4.7..3....1.6.9238...5.6..26.4..1...3.1....71...46.3.65..7.49";

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let puzzle: Puzzle = PUZZLE.parse()?;
    let mut network = Network::spawn(&puzzle.cover())?;
    match network.solve(&puzzle.seeds()).await? {
        Outcome::Solved(marks) => println!("{}", Grid::from_first_marks(puzzle.shape(), &marks)),
        Outcome::Stalled(marks) => {
            println!("stalled with {} candidates live", marks.live().count())
        }
        Outcome::Unsolvable(why) => println!("{}", why.describe(&puzzle.cover())),
    }
    let stats = network.stats();
    println!("{} tasks sent {} messages", stats.tasks, stats.messages());
    Ok(())
}
