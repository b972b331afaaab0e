//! Why a constraint rules candidates out, in a player's words.

use super::Layout;
use super::bounds::OpenSum;
use super::facts::{Fact, Grounds};
use crate::{CandidateId, Cover, GroupId, Statement, list};

/// The ways to make a sum are listed only if there are no more than this.
const MOST_WAYS: usize = 4;

impl Layout {
    /// Why a constraint of `cover` rules out some of its candidates, given those that were live
    /// just before. It names only the marks that matter, and not what goes, so a caller can go on
    /// with ", so r1c1 is not 9" or with a new sentence.
    ///
    /// - `the 16 cage in r1c1 must be 7+9`
    /// - `with r1c1=4, the rest of the 16 cage in r1c1 must be 3+9 or 5+7`
    /// - `digits rise along the thermometer from r1c1 to r1c4, and r1c2 is at least 5`
    pub fn reason(
        &self,
        cover: &Cover,
        constraint: GroupId,
        is_live: impl Fn(CandidateId) -> bool,
        ruled_out: &[CandidateId],
    ) -> String {
        let unexplained = || format!("{} has a condition of its own", self.topic(constraint));
        let Some(statement) = self.statement(constraint) else {
            return unexplained();
        };
        let Some(mut grounds) = Grounds::new(cover, constraint, &is_live, ruled_out) else {
            return unexplained();
        };
        if let Some(total) = self.total_to_share(cover, constraint) {
            // A player always counts the digits that are placed.
            grounds.loosen(true);
            let sum = Sum::new(self, cover, constraint, total, &grounds);
            grounds.keep_to(&sum.facts, self);
            return sum.reason(statement, &grounds, ruled_out);
        }
        grounds.loosen(false);
        let facts = self.facts(&grounds.facts());
        let is_allowed = |candidate| grounds.allows(candidate);
        match self.house_that_suffices(cover, constraint, is_allowed, ruled_out) {
            Some(house) => and_facts(&format!("no digit repeats in {house}"), &facts),
            None => and_facts(&statement.sentence, &facts),
        }
    }

    /// The constraint's candidates that were lost already, and that a reader of
    /// [`reason`](Self::reason) alone would still think possible. Words on what is left in a cell
    /// must account for them.
    pub fn left_unsaid(
        &self,
        cover: &Cover,
        constraint: GroupId,
        is_live: impl Fn(CandidateId) -> bool,
        ruled_out: &[CandidateId],
    ) -> Vec<CandidateId> {
        let Some(mut grounds) = Grounds::new(cover, constraint, &is_live, ruled_out) else {
            return Vec::new();
        };
        grounds.loosen(self.total_to_share(cover, constraint).is_some());
        let facts = grounds.facts();
        grounds.keep_to(&facts, self);
        grounds.lost_but_allowed()
    }

    /// What a constraint adds up to, if it is a sum of several cells.
    fn total_to_share(&self, cover: &Cover, constraint: GroupId) -> Option<u32> {
        let cells = cover.layers(constraint);
        let is_on_grid = cells.iter().all(|&cell| cover.is_cell(cell));
        let total = self.statement(constraint)?.sum?;
        (is_on_grid && cells.len() > 1).then_some(total)
    }
}

fn and_facts(words: &str, facts: &str) -> String {
    if facts.is_empty() {
        words.to_owned()
    } else {
        format!("{words}, and {facts}")
    }
}

/// A constraint that adds up its cells, and what is known of them.
struct Sum<'a> {
    layout: &'a Layout,
    cover: &'a Cover,
    constraint: GroupId,
    /// The one candidate of each cell that has its digit.
    placed: Vec<CandidateId>,
    /// What matters of the other cells.
    facts: Vec<Fact>,
    /// Those other cells, and what they must add up to.
    open: Vec<GroupId>,
    rest: u32,
}

