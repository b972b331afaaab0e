//! Cuts a run into scenes: one for each tick, and a pause wherever something new happens.

use std::collections::BTreeSet;
use std::time::Duration;

use sudonet_grid::{CandidateId, Contradiction, GroupId, Reason, Rule, Rung};
use sudonet_network::Address;
use sudonet_trace::Fact;

use crate::captions::{self, Caption};
use crate::run::Run;
use crate::scene::{Kind, Scene};

const BUSY_TICK: Duration = Duration::from_millis(210);
/// A tick that decides no candidate.
const IDLE_TICK: Duration = Duration::from_millis(70);
const GLANCE: Duration = Duration::from_millis(1800);
const READING: Duration = Duration::from_millis(3200);
/// Long enough to read a caption, and then to find its message on the screen.
const HOP: Duration = Duration::from_millis(4500);

/// However long the run, its ticks take no longer than this in all, and nor do its pauses.
/// The few hops of the followed clue are extra.
pub(crate) const BUDGET: Duration = Duration::from_secs(20);

/// The scenes in order, from the opening to the verdict.
pub(crate) fn scenes(run: &Run) -> Vec<Scene> {
    let mut story = Story {
        run,
        scenes: Vec::new(),
        paused_for: Vec::new(),
        running: captions::singles(run),
        has_deduced: false,
    };
    let last_tick = run.replay.ticks.len() as u32;
    story.add(Kind::Opening, 0, captions::opening(run));
    for tick in 1..=last_tick {
        story.tell(tick);
    }
    story.tell_verdict(last_tick);

    let mut scenes = story.scenes;
    fit_budget(&mut scenes, |kind| kind == Kind::Tick);
    fit_budget(&mut scenes, |kind| {
        !matches!(kind, Kind::Tick | Kind::Hop(_))
    });
    scenes
}

struct Story<'a> {
    run: &'a Run,
    scenes: Vec<Scene>,
    /// Each kind of pause is made only once.
    paused_for: Vec<Kind>,
    /// The caption of ordinary ticks, which pass too quickly for one each.
    running: Caption,
    /// Whether a rule beyond singles has ruled something out since the last placement.
    has_deduced: bool,
}

