//! What a generated puzzle must need, and what no puzzle of its size can.

use std::ops::RangeInclusive;
use std::str::FromStr;

use sudonet_coach::Level;
use sudonet_grid::{Pattern, Puzzle, Rule, Rules, Rung, UnknownRule};

use crate::Error;

/// How hard a generated puzzle must be. It parses from the name of a rule, a list or a rung.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Needs {
    /// However hard it turns out.
    #[default]
    Anything,
    /// It stalls on the rung below the hardest of these rules, and finishes once they are added.
    /// Another rule of the same rung may finish it too.
    Rules(Rules),
    /// It stalls under every rule.
    Search,
    /// It finishes with this rule and the rungs below. It stalls with every other rule of the same
    /// rung, except for the larger sizes that include this rule.
    Rule(Rule),
}

/// The rules between which a puzzle must lie.
#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    pub(crate) must_stall: Rules,
    pub(crate) must_finish: Rules,
}

impl FromStr for Needs {
    type Err = UnknownRule;

    fn from_str(name: &str) -> Result<Self, UnknownRule> {
        match Rung::ALL.iter().find(|rung| rung.name() == name) {
            Some(Rung::Search) => return Ok(Self::Search),
            Some(rung) => return Ok(Self::Rules(rung.rules())),
            None => {}
        }
        let rules = Rules::named(name)?;
        // A rule's name also gives its smaller sizes, so it is the last of the list.
        if let Some(hardest) = rules.iter().last()
            && hardest.name().eq_ignore_ascii_case(name.trim())
            && hardest != Rule::NestedNets
        {
            return Ok(Self::Rule(hardest));
        }
        Ok(Self::Rules(rules))
    }
}

impl Needs {
    /// `None` if no particular rule is needed.
    pub(crate) fn bounds(self) -> Result<Option<Bounds>, Error> {
        if self == Self::Rules(Rules::NONE) {
            return Err(Error::NothingNeeded);
        }
        let Some(hardest) = self.hardest() else {
            return Ok(None);
        };
        let is_below = |rule: &Rule| rule.rung() < hardest.rung();
        let below: Rules = Rules::ALL.iter().filter(is_below).collect();
        if let Self::Rules(rules) = self {
            return Ok(Some(Bounds {
                must_stall: below,
                must_finish: below.union(rules),
            }));
        }
        let leaves_it_out = |rule: &Rule| !Rules::NONE.with(*rule).contains(hardest);
        Ok(Some(Bounds {
            must_stall: hardest
                .rung()
                .rules()
                .iter()
                .filter(leaves_it_out)
                .collect(),
            must_finish: below.with(hardest),
        }))
    }

    /// Why no puzzle on this blank grid can have these needs and this level. No number of failed
    /// attempts would show that.
    pub(crate) fn why_impossible(self, level: Option<Level>, blank: &Puzzle) -> Option<String> {
        let shape = blank.shape();
        let side = shape.side();
        let is_plain = blank.variant().is_none();

        let is_beyond_singles = self.rung() > Some(Rung::Singles) || level > Some(Level::Medium);
        if is_plain && side == 4 && shape.has_boxes() && is_beyond_singles {
            return Some("singles solve every 4×4 puzzle".to_owned());
        }
        if let Some(rule) = self.hardest()
            && let Some(least) = self.least_side()
            && side < least
        {
            return Some(format!(
                "no {side}×{side} puzzle needs {rule}, which takes a side of at least {least}"
            ));
        }
        if is_plain && !shape.has_boxes() && self.rung() == Some(Rung::Locked) {
            return Some("a grid with no boxes has no locked candidates".to_owned());
        }
        // A constraint works on every rung, and its own steps may be hard.
        let may_be_by_constraint =
            level == Some(Level::Hard) && !blank.cover().constraints().is_empty();
        if let Some(level) = level
            && !(may_be_by_constraint && self.rung() == Some(Rung::Singles))
            && !self.levels().contains(&level)
        {
            return Some(format!("no puzzle that needs that is {level}"));
        }
        None
    }

    fn hardest(self) -> Option<Rule> {
        match self {
            Self::Rules(rules) => rules.iter().last(),
            Self::Rule(rule) => Some(rule),
            Self::Anything | Self::Search => None,
        }
    }

    fn rung(self) -> Option<Rung> {
        match self {
            Self::Search => Some(Rung::Search),
            _ => self.hardest().map(Rule::rung),
        }
    }

    /// The smallest grid on which a set or a fish of the needed size can be necessary.
    ///
    /// When N cells of a house hold N digits, its other cells hold the other digits. That smaller
    /// pattern says the same, so size N is needed only on a side of 2N or more. At exactly 2N, a
    /// naked set is a hidden set too, so neither of the two is needed by itself.
    fn least_side(self) -> Option<usize> {
        let mut sides = Vec::new();
        for pattern in [Pattern::Naked, Pattern::Hidden, Pattern::Fish] {
            let has_twin = matches!(self, Self::Rule(_)) && pattern != Pattern::Fish;
            for &(size, rule) in pattern.sizes() {
                if self.is_met_by(rule) {
                    sides.push(if has_twin { 2 * size + 1 } else { 2 * size });
                }
            }
        }
        sides.into_iter().min()
    }

    fn is_met_by(self, rule: Rule) -> bool {
        match self {
            Self::Rules(rules) => rules.contains(rule) && Some(rule.rung()) == self.rung(),
            _ => self == Self::Rule(rule),
        }
    }

    /// The levels that a puzzle with these needs can have.
    fn levels(self) -> RangeInclusive<Level> {
        if self == Self::Rule(Rule::NakedSingle) {
            return Level::Medium..=Level::Medium;
        }
        match self.rung() {
            None => Level::Easy..=Level::Extreme,
            Some(Rung::Singles) => Level::Easy..=Level::Medium,
            Some(Rung::Locked | Rung::Pairs | Rung::Triples) => Level::Hard..=Level::Hard,
            Some(Rung::QuadsFish | Rung::Chains) => Level::Hard..=Level::Diabolical,
            Some(Rung::Nets) => Level::Hard..=Level::Extreme,
            Some(_) => Level::Extreme..=Level::Extreme,
        }
    }
}
