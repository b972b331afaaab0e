//! From step to step: asks the network what it can decide, and takes the easiest of those steps.

mod constraints;
mod guess;
mod nested;

use std::collections::VecDeque;
use std::time::Instant;

use sudonet_grid::{
    CandidateId, GroupId, Limit, Marks, Problem, ProblemAnswer, ProblemVerdict, Question, Rule,
    Rules, Rung,
};

use crate::board::Board;
use crate::costs;
use crate::error::Error;
use crate::find::{self, Sweeps};
use crate::held::HeldNetwork;
use crate::proof::{Deduction, Proof, Trial};
use crate::prune::{Pruner, Singles};
use crate::search::Search;

/// A wave, the network's search for chains and nets, takes longer the more groups cross each other.
/// So its result is reused for one more step for each this many crossings.
const CROSSINGS_PER_STEP: u64 = 20_000;
/// A problem with no grid may have any number of patterns at once. More than this many are taken in
/// the order found, since comparing them would be slow.
const MOST_COMPARED: usize = 64;

/// Of the nets through constraints that cost the same, how many are written out and compared.
const MOST_WRITTEN: usize = 8;

/// How to find a path.
pub struct Coach<'a> {
    /// The rules to use.
    pub rules: Rules,
    /// Whether to add nested nets where nets stall, if they fit in memory and the puzzle is not
    /// ambiguous.
    pub may_nest: bool,
    /// For guesses, once all else stalls.
    pub search: Option<Search<'a>>,
    /// The simulator's seed.
    pub seed: u64,
    /// When to give up.
    pub deadline: Option<Instant>,
}

/// What a walk does next.
pub(crate) enum Next {
    Step(Deduction),
    Stop(Stop),
}

/// Why a walk stopped before it reached an answer or a contradiction.
pub(crate) enum Stop {
    Stalled,
    /// The path to one of several solutions was cut short after this many guesses.
    Long(usize),
    /// Search found that no candidate of this group leads to a solution. It tried the first few one
    /// by one.
    Refuted(Option<GroupId>, Vec<Trial>),
    Limit(Limit),
}

pub(crate) struct Walk<'a, 's> {
    pub(crate) board: Board<'a>,
    pub(crate) steps: Vec<Deduction>,
    /// Whether nested nets were ever left out because they needed too much memory.
    pub(crate) lacked_room: bool,
    /// How many of the steps are guesses.
    pub(crate) guesses: usize,
    coach: Coach<'s>,
    problem: &'a Problem,
    question: Question,
    network: HeldNetwork,
    sweeps: Sweeps,
    /// How many steps other than placements there have been since the last wave, if there was one.
    since_wave: Option<u64>,
    /// What search said at the first stall.
    answer: Option<ProblemAnswer>,
    /// Patterns that were found together, and have yet to be taken.
    queued: VecDeque<Deduction>,
    /// How many guesses search has made in trying the choices that the steps did not take.
    guesses_aside: u64,
}

impl<'a, 's> Walk<'a, 's> {
    pub(crate) fn new(
        coach: Coach<'s>,
        problem: &'a Problem,
        question: Question,
        mut board: Board<'a>,
    ) -> Result<Self, Error> {
        let mut rules = coach.rules;
        if coach.may_nest {
            rules = rules.with(Rule::NestedNets);
        }
        let mut sweeps = Sweeps::new(&board);
        sweeps.update(&mut board);
        Ok(Self {
            sweeps,
            network: HeldNetwork::new(problem, rules, coach.seed, coach.deadline)?,
            board,
            steps: Vec::new(),
            lacked_room: false,
            coach,
            problem,
            question,
            since_wave: None,
            answer: None,
            queued: VecDeque::new(),
            guesses: 0,
            guesses_aside: 0,
        })
    }

    /// The easiest step on the marks as they are.
    pub(crate) fn next(&mut self) -> Result<Next, Error> {
        let found = self
            .single(|_| true)
            .or_else(|| self.step_toward_digit())
            .or_else(|| self.next_queued())
            .or_else(|| self.by_rules(&|_| true));
        if self.is_late() {
            return Ok(Next::Stop(Stop::Limit(Limit::Time)));
        }
        if let Some(step) = found {
            return Ok(Next::Step(step));
        }
        let stalled = self.problem_at(&self.board.marks);
        if self.answer.is_none()
            && let Some(search) = &mut self.coach.search
        {
            self.answer = Some(search(&stalled)?);
        }
        match self.nested()? {
            Some(step) => Ok(Next::Step(step)),
            // The rules did not stall if the time for nested nets ran out.
            None if self.is_late() => Ok(Next::Stop(Stop::Limit(Limit::Time))),
            None => self.guess(),
        }
    }

