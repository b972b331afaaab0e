//! Singles, and how hard each is to see.

use sudonet_grid::{CandidateId, GroupId};
use sudonet_steps::Technique;

use crate::board::{Board, Direction};
use crate::proof::{Deduction, Proof};

const IN_BOX: u8 = 12;
const IN_LINE: u8 = 15;
const IN_CELL: u8 = 23;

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
        Some(house) if house.direction == Direction::Area => IN_BOX,
        Some(_) => IN_LINE,

        None => IN_CELL,
    }
}
