//! The techniques that only a player's path tells apart, since one rule of the network covers many.

use std::ops::RangeInclusive;

use sudonet_coach::Level;
use sudonet_grid::{Problem, Puzzle, Question, Rule, Rules, Rung};
use sudonet_runner::Options;
use sudonet_steps::Technique;

use crate::{Error, player_path};

/// Easiest first. Those in one tier cost about the same.
const TIERS: &[&[Technique]] = &[
    &[Technique::Constraint],
    &[Technique::RequiredDigit],
    &[Technique::Skyscraper, Technique::TwoStringKite],
    &[
        Technique::TurbotFish,
        Technique::EmptyRectangle,
        Technique::FinnedXWing,
    ],
    &[Technique::XyWing],
    &[Technique::XyzWing],
    &[Technique::WWing],
    &[Technique::XChain],
    &[Technique::XyChain, Technique::RemotePair],
    &[Technique::Aic],
    &[Technique::ForcingNet],
];

/// Each of them, easiest first.
pub(crate) fn all() -> impl Iterator<Item = Technique> {
    TIERS.iter().copied().flatten().copied()
}

/// Whether one is in a later tier than the other. A technique in no tier is never harder.
pub(crate) fn is_harder(one: Technique, other: Technique) -> bool {
    let tier = |technique| TIERS.iter().position(|tier| tier.contains(&technique));
    tier(one) > tier(other)
}

/// Whether it is a step of a constraint, such as a cage.
pub(crate) fn is_by_constraint(technique: Technique) -> bool {
    matches!(technique, Technique::Constraint | Technique::RequiredDigit)
}

/// The levels of the puzzles in which it is the hardest step.
pub(crate) fn levels(technique: Technique) -> RangeInclusive<Level> {
    match technique {
        Technique::Constraint => Level::Easy..=Level::Hard,
        Technique::ForcingNet => Level::Diabolical..=Level::Extreme,
        _ if is_harder(technique, Technique::WWing) => Level::Diabolical..=Level::Diabolical,
        _ => Level::Hard..=Level::Hard,
    }
}

/// Rules that a player tries first, so that a puzzle which they finish does not need it.
pub(crate) fn easier_rules(technique: Technique) -> Rules {
    match technique {
        Technique::Constraint => Rules::NONE,
        Technique::RequiredDigit => Rules::SINGLES,
        _ => Rung::Triples.rules().with(Rule::XWing),
    }
}

/// The rung of the network that can take its steps.
pub(crate) fn rung(technique: Technique) -> Rung {
    match technique {
        Technique::Constraint => Rung::Singles,
        // Each of these passes through a group with more than two live candidates.
        Technique::RequiredDigit
        | Technique::EmptyRectangle
        | Technique::FinnedXWing
        | Technique::XyzWing
        | Technique::ForcingNet => Rung::Nets,
        _ => Rung::Chains,
    }
}

/// The technique of each step that `explain` gives for a puzzle.
pub(crate) fn on_path(puzzle: &Puzzle) -> Result<Vec<Technique>, Error> {
    let path = player_path(&Problem::from(puzzle), Question::Whole, &Options::default())?;
    Ok(path.steps.iter().map(|step| step.technique).collect())
}
