//! What does a message cost, against worker threads and against grid size? Run with `--release`.
#![expect(clippy::print_stdout, reason = "an experiment prints its finding")]

use std::error::Error;
use std::time::Instant;

use sudonet_network::Network;
use sudonet_network::grid::{Grid, GridError, Outcome, Puzzle, Shape};
use tokio::runtime::{Builder, Runtime};

/// Enough for a steady figure at any size.
const MESSAGES: u64 = 500_000;

/// A patterned grid with one cell in seven open, which singles finish.
fn puzzle(shape: Shape) -> Result<Puzzle, GridError> {
    let side = shape.side();
    let height = shape.box_height();
    let width = shape.box_width();
    let mut cells = Vec::new();
    for row in 0..side {
        // Each row is the first, shifted so that no column or box repeats a digit.
        let shift = row % height * width + row / height;
        for column in 0..side {
            let digit = (shift + column) % side + 1;
            let is_open = (2 * row + column).is_multiple_of(7);
            cells.push(if is_open { 0 } else { digit as u8 });
        }
    }
    Ok(Grid::new(shape, cells)?.into())
}

async fn nanoseconds_a_message(puzzle: &Puzzle) -> Result<f64, Box<dyn Error>> {
    let seeds = puzzle.seeds();
    let mut network = Network::spawn(&puzzle.cover())?;
    // The first run warms the network up, and is not timed.
    assert!(matches!(network.solve(&seeds).await?, Outcome::Solved(_)));
    let started = Instant::now();
    let mut messages = 0;
    while messages < MESSAGES {
        network.solve(&seeds).await?;
        messages += network.stats().messages();
    }
    Ok(started.elapsed().as_secs_f64() * 1e9 / messages as f64)
}

/// One runtime's costs, added up over all sizes.
struct Total {
    name: String,
    cost: f64,
}

/// Measures every size on one runtime, and prints its row of the table.
fn measure(name: String, runtime: &Runtime) -> Result<Total, Box<dyn Error>> {
    print!("{name:<14}");
    let mut total = 0.0;
    for &shape in Shape::ALL.iter() {
        let cost = runtime.block_on(nanoseconds_a_message(&puzzle(shape)?))?;
        print!("{cost:>9.0}");
        total += cost;
    }
    println!();
    Ok(Total { name, cost: total })
}

fn main() -> Result<(), Box<dyn Error>> {
    print!("{:<14}", "ns a message");
    for shape in Shape::ALL.iter() {
        let size = format!("{0}×{0}", shape.side());
        print!("{size:>9}");
    }
    println!();

    let one_thread = Builder::new_current_thread().build()?;
    let mut totals = vec![measure("current thread".to_owned(), &one_thread)?];
    for workers in [1, 2, 4] {
        let runtime = Builder::new_multi_thread()
            .worker_threads(workers)
            .build()?;
        totals.push(measure(format!("workers: {workers}"), &runtime)?);
    }

    totals.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    let fastest = &totals[0];
    let slowest = &totals[totals.len() - 1];
    println!(
        "Fastest here: {}. Slowest: {}, at {:.1} times the cost.",
        fastest.name,
        slowest.name,
        slowest.cost / fastest.cost
    );
    Ok(())
}
