//! The rules and a count of solutions, read straight off the cover.

use sudonet_grid::{CandidateId, GroupId, Marks, Shape};

fn live_in(marks: &Marks, group: GroupId) -> Vec<CandidateId> {
    Shape::CLASSIC
        .cover()
        .members(group)
        .iter()
        .copied()
        .filter(|&member| marks.is_live(member))
        .collect()
}

/// The marks at quiet, or none at a contradiction.
pub(super) fn closure(mut marks: Marks, locked: bool) -> Option<Marks> {
    let cover = Shape::CLASSIC.cover();
    loop {
        let before = marks.clone();
        for group in cover.groups() {
            let mut live = live_in(&marks, group);
            if let Some(&placed) = live
                .iter()
                .find(|&&member| marks.belief(member) == Some(true))
            {
                live = vec![placed];
            }
            let first = *live.first()?;
            if live.len() == 1 {
                marks.set(first, true);
            } else if !locked {
                continue;
            }
            // Any group that holds all of these has no room for another.
            let holds_all = |host: &&GroupId| {
                live.iter()
                    .all(|member| cover.members(**host).contains(member))
            };
            for &host in cover.groups_of(first).iter().filter(holds_all) {
                for &other in cover.members(host) {
                    if live.contains(&other) {
                        continue;
                    }
                    if marks.belief(other) == Some(true) {
                        return None;
                    }
                    marks.set(other, false);
                }
            }
        }
        if marks == before {
            return Some(marks);
        }
    }
}

/// How many solutions there are, up to a limit.
pub(super) fn count(marks: Marks, limit: u64) -> u64 {
    let Some(marks) = closure(marks, false) else {
        return 0;
    };
    let groups = Shape::CLASSIC
        .cover()
        .groups()
        .map(|group| live_in(&marks, group));
    let Some(choices) = groups.filter(|live| live.len() > 1).min_by_key(Vec::len) else {
        return 1;
    };
    let mut found = 0;
    for choice in choices {
        if found >= limit {
            break;
        }
        let mut marks = marks.clone();
        marks.set(choice, true);
        found += count(marks, limit - found);
    }
    found
}
