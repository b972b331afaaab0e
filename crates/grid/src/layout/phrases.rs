//! Candidates, groups and singles in a player's words.

use super::{Layout, Meaning};
use crate::{CandidateId, GroupId};

impl Layout {
    /// A candidate's value, such as `r3c5 is not 7`.
    pub fn claim(&self, candidate: CandidateId, truth: bool) -> String {
        let is = if truth { "is" } else { "is not" };
        if let Some((cell, digit)) = self.locate(candidate) {
            format!("{} {is} {}", self.cell(cell), self.digit(digit))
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

    /// A group as a noun, such as `r3c5` or `7 in box 2`.
    pub fn topic(&self, group: GroupId) -> String {
        match self.meaning(group) {
            Meaning::Cell(cell) => self.cell(*cell),
            Meaning::Digit { house, digit, .. } => format!("{} in {house}", self.digit(*digit)),
            Meaning::Constraint => self.statements[&group].subject.clone(),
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
    pub fn last_in(&self, group: GroupId) -> String {
        match self.meaning(group) {
            Meaning::Cell(_) => "the only digit left in that cell".to_owned(),
            Meaning::Digit { .. } => format!("the only place left for {}", self.topic(group)),
            Meaning::Constraint | Meaning::Tie { .. } | Meaning::Named => {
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
        match (meaning, self.locate(placed), self.locate(loser)) {
            (_, Some((cell, _)), Some((losers_cell, _))) if cell == losers_cell => {
                format!("{claim}, and a cell holds one digit")
            }
            (Meaning::Tie { tie, .. }, Some((source, digit)), Some((target, _))) => {
                let cause = format!("the {} in {}", self.digit(digit), self.cell(source));
                tie.between(&self.cell(target), &cause)
            }
            (Meaning::Digit { house, digit, .. }, Some(_), Some(_)) => {
                let digit = self.digit(*digit);
                format!("{claim}, and {house} holds {digit} only once")
            }
            (Meaning::Constraint, ..) => {
                format!("{claim}, and {}", self.statements[&group].sentence)
            }
            _ => claim,
        }
    }
}