    /// Takes a step, and then the deductions that belong with it.
    pub(crate) fn take(&mut self, first: Deduction) -> Result<(), Error> {
        let mut next = Some(first);
        while let Some(step) = next {
            self.release_verdicts(&step)?;
            step.apply(&mut self.board);
            if step.placed.is_none()
                && let Some(since_wave) = &mut self.since_wave
            {
                *since_wave += 1;
            }
            next = step
                .sibling(&self.board)
                .filter(|sibling| self.is_decided(sibling));
            self.steps.push(step);
        }
        self.sweeps.update(&mut self.board);
        Ok(())
    }

    /// Lets the network's candidates hear what a step decides.
    fn release_verdicts(&mut self, step: &Deduction) -> Result<(), Error> {
        if let Some(placed) = step.placed {
            self.network.release(placed, true)?;
            // A group writes to a candidate only once. So a rival whose verdict is being held will
            // get no exclusion from that group, and needs the held verdict instead.
            for rival in self.board.rivals(placed) {
                if self.network.says(rival, false) {
                    self.network.release(rival, false)?;
                }
            }
        } else {
            for &loser in &step.removed {
                self.network.release(loser, false)?;
            }
        }
        self.network.run();
        Ok(())
    }

    /// Whether the network has reached every verdict that the step claims.
    fn is_decided(&self, step: &Deduction) -> bool {
        step.placed
            .is_none_or(|placed| self.network.says(placed, true))
            && step
                .removed
                .iter()
                .all(|&loser| self.network.says(loser, false))
    }

    /// A step that decides this candidate with no other step first, if there is one.
    pub(crate) fn in_one_step(&mut self, candidate: CandidateId) -> Option<Deduction> {
        if !self.board.is_open(candidate) || self.board.broken.is_some() {
            return None;
        }
        let step = self
            .single(|last| last == candidate || self.board.are_rivals(last, candidate))
            .or_else(|| self.by_rules(&|loser| loser == candidate))?;
        Some(self.widened(step))
    }

    /// The easiest single that places a wanted candidate.
    fn single(&self, is_wanted: impl Fn(CandidateId) -> bool) -> Option<Deduction> {
        let board = &self.board;
        let mut singles = board
            .singles()
            .filter(|&(_, last)| self.network.says(last, true) && is_wanted(last));
        let (group, last) = if board.are_singles_alike() {
            singles.next()?
        } else {
            // One who asks for a hint is first shown a house that lacks only one digit.
            let is_hint = self.question == Question::Hint;
            singles.min_by_key(|&(group, _)| {
                let goes_first = is_hint && find::fills_house(board, group);
                (!goes_first, find::single_cost(board, group))
            })?
        };
        Some(find::single(board, group, last))
    }

    /// The next pattern of the queue that still removes anything.
    fn next_queued(&mut self) -> Option<Deduction> {
        while let Some(step) = self.queued.pop_front() {
            let step = self.widened(step);
            if !step.removed.is_empty() {
                return Some(step);
            }
        }
        None
    }

    /// Makes a step remove all that its proof covers and the network has ruled out.
    fn widened(&self, step: Deduction) -> Deduction {
        find::widened(step, &self.board, &|loser| self.network.says(loser, false))
    }

    /// The easiest step beyond singles that removes a wanted candidate.
    ///
    /// Patterns are cheap to ask the network for, and a wave is not. So it asks for a wave only if
    /// that might give an easier step than the patterns did.
    fn by_rules(&mut self, is_wanted: &dyn Fn(CandidateId) -> bool) -> Option<Deduction> {
        let by_constraints = self.by_constraints(is_wanted);
        let has_constraint_step = !by_constraints.is_empty();
        let may_be_pattern = by_constraints
            .iter()
            .all(|step| step.cost >= costs::EASIEST_PATTERN);
        if let Some(rung) = self.highest_rung(Rung::QuadsFish)
            && rung > Rung::Singles
            && may_be_pattern
        {
            self.network.ask(rung, &self.board.marks);
        }
        let easiest = self.easiest(is_wanted, by_constraints);
        if has_constraint_step
            || easiest
                .as_ref()
                .is_some_and(|step| self.is_easy_enough(step))
        {
            return easiest;
        }
        match self.highest_rung(Rung::Nets) {
            Some(rung) if rung >= Rung::Chains => self.after_wave(rung, is_wanted),
            _ => easiest,
        }
    }

