//! Clues that have no solution together, though any one less has.
//!
//! The kept clues always have no solution: some go only once a probe has proved that of the rest.
//! Fewer clues can make that proof far longer, so the first round allows no guess. That also tends
//! to leave a clash that a setter can follow.
//!
//! Deleting a dot under a negative constraint can make a clash that the puzzle does not have. So at
//! first such exceptions stay for as long as their rule does, and only then may they go. If any
//! does, a setter is shown the clues as they stood before.

use std::collections::{BTreeMap, HashMap};

use sudonet_formats::Clash;
use sudonet_grid::{Grid, Verdict};

use super::clues::Clues;
use super::prober::{FIRST_EFFORT, Prober, Stage};
use crate::Error;

/// The guesses for the clues of one area in a variant, where singles often miss a wrong sum.
const AREA_EFFORT: u64 = 300;

struct Shrinking<'a, 'b> {
    prober: &'a mut Prober<'b>,
    clues: &'a Clues,
    /// In the order of their places on the grid, so that each half is a part of the grid.
    kept: Vec<usize>,
    /// For each clue that the clash seems to need, a solution of the others.
    witnesses: HashMap<usize, Grid>,
    keeps_exceptions: bool,
}

/// Shrinks the clues of a puzzle that has no solution.
pub(super) fn find(prober: &mut Prober<'_>, clues: &Clues) -> Result<Clash, Error> {
    let mut kept: Vec<usize> = (0..clues.count()).collect();
    kept.sort_by_key(|&clue| clues.cells(clue).iter().min().copied());
    let mut shrinking = Shrinking {
        prober,
        clues,
        kept,
        witnesses: HashMap::new(),
        keeps_exceptions: true,
    };
    shrinking.keep_one_area()?;
    shrinking.first_round()?;
    shrinking.round(FIRST_EFFORT)?;
    let with_exceptions = shrinking.kept.clone();
    shrinking.keeps_exceptions = false;

    let mut effort = Some(FIRST_EFFORT);
    while let Some(guesses) = effort
        && !shrinking.doubtful().is_empty()
    {
        shrinking.round(guesses)?;
        effort = shrinking.prober.effort_after(guesses);
    }

    let mut unknown = shrinking.doubtful();
    let mut kept = shrinking.kept;
    unknown.sort_unstable();
    kept.sort_unstable();
    let exceptions = clues.exceptions_to(&kept);
    let mut shown = if exceptions.is_empty() {
        kept.clone()
    } else {
        with_exceptions
    };
    shown.sort_unstable();
    Ok(Clash {
        puzzle: clues.only(&shown)?,
        shown: clues.named(shown),
        exceptions: clues.named(exceptions),
        clues: clues.named(kept),
        unknown: clues.named(unknown),
    })
}

impl Shrinking<'_, '_> {
    /// The kept clues that perhaps could go.
    fn doubtful(&self) -> Vec<usize> {
        let kept = self.kept.iter().copied();
        kept.filter(|clue| !self.witnesses.contains_key(clue))
            .collect()
    }

    fn kept_without(&self, gone: &[usize]) -> Vec<usize> {
        let kept = self.kept.iter().copied();
        kept.filter(|clue| !gone.contains(clue)).collect()
    }

    /// These clues and every exception to them, in the order of `kept`.
    fn with_exceptions(&self, mut some: Vec<usize>) -> Vec<usize> {
        // An exception may have its own, as in a row of minimums.
        loop {
            let exceptions = self.clues.exceptions_to(&some);
            if exceptions.is_empty() {
                break;
            }
            some.extend(exceptions);
        }
        let kept = self.kept.iter().copied();
        kept.filter(|clue| some.contains(clue)).collect()
    }

