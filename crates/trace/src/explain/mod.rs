//! A replay's facts as a player's steps, pruned to those that were needed.

mod conclusion;
mod draft;
mod ending;
mod removals;
mod wording;

use std::collections::BTreeSet;
use std::fmt::{self, Display};

use sudonet_grid::{CandidateId, Question};
use sudonet_steps::{Step, paragraph};

use self::draft::Draft;
use crate::replay::Replay;

/// Room for a label such as `100. `.
const INDENT: usize = 5;

/// Numbered steps, each following from the clues and the steps before. It displays as prose.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// The steps; step 1 is first.
    pub steps: Vec<Step>,
    /// The closing sentences.
    pub ending: Vec<String>,
}

impl Replay {
    /// The way to the solution, to the contradiction, or to the stall.
    pub fn explain(&self) -> Explanation {
        self.answer(Question::Whole)
    }

    /// Just the reasons for one candidate's value. An unsolvable problem is explained whole.
    pub fn explain_candidate(&self, candidate: CandidateId) -> Explanation {
        self.answer(Question::Candidate(candidate))
    }

    /// Just the steps that a question needs. An unsolvable problem is explained whole.
    pub fn answer(&self, mut question: Question) -> Explanation {
        if self.contradiction.is_some() {
            question = Question::Whole;
        }
        let draft = Draft::of(self);
        let mut grounds = draft.grounds_of(&self.asked_about(question));
        let mut needed = grounds.steps.clone();
        needed.extend(self.steps_to_show(question, &draft));
        let mut kept = draft.prune(needed, &mut grounds);
        removals::complete(self, &mut kept);
        Explanation {
            steps: kept
                .iter()
                .map(|step| wording::tell(step, &kept, self))
                .collect(),
            ending: conclusion::of(self, question, &kept, &grounds),
        }
    }

    /// The candidates whose values the closing sentences rest on.
    fn asked_about(&self, question: Question) -> Vec<CandidateId> {
        match question {
            Question::Whole => self.witnesses(),
            Question::Group(group) => {
                let members = self.problem.cover().members(group);
                let marks = self.last_marks();
                let mut placed = members.to_vec();
                placed.retain(|&member| marks.belief(member) == Some(true));
                if placed.is_empty() {
                    members.to_vec()
                } else {
                    placed
                }
            }
            Question::Candidate(candidate) => vec![candidate],
            Question::Hint => Vec::new(),
        }
    }

    /// The positions of the steps that are shown for their own sake, and not as grounds of others.
    fn steps_to_show(&self, question: Question, draft: &Draft<'_>) -> BTreeSet<usize> {
        let mut shown = BTreeSet::new();
        let steps = draft.steps.iter().enumerate();
        if question == Question::Whole {
            for (position, step) in steps {
                let is_shown = if self.contradiction.is_some() {
                    step.fact.guess
                } else if self.solution.is_some() {
                    step.fact.guess || step.placed().is_some()
                } else {
                    true
                };
                if is_shown {
                    shown.insert(position);
                }
            }
        } else if question == Question::Hint {
            let easiest = steps
                .filter(|(_, step)| step.grounds.steps.is_empty())
                .min_by_key(|(_, step)| {
                    (step.fact.guess, step.difficulty(), step.fact.chain.len())
                });
            if let Some((position, _)) = easiest {
                shown.insert(position);
            }
        }
        shown
    }
}

impl Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (number, step) in (1..).zip(&self.steps) {
            step.write(f, &format!("{number:>3}. "), INDENT)?;
        }
        if !self.steps.is_empty() && !self.ending.is_empty() {
            writeln!(f)?;
        }
        for sentence in &self.ending {
            paragraph(f, "", 0, sentence)?;
        }
        Ok(())
    }
}
