//! Chains and nets, as one wave that tests every live candidate at once.
//!
//! A *supposition* is "this candidate is true". For each of its candidates a group keeps the set
//! of suppositions under which it is true, and the set under which it is false. It applies singles
//! to all suppositions together, a word at a time, and passes what is new to that candidate's
//! other groups. A candidate is ruled out when its own supposition makes it false.
//!
//! Both values travel. If the first won, as it does for real beliefs, the contradiction would hide.

use std::sync::Arc;

use smallvec::SmallVec;
use sudonet_grid::{CandidateId, Cover, GroupId, GroupKind, Reason, Rule, Rung};
use sudonet_network::events::Justification;
use sudonet_network::{Message, Outbox};

use crate::members::{Members, is_false_report, peer_links};
use crate::{Phase, Remark};

#[derive(Clone, Debug, Default)]
pub(crate) struct Wave {
    number: u32,
    /// Known once the runner's announcement arrives, which a peer's first remark may overtake.
    rule: Option<Rule>,
    known: Sets,
    has_news: bool,
}

/// A set of suppositions for each member and each value.
#[derive(Clone, Debug, Default)]
struct Sets {
    words_each: usize,
    words: Vec<u64>,
}

impl Sets {
    fn empty(out: &Outbox<'_, Remark>) -> Self {
        let words_each = out.cover().candidates().len().div_ceil(64);
        Self {
            words_each,
            words: vec![0; out.members().len() * 2 * words_each],
        }
    }

    fn of(&mut self, member: usize, truth: bool) -> &mut [u64] {
        &mut self.words[(member * 2 + usize::from(truth)) * self.words_each..][..self.words_each]
    }
}

impl Wave {
    pub(crate) fn rule_of(phase: Phase) -> Option<Rule> {
        phase
            .rules
            .iter()
            .find(|rule| rule.rung() == phase.rung && phase.rung >= Rung::Chains)
    }

    /// A peer passes on each supposition once at most, for each value of each shared candidate.
    pub(crate) fn most_heard(cover: &Cover, group: GroupId) -> usize {
        let links = peer_links(cover, group);
        links * 2 * cover.candidates().len()
    }

    /// Supposes each of the group's own candidates. Their other groups do the same, unprompted.
    pub(crate) fn start(&mut self, number: u32, rule: Rule, out: &Outbox<'_, Remark>) {
        self.join(number, out);
        (self.rule, self.has_news) = (Some(rule), true);
        for (member, candidate) in out.members().iter().enumerate() {
            self.known.of(member, true)[candidate.index() / 64] |= 1 << (candidate.index() % 64);
        }
    }

    pub(crate) fn hear(
        &mut self,
        number: u32,
        member: usize,
        truth: bool,
        under: &[u64],
        out: &Outbox<'_, Remark>,
    ) -> bool {
        self.join(number, out);
        let mut news = 0;
        for (known, heard) in self.known.of(member, truth).iter_mut().zip(under) {
            news |= heard & !*known;
            *known |= heard;
        }
        self.has_news |= news != 0;
        news != 0
    }

    /// Waves are separated by quiet, so a new number means that the last wave is over.
    fn join(&mut self, number: u32, out: &Outbox<'_, Remark>) {
        if self.number != number {
            *self = Self {
                number,
                rule: None,
                known: Sets::empty(out),
                has_news: false,
            };
        }
    }

    pub(crate) fn deduce(&mut self, members: &mut Members, out: &mut Outbox<'_, Remark>) {
        let Some(rule) = self.rule.filter(|_| self.has_news) else {
            return;
        };
        self.has_news = false;
        let (mut news, live) = (
            Sets::empty(out),
            members.live.iter().collect::<SmallVec<[usize; 16]>>(),
        );
        // Under a supposition that makes any other member true, this one is false.
        self.derive(
            &live,
            false,
            &mut news,
            |true_under| true_under,
            |any_other_true| any_other_true,
        );
        if members.is_required && (rule == Rule::Nets || live.len() == 2) {
            // Under one that leaves no other member open, this one is true.
            self.derive(
                &live,
                true,
                &mut news,
                |false_under| !false_under,
                |any_other_open| !any_other_open,
            );
        }
        for (member, truth) in live
            .iter()
            .flat_map(|&member| [(member, false), (member, true)])
        {
            self.pass_on(rule, member, truth, news.of(member, truth), members, out);
        }
    }

    /// Gives each live member the value `truth` where the others' opposite values call for it:
    /// `select` picks suppositions from each other member, and `conclude` reads their union.
    fn derive(
        &mut self,
        live: &[usize],
        truth: bool,
        news: &mut Sets,
        select: impl Fn(u64) -> u64,
        conclude: impl Fn(u64) -> u64,
    ) {
        for word in 0..news.words_each {
            let (mut by_one, mut by_two) = (0, 0);
            for &member in live {
                let selected = select(self.known.of(member, !truth)[word]);
                by_two |= by_one & selected;
                by_one |= selected;
            }
            for &member in live {
                let by_another = by_two | by_one & !select(self.known.of(member, !truth)[word]);
                let known = &mut self.known.of(member, truth)[word];
                news.of(member, truth)[word] = conclude(by_another) & !*known;
                *known |= conclude(by_another);
            }
        }
    }

    fn pass_on(
        &self,
        rule: Rule,
        member: usize,
        truth: bool,
        under: &[u64],
        members: &mut Members,
        out: &mut Outbox<'_, Remark>,
    ) {
        if under.iter().all(|&word| word == 0) {
            return;
        }
        let (candidate, group) = (out.members()[member], members.group);
        if !truth && holds(under, candidate) {
            out.because(Reason::Rule(rule), |heard| {
                self.led_to(heard, candidate, false, |set| holds(set, candidate))
            });
            out.citing(|| Justification {
                bases: vec![group],
                hosts: Vec::new(),
                candidates: vec![candidate],
            });
            // It is passed on even so: the other suppositions must not depend on when this verdict arrives.
            members.tell(|position| position == member, false, out);
        }
        let overlaps = |set: &[u64]| set.iter().zip(under).any(|(a, b)| a & b != 0);
        out.because(Reason::Rule(rule), |heard| {
            self.led_to(heard, candidate, truth, overlaps)
        });
        let under: Arc<[u64]> = under.into();
        let cover = out.cover();
        for &peer in cover
            .groups_of(candidate)
            .iter()
            .filter(|&&peer| peer != group && cover.kind(peer) != GroupKind::Own)
        {
            out.note(
                peer,
                Remark::Supposed {
                    wave: self.number,
                    candidate,
                    truth,
                    under: Arc::clone(&under),
                },
            );
        }
    }

    /// Whether a message helped to give `derived` this value, under suppositions that `matter`.
    fn led_to(
        &self,
        heard: &Message<Remark>,
        derived: CandidateId,
        value: bool,
        matter: impl Fn(&[u64]) -> bool,
    ) -> bool {
        match Remark::of(heard) {
            Some(Remark::Phase(phase)) => phase.number == self.number,
            Some(Remark::Supposed {
                wave,
                candidate,
                truth,
                under,
            }) => {
                *wave == self.number && *candidate != derived && (value || *truth) && matter(under)
            }
            _ => value && is_false_report(heard),
        }
    }
}

fn holds(suppositions: &[u64], candidate: CandidateId) -> bool {
    suppositions[candidate.index() / 64] >> (candidate.index() % 64) & 1 == 1
}
