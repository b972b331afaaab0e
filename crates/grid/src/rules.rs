//! The rules by name, sets of them, and their order of difficulty.

use std::fmt;
use std::str::FromStr;

use strum::VariantArray;

use crate::text::capitalised;

/// One way to deduce, ordered from easiest to hardest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[derive(strum::Display, strum::EnumString, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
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
    /// Supposing a candidate true and running singles and nets leaves a group empty. It is so
    /// slow that it runs only when asked for by name: `all` leaves it out.
    NestedNets,
}

/// A level of difficulty. Each includes the rules of those below.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[derive(strum::Display, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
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
    /// Nested nets. They have a phase of their own, but no puzzle is rated so: one that needs
    /// them is rated [`Rung::Search`].
    NestedNets,
    /// Guessing, for a puzzle that [`Rules::ALL`] cannot finish.
    Search,
}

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
    pub(crate) const COUNT: usize = Self::VARIANTS.len();

    /// Its name on the command line and in traces.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// What players call a step by it, such as `Hidden pair`.
    pub fn title(self) -> String {
        match self {
            Self::Locked => "Locked candidates".to_owned(),
            Self::XWing => "X-wing".to_owned(),
            Self::Chains => "Chain".to_owned(),
            Self::Nets => "Forcing net".to_owned(),
            Self::NestedNets => "Nested net".to_owned(),
            other => capitalised(&other.name().replace('-', " ")),
        }
    }

    /// The lowest rung that has it.
    pub fn rung(self) -> Rung {
        match self {
            Self::NakedSingle | Self::HiddenSingle => Rung::Singles,
            Self::Locked => Rung::Locked,
            Self::NakedPair | Self::HiddenPair => Rung::Pairs,
            Self::NakedTriple | Self::HiddenTriple => Rung::Triples,
            Self::NakedQuad | Self::HiddenQuad => Rung::QuadsFish,
            Self::XWing | Self::Swordfish | Self::Jellyfish => Rung::QuadsFish,
            Self::Chains => Rung::Chains,
            Self::Nets => Rung::Nets,
            Self::NestedNets => Rung::NestedNets,
        }
    }

    /// The same pattern with one group fewer, such as a pair for a triple.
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
    /// Every rung that a puzzle can be rated, lowest first.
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

    /// Its name in ratings and traces.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The rules of this rung and all below. For [`Rung::Search`] they are [`Rules::ALL`].
    pub fn rules(self) -> Rules {
        if self == Self::Search {
            return Rules::ALL;
        }
        Rules::EVERY
            .iter()
            .filter(|rule| rule.rung() <= self)
            .collect()
    }
}

/// A set of rules. A rule brings its smaller sizes with it, so triples include pairs.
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
    /// Every rule, nested nets too.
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
        Rule::VARIANTS
            .iter()
            .copied()
            .filter(move |&rule| self.contains(rule))
    }

    /// The rules that one name stands for, without implied singles.
    pub fn named(name: &str) -> Result<Self, UnknownRule> {
        for (known, rules) in Self::names() {
            if known.eq_ignore_ascii_case(name.trim()) {
                return Ok(rules);
            }
        }
        Err(UnknownRule(name.to_owned()))
    }

    /// Every name, with its rules. A name comes before those that it includes.
    fn names() -> impl Iterator<Item = (&'static str, Self)> {
        let hardest_first = Rule::VARIANTS.iter().rev();
        let single_rules = hardest_first.map(|&rule| (rule.name(), Self::NONE.with(rule)));
        BUNDLES.into_iter().chain(single_rules)
    }
}

impl FromIterator<Rule> for Rules {
    fn from_iter<I: IntoIterator<Item = Rule>>(rules: I) -> Self {
        rules.into_iter().fold(Self::NONE, Self::with)
    }
}

/// A name that is neither a rule's nor a list's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "no rule is called {0:?}; the rules are {rules}, and the lists are {lists}",
    rules = Rules::EVERY.iter().map(Rule::name).collect::<Vec<_>>().join(", "),
    lists = BUNDLES.map(|(name, _)| name).join(", ")
)]
pub struct UnknownRule(String);

impl FromStr for Rules {
    type Err = UnknownRule;

    fn from_str(list: &str) -> Result<Self, UnknownRule> {
        // Users may paste a rating in, and this is the only one that no rule or list is named
        // after.
        let list = list.replace(Rung::QuadsFish.name(), "quads,fish");
        let mut rules = Self::NONE;
        let mut chooses_singles = false;
        for name in list.split(',') {
            let named = Self::named(name)?;
            // This also holds for `none`, which is how a list says that it wants no singles.
            chooses_singles |= Self::SINGLES.includes(named);
            rules = rules.union(named);
        }
        if !chooses_singles {
            rules = rules.union(Self::SINGLES);
        }
        Ok(rules)
    }
}

impl fmt::Display for Rules {
    /// Writes a short list that parses back to the same set.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Each name is kept with its hardest rule, by which the list is sorted.
        let mut chosen = Vec::new();
        let mut covered = Self::NONE;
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
        let names: Vec<&str> = chosen.iter().map(|&(_, name)| name).collect();
        f.pad(&names.join(","))
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rules({self})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rules_come_in_the_order_of_their_rungs() {
        assert!(Rules::EVERY.iter().is_sorted_by_key(Rule::rung));
    }

    #[test]
    fn rungs_rise_with_the_rules_and_search_is_last() {
        let rungs: Vec<Rung> = Rules::EVERY.iter().map(Rule::rung).collect();
        assert!(rungs.is_sorted());
        assert!(rungs.iter().all(|&rung| rung < Rung::Search));
        assert_eq!(Rung::Search.rules(), Rules::ALL);
    }

    #[test]
    fn names_are_those_of_the_command_line() {
        assert_eq!(format!("{:8}|", Rule::XWing), "x-wing  |");
        assert_eq!(Rung::QuadsFish.name(), "quads-fish");
        assert_eq!("nested-nets".parse(), Ok(Rung::NestedNets));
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
        let error = "pears".parse::<Rules>().unwrap_err().to_string();
        assert!(error.contains("\"pears\"; the rules are naked-single"));
    }

    #[test]
    fn every_set_reads_back() {
        for chosen in 0..1 << Rule::COUNT {
            let rules: Rules = Rules(chosen).iter().collect();
            assert_eq!(rules.to_string().parse(), Ok(rules));
        }
    }
}
