//! Verifies a deduction on the marks that it is shown on.
//!
//! It shares no code with the network or the finder, so that their mistakes cannot hide here too.

use sudonet_grid::{CandidateId, Cover, GroupId, GroupKind, Marks};

use crate::proof::{Chain, Deduction, Link, Net, Proof, Trail};

pub(crate) fn holds(deduction: &Deduction, cover: &Cover, marks: &Marks) -> bool {
    if deduction
        .decided()
        .any(|candidate| marks.belief(candidate).is_some())
    {
        return false;
    }
    let removed = &deduction.removed[..];
    match (&deduction.proof, deduction.placed, removed) {
        (&Proof::Single(group), Some(placed), []) => {
            is_required(cover, group) && live(cover, group, marks).eq([placed])
        }
        // A guess needs no proof, but decides just one candidate.
        (Proof::Guess(..), Some(_), []) | (Proof::Guess(None, _), None, [_]) => true,
        (Proof::Pattern { bases, hosts }, None, [_, ..]) => {
            pattern_holds(bases, hosts, removed, cover, marks)
        }
        (Proof::Net(net), None, [_, ..]) => removed
            .iter()
            .all(|&supposed| net_holds(net, supposed, cover, marks)),
        (&Proof::Constraint(constraint), None, [_, ..]) => {
            is_off_every_path(removed, constraint, cover, marks)
        }
        (Proof::Chain(chain), None, &[supposed]) => chain_holds(chain, supposed, cover, marks),
        (Proof::Trail(trail), None, [_, ..]) => {
            let is_flat = trail.steps.iter().all(|step| step.group().is_some());
            is_flat
                && removed
                    .iter()
                    .all(|&supposed| trail_holds(trail, supposed, cover, marks.clone()))
        }
        (Proof::Nested(trail), None, &[supposed]) => {
            trail_holds(trail, supposed, cover, marks.clone())
        }
        _ => false,
    }
}

fn is_required(cover: &Cover, group: GroupId) -> bool {
    cover.kind(group) == GroupKind::Required
}

fn live(cover: &Cover, group: GroupId, marks: &Marks) -> impl Iterator<Item = CandidateId> {
    cover
        .members(group)
        .iter()
        .copied()
        .filter(|&member| marks.is_live(member))
}

fn pattern_holds(
    bases: &[GroupId],
    hosts: &[GroupId],
    removed: &[CandidateId],
    cover: &Cover,
    marks: &Marks,
) -> bool {
    let count = |groups: &[GroupId], candidate| {
        groups
            .iter()
            .filter(|&&group| cover.groups_of(candidate).contains(&group))
            .count()
    };
    let is_confined = |&base: &GroupId| {
        is_required(cover, base)
            && live(cover, base, marks)
                .all(|member| count(bases, member) == 1 && count(hosts, member) > 0)
    };
    bases.len() == hosts.len()
        && bases.iter().all(is_confined)
        && removed
            .iter()
            .all(|&loser| count(bases, loser) == 0 && count(hosts, loser) > 0)
}

fn net_holds(net: &Net, supposed: CandidateId, cover: &Cover, marks: &Marks) -> bool {
    let mut marks = marks.clone();
    place(supposed, cover, &mut marks);
    for &Link { group, forced } in &net.links {
        if !is_required(cover, group) || live(cover, group, &marks).any(|member| member != forced) {
            return false;
        }
        place(forced, cover, &mut marks);
    }
    is_required(cover, net.emptied) && live(cover, net.emptied, &marks).next().is_none()
}

fn chain_holds(chain: &Chain, supposed: CandidateId, cover: &Cover, marks: &Marks) -> bool {
    let rules_out = |placed, loser, through: Option<GroupId>| {
        let mut marks = marks.clone();
        place(placed, cover, &mut marks);
        match through {
            Some(constraint) => is_off_every_path(&[loser], constraint, cover, &marks),
            None => !marks.is_live(loser),
        }
    };
    let count = chain.groups.len();
    if count == 0 || chain.links.len() != count || chain.through.len() != count + 1 {
        return false;
    }
    let mut previous = supposed;
    for (position, link) in chain.links.iter().enumerate() {
        let group = chain.groups[position];
        let (&[near], &[far]) = (&link.near[..], &link.far[..]) else {
            return false;
        };
        let is_strong = is_required(cover, group)
            && live(cover, group, marks).all(|member| member == near || member == far);
        if !is_strong || !rules_out(previous, near, chain.through[position]) {
            return false;
        }
        previous = far;
    }
    rules_out(previous, supposed, chain.through[count])
}