impl Story<'_> {
    fn tell(&mut self, tick: u32) {
        let run = self.run;
        let facts = run.facts_of(tick);
        let phase = run.replay.ticks[tick as usize - 1].phase;
        let guess = facts.iter().find(|fact| fact.guess);

        // The runner announces a phase, or guesses, only once the network has gone quiet.
        if (phase.is_some() || guess.is_some()) && self.is_new(Kind::Stall) {
            self.add(Kind::Stall, tick - 1, captions::stall(run, tick - 1));
        }
        self.update_running_caption(phase, guess, facts);

        let scenes_before = self.scenes.len();
        let is_clue = |fact: &Fact| fact.reason == Reason::Clue && !fact.guess;
        let starts_from_constraint = run
            .trail
            .first()
            .is_some_and(|hop| run.is_constraint(hop.from));
        if starts_from_constraint && self.is_new(Kind::Clues) {
            self.add(Kind::Clues, tick, captions::starts(run));
        } else if facts.iter().any(is_clue) && self.is_new(Kind::Clues) {
            self.add(Kind::Clues, tick, captions::clues(run));
        }
        self.tell_hop(tick);
        self.tell_faults(tick);
        if let Some(guess) = guess {
            self.tell_step(Kind::Guess, guess);
        }
        if let Some(miscount) = facts.iter().find(|fact| fact.counted_twice.is_some()) {
            self.tell_step(Kind::Miscount, miscount);
        }
        self.tell_sweep(tick);
        for fact in facts {
            if let Some(rule) = rule_beyond_singles(fact) {
                self.tell_step(Kind::Deduction(rule), fact);
            }
        }
        if self.scenes.len() == scenes_before {
            let scene = self.add(Kind::Tick, tick, self.running.clone());
            if facts.is_empty() {
                scene.hold = IDLE_TICK;
            }
        }
    }

    fn tell_hop(&mut self, tick: u32) {
        let run = self.run;
        let Some(position) = run.trail.iter().position(|hop| hop.tick == tick) else {
            return;
        };
        let hop = run.trail[position];
        let scene = self.add(Kind::Hop(hop), tick, captions::hop(run, position));
        scene.spotlight = vec![hop.candidate];
        scene.groups = match hop.from {
            Address::Group(sender) => vec![sender],
            _ => run.groups_at(hop.to),
        };
        if position + 1 == run.trail.len() {
            self.add(Kind::Dominoes, tick, captions::singles(run));
        }
    }

    /// It waits for the end of the trail, so as not to break into it.
    fn tell_sweep(&mut self, tick: u32) {
        let run = self.run;
        let mut trail = run.trail.iter();
        if trail.any(|hop| hop.tick >= tick || hop.reason == Reason::Constraint) {
            return;
        }
        let mut facts = run.facts_of(tick).iter();
        if let Some(fact) = facts.find(|fact| fact.constraint().is_some()) {
            self.tell_step(Kind::Sweep, fact);
        }
    }

    fn tell_faults(&mut self, tick: u32) {
        let run = self.run;
        let faults = &run.replay.faults;
        let start = faults.partition_point(|hit| hit.tick < tick);
        let end = faults.partition_point(|hit| hit.tick <= tick);
        for hit in &faults[start..end] {
            let kind = Kind::Fault(hit.fault);
            if !self.is_new(kind) {
                continue;
            }
            let scene = self.add(kind, tick, captions::fault(run, hit));
            scene.groups = run.groups_at(hit.to);
            for actor in [hit.from, hit.to] {
                if let Address::Candidate(candidate) = actor {
                    scene.spotlight.push(candidate);
                }
            }
        }
    }

    fn tell_step(&mut self, kind: Kind, fact: &Fact) {
        if !self.is_new(kind) {
            return;
        }
        let run = self.run;
        let scene = self.add(kind, fact.tick, captions::step(run, fact));
        scene.spotlight = pattern(run, fact);
        scene.groups = if fact.guess || !fact.chain.is_empty() {
            run.cover().groups_of(fact.candidate).to_vec()
        } else {
            [fact.bases.as_slice(), fact.hosts.as_slice()].concat()
        };
    }

    fn tell_verdict(&mut self, tick: u32) {
        let run = self.run;
        let scene = self.add(Kind::Verdict, tick, captions::verdict(run));
        scene.spotlight = run.replay.witnesses();
        match run.replay.contradiction {
            Some(Contradiction::Overruled(candidate, _)) => {
                scene.groups = run.cover().groups_of(candidate).to_vec();
            }
            Some(other) => scene.groups.extend(other.group()),
            None => {}
        }
    }

    fn update_running_caption(
        &mut self,
        phase: Option<Rung>,
        guess: Option<&Fact>,
        facts: &[Fact],
    ) {
        if let Some(guess) = guess {
            self.running = captions::step(self.run, guess);
            self.has_deduced = false;
        } else if let Some(phase) = phase {
            self.running = captions::conferring(phase);
        } else if self.has_deduced && facts.iter().any(|fact| fact.truth) {
            self.running = captions::dominoes_again();
            self.has_deduced = false;
        }
        if facts.iter().any(|fact| rule_beyond_singles(fact).is_some()) {
            self.has_deduced = true;
        }
    }

    fn add(&mut self, kind: Kind, tick: u32, caption: Caption) -> &mut Scene {
        let hold = match kind {
            Kind::Clues | Kind::Dominoes => GLANCE,
            Kind::Hop(_) => HOP,
            // The verdict stays on the screen afterwards.
            Kind::Tick | Kind::Verdict => BUSY_TICK,
            _ => READING,
        };
        if kind != Kind::Tick {
            self.paused_for.push(kind);
        }
        self.scenes.push_mut(Scene {
            kind,
            tick,
            caption,
            spotlight: Vec::new(),
            groups: Vec::new(),
            hold,
        })
    }

    fn is_new(&self, kind: Kind) -> bool {
        !self.paused_for.contains(&kind)
    }
}

fn rule_beyond_singles(fact: &Fact) -> Option<Rule> {
    match fact.reason {
        Reason::Rule(rule) if rule.rung() > Rung::Singles => Some(rule),
        _ => None,
    }
}

/// The candidates that are confined, or that a chain runs through, or else the fact's own.
fn pattern(run: &Run, fact: &Fact) -> Vec<CandidateId> {
    if fact.hosts.is_empty() {
        let supposed = fact.chain.iter().filter(|link| link.truth);
        let mut pattern: Vec<CandidateId> = supposed.map(|link| link.candidate).collect();
        pattern.push(fact.candidate);
        return pattern;
    }
    let marks = run.replay.marks_at(fact.tick - 1);
    let in_bases = members_of(run, &fact.bases);
    let in_hosts = members_of(run, &fact.hosts);
    let in_both = in_bases.intersection(&in_hosts).copied();
    in_both.filter(|&member| marks.is_live(member)).collect()
}

fn members_of(run: &Run, groups: &[GroupId]) -> BTreeSet<CandidateId> {
    let members = groups.iter().flat_map(|&group| run.cover().members(group));
    members.copied().collect()
}

/// Hurries the scenes of some kinds, if together they would take longer than the budget.
fn fit_budget(scenes: &mut [Scene], is_counted: fn(Kind) -> bool) {
    let counted = scenes.iter().filter(|scene| is_counted(scene.kind));
    let wanted: Duration = counted.map(|scene| scene.hold).sum();
    if wanted <= BUDGET {
        return;
    }
    let share = BUDGET.div_duration_f64(wanted);
    for scene in scenes {
        if is_counted(scene.kind) {
            scene.hold = scene.hold.mul_f64(share);
        }
    }
}
