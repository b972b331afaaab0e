//! Where the rule "N groups lie in N other groups" applies, and what it is called there.

use crate::{CandidateId, Cover, GroupId, Rule};

/// What players call the deductions of a [family](crate::CoverBuilder::family).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pattern {
    /// One line of a digit in one box, or the reverse. It needs no family, so one adds nothing.
    Locked,
    /// Cells of a row, column or box in as many digits.
    Naked,
    /// Digits of a row, column or box in as many cells.
    Hidden,
    /// Rows of a digit in as many columns, or the reverse.
    Fish,
}

impl Pattern {
    /// The pattern's rules, each with its N, smallest first.
    #[doc(hidden)]
    pub fn sizes(self) -> &'static [(usize, Rule)] {
        match self {
            Self::Locked => &[],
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
    pub(crate) fn new(
        pattern: Pattern,
        bases: &[GroupId],
        hosts: &[GroupId],
        members: &[Vec<CandidateId>],
        groups_of: &[Vec<GroupId>],
    ) -> Option<Self> {
        let the_one_among = |others: &[GroupId], member: &CandidateId| {
            let mut holders = (0..others.len())
                .filter(|&other| groups_of[member.index()].contains(&others[other]));
            holders
                .next()
                .filter(|_| holders.next().is_none() && others.len() <= 64)
                .map(|other| other as u8)
        };
        let crossings = |side: &[GroupId], others: &[GroupId]| -> Option<Vec<Vec<u8>>> {
            side.iter()
                .map(|group| {
                    members
                        .get(group.index())?
                        .iter()
                        .map(|member| the_one_among(others, member))
                        .collect()
                })
                .collect()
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

    /// The groups that may be confined.
    pub fn bases(&self) -> &[GroupId] {
        &self.bases
    }

    /// The groups that they may be confined to.
    pub fn hosts(&self) -> &[GroupId] {
        &self.hosts
    }

    /// For each member of the base at this position, the position of the host that holds it.
    pub fn hosts_across(&self, base: usize) -> &[u8] {
        &self.host_of_member[base]
    }

    /// For each base, the hosts in which it has a candidate that counts.
    #[inline]
    pub fn spans(
        &self,
        cover: &Cover,
        counts: impl Fn(CandidateId) -> bool,
    ) -> impl Iterator<Item = u64> {
        self.bases
            .iter()
            .zip(&self.host_of_member)
            .map(move |(&base, hosts)| {
                let members = cover.members(base).iter().zip(hosts);
                members
                    .filter(|&(&member, _)| counts(member))
                    .fold(0, |span, (_, &host)| span | 1 << host)
            })
    }

    /// For each member of the host at this position, the position of the base that holds it.
    pub fn bases_across(&self, host: usize) -> &[u8] {
        &self.base_of_member[host]
    }
}

/// N bases whose live candidates lie in N hosts, as bit sets of positions in their family.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fit {
    /// The confined bases.
    pub bases: u64,
    /// The hosts that they use up.
    pub hosts: u64,
}

/// Calls `found` for every `size` bases whose spans unite to exactly `size` hosts.
///
/// A base's span is the bit set of hosts in which it has a live candidate; 0 leaves a base out.
pub fn fits(spans: &[u64], size: usize, found: &mut impl FnMut(Fit)) {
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
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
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
