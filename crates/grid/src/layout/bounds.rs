//! Why a sum rules digits out, when it has too many ways to list: the other cells make so much, or
//! so little, that the digit does not fit.

use super::Layout;
use super::facts::Grounds;
use crate::{CandidateId, Cover, GroupId, list};

/// With more open cells than this, a bound is slow to find and hard to check.
const MOST_CELLS: usize = 6;

/// The cells of a sum that have no digit yet, and what they must add up to.
pub(super) struct OpenSum<'a> {
    pub(super) layout: &'a Layout,
    pub(super) cover: &'a Cover,
    pub(super) grounds: &'a Grounds<'a>,
    pub(super) placed: &'a [CandidateId],
    pub(super) open: &'a [GroupId],
    pub(super) rest: u32,
}

/// Which way a cell's digit is limited.
#[derive(Clone, Copy, PartialEq)]
enum Side {
    AtMost,
    AtLeast,
}

/// A limit on some cells, each of which leaves the others to make `terms` at best.
struct Bound {
    side: Side,
    terms: Vec<u8>,
    cells: Vec<String>,
}

impl OpenSum<'_> {
    /// Such as `r6c6 is at most 8, as the other cells make at least 1+2`. Together they account
    /// for all that is ruled out.
    pub(super) fn clauses(&self, ruled_out: &[CandidateId]) -> Vec<String> {
        if self.open.len() < 2 {
            return Vec::new();
        }
        let mut unexplained = ruled_out.to_vec();
        let mut bounds: Vec<Bound> = Vec::new();
        for side in [Side::AtMost, Side::AtLeast] {
            for &cell in self.open {
                let Some(terms) = self.explain(cell, side, &mut unexplained) else {
                    continue;
                };
                let name = self.layout.topic(cell);
                let is_same = |bound: &&mut Bound| bound.side == side && bound.terms == terms;
                match bounds.iter_mut().find(is_same) {
                    Some(bound) => bound.cells.push(name),
                    None => bounds.push(Bound {
                        side,
                        terms,
                        cells: vec![name],
                    }),
                }
            }
        }
        let mut clauses: Vec<String> = bounds.iter().map(|bound| self.words(bound)).collect();
        if !unexplained.is_empty() {
            let some = if bounds.is_empty() {
                "some"
            } else {
                "some other"
            };
            clauses.push(format!(
                "{some} marks fit none of the ways to make {}",
                self.rest
            ));
        }
        clauses
    }

    /// Takes from `unexplained` the digits of a cell that lie past its bound. If there are any,
    /// returns the digits that the other cells take at best.
    fn explain(
        &self,
        cell: GroupId,
        side: Side,
        unexplained: &mut Vec<CandidateId>,
    ) -> Option<Vec<u8>> {
        let is_here = |candidate| self.cover.holds(cell, candidate);
        if self.open.len() > MOST_CELLS || !unexplained.iter().any(|&one| is_here(one)) {
            return None;
        }
        let mut others = self.open.to_vec();
        others.retain(|&other| other != cell);
        let mut best = None;
        self.fill(&others, side, &mut Vec::new(), &mut best);
        let terms = best?;
        let bound = self.rest.checked_sub(total(&terms))?;
        let is_past = |candidate| {
            let digit = total(&self.layout.digits_of(&[candidate]));
            match side {
                Side::AtMost => digit > bound,
                Side::AtLeast => digit < bound,
            }
        };
        let before = unexplained.len();
        unexplained.retain(|&one| !(is_here(one) && is_past(one)));
        (unexplained.len() < before).then_some(terms)
    }

    /// Tries the ways to fill `cells`, and keeps the digits that leave the widest bound.
    fn fill(
        &self,
        cells: &[GroupId],
        side: Side,
        chosen: &mut Vec<CandidateId>,
        best: &mut Option<Vec<u8>>,
    ) {
        let digits = self.layout.digits_of(chosen);
        if let Some(best) = best {
            let to_fill = cells.len() as u32;
            let highest = self.cover.members(self.open[0]).len() as u32;
            let may_be_better = match side {
                Side::AtMost => total(&digits) + to_fill < total(best),
                Side::AtLeast => total(&digits) + to_fill * highest > total(best),
            };
            if !may_be_better {
                return;
            }
        }
        let Some((&cell, later)) = cells.split_first() else {
            *best = Some(digits);
            return;
        };
        let mut candidates = self.cover.members(cell).to_vec();
        if side == Side::AtLeast {
            candidates.reverse();
        }
        for candidate in candidates {
            let mut taken = self.placed.iter().chain(chosen.iter());
            if self.grounds.allows(candidate) && !taken.any(|&one| self.clash(one, candidate)) {
                chosen.push(candidate);
                self.fill(later, side, chosen, best);
                chosen.pop();
            }
        }
    }

    fn clash(&self, one: CandidateId, other: CandidateId) -> bool {
        let mut groups = self.cover.rival_groups_of(one).iter();
        groups.any(|&group| self.cover.holds(group, other))
    }

    fn words(&self, bound: &Bound) -> String {
        let (own, theirs) = match bound.side {
            Side::AtMost => ("at most", "at least"),
            Side::AtLeast => ("at least", "at most"),
        };
        let cells = list(&bound.cells, "and");
        let is = if bound.cells.len() == 1 {
            "is"
        } else {
            "are each"
        };
        let limit = self.rest - total(&bound.terms);
        let other = if self.placed.is_empty() {
            "other"
        } else {
            "other open"
        };
        let make = if bound.terms.len() == 1 {
            "cell is"
        } else {
            "cells make"
        };
        let terms: Vec<String> = bound.terms.iter().map(u8::to_string).collect();
        let terms = terms.join("+");
        format!("{cells} {is} {own} {limit}, as the {other} {make} {theirs} {terms}")
    }
}

fn total(digits: &[u8]) -> u32 {
    digits.iter().map(|&digit| u32::from(digit)).sum()
}
