//! Follows a trace's branches, and joins those on one path into a replay.

use std::collections::HashMap;

use sudonet_grid::{CandidateId, Cover, GroupId, Marks, Problem, Reason, Status};

use super::Replay;
use super::digest::Digest;
use super::guesses::Guesses;
use super::story::Story;
use crate::entry::{Branch, BranchOutcome, End, Entry, Sink};
use crate::error::Error;
use crate::header::Header;
use crate::typed::{Resolver, Typed};

/// The sink that makes a [`Replay`]. It keeps a branch's messages only until that goes quiet.
///
/// Your own search needs no spans. A run whose seeds extend those of a stalled run is taken for a
/// branch of that run, and its new seeds are taken for guesses.
#[derive(Debug, Default)]
pub struct ReplayBuilder {
    /// Absent until the header has come.
    subject: Option<Subject>,
    runs: HashMap<u64, Run>,
    root: Option<u64>,
    /// The stalled runs that the trace gives no parent, oldest first.
    stalls: Vec<Stall>,
    first_solved: Option<u64>,
    first_dead_end: Option<u64>,
    end: End,
    guesses: Guesses,
}

/// What was run.
#[derive(Debug)]
struct Subject {
    header: Header,
    problem: Problem,
    resolver: Resolver,
}

/// One branch. It has `messages` until it goes quiet, and then a `digest` of them.
#[derive(Debug, Default)]
struct Run {
    parent: Option<u64>,
    guess: Option<CandidateId>,
    messages: Vec<Typed>,
    digest: Option<Digest>,
    broken: Option<GroupId>,
}

/// A run that a program's own search may go on from.
#[derive(Debug)]
struct Stall {
    branch: u64,
    seeds: Marks,
    marks: Marks,
}

impl Sink for ReplayBuilder {
    fn accept(&mut self, entry: Entry) -> Result<(), Error> {
        self.note_guess(&entry)?;
        match entry {
            Entry::Header(header) => self.subject = Some(Subject::of(header)?),
            Entry::End(end) => self.end = end,
            // What follows the first solution only proves it the only one.
            _ if self.first_solved.is_some() => {}
            Entry::Branch(branch) => self.begin_branch(&branch)?,
            Entry::Message(message) => {
                let typed = self
                    .subject()?
                    .resolver
                    .message(&message)
                    .map_err(Error::NoReplay)?;
                self.run(message.branch)?.messages.push(typed);
            }
            Entry::Outcome {
                branch,
                outcome,
                broken,
            } => {
                self.end_branch(branch, outcome, broken)?;
            }
        }
        Ok(())
    }
}

impl ReplayBuilder {
    /// The replay of the entries so far, for a sudoku or any other problem.
    pub fn build_problem(mut self) -> Result<Replay, Error> {
        // If a budget ran out, one dead end says nothing about the problem.
        if self.end.status == Some(Status::Limit) {
            self.first_dead_end = None;
        }
        // The branches from the one that the replay ends in back to the first.
        let mut path = Vec::new();
        let mut next = self.first_solved.or(self.first_dead_end).or(self.root);
        while let Some(branch) = next {
            self.digest(branch, false)?;
            let run = self.take(branch)?;
            next = run.parent;
            path.push(run);
        }
        let broken = path.first().and_then(|last| last.broken);
        let subject = self.subject.ok_or_else(no_header)?;
        let mut story = Story::new(subject.header, subject.problem, self.end, self.guesses);
        for run in path.into_iter().rev() {
            if let Some(digest) = run.digest {
                story.append(digest);
            }
        }
        story.conclude(broken)
    }

    /// The tree of guesses also has the branches that the replay leaves out.
    fn note_guess(&mut self, entry: &Entry) -> Result<(), Error> {
        match entry {
            Entry::Branch(branch) => {
                if let Ok(Some(guess)) = self.subject()?.resolver.guess(branch) {
                    self.guesses.begin(branch, guess);
                }
            }
            Entry::Outcome {
                branch, outcome, ..
            } => self.guesses.end(*branch, *outcome),
            _ => {}
        }
        Ok(())
    }

    fn begin_branch(&mut self, branch: &Branch) -> Result<(), Error> {
        let guess = self
            .subject()?
            .resolver
            .guess(branch)
            .map_err(Error::NoReplay)?;
        self.root.get_or_insert(branch.branch);
        let run = Run {
            parent: branch.parent,
            guess,
            ..Run::default()
        };
        self.runs.insert(branch.branch, run);
        Ok(())
    }

