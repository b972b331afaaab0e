//! Gathers a replay's facts into steps, and notes what each step rests on.

use std::collections::{BTreeSet, HashMap};

use sudonet_grid::{CandidateId, Cover, GroupId, Reason, Rule};

use crate::replay::{Fact, Replay};

/// Every step of a replay, before any is pruned or worded.
#[derive(Default)]
pub(super) struct Draft<'a> {
    pub(super) steps: Vec<DraftStep<'a>>,
    /// The step or the clue that decided each candidate; both, for one that got both values.
    sources: HashMap<CandidateId, Grounds>,
    /// The step of each pattern, by its bases and hosts.
    patterns: HashMap<[&'a [GroupId]; 2], usize>,
}

/// The facts that a player takes as one step.
pub(super) struct DraftStep<'a> {
    /// The first of them, which gives the step its words.
    pub(super) fact: &'a Fact,
    pub(super) removed: Vec<CandidateId>,
    pub(super) grounds: Grounds,
}

/// What something rests on.
#[derive(Default)]
pub(super) struct Grounds {
    /// The clues and pencil marks, as their candidates.
    pub(super) given: BTreeSet<CandidateId>,
    /// Positions among the steps.
    pub(super) steps: BTreeSet<usize>,
}

impl<'a> Draft<'a> {
    pub(super) fn of(replay: &'a Replay) -> Self {
        let mut draft = Self::default();
        for fact in &replay.facts {
            let source = match draft.placement_that_excludes(fact, replay.problem.cover()) {
                Some(position) => Grounds::step(position),
                None => draft.add(fact),
            };
            draft
                .sources
                .entry(fact.candidate)
                .or_default()
                .extend(&source);
        }
        draft
    }

    /// A nested net's verdict can reach a candidate just before the exclusion from an earlier
    /// placement does. That placement's step already tells the removal, and far more simply.
    fn placement_that_excludes(&self, fact: &Fact, cover: &Cover) -> Option<usize> {
        if fact.reason != Reason::Rule(Rule::NestedNets) {
            return None;
        }
        let groups = cover.groups_of(fact.candidate);
        let is_rival = |placed: CandidateId| {
            placed != fact.candidate
                && cover
                    .groups_of(placed)
                    .iter()
                    .any(|group| groups.contains(group))
        };
        self.steps
            .iter()
            .position(|step| step.placed().is_some_and(is_rival))
    }

    /// Returns what a later step must cite in order to use this fact.
    fn add(&mut self, fact: &'a Fact) -> Grounds {
        let mut grounds = self.grounds_of(&fact.premises);
        match fact.reason {
            // A trace does not keep a nested net's proof, so all that came before it may be needed.
            Reason::Rule(Rule::NestedNets) => grounds.steps.extend(0..self.steps.len()),
            Reason::Rule(_) | Reason::Custom => {}
            // A guess is made within the branch of the one before it.
            Reason::Clue if fact.guess => {
                if let Some(previous) = self.steps.iter().rposition(|step| step.fact.guess) {
                    grounds.steps.insert(previous);
                }
            }
            Reason::Clue => return Grounds::given(fact.candidate),
            // An exclusion is part of the placement that it follows from.
            _ => return grounds,
        }
        let position = match self.step_to_join(fact) {
            Some(position) => position,
            None => {
                self.steps.push(DraftStep {
                    fact,
                    removed: Vec::new(),
                    grounds,
                });
                self.steps.len() - 1
            }
        };
        if !fact.hosts.is_empty() {
            self.patterns.insert([&fact.bases, &fact.hosts], position);
        }
        if !fact.truth {
            self.steps[position].removed.push(fact.candidate);
        }
        Grounds::step(position)
    }

    /// Each removal is a message of its own, but a player sees a pattern as one step. So too with
    /// all that a custom group rules out on the same premises.
    fn step_to_join(&self, fact: &'a Fact) -> Option<usize> {
        if fact.reason == Reason::Custom && !fact.truth {
            return self.steps.iter().rposition(|step| {
                !step.fact.truth
                    && step.fact.bases == fact.bases
                    && step.fact.hosts == fact.hosts
                    && step.fact.premises == fact.premises
            });
        }
        self.patterns
            .get(&[&fact.bases[..], &fact.hosts[..]])
            .copied()
    }

    /// The clues and the steps that decided these candidates.
    pub(super) fn grounds_of(&self, candidates: &[CandidateId]) -> Grounds {
        let mut grounds = Grounds::default();
        for candidate in candidates {
            if let Some(source) = self.sources.get(candidate) {
                grounds.extend(source);
            }
        }
        grounds
    }

    /// Keeps the `needed` steps and those that they rest on. It numbers them afresh, in their own
    /// grounds and in those of the conclusion.
    pub(super) fn prune(
        self,
        mut needed: BTreeSet<usize>,
        conclusion: &mut Grounds,
    ) -> Vec<DraftStep<'a>> {
        for (position, step) in self.steps.iter().enumerate().rev() {
            if needed.contains(&position) {
                needed.extend(&step.grounds.steps);
            }
        }
        let old_positions = Vec::from_iter(needed.iter().copied());
        let mut kept = Vec::new();
        for (position, mut step) in self.steps.into_iter().enumerate() {
            if needed.contains(&position) {
                step.grounds.renumber(&old_positions);
                kept.push(step);
            }
        }
        conclusion.renumber(&old_positions);
        kept
    }
}

impl DraftStep<'_> {
    /// `None` for a guess, and for what a custom group decides.
    pub(super) fn rule(&self) -> Option<Rule> {
        match self.fact.reason {
            Reason::Rule(rule) => Some(rule),
            _ => None,
        }
    }

    pub(super) fn placed(&self) -> Option<CandidateId> {
        self.fact.truth.then_some(self.fact.candidate)
    }
}

impl Grounds {
    fn given(candidate: CandidateId) -> Self {
        Self {
            given: BTreeSet::from([candidate]),
            steps: BTreeSet::new(),
        }
    }

    fn step(position: usize) -> Self {
        Self {
            given: BTreeSet::new(),
            steps: BTreeSet::from([position]),
        }
    }

    fn extend(&mut self, more: &Self) {
        self.given.extend(&more.given);
        self.steps.extend(&more.steps);
    }

    /// `old_positions` are those of the steps that are kept, in order.
    fn renumber(&mut self, old_positions: &[usize]) {
        let new_position = |&old: &usize| old_positions.partition_point(|&kept| kept < old);
        self.steps = self.steps.iter().map(new_position).collect();
    }
}
