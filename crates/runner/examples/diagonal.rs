//! Diagonal sudoku is 18 more groups, and no new code. How much work do they do?
#![expect(clippy::print_stdout, reason = "an experiment prints its finding")]

use sudonet_grid::{Grid, Outcome, Problem, ProblemVerdict, Puzzle, Shape};
use sudonet_network::Network;
use sudonet_runner::{Options, ProblemSolver};

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let shape = Shape::CLASSIC;
    let mut builder = shape.cover().to_builder();
    for digit in shape.digits() {
        let falling = (0..9).map(|row| shape.candidate(9 * row + row, digit));
        let rising = (0..9).map(|row| shape.candidate(9 * row + 8 - row, digit));
        builder.group(format!("falling#{digit}"), falling);
        builder.group(format!("rising#{digit}"), rising);
    }
    let cover = builder.build()?;
    let mut network = Network::spawn(&cover)?;

    // Any solution of the empty grid will do as a full grid.
    let mut solver = ProblemSolver::new(&cover, &Options::default())?;
    let answer = solver.solve(&Problem::new(cover.clone())).await?;
    let ProblemVerdict::Multiple([full, _]) = answer.verdict else {
        return Err("an empty grid should have many solutions".into());
    };

    // Take each clue away if the network still finishes without it. Steps of 31 visit every cell
    // once, and spread the gaps over the grid.
    let mut puzzle = Puzzle::from(Grid::from_marks(shape, &full));
    for cell in (0..81).map(|step| step * 31 % 81) {
        let mut cells = puzzle.clues().cells().to_vec();
        cells[cell] = 0;
        let thinner = Puzzle::from(Grid::new(shape, cells)?);
        if let Outcome::Solved(_) = network.solve(&thinner.seeds()).await? {
            puzzle = thinner;
        }
    }

    assert_eq!(network.solve(&puzzle.seeds()).await?, Outcome::Solved(full));
    println!("{}", puzzle.clues());
    println!(
        "With the diagonals, {} tasks solve these {} clues.",
        network.stats().tasks,
        puzzle.clues().filled().count()
    );
    let mut plain = Network::spawn(shape.cover())?;
    let Outcome::Stalled(marks) = plain.solve(&puzzle.seeds()).await? else {
        return Err("the diagonals were not needed".into());
    };
    println!(
        "Without them, the network stalls with {} candidates live.",
        marks.live().count()
    );
    Ok(())
}
