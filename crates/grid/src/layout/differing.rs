//! Deductions that owe nothing to a constraint's own rule.
//!
//! A diagram also knows that cells of one house differ. So a clue along a row finds that row's
//! pairs and triples, and a player would be puzzled to hear the clue given as their reason.

use super::{Layout, Meaning};
use crate::shape::MOST_DIGITS;
use crate::{CandidateId, Cover, GroupId};

/// The length of a list that has a place for each digit, counting from 1.
const DIGITS: usize = MOST_DIGITS + 1;

impl Layout {
    /// The name of a house that holds all the cells of a setter's clue, if these candidates go
    /// just because its digits differ. With no candidates, if that leaves no way to fill the cells.
    ///
    /// A sum is never such a clue, since its words list ways that are of different digits anyway.
    pub fn house_that_suffices(
        &self,
        cover: &Cover,
        constraint: GroupId,
        is_live: impl Fn(CandidateId) -> bool,
        ruled_out: &[CandidateId],
    ) -> Option<&str> {
        let statement = self.statement(constraint)?;
        if statement.clue.is_none() || statement.sum.is_some() {
            return None;
        }
        let cells = cover.layers(constraint);
        let house = self.house_around(cover, cells)?;
        let can_fill = |supposed: Option<CandidateId>| {
            let mut choices = Vec::new();
            for &cell in cells {
                let mut left = cover.members(cell).to_vec();
                match supposed.filter(|supposed| left.contains(supposed)) {
                    Some(supposed) => left = vec![supposed],
                    None => left.retain(|&member| is_live(member)),
                }
                choices.push(self.digits_of(&left));
            }
            can_all_differ(&choices)
        };
        let suffices = match ruled_out {
            [] => !can_fill(None),
            _ => ruled_out.iter().all(|&loser| !can_fill(Some(loser))),
        };
        suffices.then_some(house)
    }

    fn house_around(&self, cover: &Cover, cells: &[GroupId]) -> Option<&str> {
        let any_candidate = *cover.members(*cells.first()?).first()?;
        for &group in cover.rival_groups_of(any_candidate) {
            let Meaning::Digit {
                house,
                cells: inside,
                ..
            } = self.meaning(group)
            else {
                continue;
            };
            let is_inside = |&cell: &GroupId| match self.meaning(cell) {
                Meaning::Cell(cell) => inside.contains(cell),
                _ => false,
            };
            if cells.iter().all(is_inside) {
                return Some(house);
            }
        }
        None
    }
}

/// Whether each cell can take one of its choices, with no digit taken twice.
fn can_all_differ(choices: &[Vec<u8>]) -> bool {
    let mut holders = [None; DIGITS];
    (0..choices.len()).all(|cell| give_a_digit(cell, choices, &mut holders, &mut [false; DIGITS]))
}

/// Gives a cell a digit that is free, or whose holder can move on to another.
fn give_a_digit(
    cell: usize,
    choices: &[Vec<u8>],
    holders: &mut [Option<usize>],
    is_tried: &mut [bool],
) -> bool {
    for &digit in &choices[cell] {
        let digit = usize::from(digit);
        if std::mem::replace(&mut is_tried[digit], true) {
            continue;
        }
        let holder = holders[digit];
        if holder.is_none_or(|holder| give_a_digit(holder, choices, holders, is_tried)) {
            holders[digit] = Some(cell);
            return true;
        }
    }
    false
}
