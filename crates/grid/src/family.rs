//! Where the rule "N groups lie in N other groups" applies, and what it is called there.

use crate::{CandidateId, GroupId, Rule, Rules};

/// The most bases, and the most hosts, that a family may have. A set of them must fit in a `u64`.
const MOST_GROUPS: usize = 64;

/// What players call the deductions of a [family](crate::CoverBuilder::family).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pattern {
    /// N cells of a row, column or box hold only N digits.
    Naked,
    /// N digits of a row, column or box fit in only N cells.
    Hidden,
    /// In N rows a digit fits in only N columns, or the reverse.
    Fish,
}

impl Pattern {
    /// The pattern's rules, each with its N, smallest first.
    pub fn sizes(self) -> &'static [(usize, Rule)] {
        match self {
            Self::Naked => &[
                (2, Rule::NakedPair),
                (3, Rule::NakedTriple),
                (4, Rule::NakedQuad),
            ],
            Self::Hidden => &[
                (2, Rule::HiddenPair),
                (3, Rule::HiddenTriple),
                (4, Rule::HiddenQuad),
            ],
            Self::Fish => &[(2, Rule::XWing), (3, Rule::Swordfish), (4, Rule::Jellyfish)],
        }
    }
}

impl Rules {
    /// The pattern's rules that are in the set, each with its N, smallest first.
    pub fn sizes(self, pattern: Pattern) -> impl Iterator<Item = (usize, Rule)> {
        let sizes = pattern.sizes().iter().copied();
        sizes.filter(move |&(_, rule)| self.contains(rule))
    }
}

/// Two ways to split the same candidates into groups: the bases and the hosts.
///
/// If the live candidates of N bases all lie in N hosts, the bases use up those hosts' N true
/// candidates, so the rest of those hosts is false. For a hidden pair the bases are the digits
/// of a row and the hosts its cells.
#[derive(Clone, Debug)]
pub struct Family {
    pattern: Pattern,
    bases: Vec<GroupId>,
    hosts: Vec<GroupId>,
    host_of_member: Vec<Vec<u8>>,
    base_of_member: Vec<Vec<u8>>,
}

impl Family {
    /// `None` unless the bases and the hosts each split the same candidates.
    pub(crate) fn new(
        pattern: Pattern,
        bases: &[GroupId],
        hosts: &[GroupId],
        members: &[Vec<CandidateId>],
        groups_of: &[Vec<GroupId>],
    ) -> Option<Self> {
        let crossings = |side: &[GroupId], others: &[GroupId]| -> Option<Vec<Vec<u8>>> {
            let mut table = Vec::with_capacity(side.len());
            for group in side {
                let mut holders = Vec::new();
                for member in members.get(group.index())? {
                    holders.push(only_holder(others, &groups_of[member.index()])?);
                }
                table.push(holders);
            }
            Some(table)
        };
        Some(Self {
            pattern,
            bases: bases.to_vec(),
            hosts: hosts.to_vec(),
            host_of_member: crossings(bases, hosts)?,
            base_of_member: crossings(hosts, bases)?,
        })
    }

    /// What its deductions are called.
    pub fn pattern(&self) -> Pattern {
        self.pattern
    }

    /// The groups whose live candidates may all lie in a few hosts.
    #[inline]
    pub fn bases(&self) -> &[GroupId] {
        &self.bases
    }

    /// The groups that lose their other candidates when that happens.
    pub fn hosts(&self) -> &[GroupId] {
        &self.hosts
    }

    /// For each member of the base at this position, the position of the host that holds it.
    #[inline]
    pub fn hosts_across(&self, base: usize) -> &[u8] {
        &self.host_of_member[base]
    }

    /// For each member of the host at this position, the position of the base that holds it.
    pub fn bases_across(&self, host: usize) -> &[u8] {
        &self.base_of_member[host]
    }
}

/// The position in `side` of the one group that holds a candidate, given all the groups that do.
/// `None` if none or several do, or if the side has too many groups.
fn only_holder(side: &[GroupId], groups_of_candidate: &[GroupId]) -> Option<u8> {
    if side.len() > MOST_GROUPS {
        return None;
    }
    let mut holders = (0..side.len()).filter(|&at| groups_of_candidate.contains(&side[at]));
    let first = holders.next()?;
    if holders.next().is_some() {
        return None;
    }
    Some(first as u8)
}

/// N bases whose live candidates lie in N hosts, as bit sets of positions in their family.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fit {
    /// The confined bases.
    pub bases: u64,
    /// The hosts that they use up.
    pub hosts: u64,
}

/// Calls `found` for every `size` bases whose spans together cover exactly `size` hosts.
///
/// A base's span is the bit set of hosts in which it has a live candidate; 0 leaves a base out.
pub fn fits(spans: &[u64], size: usize, found: &mut impl FnMut(Fit)) {
    /// Tries each base from `first` on as the next to join `fit`.
    fn extend(spans: &[u64], size: u32, first: usize, fit: Fit, found: &mut impl FnMut(Fit)) {
        for (base, &span) in spans.iter().enumerate().skip(first) {
            let wider = Fit {
                bases: fit.bases | 1 << base,
                hosts: fit.hosts | span,
            };
            if span == 0 || wider.hosts.count_ones() > size {
                continue;
            }
            if wider.bases.count_ones() < size {
                extend(spans, size, base + 1, wider, found);
            } else if wider.hosts.count_ones() == size {
                found(wider);
            }
        }
    }
    extend(spans, size as u32, 0, Fit { bases: 0, hosts: 0 }, found);
}

/// The positions of a word's set bits, lowest first.
#[inline]
pub fn bits(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        if word == 0 {
            return None;
        }
        let lowest = word.trailing_zeros() as usize;
        // Clear that bit.
        word &= word - 1;
        Some(lowest)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_triple_needs_no_base_that_spans_all_three() {
        let spans = [0b0011, 0, 0b0110, 0b1001, 0b0101];
        let mut found = Vec::new();
        fits(&spans, 2, &mut |fit| found.push(fit));
        assert_eq!(found, []);
        fits(&spans, 3, &mut |fit| found.push(fit));
        assert_eq!(
            found,
            [Fit {
                bases: 0b10101,
                hosts: 0b0111
            }]
        );
    }
}
