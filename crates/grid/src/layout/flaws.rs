//! Contradictions, and other reasons that there is no solution, in a player's words.

use super::{Layout, Meaning};
use crate::shape::HouseKind;
use crate::{CandidateId, Contradiction, Cover, Flaw, GroupId, Shape};

impl Contradiction {
    /// One sentence, in a player's words or the cover's names.
    pub fn describe(self, cover: &Cover) -> String {
        cover.layout().contradiction(self)
    }
}

impl Flaw {
    /// One sentence, in a player's words or the cover's names.
    pub fn describe_in(self, cover: &Cover) -> String {
        cover.layout().flaw(self)
    }
}

impl Layout {
    /// Why there is no solution.
    pub fn flaw(&self, flaw: Flaw) -> String {
        match flaw {
            Flaw::Clash([first, second]) => self.clash(first, second),
            Flaw::Contradiction(contradiction) => self.contradiction(contradiction),
            Flaw::Exhausted(group) => {
                let topic = self.topic(group);
                format!("every choice left for {topic} leads to a contradiction")
            }
            Flaw::EitherWay(candidate) => {
                let claim = self.claim(candidate, true);
                format!("whether or not {claim}, a contradiction follows")
            }
            Flaw::NoGrid => "no grid fits its regions and rules, whatever the clues".to_owned(),
        }
    }

    /// What is broken.
    pub fn contradiction(&self, contradiction: Contradiction) -> String {
        match contradiction {
            Contradiction::TwoTrue(group, [one, other]) => self.two_true(group, one, other),
            Contradiction::AllFalse(group) => self.all_false(group),
            Contradiction::Overruled(candidate, truth) => {
                let given = self.claim(candidate, truth);
                let shown = self.claim(candidate, !truth);
                format!("it is given that {given}, but the other clues show that {shown}")
            }
            Contradiction::Broken(group) => self.broken(group),
        }
    }

    fn clash(&self, first: CandidateId, second: CandidateId) -> String {
        let shape = self.shape().unwrap_or(Shape::CLASSIC);
        let (first, digit) = shape.locate(first);
        let (second, _) = shape.locate(second);
        let kind = shape.shared_house(first, second).unwrap_or(HouseKind::Box);
        format!(
            "clues {} and {} both put {} in {kind} {}",
            self.cell(first),
            self.cell(second),
            self.digit(digit),
            shape.house_of(kind, first) + 1
        )
    }

    fn two_true(&self, group: GroupId, one: CandidateId, other: CandidateId) -> String {
        let meaning = self.meaning(group);
        let claim = self.claim(one, true);
        if *meaning == Meaning::Named {
            let other = self.claim(other, true);
            let topic = self.topic(group);
            return format!("{claim} and {other}, but {topic} takes only one");
        }
        if let Some((cell, digit)) = self.locate(one)
            && let Some((other_cell, other_digit)) = self.locate(other)
        {
            if cell == other_cell {
                let digit = self.digit(digit);
                let other_digit = self.digit(other_digit);
                return format!("{} must be both {digit} and {other_digit}", self.cell(cell));
            }
            if let Meaning::Digit { house, .. } = meaning {
                let digit = self.digit(digit);
                let cell = self.cell(cell);
                let other_cell = self.cell(other_cell);
                return format!("{house} has {digit} twice, in {cell} and {other_cell}");
            }
        }
        format!("{claim}, but {}", self.exclusion(group, other, one))
    }

    fn all_false(&self, group: GroupId) -> String {
        let topic = self.topic(group);
        match self.meaning(group) {
            Meaning::Cell(_) => format!("no digit is left for {topic}"),
            Meaning::Digit { .. } => format!("no place is left for {topic}"),
            Meaning::Constraint | Meaning::Tie { .. } | Meaning::Named => {
                format!("no candidate is left for {topic}")
            }
        }
    }
}
