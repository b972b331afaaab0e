//! A replay's facts as a player's steps, pruned to those that were needed.

mod ending;
mod prose;
mod removals;

use std::collections::{BTreeSet, HashMap};

use sudonet_grid::{CandidateId, Cover, GroupId, Question, Reason, Rule};

use crate::{Fact, Link, ProblemReplay, Replay};

/// Numbered steps, each following from the clues and the steps before. It displays as prose.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation<'a> {
    /// The steps; step 1 is first.
    pub steps: Vec<Step>,
    replay: &'a ProblemReplay,
    question: Question,
    /// What the conclusion itself rests on.
    grounds: Grounds,
}

/// One placement, one pattern with all its removals, or one guess.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// Its rule; `None` for a guess, and for what a group of the embedder's own says.
    pub rule: Option<Rule>,
    /// The candidate that it makes true, which rules out all that share a group with it.
    pub placed: Option<CandidateId>,
    /// The candidates that it rules out.
    pub removed: Vec<CandidateId>,
    /// The group of a single, or the groups that are confined.
    pub bases: Vec<GroupId>,
    /// The groups that they are confined to.
    pub hosts: Vec<GroupId>,
    /// For chains and nets, what follows from supposing the removed candidate true.
    pub chain: Vec<Link>,
    /// The first fact that it made, which gives its words.
    fact: Fact,
    grounds: Grounds,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Grounds {
    /// The clues and pencil marks, as their candidates.
    given: BTreeSet<CandidateId>,
    /// Positions among the steps.
    steps: BTreeSet<usize>,
}

impl<'a> Explanation<'a> {
    /// The way to the solution, to the contradiction, or to the stall.
    pub fn whole(replay: &'a Replay) -> Self {
        replay.general.explain()
    }

    /// Just the reasons for one cell, counting from 0. An unsolvable puzzle is explained whole.
    ///
    /// # Panics
    /// If the puzzle has no such cell.
    pub fn cell(replay: &'a Replay, cell: usize) -> Self {
        let cover = replay.general.problem.cover();
        let groups = cover.groups_of(replay.puzzle.shape().candidate(cell, 1));
        let cell = groups.iter().copied().find(|&group| cover.is_cell(group));
        replay
            .general
            .answer(cell.map_or(Question::Whole, Question::Group))
    }

    /// Just the next step, by the easiest rule that needs no other step first. An unsolvable
    /// puzzle is explained whole.
    pub fn hint(replay: &'a Replay) -> Self {
        replay.general.answer(Question::Hint)
    }
}

impl ProblemReplay {
    /// The way to the solution, to the contradiction, or to the stall.
    pub fn explain(&self) -> Explanation<'_> {
        self.answer(Question::Whole)
    }

    /// Just the reasons for one candidate's value. An unsolvable problem is explained whole.
    pub fn explain_candidate(&self, candidate: CandidateId) -> Explanation<'_> {
        self.answer(Question::Candidate(candidate))
    }

    /// Just the steps that a question needs. An unsolvable problem is explained whole.
    #[doc(hidden)]
    pub fn answer(&self, question: Question) -> Explanation<'_> {
        let question = if self.contradiction.is_some() {
            Question::Whole
        } else {
            question
        };
        let draft = Draft::of(self);
        let grounds = draft.grounds_of(&match question {
            Question::Whole => self.witnesses(),
            Question::Group(group) => {
                let (members, marks) =
                    (self.problem.cover().members(group), self.marks_at(u32::MAX));
                let placed = Vec::from_iter(
                    members
                        .iter()
                        .copied()
                        .filter(|&member| marks.belief(member) == Some(true)),
                );
                if placed.is_empty() {
                    members.to_vec()
                } else {
                    placed
                }
            }
            Question::Candidate(candidate) => vec![candidate],
            Question::Hint => Vec::new(),
        });
        let is_wanted = |step: &Step| match (self.contradiction, &self.solution) {
            (Some(_), _) => step.fact.guess,
            (None, Some(_)) => step.placed.is_some() || step.fact.guess,
            (None, None) => true,
        };
        let (mut needed, steps) = (grounds.steps.clone(), draft.steps.iter().enumerate());
        if question == Question::Whole {
            needed.extend(
                steps
                    .filter(|(_, step)| is_wanted(step))
                    .map(|(position, _)| position),
            );
        } else if question == Question::Hint {
            let ready = steps.filter(|(_, step)| step.grounds.steps.is_empty());
            let easiest =
                ready.min_by_key(|(_, step)| (step.fact.guess, step.rule, step.chain.len()));
            needed.extend(easiest.map(|(position, _)| position));
        }
        draft.prune(self, question, needed, grounds)
    }
}

/// Every step, before pruning.
#[derive(Default)]
struct Draft {
    steps: Vec<Step>,
    /// The step or the clue that decided each candidate; both, for one that got both values.
    source: HashMap<CandidateId, Grounds>,
    /// The step of each pattern, by its bases and hosts.
    patterns: HashMap<[Vec<GroupId>; 2], usize>,
}

