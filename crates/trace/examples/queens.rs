//! N queens: build the problem, count its solutions, and write a replay page in its own names.
#![expect(clippy::print_stdout, reason = "an experiment prints its finding")]

use sudonet_grid::{Cover, CoverError, Problem};
use sudonet_runner::{Options, ProblemSolver};
use sudonet_trace::{Header, Recorder, ReplayBuilder};
use tracing::instrument::WithSubscriber;
use tracing_subscriber::layer::SubscriberExt;

const N: usize = 8;

/// A candidate for each square, and a group for each line that may hold only one queen.
fn queens() -> Result<Problem, CoverError> {
    let file_name = |file: usize| char::from(b'a' + file as u8);
    let mut builder = Cover::builder();
    let mut ranks = vec![Vec::new(); N];
    let mut files = vec![Vec::new(); N];
    let mut rising = vec![Vec::new(); 2 * N - 1];
    let mut falling = vec![Vec::new(); 2 * N - 1];
    for rank in 0..N {
        for file in 0..N {
            let square = builder.candidate(format!("Q{}{}", file_name(file), rank + 1));
            ranks[rank].push(square);
            files[file].push(square);
            rising[file + N - 1 - rank].push(square);
            falling[file + rank].push(square);
        }
    }
    // Each rank and each file needs exactly one queen.
    for line in 0..N {
        builder.group(format!("rank {}", line + 1), ranks[line].clone());
        builder.group(format!("file {}", file_name(line)), files[line].clone());
    }
    // A diagonal may also go without. Those in the corners have one square, and need no group.
    for line in 1..2 * N - 2 {
        builder.optional_group(format!("rising diagonal {line}"), rising[line].clone());
        builder.optional_group(format!("falling diagonal {line}"), falling[line].clone());
    }
    Ok(Problem::new(builder.build()?))
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let problem = queens()?;
    let mut solver = ProblemSolver::new(problem.cover(), &Options::default())?;
    println!(
        "{N} queens can be placed in {} ways.",
        solver.count(&problem, u64::MAX).await?
    );

    let (recorder, recording) =
        Recorder::start(Header::for_problem(&problem), ReplayBuilder::default())?;
    let answer = solver
        .solve(&problem)
        .with_subscriber(tracing_subscriber::registry().with(recorder))
        .await?;
    let path = std::env::temp_dir().join("queens.html");
    let replay = recording.finish_problem(&answer)?.build_problem()?;
    replay.write_page(std::fs::File::create(&path)?)?;
    println!(
        "{}Open {} to watch that happen.",
        replay.explain(),
        path.display()
    );
    Ok(())
}