impl<'a> Sum<'a> {
    fn new(
        layout: &'a Layout,
        cover: &'a Cover,
        constraint: GroupId,
        total: u32,
        grounds: &Grounds<'_>,
    ) -> Self {
        let mut sum = Self {
            layout,
            cover,
            constraint,
            placed: Vec::new(),
            facts: Vec::new(),
            open: cover.layers(constraint).to_vec(),
            rest: total,
        };
        for fact in grounds.facts() {
            if let [only] = fact.left[..] {
                sum.placed.push(only);
                sum.open.retain(|&cell| cell != fact.group);
            } else {
                sum.facts.push(fact);
            }
        }
        for digit in layout.digits_of(&sum.placed) {
            sum.rest = sum.rest.saturating_sub(digit.into());
        }
        sum
    }

    fn reason(
        &self,
        statement: &Statement,
        grounds: &Grounds<'_>,
        ruled_out: &[CandidateId],
    ) -> String {
        let facts = self.layout.facts(&self.facts);
        let ways = self.ways(|candidate| grounds.allows(candidate));
        let Some(ways) = ways.filter(|ways| self.open.len() > 1 && !ways.is_empty()) else {
            let open_sum = OpenSum {
                layout: self.layout,
                cover: self.cover,
                grounds,
                placed: &self.placed,
                open: &self.open,
                rest: self.rest,
            };
            let mut clauses = vec![and_facts(&self.what_is_missing(statement), &facts)];
            clauses.extend(open_sum.clauses(ruled_out));
            return clauses.join("; ");
        };
        let must_be = self.what_it_must_be(statement, &ways);

        // The facts may narrow the ways, or only say which cell takes which digit.
        let is_in_open_cell = |candidate| {
            let mut open = self.open.iter();
            open.any(|&cell| self.cover.holds(cell, candidate))
        };
        let without_facts = self.ways(|one| is_in_open_cell(one) || grounds.allows(one));
        if without_facts == Some(ways) {
            and_facts(&must_be, &facts)
        } else {
            format!("{must_be}, since {facts}")
        }
    }

    /// The ways to fill the open cells, such as `3+9`. `None` if they are too many to list.
    fn ways(&self, is_live: impl Fn(CandidateId) -> bool) -> Option<Vec<String>> {
        let placed = self.layout.digits_of(&self.placed);
        let mut ways = Vec::new();
        for mut way in self.cover.ways(self.constraint, is_live, MOST_WAYS)? {
            for digit in &placed {
                let position = way.iter().position(|other| other == digit)?;
                way.remove(position);
            }
            ways.push(self.layout.sum(&way));
        }
        Some(ways)
    }

    /// Such as `with r1c1=4, the rest of the 16 cage in r1c1 must be 3+9 or 5+7`.
    fn what_it_must_be(&self, statement: &Statement, ways: &[String]) -> String {
        let Statement {
            subject, sentence, ..
        } = statement;
        let ways = list(ways, "or");
        let with = self.with_placed();
        match (statement.is_implied(), self.placed.is_empty()) {
            (true, true) => format!("{sentence}; they must be {ways}"),
            (true, false) => format!("{sentence}; {with}, the rest must be {ways}"),
            (false, true) => format!("{subject} must be {ways}"),
            (false, false) => format!("{with}, the rest of {subject} must be {ways}"),
        }
    }

    /// Such as `with r1c1=4, the 16 cage in r1c1 needs 12 more`.
    fn what_is_missing(&self, statement: &Statement) -> String {
        let Statement {
            subject, sentence, ..
        } = statement;
        let with = self.with_placed();
        let rest = self.rest;
        if self.placed.is_empty() {
            sentence.clone()
        } else if statement.is_implied() {
            format!("{sentence}; {with}, they need {rest} more")
        } else {
            format!("{with}, {subject} needs {rest} more")
        }
    }

    /// Such as `with r1c1=4 and r1c2=5`.
    fn with_placed(&self) -> String {
        let layout = self.layout;
        let mut names = Vec::new();
        for (cell, digit) in self.placed.iter().filter_map(|&one| layout.locate(one)) {
            names.push(format!("{}={}", layout.cell(cell), layout.digit(digit)));
        }
        format!("with {}", list(&names, "and"))
    }
}
