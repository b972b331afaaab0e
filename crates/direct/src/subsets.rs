//! Naked subsets, hidden subsets and fish, which are one rule applied to different families of
//! groups.
//!
//! Take N groups, the *bases*. If their live candidates all lie in N other groups, the *hosts*,
//! then the bases will supply every host's true candidate. So the hosts' other candidates are
//! false.

use sudonet_grid::{CandidateId, Cover, Family, Fit, Rule, bits, fits};

use crate::board::Board;

pub(crate) fn ruled_out_by(board: &Board<'_>, rule: Rule) -> Vec<CandidateId> {
    let is_open = |candidate| board.state.is_open(candidate);
    let mut ruled_out = Vec::new();
    for family in board.cover.families() {
        let sizes = family.pattern().sizes();
        let Some(&(size, _)) = sizes.iter().find(|&&(_, named)| named == rule) else {
            continue;
        };
        let spans: Vec<u64> = family.spans(board.cover, is_open).collect();
        fits(&spans, size, &mut |fit| {
            let losers = outsiders(board.cover, family, fit);
            ruled_out.extend(losers.filter(|&loser| is_open(loser)));
        });
    }
    ruled_out
}

/// The candidates of a fit's hosts that are in none of its bases.
pub(crate) fn outsiders(
    cover: &Cover,
    family: &Family,
    fit: Fit,
) -> impl Iterator<Item = CandidateId> {
    let members_with_bases = bits(fit.hosts).flat_map(|host| {
        let members = cover.members(family.hosts()[host]);
        members.iter().zip(family.bases_across(host))
    });
    members_with_bases
        .filter(move |&(_, &base)| fit.bases >> base & 1 == 0)
        .map(|(&outsider, _)| outsider)
}
