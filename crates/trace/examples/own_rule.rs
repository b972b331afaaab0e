//! A rule of your own is a start, a step, a test and a sentence. Here a diagonal has a product.
#![expect(clippy::print_stdout, reason = "an experiment prints its finding")]

use sudonet_grid::{Automaton, GroupId, Problem, Puzzle};
use sudonet_runner::{Options, ProblemSolver};
use sudonet_trace::{Header, Recorder, ReplayBuilder};
use tracing::instrument::WithSubscriber;
use tracing_subscriber::layer::SubscriberExt;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let start = 1;
    let step = |product: &u32, _place, digit| Some(product * digit);
    let test = |product: &u32| *product == 12;
    let sentence = "the diagonal's digits multiply to 12";

    let puzzle: Puzzle = ".13.............".parse()?;
    let mut builder = puzzle.cover().to_builder();
    let diagonal = [0, 5, 10, 15].map(GroupId::new);
    let rule = Automaton::new(start, step, test);
    builder.constraint("the product rule", sentence, &diagonal, rule)?;
    let problem = Problem::new(builder.build()?).with_seeds(puzzle.seeds())?;

    let header = Header::for_problem(&problem);
    let (recorder, recording) = Recorder::start(header, ReplayBuilder::default())?;
    let subscriber = tracing_subscriber::registry().with(recorder);
    let mut solver = ProblemSolver::new(problem.cover(), &Options::default())?;
    let answer = solver.solve(&problem).with_subscriber(subscriber).await?;
    let replay = recording.finish_problem(&answer)?.build_problem()?;

    let path = std::env::temp_dir().join("own_rule.html");
    replay.write_page(std::fs::File::create(&path)?)?;
    println!("{}", replay.explain());
    println!("Open {} to watch that happen.", path.display());
    Ok(())
}
