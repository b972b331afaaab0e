//! Chains and nets, as one wave that tests every live candidate at once.
//!
//! A *supposition* is "this candidate is true". For each of its candidates a group keeps the set
//! of suppositions under which it is true, and the set under which it is false. It applies singles
//! to all suppositions together, a word at a time, and passes what is new to that candidate's
//! other groups. A candidate is ruled out when its own supposition makes it false.
//!
//! Under one supposition a candidate can be both true and false, and both values are passed on. If
//! the first value won, as it does for real beliefs, the contradiction would never be seen.
//!
//! Chains and nets differ in one step. In a net, any required group makes its last open candidate
//! true. In a chain, only a group with exactly two live candidates does.
//!
//! A constraint has a step of its own in place of singles. In a net, it sweeps its diagram under
//! every supposition at once. In a chain, each true candidate is taken alone, and makes false those
//! that share no path with it.

use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use smallvec::SmallVec;
use sudonet_grid::block::Block;
use sudonet_grid::diagram::{Bits, Sweep};
use sudonet_grid::{CandidateId, Cover, Diagram, GroupId, Reason, Rule, Rung};
use sudonet_network::events::Justification;
use sudonet_network::{Message, Outbox};

use crate::members::{Members, is_false_report, peer_links, peers};
use crate::{Phase, Remark};

#[derive(Clone, Debug, Default)]
pub(crate) struct Wave {
    /// The number of its phase.
    number: u32,
    /// Known once the runner's announcement arrives, which a peer's first remark may overtake.
    rule: Option<Rule>,
    known: Sets,
    /// Whether `known` has grown since singles last ran on it.
    has_news: bool,
    /// A constraint's links in a chain, made when it first needs them.
    rivals: Option<Vec<Vec<usize>>>,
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
        let set = member * 2 + usize::from(truth);
        &mut self.words[set * self.words_each..][..self.words_each]
    }
}

/// The union of one word of each member's set, from which any one member can be left out again.
#[derive(Default)]
struct Union {
    in_one_or_more: u64,
    in_two_or_more: u64,
}

impl Union {
    fn add(&mut self, word: u64) {
        self.in_two_or_more |= self.in_one_or_more & word;
        self.in_one_or_more |= word;
    }

    /// The union of the others, given the word that one member added.
    fn of_others(&self, own: u64) -> u64 {
        self.in_two_or_more | (self.in_one_or_more & !own)
    }
}

impl Wave {
    /// The rule of a phase that is a wave: chains or nets.
    pub(crate) fn rule_of(phase: Phase) -> Option<Rule> {
        if phase.rung < Rung::Chains {
            return None;
        }
        phase.rules.iter().find(|rule| rule.rung() == phase.rung)
    }

    /// A peer passes on each supposition once at most, for each value of each shared candidate.
    pub(crate) fn most_heard(cover: &Cover, group: GroupId) -> usize {
        let links = peer_links(cover, group);
        links * 2 * cover.candidates().len()
    }

    /// Supposes each of the group's own candidates. Their other groups do the same, so this needs
    /// no message.
    pub(crate) fn start(&mut self, number: u32, rule: Rule, out: &Outbox<'_, Remark>) {
        self.join(number, out);
        self.rule = Some(rule);
        self.has_news = true;
        for (member, candidate) in out.members().iter().enumerate() {
            let true_under = self.known.of(member, true);
            true_under[candidate.index() / 64] |= 1 << (candidate.index() % 64);
        }
    }

