//! Follows a trace's branches, and joins those on one path into a replay.

use std::collections::HashMap;

use sudonet_grid::{CandidateId, GroupId, Marks, Problem, Reason};

use super::digest::Digest;
use super::guesses::Guesses;
use super::story::Story;
use super::{ProblemReplay, Replay};
use crate::typed::{Resolver, Typed};
use crate::{End, Entry, Error, Header, Sink};

/// The sink that makes a replay. It keeps a branch's messages only until that goes quiet.
///
/// Your own search needs no spans: a run whose seeds extend those of a stalled one is taken for its
/// branch, and the seeds that are new for guesses.
#[derive(Debug, Default)]
pub struct ReplayBuilder {
    about: Option<(Header, Problem, Resolver)>,
    branches: HashMap<u64, Run>,
    root: Option<u64>,
    /// The stalled runs that no runner made, oldest first.
    stalls: Vec<Stall>,
    first_solved: Option<u64>,
    first_dead_end: Option<u64>,
    end: End,
    guesses: Guesses,
}

#[derive(Debug, Default)]
struct Run {
    parent: Option<u64>,
    guess: Option<CandidateId>,
    messages: Vec<Typed>,
    digest: Option<Digest>,
    broken: Option<GroupId>,
}

#[derive(Debug)]
struct Stall {
    branch: u64,
    seeds: Marks,
    marks: Marks,
}

impl Sink for ReplayBuilder {
    fn accept(&mut self, entry: Entry) -> Result<(), Error> {
        match &entry {
            Entry::Branch(branch) if let Ok(Some(guess)) = self.about()?.2.guess(branch) => {
                self.guesses.begin(branch, guess)
            }
            Entry::Outcome {
                branch, outcome, ..
            } => self.guesses.end(*branch, outcome),
            _ => {}
        }
        match entry {
            Entry::Header(mut header) => {
                header.make_printable();
                let problem = header
                    .problem()
                    .ok_or_else(|| Error::NoReplay("it does not say what was run".to_owned()))?;
                let resolver = Resolver::new(problem.cover(), header.version);
                self.about = Some((header, problem, resolver));
            }
            Entry::End(end) => self.end = end,
            // What follows the first solution only proves it the only one.
            _ if self.first_solved.is_some() => {}
            Entry::Branch(branch) => {
                let guess = self.about()?.2.guess(&branch).map_err(Error::NoReplay)?;
                self.root.get_or_insert(branch.branch);
                self.branches.insert(
                    branch.branch,
                    Run {
                        parent: branch.parent,
                        guess,
                        ..Run::default()
                    },
                );
            }
            Entry::Message(message) => {
                let typed = self.about()?.2.message(&message).map_err(Error::NoReplay)?;
                self.run(message.branch)?.messages.push(typed);
            }
            Entry::Outcome {
                branch, outcome, ..
            } if outcome == "unsolvable" && self.first_dead_end.is_some() => {
                self.take(branch)?;
            }
            Entry::Outcome {
                branch,
                outcome,
                broken,
            } => {
                let groups = self.about()?.1.cover().groups().len();
                self.run(branch)?.broken = broken.filter(|&group| group < groups).map(GroupId::new);
                match (self.digest(branch, outcome == "stalled")?, outcome.as_str()) {
                    (false, _) => _ = self.take(branch)?,
                    (true, "solved") => self.first_solved = Some(branch),
                    (true, "unsolvable") => self.first_dead_end = Some(branch),
                    (true, _) => {}
                }
            }
        }
        Ok(())
    }
}

impl ReplayBuilder {
    /// The replay of the entries so far, if the header was made for a puzzle.
    pub fn build(self) -> Result<Replay, Error> {
        Replay::of(self.build_problem()?)
    }

    /// The replay of the entries so far, for any problem.
    pub fn build_problem(mut self) -> Result<ProblemReplay, Error> {
        // Where a budget ran out, one dead end says nothing about the problem.
        let dead_end = self
            .first_dead_end
            .filter(|_| self.end.status.as_deref() != Some("limit"));
        let (mut path, mut next) = (Vec::new(), self.first_solved.or(dead_end).or(self.root));
        while let Some(branch) = next {
            self.digest(branch, false)?;
            let run = self.take(branch)?;
            next = run.parent;
            path.push(run);
        }
        let broken = path.first().and_then(|last| last.broken);
        let (header, problem, _) = self.about.ok_or_else(no_header)?;
        let mut story = Story::new(header, problem, self.end, self.guesses);
        path.into_iter()
            .rev()
            .filter_map(|run| run.digest)
            .for_each(|digest| story.append(digest));
        story.conclude(broken)
    }

    /// Boils a branch down, and returns whether it descends from the first.
    fn digest(&mut self, branch: u64, is_stalled: bool) -> Result<bool, Error> {
        let cover = self.about()?.1.cover().clone();
        let run = self
            .branches
            .get_mut(&branch)
            .ok_or_else(|| no_branch(branch))?;
        let messages = std::mem::take(&mut run.messages);
        if run.digest.is_some() {
            return Ok(true);
        }
        if run.parent.is_some() {
            let guess = run.guess;
            run.digest = Some(Digest::of(&messages, &cover, true, |seed| {
                Some(seed) == guess
            })?);
            return Ok(true);
        }
        let mut seeds = Marks::open(&cover);
        let clues = messages
            .iter()
            .filter(|message| message.reason == Reason::Clue);
        clues
            .filter_map(|clue| clue.claim)
            .for_each(|(seed, truth)| seeds.set(seed, truth));
        let is_ancestor = |stall: &&Stall| {
            stall
                .seeds
                .decided()
                .all(|(seed, truth)| seeds.belief(seed) == Some(truth))
                && stall.seeds != seeds
        };
        let ancestor = self.stalls.iter().rev().find(is_ancestor);
        if ancestor.is_none() && self.root != Some(branch) {
            return Ok(false);
        }
        let mut marks = ancestor.map_or_else(|| Marks::open(&cover), |stall| stall.marks.clone());
        let digest = Digest::of(&messages, &cover, ancestor.is_some(), |seed| {
            marks.belief(seed) != seeds.belief(seed)
        })?;
        digest
            .facts
            .iter()
            .for_each(|fact| marks.set(fact.candidate, fact.truth));
        (run.parent, run.digest) = (ancestor.map(|stall| stall.branch), Some(digest));
        self.stalls.extend(is_stalled.then_some(Stall {
            branch,
            seeds,
            marks,
        }));
        Ok(true)
    }

    fn about(&self) -> Result<&(Header, Problem, Resolver), Error> {
        self.about.as_ref().ok_or_else(no_header)
    }

    fn run(&mut self, branch: u64) -> Result<&mut Run, Error> {
        self.branches
            .get_mut(&branch)
            .ok_or_else(|| no_branch(branch))
    }

    fn take(&mut self, branch: u64) -> Result<Run, Error> {
        self.branches
            .remove(&branch)
            .ok_or_else(|| no_branch(branch))
    }
}

fn no_header() -> Error {
    Error::NoReplay("it has no header".to_owned())
}

fn no_branch(branch: u64) -> Error {
    Error::NoReplay(format!("it has no branch {branch}"))
}
