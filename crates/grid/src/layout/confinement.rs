//! The `locked` rule in a player's words, where it works on a variant's ties.
//!
//! The rule says that if all the live candidates of one group, the base, lie in another, the host,
//! then the rest of the host is false.

use super::{Layout, Meaning};
use crate::GroupId;

impl Layout {
    /// Why the live candidates of `base` use up `host`. `None` unless the host is a tie.
    pub fn confinement(&self, base: GroupId, host: GroupId) -> Option<String> {
        let Meaning::Tie {
            cell,
            digit,
            tie,
            other,
        } = self.meaning(host)
        else {
            return None;
        };
        let cell = self.cell(*cell);
        let other = self.cell(*other);
        let digit = self.digit(*digit);
        let rule = tie.between(&cell, &other);
        Some(match self.meaning(base) {
            Meaning::Cell(_) => format!("{rule}, and no digit left in {other} lets it be {digit}"),
            _ => {
                let topic = self.topic(base);
                format!("{topic} fits only in {cell} and {other}, and {rule}")
            }
        })
    }
}
