//! The techniques that only a player's path tells apart, since one rule of the network covers many.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use sudonet_coach::{Level, Score};
use sudonet_grid::{Problem, Puzzle, Question, Rule, Rules, Rung};
use sudonet_runner::Options;
use sudonet_steps::Technique;

use crate::{Error, player_path};

/// The most that a constraint's own step costs, in tenths.
const DEAREST_CONSTRAINT: u8 = 45;

/// Each of them, with the scores in tenths that a puzzle can have if that is its hardest step.
const COSTS: &[(Technique, RangeInclusive<u8>)] = &[
    (Technique::Constraint, 13..=DEAREST_CONSTRAINT),
    (Technique::RequiredDigit, 35..=35),
    (Technique::Skyscraper, 40..=40),
    (Technique::TwoStringKite, 41..=41),
    (Technique::TurbotFish, 42..=42),
    (Technique::EmptyRectangle, 42..=42),
    (Technique::FinnedXWing, 42..=42),
    (Technique::XyWing, 43..=43),
    (Technique::XyzWing, 44..=44),
    (Technique::WWing, 46..=46),
    (Technique::XChain, 65..=67),
    (Technique::XyChain, 66..=71),
    (Technique::RemotePair, 66..=71),
    (Technique::Aic, 70..=79),
    (Technique::ForcingNet, 68..=99),
];

/// Each of them, easiest first.
pub(crate) fn all() -> impl Iterator<Item = Technique> {
    COSTS.iter().map(|&(technique, _)| technique)
}

/// Whether a score is below, among or above those that the technique gives.
pub(crate) fn compare(score: Score, technique: Technique, has_constraints: bool) -> Ordering {
    let Some(costs) = costs(technique) else {
        return Ordering::Equal;
    };
    let mut most = *costs.end();
    if has_constraints {
        // A player uses up every constraint before any chain, even one that costs less.
        most = most.max(DEAREST_CONSTRAINT);
    }
    let tenths = (score.value() * 10.0).round() as u8;
    tenths.cmp(&tenths.clamp(*costs.start(), most))
}

fn costs(technique: Technique) -> Option<&'static RangeInclusive<u8>> {
    let found = COSTS.iter().find(|(known, _)| *known == technique);
    found.map(|(_, costs)| costs)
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
        Technique::XChain | Technique::XyChain | Technique::RemotePair | Technique::Aic => {
            Level::Diabolical..=Level::Diabolical
        }
        _ => Level::Hard..=Level::Hard,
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
