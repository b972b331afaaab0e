//! How soon each supposition fails, when constraints take part.
//!
//! In each round, every single and every constraint acts at once on what the round before has left.
//! So the number of rounds depends on no order, and can serve as a cost. Sweeping each constraint
//! for each supposition would be slow, so 256 of them go together, with a bit each.

use sudonet_grid::CandidateId;
use sudonet_grid::block::{Block, without};
use sudonet_grid::diagram::{Bits, Sweep};
use sudonet_steps::Technique;

use crate::board::Board;
use crate::costs::{HARDEST_NET, NET_IN_ONE_ROUND, REQUIRED_DIGIT};
use crate::proof::{Deduction, Proof};

/// The suppositions that fail soonest, with their proofs still [pending](Proof::Pending). None
/// costs more than `most`, and all that cost `enough` or less count as soonest.
pub(super) fn soonest(
    board: &Board<'_>,
    suppositions: &[CandidateId],
    mut most: u8,
    enough: u8,
) -> Vec<Deduction> {
    let mut found = Vec::new();
    for together in suppositions.chunks(256) {
        let mut rounds = Rounds::new(board, together);
        for cost in (0..).map(cost) {
            if cost > most || !rounds.has_news() {
                break;
            }
            let failed = rounds.next();
            for (case, &supposed) in together.iter().enumerate() {
                if failed[case / 64] >> (case % 64) & 1 == 1 {
                    most = most.min(cost.max(enough));
                    found.push(Deduction {
                        placed: None,
                        removed: vec![supposed],
                        proof: Proof::Pending,
                        technique: Technique::ForcingNet,
                        cost,
                    });
                }
            }
        }
    }
    found.retain(|deduction| deduction.cost <= most);
    found
}

/// After the first round, each doubling of the rounds adds ten tenths.
fn cost(rounds: u32) -> u8 {
    if rounds == 0 {
        return REQUIRED_DIGIT;
    }
    let for_rounds = (10.0 * (rounds as f32).log2()) as u8;
    NET_IN_ONE_ROUND.saturating_add(for_rounds).min(HARDEST_NET)
}

/// Each `Vec<Block>` has, for each candidate, a bit for each supposition.
struct Rounds<'a> {
    board: &'a Board<'a>,
    /// The suppositions that have not failed yet.
    standing: Block,
    live: Vec<Block>,
    placed: Vec<Block>,
    /// What the last round ruled out, which is still in `live`.
    lost: Vec<Block>,
    sweep: Sweep<Block>,
}

impl<'a> Rounds<'a> {
    fn new(board: &'a Board<'a>, suppositions: &[CandidateId]) -> Self {
        let count = board.cover.candidates().len();
        let mut rounds = Self {
            board,
            standing: Block::NONE,
            live: vec![Block::NONE; count],
            placed: vec![Block::NONE; count],
            lost: vec![Block::NONE; count],
            sweep: Sweep::default(),
        };
        for candidate in board.marks.live() {
            rounds.live[candidate.index()] = Block::ALL;
        }
        for (case, &supposed) in suppositions.iter().enumerate() {
            let mut alone = Block::NONE;
            alone[case / 64] = 1 << (case % 64);
            rounds.standing = rounds.standing.or(alone);
            rounds.place(supposed, alone);
        }
        rounds
    }

    fn has_news(&self) -> bool {
        let mut candidates = self.lost.iter().zip(&self.live);
        candidates.any(|(lost, live)| !lost.and(*live).and(self.standing).is_none())
    }

    /// Runs a round, and returns the suppositions that it finds to have failed.
    fn next(&mut self) -> Block {
        let fresh = vec![Block::NONE; self.lost.len()];
        let mut news = std::mem::replace(&mut self.lost, fresh);
        for (news, live) in news.iter_mut().zip(&mut self.live) {
            *news = news.and(*live).and(self.standing);
            *live = without(*live, *news);
        }
        let failed = self.place_singles().or(self.sweep_constraints(&news));
        self.standing = without(self.standing, failed);
        failed
    }

    /// Returns the suppositions under which a group is empty.
    fn place_singles(&mut self) -> Block {
        let board = self.board;
        let mut failed = Block::NONE;
        for group in board.cover.groups() {
            if board.choices_of(group).is_none() {
                continue;
            }
            let mut has_one = Block::NONE;
            let mut has_two = Block::NONE;
            for member in board.open_in(group) {
                let live = self.live[member.index()];
                has_two = has_two.or(has_one.and(live));
                has_one = has_one.or(live);
            }
            failed = failed.or(without(self.standing, has_one));
            let is_single = without(self.standing.and(has_one), has_two);
            if is_single.is_none() {
                continue;
            }
            for member in board.open_in(group) {
                self.place(member, is_single.and(self.live[member.index()]));
            }
        }
        failed
    }

    fn place(&mut self, candidate: CandidateId, cases: Block) {
        let placed = &mut self.placed[candidate.index()];
        if without(cases, *placed).is_none() {
            return;
        }
        *placed = placed.or(cases);
        for rival in self.board.cover.rivals_of(candidate) {
            self.lost[rival.index()] = self.lost[rival.index()].or(cases);
        }
    }

    /// Returns the suppositions under which a constraint has no path.
    fn sweep_constraints(&mut self, news: &[Block]) -> Block {
        let cover = self.board.cover;
        let mut failed = Block::NONE;
        let mut live = Vec::new();
        for &constraint in cover.constraints() {
            let members = cover.members(constraint);
            let mut touched = Block::NONE;
            live.clear();
            for member in members {
                touched = touched.or(news[member.index()]);
                live.push(self.live[member.index()]);
            }
            let Some(diagram) = cover.diagram(constraint).filter(|_| !touched.is_none()) else {
                continue;
            };
            let has_path = self.sweep.run(diagram, touched, &live);
            failed = failed.or(without(touched, has_path));
            for (member, &on_path) in members.iter().zip(self.sweep.on_path()) {
                let lost = &mut self.lost[member.index()];
                *lost = lost.or(without(has_path, on_path));
            }
        }
        failed
    }
}
