//! A variant's cover: the groups of its houses, and a constraint actor for each of its diagrams.

use std::collections::HashMap;

use super::Variant;
use super::encoding::Encoding;
use super::wiring::{Wired, Wiring};
use super::{differences, rule_of_45};
use crate::{Cover, GroupId};

impl Variant {
    /// The cover whose solutions are its full grids. Its candidates are the digits of the cells,
    /// numbered as by [`Shape::candidate`](crate::Shape::candidate).
    pub fn cover(&self) -> Cover {
        if self.constraints().is_empty() {
            return self.shape().cover().clone();
        }
        let mut kept = self.0.cover.lock();
        if let Some(cover) = kept.as_ref().and_then(Cover::upgrade) {
            return cover;
        }
        let cover = self.cover_with(self.wiring().wired);
        *kept = Some(cover.downgrade());
        cover
    }

    /// Its [`cover`](Self::cover) with more constraints at the end, which follow from its cages.
    /// The solutions are the same. A search takes fewer guesses, and each costs more. `None` if no
    /// more follow.
    pub fn cover_for_long_search(&self) -> Option<Cover> {
        if self.0.setting.sums.is_empty() {
            return None;
        }
        let mut wiring = self.wiring();
        let usual = wiring.wired.len();
        differences::wire(&mut wiring);
        if wiring.wired.len() == usual {
            return None;
        }
        Some(self.cover_with(wiring.wired))
    }

    fn cover_with(&self, diagrams: Vec<Wired>) -> Cover {
        let mut builder = self.encoding().builder;
        let mut counts = HashMap::new();
        for wired in diagrams {
            // Such as `cage3`, or `rule-of-45-7`.
            let mut label = wired.label;
            if label.ends_with(|last: char| last.is_ascii_digit()) {
                label.push('-');
            }
            let count = counts.entry(label.clone()).or_insert(0);
            *count += 1;
            // The cells were declared first, so a cell's number is also its group's.
            let layers: Vec<GroupId> = wired.cells.into_iter().map(GroupId::new).collect();
            let name = format!("{label}{count}");
            builder
                .constraint_of(name, &layers, wired.diagram, wired.statement)
                .expect("each layer is a cell");
        }
        builder.on_variant(self.clone());
        builder
            .build()
            .expect("constraints that fit make a well-formed cover")
    }

    /// The groups of all its constraints, in their order.
    pub(crate) fn encoding(&self) -> Encoding<'_> {
        let mut encoding = Encoding::new(&self.0.setting);
        let mut counts = HashMap::new();
        for kind in self.each_kind() {
            let count = counts.entry(kind.name()).or_insert(0);
            *count += 1;
            encoding.number = *count;
            kind.encode(&mut encoding);
        }
        encoding
    }

    /// The diagrams of its constraints, and then those of the sums that follow from them.
    fn wiring(&self) -> Wiring<'_> {
        let mut wiring = Wiring::new(&self.0.setting);
        for (clue, kind) in self.each_kind().enumerate() {
            wiring.clue = Some(clue);
            kind.wire(&mut wiring);
        }
        // `Variant::new` saw that those fit the limits. These add no rule, so any that do not fit
        // can be left out.
        wiring.clue = None;
        rule_of_45::wire(&mut wiring);
        wiring
    }
}
