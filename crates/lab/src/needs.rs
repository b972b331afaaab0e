//! What a generated puzzle must need, and what no puzzle of its size can.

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
    /// It finishes with this rule and the rungs below, and stalls with all the rest of its rung, less any
    /// larger size that includes it.
    Rule(Rule),
}

impl FromStr for Needs {
    type Err = UnknownRule;

    fn from_str(name: &str) -> Result<Self, UnknownRule> {
        match Rung::ALL.iter().find(|rung| rung.name() == name) {
            Some(Rung::Search) => Ok(Self::Search),
            Some(rung) => Ok(Self::Rules(rung.rules())),
            None => Rules::named(name).map(|rules| {
                let hardest = rules
                    .iter()
                    .last()
                    .filter(|rule| rule.name().eq_ignore_ascii_case(name.trim()));
                hardest
                    .filter(|&rule| rule != Rule::NestedNets)
                    .map_or(Self::Rules(rules), Self::Rule)
            }),
        }
    }
}

impl Needs {
    /// The rules that must stall, and those that must finish.
    pub(crate) fn bounds(self) -> Result<Option<(Rules, Rules)>, Error> {
        let Some(hardest) = self.hardest() else {
            return if self == Self::Rules(Rules::NONE) {
                Err(Error::NothingNeeded)
            } else {
                Ok(None)
            };
        };
        let below: Rules = Rules::ALL
            .iter()
            .filter(|rule| rule.rung() < hardest.rung())
            .collect();
        let rest = hardest
            .rung()
            .rules()
            .iter()
            .filter(|&other| !Rules::NONE.with(other).contains(hardest));
        Ok(Some(match self {
            Self::Rules(rules) => (below, below.union(rules)),
            _ => (rest.collect(), below.with(hardest)),
        }))
    }

    fn hardest(self) -> Option<Rule> {
        match self {
            Self::Rules(rules) => rules.iter().last(),
            Self::Rule(rule) => Some(rule),
            Self::Anything | Self::Search => None,
        }
    }

    /// Refuses what cannot be had, which no number of attempts would show.
    pub(crate) fn check(self, level: Option<Level>, blank: &Puzzle) -> Result<(), Error> {
        let (shape, hardest) = (blank.shape(), self.hardest());
        let (side, rung) = (
            shape.side(),
            if self == Self::Search {
                Some(Rung::Search)
            } else {
                hardest.map(Rule::rung)
            },
        );
        let is_beyond_singles = rung > Some(Rung::Singles) || level > Some(Level::Medium);
        // N cells in N digits are also the other cells in the other digits, so N is needed only in 2N or more.
        // In just 2N, a naked set is a hidden one too.
        let sizes = [Pattern::Naked, Pattern::Hidden, Pattern::Fish]
            .into_iter()
            .flat_map(|pattern| {
                let must_differ = matches!(self, Self::Rule(_)) && pattern != Pattern::Fish;
                pattern
                    .sizes()
                    .iter()
                    .map(move |&(size, rule)| (rule, 2 * size + usize::from(must_differ)))
            });
        let would_do = |rule: Rule| match self {
            Self::Rules(rules) => rules.contains(rule) && Some(rule.rung()) == rung,
            _ => self == Self::Rule(rule),
        };
        let least_side = sizes
            .filter(|&(rule, _)| would_do(rule))
            .map(|(_, least)| least)
            .min();
        let levels = match rung {
            _ if self == Self::Rule(Rule::NakedSingle) => Level::Medium..=Level::Medium,
            Some(Rung::Singles) => Level::Easy..=Level::Medium,
            Some(Rung::Locked | Rung::Pairs | Rung::Triples) => Level::Hard..=Level::Hard,
            Some(Rung::QuadsFish | Rung::Chains) => Level::Hard..=Level::Diabolical,
            Some(Rung::Nets) => Level::Hard..=Level::Extreme,
            Some(_) => Level::Extreme..=Level::Extreme,
            None => Level::Easy..=Level::Extreme,
        };
        let cause = match (least_side, hardest, level) {
            _ if side == 4
                && shape.has_boxes()
                && blank.variant().is_none()
                && is_beyond_singles =>
            {
                "singles solve every 4×4 puzzle".to_owned()
            }
            (Some(least), Some(rule), _) if side < least => {
                format!(
                    "no {side}×{side} puzzle needs {rule}, which takes a side of at least {least}"
                )
            }
            _ if rung == Some(Rung::Locked) && !shape.has_boxes() && blank.variant().is_none() => {
                "a grid with no boxes has no locked candidates".to_owned()
            }
            (.., Some(level)) if !levels.contains(&level) => {
                format!("no puzzle that needs that is {level}")
            }
            _ => return Ok(()),
        };
        Err(Error::Impossible(cause))
    }
}
