//! The few marks that a constraint's deduction rests on.
//!
//! A constraint looks at all its cells, but a player wants to hear only of those that matter. So
//! lost candidates are put back for as long as the deduction still holds. Those that cannot go back
//! are its facts.

use std::cmp::Reverse;

use super::{Layout, Meaning};
use crate::diagram::Sweep;
use crate::{CandidateId, Cover, Diagram, GroupId, list};

/// What a deduction needs to know of one cell, or of another group that a constraint is over.
pub(super) struct Fact {
    pub(super) group: GroupId,
    /// Its live candidates.
    pub(super) left: Vec<CandidateId>,
    /// Those of its other candidates that would spoil the deduction.
    pub(super) lost: Vec<CandidateId>,
}

/// A deduction by one constraint, on marks that may be looser than those that it was made on.
pub(super) struct Grounds<'a> {
    cover: &'a Cover,
    constraint: GroupId,
    diagram: &'a Diagram,
    /// For each member, whether it is really live.
    actual: Vec<bool>,
    /// For each member, whether it is live or has been put back.
    loose: Vec<bool>,
    /// The members that must be on no path. If there are none, there must be no path at all.
    losers: Vec<usize>,
    sweep: Sweep<bool>,
}

impl<'a> Grounds<'a> {
    /// `None` if the group is not a constraint.
    pub(super) fn new(
        cover: &'a Cover,
        constraint: GroupId,
        is_live: &dyn Fn(CandidateId) -> bool,
        ruled_out: &[CandidateId],
    ) -> Option<Self> {
        let members = cover.members(constraint);
        let mut actual: Vec<bool> = members.iter().map(|&member| is_live(member)).collect();
        let mut losers = Vec::new();
        for &loser in ruled_out {
            if let Some(member) = cover.position_in(constraint, loser) {
                actual[member] = true;
                losers.push(member);
            }
        }
        Some(Self {
            cover,
            constraint,
            diagram: cover.diagram(constraint)?,
            loose: actual.clone(),
            actual,
            losers,
            sweep: Sweep::default(),
        })
    }

    /// Puts back every candidate that it can. If `keeps_placed`, a layer that is down to one
    /// candidate stays so, whether or not it matters.
    pub(super) fn loosen(&mut self, keeps_placed: bool) {
        let mut layers: Vec<usize> = (0..self.diagram.layers()).collect();
        // A wide cell takes the most words, so those are the first to be tried without.
        layers.sort_by_key(|&layer| Reverse(self.width(layer)));
        let mut needed = Vec::new();
        for layer in layers {
            let is_placed = self.width(layer) == 1;
            if is_placed && keeps_placed {
                continue;
            }
            let members: Vec<usize> = self.diagram.layer(layer).collect();
            if !self.put_back(&members) && !is_placed {
                needed.extend(members);
            }
        }
        for member in needed {
            self.put_back(&[member]);
        }
    }

    /// Makes these members live, unless that spoils the deduction. Returns whether they are.
    fn put_back(&mut self, members: &[usize]) -> bool {
        if members.iter().all(|&member| self.loose[member]) {
            return true;
        }
        let mut trial = self.loose.clone();
        for &member in members {
            trial[member] = true;
        }
        let has_path = self.sweep.run(self.diagram, true, &trial);
        let on_path = self.sweep.on_path();
        let is_spoilt = match self.losers[..] {
            [] => has_path,
            _ => self.losers.iter().any(|&loser| on_path[loser]),
        };
        if !is_spoilt {
            self.loose = trial;
        }
        !is_spoilt
    }

    /// Takes away again what the words for these facts exclude. `can only be 1 or 2` is short, but
    /// may say more than the deduction needs, and a reader goes by the words.
    pub(super) fn keep_to(&mut self, facts: &[Fact], layout: &Layout) {
        for fact in facts {
            let form = layout.form(fact);
            for &candidate in self.cover.members(fact.group) {
                let digit = layout.locate(candidate).map(|(_, digit)| digit);
                let is_excluded = match form {
                    Form::Left => !fact.left.contains(&candidate),
                    Form::Lost => false,
                    Form::AtLeast(lowest) => digit < Some(lowest),
                    Form::AtMost(highest) => digit > Some(highest),
                };
                let member = self.cover.position_in(self.constraint, candidate);
                if is_excluded && let Some(member) = member {
                    self.loose[member] = false;
                }
            }
        }
    }

    /// The candidates that are really lost, but that the constraint allows on these looser marks.
    pub(super) fn lost_but_allowed(&mut self) -> Vec<CandidateId> {
        let mut found = Vec::new();
        if !self.sweep.run(self.diagram, true, &self.loose) {
            return found;
        }
        let on_path = self.sweep.on_path();
        for (member, &candidate) in self.cover.members(self.constraint).iter().enumerate() {
            if on_path[member] && !self.actual[member] {
                found.push(candidate);
            }
        }
        found
    }

