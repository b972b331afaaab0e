//! The rules by name, sets of them, and their order of difficulty.

use std::fmt;
use std::str::FromStr;

use crate::Pattern;

/// One way to deduce, ordered from easiest to hardest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Rule {
    /// A cell has one live candidate.
    NakedSingle,
    /// A digit has one live candidate in a row, column or box.
    HiddenSingle,
    /// A digit's places in a box lie in one line, or the reverse.
    Locked,
    /// Two cells of a row, column or box hold two digits.
    NakedPair,
    /// Two digits of a row, column or box fit in two cells.
    HiddenPair,
    /// Three cells hold three digits.
    NakedTriple,
    /// Three digits fit in three cells.
    HiddenTriple,
    /// Two rows of a digit fit in two columns, or the reverse.
    XWing,
    /// Three rows fit in three columns, or the reverse.
    Swordfish,
    /// Four cells hold four digits.
    NakedQuad,
    /// Four digits fit in four cells.
    HiddenQuad,
    /// Four rows fit in four columns, or the reverse.
    Jellyfish,
    /// Supposing a candidate true makes it false, by way of groups with two live candidates.
    Chains,
    /// Supposing a candidate true and running singles leaves a group empty.
    Nets,
    /// Supposing a candidate true and running singles and nets leaves a group empty. No list includes it.
    NestedNets,
}

/// A level of difficulty. Each includes the rules of those below.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Rung {
    /// Naked and hidden singles.
    Singles,
    /// Locked candidates.
    Locked,
    /// Naked and hidden pairs.
    Pairs,
    /// Naked and hidden triples.
    Triples,
    /// Quads and fish.
    QuadsFish,
    /// Chains.
    Chains,
    /// Forcing nets.
    Nets,
    /// No list of rules is enough.
    Search,
    /// The turn of nested nets among a run's phases. It is no rating, and not in [`Rung::ALL`].
    NestedNets,
}

/// Each rule's name and rung, in the order of [`Rule`].
const RULES: [(Rule, &str, Rung); 15] = [
    (Rule::NakedSingle, "naked-single", Rung::Singles),
    (Rule::HiddenSingle, "hidden-single", Rung::Singles),
    (Rule::Locked, "locked", Rung::Locked),
    (Rule::NakedPair, "naked-pair", Rung::Pairs),
    (Rule::HiddenPair, "hidden-pair", Rung::Pairs),
    (Rule::NakedTriple, "naked-triple", Rung::Triples),
    (Rule::HiddenTriple, "hidden-triple", Rung::Triples),
    (Rule::XWing, "x-wing", Rung::QuadsFish),
    (Rule::Swordfish, "swordfish", Rung::QuadsFish),
    (Rule::NakedQuad, "naked-quad", Rung::QuadsFish),
    (Rule::HiddenQuad, "hidden-quad", Rung::QuadsFish),
    (Rule::Jellyfish, "jellyfish", Rung::QuadsFish),
    (Rule::Chains, "chains", Rung::Chains),
    (Rule::Nets, "nets", Rung::Nets),
    (Rule::NestedNets, "nested-nets", Rung::NestedNets),
];

/// The names that stand for several rules.
const BUNDLES: [(&str, Rules); 7] = [
    ("all", Rules::ALL),
    ("singles", Rules::SINGLES),
    (
        "quads",
        Rules::NONE.with(Rule::NakedQuad).with(Rule::HiddenQuad),
    ),
    (
        "triples",
        Rules::NONE.with(Rule::NakedTriple).with(Rule::HiddenTriple),
    ),
    (
        "pairs",
        Rules::NONE.with(Rule::NakedPair).with(Rule::HiddenPair),
    ),
    ("fish", Rules::NONE.with(Rule::Jellyfish)),
    ("none", Rules::NONE),
];

impl Rule {
    pub(crate) const COUNT: usize = RULES.len();

    /// Its name on the command line and in traces.
    pub fn name(self) -> &'static str {
        RULES[self as usize].1
    }

    /// The lowest rung that has it.
    pub fn rung(self) -> Rung {
        RULES[self as usize].2
    }

    const fn next_smaller(self) -> Option<Self> {
        match self {
            Self::NakedTriple => Some(Self::NakedPair),
            Self::NakedQuad => Some(Self::NakedTriple),
            Self::HiddenTriple => Some(Self::HiddenPair),
            Self::HiddenQuad => Some(Self::HiddenTriple),
            Self::Swordfish => Some(Self::XWing),
            Self::Jellyfish => Some(Self::Swordfish),
            _ => None,
        }
    }
}

impl Rung {
    /// Every rung, lowest first.
    pub const ALL: &[Self] = &[
        Self::Singles,
        Self::Locked,
        Self::Pairs,
        Self::Triples,
        Self::QuadsFish,
        Self::Chains,
        Self::Nets,
        Self::Search,
    ];

    /// Its name in ratings.
    pub fn name(self) -> &'static str {
        [
            "singles",
            "locked",
            "pairs",
            "triples",
            "quads-fish",
            "chains",
            "nets",
            "search",
            "nested-nets",
        ][self as usize]
    }

    /// The rules of this rung and all below.
    pub fn rules(self) -> Rules {
        Rules::EVERY
            .iter()
            .filter(|rule| rule.rung() <= self)
            .collect()
    }
}

/// A set of rules. Each rule brings its smaller sizes with it.
///
/// It parses from a comma-separated list of names. The list implies `singles` unless it names
/// `naked-single`, `hidden-single` or `none`.
///
/// ```
/// use sudonet_grid::{Rule, Rules};
///
/// let rules: Rules = "locked,hidden-triple".parse()?;
/// assert!(rules.contains(Rule::HiddenPair) && rules.contains(Rule::NakedSingle));
/// # Ok::<(), sudonet_grid::UnknownRule>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rules(u32);