/// Whether these are members of a constraint that none of its paths of live edges takes.
fn is_off_every_path(
    losers: &[CandidateId],
    constraint: GroupId,
    cover: &Cover,
    marks: &Marks,
) -> bool {
    let are_members = losers.iter().all(|&loser| cover.holds(constraint, loser));
    are_members && has_path(constraint, cover, marks, losers) == Some(false)
}

/// Whether a path of live edges takes one of `wanted` or, if that is empty, whether there is any
/// path. `None` if the group is not a constraint.
fn has_path(
    constraint: GroupId,
    cover: &Cover,
    marks: &Marks,
    wanted: &[CandidateId],
) -> Option<bool> {
    let diagram = cover.diagram(constraint)?;
    let members = cover.members(constraint);
    let is_wanted: Vec<bool> = members
        .iter()
        .map(|member| wanted.contains(member))
        .collect();
    // For each node that is reached, whether some way to it has taken a wanted member.
    let mut has_taken = vec![None; diagram.nodes()];
    has_taken[0] = Some(wanted.is_empty());
    for node in 0..diagram.nodes() {
        let Some(so_far) = has_taken[node] else {
            continue;
        };
        for edge in diagram.edges_from(node) {
            let member = edge.member as usize;
            if marks.is_live(members[member]) {
                *has_taken[edge.to as usize].get_or_insert(false) |= so_far || is_wanted[member];
            }
        }
    }
    Some(has_taken[diagram.end()] == Some(true))
}

/// Whether a group has no live candidate though it needs one, or a constraint has no path.
pub(crate) fn is_dead_end(group: GroupId, cover: &Cover, marks: &Marks) -> bool {
    match has_path(group, cover, marks, &[]) {
        Some(has_path) => !has_path,
        None => is_required(cover, group) && live(cover, group, marks).next().is_none(),
    }
}

fn trail_holds(trail: &Trail, supposed: CandidateId, cover: &Cover, mut marks: Marks) -> bool {
    place(supposed, cover, &mut marks);
    for step in &trail.steps {
        if matches!(step.proof, Proof::Guess(..)) || !holds(step, cover, &marks) {
            return false;
        }
        if let Some(placed) = step.placed {
            place(placed, cover, &mut marks);
        }
        for &removed in &step.removed {
            marks.set(removed, false);
        }
    }
    is_dead_end(trail.end, cover, &marks)
}

fn place(candidate: CandidateId, cover: &Cover, marks: &mut Marks) {
    marks.set(candidate, true);
    for rival in cover.rivals_of(candidate) {
        marks.set(rival, false);
    }
}

#[cfg(test)]
mod tests {
    use sudonet_grid::{Problem, Puzzle};
    use sudonet_steps::Technique;

    use super::*;

    #[test]
    fn a_proof_with_a_gap_is_refused() {
        let problem = Problem::from(&"12..............".parse::<Puzzle>().unwrap());
        let cover = problem.cover();
        let marks = problem.marks_after_clues();
        let group = |name| cover.find_group(name).unwrap();
        let candidate = |name| cover.find_candidate(name).unwrap();
        let removes = |name, proof| {
            let deduction = Deduction {
                placed: None,
                removed: vec![candidate(name)],
                proof,
                technique: Technique::Aic,
                cost: 0,
            };
            holds(&deduction, cover, &marks)
        };
        let pattern = |base, host| Proof::Pattern {
            bases: vec![group(base)],
            hosts: vec![group(host)],
        };
        assert!(removes("r2c3#3", pattern("r1#3", "b2#3")));
        assert!(
            !removes("r1c3#3", pattern("r1#3", "b2#3")),
            "it is in the base"
        );
        assert!(
            !removes("r3c1#3", pattern("r1#3", "b2#3")),
            "it is in no host"
        );
        assert!(
            !removes("r1c3#3", pattern("r2#3", "b2#3")),
            "the base is not confined"
        );
        let net = |links: &[_], emptied| {
            let links = links
                .iter()
                .map(|&(within, forced)| Link {
                    group: group(within),
                    forced: candidate(forced),
                })
                .collect();
            Proof::Net(Net {
                links,
                emptied: group(emptied),
            })
        };
        assert!(removes("r2c3#3", net(&[("r1c3", "r1c3#4")], "r1c4")));
        assert!(!removes("r2c3#3", net(&[], "r1c4")), "a link is missing");
        assert!(
            !removes("r3c1#3", net(&[("r1c3", "r1c3#4")], "r1c4")),
            "nothing forces the link"
        );
    }
}
