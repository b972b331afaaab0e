//! Locked candidates: if the live candidates of a required group (the *base*) all lie in another
//! group (the *host*), then the host's other candidates are false.

use sudonet_grid::{CandidateId, Cover, GroupId};

use crate::board::{Board, NO_CHOICE};

pub(crate) fn ruled_out(board: &Board<'_>, is_in_time: impl Fn() -> bool) -> Vec<CandidateId> {
    let Board { cover, state, .. } = board;
    // Each loser is closed in this copy, so that it is listed only once.
    let mut unlisted = state.clone();
    let mut live = Vec::new();
    let mut losers = Vec::new();
    for base in cover.groups() {
        if state.choices[base.index()] >= NO_CHOICE {
            continue;
        }
        if !is_in_time() {
            break;
        }
        live.clear();
        live.extend(state.open_in(cover, base));
        for (_, loser) in outsiders(cover, base, &live) {
            if unlisted.close(loser) {
                losers.push(loser);
            }
        }
    }
    losers
}

/// Each group that holds all of a base's live candidates, with each of its members outside the
/// base.
pub(crate) fn outsiders(
    cover: &Cover,
    base: GroupId,
    live: &[CandidateId],
) -> impl Iterator<Item = (GroupId, CandidateId)> {
    let members = cover.groups_around(base, live).flat_map(|host| {
        cover
            .members(host)
            .iter()
            .map(move |&member| (host, member))
    });
    members.filter(move |&(_, member)| !cover.holds(base, member))
}
