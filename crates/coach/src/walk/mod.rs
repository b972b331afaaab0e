//! From step to step: asks the network what falls, and takes the easiest.

mod guess;

use std::collections::VecDeque;
use std::time::Instant;

use sudonet_confer::Conference;
use sudonet_grid::{
    CandidateId, GroupId, Limit, Marks, Problem, ProblemAnswer, ProblemVerdict, Question, Rule,
    Rules, Rung,
};

use crate::board::Board;
use crate::held::HeldNetwork;
use crate::proof::{Deduction, Proof};
use crate::prune::{self, Replay};
use crate::{Path, find};

/// A wave is asked for again after a step for each so many of the cover's crossings, which is what it costs.
const CROSSINGS_PER_STEP: u64 = 20_000;
/// Of the candidates that a nested wave refutes, how many have their proofs compared.
const NESTED_TRIED: usize = 6;
/// The memory that a nested wave may take if nobody asked for one.
const MOST_SPARE_BYTES: u64 = 400_000_000;
/// With no grid to bound them, more patterns than this are taken as they come, and not compared.
const MOST_COMPARED: usize = 64;
const NO_ROOM: &str = "Nested nets were left out where they would need over 400 MB; `--rules all,nested-nets` allows 2 GB.";

/// The runner's verdict on a problem, by search.
pub type Search<'a> =
    &'a mut dyn FnMut(&Problem) -> Result<ProblemAnswer, Box<dyn std::error::Error + Send + Sync>>;

/// Why there is no path.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The network failed.
    #[error(transparent)]
    Network(#[from] sudonet_network::Error),
    /// Search failed.
    #[error(transparent)]
    Search(#[from] Box<dyn std::error::Error + Send + Sync>),
    /// The checker refused a step or the solution.
    #[error("a step of the explanation fails its check; this is a bug in sudonet")]
    WrongStep,
}

/// How to find a path.
pub struct Coach<'a> {
    /// The rules to use.
    pub rules: Rules,
    /// Whether to add nested nets where nets stall, if they fit in memory and the puzzle is not ambiguous.
    pub may_nest: bool,
    /// For guesses, once all else stalls.
    pub search: Option<Search<'a>>,
    /// The simulator's seed.
    pub seed: u64,
    /// When to give up.
    pub deadline: Option<Instant>,
}

/// Why a walk stopped short of an answer and of a contradiction.
pub(crate) enum Stop {
    Stalled,
    /// The path to one of several solutions was cut short after this many guesses.
    Long(usize),
    /// Search refuted every candidate of this group, and the first few one by one.
    Refuted(Option<GroupId>, Vec<(CandidateId, ProblemAnswer)>),
    Limit(Limit),
}

struct Walk<'a, 's> {
    coach: Coach<'s>,
    problem: &'a Problem,
    board: Board<'a>,
    network: HeldNetwork,
    steps: Vec<Deduction>,
    /// How many steps beyond singles have been taken since the last wave; `None` before the first.
    since_wave: Option<u64>,
    /// What search said at the first stall.
    verdict: Option<ProblemAnswer>,
    /// Whether nested nets were ever left out for their size.
    lacked_room: bool,
    /// Patterns that were found together, and have yet to be taken.
    queued: VecDeque<Deduction>,
    /// How many of the steps are guesses.
    guesses: usize,
    /// The guesses that search has made in trying their other choices.
    guesses_aside: u64,
}

