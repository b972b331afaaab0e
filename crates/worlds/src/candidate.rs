//! In each world, a candidate believes the first thing that it is told, and says so once.

use std::sync::Arc;

use sudonet_grid::block::{is_empty, or, without};

use crate::news::{EVERY_WORLD, NO_WORLD, Values};

/// Takes its mail into its beliefs, and leaves what is new in `report`. Returns whether anything
/// is.
#[inline(always)]
pub(crate) fn hear(beliefs: &mut [Values], mail: &[Arc<[Values]>], report: &mut [Values]) -> bool {
    let mut any = NO_WORLD;
    for (block, (belief, report)) in beliefs.iter_mut().zip(report).enumerate() {
        let before = *belief;
        for news in mail {
            // It takes a value only in the worlds where it does not hold the other one.
            let told = news[block];
            belief.trues = or(belief.trues, without(told.trues, belief.falses));
            belief.falses = or(belief.falses, without(told.falses, belief.trues));
        }
        *report = Values {
            trues: without(belief.trues, before.trues),
            falses: without(belief.falses, before.falses),
        };
        any = or(any, or(report.trues, report.falses));
    }
    !is_empty(any)
}

pub(crate) fn is_decided_everywhere(beliefs: &[Values]) -> bool {
    beliefs
        .iter()
        .all(|belief| or(belief.trues, belief.falses) == EVERY_WORLD)
}
