//! Nested nets: the wave of `wave.rs`, over pairs of suppositions.
//!
//! A set is now a square of bits, one for each pair (a, b) of open candidates, where both are supposed
//! true. Groups apply singles to it a word at a time, as before. Two local steps are all that is new:
//!
//! - A candidate b that is false under (a, b) is false in the whole row a. That is a net, under a.
//! - A candidate that is false under (b, b) is ruled out.
//!
//! Most news is in a few rows, so a message lists only the rows that have any.

use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use sudonet_grid::block::{Block, and, is_empty, or, without, xor};
use sudonet_grid::{CandidateId, Cover, GroupId, GroupKind, Reason, Rule};
use sudonet_network::{MessageId, Outbox};

use crate::Remark;
use crate::members::Members;

#[derive(Clone, Debug)]
pub(crate) struct NestedWave {
    number: u32,
    /// Made once the runner's announcement arrives, which a peer's first remark may overtake.
    squares: Option<Squares>,
    /// The remarks of this turn, each with its member and value, and their ids in a watched run.
    mail: Vec<(usize, bool, Arc<[u64]>)>,
    causes: Vec<MessageId>,
}

/// What one group knows: two squares for each open member.
#[derive(Clone, Debug)]
struct Squares {
    /// Each open member's position in the group, and among all open candidates.
    members: Vec<(usize, usize)>,
    rows: usize,
    blocks_in_row: usize,
    /// By row, then member, then block: the pairs under which it is false, and those under which it is true.
    known: Vec<[Block; 2]>,
    /// The rows that have changed since singles last ran on them.
    is_stale: Vec<bool>,
    /// How many members were live then.
    live_count: usize,
}

impl NestedWave {
    /// A peer passes on each pair once at most, for each value of each shared candidate.
    pub(crate) fn most_heard(cover: &Cover, group: GroupId) -> usize {
        let links: usize = cover.members(group).iter().map(|&member| cover.groups_of(member).len() - 1).sum();
        links.saturating_mul(2).saturating_mul(cover.candidates().len().saturating_pow(2))
    }

    /// Waves are separated by quiet, so a new number means that the last wave is over.
    pub(crate) fn join(wave: &mut Option<Box<Self>>, number: u32) -> &mut Self {
        wave.take_if(|wave| wave.number != number);
        wave.get_or_insert_with(|| Box::new(Self { number, squares: None, mail: Vec::new(), causes: Vec::new() }))
    }

    /// Supposes each of the group's own candidates, in its row and in its column.
    pub(crate) fn start(&mut self, open: &[CandidateId], id: MessageId, members: &Members, out: &Outbox<'_, Remark>) {
        let among_open = |member: usize| Some((member, open.binary_search(&out.members()[member]).ok()?));
        // After a lost report a live member may be decided, and nobody here knows which way.
        let open_members: Option<Vec<_>> = members.live.iter().map(among_open).collect();
        if let (None, Some(open_members)) = (&self.squares, open_members.filter(|members| !members.is_empty())) {
            self.squares = Some(Squares::new(open_members, open.len()));
        }
        self.causes.extend((id != 0).then_some(id));
    }

    pub(crate) fn hear(&mut self, member: usize, truth: bool, under: &Arc<[u64]>, id: MessageId) {
        self.mail.push((member, truth, Arc::clone(under)));
        self.causes.extend((id != 0).then_some(id));
    }

    pub(crate) fn deduce(&mut self, members: &mut Members, out: &mut Outbox<'_, Remark>) {
        let Some(squares) = &mut self.squares else { return };
        let (mail, level) = (&self.mail, Level::new());
        let news = dispatch!(level, _ => squares.apply_singles(mail, members));
        // The causes of each bit would outweigh the wave, so a trace has just those of this turn.
        out.because(Reason::Rule(Rule::NestedNets), |heard| self.causes.contains(&heard.id()));
        for (slot, news) in news.into_iter().enumerate() {
            let ((member, _), cover) = (squares.members[slot], out.cover());
            if squares.refutes_itself(slot) {
                members.tell(|position| position == member, false, out);
                continue;
            }
            let candidate = out.members()[member];
            let peers = cover
                .groups_of(candidate)
                .iter()
                .filter(|&&peer| peer != members.group && cover.kind(peer) != GroupKind::Own);
            for (truth, rows) in [false, true].into_iter().zip(news).filter(|(_, rows)| !rows.is_empty()) {
                let remark = Remark::SupposedPairs { wave: self.number, candidate, truth, under: rows.into() };
                peers.clone().for_each(|&peer| out.note(peer, remark.clone()));
            }
        }
        self.mail.clear();
        self.causes.clear();
    }
}

impl Squares {
    fn new(members: Vec<(usize, usize)>, rows: usize) -> Self {
        let blocks_in_row = rows.div_ceil(256);
        let mut known = vec![[[0; 4]; 2]; rows * members.len() * blocks_in_row];
        for (cell, blocks) in known.chunks_exact_mut(blocks_in_row).enumerate() {
            let (row, (_, own)) = (cell / members.len(), members[cell % members.len()]);
            blocks[own / 256][1][own / 64 % 4] |= 1 << (own % 64);
            if row == own {
                blocks.iter_mut().for_each(|[_, true_under]| *true_under = [u64::MAX; 4]);
            }
        }
        Self { live_count: members.len(), members, rows, blocks_in_row, known, is_stale: vec![true; rows] }
    }

