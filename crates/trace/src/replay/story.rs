//! Puts the facts of one path of branches in a row, up to the first contradiction.

use sudonet_grid::{Contradiction, GroupId, Marks, Problem, Reason};

use super::digest::Digest;
use super::guesses::Guesses;
use super::{Fact, FaultedMessage, ProblemReplay};
use crate::{End, Error, Header};

pub(super) struct Story {
    replay: ProblemReplay,
    marks: Marks,
    /// Each group's count of live candidates, so that a large one is not searched at every fact.
    live: Vec<usize>,
}

impl Story {
    pub(super) fn new(header: Header, problem: Problem, end: End, guesses: Guesses) -> Self {
        let cover = problem.cover();
        let (marks, live) = (
            Marks::open(cover),
            cover
                .groups()
                .map(|group| cover.members(group).len())
                .collect(),
        );
        let (facts, ticks, faults, contradiction, solution) = Default::default();
        Self {
            replay: ProblemReplay {
                header,
                problem,
                facts,
                ticks,
                faults,
                contradiction,
                solution,
                end,
                guesses,
            },
            marks,
            live,
        }
    }

    pub(super) fn append(
        &mut self,
        Digest {
            facts,
            ticks,
            faults,
        }: Digest,
    ) {
        let earlier = self.replay.ticks.len() as u32;
        self.replay.ticks.extend(ticks);
        self.replay
            .faults
            .extend(faults.into_iter().map(|hit| FaultedMessage {
                tick: earlier + hit.tick,
                ..hit
            }));
        facts.into_iter().for_each(|fact| {
            self.add(Fact {
                tick: earlier + fact.tick,
                ..fact
            })
        });
    }

    /// Adds a fact, unless it is known or the story has ended in a contradiction.
    fn add(&mut self, fact: Fact) {
        let (
            Self {
                replay,
                marks,
                live,
            },
            &Fact {
                candidate,
                truth,
                tick,
                ..
            },
        ) = (&mut *self, &fact);
        if replay.contradiction.is_some() {
            // Two clues may clash before the others arrive, which are part of the puzzle even so.
            let is_clue =
                fact.reason == Reason::Clue && !fact.guess && marks.belief(candidate).is_none();
            return replay.facts.extend(is_clue.then_some(fact));
        }
        if marks.belief(candidate) == Some(truth) {
            return;
        }
        replay.facts.push(fact);
        if marks.belief(candidate).is_some() {
            replay.contradiction = Some(Contradiction::Overruled(candidate, !truth));
            return;
        }
        marks.set(candidate, truth);
        let cover = replay.problem.cover().clone();
        for &group in cover.groups_of(candidate) {
            live[group.index()] -= usize::from(!truth);
            if (truth || live[group.index()] == 0) && replay.contradiction.is_none() {
                replay.contradiction = Contradiction::in_group(&cover, group, marks);
            }
        }
        // A monitor that is set drops its other digits itself, with no message for each.
        if truth
            && replay.header.engine.as_deref() == Some("rounds")
            && replay.contradiction.is_none()
        {
            for &cell in cover
                .groups_of(candidate)
                .iter()
                .filter(|&&group| cover.is_cell(group))
            {
                for &other in cover
                    .members(cell)
                    .iter()
                    .filter(|&&other| other != candidate)
                {
                    let excluded = Fact::new(other, false, tick, Reason::Exclusion);
                    self.add(Fact {
                        bases: vec![cell],
                        premises: vec![candidate],
                        ..excluded
                    });
                }
            }
        }
    }

    /// `broken` is the group that the runner found so, which is all there is to go by for an embedder's own.
    pub(super) fn conclude(self, broken: Option<GroupId>) -> Result<ProblemReplay, Error> {
        let Self {
            mut replay, marks, ..
        } = self;
        let (cover, status) = (replay.problem.cover(), replay.end.status.as_deref());
        if let Some(last) = replay
            .facts
            .iter()
            .map(|fact| fact.tick)
            .max()
            .filter(|_| replay.contradiction.is_some())
        {
            replay.ticks.truncate(last as usize);
            replay.faults.retain(|hit| hit.tick <= last);
        }
        let is_empty =
            |&group: &GroupId| cover.members(group).is_empty() && status != Some("limit");
        let empty = || {
            cover
                .groups()
                .filter(is_empty)
                .find_map(|group| Contradiction::in_group(cover, group, &marks))
        };
        replay.contradiction = replay
            .contradiction
            .or_else(empty)
            .or(broken.map(Contradiction::Broken))
            .or_else(|| overruled_clue(&replay.faults, &marks));
        if replay.contradiction.is_none() && marks.is_complete() {
            if !replay.problem.is_solved_by(&marks) {
                return Err(Error::Inconsistent(
                    "its messages do not solve its puzzle".to_owned(),
                ));
            }
            replay.solution = Some(marks);
        }
        let (shown, possible): (_, &[_]) = match (replay.contradiction, &replay.solution) {
            (Some(_), _) => ("a contradiction", &["unsolvable", "faulted", "limit"]),
            (None, Some(_)) => ("a solution", &["solved", "multiple", "limit"]),
            (None, None) => ("a stall", &["stalled", "limit"]),
        };
        match status.filter(|status| !possible.contains(status)) {
            Some(status) => Err(Error::Inconsistent(format!(
                "its end record says {status:?}, but its messages lead to {shown}"
            ))),
            None => Ok(replay),
        }
    }
}

/// A candidate whose clue a fault took away may be brought to believe the opposite.
fn overruled_clue(faults: &[FaultedMessage], marks: &Marks) -> Option<Contradiction> {
    let (candidate, given) = faults
        .iter()
        .filter(|hit| hit.reason == Reason::Clue)
        .filter_map(|hit| hit.claim)
        .find(|&(candidate, given)| marks.belief(candidate) == Some(!given))?;
    Some(Contradiction::Overruled(candidate, given))
}
