//! Cheap rules go first: a dearer one starts only when the cheaper ones have gone quiet.

use sudonet_grid::{Marks, Outcome, Rules, Rung};

use crate::Remark;

/// Tells every group that it may speak once by the rules of one rung. It says nothing of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Phase {
    /// Counts the phases of a run from 1.
    pub number: u32,
    /// The rung whose turn it is.
    pub rung: Rung,
    /// The rules that are on, up to that rung.
    pub rules: Rules,
}

/// Chooses each next phase of a run. All that it looks at is whether anything was ruled out.
#[derive(Clone, Debug)]
pub struct Phases {
    rules: Rules,
    announced: u32,
    /// The highest rung that has found nothing since the last progress.
    exhausted: Rung,
    live: usize,
}

impl Phases {
    pub(crate) fn new(rules: Rules) -> Self {
        Self {
            rules,
            announced: 0,
            exhausted: Rung::Singles,
            live: usize::MAX,
        }
    }

    /// What to announce after a quiet with this outcome; `None` when the run is over.
    pub fn after(&mut self, outcome: &Outcome) -> Option<Remark> {
        let Outcome::Stalled(marks) = outcome else {
            return None;
        };
        let live = marks.live().count();
        if live < std::mem::replace(&mut self.live, live) {
            self.exhausted = Rung::Singles;
        }
        let rung = self
            .rules
            .iter()
            .map(|rule| rule.rung())
            .find(|&rung| rung > self.exhausted)?;
        self.exhausted = rung;
        self.announced += 1;
        Some(announcement(self.announced, rung, self.rules, marks))
    }
}

pub(crate) fn announcement(number: u32, rung: Rung, rules: Rules, marks: &Marks) -> Remark {
    let phase = Phase {
        number,
        rung,
        rules: rules.intersection(rung.rules()),
    };
    let open = marks.with(None);
    if rung == Rung::NestedNets {
        Remark::NestedPhase {
            phase,
            open: open.collect(),
        }
    } else {
        Remark::Phase(phase)
    }
}