impl Coach<'_> {
    /// The checked steps that answer a question.
    pub fn path(self, problem: &Problem, question: Question) -> Result<Path, Error> {
        let rules = if self.may_nest {
            self.rules.with(Rule::NestedNets)
        } else {
            self.rules
        };
        let (network, start) = (
            HeldNetwork::new(problem, rules, self.seed, self.deadline)?,
            Board::new(problem),
        );
        let deadline = self.deadline;
        let mut walk = Walk {
            coach: self,
            problem,
            board: start.clone(),
            network,
            steps: Vec::new(),
            since_wave: None,
            verdict: None,
            lacked_room: false,
            queued: VecDeque::new(),
            guesses: 0,
            guesses_aside: 0,
        };
        let is_answered = |board: &Board<'_>| match question {
            Question::Whole => false,
            Question::Group(group) => board.open_in(group).next().is_none(),
            Question::Candidate(candidate) => !board.is_open(candidate),
            Question::Hint => board
                .cover
                .candidates()
                .any(|any| start.is_open(any) && !board.is_open(any) && !board.is_helper(any)),
        };
        if let Question::Candidate(candidate) = question
            && let Some(step) = walk.in_one_step(candidate)
        {
            return Path::tell(problem, question, &[step], None, false);
        }
        let mut stop = None;
        while !(walk.board.is_over() || is_answered(&walk.board) || stop.is_some()) {
            match walk.next()? {
                Ok(step) => walk.take(step)?,
                Err(stopped) => stop = Some(stopped),
            }
        }
        let Walk {
            board: end,
            mut steps,
            verdict,
            lacked_room,
            ..
        } = walk;
        let is_done = |board: &Board<'_>| match (end.broken, question) {
            (Some(_), _) => board.broken.is_some(),
            (None, Question::Group(group)) => {
                board.open_in(group).count() == end.open_in(group).count()
                    && (stop.is_some() || is_answered(board))
            }
            (None, Question::Candidate(_)) if stop.is_none() => is_answered(board),
            _ => board.open_count == end.open_count,
        };
        if question != Question::Hint {
            steps = Replay {
                is_automatic: prune::plain_singles,
                is_done: &is_done,
            }
            .prune(&start, steps, deadline);
        }
        if question != Question::Hint && (question != Question::Whole || end.broken.is_some()) {
            steps = Replay {
                is_automatic: prune::unseen_singles,
                is_done: &is_done,
            }
            .prune(&start, steps, deadline);
        }
        let is_ambiguous =
            verdict.is_some_and(|answer| matches!(answer.verdict, ProblemVerdict::Multiple(_)));
        let mut path = Path::tell(problem, question, &steps, stop, is_ambiguous)?;
        path.ending
            .splice(..0, lacked_room.then(|| NO_ROOM.to_owned()));
        Ok(path)
    }
}

impl Walk<'_, '_> {
    fn take(&mut self, step: Deduction) -> Result<(), Error> {
        let placed = step.placed.into_iter().map(|placed| (placed, true));
        // A group tells a candidate only once, so one whose verdict is held will get no exclusion from it.
        let mut removed = step
            .placed
            .map_or(step.removed.clone(), |placed| self.board.rivals(placed));
        removed.retain(|&loser| step.placed.is_none() || self.network.says(loser, false));
        self.network
            .deliver(placed.chain(removed.into_iter().map(|loser| (loser, false))))?;
        step.apply(&mut self.board);
        self.since_wave
            .iter_mut()
            .for_each(|since| *since += u64::from(step.placed.is_none()));
        let sibling = step.sibling(&self.board).filter(|sibling| {
            sibling
                .placed
                .iter()
                .all(|&last| self.network.says(last, true))
                && sibling
                    .removed
                    .iter()
                    .all(|&loser| self.network.says(loser, false))
        });
        self.steps.push(step);
        sibling.map_or(Ok(()), |sibling| self.take(sibling))
    }

    fn next(&mut self) -> Result<Result<Deduction, Stop>, Error> {
        let found = self
            .single(|_| true)
            .or_else(|| self.next_queued())
            .or_else(|| self.by_rules(&|_| true));
        if self.is_late() {
            return Ok(Err(Stop::Limit(Limit::Time)));
        }
        if let Some(step) = found {
            return Ok(Ok(step));
        }
        let stalled = self.problem_at(&self.board.marks);
        if let (Some(search), None) = (&mut self.coach.search, &self.verdict) {
            self.verdict = Some(search(&stalled)?);
        }
        self.nested()
            .map_or_else(|| self.guess(), |step| Ok(Ok(step)))
    }

    fn single(&self, is_wanted: impl Fn(&Deduction) -> bool) -> Option<Deduction> {
        let Self { board, network, .. } = self;
        let decided = board
            .singles()
            .filter(|&(_, last)| network.says(last, true));
        let mut singles = decided
            .map(|(group, last)| find::single(board, group, last))
            .filter(is_wanted);
        if board.are_singles_alike() {
            return singles.next();
        }
        singles.min_by_key(|step| {
            (
                !step.placed.is_some_and(|last| board.is_unseen(last)),
                step.cost,
            )
        })
    }

    /// The next pattern of the queue that still removes anything.
    fn next_queued(&mut self) -> Option<Deduction> {
        while let Some(step) = self.queued.pop_front() {
            let step = find::widened(step, &self.board, &|loser| self.network.says(loser, false));
            if !step.removed.is_empty() {
                return Some(step);
            }
        }
        None
    }

    fn in_one_step(&mut self, candidate: CandidateId) -> Option<Deduction> {
        if !self.board.is_open(candidate) || self.board.broken.is_some() {
            return None;
        }
        let decides = |step: &Deduction| {
            step.placed
                .is_some_and(|last| last == candidate || self.board.are_rivals(last, candidate))
        };
        let step = self
            .single(decides)
            .or_else(|| self.by_rules(&|loser| loser == candidate))?;
        Some(find::widened(step, &self.board, &|loser| {
            self.network.says(loser, false)
        }))
    }

