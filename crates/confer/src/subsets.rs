//! Naked subsets, hidden subsets and fish, which are one rule applied to different families of
//! groups.
//!
//! Take N groups, the *bases*. If their live candidates all lie in N other groups, the *hosts*,
//! then the hosts' other candidates are false. Such a set of bases and hosts is a *fit*. The hosts
//! in which a base has a live candidate are its *span*.
//!
//! A base that is down to a few hosts announces so. Each host keeps what it has heard, and when N
//! announcements fit in N hosts, itself among them, it rules out its own other candidates. For a
//! hidden pair, `r1#3` and `r1#7` each announce the same two cells, and each of those cells drops
//! its other digits.
//!
//! Live sets only shrink, so an announcement stays true however stale it is.

use std::sync::Arc;

use sudonet_grid::{Cover, Family, Fit, Reason, Rule, Rules, bits, fits};
use sudonet_network::Outbox;
use sudonet_network::events::Justification;

use crate::members::{Members, is_false_report};
use crate::remark::live_members;
use crate::{Phase, Remark};

/// A group's place among the bases, or among the hosts, of one family.
#[derive(Clone, Copy, Debug)]
struct Role {
    family: usize,
    position: usize,
}

/// One group's roles in the families that the rules use.
#[derive(Clone, Debug, Default)]
pub(crate) struct Roles {
    as_base: Vec<Role>,
    as_host: Vec<Role>,
}

#[derive(Clone, Debug)]
pub(crate) struct Subsets {
    roles: Arc<Roles>,
    /// The rules of the latest phase.
    rules: Rules,
    /// One for each role as a base, once a phase has begun.
    said: Vec<Said>,
    /// One for each role as a host, once anything is heard.
    heard: Vec<Heard>,
}

/// A base's latest announcement.
#[derive(Clone, Copy, Debug, Default)]
struct Said {
    span: u64,
    /// A bit for each host that has been told of this span.
    told: u64,
}

/// What a host has heard from the bases of a family; 0 for a base that has not spoken.
#[derive(Clone, Debug, Default)]
struct Heard {
    live: Vec<u64>,
    spans: Vec<u64>,
    /// The largest N for which fits have been sought since the latest announcement.
    sought: usize,
}

impl Roles {
    /// The roles of every group of a cover, by its index.
    pub(crate) fn all(cover: &Cover, rules: Rules) -> Arc<[Arc<Self>]> {
        let mut roles = vec![Self::default(); cover.groups().len()];
        for (index, family) in cover.families().iter().enumerate() {
            if largest(rules, family).is_none() {
                continue;
            }
            for (position, base) in family.bases().iter().enumerate() {
                roles[base.index()].as_base.push(Role {
                    family: index,
                    position,
                });
            }
            for (position, host) in family.hosts().iter().enumerate() {
                roles[host.index()].as_host.push(Role {
                    family: index,
                    position,
                });
            }
        }
        roles.into_iter().map(Arc::new).collect()
    }

    /// In one phase, each base of each family announces to a host once at most.
    pub(crate) fn most_heard(&self, cover: &Cover) -> usize {
        self.as_host
            .iter()
            .map(|role| cover.families()[role.family].bases().len())
            .sum()
    }
}

impl Subsets {
    pub(crate) fn new(roles: Arc<Roles>) -> Self {
        Self {
            roles,
            rules: Rules::NONE,
            said: Vec::new(),
            heard: Vec::new(),
        }
    }

