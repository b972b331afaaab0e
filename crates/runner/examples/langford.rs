//! An exact cover that is not sudoku. Langford's problem: arrange 1, 1, 2, 2 ... n, n so that
//! there are k numbers between the two k's. For which n can it be done?
#![expect(clippy::print_stdout, reason = "an experiment prints its finding")]

use std::ops::ControlFlow;

use sudonet_grid::{Cover, CoverError, Problem};
use sudonet_runner::{Options, ProblemSolver};

/// A candidate is a place for one pair. Each pair goes in one place, and each slot holds one pair.
fn cover(n: usize) -> Result<Cover, CoverError> {
    let (mut builder, mut slots) = (Cover::builder(), vec![Vec::new(); 2 * n]);
    for k in 1..=n {
        let mut places = Vec::new();
        for (first, second) in (0..).zip(k + 1..2 * n) {
            let place = builder.candidate(format!("{k} at {} and {}", first + 1, second + 1));
            places.push(place);
            slots[first].push(place);
            slots[second].push(place);
        }
        builder.group(format!("pair {k}"), places);
    }
    for (slot, places) in (1..).zip(slots) {
        builder.group(format!("slot {slot}"), places);
    }
    builder.build()
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    for n in 1..=8 {
        let (cover, mut found) = (cover(n)?, Vec::new());
        let keep = |solution| {
            found.push(solution);
            ControlFlow::Continue(())
        };
        ProblemSolver::new(&cover, &Options::default())?
            .list(&Problem::new(cover.clone()), keep)
            .await?;
        assert_eq!(found.is_empty(), matches!(n % 4, 1 | 2));
        let example = found.first().map(|marks| {
            marks
                .live()
                .map(|place| cover.candidate_name(place))
                .collect::<Vec<_>>()
        });
        println!(
            "n = {n}: {:>3} arrangements  {}",
            found.len(),
            example.unwrap_or_default().join(", ")
        );
    }
    println!("There are arrangements just when n leaves 0 or 3 on division by 4.");
    Ok(())
}
