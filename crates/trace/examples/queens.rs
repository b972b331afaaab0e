//! N queens: build the problem, count its solutions, and write a replay page in its own names.
#![expect(clippy::print_stdout, reason = "an experiment prints its finding")]

use sudonet_grid::{Cover, Problem};
use sudonet_runner::{Options, ProblemSolver};
use sudonet_trace::{Header, Recorder, ReplayBuilder};
use tracing::instrument::WithSubscriber;
use tracing_subscriber::layer::SubscriberExt;

const N: usize = 8;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut builder, file) = (Cover::builder(), |x: usize| char::from(b'a' + x as u8));
    let squares: Vec<_> = (0..N * N)
        .map(|at| builder.candidate(format!("Q{}{}", file(at % N), at / N + 1)))
        .collect();
    let on = |line: &dyn Fn(usize, usize) -> bool| -> Vec<_> {
        squares
            .iter()
            .copied()
            .filter(|square| line(square.index() % N, square.index() / N))
            .collect()
    };
    for line in 0..N {
        builder.group(format!("rank {}", line + 1), on(&|_, y| y == line));
        builder.group(format!("file {}", file(line)), on(&|x, _| x == line));
    }
    for line in 1..2 * N - 2 {
        builder.optional_group(
            format!("rising diagonal {line}"),
            on(&|x, y| x + N - 1 - y == line),
        );
        builder.optional_group(
            format!("falling diagonal {line}"),
            on(&|x, y| x + y == line),
        );
    }
    let problem = Problem::new(builder.build()?);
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
