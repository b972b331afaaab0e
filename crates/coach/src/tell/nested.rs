//! A nested net as a summary, or as a line or a tree for each step within it.

use sudonet_grid::{CandidateId, counted, list};
use sudonet_steps::Line;

use super::{phrases, tree};
use crate::board::Board;
use crate::proof::{Proof, Trail};

/// Two sentences, which only count the steps within it.
pub(super) fn folded(trail: &Trail, supposed: CandidateId, board: &Board<'_>) -> String {
    let mut end = board.clone();
    end.place(supposed);
    let mut singles = 0;
    let mut by_constraints = 0;
    let mut nets = 0;
    for step in &trail.steps {
        match step.proof {
            Proof::Single(_) => singles += 1,
            Proof::Constraint(_) => by_constraints += 1,
            _ => nets += 1,
        }
        step.apply(&mut end);
    }

    let mut counts = Vec::new();
    match nets {
        0 => {}
        1 => counts.push("1 chain or net".to_owned()),
        _ => counts.push(format!("{nets} chains and nets")),
    }
    match by_constraints {
        0 => {}
        1 => counts.push("1 step by a constraint".to_owned()),
        _ => counts.push(format!("{by_constraints} steps by constraints")),
    }
    if singles > 0 {
        counts.push(counted(singles, "single"));
    }
    format!(
        "suppose that {}. After {}, {}.",
        board.layout.claim(supposed, true),
        list(&counts, "and"),
        phrases::dead_end(trail.end, &end)
    )
}

/// A line for each step, with each net's tree below its line.
pub(super) fn unfolded(trail: &Trail, supposed: CandidateId, board: &Board<'_>) -> Vec<Line> {
    let mut board = board.clone();
    board.place(supposed);
    let mut lines = Vec::new();
    for step in &trail.steps {
        let words = match &step.proof {
            Proof::Net(net) => Some(tree::of_net(net, &step.removed, &board)),
            Proof::Trail(inner) => Some(tree::of_trail(inner, &step.removed, &board)),
            _ => None,
        };
        if let Some(words) = words {
            lines.push(Line::note(words.text));
            for mut line in words.lines {
                line.depth += 1;
                lines.push(line);
            }
        } else {
            lines.push(Line {
                depth: 0,
                text: phrases::consequence(step, &board),
                makes: step.placed,
            });
        }
        step.apply(&mut board);
    }
    lines.push(Line::note(phrases::last_line(trail.end, &board)));
    lines
}
