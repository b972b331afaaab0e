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
    let (side, height, width) = (shape.side(), shape.box_height(), shape.box_width());
    let digit = |row: usize, column: usize| {
        ((row % height * width + row / height + column) % side + 1) as u8
    };
    let clue = |row: usize, column: usize| {
        if (2 * row + column).is_multiple_of(7) {
            0
        } else {
            digit(row, column)
        }
    };
    Grid::new(
        shape,
        (0..shape.cells())
            .map(|cell| clue(cell / side, cell % side))
            .collect::<Vec<_>>(),
    )
    .map(Puzzle::from)
}

fn nanoseconds_a_message(runtime: &Runtime, puzzle: &Puzzle) -> Result<f64, Box<dyn Error>> {
    runtime.block_on(async {
        let (mut network, seeds) = (Network::spawn(&puzzle.cover())?, puzzle.seeds());
        assert!(matches!(network.solve(&seeds).await?, Outcome::Solved(_)));
        let (started, mut messages) = (Instant::now(), 0);
        while messages < MESSAGES {
            network.solve(&seeds).await?;
            messages += network.stats().messages();
        }
        Ok(started.elapsed().as_secs_f64() * 1e9 / messages as f64)
    })
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut runtimes = vec![(
        "current thread".to_owned(),
        Builder::new_current_thread().build()?,
    )];
    for workers in [1, 2, 4] {
        runtimes.push((
            format!("workers: {workers}"),
            Builder::new_multi_thread()
                .worker_threads(workers)
                .build()?,
        ));
    }
    println!(
        "ns a message{}",
        Shape::ALL
            .iter()
            .map(|shape| format!("{:>9}", format!("{0}×{0}", shape.side())))
            .collect::<String>()
    );
    let mut totals = Vec::new();
    for (name, runtime) in &runtimes {
        let costs = Shape::ALL
            .iter()
            .map(|&shape| nanoseconds_a_message(runtime, &puzzle(shape)?))
            .collect::<Result<Vec<_>, _>>()?;
        println!(
            "{name:<14}{}",
            &costs
                .iter()
                .map(|cost| format!("{cost:>9.0}"))
                .collect::<String>()[2..]
        );
        totals.push((costs.iter().sum::<f64>(), name));
    }
    totals.sort_by(|a, b| a.0.total_cmp(&b.0));
    println!(
        "Cheapest here: {}. Dearest: {}, at {:.1} times the cost.",
        totals[0].1,
        totals[3].1,
        totals[3].0 / totals[0].0
    );
    Ok(())
}
