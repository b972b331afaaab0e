//! If the live candidates of a required group all lie in another group, the rest of that other is false.

use sudonet_grid::{CandidateId, Cover, GroupId};

use crate::board::{Board, NO_CHOICE};

pub(crate) fn ruled_out(
    Board { cover, state, .. }: &Board<'_>,
    is_in_time: impl Fn() -> bool,
) -> Vec<CandidateId> {
    let (mut open, mut live, mut losers) = (state.clone(), Vec::new(), Vec::new());
    let bases = cover
        .groups()
        .filter(|base| state.choices[base.index()] < NO_CHOICE);
    for base in bases.take_while(|_| is_in_time()) {
        live.clear();
        live.extend(state.open_in(cover, base));
        losers.extend(
            outsiders(cover, base, &live)
                .map(|(_, loser)| loser)
                .filter(|&loser| open.close(loser)),
        );
    }
    losers
}

/// Each group that holds all of a base's live candidates, with each of its members outside the base.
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
