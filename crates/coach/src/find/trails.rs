//! Writes out the proof of a supposition that is known to fail.

use sudonet_grid::{CandidateId, Contradiction, GroupId};
use sudonet_steps::Technique;

use super::singles::single;
use super::sweeps::by_constraint;
use crate::board::Board;
use crate::losses::Losses;
use crate::proof::{Deduction, Link, Net, Proof, Trail};

/// The same deduction, with its proof written if that was pending. `None` if there is no proof.
pub(crate) fn written(mut deduction: Deduction, board: &Board<'_>) -> Option<Deduction> {
    if !matches!(deduction.proof, Proof::Pending) {
        return Some(deduction);
    }
    let supposed = deduction.removed[0];
    if !board.is_open(supposed) {
        return None;
    }
    let trail = needed_part(follow(board, supposed)?, board, supposed);
    if trail.steps.is_empty() && board.is_beside(trail.end, supposed) {
        deduction.technique = Technique::RequiredDigit;
    }
    deduction.proof = match as_net(&trail, board) {
        Some(net) => Proof::Net(net),
        None => Proof::Trail(trail),
    };
    Some(deduction)
}

/// Takes every single and every constraint's step, round by round, until something breaks.
fn follow(board: &Board<'_>, supposed: CandidateId) -> Option<Trail> {
    let mut steps = Vec::new();
    let mut stamps = board.choices.clone();
    let mut trial = board.clone();
    trial.place(supposed);
    while trial.broken.is_none() {
        let mut round: Vec<Deduction> = trial
            .singles()
            .map(|(group, last)| single(&trial, group, last))
            .collect();
        // A cell's last digit is the quickest to tell.
        round.sort_by_key(|step| !step.group().is_some_and(|one| board.cover.is_cell(one)));
        for &constraint in board.cover.constraints() {
            let stamp = trial.choices[constraint.index()];
            if std::mem::replace(&mut stamps[constraint.index()], stamp) == stamp {
                continue;
            }
            match trial.off_path(constraint) {
                Some(removed) if removed.is_empty() => {}
                Some(removed) => round.push(by_constraint(constraint, removed, 0)),
                None => {
                    let end = constraint;
                    return Some(Trail { steps, end });
                }
            }
        }
        if round.is_empty() {
            return None;
        }
        for mut step in round {
            step.removed.retain(|&loser| trial.is_open(loser));
            let is_news = step.decided().any(|candidate| trial.is_open(candidate));
            if is_news && trial.broken.is_none() {
                step.apply(&mut trial);
                steps.push(step);
            }
        }
    }
    let end = trial.broken.and_then(Contradiction::group)?;
    Some(Trail { steps, end })
}

/// Works back from the end, and keeps only the steps and the removals that lead to it.
fn needed_part(trail: Trail, board: &Board<'_>, supposed: CandidateId) -> Trail {
    let losses = Losses::new(&trail, board, supposed);
    let mut needed = losses.needed_by_end(&trail);
    let mut steps = Vec::new();
    for (position, mut step) in trail.steps.into_iter().enumerate().rev() {
        let number = position + 1;
        if !needed
            .iter()
            .any(|&loser| losses.cause_of(loser) == Some(number))
        {
            continue;
        }
        step.removed.retain(|loser| needed.contains(loser));
        needed.extend(losses.needed_by(&step, number));
        steps.push(step);
    }
    steps.reverse();
    Trail {
        steps,
        end: trail.end,
    }
}

/// A trail that uses no constraint is a plain net, which may have a name.
fn as_net(trail: &Trail, board: &Board<'_>) -> Option<Net> {
    let is_constraint = |group: GroupId| board.cover.diagram(group).is_some();
    if is_constraint(trail.end) {
        return None;
    }
    let mut links = Vec::new();
    for step in &trail.steps {
        links.push(Link {
            group: step.group()?,
            forced: step.placed?,
        });
    }
    Some(Net {
        links,
        emptied: trail.end,
    })
}
