//! Steps in a player's words.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use sudonet_grid::{CandidateId, Contradiction, GroupId, Puzzle, Rule, Shape};

use super::{Explanation, Grounds, Question, Step};
use crate::Link;

const WIDTH: usize = 100;
const INDENT: &str = "     ";

impl Display for Explanation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = Words { puzzle: &self.replay.puzzle, shape: self.replay.puzzle.shape() };
        for (position, step) in self.steps.iter().enumerate() {
            paragraph(f, &format!("{:>3}. ", position + 1), INDENT, &words.step(step))?;
            let removes = (!step.removed.is_empty()).then(|| format!("Removes {}.", words.removals(&step.removed)));
            let details: Vec<String> = [removes, words.grounds(&step.grounds)].into_iter().flatten().collect();
            paragraph(f, INDENT, INDENT, &details.join(" "))?;
        }
        let conclusion = self.conclusion(&words);
        if !self.steps.is_empty() && !conclusion.is_empty() {
            writeln!(f)?;
        }
        conclusion.iter().try_for_each(|sentence| paragraph(f, "", "", sentence))
    }
}

impl Explanation<'_> {
    fn conclusion(&self, words: &Words<'_>) -> Vec<String> {
        let (replay, status) = (self.replay, self.replay.end.status.as_deref());
        let guessed = self.steps.iter().any(|step| step.rule.is_none());
        let searched = format!("Search tried {} in all.", counted(replay.end.guesses as usize, "guess", "guesses"));
        let mut said = Vec::new();
        if let Some(contradiction) = replay.contradiction {
            said.push(format!("Contradiction: {}.", words.contradiction(contradiction)));
            said.extend(words.grounds(&self.grounds));
            said.extend(guessed.then(|| format!("Every other way of guessing fails too. {searched}")));
            said.push("The puzzle has no solution.".to_owned());
            return said;
        }
        match (self.question, &replay.solution) {
            (Question::Cell(cell), _) => {
                said.extend(self.about_cell(cell, words));
                let is_borne_out = guessed && status == Some("solved");
                said.extend(
                    is_borne_out.then(|| format!("That rests on guessing, which led to the solution. {searched}")),
                );
            }
            (Question::Hint, _) if !self.steps.is_empty() => {}
            (_, Some(_)) if self.steps.is_empty() => {
                said.push("Every cell is given; nothing is left to do.".to_owned())
            }
            (_, Some(grid)) => {
                let steps = counted(self.steps.len(), "step", "steps");
                said.push(if guessed {
                    format!("Solved in {steps}, with guessing. {searched}")
                } else {
                    format!("Solved in {steps}, with no guess.")
                });
                said.push(grid.to_string());
            }
            (_, None) if status == Some("limit") => {}
            (_, None) => {
                said.push(format!("The rules stall with {} candidates live.", replay.marks_at(u32::MAX).live().count()))
            }
        }
        match status {
            Some("multiple") => {
                said.push("The puzzle has more than one solution; guesses lead to just one of them.".to_owned())
            }
            Some("limit") if replay.solution.is_some() => {
                said.push("A budget ran out before this solution was proved the only one.".to_owned())
            }
            Some("limit") => said.push("A budget ran out before the puzzle was finished.".to_owned()),
            _ => {}
        }
        said
    }

    fn about_cell(&self, cell: usize, words: &Words<'_>) -> Vec<String> {
        let (marks, name) = (self.replay.marks_at(u32::MAX), words.cell(cell));
        let live: Vec<char> = words
            .shape
            .digits()
            .filter(|&digit| marks.is_live(words.shape.candidate(cell, digit)))
            .map(Shape::symbol)
            .collect();
        match live[..] {
            [digit] if self.replay.puzzle.clues().cells()[cell] != 0 => {
                vec![format!("{name} is {digit}: it is a clue.")]
            }
            [digit] => vec![format!("So {name} is {digit}.")],
            _ => [
                Some(format!("The rules stall with {name} still open: it may be {}.", list(&live, "or"))),
                words.grounds(&self.grounds),
            ]
            .into_iter()
            .flatten()
            .collect(),
        }
    }
}

