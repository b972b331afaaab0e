//! Candidates, groups and singles in a player's words.

use super::{Layout, Meaning};
use crate::{CandidateId, GroupId};

impl Layout {
    /// A candidate's value, such as `r3c5 is not 7`.
    pub fn claim(&self, candidate: CandidateId, truth: bool) -> String {
        let is = if truth { "is" } else { "is not" };
        if let Some((cell, digit)) = self.locate(candidate) {
            format!("{} {is} {}", self.cell(cell), self.digit(digit))
        } else if let Some((cage, digits)) = self.combination(candidate) {
            format!("{cage} {is} {}", self.sum(digits))
        } else if let Some((cage, digit)) = self.absence(candidate) {
            let verb = if truth { "cannot" } else { "must" };
            format!("{cage} {verb} hold {}", self.digit(digit))
        } else {
            format!("{} {is} chosen", self.quoted(candidate))
        }
    }

    /// A combination, such as `6+9`.
    pub fn sum(&self, digits: &[u8]) -> String {
        let terms: Vec<&str> = digits.iter().map(|&digit| self.digit(digit)).collect();
        terms.join("+")
    }

    /// A candidate's name, in quotes if it has spaces or commas that would blend into a sentence.
    pub fn quoted(&self, candidate: CandidateId) -> String {
        let name = self.candidate(candidate);
        if name.contains([' ', ',']) {
            format!("\"{name}\"")
        } else {
            name.to_owned()
        }
    }

    /// A candidate as a noun, such as `r3c5#7` or `6+9 for the 15 cage in r1c1`.
    pub fn mention(&self, candidate: CandidateId) -> String {
        if let Some((cage, digits)) = self.combination(candidate) {
            format!("{} for {cage}", self.sum(digits))
        } else if let Some((cage, digit)) = self.absence(candidate) {
            format!("no {} for {cage}", self.digit(digit))
        } else {
            self.quoted(candidate)
        }
    }

    /// A group as a noun, such as `r3c5` or `7 in box 2`.
    pub fn topic(&self, group: GroupId) -> String {
        match self.meaning(group) {
            Meaning::Cell(cell) | Meaning::Parity { cell, .. } => self.cell(*cell),
            Meaning::Digit { house, digit, .. } => format!("{} in {house}", self.digit(*digit)),
            Meaning::CageDigit { cage, digit } | Meaning::CageWays { cage, digit } => {
                format!("{} in {cage}", self.digit(*digit))
            }
            Meaning::Cage { cage, .. } => cage.clone(),
            Meaning::Tie {
                cell, digit, other, ..
            } => {
                let digit = self.digit(*digit);
                let cell = self.cell(*cell);
                let other = self.cell(*other);
                format!("{digit} in {cell} against {other}")
            }
            Meaning::Named => self.group(group).to_owned(),
        }
    }

    /// Why a group's last live candidate is true.
    pub fn last_in(&self, group: GroupId, last: CandidateId) -> String {
        let is_absence = self.absence(last).is_some();
        match self.meaning(group) {
            Meaning::Cell(_) => "the only digit left in that cell".to_owned(),
            Meaning::Parity { parity, .. } => format!("the only {parity} digit left in that cell"),
            Meaning::Digit { .. } => format!("the only place left for {}", self.topic(group)),
            Meaning::Cage { .. } => "the only way left to make its sum".to_owned(),
            Meaning::CageWays { digit, .. } => {
                let digit = self.digit(*digit);
                if is_absence {
                    "as no way left to make its sum has one".to_owned()
                } else {
                    format!("the only way left to make its sum with the {digit} that it must hold")
                }
            }
            Meaning::CageDigit { cage, digit } => {
                let digit = self.digit(*digit);
                if is_absence {
                    "as it has no place left for one".to_owned()
                } else if self.locate(last).is_some() {
                    format!("the only place left for the {digit} that {cage} needs")
                } else {
                    format!("the only way left to make its sum, as it has no place for {digit}")
                }
            }
            Meaning::Tie { .. } | Meaning::Named => {
                format!("the only candidate left for {}", self.topic(group))
            }
        }
    }

    /// Why a true candidate rules out another of its group.
    pub fn exclusion(&self, group: GroupId, placed: CandidateId, loser: CandidateId) -> String {
        let claim = self.claim(placed, true);
        let meaning = self.meaning(group);
        if *meaning == Meaning::Named {
            return format!("{claim}, and {} takes only one", self.topic(group));
        }
        // The places are `None` for the candidates that a cage adds, which are in no cell.
        match (meaning, self.locate(placed), self.locate(loser)) {
            (_, Some((cell, _)), Some((losers_cell, _))) if cell == losers_cell => {
                format!("{claim}, and a cell holds one digit")
            }
            (Meaning::Tie { cell, tie, .. }, Some((source, digit)), Some((target, _))) => {
                // The sentence is about the loser's cell, so it needs the tie as seen from there.
                let tie = if target == *cell {
                    *tie
                } else {
                    tie.reversed()
                };
                let cause = format!("the {} in {}", self.digit(digit), self.cell(source));
                tie.between(&self.cell(target), &cause)
            }
            (Meaning::Digit { house, digit, .. }, Some(_), Some(_))
            | (Meaning::CageDigit { cage: house, digit }, Some(_), Some(_)) => {
                let digit = self.digit(*digit);
                format!("{claim}, and {house} holds {digit} only once")
            }
            (Meaning::CageDigit { cage, digit }, Some(_), None) => {
                format!("{claim}, so {cage} holds {}", self.digit(*digit))
            }
            (Meaning::CageDigit { digit, .. }, None, Some(_)) if self.absence(placed).is_none() => {
                format!("{claim}, which has no {}", self.digit(*digit))
            }
            _ => claim,
        }
    }
}
