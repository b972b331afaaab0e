//! What players call a step.

use sudonet_grid::Rule;

/// A step's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is the technique of that name")]
pub enum Technique {
    /// A single, locked candidates, a subset or a fish, which go by their rule's name.
    #[strum(transparent)]
    Rule(Rule),
    /// What a constraint, such as a cage, rules out by itself. The step has that constraint's
    /// title.
    Constraint,
    /// A constraint needs one of a few candidates, so whatever rules them all out is false.
    RequiredDigit,
    /// What a group of an embedder's own kind decides.
    Custom,
    Skyscraper,
    TwoStringKite,
    TurbotFish,
    EmptyRectangle,
    FinnedXWing,
    XyWing,
    XyzWing,
    WWing,
    XChain,
    XyChain,
    RemotePair,
    Aic,
    ForcingNet,
    NestedNet,
    Guess,
}

impl Technique {
    /// The most general technique that a rule of the network stands for.
    pub fn for_rule(rule: Rule) -> Self {
        match rule {
            Rule::Chains => Self::Aic,
            Rule::Nets => Self::ForcingNet,
            Rule::NestedNets => Self::NestedNet,
            _ => Self::Rule(rule),
        }
    }

    /// Its name in JSON, such as `xy-wing`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Its name for people, such as `XY-wing`.
    pub fn title(self) -> String {
        let title = match self {
            Self::Rule(rule) => return rule.title(),
            Self::Constraint => "Constraint",
            Self::RequiredDigit => "Required digit",
            Self::Custom => "Custom rule",
            Self::Skyscraper => "Skyscraper",
            Self::TwoStringKite => "Two-string kite",
            Self::TurbotFish => "Turbot fish",
            Self::EmptyRectangle => "Empty rectangle",
            Self::FinnedXWing => "Finned X-wing",
            Self::XyWing => "XY-wing",
            Self::XyzWing => "XYZ-wing",
            Self::WWing => "W-wing",
            Self::XChain => "X-chain",
            Self::XyChain => "XY-chain",
            Self::RemotePair => "Remote pair",
            Self::Aic => "Alternating inference chain",
            Self::ForcingNet => "Forcing net",
            Self::NestedNet => "Nested net",
            Self::Guess => "Guess",
        };
        title.to_owned()
    }
}
