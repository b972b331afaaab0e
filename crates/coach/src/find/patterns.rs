//! Locked candidates, subsets and fish.

use sudonet_grid::{CandidateId, GroupId, Rule, bits, fits};

use crate::Technique;
use crate::board::Board;
use crate::proof::{Deduction, Proof};
use crate::technique::Run;

/// Claiming, from a line into a box, is this much harder to see than pointing.
const FOR_CLAIMING: u8 = 2;

pub(super) fn all(
    board: &Board<'_>,
    rule: Rule,
    cost: u8,
    wanted: &dyn Fn(CandidateId) -> bool,
) -> Vec<Deduction> {
    let (cover, mut found) = (board.cover, Vec::new());
    let mut add = |bases: &[GroupId], hosts: &[GroupId], cost: u8| {
        let mut removed = outsiders(board, bases, hosts);
        removed.retain(|&loser| wanted(loser));
        if !removed.is_empty() {
            let proof = Proof::Pattern {
                bases: bases.to_vec(),
                hosts: hosts.to_vec(),
            };
            found.push(Deduction {
                placed: None,
                removed,
                proof,
                technique: Technique::Rule(rule),
                cost,
            });
        }
    };
    let mut live = Vec::new();
    for base in cover
        .groups()
        .filter(|&base| rule == Rule::Locked && board.choices_of(base).is_some())
    {
        live.clear();
        live.extend(board.open_in(base));
        for host in cover.groups_around(base, &live) {
            let is_claiming = board.house(base).is_some_and(|(_, run)| run != Run::Area);
            add(
                &[base],
                &[host],
                cost + if is_claiming { FOR_CLAIMING } else { 0 },
            );
        }
    }
    let mut spans = Vec::new();
    for family in cover.families() {
        let Some(&(size, _)) = family
            .pattern()
            .sizes()
            .iter()
            .find(|&&(_, named)| named == rule)
        else {
            continue;
        };
        spans.clear();
        spans.extend(family.spans(cover, |member| board.is_open(member)));
        fits(&spans, size, &mut |fit| {
            let reaches_in =
                |(base, span): (usize, &u64)| fit.bases >> base & 1 == 0 && span & fit.hosts != 0;
            if spans.iter().enumerate().any(reaches_in) {
                let pick = |groups: &[GroupId], set: u64| {
                    bits(set)
                        .map(|position| groups[position])
                        .collect::<Vec<_>>()
                };
                add(
                    &pick(family.bases(), fit.bases),
                    &pick(family.hosts(), fit.hosts),
                    cost,
                );
            }
        });
    }
    found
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