    /// As a base: in each family where its span is narrow enough, tells the hosts that do not know
    /// it yet.
    pub(crate) fn start(&mut self, phase: Phase, members: &Members, out: &mut Outbox<'_, Remark>) {
        self.rules = phase.rules;
        self.said.resize(self.roles.as_base.len(), Said::default());
        for (role, said) in self.roles.as_base.iter().zip(&mut self.said) {
            let family = &out.cover().families()[role.family];
            let hosts = family.hosts_across(role.position);
            let mut span = 0u64;
            for member in members.live.iter() {
                span |= 1 << hosts[member];
            }
            let width = span.count_ones() as usize;
            let Some((size, rule)) = largest(phase.rules, family) else {
                continue;
            };
            if width > size {
                continue;
            }
            // A base as wide as the largest fit concerns only its own hosts. A narrower one can be
            // part of a fit with hosts that it does not touch, so every host must hear of it.
            let every_host = u64::MAX >> (64 - family.hosts().len());
            let audience = if width == size { span } else { every_host };
            let told = if said.span == span { said.told } else { 0 };
            *said = Said {
                span,
                told: told | audience,
            };
            out.because(Reason::Rule(rule), |heard| {
                is_false_report(heard) || Remark::of(heard) == Some(&Remark::Phase(phase))
            });
            for host in bits(audience & !told) {
                out.note(
                    family.hosts()[host],
                    Remark::Confined {
                        family: role.family,
                        base: role.position,
                        live: members.live.first_word(),
                        span,
                    },
                );
            }
        }
    }

    /// As a host: takes in an announcement, and returns whether it was news. Announcements may come
    /// out of order, so it is intersected with the base's earlier ones.
    pub(crate) fn hear(
        &mut self,
        cover: &Cover,
        family: usize,
        base: usize,
        live: u64,
        span: u64,
    ) -> bool {
        let roles = &self.roles.as_host;
        let Some(role) = roles.iter().position(|role| role.family == family) else {
            return false;
        };
        self.heard.resize_with(roles.len(), Heard::default);
        let heard = &mut self.heard[role];
        let bases = cover.families()[family].bases().len();
        heard.live.resize(bases, 0);
        heard.spans.resize(bases, 0);
        heard.sought = 0;

        let live_before = heard.live[base];
        let span_before = heard.spans[base];
        if span_before == 0 {
            heard.live[base] = live;
            heard.spans[base] = span;
        } else {
            heard.live[base] &= live;
            heard.spans[base] &= span;
        }
        heard.live[base] != live_before || heard.spans[base] != span_before
    }

    /// As a host: looks for N bases that are confined to N hosts, this one among them, smallest N
    /// first. Then rules out its candidates that are in none of those bases.
    pub(crate) fn deduce(&mut self, members: &mut Members, out: &mut Outbox<'_, Remark>) {
        for (&role, heard) in self.roles.as_host.iter().zip(&mut self.heard) {
            let family = &out.cover().families()[role.family];
            for (size, rule) in self.rules.sizes(family.pattern()) {
                if size > heard.sought {
                    heard.sought = size;
                    fits(&heard.spans, size, &mut |fit| {
                        rule_out(role, heard, fit, rule, members, out);
                    });
                }
            }
        }
    }
}

/// If this host is part of the fit, rules out its candidates that are in none of the fit's bases.
fn rule_out(
    role: Role,
    heard: &Heard,
    fit: Fit,
    rule: Rule,
    members: &mut Members,
    out: &mut Outbox<'_, Remark>,
) {
    let cover = out.cover();
    let family = &cover.families()[role.family];
    let is_host = fit.hosts >> role.position & 1 == 1;
    if !is_host {
        return;
    }
    let is_in_fit = |base: usize| fit.bases >> base & 1 == 1;
    let bases = family.bases_across(role.position);
    let is_outsider = |member: usize| !is_in_fit(bases[member].into());
    if !members.untold.iter().any(is_outsider) {
        return;
    }
    out.because(Reason::Rule(rule), |message| match Remark::of(message) {
        Some(&Remark::Confined { family, base, .. }) => family == role.family && is_in_fit(base),
        _ => false,
    });
    let live_of = |base: usize| {
        live_members(
            cover,
            role.family,
            base,
            heard.live[base],
            heard.spans[base],
        )
    };
    out.citing(|| Justification {
        bases: bits(fit.bases).map(|base| family.bases()[base]).collect(),
        hosts: bits(fit.hosts).map(|host| family.hosts()[host]).collect(),
        candidates: bits(fit.bases).flat_map(live_of).collect(),
    });
    members.tell(is_outsider, false, out);
}

/// The largest N that the rules allow in a family, with its rule.
fn largest(rules: Rules, family: &Family) -> Option<(usize, Rule)> {
    if family.hosts().is_empty() {
        return None;
    }
    rules.sizes(family.pattern()).last()
}