    fn width(&self, layer: usize) -> usize {
        let live = &self.actual[self.diagram.layer(layer)];
        live.iter().filter(|&&is_live| is_live).count()
    }

    /// Whether a candidate is live, or has been put back.
    pub(super) fn allows(&self, candidate: CandidateId) -> bool {
        let member = self.cover.position_in(self.constraint, candidate);
        member.is_none_or(|member| self.loose[member])
    }

    /// A fact for each layer that still lacks a candidate.
    pub(super) fn facts(&self) -> Vec<Fact> {
        let candidates = self.cover.members(self.constraint);
        let mut facts = Vec::new();
        for (layer, &group) in self.cover.layers(self.constraint).iter().enumerate() {
            let mut left = Vec::new();
            let mut lost = Vec::new();
            for member in self.diagram.layer(layer) {
                if self.actual[member] {
                    left.push(candidates[member]);
                } else if !self.loose[member] {
                    lost.push(candidates[member]);
                }
            }
            if !lost.is_empty() {
                facts.push(Fact { group, left, lost });
            }
        }
        facts
    }
}

/// What is said of one cell or of several, such as `at least 5`.
#[derive(PartialEq)]
enum Limit {
    /// It follows `is` or `are`.
    Is(String),
    /// It has a verb of its own, which is the same for one cell and for several.
    Can(String),
}

/// Which of a group's candidates the words for a fact name.
#[derive(Clone, Copy)]
enum Form {
    Left,
    Lost,
    AtLeast(u8),
    AtMost(u8),
}

impl Layout {
    /// Such as `r1c3 is 4, and r2c2 and r2c3 can only be 1 or 2`.
    pub(super) fn facts(&self, facts: &[Fact]) -> String {
        // Cells of which the same is said share a clause.
        let mut topics_by_limit: Vec<(Limit, Vec<String>)> = Vec::new();
        for fact in facts {
            let limit = self.limit(fact);
            let topic = self.topic(fact.group);
            match topics_by_limit.iter_mut().find(|(said, _)| *said == limit) {
                Some((_, topics)) => topics.push(topic),
                None => topics_by_limit.push((limit, vec![topic])),
            }
        }
        let mut clauses = Vec::new();
        for (limit, topics) in &topics_by_limit {
            let subject = list(topics, "and");
            clauses.push(match limit {
                Limit::Is(words) if topics.len() == 1 => format!("{subject} is {words}"),
                Limit::Is(words) => format!("{subject} are {words}"),
                Limit::Can(words) => format!("{subject} {words}"),
            });
        }
        if clauses.len() < facts.len() {
            // A plain comma could be taken for part of a list of cells.
            clauses.join(", and ")
        } else {
            list(&clauses, "and")
        }
    }

    /// The shortest way to say a fact.
    fn form(&self, fact: &Fact) -> Form {
        let Fact { group, left, lost } = fact;
        if matches!(self.meaning(*group), Meaning::Cell(_)) && lost.len() > 1 && left.len() > 2 {
            let left = self.digits_of(left);
            let lost = self.digits_of(lost);
            if let (Some(&lowest), Some(&highest)) = (left.first(), left.last()) {
                if lost.iter().all(|&digit| digit < lowest) {
                    return Form::AtLeast(lowest);
                }
                if lost.iter().all(|&digit| digit > highest) {
                    return Form::AtMost(highest);
                }
            }
        }
        if lost.len() < left.len() || left.is_empty() {
            Form::Lost
        } else {
            Form::Left
        }
    }

    fn limit(&self, fact: &Fact) -> Limit {
        let Fact { group, left, lost } = fact;
        let is_cell = matches!(self.meaning(*group), Meaning::Cell(_));
        let any_digit = |candidates: &[CandidateId]| self.any_of(&self.digits_of(candidates));
        match self.form(fact) {
            Form::AtLeast(lowest) => Limit::Is(format!("at least {}", self.digit(lowest))),
            Form::AtMost(highest) => Limit::Is(format!("at most {}", self.digit(highest))),
            Form::Lost if is_cell => Limit::Is(format!("not {}", any_digit(lost))),
            Form::Lost => Limit::Can(format!("cannot take {}", self.candidates(lost, "or"))),
            Form::Left if is_cell && left.len() == 1 => Limit::Is(any_digit(left)),
            Form::Left if is_cell => Limit::Can(format!("can only be {}", any_digit(left))),
            Form::Left => Limit::Can(format!("can only take {}", self.candidates(left, "or"))),
        }
    }

    /// The digits of those candidates that are on the grid, from low to high.
    pub(super) fn digits_of(&self, candidates: &[CandidateId]) -> Vec<u8> {
        let places = candidates.iter().filter_map(|&one| self.locate(one));
        let mut digits: Vec<u8> = places.map(|(_, digit)| digit).collect();
        digits.sort_unstable();
        digits
    }

    fn any_of(&self, digits: &[u8]) -> String {
        let names: Vec<&str> = digits.iter().map(|&digit| self.digit(digit)).collect();
        list(&names, "or")
    }
}