    /// Whether the member in this slot is false under itself alone.
    fn refutes_itself(&self, slot: usize) -> bool {
        let (_, own) = self.members[slot];
        holds(&self.known[(own * self.members.len() + slot) * self.blocks_in_row..], own)
    }

    /// Takes in the mail, and returns for each member the rows that are newly false and newly true.
    #[inline(always)]
    fn apply_singles(&mut self, mail: &[(usize, bool, Arc<[u64]>)], members: &Members) -> Vec<[Vec<u64>; 2]> {
        let (slots, blocks) = (self.members.len(), self.blocks_in_row);
        for (member, truth, under) in mail {
            let Ok(slot) = self.members.binary_search_by_key(member, |&(member, _)| member) else { continue };
            for listed in under[1..].chunks_exact(1 + 4 * blocks) {
                let (row, mut any) = (listed[0] as usize, [0; 4]);
                let known = &mut self.known[(row * slots + slot) * blocks..][..blocks];
                for (known, &heard) in known.iter_mut().zip(listed[1..].as_chunks::<4>().0) {
                    any = or(any, add(&mut known[usize::from(*truth)], heard));
                }
                self.is_stale[row] |= !is_empty(any);
            }
        }
        let live: Vec<usize> = (0..slots).filter(|&slot| members.live.contains(self.members[slot].0)).collect();
        if std::mem::replace(&mut self.live_count, live.len()) != live.len() {
            self.is_stale.fill(true);
        }
        let (mut news, mut fresh) = (vec![[Vec::new(), Vec::new()]; slots], vec![[[0; 4]; 2]; slots * blocks]);
        for row in 0..self.rows {
            if !std::mem::take(&mut self.is_stale[row]) {
                continue;
            }
            let known = &mut self.known[row * slots * blocks..][..slots * blocks];
            settle_row(known, &mut fresh, &live, &self.members, members.is_required);
            for &slot in &live {
                for (truth, list) in news[slot].iter_mut().enumerate() {
                    list_row(list, row, &mut fresh[slot * blocks..][..blocks], truth);
                }
            }
        }
        news
    }
}

/// Runs singles and the step of nets on one row of every live member, and adds what is new to `fresh`.
#[inline(always)]
fn settle_row(
    known: &mut [[Block; 2]],
    fresh: &mut [[Block; 2]],
    live: &[usize],
    members: &[(usize, usize)],
    is_required: bool,
) {
    let blocks = known.len() / members.len().max(1);
    // Under a pair that makes any other member true, this one is false.
    derive(known, fresh, live, blocks, false);
    for &slot in live {
        if holds(&known[slot * blocks..], members[slot].1) {
            for block in slot * blocks..(slot + 1) * blocks {
                fresh[block][0] = or(fresh[block][0], add(&mut known[block][0], [u64::MAX; 4]));
            }
        }
    }
    // Under one that leaves no other member open, this one is true. That makes the others false, as they are.
    if is_required {
        derive(known, fresh, live, blocks, true);
    }
}

/// Gives each live member the value `truth` where the others' opposite values call for it.
#[inline(always)]
fn derive(known: &mut [[Block; 2]], fresh: &mut [[Block; 2]], live: &[usize], blocks: usize, truth: bool) {
    let (side, flip) = (usize::from(truth), [if truth { u64::MAX } else { 0 }; 4]);
    for block in 0..blocks {
        let (mut by_one, mut by_two) = ([0; 4], [0; 4]);
        for slot in live {
            let selected = xor(known[slot * blocks + block][1 - side], flip);
            (by_one, by_two) = (or(by_one, selected), or(by_two, and(by_one, selected)));
        }
        for slot in live {
            let (known, fresh) = (&mut known[slot * blocks + block], &mut fresh[slot * blocks + block][side]);
            let by_another = or(by_two, without(by_one, xor(known[1 - side], flip)));
            *fresh = or(*fresh, add(&mut known[side], xor(by_another, flip)));
        }
    }
}

/// Moves a row's news, if it has any, to a message: the blocks in a row, then each row's number and words.
#[inline(always)]
fn list_row(list: &mut Vec<u64>, row: usize, fresh: &mut [[Block; 2]], side: usize) {
    if is_empty(fresh.iter().fold([0; 4], |any, block| or(any, block[side]))) {
        return;
    }
    if list.is_empty() {
        list.reserve(256);
        list.push(fresh.len() as u64);
    }
    list.push(row as u64);
    for block in fresh {
        list.extend_from_slice(&std::mem::take(&mut block[side]));
    }
}

/// How many pairs a message lists. The spare bits that end each row count too.
pub(crate) fn count_pairs(under: &[u64]) -> u32 {
    let Some((&blocks, rows)) = under.split_first() else { return 0 };
    rows.chunks(1 + 4 * blocks as usize).flat_map(|row| &row[1..]).map(|word| word.count_ones()).sum()
}

pub(crate) fn square_bytes(open: usize) -> u64 {
    open as u64 * (open.div_ceil(256) * size_of::<Block>()) as u64
}

/// Whether a row is false in this column.
#[inline(always)]
fn holds(row: &[[Block; 2]], column: usize) -> bool {
    row[column / 256][0][column / 64 % 4] >> (column % 64) & 1 == 1
}

/// Returns the bits that were not there.
#[inline(always)]
fn add(known: &mut Block, more: Block) -> Block {
    without(more, std::mem::replace(known, or(*known, more)))
}
