//! Cuts a replay into scenes: one for each tick, and a pause wherever something new happens.

use std::collections::BTreeSet;
use std::time::Duration;

use sudonet_grid::{CandidateId, Contradiction, GroupId, Reason, Rule, Rung};
use sudonet_network::{Address, Fault};
use sudonet_trace::{Fact, ProblemReplay};

use super::captions::{self, Caption};
use super::run::Run;
use super::table::groups_at;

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
    /// The first message that this kind of fault hit.
    Fault(Fault),
    /// The first fact that comes of counting a message twice.
    Miscount,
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
    /// The groups that it is about.
    pub(super) groups: Vec<GroupId>,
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
pub(super) fn scenes(run: &Run) -> Vec<Scene> {
    let mut story = Story {
        run,
        scenes: Vec::new(),
        running: captions::singles(run),
        has_deduced: false,
    };
    let (replay, last_tick) = (&run.replay, run.replay.ticks.len() as u32);
    story.add(Kind::Opening, 0, captions::opening(run));
    (1..=last_tick).for_each(|tick| story.tell(tick));
    let verdict = story.add(Kind::Verdict, last_tick, captions::verdict(run));
    verdict.spotlight = replay.witnesses();
    verdict.groups = match replay.contradiction {
        Some(Contradiction::Overruled(candidate, _)) => run.cover().groups_of(candidate).to_vec(),
        other => other.and_then(Contradiction::group).into_iter().collect(),
    };
    let (ticks, pauses) = story
        .scenes
        .iter_mut()
        .partition(|scene| scene.kind == Kind::Tick);
    [ticks, pauses].into_iter().for_each(fit_budget);
    story.scenes
}

struct Story<'a> {
    run: &'a Run,
    scenes: Vec<Scene>,
    /// The caption of ordinary ticks, which pass too quickly for one each.
    running: Caption,
    /// Whether a rule beyond singles has ruled something out since the last placement.
    has_deduced: bool,
}

impl Story<'_> {
    fn tell(&mut self, tick: u32) {
        let (run, facts) = (self.run, facts_of(&self.run.replay, tick));
        let (phase, guess) = (
            run.replay.ticks[tick as usize - 1].phase,
            facts.iter().find(|fact| fact.guess),
        );
        if (phase.is_some() || guess.is_some()) && !self.has_shown(Kind::Stall) {
            self.add(Kind::Stall, tick - 1, captions::stall(run, tick - 1));
        }
        self.follow(phase, guess, facts);
        let before = self.scenes.len();
        if facts
            .iter()
            .any(|fact| fact.reason == Reason::Clue && !fact.guess)
            && !self.has_shown(Kind::Clues)
        {
            self.add(Kind::Clues, tick, captions::clues(run));
        }
        self.tell_faults(tick);
        let miscount = facts.iter().find(|fact| fact.counted_twice.is_some());
        let steps = guess
            .map(|fact| (Kind::Guess, fact))
            .into_iter()
            .chain(miscount.map(|fact| (Kind::Miscount, fact)));
        for (kind, fact) in
            steps.chain(deductions(facts).map(|(rule, fact)| (Kind::Deduction(rule), fact)))
        {
            if !self.has_shown(kind) {
                let scene = self.add(kind, tick, captions::step(run, fact, facts));
                scene.spotlight = pattern(&run.replay, fact);
                scene.groups = if fact.guess || !fact.chain.is_empty() {
                    run.cover().groups_of(fact.candidate).to_vec()
                } else {
                    [&fact.bases[..], &fact.hosts].concat()
                };
            }
        }
        if self.scenes.len() == before {
            self.add(Kind::Tick, tick, self.running.clone()).hold = if facts.is_empty() {
                IDLE_TICK
            } else {
                BUSY_TICK
            };
        }
    }

    fn tell_faults(&mut self, tick: u32) {
        let (run, faults) = (self.run, &self.run.replay.faults);
        for hit in faults[faults.partition_point(|hit| hit.tick < tick)..]
            .iter()
            .take_while(|hit| hit.tick == tick)
        {
            if !self.has_shown(Kind::Fault(hit.fault)) {
                let scene = self.add(Kind::Fault(hit.fault), tick, captions::fault(run, hit));
                scene.groups = groups_at(run, hit.to);
                scene
                    .spotlight
                    .extend(
                        [hit.from, hit.to]
                            .into_iter()
                            .filter_map(|actor| match actor {
                                Address::Candidate(candidate) => Some(candidate),
                                _ => None,
                            }),
                    );
            }
        }
    }

    /// Keeps the running caption true.
    fn follow(&mut self, phase: Option<Rung>, guess: Option<&Fact>, facts: &[Fact]) {
        if let Some(guess) = guess {
            (self.running, self.has_deduced) = (captions::step(self.run, guess, facts), false);
        } else if let Some(phase) = phase {
            self.running = captions::conferring(phase);
        } else if self.has_deduced && facts.iter().any(|fact| fact.truth) {
            (self.running, self.has_deduced) = (captions::dominoes_again(), false);
        }
        self.has_deduced |= deductions(facts).next().is_some();
    }

    fn add(&mut self, kind: Kind, tick: u32, caption: Caption) -> &mut Scene {
        let hold = match kind {
            Kind::Clues | Kind::Stall => GLANCE,
            // It stays on the screen afterwards.
            Kind::Verdict => BUSY_TICK,
            _ => READING,
        };
        let position = self.scenes.len();
        self.scenes.push(Scene {
            kind,
            tick,
            caption,
            spotlight: Vec::new(),
            groups: Vec::new(),
            hold,
        });
        &mut self.scenes[position]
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

/// The candidates that are confined, or that a chain runs through, or else the fact's own.
fn pattern(replay: &ProblemReplay, fact: &Fact) -> Vec<CandidateId> {
    if fact.hosts.is_empty() {
        return fact
            .chain
            .iter()
            .filter(|link| link.truth)
            .map(|link| link.candidate)
            .chain([fact.candidate])
            .collect();
    }
    let (cover, marks) = (replay.problem.cover(), replay.marks_at(fact.tick - 1));
    let [bases, hosts] = [&fact.bases, &fact.hosts].map(|groups| {
        groups
            .iter()
            .flat_map(|&group| cover.members(group))
            .copied()
            .collect::<BTreeSet<_>>()
    });
    bases
        .intersection(&hosts)
        .copied()
        .filter(|&candidate| marks.is_live(candidate))
        .collect()
}

fn fit_budget(scenes: Vec<&mut Scene>) {
    let wanted: Duration = scenes.iter().map(|scene| scene.hold).sum();
    if wanted > BUDGET {
        scenes
            .into_iter()
            .for_each(|scene| scene.hold = scene.hold.mul_f64(BUDGET.div_duration_f64(wanted)));
    }
}
