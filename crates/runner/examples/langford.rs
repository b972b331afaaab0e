//! An exact cover that is not sudoku. Langford's problem: arrange 1, 1, 2, 2 ... n, n so that
//! there are k numbers between the two k's. For which n can it be done?
#![expect(clippy::print_stdout, reason = "an experiment prints its finding")]

use std::ops::ControlFlow;

use sudonet_grid::{Cover, CoverError, Problem};
use sudonet_runner::{Options, ProblemSolver};

/// A candidate is a place for one pair. Each pair goes in one place, and each slot holds one pair.
fn cover(n: usize) -> Result<Cover, CoverError> {
    let mut builder = Cover::builder();
    let mut slots = vec![Vec::new(); 2 * n];
    for k in 1..=n {
        let mut places = Vec::new();
        for second in k + 1..2 * n {
            let first = second - k - 1;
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
        let cover = cover(n)?;
        let mut found = Vec::new();
        let keep = |solution| {
            found.push(solution);
            ControlFlow::Continue(())
        };
        let mut solver = ProblemSolver::new(&cover, &Options::default())?;
        solver.list(&Problem::new(cover.clone()), keep).await?;
        assert_eq!(found.is_empty(), matches!(n % 4, 1 | 2));

        let mut example = Vec::new();
        if let Some(first) = found.first() {
            for place in first.live() {
                example.push(cover.candidate_name(place));
            }
        }
        println!(
            "n = {n}: {:>3} arrangements  {}",
            found.len(),
            example.join(", ")
        );
    }
    println!("There are arrangements just when n leaves 0 or 3 on division by 4.");
    Ok(())
}