    fn end_branch(
        &mut self,
        branch: u64,
        outcome: BranchOutcome,
        broken: Option<usize>,
    ) -> Result<(), Error> {
        // Only the first dead end can be part of the replay.
        if outcome == BranchOutcome::Unsolvable && self.first_dead_end.is_some() {
            self.take(branch)?;
            return Ok(());
        }
        let groups = self.subject()?.problem.cover().groups().len();
        self.run(branch)?.broken = broken.filter(|&group| group < groups).map(GroupId::new);
        self.digest(branch, outcome == BranchOutcome::Stalled)?;
        if self.run(branch)?.digest.is_none() {
            self.take(branch)?;
            return Ok(());
        }
        match outcome {
            BranchOutcome::Solved => self.first_solved = Some(branch),
            BranchOutcome::Unsolvable => self.first_dead_end = Some(branch),
            BranchOutcome::Stalled => {}
        }
        Ok(())
    }

    /// Replaces a branch's messages with their digest. A run that does not descend from the first
    /// one is no part of the story, and gets no digest.
    fn digest(&mut self, branch: u64, is_stalled: bool) -> Result<(), Error> {
        let cover = self.subject()?.problem.cover().clone();
        let run = self
            .runs
            .get_mut(&branch)
            .ok_or_else(|| no_branch(branch))?;
        let messages = std::mem::take(&mut run.messages);
        if run.digest.is_some() {
            return Ok(());
        }
        if run.parent.is_some() {
            let is_guess = |seed| Some(seed) == run.guess;
            run.digest = Some(Digest::of(&messages, &cover, true, is_guess)?);
            return Ok(());
        }

        // The trace names no parent, so this is the first run or one of a program's own search.
        let seeds = seeds_of(&messages, &cover);
        let parent = self
            .stalls
            .iter()
            .rev()
            .find(|stall| stall.is_extended_by(&seeds));
        let mut marks = match parent {
            Some(stall) => stall.marks.clone(),
            None if self.root == Some(branch) => Marks::open(&cover),
            None => return Ok(()),
        };
        let is_news = |seed| marks.belief(seed) != seeds.belief(seed);
        let digest = Digest::of(&messages, &cover, parent.is_some(), is_news)?;
        for fact in &digest.facts {
            marks.set(fact.candidate, fact.truth);
        }
        run.parent = parent.map(|stall| stall.branch);
        run.digest = Some(digest);
        if is_stalled {
            self.stalls.push(Stall {
                branch,
                seeds,
                marks,
            });
        }
        Ok(())
    }

    fn subject(&self) -> Result<&Subject, Error> {
        self.subject.as_ref().ok_or_else(no_header)
    }

    fn run(&mut self, branch: u64) -> Result<&mut Run, Error> {
        self.runs.get_mut(&branch).ok_or_else(|| no_branch(branch))
    }

    fn take(&mut self, branch: u64) -> Result<Run, Error> {
        self.runs.remove(&branch).ok_or_else(|| no_branch(branch))
    }
}

impl Subject {
    fn of(mut header: Header) -> Result<Self, Error> {
        header.make_printable();
        let Some(problem) = header.problem() else {
            return Err(Error::NoReplay("it does not say what was run".to_owned()));
        };
        let resolver = Resolver::new(problem.cover(), header.version);
        Ok(Self {
            header,
            problem,
            resolver,
        })
    }
}

impl Stall {
    /// Whether these seeds have all of this run's, and more.
    fn is_extended_by(&self, seeds: &Marks) -> bool {
        let mut own = self.seeds.decided();
        own.all(|(seed, truth)| seeds.belief(seed) == Some(truth)) && self.seeds != *seeds
    }
}

/// The values that the runner gave in these messages.
fn seeds_of(messages: &[Typed], cover: &Cover) -> Marks {
    let mut seeds = Marks::open(cover);
    for message in messages {
        if message.reason == Reason::Clue
            && let Some((seed, truth)) = message.claim
        {
            seeds.set(seed, truth);
        }
    }
    seeds
}

fn no_header() -> Error {
    Error::NoReplay("it has no header".to_owned())
}

fn no_branch(branch: u64) -> Error {
    Error::NoReplay(format!("it has no branch {branch}"))
}
