//! The messages that the page lists, and how deep each mailbox got.

use serde::Serialize;
use sudonet_grid::Cover;
use sudonet_network::{Address, Fault};

use super::rows::Tables;
use crate::replay::{Letter, Tick};

/// Every message is listed up to this many, which is about all those of a 9×9 that singles solve.
/// After that, each tick gets an equal share of as many again.
const MOST_LISTED: usize = 8000;
const LEAST_A_TICK: usize = 4;

/// Sender, receiver, value, reason and fate. The runner is actor -1.
#[derive(Serialize)]
pub(super) struct MailRow(isize, isize, usize, usize, u8);

/// What became of a message, in the order of `FATES` in `script/post.js`.
enum Fate {
    Ignored,
    Heeded,
    Dropped,
    Discarded,
}

/// The rows of each tick.
pub(super) fn listed(ticks: &[Tick], cover: &Cover, tables: &mut Tables) -> Vec<Vec<MailRow>> {
    let share = (MOST_LISTED / ticks.len().max(1)).max(LEAST_A_TICK);
    let mut room = MOST_LISTED;
    let mut listed = Vec::new();
    for tick in ticks {
        let letters = tick.mail.letters.iter().take(room.max(share));
        let rows: Vec<MailRow> = letters.map(|letter| row(letter, cover, tables)).collect();
        room = room.saturating_sub(rows.len());
        listed.push(rows);
    }
    listed
}

fn row(letter: &Letter, cover: &Cover, tables: &mut Tables) -> MailRow {
    let number = |actor: Address| actor.position_in(cover).map_or(-1, usize::cast_signed);
    let fate = match letter.fault {
        Some(Fault::Drop) => Fate::Dropped,
        Some(Fault::Crash) => Fate::Discarded,
        _ if letter.heeded => Fate::Heeded,
        _ => Fate::Ignored,
    };
    MailRow(
        number(letter.from),
        number(letter.to),
        tables.texts.add(letter.value.clone()),
        letter.reason.index(),
        fate as u8,
    )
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
