//! What a generated puzzle must need, and what no puzzle of its size can.

use std::ops::RangeInclusive;
use std::str::FromStr;

use sudonet_coach::Level;
use sudonet_grid::{Pattern, Puzzle, Rule, Rules, Rung, UnknownRule};
use sudonet_runner::Options;
use sudonet_steps::Technique;

use crate::{Error, technique};

/// How hard a generated puzzle must be. It parses from the name of a rule, a list, a rung or a
/// technique.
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
    /// A player's path through it has a step of this technique, and its score is that of such a
    /// step. This is for the techniques that have no rule of their own, such as the XY-wing.
    Technique(Technique),
}

/// Why a name is not something that puzzles can be made to need.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum UnknownNeed {
    /// No rule, list, rung or technique has the name.
    #[error("{0}. A technique may be named alone: {names}", names = technique_names())]
    Name(UnknownRule),
    /// The name is `guess`, which a path takes only where even nested nets fail.
    #[error("no puzzle is made to need a guess; `search` gives those that defeat every usual rule")]
    Guess,
}

fn technique_names() -> String {
    let techniques = technique::ALL.into_iter().chain([Technique::NestedNet]);
    let names: Vec<&str> = techniques.map(Technique::name).collect();
    names.join(", ")
}

/// The rules between which a puzzle must lie.
#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    pub(crate) must_stall: Rules,
    pub(crate) must_finish: Rules,
}

impl FromStr for Needs {
    type Err = UnknownNeed;

    fn from_str(name: &str) -> Result<Self, UnknownNeed> {
        let is_named = |technique: Technique| technique.name().eq_ignore_ascii_case(name.trim());
        if let Some(technique) = technique::ALL
            .into_iter()
            .find(|&technique| is_named(technique))
        {
            return Ok(Self::Technique(technique));
        }
        if is_named(Technique::NestedNet) {
            return Ok(Self::Rules(Rung::NestedNets.rules()));
        }
        if is_named(Technique::Guess) {
            return Err(UnknownNeed::Guess);
        }
        match Rung::ALL.iter().find(|rung| rung.name() == name) {
            Some(Rung::Search) => return Ok(Self::Search),
            Some(rung) => return Ok(Self::Rules(rung.rules())),
            None => {}
        }
        let rules = Rules::named(name).map_err(UnknownNeed::Name)?;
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
        if let Self::Technique(technique) = self {
            return Ok(Some(Bounds {
                must_stall: technique::easier_rules(technique),
                must_finish: technique::rung(technique).rules(),
            }));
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
    /// attempts would show that. `gets_cages` says that the puzzles are to be killers.
    pub(crate) fn why_impossible(
        self,
        level: Option<Level>,
        blank: &Puzzle,
        gets_cages: bool,
    ) -> Option<String> {
        let shape = blank.shape();
        let side = shape.side();
        let is_plain = blank.variant().is_none() && !gets_cages;
        let has_constraints = gets_cages || !blank.cover().constraints().is_empty();

        if let Self::Technique(technique) = self {
            let name = technique.name();
            if technique::is_by_constraint(technique) {
                if !has_constraints {
                    return Some(format!("only a puzzle with cages has a step of {name}"));
                }
            } else if !is_explained_with_chains(blank) {
                return Some(format!("a player's path has no {name} at {side}×{side}"));
            } else if technique == Technique::RemotePair && is_plain {
                let cause =
                    "no puzzle needs a remote pair: a shorter chain on one digit does as much";
                return Some(cause.to_owned());
            }
        }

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
        let may_be_by_constraint = level == Some(Level::Hard) && has_constraints;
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
            Self::Anything | Self::Search | Self::Technique(_) => None,
        }
    }

    /// The rung that finishes a puzzle with these needs, if they name one.
    pub(crate) fn rung(self) -> Option<Rung> {
        match self {
            Self::Technique(technique) => Some(technique::rung(technique)),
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
        if let Self::Technique(technique) = self {
            return technique::levels(technique);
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

/// Whether `explain` looks for chains on this grid. On a large one it leaves them out.
fn is_explained_with_chains(blank: &Puzzle) -> bool {
    let rules = Options::default().rules_on(&blank.cover());
    rules.is_ok_and(|rules| rules.contains(Rule::Chains))
}
