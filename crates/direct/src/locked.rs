//! If the live candidates of a required group all lie in another group, the rest of that other is false.

use sudonet_grid::{CandidateId, Cover, GroupId};

use crate::board::{Board, NO_CHOICE};

pub(crate) fn ruled_out(Board { cover, state, .. }: &Board<'_>) -> Vec<CandidateId> {
    let bases = cover.groups().filter(|base| state.choices[base.index()] < NO_CHOICE);
    let losers = bases.flat_map(|base| outsiders(cover, base, state.open_in(cover, base)));
    losers.map(|(_, loser)| loser).filter(|&loser| state.is_open(loser)).collect()
}

/// Each group that holds all of a base's live candidates, with each of its members outside the base.
pub(crate) fn outsiders(
    cover: &Cover,
    base: GroupId,
    live: impl Iterator<Item = CandidateId> + Clone,
) -> impl Iterator<Item = (GroupId, CandidateId)> {
    let members =
        cover.groups_around(base, live).flat_map(|host| cover.members(host).iter().map(move |&member| (host, member)));
    members.filter(move |&(_, member)| !cover.groups_of(member).contains(&base))
}
