//! Locked candidates, subsets and fish.

use sudonet_grid::{CandidateId, GroupId, Rule, bits, fits};
use sudonet_steps::Technique;

use crate::board::Board;
use crate::costs::FOR_CLAIMING;
use crate::proof::{Deduction, Proof};

/// Every pattern of one rule that removes a wanted candidate.
pub(super) fn all(
    board: &Board<'_>,
    rule: Rule,
    cost: u8,
    is_wanted: &dyn Fn(CandidateId) -> bool,
) -> Vec<Deduction> {
    let mut patterns = Patterns {
        board,
        rule,
        is_wanted,
        found: Vec::new(),
    };
    if rule == Rule::Locked {
        patterns.find_locked(cost);
    }
    patterns.find_in_families(cost);
    patterns.found
}

struct Patterns<'a> {
    board: &'a Board<'a>,
    rule: Rule,
    is_wanted: &'a dyn Fn(CandidateId) -> bool,
    found: Vec<Deduction>,
}

impl Patterns<'_> {
    fn find_locked(&mut self, cost: u8) {
        let board = self.board;
        let mut live = Vec::new();
        for base in board.cover.groups() {
            if board.choices_of(base).is_none() {
                continue;
            }
            live.clear();
            live.extend(board.open_in(base));
            for host in board.cover.groups_around(base, &live) {
                let extra = if board.is_line(base) { FOR_CLAIMING } else { 0 };
                self.add(&[base], &[host], cost + extra);
            }
        }
    }

    fn find_in_families(&mut self, cost: u8) {
        let board = self.board;
        // For each base of a family, a bit for each host that holds one of its open candidates.
        let mut spans = Vec::new();
        for family in board.cover.families() {
            let sizes = family.pattern().sizes();
            let Some(&(size, _)) = sizes.iter().find(|&&(_, rule)| rule == self.rule) else {
                continue;
            };
            spans.clear();
            spans.extend(family.spans(board.cover, |member| board.is_open(member)));
            fits(&spans, size, &mut |fit| {
                // It removes something only if another base has a candidate in one of its hosts.
                let removes_any = spans.iter().enumerate().any(|(base, span)| {
                    let is_other = (fit.bases >> base) & 1 == 0;
                    is_other && span & fit.hosts != 0
                });
                if removes_any {
                    let bases = pick(family.bases(), fit.bases);
                    let hosts = pick(family.hosts(), fit.hosts);
                    self.add(&bases, &hosts, cost);
                }
            });
        }
    }

    fn add(&mut self, bases: &[GroupId], hosts: &[GroupId], cost: u8) {
        let mut removed = outsiders(self.board, bases, hosts);
        removed.retain(|&loser| (self.is_wanted)(loser));
        if removed.is_empty() {
            return;
        }
        self.found.push(Deduction {
            placed: None,
            removed,
            proof: Proof::Pattern {
                bases: bases.to_vec(),
                hosts: hosts.to_vec(),
            },
            technique: Technique::Rule(self.rule),
            cost,
        });
    }
}

/// The groups whose positions are the bits of `set`.
fn pick(groups: &[GroupId], set: u64) -> Vec<GroupId> {
    bits(set).map(|position| groups[position]).collect()
}

/// The open candidates of the hosts that are in no base.
pub(super) fn outsiders(
    board: &Board<'_>,
    bases: &[GroupId],
    hosts: &[GroupId],
) -> Vec<CandidateId> {
    let members = hosts.iter().flat_map(|&host| board.open_in(host));
    members
        .filter(|&member| bases.iter().all(|&base| !board.cover.holds(base, member)))
        .collect()
}
