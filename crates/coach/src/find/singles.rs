//! Singles, and how hard each is to see.

use sudonet_grid::{CandidateId, GroupId, Meaning};
use sudonet_steps::Technique;

use crate::board::{Board, Direction};
use crate::costs;
use crate::proof::{Deduction, Proof};

pub(crate) fn single(board: &Board<'_>, group: GroupId, placed: CandidateId) -> Deduction {
    Deduction {
        placed: Some(placed),
        removed: Vec::new(),
        proof: Proof::Single(group),
        technique: Technique::Rule(board.cover.single_in(group)),
        cost: single_cost(board, group),
    }
}

pub(crate) fn single_cost(board: &Board<'_>, group: GroupId) -> u8 {
    match board.house(group) {
        Some(house) if house.direction == Direction::Area => costs::SINGLE_IN_BOX,
        Some(_) => costs::SINGLE_IN_LINE,
        None => costs::SINGLE_IN_CELL,
    }
}

/// Whether a single's group is a digit's places in a house that has just one empty cell.
pub(crate) fn fills_house(board: &Board<'_>, group: GroupId) -> bool {
    let Meaning::Digit { cells, .. } = board.layout.meaning(group) else {
        return false;
    };
    let Some(shape) = board.layout.shape() else {
        return false;
    };
    let is_empty = |&&cell: &&usize| {
        shape
            .digits()
            .any(|digit| board.is_open(shape.candidate(cell, digit)))
    };
    cells.iter().filter(is_empty).count() == 1
}