impl Rules {
    /// No rule.
    pub const NONE: Self = Self(0);
    /// Naked and hidden singles.
    pub const SINGLES: Self = Self::NONE.with(Rule::NakedSingle).with(Rule::HiddenSingle);
    /// Every rule but nested nets, which take far more time and memory.
    pub const ALL: Self = Self((1 << Rule::NestedNets as u32) - 1);
    pub(crate) const EVERY: Self = Self::ALL.with(Rule::NestedNets);

    /// These rules, and one more with its smaller sizes.
    #[must_use]
    pub const fn with(self, rule: Rule) -> Self {
        let more = Self(self.0 | 1 << rule as u32);
        match rule.next_smaller() {
            Some(smaller) => more.with(smaller),
            None => more,
        }
    }

    /// The rules of either set.
    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The rules of both sets.
    #[must_use]
    pub const fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// Whether a rule is in the set.
    #[inline]
    pub const fn contains(self, rule: Rule) -> bool {
        self.0 & 1 << rule as u32 != 0
    }

    /// Whether every rule of `other` is in the set.
    pub const fn includes(self, other: Self) -> bool {
        other.0 & !self.0 == 0
    }

    /// Its rules, easiest first.
    pub fn iter(self) -> impl Iterator<Item = Rule> + Clone {
        RULES
            .iter()
            .map(|&(rule, ..)| rule)
            .filter(move |&rule| self.contains(rule))
    }

    /// The pattern's rules that are in the set, each with its N, smallest first.
    #[doc(hidden)]
    pub fn sizes(self, pattern: Pattern) -> impl Iterator<Item = (usize, Rule)> {
        pattern
            .sizes()
            .iter()
            .copied()
            .filter(move |&(_, rule)| self.contains(rule))
    }

    /// The rules that one name stands for, without implied singles.
    pub fn named(name: &str) -> Result<Self, UnknownRule> {
        let found = Self::names().find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
        found
            .map(|(_, rules)| rules)
            .ok_or_else(|| UnknownRule(name.to_owned()))
    }

    fn names() -> impl Iterator<Item = (&'static str, Self)> {
        BUNDLES.into_iter().chain(
            RULES
                .iter()
                .rev()
                .map(|&(rule, name, _)| (name, Self::NONE.with(rule))),
        )
    }
}

impl FromIterator<Rule> for Rules {
    fn from_iter<I: IntoIterator<Item = Rule>>(rules: I) -> Self {
        rules.into_iter().fold(Self::NONE, Self::with)
    }
}

/// A name that is no rule's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "no rule is called {0:?}; the rules are {rules}, and the lists are {lists}",
    rules = RULES.map(|rule| rule.1).join(", "),
    lists = BUNDLES.map(|bundle| bundle.0).join(", ")
)]
pub struct UnknownRule(String);

impl FromStr for Rules {
    type Err = UnknownRule;

    fn from_str(list: &str) -> Result<Self, UnknownRule> {
        // A rating can be pasted in, and this is the one rung that no rule or list is named after.
        let list = list.replace(Rung::QuadsFish.name(), "quads,fish");
        let named = list
            .split(',')
            .map(Self::named)
            .collect::<Result<Vec<_>, _>>()?;
        let chooses_singles = named.iter().any(|&rules| Self::SINGLES.includes(rules));
        Ok(named.into_iter().fold(
            if chooses_singles {
                Self::NONE
            } else {
                Self::SINGLES
            },
            Self::union,
        ))
    }
}

impl fmt::Display for Rules {
    /// Writes a short list that parses back to the same set.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut chosen, mut covered) = (Vec::new(), Self::NONE);
        for (name, rules) in Self::names() {
            if self.includes(rules) && !covered.includes(rules) {
                chosen.push((rules.iter().last(), name));
                covered = covered.union(rules);
            }
        }
        if self.intersection(Self::SINGLES) == Self::NONE {
            chosen.push((None, "none"));
        }
        chosen.sort_unstable();
        f.pad(
            &chosen
                .iter()
                .map(|&(_, name)| name)
                .collect::<Vec<_>>()
                .join(","),
        )
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rules({self})")
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for Rung {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_follows_the_enum() {
        assert!(
            RULES
                .iter()
                .enumerate()
                .all(|(index, &(rule, ..))| rule as usize == index)
        );
    }

    #[test]
    fn lists_imply_singles_and_smaller_sizes() {
        for (list, shown) in [
            ("locked, Triples", "singles,locked,triples"),
            (
                "swordfish,naked-pair,hidden-pair",
                "singles,pairs,swordfish",
            ),
            ("naked-single,naked-pair", "naked-single,naked-pair"),
            ("none,locked", "none,locked"),
            ("none", "none"),
            ("nested-nets,all", "all,nested-nets"),
            ("locked,quads,fish,chains,nets", "all"),
        ] {
            assert_eq!(list.parse::<Rules>().unwrap().to_string(), shown);
        }
        assert!(
            "pears"
                .parse::<Rules>()
                .unwrap_err()
                .to_string()
                .contains("\"pears\"; the rules are naked-single")
        );
    }

    #[test]
    fn every_set_reads_back() {
        for chosen in 0..1 << Rule::COUNT {
            let rules: Rules = Rules(chosen).iter().collect();
            assert_eq!(rules.to_string().parse(), Ok(rules));
        }
    }
}
