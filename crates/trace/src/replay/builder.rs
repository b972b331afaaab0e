//! Follows a trace's branches, and joins those on one path into a replay.

use std::collections::HashMap;

use sudonet_grid::{CandidateId, Contradiction, Grid, GroupId, Marks, Puzzle, Reason};

use super::digest::Digest;
use super::names::Names;
use super::{Fact, Replay};
use crate::{End, Entry, Error, Header, Message, Sink};

/// The sink that makes a [`Replay`]. It keeps a branch's messages only until that goes quiet.
#[derive(Debug, Default)]
pub struct ReplayBuilder {
    about: Option<(Header, Puzzle, Names)>,
    branches: HashMap<u64, Run>,
    first_solved: Option<u64>,
    first_dead_end: Option<u64>,
    end: End,
}

#[derive(Debug)]
struct Run {
    parent: Option<u64>,
    guess: Option<String>,
    messages: Vec<Message>,
    digest: Option<Digest>,
}

impl Sink for ReplayBuilder {
    fn accept(&mut self, entry: Entry) -> Result<(), Error> {
        match entry {
            Entry::Header(header) => {
                let puzzle = header.puzzle().ok_or_else(|| Error::NoReplay("its header has no sudoku".to_owned()))?;
                let names = Names::new(puzzle.shape());
                self.about = Some((header, puzzle, names));
            }
            Entry::End(end) => self.end = end,
            // What follows the first solution only proves it the only one.
            _ if self.first_solved.is_some() => {}
            Entry::Branch(branch) => {
                let run = Run { parent: branch.parent, guess: branch.guess, messages: Vec::new(), digest: None };
                self.branches.insert(branch.branch, run);
            }
            Entry::Message(message) => self.run(message.branch)?.messages.push(message),
            Entry::Outcome { branch, outcome } => {
                match outcome.as_str() {
                    "solved" => self.first_solved = Some(branch),
                    "unsolvable" if self.first_dead_end.is_none() => self.first_dead_end = Some(branch),
                    "unsolvable" => return self.take(branch).map(drop),
                    _ => {}
                }
                self.digest(branch)?;
            }
        }
        Ok(())
    }
}

impl ReplayBuilder {
    /// The replay of the entries so far.
    pub fn build(mut self) -> Result<Replay, Error> {
        // Where a budget ran out, one dead end says nothing about the puzzle.
        let dead_end = self.first_dead_end.filter(|_| self.end.status.as_deref() != Some("limit"));
        let (mut path, mut next) = (Vec::new(), self.first_solved.or(dead_end).or(Some(0)));
        while let Some(branch) = next {
            self.digest(branch)?;
            let run = self.take(branch)?;
            path.extend(run.digest);
            next = run.parent;
        }
        let (header, puzzle, _) = self.about.ok_or_else(no_header)?;
        let (facts, ticks) = (Vec::new(), Vec::new());
        let mut replay = Replay { header, puzzle, facts, ticks, contradiction: None, solution: None, end: self.end };
        let mut marks = Marks::open(replay.puzzle.shape().cover());
        for Digest { facts, ticks } in path.into_iter().rev() {
            let earlier = replay.ticks.len() as u32;
            replay.ticks.extend(ticks);
            facts.into_iter().for_each(|fact| replay.add(Fact { tick: earlier + fact.tick, ..fact }, &mut marks));
        }
        replay.conclude(&marks)?;
        Ok(replay)
    }

    fn digest(&mut self, branch: u64) -> Result<(), Error> {
        let (_, _, names) = self.about.as_ref().ok_or_else(no_header)?;
        let run = self.branches.get_mut(&branch).ok_or_else(|| no_branch(branch))?;
        if run.digest.is_none() {
            let guess = run.guess.as_ref().map(|guess| names.candidate(guess)).transpose()?;
            run.digest = Some(Digest::of(&std::mem::take(&mut run.messages), guess, names)?);
        }
        Ok(())
    }

    fn run(&mut self, branch: u64) -> Result<&mut Run, Error> {
        self.branches.get_mut(&branch).ok_or_else(|| no_branch(branch))
    }

    fn take(&mut self, branch: u64) -> Result<Run, Error> {
        self.branches.remove(&branch).ok_or_else(|| no_branch(branch))
    }
}

impl Replay {
    /// Adds a fact, unless it is known or the story has ended in a contradiction.
    fn add(&mut self, fact: Fact, marks: &mut Marks) {
        let (candidate, truth, tick) = (fact.candidate, fact.truth, fact.tick);
        if self.contradiction.is_some() {
            // Two clues may clash before the others arrive, which are part of the puzzle even so.
            let is_clue = fact.reason == Reason::Clue && !fact.guess && marks.belief(candidate).is_none();
            return self.facts.extend(is_clue.then_some(fact));
        }
        if marks.belief(candidate) == Some(truth) {
            return;
        }
        self.facts.push(fact);
        if marks.belief(candidate).is_some() {
            self.contradiction = Some(Contradiction::Overruled(candidate, !truth));
            return;
        }
        marks.set(candidate, truth);
        let shape = self.puzzle.shape();
        let cover = shape.cover();
        self.contradiction =
            cover.groups_of(candidate).iter().find_map(|&group| Contradiction::in_group(cover, group, marks));
        // A monitor that is set drops its other digits itself, with no message for each.
        if truth && self.header.engine.as_deref() == Some("rounds") && self.contradiction.is_none() {
            let cell = GroupId::new(shape.locate(candidate).0);
            let others: Vec<CandidateId> =
                cover.members(cell).iter().copied().filter(|&other| other != candidate).collect();
            for other in others {
                let (bases, hosts, premises, chain) = (vec![cell], Vec::new(), vec![candidate], Vec::new());
                let reason = Reason::Exclusion;
                self.add(
                    Fact { candidate: other, truth: false, tick, reason, guess: false, bases, hosts, premises, chain },
                    marks,
                );
            }
        }
    }

    fn conclude(&mut self, marks: &Marks) -> Result<(), Error> {
        if let Some(last) = self.facts.last().filter(|_| self.contradiction.is_some()) {
            self.ticks.truncate(last.tick as usize);
        } else if marks.is_complete() {
            let grid = Grid::from_marks(self.puzzle.shape(), marks);
            if !self.puzzle.is_solved_by(&grid) {
                return Err(Error::Inconsistent("its messages do not solve its puzzle".to_owned()));
            }
            self.solution = Some(grid);
        }
        let shown = match (self.contradiction, &self.solution) {
            (Some(_), _) => ("a contradiction", ["unsolvable", "limit"].as_slice()),
            (None, Some(_)) => ("a solution", ["solved", "multiple", "limit"].as_slice()),
            (None, None) => ("a stall", ["stalled", "limit"].as_slice()),
        };
        match self.end.status.as_deref().filter(|status| !shown.1.contains(status)) {
            Some(status) => Err(Error::Inconsistent(format!(
                "its end record says {status:?}, but its messages lead to {}",
                shown.0
            ))),
            None => Ok(()),
        }
    }
}

fn no_header() -> Error {
    Error::NoReplay("it has no header".to_owned())
}

fn no_branch(branch: u64) -> Error {
    Error::NoReplay(format!("it has no branch {branch}"))
}
