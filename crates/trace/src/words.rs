//! The one wording of a step, from the problem's layout. `explain`, the demo and the page all show it.

use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) use sudonet_grid::list;
use sudonet_grid::{CandidateId, Contradiction, GroupId, Layout, Meaning, Problem, Reason, Rule, Shape};
use sudonet_network::{Address, Fault};

use crate::{Fact, FaultedMessage, Link};

/// How many names a list gives before it only counts the rest.
const MOST_NAMED: usize = 6;

/// Puts one problem's candidates, groups and facts into words. Phrases start in lower case, and have no full stop.
#[derive(Debug)]
pub struct Words {
    /// The names and places that it goes by.
    pub layout: Arc<Layout>,
}

impl Words {
    /// The words for a problem.
    pub fn new(problem: &Problem) -> Self {
        Self { layout: Arc::clone(problem.cover().layout()) }
    }

    /// What kind of step a fact is, such as `Hidden pair`.
    pub fn title(&self, fact: &Fact) -> String {
        let is_plain =
            |&group: &GroupId| matches!(self.layout.meaning(group), Meaning::Cell(_) | Meaning::Digit { .. });
        let mut meanings = fact.bases.iter().chain(&fact.hosts).map(|&group| self.layout.meaning(group));
        let by_constraint = meanings.find_map(|meaning| match meaning {
            Meaning::Cage { .. } | Meaning::CageDigit { .. } | Meaning::CageWays { .. } => Some("Cage"),
            Meaning::Tie { tie, .. } => Some(tie.title()),
            _ => None,
        });
        match fact.reason {
            _ if fact.counted_twice.is_some() => "Fault".to_owned(),
            Reason::Clue if fact.guess => "Guess".to_owned(),
            Reason::Clue if !fact.truth && self.layout.shape().is_some() && self.layout.variant().is_none() => {
                "Pencil marks".to_owned()
            }
            Reason::Clue if !fact.truth => "Given".to_owned(),
            Reason::Custom => "Own group".to_owned(),
            Reason::Rule(Rule::HiddenSingle | Rule::Locked) if let Some(title) = by_constraint => title.to_owned(),
            Reason::Rule(Rule::HiddenSingle) if !fact.bases.iter().any(is_plain) => "Single".to_owned(),
            Reason::Rule(Rule::Locked) => "Locked candidates".to_owned(),
            Reason::Rule(Rule::XWing) => "X-wing".to_owned(),
            Reason::Rule(Rule::Chains) => "Chain".to_owned(),
            Reason::Rule(Rule::NestedNets) => "Nested net".to_owned(),
            Reason::Rule(Rule::Nets) => "Forcing net".to_owned(),
            other => capitalised(&other.name().replace('-', " ")),
        }
    }

    /// Why a fact holds. For a chain or a net, [`links`](Self::links) has the proof.
    pub fn reason(&self, fact: &Fact) -> String {
        let claim = self.claim(fact.candidate, fact.truth);
        match (fact.reason, fact.bases.first(), fact.counted_twice) {
            (_, Some(&group), Some(twice)) => format!(
                "the group for {} got the report of {} twice, counted both, and so decided too soon that {claim}",
                self.group(group),
                self.candidate(twice)
            ),
            (Reason::Clue, ..) if fact.guess => format!("nothing more follows, so search supposes that {claim}"),
            (Reason::Clue, ..) => format!("it is given that {claim}"),
            (Reason::Rule(Rule::NestedNets), ..) => {
                format!("supposing that {}, forcing nets go on to a contradiction", self.claim(fact.candidate, true))
            }
            (Reason::Rule(Rule::Chains | Rule::Nets), ..) => {
                format!("supposing that {} leads to a contradiction", self.claim(fact.candidate, true))
            }
            (Reason::Rule(_), ..) if !fact.hosts.is_empty() => self.pattern(&fact.bases, &fact.hosts),
            (Reason::Rule(_), Some(&group), _) if fact.truth => {
                format!("{claim}, {}", self.layout.last_in(group, fact.candidate))
            }
            (Reason::Exclusion, Some(&group), _) if let Some(&placed) = fact.premises.first() => {
                self.layout.exclusion(group, placed, fact.candidate)
            }
            (_, Some(&group), _) if fact.truth => format!("{} decides that {claim}", self.group(group)),
            (_, Some(&group), _) => format!("{} rules candidates out, by its own condition", self.group(group)),
            _ => format!("it follows that {claim}"),
        }
    }

