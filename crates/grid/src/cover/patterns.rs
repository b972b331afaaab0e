//! What the rules ask of a cover: where a pattern can lie, and what a single is called.

use super::Cover;
use crate::{CandidateId, Family, GroupId, Rule};

impl Cover {
    /// What a group's last live candidate is called: naked in a sudoku cell, else hidden.
    pub fn single_in(&self, group: GroupId) -> Rule {
        if self.is_cell(group) {
            Rule::NakedSingle
        } else {
            Rule::HiddenSingle
        }
    }

    /// The other groups that hold all of `some`, which are members of `base`. These are the groups
    /// that the `locked` rule can clear, if `some` are all the live candidates of `base`.
    ///
    /// A group is left out if it has no other member to lose, or shares only one with `base`.
    pub fn groups_around(
        &self,
        base: GroupId,
        some: &[CandidateId],
    ) -> impl Iterator<Item = GroupId> {
        let hosts = match some.first() {
            Some(&first) => self.rival_groups_of(first),
            None => &[],
        };
        hosts.iter().copied().filter(move |&host| {
            let is_other_and_larger = host != base && self.members(host).len() > some.len();
            if !is_other_and_larger || !self.kind(host).is_exclusive() {
                return false;
            }
            let is_in_host = |&member: &CandidateId| self.holds(host, member);
            if some.len() > 1 {
                // The last member is the furthest from the first, so the likeliest to be outside.
                return some[1..].iter().rev().all(is_in_host);
            }
            let shared = self
                .members(base)
                .iter()
                .filter(|member| is_in_host(member));
            shared.count() > 1
        })
    }

    /// How many ways there are to go from one group to another through a candidate that they
    /// share. The cost of the rules beyond singles grows with it.
    pub fn crossings(&self) -> u64 {
        let mut crossings = 0;
        for candidate in self.candidates() {
            let groups = self.groups_of(candidate).len() as u64;
            crossings += groups * (groups - 1);
        }
        crossings
    }
}

impl Family {
    /// For each base, the bit set of the hosts in which it has a candidate that `counts`.
    #[inline]
    pub fn spans(
        &self,
        cover: &Cover,
        counts: impl Fn(CandidateId) -> bool,
    ) -> impl Iterator<Item = u64> {
        self.bases()
            .iter()
            .enumerate()
            .map(move |(position, &base)| {
                let mut span = 0;
                for (&member, &host) in cover.members(base).iter().zip(self.hosts_across(position))
                {
                    if counts(member) {
                        span |= 1 << host;
                    }
                }
                span
            })
    }
}
