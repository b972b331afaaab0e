//! Cheap rules go first: a more expensive rung starts only when the cheaper ones find nothing more.

use sudonet_grid::{Marks, Outcome, Rules, Rung};

use crate::{Phase, Remark};

/// Chooses each next phase of a run.
///
/// The choice depends only on whether the last phase ruled anything out. The announcement tells the
/// groups nothing about the puzzle, with one exception: for nested nets, it lists the candidates
/// that are open.
#[derive(Clone, Debug)]
pub struct Phases {
    rules: Rules,
    announced: u32,
    /// The highest rung that has found nothing since the last progress.
    exhausted: Rung,
    /// How many candidates were live at the last quiet.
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
        if live < self.live {
            // There was progress, so the cheap rules may have something to find again.
            self.exhausted = Rung::Singles;
        }
        self.live = live;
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

    if rung == Rung::NestedNets {
        Remark::NestedPhase {
            phase,
            open: marks.with(None).collect(),
        }
    } else {
        Remark::Phase(phase)
    }
}