    /// The easiest step once the network has searched for chains or nets.
    fn after_wave(
        &mut self,
        rung: Rung,
        is_wanted: &dyn Fn(CandidateId) -> bool,
    ) -> Option<Deduction> {
        self.since_wave = Some(0);
        // Through constraints, a supposition reaches nearly everything, so a whole wave is slow.
        if !self.board.cover.constraints().is_empty() {
            let wanted: Vec<CandidateId> =
                self.board.open().filter(|&one| is_wanted(one)).collect();
            let ended_early = self.network.ask_briefly(rung, &self.board.marks, &wanted);
            let step = self.easiest(is_wanted, Vec::new());
            if step.is_some() || !ended_early {
                return step;
            }
        }
        self.network.ask(rung, &self.board.marks);
        self.easiest(is_wanted, Vec::new())
    }

    /// The highest rung that the coach has a rule of, up to this one.
    fn highest_rung(&self, limit: Rung) -> Option<Rung> {
        let rungs = self.coach.rules.iter().map(Rule::rung);
        rungs.filter(|&rung| rung <= limit).max()
    }

    /// Whether a step can be taken with no new wave: either no wave could beat it, or the last wave
    /// is recent and the step makes the path no harder.
    fn is_easy_enough(&self, step: &Deduction) -> bool {
        let reuses = self.board.cover.crossings() / CROSSINGS_PER_STEP;
        let is_wave_recent = self.since_wave.is_some_and(|since| since <= reuses);
        step.cost <= costs::EASIEST_WAVE
            || (is_wave_recent && self.steps.iter().any(|earlier| earlier.cost >= step.cost))
    }

    /// Of the cheapest steps, the one that leads to the most singles, and then the shortest.
    fn easiest(
        &mut self,
        is_wanted: &dyn Fn(CandidateId) -> bool,
        by_constraints: Vec<Deduction>,
    ) -> Option<Deduction> {
        let board = &self.board;
        let is_ruled_out = |loser| is_wanted(loser) && self.network.says(loser, false);
        // Once time is up, no more proofs are sought.
        let is_sought = |loser| is_ruled_out(loser) && !self.is_late();
        let mut found = find::cheapest(board, self.coach.rules, &is_sought, 0, by_constraints);

        let is_pattern = |step: &Deduction| matches!(step.proof, Proof::Pattern { .. });
        if board.cover.shape().is_none()
            && found.len() > MOST_COMPARED
            && found.iter().all(is_pattern)
        {
            self.queued = found.into();
            return self.queued.pop_front();
        }
        if found
            .iter()
            .any(|step| matches!(step.proof, Proof::Pending))
        {
            found.sort_by_cached_key(|step| {
                (open_after(step, board), board.tightness(step.removed[0]))
            });
            found.truncate(MOST_WRITTEN);
        }
        let best = found
            .into_iter()
            .take_while(|_| !self.is_late())
            .filter_map(|step| find::written(step, board))
            .map(|step| find::polished(step, board, &is_ruled_out))
            .min_by_key(|step| (open_after(step, board), step.length()))?;
        Some(find::with_same_trail(best, board, &is_ruled_out))
    }

    pub(crate) fn is_ambiguous(&self) -> bool {
        self.answer
            .as_ref()
            .is_some_and(|answer| matches!(answer.verdict, ProblemVerdict::Multiple(_)))
    }

    /// Whether search shows that no solution keeps to these marks.
    pub(crate) fn has_no_solution(&mut self, marks: &Marks) -> Result<bool, Error> {
        let problem = self.problem_at(marks);
        let Some(search) = &mut self.coach.search else {
            return Ok(false);
        };
        let verdict = search(&problem)?.verdict;
        Ok(matches!(verdict, ProblemVerdict::Unsolvable(_)))
    }

    fn is_late(&self) -> bool {
        self.coach
            .deadline
            .is_some_and(|deadline| Instant::now() >= deadline)
    }

    fn problem_at(&self, marks: &Marks) -> Problem {
        self.problem
            .clone()
            .with_seeds(marks.clone())
            .expect("the marks are of its cover")
    }
}

/// How many candidates are open after a step and the singles that follow from it.
fn open_after(step: &Deduction, board: &Board<'_>) -> usize {
    let mut after = board.clone();
    step.apply(&mut after);
    Pruner::new(Singles::Automatic, &|board| board.is_over()).settle(&mut after, None);
    after.open_count
}
