//! A kind of group of our own, among conferring ones. In Star Battle each row and column has
//! exactly two stars, and no two stars touch. How many 8×8 boards are there?
#![expect(clippy::print_stdout, reason = "an experiment prints its finding")]

use std::convert::Infallible;
use std::ops::ControlFlow;

use sudonet_grid::{Contradiction, Cover, GroupId, Marks, Problem};
use sudonet_network::{Group, Message, Outbox};
use sudonet_runner::{Options, ProblemSolver};

const SIDE: usize = 8;

/// Like a send-once group, it speaks to all: those that have reported have made up their minds.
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
        *(if message.truth() == Some(true) {
            &mut self.trues
        } else {
            &mut self.falses
        }) += 1;
        self.spent = self.trues == 2 || self.falses == SIDE - 2;
        if self.spent {
            out.tell_all(self.trues < 2);
        }
        true
    }

    fn judge(&self, cover: &Cover, group: GroupId, marks: &Marks) -> Option<Contradiction> {
        let count = |truth| {
            cover
                .members(group)
                .iter()
                .filter(|&&star| marks.belief(star) == Some(truth))
                .count()
        };
        (count(true) > 2 || count(false) > SIDE - 2).then_some(Contradiction::Broken(group))
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut builder = Cover::builder();
    let stars: Vec<_> = (0..SIDE * SIDE)
        .map(|at| builder.candidate(format!("r{}c{}", at / SIDE + 1, at % SIDE + 1)))
        .collect();
    let mut lines = Vec::new();
    for line in 0..SIDE {
        lines.push(builder.group(
            format!("row {}", line + 1),
            (0..SIDE).map(|column| stars[line * SIDE + column]),
        ));
        lines.push(builder.group(
            format!("column {}", line + 1),
            (0..SIDE).map(|row| stars[row * SIDE + line]),
        ));
    }
    for corner in (0..SIDE * (SIDE - 1)).filter(|corner| corner % SIDE < SIDE - 1) {
        builder.optional_group(
            format!("block {corner}"),
            [0, 1, SIDE, SIDE + 1].map(|step| stars[corner + step]),
        );
    }
    let problem = Problem::new(builder.build()?);

    let solver = ProblemSolver::new(problem.cover(), &Options::default())?;
    let mut solver =
        solver.with_own_groups(|group| lines.contains(&group).then(ExactlyTwo::default))?;
    let draw = |board: Marks| {
        for row in stars.chunks(SIDE) {
            println!(
                "{}",
                row.iter()
                    .map(|&star| if board.is_live(star) { " *" } else { " ." })
                    .collect::<String>()
            );
        }
        println!();
        ControlFlow::Continue(())
    };
    let count = solver.list(&problem, draw).await?;
    assert_eq!(count.to_string(), "2");
    println!("There are just {count}, each the other's mirror image.");
    Ok(())
}
