//! Cuts a replay into scenes: one for each tick, and a pause wherever something new happens.

use std::collections::BTreeSet;
use std::time::Duration;

use sudonet_grid::{CandidateId, Reason, Rule, Rung};
use sudonet_trace::{Fact, ProblemReplay};

use super::captions::{self, Caption};

const BUSY_TICK: Duration = Duration::from_millis(210);
/// A tick that decides no candidate.
const IDLE_TICK: Duration = Duration::from_millis(70);
const GLANCE: Duration = Duration::from_millis(1800);
const READING: Duration = Duration::from_millis(3200);

/// However long the run, its ticks take no longer than this in all, and nor do its pauses.
pub(super) const BUDGET: Duration = Duration::from_secs(20);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Opening,
    Clues,
    Tick,
    Stall,
    /// The first use of a rule beyond singles.
    Deduction(Rule),
    /// The first guess.
    Guess,
    Verdict,
}

/// The network once a tick is over, and what to say about it.
#[derive(Clone, Debug)]
pub(super) struct Scene {
    pub(super) kind: Kind,
    pub(super) tick: u32,
    pub(super) caption: Caption,
    /// The candidates that the caption is about.
    pub(super) spotlight: Vec<CandidateId>,
    /// How long it shows at speed 1.
    pub(super) hold: Duration,
}

impl Scene {
    /// What to draw as happening. In a quiet network nothing is.
    pub(super) fn news<'a>(&self, replay: &'a ProblemReplay) -> &'a [Fact] {
        match self.kind {
            Kind::Opening | Kind::Stall | Kind::Verdict => &[],
            _ => facts_of(replay, self.tick),
        }
    }
}

/// The scenes in order, from the opening to the verdict.
pub(super) fn scenes(replay: &ProblemReplay) -> Vec<Scene> {
    let mut story = Story { replay, scenes: Vec::new(), running: captions::singles(replay), latest_rule: None };
    let last_tick = replay.ticks.len() as u32;
    story.pause(Kind::Opening, 0, captions::opening(replay), Vec::new());
    (1..=last_tick).for_each(|tick| story.tell(tick));
    story.pause(Kind::Verdict, last_tick, captions::verdict(replay), replay.witnesses());
    let (ticks, pauses) = story.scenes.iter_mut().partition(|scene| scene.kind == Kind::Tick);
    [ticks, pauses].into_iter().for_each(fit_budget);
    story.scenes
}

struct Story<'a> {
    replay: &'a ProblemReplay,
    scenes: Vec<Scene>,
    /// The caption of ordinary ticks, which pass too quickly for one each.
    running: Caption,
    /// The rule beyond singles that has ruled something out since the last placement.
    latest_rule: Option<Rule>,
}

impl Story<'_> {
    fn tell(&mut self, tick: u32) {
        let (replay, facts) = (self.replay, facts_of(self.replay, tick));
        let (phase, guess) = (replay.ticks[tick as usize - 1].phase, facts.iter().find(|fact| fact.guess));
        if (phase.is_some() || guess.is_some()) && !self.has_shown(Kind::Stall) {
            self.pause(Kind::Stall, tick - 1, captions::stall(replay, tick - 1), Vec::new());
        }
        self.follow(phase, guess, facts);
        let novelty = deductions(facts).find(|&(rule, _)| !self.has_shown(Kind::Deduction(rule)));
        if let Some(guess) = guess.filter(|_| !self.has_shown(Kind::Guess)) {
            self.pause(Kind::Guess, tick, self.running.clone(), vec![guess.candidate]);
        } else if let Some((rule, fact)) = novelty {
            let caption = captions::deduction(replay, rule, fact);
            self.pause(Kind::Deduction(rule), tick, caption, pattern(replay, fact));
        } else if facts.iter().any(|fact| fact.reason == Reason::Clue) && !self.has_shown(Kind::Clues) {
            self.pause(Kind::Clues, tick, captions::clues(replay), Vec::new());
        } else {
            let (caption, hold) = (self.running.clone(), if facts.is_empty() { IDLE_TICK } else { BUSY_TICK });
            self.scenes.push(Scene { kind: Kind::Tick, tick, caption, spotlight: Vec::new(), hold });
        }
    }

    /// Keeps the running caption true.
    fn follow(&mut self, phase: Option<Rung>, guess: Option<&Fact>, facts: &[Fact]) {
        if let Some(guess) = guess {
            (self.running, self.latest_rule) = (captions::guess(self.replay, guess), None);
        } else if let Some(phase) = phase {
            self.running = captions::conferring(phase);
        } else if facts.iter().any(|fact| fact.truth)
            && let Some(rule) = self.latest_rule.take()
        {
            self.running = captions::dominoes_again(rule);
        }
        self.latest_rule = deductions(facts).map(|(rule, _)| rule).max().or(self.latest_rule);
    }

    fn pause(&mut self, kind: Kind, tick: u32, caption: Caption, spotlight: Vec<CandidateId>) {
        let hold = match kind {
            Kind::Clues | Kind::Stall => GLANCE,
            // It stays on the screen afterwards.
            Kind::Verdict => BUSY_TICK,
            _ => READING,
        };
        self.scenes.push(Scene { kind, tick, caption, spotlight, hold });
    }

    fn has_shown(&self, kind: Kind) -> bool {
        self.scenes.iter().any(|scene| scene.kind == kind)
    }
}

fn facts_of(replay: &ProblemReplay, tick: u32) -> &[Fact] {
    let before = replay.facts.partition_point(|fact| fact.tick < tick);
    let rest = &replay.facts[before..];
    &rest[..rest.partition_point(|fact| fact.tick == tick)]
}

/// The facts that took more than singles.
fn deductions(facts: &[Fact]) -> impl Iterator<Item = (Rule, &Fact)> {
    facts.iter().filter_map(|fact| match fact.reason {
        Reason::Rule(rule) if rule.rung() > Rung::Singles => Some((rule, fact)),
        _ => None,
    })
}

/// The candidates that are confined, or that a chain runs through.
fn pattern(replay: &ProblemReplay, fact: &Fact) -> Vec<CandidateId> {
    if !fact.chain.is_empty() {
        return fact
            .chain
            .iter()
            .filter(|link| link.truth)
            .map(|link| link.candidate)
            .chain([fact.candidate])
            .collect();
    }
    let (cover, marks) = (replay.problem.cover(), replay.marks_at(fact.tick - 1));
    let [bases, hosts] = [&fact.bases, &fact.hosts]
        .map(|groups| groups.iter().flat_map(|&group| cover.members(group)).copied().collect::<BTreeSet<_>>());
    bases.intersection(&hosts).copied().filter(|&candidate| marks.is_live(candidate)).collect()
}

fn fit_budget(scenes: Vec<&mut Scene>) {
    let wanted: Duration = scenes.iter().map(|scene| scene.hold).sum();
    if wanted > BUDGET {
        scenes.into_iter().for_each(|scene| scene.hold = scene.hold.mul_f64(BUDGET.div_duration_f64(wanted)));
    }
}
