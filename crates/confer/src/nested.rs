//! Nested nets: the wave of `wave.rs`, over pairs of suppositions.
//!
//! A set is now a square of bits, one for each pair (a, b) of open candidates, where both are supposed
//! true. Groups apply singles to it a word at a time, as before. Two local steps are all that is new:
//!
//! - A candidate b that is false under (a, b) is false in the whole row a. That is a net, under a.
//! - A candidate that is false under (b, b) is ruled out.
//!

use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use sudonet_grid::{CandidateId, Cover, GroupId, GroupKind, Reason, Rule};
use sudonet_network::{MessageId, Outbox};

use crate::Remark;
use crate::members::{Members, peer_links};
use crate::squares::Squares;

#[derive(Clone, Debug)]
pub(crate) struct NestedWave {
    number: u32,
    /// Made once the runner's announcement arrives, which a peer's first remark may overtake.
    squares: Option<Squares>,
    /// The remarks of this turn, each with its member and value, and their ids in a watched run.
    mail: Vec<(usize, bool, Arc<[u64]>)>,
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
        wave.take_if(|wave| wave.number != number);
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
        let among_open =
            |member: usize| Some((member, open.binary_search(&out.members()[member]).ok()?));
        // After a lost report a live member may be decided, and nobody here knows which way.
        let open_members: Option<Vec<_>> = members.live.iter().map(among_open).collect();
        if let (None, Some(open_members)) = (
            &self.squares,
            open_members.filter(|members| !members.is_empty()),
        ) {
            self.squares = Some(Squares::new(open_members, open.len()));
        }
        self.causes.extend((id != 0).then_some(id));
    }

    pub(crate) fn hear(&mut self, member: usize, truth: bool, under: &Arc<[u64]>, id: MessageId) {
        self.mail.push((member, truth, Arc::clone(under)));
        self.causes.extend((id != 0).then_some(id));
    }

    pub(crate) fn deduce(&mut self, members: &mut Members, out: &mut Outbox<'_, Remark>) {
        let Some(squares) = &mut self.squares else {
            return;
        };
        let (mail, level) = (&self.mail, Level::new());
        let news = dispatch!(level, _ => squares.apply_singles(mail, members));
        // The causes of each bit would outweigh the wave, so a trace has just those of this turn.
        out.because(Reason::Rule(Rule::NestedNets), |heard| {
            self.causes.contains(&heard.id())
        });
        for (slot, news) in news.into_iter().enumerate() {
            let (member, cover) = (squares.member(slot), out.cover());
            if squares.refutes_itself(slot) {
                members.tell(|position| position == member, false, out);
                continue;
            }
            let candidate = out.members()[member];
            let peers = cover
                .groups_of(candidate)
                .iter()
                .filter(|&&peer| peer != members.group && cover.kind(peer) != GroupKind::Own);
            for (truth, pairs) in [false, true]
                .into_iter()
                .zip(news)
                .filter(|(_, pairs)| !pairs.is_empty())
            {
                let remark = Remark::SupposedPairs {
                    wave: self.number,
                    candidate,
                    truth,
                    under: pairs.as_flattened().into(),
                };
                peers
                    .clone()
                    .for_each(|&peer| out.note(peer, remark.clone()));
            }
        }
        self.mail.clear();
        self.causes.clear();
    }
}
