//! Gathers a replay's facts into steps, and notes what each step rests on.

use std::collections::{BTreeSet, HashMap};

use sudonet_grid::{CandidateId, Cover, GroupId, Problem, Reason, Rule};

use crate::replay::{Fact, Paths, Replay};

/// Every step of a replay, before any is pruned or worded.
#[derive(Default)]
pub(super) struct Draft<'a> {
    pub(super) steps: Vec<DraftStep<'a>>,
    /// The step or the clue that decided each candidate; both, for one that got both values.
    sources: HashMap<CandidateId, Grounds>,
    /// The step of each pattern, by its bases and hosts.
    patterns: HashMap<[&'a [GroupId]; 2], usize>,
    /// For a candidate, the first step whose constraint and premises leave it on no path.
    swept_by: HashMap<CandidateId, usize>,
}

/// The facts that a player takes as one step.
pub(super) struct DraftStep<'a> {
    /// The first of them, which gives the step its words.
    pub(super) fact: &'a Fact,
    pub(super) removed: Vec<CandidateId>,
    /// The premises of all its facts, if it is a constraint's. Otherwise those of the first.
    pub(super) premises: Vec<CandidateId>,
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
        let cover = replay.problem.cover();
        let mut draft = Self::default();
        for fact in &replay.facts {
            let source = match draft.placement_that_excludes(fact, &replay.problem) {
                Some(grounds) => grounds,
                None => draft.add(fact, cover),
            };
            draft
                .sources
                .entry(fact.candidate)
                .or_default()
                .extend(&source);
        }
        draft
    }

    /// The verdict of a nested net or a constraint can reach a candidate just before the exclusion
    /// from a clue or an earlier placement does. That already tells the removal, and more simply.
    fn placement_that_excludes(&self, fact: &Fact, problem: &Problem) -> Option<Grounds> {
        if fact.reason != Reason::Rule(Rule::NestedNets) && fact.constraint().is_none() {
            return None;
        }
        let rivals: Vec<CandidateId> = problem.cover().rivals_of(fact.candidate).collect();
        let is_clue = |&&rival: &&CandidateId| problem.seeds().belief(rival) == Some(true);
        if let Some(&clue) = rivals.iter().find(is_clue) {
            return Some(Grounds::given(clue));
        }
        let is_rival = |placed| rivals.contains(&placed);
        let mut steps = self.steps.iter();
        let position = steps.position(|step| step.placed().is_some_and(is_rival))?;
        Some(Grounds::step(position))
    }

    /// Returns what a later step must cite in order to use this fact.
    fn add(&mut self, fact: &'a Fact, cover: &Cover) -> Grounds {
        let mut grounds = self.grounds_of(&fact.premises);
        match fact.reason {
            // A trace does not keep a nested net's proof, so all that came before it may be needed.
            Reason::Rule(Rule::NestedNets) => grounds.steps.extend(0..self.steps.len()),
            Reason::Rule(_) | Reason::Constraint | Reason::Custom => {}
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
                self.note_sweep(fact, cover);
                self.steps.push(DraftStep {
                    fact,
                    removed: Vec::new(),
                    premises: fact.premises.clone(),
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

    /// Notes all that the next step rules out, if it is a constraint's.
    fn note_sweep(&mut self, fact: &Fact, cover: &Cover) {
        let Some(paths) = fact.constraint().and_then(|group| Paths::of(cover, group)) else {
            return;
        };
        for missed in paths.without(&fact.premises).missed() {
            self.swept_by.entry(missed).or_insert(self.steps.len());
        }
    }

    /// Each removal is a message of its own, but a player sees a pattern as one step. So too with
    /// all that a custom group rules out on the same premises.
    ///
    /// Constraints that overlap race for the same removals, and each wins a few. A player has
    /// applied the first of them in full, and needs no other for those.
    fn step_to_join(&self, fact: &'a Fact) -> Option<usize> {
        if fact.constraint().is_some() {
            return self.swept_by.get(&fact.candidate).copied();
        }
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
    ///
    /// The removals of one sweep may have different grounds, and so be several steps until now.
    /// Those that are kept become one.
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
        let mut kept: Vec<DraftStep<'a>> = Vec::new();
        let mut new_positions = HashMap::new();
        for (position, mut step) in self.steps.into_iter().enumerate() {
            if !needed.contains(&position) {
                continue;
            }
            step.grounds.renumber(&new_positions);
            match kept.iter().rposition(|other| other.has_sweep_of(step.fact)) {
                Some(sweep) => {
                    new_positions.insert(position, sweep);
                    kept[sweep].absorb(step);
                }
                None => {
                    new_positions.insert(position, kept.len());
                    kept.push(step);
                }
            }
        }
        conclusion.renumber(&new_positions);
        kept
    }
}

impl DraftStep<'_> {
    /// Whether it and this fact were both sent by one constraint in one tick.
    fn has_sweep_of(&self, fact: &Fact) -> bool {
        fact.constraint().is_some()
            && self.fact.constraint() == fact.constraint()
            && self.fact.tick == fact.tick
    }

    fn absorb(&mut self, other: Self) {
        self.removed.extend(other.removed);
        self.premises.extend(other.premises);
        self.grounds.extend(&other.grounds);
    }

    /// `None` for a guess, and for what a constraint or a custom group decides.
    pub(super) fn rule(&self) -> Option<Rule> {
        match self.fact.reason {
            Reason::Rule(rule) => Some(rule),
            _ => None,
        }
    }

    /// Where it comes among the rules. A constraint's removal is harder to see than a single.
    pub(super) fn difficulty(&self) -> Option<Rule> {
        match self.fact.reason {
            Reason::Constraint => Some(Rule::Locked),
            _ => self.rule(),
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

    /// `new_positions` has an entry for each step that is kept.
    fn renumber(&mut self, new_positions: &HashMap<usize, usize>) {
        self.steps = self.steps.iter().map(|old| new_positions[old]).collect();
    }
}