    /// The links of a chain or a net that are worth telling, each with its words. A net has too many
    /// removals to list, and a player reads them off its placements.
    pub fn links<'a>(&self, fact: &'a Fact) -> Vec<(&'a Link, String)> {
        let (clash, is_chain) =
            (fact.chain.last().map(|link| link.candidate), fact.reason == Reason::Rule(Rule::Chains));
        let tell = |link: &'a Link| {
            let claim = self.claim(link.candidate, link.truth);
            match (link.truth, Some(link.candidate) == clash) {
                (true, _) => Some((link, format!("{claim} ({})", self.layout.last_in(link.group, link.candidate)))),
                (false, true) => Some((link, format!("{claim} (as {})", self.placements(&link.follows)))),
                (false, false) => is_chain.then_some((link, claim)),
            }
        };
        fact.chain.iter().filter_map(tell).collect()
    }

    /// What is broken.
    pub fn contradiction(&self, contradiction: Contradiction) -> String {
        match contradiction {
            // In a replay, the value that came first need not have been given.
            Contradiction::Overruled(candidate, _) => {
                format!("{}, and yet {}", self.claim(candidate, true), self.claim(candidate, false))
            }
            other => self.layout.contradiction(other),
        }
    }

    /// What a fault did to one message.
    pub fn fault(&self, hit: &FaultedMessage) -> String {
        let (from, to) = (self.actor(hit.from), self.actor(hit.to));
        let message = match hit.claim.filter(|_| {
            !matches!(hit.reason, Reason::Rule(Rule::Chains | Rule::Nets | Rule::NestedNets))
                || matches!(hit.to, Address::Candidate(_))
        }) {
            Some((about, truth)) if hit.from == Address::Candidate(about) => {
                format!("the report that {}", self.claim(about, truth))
            }
            Some((_, truth)) => format!("the \"{truth}\" from {from}"),
            None => format!("a note from {from}"),
        };
        match hit.fault {
            Fault::Drop => format!("{to} never got {message}"),
            Fault::Duplicate => format!("{to} got {message} twice"),
            Fault::Delay => format!("{to} got {message} late"),
            _ => format!("{to} had crashed, and discarded {message}"),
        }
    }

    /// Candidates that go out, such as `1 and 4 from r1c2`.
    pub fn removals(&self, removed: &[CandidateId]) -> String {
        let mut digits_by_cell: BTreeMap<usize, Vec<char>> = BTreeMap::new();
        for (cell, digit) in removed.iter().filter_map(|&candidate| self.layout.locate(candidate)) {
            digits_by_cell.entry(cell).or_default().push(Shape::symbol(digit));
        }
        let mut cells_by_digits: BTreeMap<Vec<char>, Vec<String>> = BTreeMap::new();
        for (cell, digits) in digits_by_cell {
            cells_by_digits.entry(digits).or_default().push(self.layout.cell(cell));
        }
        let on_grid = cells_by_digits
            .iter()
            .map(|(digits, cells)| format!("{} from {}", list(digits, "and"), list(cells, "and")));
        let (mut ways_by_cage, mut named) = (BTreeMap::<&str, Vec<String>>::new(), Vec::new());
        for &candidate in removed.iter().filter(|&&candidate| self.layout.locate(candidate).is_none()) {
            match self.layout.combination(candidate) {
                Some((cage, digits)) => ways_by_cage.entry(cage).or_default().push(self.layout.sum(digits)),
                None => named.extend(Some(candidate).filter(|&other| self.layout.absence(other).is_none())),
            }
        }
        let in_cages = ways_by_cage.iter().map(|(cage, ways)| match ways.len() {
            ..=MOST_NAMED => format!("{} from {cage}", list(ways, "and")),
            count => format!("{count} ways to make {cage}"),
        });
        let named = (!named.is_empty()).then(|| self.candidates(&named, "and"));
        on_grid.chain(in_cages).chain(named).collect::<Vec<_>>().join("; ")
    }

    /// A candidate's value, such as `r3c5 is not 7`.
    pub fn claim(&self, candidate: CandidateId, truth: bool) -> String {
        self.layout.claim(candidate, truth)
    }

    /// A group, such as `r3c5` or `7 in box 2`.
    pub fn group(&self, group: GroupId) -> String {
        self.layout.topic(group)
    }

    /// An actor as a trace names it, unless that name is a cage's or a tie's.
    pub fn actor(&self, actor: Address) -> String {
        match actor {
            Address::Candidate(candidate) => self.candidate(candidate),
            Address::Group(group) => match self.layout.meaning(group) {
                Meaning::Cell(_) | Meaning::Digit { .. } | Meaning::Named => self.layout.group(group).to_owned(),
                _ => format!("the group for {}", self.group(group)),
            },
            _ => "the runner".to_owned(),
        }
    }

    /// Some names, and a count of the rest.
    pub(crate) fn candidates(&self, candidates: &[CandidateId], conjunction: &str) -> String {
        // Long names would fill the line.
        let is_long = candidates.iter().any(|&candidate| self.layout.candidate(candidate).len() > 12);
        let most = if is_long { MOST_NAMED / 3 } else { MOST_NAMED };
        let named = if candidates.len() > most + 1 { most } else { candidates.len() };
        let mut names: Vec<String> = candidates[..named].iter().map(|&candidate| self.candidate(candidate)).collect();
        names
            .extend((named < candidates.len()).then(|| format!("{} more", grouped((candidates.len() - named) as u64))));
        list(&names, conjunction)
    }

    fn candidate(&self, candidate: CandidateId) -> String {
        match self.layout.combination(candidate) {
            Some((cage, digits)) => format!("{} for {cage}", self.layout.sum(digits)),
            None if let Some((cage, digit)) = self.layout.absence(candidate) => {
                format!("no {} for {cage}", self.layout.digit(digit))
            }
            None => self.layout.quoted(candidate),
        }
    }

    pub(crate) fn placements(&self, placed: &[CandidateId]) -> String {
        list(&placed.iter().map(|&candidate| self.claim(candidate, true)).collect::<Vec<_>>(), "and")
    }

    fn pattern(&self, bases: &[GroupId], hosts: &[GroupId]) -> String {
        if let (&[base], &[host]) = (bases, hosts)
            && let Some(sentence) = self.layout.confinement(base, host)
        {
            return sentence;
        }
        let names =
            |groups: &[GroupId]| list(&groups.iter().map(|&group| self.group(group)).collect::<Vec<_>>(), "and");
        let are_cells =
            |groups: &[GroupId]| groups.iter().all(|&group| matches!(self.layout.meaning(group), Meaning::Cell(_)));
        let (in_bases, in_hosts) = (names(bases), names(hosts));
        match (self.houses_and_digits(bases), self.houses_and_digits(hosts)) {
            (None, Some([houses, digits])) if are_cells(bases) => {
                format!("{in_bases} hold only {digits}, which uses up those digits in {houses}")
            }
            (Some([houses, digits]), None) if are_cells(hosts) => format!(
                "in {houses}, the digits {digits} fit only in {in_hosts}, which leaves those cells no room for other digits"
            ),
            (Some([houses, digit]), Some([hosts, _])) => {
                format!("in {houses}, the digit {digit} fits only in {hosts}, so it is nowhere else in {hosts}")
            }
            _ => format!(
                "every candidate left for {in_bases} is also in {in_hosts}, which leaves no room there for any other"
            ),
        }
    }

    /// Both as lists, if each of the groups is a digit in a house.
    fn houses_and_digits(&self, groups: &[GroupId]) -> Option<[String; 2]> {
        let parts = groups.iter().map(|&group| match self.layout.meaning(group) {
            Meaning::Digit { house, digit, .. } => Some((house, Shape::symbol(*digit))),
            _ => None,
        });
        let (mut houses, mut digits): (Vec<_>, Vec<_>) = parts.collect::<Option<_>>()?;
        houses.dedup();
        digits.dedup();
        Some([list(&houses, "and"), list(&digits, "and")])
    }
}

pub(crate) fn capitalised(text: &str) -> String {
    text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect()
}

/// A count and its noun, as in `1 guess` or `5,832 messages`.
pub fn counted(count: u64, noun: &str) -> String {
    let ending = if noun.ends_with('s') { "es" } else { "s" };
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { ending })
}

/// A count with commas.
pub fn grouped(count: u64) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", grouped(count / 1000), count % 1000) }
}
