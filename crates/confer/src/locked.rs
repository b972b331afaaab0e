//! If the live candidates of a required group all lie in another group, the rest of that other is false.
//!
//! The base knows which groups its candidates are wired to, and so needs no family to find its hosts.

use std::sync::Arc;

use smallvec::SmallVec;
use sudonet_grid::{CandidateId, Cover, GroupId, Reason, Rule};
use sudonet_network::events::Justification;
use sudonet_network::{Address, Outbox};

use crate::members::{Members, is_false_report, peer_links};
use crate::{Phase, Remark};

/// Past this, a looser bound saves a large cover's set-up time.
const MOST_LINKS_SORTED: usize = 100;

/// The hosts that a base has told. It stays within them, so once is enough.
#[derive(Clone, Debug, Default)]
pub(crate) struct Locked {
    told: Vec<GroupId>,
}

impl Locked {
    /// A base with one live candidate is settled, so only those that share two with a host speak to it.
    pub(crate) fn most_heard(cover: &Cover, host: GroupId) -> usize {
        let links = peer_links(cover, host);
        if links > MOST_LINKS_SORTED {
            return links / 2;
        }
        let mut bases: Vec<_> = cover
            .members(host)
            .iter()
            .flat_map(|&member| cover.groups_of(member))
            .collect();
        bases.sort_unstable();
        bases
            .chunk_by(|one, next| one == next)
            .filter(|shared| shared.len() > 1 && *shared[0] != host)
            .count()
    }

    /// As a base: tells each group that holds all its live candidates.
    pub(crate) fn start(&mut self, phase: Phase, members: &Members, out: &mut Outbox<'_, Remark>) {
        if !(phase.rules.contains(Rule::Locked) && members.is_required) {
            return;
        }
        let (cover, all) = (out.cover(), out.members());
        let mut live = SmallVec::<[CandidateId; 16]>::new();
        members
            .live
            .iter()
            .for_each(|member| live.push(all[member]));
        for host in cover.groups_around(members.group, &live) {
            if let Err(place) = self.told.binary_search(&host) {
                self.told.insert(place, host);
                out.because(Reason::Rule(Rule::Locked), |heard| {
                    is_false_report(heard) || Remark::of(heard) == Some(&Remark::Phase(phase))
                });
                out.note(
                    host,
                    Remark::Within {
                        live: live[..].into(),
                    },
                );
            }
        }
    }

    /// As a host: rules out its candidates that are not in the base. Returns whether it had any.
    pub(crate) fn hear(
        base: GroupId,
        live: &Arc<[CandidateId]>,
        members: &mut Members,
        out: &mut Outbox<'_, Remark>,
    ) -> bool {
        let (cover, all) = (out.cover(), out.members());
        let is_outsider = |member: usize| !cover.holds(base, all[member]);
        let has_outsiders = members.untold.iter().any(is_outsider);
        if has_outsiders {
            out.because(Reason::Rule(Rule::Locked), |heard| {
                heard.from() == Address::Group(base)
                    && matches!(Remark::of(heard), Some(Remark::Within { .. }))
            });
            out.citing(|| Justification {
                bases: vec![base],
                hosts: vec![members.group],
                candidates: live.to_vec(),
            });
            members.tell(is_outsider, false, out);
        }
        has_outsiders
    }
}
