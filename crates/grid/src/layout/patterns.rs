//! What a pattern is called and says, and lists of what it removes, in a player's words.

use std::collections::BTreeMap;

use super::{Layout, Meaning};
use crate::text::capitalised;
use crate::{CandidateId, GroupId, Reason, Rule, grouped, list};

/// How many names a list gives before it only counts the rest.
const MOST_NAMED: usize = 6;
/// The same, if any name is longer than [`LONGEST_SHORT_NAME`]. Six would fill the line.
const MOST_NAMED_IF_LONG: usize = 2;
const LONGEST_SHORT_NAME: usize = 12;

/// Groups that are each one digit's places in a house, as two lists for a sentence.
struct DigitsInHouses {
    digits: String,
    houses: String,
}

impl Layout {
    /// What kind of step it is, such as `Hidden pair`. In a variant, a simple step is named after
    /// the constraint that it rests on.
    pub fn title(&self, reason: Reason, bases: &[GroupId], hosts: &[GroupId]) -> String {
        if reason == Reason::Constraint
            && let Some(statement) = bases.first().and_then(|&base| self.statement(base))
        {
            return statement.title.clone();
        }
        let Reason::Rule(rule) = reason else {
            return capitalised(reason.name());
        };
        if matches!(rule, Rule::HiddenSingle | Rule::Locked) {
            for &group in bases.iter().chain(hosts) {
                if let Some(title) = self.constraint_title(group) {
                    return title.to_owned();
                }
            }
        }
        // "Hidden" is a sudoku player's word, and would mean nothing for another kind of group.
        let is_sudoku = |&group: &GroupId| {
            matches!(
                self.meaning(group),
                Meaning::Cell(_) | Meaning::Digit { .. }
            )
        };
        if rule == Rule::HiddenSingle && !bases.iter().any(is_sudoku) {
            return "Single".to_owned();
        }
        rule.title()
    }

    fn constraint_title(&self, group: GroupId) -> Option<&str> {
        match self.meaning(group) {
            Meaning::Constraint => Some(&self.statement(group)?.title),
            Meaning::Tie { tie, .. } => Some(tie.title()),
            _ => self.titles.get(&group).copied(),
        }
    }

    /// Candidates that are ruled out, such as `1 and 4 from r1c2`.
    pub fn removals(&self, removed: &[CandidateId]) -> String {
        let mut digits_by_cell: BTreeMap<usize, Vec<&str>> = BTreeMap::new();

        let mut others = Vec::new();
        for &candidate in removed {
            if let Some((cell, digit)) = self.locate(candidate) {
                digits_by_cell
                    .entry(cell)
                    .or_default()
                    .push(self.digit(digit));
            } else {
                others.push(candidate);
            }
        }

        // Cells that lose the same digits are named together.
        let mut cells_by_digits: BTreeMap<Vec<&str>, Vec<String>> = BTreeMap::new();
        for (cell, digits) in digits_by_cell {
            cells_by_digits
                .entry(digits)
                .or_default()
                .push(self.cell(cell));
        }
        let mut parts = Vec::new();
        for (digits, cells) in &cells_by_digits {
            let digits = list(digits, "and");
            parts.push(format!("{digits} from {}", list(cells, "and")));
        }
        if !others.is_empty() {
            parts.push(self.candidates(&others, "and"));
        }
        parts.join("; ")
    }

    /// The names of the first few candidates, and a count of the rest.
    pub fn candidates(&self, candidates: &[CandidateId], conjunction: &str) -> String {
        let is_long =
            |&candidate: &CandidateId| self.candidate(candidate).len() > LONGEST_SHORT_NAME;
        let most = if candidates.iter().any(is_long) {
            MOST_NAMED_IF_LONG
        } else {
            MOST_NAMED
        };
        // One more name takes no more room than "1 more" would.
        let shown = if candidates.len() > most + 1 {
            most
        } else {
            candidates.len()
        };
        let (named, rest) = candidates.split_at(shown);
        let mut names: Vec<String> = named.iter().map(|&one| self.quoted(one)).collect();
        if !rest.is_empty() {
            names.push(format!("{} more", grouped(rest.len() as u64)));
        }
        list(&names, conjunction)
    }

    /// Why the live candidates of the bases use up the hosts.
    pub fn pattern(&self, bases: &[GroupId], hosts: &[GroupId]) -> String {
        if let (&[base], &[host]) = (bases, hosts)
            && let Some(sentence) = self.confinement(base, host)
        {
            return sentence;
        }
        let in_bases = self.topics(bases);
        let in_hosts = self.topics(hosts);
        match (self.as_digits(bases), self.as_digits(hosts)) {
            // A naked subset.
            (None, Some(DigitsInHouses { digits, houses })) if self.are_cells(bases) => {
                format!("{in_bases} hold only {digits}, which uses up those digits in {houses}")
            }
            // A hidden subset.
            (Some(DigitsInHouses { digits, houses }), None) if self.are_cells(hosts) => format!(
                "in {houses}, the digits {digits} fit only in {in_hosts}, which leaves those \
                 cells no room for other digits"
            ),
            // Locked candidates, or a fish.
            (Some(DigitsInHouses { digits, houses }), Some(crossing)) => format!(
                "in {houses}, the digit {digits} fits only in {0}, so it is nowhere else in {0}",
                crossing.houses
            ),
            _ => format!(
                "every candidate left for {in_bases} is also in {in_hosts}, which leaves no room \
                 there for any other"
            ),
        }
    }

    fn topics(&self, groups: &[GroupId]) -> String {
        let topics: Vec<String> = groups.iter().map(|&group| self.topic(group)).collect();
        list(&topics, "and")
    }

    fn are_cells(&self, groups: &[GroupId]) -> bool {
        groups
            .iter()
            .all(|&group| matches!(self.meaning(group), Meaning::Cell(_)))
    }

    /// `None` unless each of the groups is a digit in a house.
    fn as_digits(&self, groups: &[GroupId]) -> Option<DigitsInHouses> {
        let mut digits = Vec::new();
        let mut houses = Vec::new();
        for &group in groups {
            let Meaning::Digit { house, digit, .. } = self.meaning(group) else {
                return None;
            };
            digits.push(self.digit(*digit));
            houses.push(house);
        }
        digits.dedup();
        houses.dedup();
        Some(DigitsInHouses {
            digits: list(&digits, "and"),
            houses: list(&houses, "and"),
        })
    }
}
