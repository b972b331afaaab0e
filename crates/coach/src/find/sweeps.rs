//! What each constraint rules out by itself, and how hard that is to see.

use sudonet_grid::{CandidateId, Contradiction, GroupId};
use sudonet_steps::Technique;

use crate::board::Board;
use crate::costs::{HARDEST_CONSTRAINT, LAST_CELL};
use crate::proof::{Deduction, Proof};

/// Two open cells, or a sum that can be made in only one way whatever the marks are.
const AT_SIGHT: usize = 14;
/// What it adds to hold three or more cells against their pencil marks.
const FOR_READING_MARKS: usize = 6;
/// What each further way to make the sum then adds, for each cell after the second.
const FOR_EACH_WAY: usize = 2;
/// What it adds to the rule of 45 to need a second house, or a third open cell. That makes it
/// about as hard as locked candidates.
const FOR_A_LONG_SUM: usize = 10;
/// What each such house or cell adds besides.
const FOR_EACH_TERM: usize = 2;
/// More ways to make a sum than this make it no harder.
const MOST_WAYS: usize = 6;

/// The step of each constraint, on one board as it goes on. A constraint is swept again only when
/// one of its own candidates has been decided.
pub(crate) struct Sweeps(Vec<Swept>);

#[derive(Default)]
struct Swept {
    /// The constraint's entry in [`Board::choices`] when it was swept. Every decision lowers that.
    stamp: Option<u32>,
    removed: Vec<CandidateId>,
    /// Worked out only when a step is wanted.
    cost: Option<u8>,
}

impl Sweeps {
    pub(crate) fn new(board: &Board<'_>) -> Self {
        let constraints = board.cover.constraints().iter();
        Self(constraints.map(|_| Swept::default()).collect())
    }

    /// Catches up with the board, and marks it broken if a constraint has no path left.
    pub(crate) fn update(&mut self, board: &mut Board<'_>) {
        for (swept, &constraint) in self.0.iter_mut().zip(board.cover.constraints()) {
            let stamp = Some(board.choices[constraint.index()]);
            if swept.stamp == stamp {
                continue;
            }
            let removed = board.off_path(constraint);
            if removed.is_none() && board.broken.is_none() {
                board.broken = Some(Contradiction::Broken(constraint));
            }
            *swept = Swept {
                stamp,
                removed: removed.unwrap_or_default(),
                cost: None,
            };
        }
    }

    /// A step for each constraint that ruled anything out at the last update.
    pub(crate) fn steps(&mut self, board: &Board<'_>) -> Vec<Deduction> {
        let mut steps = Vec::new();
        for (swept, &constraint) in self.0.iter_mut().zip(board.cover.constraints()) {
            if swept.removed.is_empty() {
                continue;
            }
            let removed = swept.removed.clone();
            let cost = *swept
                .cost
                .get_or_insert_with(|| cost(board, constraint, &removed));
            steps.push(by_constraint(constraint, removed, cost));
        }
        steps
    }
}

pub(crate) fn by_constraint(constraint: GroupId, removed: Vec<CandidateId>, cost: u8) -> Deduction {
    Deduction {
        placed: None,
        removed,
        proof: Proof::Constraint(constraint),
        technique: Technique::Constraint,
        cost,
    }
}

/// The step of a clue that has one open cell, and leaves one digit in it. A player takes that as a
/// single.
pub(crate) fn last_cell(board: &Board<'_>) -> Option<Deduction> {
    for &constraint in board.cover.constraints() {
        if let Some(cell) = board.last_cell_of(constraint)
            && let Some(removed) = board.off_path(constraint)
            && board.choices_of(cell) == Some(removed.len() as u32 + 1)
            && !removed.is_empty()
        {
            return Some(by_constraint(constraint, removed, LAST_CELL));
        }
    }
    None
}

/// The cost grows with the cells that are open, the ways to fill them, and the houses added up.
fn cost(board: &Board<'_>, constraint: GroupId, removed: &[CandidateId]) -> u8 {
    let open = board.open_layers(constraint).count();
    let is_live = |candidate| board.marks.is_live(candidate);
    let is_subset = || {
        let layout = board.layout;
        let house = layout.house_that_suffices(board.cover, constraint, is_live, removed);
        house.is_some()
    };
    let mut cost = match open {
        0 | 1 => usize::from(LAST_CELL),
        2 => AT_SIGHT,
        // A pair or a triple should be found, and scored, under its own name.
        _ if is_subset() => usize::from(HARDEST_CONSTRAINT),
        _ => AT_SIGHT + cost_of_juggling(board, constraint, removed, open),
    };
    if let Some(statement) = board.layout.statement(constraint)
        && let Some(shape) = board.layout.shape()
        && statement.is_implied()
    {
        let houses = statement.houses.len().div_ceil(shape.side());
        let more_terms = (houses - 1) + open.saturating_sub(2);
        if more_terms > 0 {
            cost += FOR_A_LONG_SUM + FOR_EACH_TERM * more_terms;
        }
    }
    cost.min(usize::from(HARDEST_CONSTRAINT)) as u8
}

/// What it adds to keep three or more cells in mind at once.
fn cost_of_juggling(
    board: &Board<'_>,
    constraint: GroupId,
    removed: &[CandidateId],
    open: usize,
) -> usize {
    let more_cells = open - 2;
    let statement = board.layout.statement(constraint);
    let ways = if statement.is_some_and(|statement| statement.sum.is_some()) {
        let is_live = |candidate| board.marks.is_live(candidate);
        let ways = board.cover.ways(constraint, is_live, MOST_WAYS);
        ways.map_or(MOST_WAYS, |ways| ways.len())
    } else {
        // A line has no sets of digits to count. It is about as hard as a sum with a few.
        MOST_WAYS / 2
    };
    if !needs_no_marks(board, constraint, removed) {
        FOR_READING_MARKS + FOR_EACH_WAY * more_cells * ways.saturating_sub(1)
    } else if ways > 1 {
        more_cells - 1
    } else {
        0
    }
}

/// Whether the placed digits are enough to rule these out, with no look at any pencil mark.
fn needs_no_marks(board: &Board<'_>, constraint: GroupId, removed: &[CandidateId]) -> bool {
    let open: Vec<GroupId> = board.open_layers(constraint).collect();
    let is_live = |candidate| {
        board.marks.is_live(candidate)
            || open.iter().any(|&cell| board.cover.holds(cell, candidate))
    };
    board.rules_out(constraint, is_live, removed)
}