    /// Looks for a solution of these clues, and keeps just them if there is none. `None` if the
    /// time is up, or if no clue would go.
    fn probe(&mut self, mut some: Vec<usize>, effort: u64) -> Result<Option<Verdict>, Error> {
        let doubtful = self.kept.len() - self.witnesses.len();
        self.prober
            .report(Stage::Clash, doubtful, self.clues.count());
        if self.prober.is_late() {
            return Ok(None);
        }
        if self.keeps_exceptions {
            some = self.with_exceptions(some);
        }
        if some.len() == self.kept.len() {
            return Ok(None);
        }
        let verdict = self.prober.first(&self.clues.only(&some)?, effort)?;
        if matches!(verdict, Verdict::Unsolvable(_)) {
            self.kept = some;
        }
        Ok(Some(verdict))
    }

    /// Most mistakes show within one house or band, and a clash found there is small.
    fn keep_one_area(&mut self) -> Result<(), Error> {
        let mut areas = Vec::new();
        for area_of in self.clues.partitions() {
            let mut by_area: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
            let mut everywhere = Vec::new();
            for &clue in &self.kept {
                let cells = self.clues.cells(clue);
                if cells.is_empty() {
                    everywhere.push(clue);
                }
                for &cell in cells {
                    // Rules on the whole grid sort first, so they are all listed by now.
                    let touching = by_area.entry(area_of[cell]);
                    let touching = touching.or_insert_with(|| everywhere.clone());
                    if touching.last() != Some(&clue) {
                        touching.push(clue);
                    }
                }
            }
            areas.extend(by_area.into_values());
        }
        areas.sort_by_key(Vec::len);
        let is_plain = self.clues.puzzle().variant().is_none();
        let effort = if is_plain { 0 } else { AREA_EFFORT };
        for touching in areas {
            if let Some(Verdict::Unsolvable(_)) = self.probe(touching, effort)? {
                break;
            }
        }
        Ok(())
    }

    /// A round with no guess, from each end of the grid. It keeps the smaller result, since the
    /// clues that are tried last tend to stay, even if they are far from the mistake.
    fn first_round(&mut self) -> Result<(), Error> {
        let reversed = self.kept.iter().rev().copied().collect();
        self.round(0)?;
        let forward = std::mem::replace(&mut self.kept, reversed);
        let forward_witnesses = std::mem::take(&mut self.witnesses);
        self.round(0)?;
        if forward.len() <= self.kept.len() {
            self.kept = forward;
            self.witnesses = forward_witnesses;
        }
        Ok(())
    }

    fn round(&mut self, effort: u64) -> Result<(), Error> {
        let before = self.kept.len();
        let doubtful = self.doubtful();
        if doubtful.is_empty() {
            return Ok(());
        }
        if effort <= FIRST_EFFORT {
            self.drop_some_of(&doubtful, effort)?;
        } else {
            // A long probe of many clues seldom drops them, and a solution of it proves nothing.
            for clue in doubtful {
                self.drop_some_of(&[clue], effort)?;
            }
        }
        if self.kept.len() < before {
            self.forget_stale_witnesses()?;
        }
        Ok(())
    }

    /// Drops all of these clues if it can, and otherwise tries each half of them.
    fn drop_some_of(&mut self, some: &[usize], effort: u64) -> Result<(), Error> {
        match (self.probe(self.kept_without(some), effort)?, some) {
            (None | Some(Verdict::Unsolvable(_)), _) => {}
            (Some(Verdict::Solved { grid, .. }), &[needed]) => {
                self.witnesses.insert(needed, grid);
            }
            (_, [_]) => {}
            _ => {
                let (earlier, later) = some.split_at(some.len() / 2);
                self.drop_some_of(later, effort)?;
                self.drop_some_of(earlier, effort)?;
            }
        }
        Ok(())
    }

    /// A dot that went after a witness was found may have left a negative constraint in its place.
    fn forget_stale_witnesses(&mut self) -> Result<(), Error> {
        for (clue, witness) in std::mem::take(&mut self.witnesses) {
            let others = self.clues.only(&self.kept_without(&[clue]))?;
            if others.is_solved_by(&witness) {
                self.witnesses.insert(clue, witness);
            }
        }
        Ok(())
    }
}
