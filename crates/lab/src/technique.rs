//! The techniques that only a player's path tells apart, since one rule of the network covers many.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use sudonet_coach::{Level, Score};
use sudonet_grid::{Problem, Puzzle, Question, Rule, Rules, Rung};
use sudonet_runner::Options;
use sudonet_steps::Technique;

use crate::{Error, player_path};

/// Each of them, easiest first.
pub(crate) const ALL: [Technique; 15] = [
    Technique::Constraint,
    Technique::RequiredDigit,
    Technique::Skyscraper,
    Technique::TwoStringKite,
    Technique::TurbotFish,
    Technique::EmptyRectangle,
    Technique::FinnedXWing,
    Technique::XyWing,
    Technique::XyzWing,
    Technique::WWing,
    Technique::XChain,
    Technique::XyChain,
    Technique::RemotePair,
    Technique::Aic,
    Technique::ForcingNet,
];

/// Whether a score is below, among or above those that the technique gives.
pub(crate) fn compare(score: Score, technique: Technique, has_constraints: bool) -> Ordering {
    match Score::range_of(technique, has_constraints) {
        Some(scores) if score < *scores.start() => Ordering::Less,
        Some(scores) if score > *scores.end() => Ordering::Greater,
        _ => Ordering::Equal,
    }
}

/// Whether it is a step of a constraint, such as a cage.
pub(crate) fn is_by_constraint(technique: Technique) -> bool {
    matches!(technique, Technique::Constraint | Technique::RequiredDigit)
}

/// The levels of the puzzles in which it is the hardest step.
pub(crate) fn levels(technique: Technique) -> RangeInclusive<Level> {
    match Score::range_of(technique, false) {
        Some(scores) => scores.start().level()..=scores.end().level(),
        None => Level::Hard..=Level::Hard,
    }
}

/// Rules that a player tries first, so that a puzzle which they finish does not need it.
pub(crate) fn easier_rules(technique: Technique) -> Rules {
    match technique {
        Technique::Constraint => Rules::NONE,
        Technique::RequiredDigit => Rules::SINGLES,
        Technique::ForcingNet => Rung::Chains.rules(),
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

/// Whether `explain` takes a step of this technique in a puzzle.
pub(crate) fn is_on_path(technique: Technique, puzzle: &Puzzle) -> Result<bool, Error> {
    let path = player_path(&Problem::from(puzzle), Question::Whole, &Options::default())?;
    Ok(path.steps.iter().any(|step| step.technique == technique))
}
