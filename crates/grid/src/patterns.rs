//! What a pattern is called and says, and lists of what it removes, in a player's words.

use std::collections::BTreeMap;

use crate::text::capitalised;
use crate::{CandidateId, GroupId, Layout, Meaning, Reason, Rule, grouped, list};

/// How many names a list gives before it only counts the rest.
const MOST_NAMED: usize = 6;

impl Layout {
    /// What kind of step it is, which in a variant may be the constraint that it rests on.
    pub fn title(&self, reason: Reason, bases: &[GroupId], hosts: &[GroupId]) -> String {
        let is_plain = |&group: &GroupId| {
            matches!(
                self.meaning(group),
                Meaning::Cell(_) | Meaning::Digit { .. }
            )
        };
        let by_constraint =
            bases
                .iter()
                .chain(hosts)
                .find_map(|&group| match self.meaning(group) {
                    Meaning::Cage { .. } | Meaning::CageDigit { .. } | Meaning::CageWays { .. } => {
                        Some("Cage")
                    }
                    Meaning::Tie { tie, .. } => Some(tie.title()),
                    _ => None,
                });
        match reason {
            Reason::Rule(Rule::HiddenSingle | Rule::Locked) if let Some(title) = by_constraint => {
                title.to_owned()
            }
            Reason::Rule(Rule::HiddenSingle) if !bases.iter().any(is_plain) => "Single".to_owned(),
            Reason::Rule(rule) => rule.title(),
            other => capitalised(other.name()),
        }
    }

    /// Candidates that go out, such as `1 and 4 from r1c2`.
    pub fn removals(&self, removed: &[CandidateId]) -> String {
        let mut digits_by_cell: BTreeMap<usize, Vec<&str>> = BTreeMap::new();
        for (cell, digit) in removed
            .iter()
            .filter_map(|&candidate| self.locate(candidate))
        {
            digits_by_cell
                .entry(cell)
                .or_default()
                .push(self.digit(digit));
        }
        let mut cells_by_digits: BTreeMap<Vec<&str>, Vec<String>> = BTreeMap::new();
        for (cell, digits) in digits_by_cell {
            cells_by_digits
                .entry(digits)
                .or_default()
                .push(self.cell(cell));
        }
        let on_grid = cells_by_digits
            .iter()
            .map(|(digits, cells)| format!("{} from {}", list(digits, "and"), list(cells, "and")));
        let (mut ways_by_cage, mut named) = (BTreeMap::<&str, Vec<String>>::new(), Vec::new());
        for &candidate in removed
            .iter()
            .filter(|&&candidate| self.locate(candidate).is_none())
        {
            match self.combination(candidate) {
                Some((cage, digits)) => {
                    ways_by_cage.entry(cage).or_default().push(self.sum(digits))
                }
                None => {
                    named.extend(Some(candidate).filter(|&other| self.absence(other).is_none()))
                }
            }
        }
        let in_cages = ways_by_cage.iter().map(|(cage, ways)| match ways.len() {
            ..=MOST_NAMED => format!("{} from {cage}", list(ways, "and")),
            count => format!("{count} ways to make {cage}"),
        });
        let named = (!named.is_empty()).then(|| self.candidates(&named, "and"));
        on_grid
            .chain(in_cages)
            .chain(named)
            .collect::<Vec<_>>()
            .join("; ")
    }

    /// Some names, and a count of the rest.
    pub fn candidates(&self, candidates: &[CandidateId], conjunction: &str) -> String {
        // Long names would fill the line.
        let is_long = candidates
            .iter()
            .any(|&candidate| self.candidate(candidate).len() > 12);
        let most = if is_long { MOST_NAMED / 3 } else { MOST_NAMED };
        let named = if candidates.len() > most + 1 {
            most
        } else {
            candidates.len()
        };
        let mut names: Vec<String> = candidates[..named]
            .iter()
            .map(|&candidate| self.mention(candidate))
            .collect();
        names.extend(
            (named < candidates.len())
                .then(|| format!("{} more", grouped((candidates.len() - named) as u64))),
        );
        list(&names, conjunction)
    }

    /// A candidate as a noun.
    pub fn mention(&self, candidate: CandidateId) -> String {
        match self.combination(candidate) {
            Some((cage, digits)) => format!("{} for {cage}", self.sum(digits)),
            None if let Some((cage, digit)) = self.absence(candidate) => {
                format!("no {} for {cage}", self.digit(digit))
            }
            None => self.quoted(candidate),
        }
    }

    /// Why the live candidates of the bases use up the hosts.
    pub fn pattern(&self, bases: &[GroupId], hosts: &[GroupId]) -> String {
        if let (&[base], &[host]) = (bases, hosts)
            && let Some(sentence) = self.confinement(base, host)
        {
            return sentence;
        }
        let names = |groups: &[GroupId]| {
            list(
                &groups
                    .iter()
                    .map(|&group| self.topic(group))
                    .collect::<Vec<_>>(),
                "and",
            )
        };
        let are_cells = |groups: &[GroupId]| {
            groups
                .iter()
                .all(|&group| matches!(self.meaning(group), Meaning::Cell(_)))
        };
        let (in_bases, in_hosts) = (names(bases), names(hosts));
        match (self.houses_and_digits(bases), self.houses_and_digits(hosts)) {
            (None, Some([houses, digits])) if are_cells(bases) => {
                format!("{in_bases} hold only {digits}, which uses up those digits in {houses}")
            }
            (Some([houses, digits]), None) if are_cells(hosts) => format!(
                "in {houses}, the digits {digits} fit only in {in_hosts}, which leaves those cells no room for other digits"
            ),
            (Some([houses, digit]), Some([hosts, _])) => {
                format!(
                    "in {houses}, the digit {digit} fits only in {hosts}, so it is nowhere else in {hosts}"
                )
            }
            _ => format!(
                "every candidate left for {in_bases} is also in {in_hosts}, which leaves no room there for any other"
            ),
        }
    }

    /// Both as lists, if each of the groups is a digit in a house.
    fn houses_and_digits(&self, groups: &[GroupId]) -> Option<[String; 2]> {
        let parts = groups.iter().map(|&group| match self.meaning(group) {
            Meaning::Digit { house, digit, .. } => Some((house, self.digit(*digit))),
            _ => None,
        });
        let (mut houses, mut digits): (Vec<_>, Vec<_>) = parts.collect::<Option<_>>()?;
        houses.dedup();
        digits.dedup();
        Some([list(&houses, "and"), list(&digits, "and")])
    }
}
