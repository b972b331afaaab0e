//! Why a constraint cannot be met, in a player's words.

use super::Layout;
use super::facts::Grounds;
use crate::{CandidateId, Cover, GroupId, Statement};

impl Layout {
    /// Why a constraint of `cover` has no path among the live candidates. Unlike
    /// [`contradiction`](Self::contradiction), it names the marks that are to blame.
    pub fn breach(
        &self,
        cover: &Cover,
        constraint: GroupId,
        is_live: impl Fn(CandidateId) -> bool,
    ) -> String {
        let Some(mut grounds) = Grounds::new(cover, constraint, &is_live, &[]) else {
            return self.broken(constraint);
        };
        grounds.loosen(false);
        let facts = self.facts(&grounds.facts());
        let is_allowed = |candidate| grounds.allows(candidate);
        if !facts.is_empty()
            && let Some(house) = self.house_that_suffices(cover, constraint, is_allowed, &[])
        {
            return format!("no digit repeats in {house}, but {facts}");
        }
        match self.statement(constraint) {
            Some(statement) if !facts.is_empty() && is_plain_sum(statement) => {
                format!("{} cannot be made, since {facts}", statement.subject)
            }
            Some(statement) if !facts.is_empty() => format!("{}, but {facts}", statement.sentence),
            _ => self.broken(constraint),
        }
    }

    /// That a group's condition cannot be met, whatever the marks are that broke it.
    pub(super) fn broken(&self, group: GroupId) -> String {
        if let Some(words) = self.impossible.get(&group) {
            return words.clone();
        }
        match self.statement(group) {
            Some(statement) if is_plain_sum(statement) => {
                format!("the digits left cannot make {}", statement.subject)
            }
            Some(statement) if self.shape.is_some() => {
                format!("{}, but the digits left cannot do that", statement.sentence)
            }
            Some(statement) => {
                format!(
                    "{}, but the choices left cannot do that",
                    statement.sentence
                )
            }
            None => format!("{} finds its condition broken", self.topic(group)),
        }
    }
}

/// Whether it is a sum that the setter gave.
fn is_plain_sum(statement: &Statement) -> bool {
    statement.sum.is_some() && !statement.is_implied()
}

/// The words for a constraint that no marks at all could meet.
pub(super) fn impossibility(cover: &Cover, constraint: GroupId, statement: &Statement) -> String {
    let Statement {
        subject, sentence, ..
    } = statement;
    let cells = cover.layers(constraint);
    if !cells.iter().all(|&cell| cover.is_cell(cell)) {
        return format!("{subject} is impossible: {sentence}, but no choices can do that");
    }
    let digits = match cells.len() {
        0 => return format!("{sentence}, with no cell left over"),
        1 => "digit".to_owned(),
        count if all_differ(cover, cells) => format!("{count} different digits"),
        count => format!("{count} digits"),
    };
    if is_plain_sum(statement) {
        format!("no {digits} can make {subject}")
    } else if statement.is_implied() {
        format!("{sentence}, but no {digits} can do that")
    } else if sentence.contains(subject) {
        format!("{sentence}, which is impossible in its {}", size(cells))
    } else {
        format!("{subject} is impossible: {sentence}, but no digits can do that")
    }
}

fn size(cells: &[GroupId]) -> String {
    crate::counted(cells.len() as u64, "cell")
}

/// Whether each of the cells sees all the others.
fn all_differ(cover: &Cover, cells: &[GroupId]) -> bool {
    let ones: Vec<CandidateId> = cells.iter().map(|&cell| cover.members(cell)[0]).collect();
    let sees = |one, other| one == other || cover.rivals_of(one).any(|rival| rival == other);
    ones.iter()
        .all(|&one| ones.iter().all(|&other| sees(one, other)))
}
