//! How to solve: engine, rules and search are independent choices.

use std::str::FromStr;
use std::time::Duration;

use strum::VariantArray;
use sudonet_grid::search::Budget;
use sudonet_grid::{Rules, UnknownRule};

use crate::{Branch, Engine, UnknownName};

/// Everything that a [`Solver`](crate::Solver) can be told. Start from `Options::default()`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// What applies the rules.
    pub engine: Engine,
    /// The rules that run before any search. After a guess, only singles run.
    pub rules: RuleList,
    /// What happens when the rules stall.
    pub search: Search,
    /// Which choices search tries.
    pub branch: Branch,
    /// Stop at the first solution, without proving it the only one.
    pub first: bool,
    /// The guesses that one puzzle may take.
    pub max_guesses: u64,
    /// The time that one puzzle may take. It needs a runtime with its timer enabled.
    pub timeout: Option<Duration>,
    /// Run the `network` or `worlds` engine in the lock-step simulator with this seed, instead of
    /// on tokio.
    pub simulate: Option<u64>,
}

impl Options {
    /// The budget for a verdict. It takes a second solution to show that the first is not unique.
    pub(crate) fn budget_to_solve(&self) -> Budget {
        self.budget_to_count(if self.first { 1 } else { 2 })
    }

    /// The budget for counting up to `limit`. Search always looks for at least one solution.
    pub(crate) fn budget_to_count(&self, limit: u64) -> Budget {
        Budget {
            solutions: limit.max(1),
            guesses: self.max_guesses,
            time: self.timeout,
        }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            engine: Engine::Network,
            rules: RuleList::Default,
            search: Search::Fork,
            branch: Branch::Group,
            first: false,
            max_guesses: 10_000_000,
            timeout: None,
            simulate: None,
        }
    }
}

/// Rules, as they are asked for before the engine is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RuleList {
    /// All that the engine has, except those that would be slow on a cover of this size. Chains and
    /// nets are left out above 1,000 candidates.
    Default,
    /// All that the engine has, except nested nets.
    All,
    /// Just these. Every engine but `direct` adds singles to them.
    Only(Rules),
}

impl FromStr for RuleList {
    type Err = UnknownRule;

    fn from_str(list: &str) -> Result<Self, UnknownRule> {
        let rules: Rules = list.parse()?;
        // The word `all` adapts to the engine. The same rules named one by one do not, so an engine
        // that lacks one of them refuses.
        let says_all = list
            .split(',')
            .any(|name| Rules::named(name) == Ok(Rules::ALL));
        if says_all && rules == Rules::ALL {
            Ok(Self::All)
        } else {
            Ok(Self::Only(rules))
        }
    }
}

/// What happens when the rules stall.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
#[strum(parse_err_ty = UnknownName, parse_err_fn = UnknownName::among::<Search>)]
#[non_exhaustive]
pub enum Search {
    /// A task per choice, each on its own copy of the marks.
    Fork,
    /// Depth first, one branch at a time.
    Backtrack,
    /// Report the stall.
    None,
    /// Thousands of guesses in each run of a second network, with a bit for each in every message.
    /// Its messages cannot be replayed.
    Worlds,
}

impl Search {
    /// Every kind of search.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unknown_name_is_told_the_known_ones() {
        assert_eq!("first-cell".parse(), Ok(Branch::FirstCell));
        assert_eq!(
            "deep".parse::<Search>().unwrap_err().to_string(),
            "\"deep\" is not one of fork, backtrack, none, worlds"
        );
    }
}
