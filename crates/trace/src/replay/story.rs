//! Puts the facts of one path of branches in a row, up to the first contradiction.

use sudonet_grid::{CandidateId, Contradiction, Cover, GroupId, Marks, Problem, Reason, Status};

use super::Replay;
use super::digest::Digest;
use super::fact::Fact;
use super::guesses::Guesses;
use super::sweeps;
use crate::entry::End;
use crate::error::Error;
use crate::header::Header;

pub(super) struct Story {
    replay: Replay,
    cover: Cover,
    marks: Marks,
    /// Each group's count of live candidates, so that a large one is not searched at every fact.
    live: Vec<usize>,
}

impl Story {
    pub(super) fn new(header: Header, problem: Problem, end: End, guesses: Guesses) -> Self {
        let cover = problem.cover().clone();
        let contradiction = impossible_constraint(&cover, &end);
        Self {
            marks: Marks::open(&cover),
            live: cover
                .groups()
                .map(|group| cover.members(group).len())
                .collect(),
            cover,
            replay: Replay {
                header,
                problem,
                facts: Vec::new(),
                ticks: Vec::new(),
                faults: Vec::new(),
                contradiction,
                solution: None,
                end,
                guesses,
            },
        }
    }

    /// Adds the next branch. Its ticks count on from those of the branches before it.
    pub(super) fn append(&mut self, digest: Digest) {
        let earlier_ticks = self.replay.ticks.len() as u32;
        self.replay.ticks.extend(digest.ticks);
        for mut hit in digest.faults {
            hit.tick += earlier_ticks;
            self.replay.faults.push(hit);
        }
        for mut fact in digest.facts {
            fact.tick += earlier_ticks;
            self.add(fact);
        }
    }

    /// Adds a fact, unless it is known or the story has ended in a contradiction.
    fn add(&mut self, fact: Fact) {
        let Fact {
            candidate,
            truth,
            tick,
            ..
        } = fact;
        let belief = self.marks.belief(candidate);
        if self.replay.contradiction.is_some() {
            // Two clues may clash before the others arrive, which are part of the puzzle even so.
            if fact.reason == Reason::Clue && !fact.guess && belief.is_none() {
                self.replay.facts.push(fact);
            }
            return;
        }
        if belief == Some(truth) {
            return;
        }
        self.replay.facts.push(fact);
        if belief.is_some() {
            self.replay.contradiction = Some(Contradiction::Overruled(candidate, !truth));
            return;
        }
        self.marks.set(candidate, truth);
        for &group in self.cover.groups_of(candidate) {
            if !truth {
                self.live[group.index()] -= 1;
            }
            let may_be_broken = match self.cover.diagram(group) {
                Some(_) => !truth,
                None => truth || self.live[group.index()] == 0,
            };
            if may_be_broken && self.replay.contradiction.is_none() {
                self.replay.contradiction =
                    Contradiction::in_group(&self.cover, group, &self.marks);
            }
        }
        if truth && self.replay.header.is_rounds() && self.replay.contradiction.is_none() {
            self.exclude_other_digits(candidate, tick);
        }
    }

    /// In `rounds`, a cell that is set drops its other digits itself, with no message for each.
    fn exclude_other_digits(&mut self, placed: CandidateId, tick: u32) {
        let cover = self.cover.clone();
        for &group in cover.groups_of(placed) {
            if !cover.is_cell(group) {
                continue;
            }
            for &other in cover.members(group) {
                if other != placed {
                    let mut exclusion = Fact::new(other, false, tick, Reason::Exclusion);
                    exclusion.bases.push(group);
                    exclusion.premises.push(placed);
                    self.add(exclusion);
                }
            }
        }
    }

    /// `broken` is the group that the runner found broken. For a custom group, whose condition is
    /// not in the trace, that is the only sign of a contradiction.
    pub(super) fn conclude(mut self, broken: Option<GroupId>) -> Result<Replay, Error> {
        if self.replay.contradiction.is_some() {
            self.drop_later_ticks();
        } else {
            self.replay.contradiction = self
                .group_with_no_members()
                .or(broken.map(Contradiction::Broken))
                .or_else(|| self.overruled_clue());
        }
        if self.replay.contradiction.is_none() && self.marks.is_complete() {
            if !self.replay.problem.is_solved_by(&self.marks) {
                let fault = "its messages do not solve its puzzle";
                return Err(Error::Inconsistent(fault.to_owned()));
            }
            self.replay.solution = Some(self.marks);
        }
        check_verdict(&self.replay)?;
        sweeps::word(&mut self.replay.facts, &self.cover);
        Ok(self.replay)
    }

    /// What the network did after the contradiction is of no interest.
    fn drop_later_ticks(&mut self) {
        if let Some(last) = self.replay.facts.iter().map(|fact| fact.tick).max() {
            self.replay.ticks.truncate(last as usize);
            self.replay.faults.retain(|hit| hit.tick <= last);
        }
    }

    /// Such a group is broken from the start, so no fact shows it.
    fn group_with_no_members(&self) -> Option<Contradiction> {
        if self.replay.end.status == Some(Status::Limit) {
            return None;
        }
        self.cover
            .groups()
            .filter(|&group| self.cover.members(group).is_empty())
            .find_map(|group| Contradiction::in_group(&self.cover, group, &self.marks))
    }

    /// A candidate whose clue was lost to a fault may have come to believe the opposite.
    fn overruled_clue(&self) -> Option<Contradiction> {
        for hit in &self.replay.faults {
            if hit.reason == Reason::Clue
                && let Some((candidate, given)) = hit.claim
                && self.marks.belief(candidate) == Some(!given)
            {
                return Some(Contradiction::Overruled(candidate, given));
            }
        }
        None
    }
}

/// Such a constraint is broken before any message, so it is the whole story. A run that a budget
/// cut short never came to see that.
fn impossible_constraint(cover: &Cover, end: &End) -> Option<Contradiction> {
    if end.status == Some(Status::Limit) {
        return None;
    }
    let open = Marks::open(cover);
    let mut constraints = cover.constraints().iter();
    constraints.find_map(|&group| Contradiction::in_group(cover, group, &open))
}

/// Refuses a replay whose facts do not lead to its recorded verdict.
fn check_verdict(replay: &Replay) -> Result<(), Error> {
    let Some(status) = replay.end.status else {
        return Ok(());
    };
    let is_broken = replay.contradiction.is_some();
    let is_solved = replay.solution.is_some();
    let fits = match status {
        Status::Unsolvable | Status::Faulted => is_broken,
        Status::Solved | Status::Multiple => is_solved,
        Status::Stalled => !is_broken && !is_solved,
        // A budget may run out at any point.
        Status::Limit => true,
        Status::Invalid => false,
    };
    if fits {
        return Ok(());
    }
    let shown = if is_broken {
        "a contradiction"
    } else if is_solved {
        "a solution"
    } else {
        "a stall"
    };
    Err(Error::Inconsistent(format!(
        "its end record says \"{status}\", but its messages lead to {shown}"
    )))
}
