//! A step as JSON.

use serde_json::{Value, json};
use sudonet_grid::{CandidateId, Cover, Rule};

use crate::step::{Source, Step};
use crate::technique::Technique;

impl Step {
    /// The object that `explain` and `hint` write, with candidates by name. `number` counts from 1.
    /// A field that does not apply is null.
    pub fn to_json(&self, number: usize, cover: &Cover) -> Value {
        let title = match (self.source, self.technique) {
            (Source::Coach, _) | (_, Technique::Constraint | Technique::Custom) => {
                self.title.clone()
            }
            (Source::Trace, technique) => technique.title(),
        };
        // A constraint works under every list of rules, so it is no `Rule`. It is still no guess.
        let rule = match self.technique {
            Technique::Constraint => Some(self.technique.name()),
            _ => self.rule.map(Rule::name),
        };
        let mut object = json!({
            "step": number,
            "rule": rule,
            "technique": self.technique.name(),
            "where": self.place,
            "places": mark_names(self.placed.as_slice(), cover),
            "removes": mark_names(&self.removed, cover),
            "text": format!("{title}: {}", self.text),
            "eureka": self.eureka,
            "proof": null,
        });
        if !self.lines.is_empty() {
            object["proof"] = self
                .lines
                .iter()
                .map(|line| "  ".repeat(line.depth) + &line.text)
                .collect();
        }
        object
    }

    /// The object that the replay page draws, with candidates by number.
    pub fn to_page_json(&self) -> Value {
        let arrows: Value = self
            .arrows
            .iter()
            .map(|arrow| json!([arrow.from.index(), arrow.to.index(), arrow.truth]))
            .collect();
        let lines: Value = self
            .lines
            .iter()
            .map(|line| json!([line.depth, line.text, line.makes.map(CandidateId::index)]))
            .collect();
        json!({
            "title": self.title,
            "text": self.text,
            "eureka": self.eureka,
            "brief": self.brief,
            "placed": self.placed.map(CandidateId::index),
            "removed": numbers(&self.removed),
            "evidence": numbers(&self.evidence),
            "arrows": arrows,
            "lines": lines,
        })
    }
}

/// The names of these candidates.
pub fn mark_names<'a>(candidates: &[CandidateId], cover: &'a Cover) -> Vec<&'a str> {
    let layout = cover.layout();
    candidates
        .iter()
        .map(|&candidate| layout.candidate(candidate))
        .collect()
}

fn numbers(candidates: &[CandidateId]) -> Vec<usize> {
    candidates.iter().copied().map(CandidateId::index).collect()
}
