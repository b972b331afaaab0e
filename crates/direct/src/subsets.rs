//! If the live candidates of N bases all lie in N hosts, the rest of those hosts is false.
//!
//! Naked and hidden subsets, and fish, are all this, in different families.

use sudonet_grid::{CandidateId, Cover, Family, Fit, Rule, bits, fits};

use crate::board::Board;

pub(crate) fn ruled_out_by(board: &Board<'_>, rule: Rule) -> Vec<CandidateId> {
    let mut ruled_out = Vec::new();
    for family in board.cover.families() {
        if let Some(&(size, _)) = family
            .pattern()
            .sizes()
            .iter()
            .find(|&&(_, named)| named == rule)
        {
            let spans: Vec<u64> = family
                .spans(board.cover, |candidate| board.state.is_open(candidate))
                .collect();
            fits(&spans, size, &mut |fit| {
                ruled_out.extend(
                    outsiders(board.cover, family, fit).filter(|&loser| board.state.is_open(loser)),
                );
            });
        }
    }
    ruled_out
}

/// The candidates of a fit's hosts that are in none of its bases.
pub(crate) fn outsiders(
    cover: &Cover,
    family: &Family,
    fit: Fit,
) -> impl Iterator<Item = CandidateId> {
    bits(fit.hosts)
        .flat_map(|host| {
            cover
                .members(family.hosts()[host])
                .iter()
                .zip(family.bases_across(host))
        })
        .filter(move |&(_, &base)| fit.bases >> base & 1 == 0)
        .map(|(&outsider, _)| outsider)
}
