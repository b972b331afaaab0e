//! The messages that the page lists, and how deep each mailbox got.

use sudonet_grid::Cover;
use sudonet_network::{Address, Fault};

use super::rows::Tables;
use crate::Tick;

/// About the messages of a 9×9 that singles solve. So many are listed whole, and later ticks share as many again.
const MOST_LISTED: usize = 8000;
const LEAST_A_TICK: usize = 4;

/// Sender, receiver, value, reason, and a place in the `FATES` of `script/post.js`.
pub(super) type MailRow = (isize, isize, usize, usize, u8);

pub(super) fn listed(ticks: &[Tick], cover: &Cover, tables: &mut Tables) -> Vec<Vec<MailRow>> {
    let (mut room, share) = (
        MOST_LISTED,
        (MOST_LISTED / ticks.len().max(1)).max(LEAST_A_TICK),
    );
    let number = |actor: Address| actor.position_in(cover).map_or(-1, usize::cast_signed);
    let rows = |tick: &Tick| {
        let letters = &tick.mail.letters[..tick.mail.letters.len().min(room.max(share))];
        room = room.saturating_sub(letters.len());
        let rows = letters.iter().map(|letter| {
            let value = tables.texts.add(letter.value.clone());
            let fate = match letter.fault {
                Some(Fault::Drop) => 2,
                Some(Fault::Crash) => 3,
                _ => letter.heeded.into(),
            };
            (
                number(letter.from),
                number(letter.to),
                value,
                letter.reason.index(),
                fate,
            )
        });
        rows.collect()
    };
    ticks.iter().map(rows).collect()
}

/// For each actor, the most messages that reached it in one tick.
pub(super) fn peaks(ticks: &[Tick], cover: &Cover) -> Vec<u32> {
    let mut peaks = vec![0; Address::all(cover).count()];
    for (&actor, &count) in ticks.iter().flat_map(|tick| &tick.mail.arrivals) {
        if let Some(position) = actor.position_in(cover) {
            peaks[position] = count.max(peaks[position]);
        }
    }
    peaks
}
