//! If the live candidates of N bases all lie in N hosts, the rest of those hosts is false.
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
use crate::{Phase, Remark};

/// A group's place among the bases, or among the hosts, of one family.
#[derive(Clone, Copy, Debug)]
struct Seat {
    family: usize,
    position: usize,
}

#[derive(Clone, Debug, Default)]
struct Seats {
    as_base: Vec<Seat>,
    as_host: Vec<Seat>,
}

#[derive(Clone, Debug)]
pub(crate) struct Subsets {
    seats: Arc<Seats>,
    /// The rules of the latest phase.
    rules: Rules,
    /// One for each seat as a base, once a phase has begun.
    said: Vec<Said>,
    /// One for each seat as a host, once anything is heard.
    heard: Vec<Heard>,
}

/// A base's latest announcement.
#[derive(Clone, Copy, Debug, Default)]
struct Said {
    span: u64,
    told: u64,
}

/// What a host has heard from the bases of a family; 0 for a base that has not spoken.
#[derive(Clone, Debug, Default)]
struct Heard {
    live: Vec<u64>,
    spans: Vec<u64>,
    /// The largest N that has been sought since the latest news.
    sought: usize,
}

impl Subsets {
    /// One for each group, seated in the families that the rules use.
    pub(crate) fn all(cover: &Cover, rules: Rules) -> impl Iterator<Item = Self> {
        let mut seats = vec![Seats::default(); cover.groups().len()];
        for (index, family) in
            cover.families().iter().enumerate().filter(|(_, family)| largest(rules, family).is_some())
        {
            for (position, base) in family.bases().iter().enumerate() {
                seats[base.index()].as_base.push(Seat { family: index, position });
            }
            for (position, host) in family.hosts().iter().enumerate() {
                seats[host.index()].as_host.push(Seat { family: index, position });
            }
        }
        seats.into_iter().map(|seats| Self {
            seats: seats.into(),
            rules: Rules::NONE,
            said: Vec::new(),
            heard: Vec::new(),
        })
    }

    /// In one phase, each base of each family announces to a host once at most.
    pub(crate) fn most_heard(&self, cover: &Cover) -> usize {
        self.seats.as_host.iter().map(|seat| cover.families()[seat.family].bases().len()).sum()
    }

    /// As a base: announces the live candidates wherever they are few enough, and are news.
    pub(crate) fn start(&mut self, phase: Phase, members: &Members, out: &mut Outbox<'_, Remark>) {
        self.rules = phase.rules;
        self.said.resize(self.seats.as_base.len(), Said::default());
        for (seat, said) in self.seats.as_base.iter().zip(&mut self.said) {
            let family = &out.cover().families()[seat.family];
            let span = span_of(family, seat.position, members.live);
            let width = span.count_ones() as usize;
            let Some((size, rule)) = largest(phase.rules, family).filter(|&(size, _)| width <= size) else { continue };
            // A narrower base can be part of a fit whose other hosts it does not touch.
            let audience = if width == size { span } else { u64::MAX >> (64 - family.hosts().len()) };
            let told = if said.span == span { said.told } else { 0 };
            *said = Said { span, told: told | audience };
            out.because(Reason::Rule(rule), |heard| {
                is_false_report(heard) || Remark::of(heard) == Some(&Remark::Phase(phase))
            });
            for host in bits(audience & !told) {
                out.note(
                    family.hosts()[host],
                    Remark::Confined { family: seat.family, base: seat.position, live: members.live },
                );
            }
        }
    }

    /// As a host: intersects an announcement with the base's earlier ones.
    pub(crate) fn hear(&mut self, cover: &Cover, family: usize, base: usize, live: u64) -> bool {
        let Some(seat) = self.seats.as_host.iter().position(|seat| seat.family == family) else { return false };
        self.heard.resize_with(self.seats.as_host.len(), Heard::default);
        let (family, heard) = (&cover.families()[family], &mut self.heard[seat]);
        heard.live.resize(family.bases().len(), 0);
        heard.spans.resize(family.bases().len(), 0);
        let before = heard.live[base];
        heard.live[base] = if before == 0 { live } else { before & live };
        heard.spans[base] = span_of(family, base, heard.live[base]);
        heard.sought = 0;
        heard.live[base] != before
    }

    /// As a host: seeks fits that it is part of, smallest first, and rules out its outsiders.
    pub(crate) fn deduce(&mut self, members: &mut Members, out: &mut Outbox<'_, Remark>) {
        for (&seat, heard) in self.seats.as_host.iter().zip(&mut self.heard) {
            let family = &out.cover().families()[seat.family];
            for (size, rule) in self.rules.sizes(family.pattern()) {
                if size > heard.sought {
                    heard.sought = size;
                    fits(&heard.spans, size, &mut |fit| rule_out(seat, heard, fit, rule, members, out));
                }
            }
        }
    }
}

fn rule_out(seat: Seat, heard: &Heard, fit: Fit, rule: Rule, members: &mut Members, out: &mut Outbox<'_, Remark>) {
    let cover = out.cover();
    let family = &cover.families()[seat.family];
    let is_outsider = |&member: &usize| fit.bases >> family.bases_across(seat.position)[member] & 1 == 0;
    let outsiders = bits(members.untold(u64::MAX)).filter(is_outsider).fold(0, |set, member| set | 1 << member);
    if fit.hosts >> seat.position & 1 == 0 || outsiders == 0 {
        return;
    }
    out.because(Reason::Rule(rule), |message| {
        matches!(Remark::of(message), Some(&Remark::Confined { family, base, .. }) if family == seat.family && fit.bases >> base & 1 == 1)
    });
    let live_of = |base: usize| bits(heard.live[base]).map(move |member| cover.members(family.bases()[base])[member]);
    out.citing(|| Justification {
        bases: bits(fit.bases).map(|base| family.bases()[base]).collect(),
        hosts: bits(fit.hosts).map(|host| family.hosts()[host]).collect(),
        candidates: bits(fit.bases).flat_map(live_of).collect(),
    });
    members.tell(outsiders, false, out);
}

/// The largest N that the rules allow in a family, with its rule.
fn largest(rules: Rules, family: &Family) -> Option<(usize, Rule)> {
    rules.sizes(family.pattern()).last().filter(|_| !family.hosts().is_empty())
}

/// The hosts in which a base has a live candidate.
fn span_of(family: &Family, base: usize, live: u64) -> u64 {
    bits(live).fold(0, |span, member| span | 1 << family.hosts_across(base)[member])
}
