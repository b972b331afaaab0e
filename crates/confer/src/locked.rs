//! Locked candidates: if the live candidates of a required group (the *base*) all lie in another
//! group (the *host*), then the host's other candidates are false.
//!
//! The base knows which groups its candidates are wired to, so it finds its hosts by itself. It
//! sends each a [`Remark::Within`], and the host rules out what lies outside the base.

use smallvec::SmallVec;
use sudonet_grid::{CandidateId, Cover, GroupId, Reason, Rule};
use sudonet_network::events::Justification;
use sudonet_network::{Address, Outbox};

use crate::members::{Members, is_false_report, peer_links};
use crate::{Phase, Remark};

/// With more links than this, a host's bases are estimated and not counted. Counting them would
/// slow the set-up of a large cover.
const MOST_LINKS_SORTED: usize = 100;

#[derive(Clone, Debug, Default)]
pub(crate) struct Locked {
    /// The hosts that this base has told, in order. Its live candidates only get fewer, so they
    /// stay within those hosts, and once is enough.
    told: Vec<GroupId>,
}

impl Locked {
    /// How many bases can speak to a host. A base with one live candidate is settled and silent, so
    /// each must share at least two candidates with it.
    pub(crate) fn most_heard(cover: &Cover, host: GroupId) -> usize {
        let links = peer_links(cover, host);
        if links > MOST_LINKS_SORTED {
            return links / 2;
        }
        // Each group is listed once for each candidate that it shares with the host.
        let mut bases = Vec::new();
        for &member in cover.members(host) {
            bases.extend_from_slice(cover.groups_of(member));
        }
        bases.sort_unstable();
        bases
            .chunk_by(|one, next| one == next)
            .filter(|shared| shared.len() > 1 && shared[0] != host)
            .count()
    }

    /// As a base: tells each group that holds all its live candidates.
    pub(crate) fn start(&mut self, phase: Phase, members: &Members, out: &mut Outbox<'_, Remark>) {
        if !phase.rules.contains(Rule::Locked) || !members.is_required {
            return;
        }
        let all = out.members();
        let mut live = SmallVec::<[CandidateId; 16]>::new();
        for member in members.live.iter() {
            live.push(all[member]);
        }
        for host in out.cover().groups_around(members.group, &live) {
            let Err(place) = self.told.binary_search(&host) else {
                continue;
            };
            self.told.insert(place, host);
            out.because(Reason::Rule(Rule::Locked), |heard| {
                is_false_report(heard) || Remark::of(heard) == Some(&Remark::Phase(phase))
            });
            let live = live[..].into();
            out.note(host, Remark::Within { live });
        }
    }

    /// As a host: rules out its candidates that are not in the base. Returns whether it had any.
    pub(crate) fn hear(
        base: GroupId,
        live: &[CandidateId],
        members: &mut Members,
        out: &mut Outbox<'_, Remark>,
    ) -> bool {
        let cover = out.cover();
        let all = out.members();
        let is_outsider = |member: usize| !cover.holds(base, all[member]);
        if !members.untold.iter().any(is_outsider) {
            return false;
        }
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
        true
    }
}