impl Draft {
    fn of(replay: &ProblemReplay) -> Self {
        let mut draft = Self::default();
        for fact in &replay.facts {
            let grounds = draft
                .overtaken(fact, replay.problem.cover())
                .unwrap_or_else(|| draft.add(fact));
            draft
                .source
                .entry(fact.candidate)
                .or_default()
                .extend(&grounds);
        }
        draft
    }

    /// A nested wave can reach a candidate just before the exclusion of an earlier placement does. That
    /// placement's step already tells the removal.
    fn overtaken(&self, fact: &Fact, cover: &Cover) -> Option<Grounds> {
        if fact.reason != Reason::Rule(Rule::NestedNets) {
            return None;
        }
        let groups = cover.groups_of(fact.candidate);
        let excludes = |placed: CandidateId| {
            placed != fact.candidate
                && cover
                    .groups_of(placed)
                    .iter()
                    .any(|group| groups.contains(group))
        };
        let placement = self
            .steps
            .iter()
            .position(|step| step.placed.is_some_and(excludes))?;
        Some(Grounds {
            steps: [placement].into(),
            ..Grounds::default()
        })
    }

    /// Returns what a later step must cite in order to use this fact.
    fn add(&mut self, fact: &Fact) -> Grounds {
        let mut grounds = self.grounds_of(&fact.premises);
        let rule = match fact.reason {
            // A trace does not keep a nested net's proof, so all that came before it may be needed.
            Reason::Rule(Rule::NestedNets) => {
                grounds.steps.extend(0..self.steps.len());
                Some(Rule::NestedNets)
            }
            Reason::Rule(rule) => Some(rule),
            // A guess is made within the branch of the one before it.
            Reason::Clue if fact.guess => {
                grounds
                    .steps
                    .extend(self.steps.iter().rposition(|step| step.fact.guess));
                None
            }
            Reason::Clue => {
                return Grounds {
                    given: [fact.candidate].into(),
                    ..Grounds::default()
                };
            }
            Reason::Custom => None,
            // An exclusion is part of the placement that it follows from.
            _ => return grounds,
        };
        // Each host of a pattern makes its own removals, but a player sees one pattern.
        let is_same = |step: &Step| (&step.bases, &step.hosts) == (&fact.bases, &fact.hosts);
        let is_same_answer =
            |step: &Step| is_same(step) && !step.fact.truth && step.fact.premises == fact.premises;
        let pattern = [fact.bases.clone(), fact.hosts.clone()];
        let earlier = match fact.reason {
            Reason::Custom if !fact.truth => self.steps.iter().rposition(is_same_answer),
            _ => self.patterns.get(&pattern).copied(),
        };
        let position = earlier.unwrap_or_else(|| {
            let (bases, hosts, chain) =
                (fact.bases.clone(), fact.hosts.clone(), fact.chain.clone());
            self.steps.push(Step {
                rule,
                placed: fact.truth.then_some(fact.candidate),
                removed: Vec::new(),
                bases,
                hosts,
                chain,
                fact: fact.clone(),
                grounds,
            });
            self.steps.len() - 1
        });
        if !fact.hosts.is_empty() {
            self.patterns.insert(pattern, position);
        }
        self.steps[position]
            .removed
            .extend((!fact.truth).then_some(fact.candidate));
        Grounds {
            steps: [position].into(),
            ..Grounds::default()
        }
    }

    fn grounds_of(&self, candidates: &[CandidateId]) -> Grounds {
        let mut grounds = Grounds::default();
        candidates
            .iter()
            .filter_map(|candidate| self.source.get(candidate))
            .for_each(|source| grounds.extend(source));
        grounds
    }

    /// Keeps the `needed` steps and those that they rest on, and numbers them afresh.
    fn prune<'a>(
        self,
        replay: &'a ProblemReplay,
        question: Question,
        mut needed: BTreeSet<usize>,
        mut grounds: Grounds,
    ) -> Explanation<'a> {
        for position in (0..self.steps.len()).rev() {
            if needed.contains(&position) {
                needed.extend(&self.steps[position].grounds.steps);
            }
        }
        let needed = Vec::from_iter(needed);
        let renumber = |grounds: &mut Grounds| {
            grounds.steps = grounds
                .steps
                .iter()
                .map(|&old| needed.partition_point(|&kept| kept < old))
                .collect()
        };
        let mut steps: Vec<Step> = needed
            .iter()
            .map(|&position| self.steps[position].clone())
            .collect();
        steps
            .iter_mut()
            .for_each(|step| renumber(&mut step.grounds));
        removals::list(replay, &mut steps);
        renumber(&mut grounds);
        Explanation {
            steps,
            replay,
            question,
            grounds,
        }
    }
}

impl Grounds {
    fn extend(&mut self, more: &Self) {
        self.given.extend(&more.given);
        self.steps.extend(&more.steps);
    }
}
