//! Nested nets: the wave of `wave.rs`, over pairs of suppositions.
//!
//! A set is now a square of bits, one for each pair (a, b) of open candidates, where both are
//! supposed true. Groups apply singles to it a word at a time, as in `wave.rs`. They also take two
//! local steps:
//!
//! - A candidate b that is false under (a, b) is false in the whole row a. That is a net, under a.
//! - A candidate b that is false under (b, b) is ruled out.
//!
//! This file handles the messages, and `squares.rs` does the arithmetic.

use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use sudonet_grid::{CandidateId, Cover, GroupId, Reason, Rule};
use sudonet_network::{MessageId, Outbox};

use crate::Remark;
use crate::members::{Members, peer_links, peers};
use crate::squares::{Heard, Slot, Squares};

#[derive(Clone, Debug)]
pub(crate) struct NestedWave {
    number: u32,
    /// Made once the runner's announcement arrives, which a peer's first remark may overtake.
    squares: Option<Squares>,
    /// The remarks of this turn.
    mail: Vec<Heard>,
    /// The ids of this turn's messages, in a watched run.
    causes: Vec<MessageId>,
}

impl NestedWave {
    /// A peer passes on each pair once at most, for each value of each shared candidate.
    pub(crate) fn most_heard(cover: &Cover, group: GroupId) -> usize {
        let links = peer_links(cover, group);
        links
            .saturating_mul(2)
            .saturating_mul(cover.candidates().len().saturating_pow(2))
    }

    /// Waves are separated by quiet, so a new number means that the last wave is over.
    pub(crate) fn join(wave: &mut Option<Box<Self>>, number: u32) -> &mut Self {
        if wave.as_ref().is_some_and(|wave| wave.number != number) {
            *wave = None;
        }
        wave.get_or_insert_with(|| {
            Box::new(Self {
                number,
                squares: None,
                mail: Vec::new(),
                causes: Vec::new(),
            })
        })
    }

    /// Supposes each of the group's own candidates, in its row and in its column.
    pub(crate) fn start(
        &mut self,
        open: &[CandidateId],
        id: MessageId,
        members: &Members,
        out: &Outbox<'_, Remark>,
    ) {
        self.add_cause(id);
        if self.squares.is_some() {
            return;
        }
        let mut slots = Vec::new();
        for member in members.live.iter() {
            let Ok(number) = open.binary_search(&out.members()[member]) else {
                // A constraint's true members are live in every pair, and need no slot.
                if members.is_constraint {
                    continue;
                }
                // If a report was lost, a member that seems live may be decided. The group cannot
                // know which way, so it takes no part in this wave.
                return;
            };
            slots.push(Slot { member, number });
        }
        if !slots.is_empty() {
            self.squares = Some(Squares::new(slots, open.len(), members.is_constraint));
        }
    }

    pub(crate) fn hear(&mut self, member: usize, truth: bool, under: &Arc<[u64]>, id: MessageId) {
        self.mail.push(Heard {
            member,
            truth,
            under: Arc::clone(under),
        });
        self.add_cause(id);
    }

    /// Messages have ids only in a watched run.
    fn add_cause(&mut self, id: MessageId) {
        if id != 0 {
            self.causes.push(id);
        }
    }

    /// Applies singles under every pair, and passes on what is new.
    pub(crate) fn deduce(&mut self, members: &mut Members, out: &mut Outbox<'_, Remark>) {
        let Some(squares) = &mut self.squares else {
            return;
        };
        let mail = &self.mail;
        let level = Level::new();
        let diagram = out.cover().diagram(members.group);
        let news = dispatch!(level, _ => squares.apply_singles(mail, members, diagram));
        // Tracking the causes of each bit would cost more than the wave itself, so a trace names
        // all the messages of this turn.
        out.because(Reason::Rule(Rule::NestedNets), |heard| {
            self.causes.contains(&heard.id())
        });
        for (slot, news) in news.into_iter().enumerate() {
            let member = squares.member(slot);
            if squares.refutes_itself(slot) {
                members.rule_out(member, out);
                continue;
            }
            let candidate = out.members()[member];
            for truth in [false, true] {
                let pairs = &news[usize::from(truth)];
                if pairs.is_empty() {
                    continue;
                }
                let remark = Remark::SupposedPairs {
                    wave: self.number,
                    candidate,
                    truth,
                    under: pairs.as_flattened().into(),
                };
                for peer in peers(out.cover(), members.group, candidate) {
                    out.note(peer, remark.clone());
                }
            }
        }
        self.mail.clear();
        self.causes.clear();
    }
}