    /// Takes in a member's value under some suppositions, and returns whether any of that was news.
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
                rivals: None,
            };
        }
    }

    /// Applies singles under every supposition, and passes on what is new.
    pub(crate) fn deduce(&mut self, members: &mut Members, out: &mut Outbox<'_, Remark>) {
        let Some(rule) = self.rule else { return };
        if !self.has_news {
            return;
        }
        self.has_news = false;
        let live: SmallVec<[usize; 16]> = members.live.iter().collect();
        let mut news = Sets::empty(out);
        match out.cover().diagram(members.group) {
            Some(diagram) if rule == Rule::Chains => self.link(diagram, &live, members, &mut news),
            Some(diagram) => dispatch!(Level::new(), _ => self.sweep(diagram, &live, &mut news)),
            None => self.exclude(&live, &mut news),
        }
        if members.is_required && (rule == Rule::Nets || live.len() == 2) {
            self.place_last(&live, &mut news);
        }
        for &member in &live {
            for truth in [false, true] {
                self.pass_on(rule, member, truth, news.of(member, truth), members, out);
            }
        }
    }

    /// Under a supposition that makes any other member true, a member is false.
    fn exclude(&mut self, live: &[usize], news: &mut Sets) {
        for word in 0..news.words_each {
            let mut trues = Union::default();
            for &member in live {
                trues.add(self.known.of(member, true)[word]);
            }
            for &member in live {
                let another_is_true = trues.of_others(self.known.of(member, true)[word]);
                self.learn(member, false, word, another_is_true, news);
            }
        }
    }

    /// Under a supposition that makes every other member false, a member is true.
    fn place_last(&mut self, live: &[usize], news: &mut Sets) {
        for word in 0..news.words_each {
            let mut open = Union::default();
            for &member in live {
                open.add(!self.known.of(member, false)[word]);
            }
            for &member in live {
                let another_is_open = open.of_others(!self.known.of(member, false)[word]);
                self.learn(member, true, word, !another_is_open, news);
            }
        }
    }

    /// Under a supposition that leaves it on no path of a constraint, a member is false.
    #[inline(always)]
    fn sweep(&mut self, diagram: &Diagram, live: &[usize], news: &mut Sets) {
        let mut sweep = Sweep::default();
        let mut live_under = vec![Block::NONE; diagram.members()];
        for first in (0..news.words_each).step_by(4) {
            let words = first..news.words_each.min(first + 4);
            // A supposition that has made no member false leaves every path as it is.
            let mut touched = Block::NONE;
            for &member in live {
                for word in words.clone() {
                    let false_under = self.known.of(member, false)[word];
                    live_under[member][word - first] = !false_under;
                    touched[word - first] |= false_under;
                }
            }
            sweep.run(diagram, touched, &live_under);
            for &member in live {
                for word in words.clone() {
                    let off_path = touched[word - first] & !sweep.on_path()[member][word - first];
                    self.learn(member, false, word, off_path, news);
                }
            }
        }
    }

    /// Under a supposition that makes one member true, those that share no path with it are false.
    fn link(&mut self, diagram: &Diagram, live: &[usize], members: &Members, news: &mut Sets) {
        let rivals = match self.rivals.take() {
            Some(rivals) => rivals,
            None => diagram.rivals(&members.live.flags(diagram.members())),
        };
        let mut false_under = vec![0; news.words_each];
        for &member in live {
            // Rivalry is mutual, so a member's rivals are also those that can make it false.
            false_under.fill(0);
            for &rival in &rivals[member] {
                for (word, true_under) in false_under.iter_mut().zip(self.known.of(rival, true)) {
                    *word |= *true_under;
                }
            }
            for (word, &under) in false_under.iter().enumerate() {
                self.learn(member, false, word, under, news);
            }
        }
        self.rivals = Some(rivals);
    }

    /// Adds to one word of a member's set, and leaves in `news` the part that was not there.
    #[inline]
    fn learn(&mut self, member: usize, truth: bool, word: usize, under: u64, news: &mut Sets) {
        let known = &mut self.known.of(member, truth)[word];
        news.of(member, truth)[word] = under & !*known;
        *known |= under;
    }

    /// Tells a member's other groups that it has this value under these suppositions. If it is
    /// false under its own, it is also ruled out.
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
        let candidate = out.members()[member];
        let group = members.group;
        let is_constraint = members.is_constraint;
        if !truth && holds(under, candidate) {
            out.because(Reason::Rule(rule), |heard| {
                self.led_to(heard, is_constraint, candidate, false, |set| {
                    holds(set, candidate)
                })
            });
            out.citing(|| Justification {
                bases: vec![group],
                hosts: Vec::new(),
                candidates: vec![candidate],
            });
            members.rule_out(member, out);
        }
        // The news is passed on even for a member that was just ruled out. Otherwise the fate of
        // other suppositions would depend on when its report arrives.
        let overlaps = |set: &[u64]| set.iter().zip(under).any(|(a, b)| a & b != 0);
        out.because(Reason::Rule(rule), |heard| {
            self.led_to(heard, is_constraint, candidate, truth, overlaps)
        });
        let under: Arc<[u64]> = under.into();
        let cover = out.cover();
        // A constraint reasons from `false` in a net, and from `true` in a chain. It is told of a
        // `false` in a chain too, so that it does not repeat it.
        let is_for_constraints = !truth || rule == Rule::Chains;
        for peer in peers(cover, group, candidate) {
            if !is_for_constraints && cover.diagram(peer).is_some() {
                continue;
            }
            let remark = Remark::Supposed {
                wave: self.number,
                candidate,
                truth,
                under: Arc::clone(&under),
            };
            out.note(peer, remark);
        }
    }

    /// Whether a message helped to give `derived` this value, under suppositions that `matter`.
    fn led_to(
        &self,
        heard: &Message<Remark>,
        is_constraint: bool,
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
                // Only another member's `true` can make a member false, except in a sweep.
                let is_sweep = is_constraint && self.rule == Some(Rule::Nets);
                let is_relevant = *candidate != derived && (value || *truth || is_sweep);
                *wave == self.number && is_relevant && matter(under)
            }
            _ => (value || is_constraint) && is_false_report(heard),
        }
    }
}

fn holds(suppositions: &[u64], candidate: CandidateId) -> bool {
    suppositions[candidate.index() / 64] >> (candidate.index() % 64) & 1 == 1
}
