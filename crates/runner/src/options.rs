//! How to solve: engine, rules and search are independent choices.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use sudonet_grid::{Rules, UnknownRule};

use crate::{Branch, Engine};

/// Everything that a [`Solver`](crate::Solver) can be told. Start from `Options::default()`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// What applies the rules.
    pub engine: Engine,
    /// The rules that run before any search. Branches run at most singles.
    pub rules: RuleList,
    /// What happens on a stall.
    pub search: Search,
    /// Which choices search tries.
    pub branch: Branch,
    /// Stop at the first solution, without proving it the only one.
    pub first: bool,
    /// The guesses that one puzzle may take.
    pub max_guesses: u64,
    /// The time that one puzzle may take. It needs a runtime with its timer enabled.
    pub timeout: Option<Duration>,
    /// Run the `network` or `worlds` engine in the lock-step simulator with this seed, not on tokio.
    pub simulate: Option<u64>,
}

impl Options {
    /// The solutions that settle a verdict. A second shows that the first is not unique.
    pub(crate) fn enough(&self) -> u64 {
        if self.first { 1 } else { 2 }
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
    /// All that the engine has, but no chains or nets above 1,000 candidates, or 2,000 in a variant up to 9×9.
    Default,
    /// All that the engine has, but for nested nets.
    All,
    /// These, and on any engine but `direct` also singles.
    Only(Rules),
}

impl FromStr for RuleList {
    type Err = UnknownRule;

    fn from_str(list: &str) -> Result<Self, UnknownRule> {
        let rules: Rules = list.parse()?;
        let says_all = list
            .split(',')
            .any(|name| Rules::named(name) == Ok(Rules::ALL));
        Ok(if says_all && rules == Rules::ALL {
            Self::All
        } else {
            Self::Only(rules)
        })
    }
}

/// What happens when the rules stall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// A name that is not one of an option's values.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{name:?} is not one of {known}")]
pub struct UnknownName {
    name: String,
    known: String,
}

/// Gives an option its list of values, and their names on the command line.
macro_rules! named_values {
    ($option:ty { $($value:ident = $name:literal),+ }) => {
        impl $option {
            /// Every value.
            pub const ALL: &[Self] = &[$(Self::$value),+];

            /// Its name on the command line.
            pub fn name(self) -> &'static str {
                match self { $(Self::$value => $name),+ }
            }
        }

        impl fmt::Display for $option {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }

        impl FromStr for $option {
            type Err = UnknownName;

            fn from_str(name: &str) -> Result<Self, UnknownName> {
                let found = Self::ALL.iter().copied().find(|value| value.name() == name);
                found.ok_or_else(|| UnknownName { name: name.to_owned(), known: [$($name),+].join(", ") })
            }
        }
    };
}

named_values!(Engine { Network = "network", Rounds = "rounds", Direct = "direct", Lanes = "lanes", Worlds = "worlds" });
named_values!(Search { Fork = "fork", Backtrack = "backtrack", None = "none", Worlds = "worlds" });
named_values!(Branch { Group = "group", Cell = "cell", FirstCell = "first-cell" });
