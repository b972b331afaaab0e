//! A kind of group of our own, among conferring ones. In Star Battle each row and column has
//! exactly two stars, and no two stars touch. How many 8×8 boards are there?
#![expect(clippy::print_stdout, reason = "an experiment prints its finding")]

use std::convert::Infallible;
use std::ops::ControlFlow;

use sudonet_grid::{Contradiction, Cover, GroupId, Marks, Problem};
use sudonet_network::{Group, Message, Outbox};
use sudonet_runner::{Options, ProblemSolver};

const SIDE: usize = 8;

/// Counts its candidates' reports, and speaks once: when two are true, or when only two are left.
///
/// Like a send-once group, it tells every candidate the same thing. Those that have reported are
/// decided already, and ignore it.
#[derive(Clone, Default)]
struct ExactlyTwo {
    trues: usize,
    falses: usize,
    spent: bool,
}

impl Group for ExactlyTwo {
    type Note = Infallible;

    fn mailbox(&self) -> usize {
        SIDE
    }

    fn receive(&mut self, message: &Message, out: &mut Outbox<'_>) -> bool {
        if self.spent {
            return false;
        }
        if message.truth() == Some(true) {
            self.trues += 1;
        } else {
            self.falses += 1;
        }
        if self.trues == 2 {
            out.tell_all(false);
            self.spent = true;
        } else if self.falses == SIDE - 2 {
            out.tell_all(true);
            self.spent = true;
        }
        true
    }

    fn judge(&self, cover: &Cover, group: GroupId, marks: &Marks) -> Option<Contradiction> {
        let count = |truth| {
            let stars = cover.members(group).iter();
            stars
                .filter(|&&star| marks.belief(star) == Some(truth))
                .count()
        };
        if count(true) > 2 || count(false) > SIDE - 2 {
            return Some(Contradiction::Broken(group));
        }
        None
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut builder = Cover::builder();
    let mut stars = Vec::new();
    for row in 1..=SIDE {
        for column in 1..=SIDE {
            stars.push(builder.candidate(format!("r{row}c{column}")));
        }
    }
    // These are declared as ordinary groups, and replaced below.
    let mut lines = Vec::new();
    for line in 0..SIDE {
        let in_row = (0..SIDE).map(|column| stars[line * SIDE + column]);
        let in_column = (0..SIDE).map(|row| stars[row * SIDE + line]);
        lines.push(builder.group(format!("row {}", line + 1), in_row));
        lines.push(builder.group(format!("column {}", line + 1), in_column));
    }
    // No two stars touch, which is to say that each 2×2 block has at most one.
    for row in 0..SIDE - 1 {
        for column in 0..SIDE - 1 {
            let corner = row * SIDE + column;
            let block = [0, 1, SIDE, SIDE + 1].map(|step| stars[corner + step]);
            builder.optional_group(format!("block {corner}"), block);
        }
    }
    let problem = Problem::new(builder.build()?);

    let solver = ProblemSolver::new(problem.cover(), &Options::default())?;
    let mut solver =
        solver.with_own_groups(|group| lines.contains(&group).then(ExactlyTwo::default))?;
    let draw = |board: Marks| {
        for row in stars.chunks(SIDE) {
            for &star in row {
                print!(" {}", if board.is_live(star) { '*' } else { '.' });
            }
            println!();
        }
        println!();
        ControlFlow::Continue(())
    };
    let count = solver.list(&problem, draw).await?;
    assert_eq!(count.to_string(), "2");
    println!("There are just {count}, each the other's mirror image.");
    Ok(())
}