    /// Patterns are cheap to ask for. A wave is asked for only if no pattern is easier than all that it can give.
    fn by_rules(&mut self, is_wanted: &dyn Fn(CandidateId) -> bool) -> Option<Deduction> {
        let (rules, highest) = (self.coach.rules, |below: Rung| {
            self.coach
                .rules
                .iter()
                .map(Rule::rung)
                .filter(|&rung| rung <= below)
                .max()
        });
        let [patterns, wave] = [Rung::QuadsFish, Rung::Nets].map(highest);
        if let Some(rung) = patterns.filter(|&rung| rung > Rung::Singles) {
            self.network.ask(rung, &self.board.marks);
        }
        let easiest = self.easiest(rules, is_wanted);
        let hardest = self.steps.iter().map(|step| step.cost).max().unwrap_or(0);
        let is_fresh = self
            .since_wave
            .is_some_and(|since| since <= self.board.cover.crossings() / CROSSINGS_PER_STEP);
        match (easiest, wave.filter(|&rung| rung >= Rung::Chains)) {
            (Some(step), _)
                if step.cost <= find::EASIEST_WAVE || (is_fresh && step.cost <= hardest) =>
            {
                Some(step)
            }
            (easiest, None) => easiest,
            (_, Some(rung)) => {
                self.network.ask(rung, &self.board.marks);
                self.since_wave = Some(0);
                self.easiest(rules, is_wanted)
            }
        }
    }

    /// Of the cheapest, the one that does most, and then the shortest.
    fn easiest(
        &mut self,
        rules: Rules,
        is_wanted: &dyn Fn(CandidateId) -> bool,
    ) -> Option<Deduction> {
        let board = &self.board;
        let has_fallen = |loser| is_wanted(loser) && self.network.says(loser, false);
        // Once time is up, no more proofs are sought.
        let is_sought = |loser| has_fallen(loser) && !self.is_late();
        let found = find::cheapest(board, rules, &is_sought, 0);
        let is_pattern = |step: &Deduction| matches!(step.proof, Proof::Pattern { .. });
        if board.cover.shape().is_none()
            && found.len() > MOST_COMPARED
            && found.iter().all(is_pattern)
        {
            self.queued = found.into();
            return self.queued.pop_front();
        }
        let found = found
            .into_iter()
            .take_while(|_| !self.is_late())
            .map(|step| find::polished(step, board, &has_fallen));
        found.min_by_key(|step| {
            let mut after = board.clone();
            step.apply(&mut after);
            let links = if let Proof::Net(net) = &step.proof {
                net.links.len()
            } else {
                0
            };
            let is_unseen = step.removed.iter().all(|&removed| board.is_helper(removed));
            Replay {
                is_automatic: prune::plain_singles,
                is_done: &|board| board.is_over(),
            }
            .settle(&mut after, None);
            (is_unseen, after.open_count, links)
        })
    }

    fn is_ambiguous(&self) -> bool {
        self.verdict
            .as_ref()
            .is_some_and(|answer| matches!(answer.verdict, ProblemVerdict::Multiple(_)))
    }

    fn nested(&mut self) -> Option<Deduction> {
        if !self.coach.rules.contains(Rule::NestedNets) {
            if !self.coach.may_nest || self.is_ambiguous() {
                return None;
            }
            if Conference::nested_wave_bytes(&self.problem_at(&self.board.marks)) > MOST_SPARE_BYTES
            {
                self.lacked_room = true;
                return None;
            }
        }
        self.nested_from_held().or_else(|| {
            self.network.ask(Rung::NestedNets, &self.board.marks);
            self.nested_from_held()
        })
    }

    /// Removals from the tightest groups lead soonest to a single.
    fn nested_from_held(&self) -> Option<Deduction> {
        let board = &self.board;
        let mut fallen: Vec<CandidateId> = board
            .open()
            .filter(|&loser| self.network.says(loser, false))
            .collect();
        fallen.sort_by_cached_key(|&loser| {
            let mut choices: Vec<u32> = board
                .cover
                .groups_of(loser)
                .iter()
                .filter_map(|&group| board.choices_of(group))
                .collect();
            choices.sort_unstable();
            choices
        });
        let proved = fallen
            .into_iter()
            .take_while(|_| !self.is_late())
            .filter_map(|loser| find::nested(board, loser));
        let length = |step: &Deduction| {
            if let Proof::Nested(steps, _) = &step.proof {
                steps.len()
            } else {
                0
            }
        };
        proved
            .take(NESTED_TRIED)
            .map(|step| prune::within(step, board))
            .min_by_key(length)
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