struct Words<'a> {
    puzzle: &'a Puzzle,
    shape: Shape,
}

/// A group as a player sees it.
enum Place {
    Cell(String),
    Digit { house: String, digit: char },
}

impl Words<'_> {
    fn step(&self, step: &Step) -> String {
        let Some(rule) = step.rule else {
            let is_first = step.grounds.steps.is_empty();
            let stall = if is_first {
                "the rules find nothing more"
            } else {
                "singles, which are all that search uses, find nothing more"
            };
            return format!("Guess: {stall}, so suppose that {}.", self.claims(step.placed.map(|guess| (guess, true))));
        };
        let title = match rule {
            Rule::Locked => "Locked candidates".to_owned(),
            Rule::XWing => "X-wing".to_owned(),
            Rule::Chains => "Chain".to_owned(),
            Rule::Nets => "Forcing net".to_owned(),
            _ => rule.name()[..1].to_uppercase() + &rule.name()[1..].replace('-', " "),
        };
        let body = match (step.placed, step.bases.first()) {
            (Some(placed), Some(&group)) => format!("{}, {}", self.claim(placed, true), self.last_in(group)),
            _ if step.chain.is_empty() => self.pattern(step),
            _ => self.chain(rule, step),
        };
        format!("{title}: {body}.")
    }

    fn pattern(&self, step: &Step) -> String {
        let [(base_cells, base_houses, base_digits), (host_cells, host_houses, host_digits)] =
            [&step.bases, &step.hosts].map(|groups| {
                let (mut cells, mut houses, mut digits) = (Vec::new(), Vec::new(), Vec::new());
                for &group in groups {
                    match self.place(group) {
                        Place::Cell(cell) => cells.push(cell),
                        Place::Digit { house, digit } => {
                            houses.push(house);
                            digits.push(digit);
                        }
                    }
                }
                houses.dedup();
                digits.dedup();
                (list(&cells, "and"), list(&houses, "and"), list(&digits, "and"))
            });
        if !base_cells.is_empty() {
            format!("{base_cells} hold only {host_digits}, which uses up those digits in {host_houses}")
        } else if !host_cells.is_empty() {
            format!(
                "in {base_houses}, the digits {base_digits} fit only in {host_cells}, which leaves those cells no room for other digits"
            )
        } else {
            format!(
                "in {base_houses}, the digit {base_digits} fits only in {host_houses}, so it is nowhere else in {host_houses}"
            )
        }
    }

    /// A net has too many removals to list, and a player reads them off its placements.
    fn chain(&self, rule: Rule, step: &Step) -> String {
        let supposed = self.claims(step.removed.first().map(|&supposed| (supposed, true)));
        let clash = step.chain.last().map(|link| link.candidate);
        let is_told = |link: &&Link| rule == Rule::Chains || link.truth || Some(link.candidate) == clash;
        let link = |link: &Link| {
            let why = if link.truth {
                self.last_in(link.group)
            } else {
                format!("as {}", self.claims(link.follows.iter().map(|&other| (other, true))))
            };
            if rule == Rule::Chains && !link.truth && Some(link.candidate) != clash {
                self.claim(link.candidate, false)
            } else {
                format!("{} ({why})", self.claim(link.candidate, link.truth))
            }
        };
        let links: Vec<String> = step.chain.iter().filter(is_told).map(link).collect();
        format!("suppose that {supposed}. Then {}. That is a contradiction", links.join("; "))
    }

    fn contradiction(&self, contradiction: Contradiction) -> String {
        match contradiction {
            Contradiction::TwoTrue(group, both) => {
                let [(first, one), (second, other)] = both.map(|candidate| self.shape.locate(candidate));
                match self.place(group) {
                    Place::Cell(cell) => {
                        format!("{cell} must be both {} and {}", Shape::symbol(one), Shape::symbol(other))
                    }
                    Place::Digit { house, digit } => {
                        format!("{house} has {digit} twice, in {} and {}", self.cell(first), self.cell(second))
                    }
                }
            }
            Contradiction::AllFalse(group) => match self.place(group) {
                Place::Cell(cell) => format!("no digit is left for {cell}"),
                Place::Digit { house, digit } => format!("no place is left for {digit} in {house}"),
            },
            Contradiction::Overruled(candidate, _) => {
                format!("{}, and yet {}", self.claim(candidate, true), self.claim(candidate, false))
            }
            other => other.describe(self.shape.cover()),
        }
    }

    fn removals(&self, removed: &[CandidateId]) -> String {
        let mut digits_by_cell: BTreeMap<usize, Vec<char>> = BTreeMap::new();
        for (cell, digit) in removed.iter().map(|&candidate| self.shape.locate(candidate)) {
            digits_by_cell.entry(cell).or_default().push(Shape::symbol(digit));
        }
        let mut cells_by_digits: BTreeMap<Vec<char>, Vec<&str>> = BTreeMap::new();
        for (cell, digits) in digits_by_cell {
            cells_by_digits.entry(digits).or_default().push(self.cell(cell));
        }
        let parts = cells_by_digits
            .iter()
            .map(|(digits, cells)| format!("{} from {}", list(digits, "and"), list(cells, "and")));
        parts.collect::<Vec<_>>().join("; ")
    }

    fn grounds(&self, grounds: &Grounds) -> Option<String> {
        let mut cells: Vec<usize> = grounds.given.iter().map(|&given| self.shape.locate(given).0).collect();
        cells.dedup();
        let (clues, marked): (Vec<usize>, Vec<usize>) =
            cells.iter().partition(|&&cell| self.puzzle.clues().cells()[cell] != 0);
        let names = |cells: Vec<usize>| cells.into_iter().map(|cell| self.cell(cell).to_owned()).collect();
        let steps = grounds.steps.iter().map(|position| (position + 1).to_string()).collect();
        let kinds: [(&str, &str, Vec<String>); 3] = [
            ("clue", "clues", names(clues)),
            ("the marks of", "the marks of", names(marked)),
            ("step", "steps", steps),
        ];
        let cited = kinds.iter().filter(|(.., items)| !items.is_empty());
        let parts: Vec<String> = cited
            .map(|(one, many, items)| format!("{} {}", if items.len() == 1 { one } else { many }, list(items, "and")))
            .collect();
        (!parts.is_empty()).then(|| format!("Uses {}.", parts.join("; ")))
    }

    fn last_in(&self, group: GroupId) -> String {
        match self.place(group) {
            Place::Cell(_) => "the only digit left in that cell".to_owned(),
            Place::Digit { house, digit } => format!("the only place left for {digit} in {house}"),
        }
    }

    fn claims(&self, claims: impl IntoIterator<Item = (CandidateId, bool)>) -> String {
        list(&claims.into_iter().map(|(candidate, truth)| self.claim(candidate, truth)).collect::<Vec<_>>(), "and")
    }

    fn claim(&self, candidate: CandidateId, truth: bool) -> String {
        let (cell, digit) = self.shape.locate(candidate);
        format!("{} is {}{}", self.cell(cell), if truth { "" } else { "not " }, Shape::symbol(digit))
    }

    fn cell(&self, cell: usize) -> &'static str {
        self.shape.cover().group_name(GroupId::new(cell))
    }

    fn place(&self, group: GroupId) -> Place {
        let (side, within) = (self.shape.side(), group.index() % self.shape.cells());
        match ["row", "column", "box"].get((group.index() / self.shape.cells()).wrapping_sub(1)) {
            Some(kind) => Place::Digit {
                house: format!("{kind} {}", within / side + 1),
                digit: Shape::symbol((within % side) as u8 + 1),
            },
            None => Place::Cell(self.cell(within).to_owned()),
        }
    }
}

fn list(items: &[impl Display], conjunction: &str) -> String {
    let items: Vec<String> = items.iter().map(ToString::to_string).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

fn paragraph(f: &mut fmt::Formatter<'_>, first: &str, rest: &str, text: &str) -> fmt::Result {
    if text.is_empty() {
        return Ok(());
    }
    let options = textwrap::Options::new(WIDTH).initial_indent(first).subsequent_indent(rest).break_words(false);
    writeln!(f, "{}", textwrap::fill(text, options))
}
