//! Variant sudoku. Each constraint is only more groups, so no engine knows of it.

mod cage;
mod check;
mod constraint;
mod encode;
mod tie;

use std::collections::HashSet;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, PoisonError};

pub use self::constraint::Constraint;
pub(crate) use self::encode::Encoding;
pub use self::tie::Tie;
use crate::cover::WeakCover;
use crate::{Cover, Marks, Shape};

/// The ways to make the sums of one puzzle's cages. Each becomes a task.
const MOST_COMBINATIONS: usize = 30_000;
/// The cells that one puzzle's constraints may list, for each cell of its grid.
const MOST_LISTED_EACH: usize = 16;

/// A grid's size, and the rules that it has besides its rows, columns and boxes. Clones share one list.
///
/// ```
/// use sudonet_grid::{Constraint, Puzzle, Variant};
///
/// let clues: Puzzle = "1...............".parse()?;
/// let variant = Variant::new(clues.shape(), [Constraint::Cage(vec![0, 1], Some(4)), Constraint::Even(2)])?;
/// let puzzle = clues.with_variant(&variant)?;
/// assert!(puzzle.is_solved_by(&"1324241331424231".parse()?));
/// assert!(!puzzle.is_solved_by(&"1234341221434321".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Variant(Arc<Parts>);

struct Parts {
    shape: Shape,
    constraints: Vec<Constraint>,
    /// How many candidates its cover has beyond the cells' digits.
    helpers: usize,
    /// Kept only while it is in use, since a file may hold thousands of variants.
    cover: Mutex<WeakCover>,
}

/// Why constraints do not fit a grid. It names the constraint and the cell.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct VariantError(pub(crate) String);

impl Variant {
    /// Checks that the constraints fit the grid. One that fits but cannot be met makes puzzles unsolvable.
    pub fn new(
        shape: Shape,
        constraints: impl IntoIterator<Item = Constraint>,
    ) -> Result<Self, VariantError> {
        let mut seen = HashSet::new();
        let constraints: Vec<Constraint> = constraints
            .into_iter()
            .filter(|next| seen.insert(next.clone()))
            .collect();
        let (mut combinations, mut absences, mut listed) = (0, 0, 0);
        for constraint in &constraints {
            fit(constraint, shape, &constraints).map_err(VariantError)?;
            listed += constraint.cells().len().max(match constraint {
                Constraint::NoDifference(_) | Constraint::NoRatio(_) => 2 * shape.cells(),
                _ => 0,
            });
            if listed > MOST_LISTED_EACH * shape.cells() {
                let most = MOST_LISTED_EACH * shape.cells();
                return Err(VariantError(format!(
                    "the constraints take in more than the limit of {most} cells"
                )));
            }
            if let Constraint::Cage(cells, Some(sum)) = constraint {
                let ways = cage::combinations(shape, cells.len(), *sum, MOST_COMBINATIONS + 1);
                combinations += ways.len();
                absences += shape
                    .digits()
                    .filter(|digit| ways.iter().any(|way| way >> digit & 1 == 0))
                    .count();
                if combinations > MOST_COMBINATIONS {
                    return Err(VariantError(format!(
                        "with {}, the cages' sums can be made in more than the limit of 30,000 ways",
                        cage::name(shape, cells, Some(*sum))
                    )));
                }
            }
        }
        Ok(Self(Arc::new(Parts {
            shape,
            constraints,
            helpers: combinations + absences,
            cover: Mutex::default(),
        })))
    }

    /// Its size.
    #[doc(hidden)]
    pub fn shape(&self) -> Shape {
        self.0.shape
    }

    /// Its rules.
    #[doc(hidden)]
    pub fn constraints(&self) -> &[Constraint] {
        &self.0.constraints
    }

    /// The cover whose solutions are its full grids. The cells' digits come first, numbered as by
    /// [`Shape::candidate`], then those of the cages.
    #[doc(hidden)]
    pub fn cover(&self) -> Cover {
        if self.constraints().is_empty() {
            return self.shape().cover().clone();
        }
        let mut kept = self.0.cover.lock().unwrap_or_else(PoisonError::into_inner);
        kept.upgrade().unwrap_or_else(|| {
            let cover = Encoding::of(self)
                .builder
                .build()
                .expect("constraints that fit make a well-formed cover");
            *kept = cover.downgrade();
            cover
        })
    }

    /// The kinds of its constraints, each once.
    #[doc(hidden)]
    pub fn kinds(&self) -> Vec<&'static str> {
        let mut seen = HashSet::new();
        self.constraints()
            .iter()
            .map(Constraint::kind)
            .filter(|&kind| seen.insert(kind))
            .collect()
    }

    /// Its jigsaw regions, or else its boxes.
    #[doc(hidden)]
    pub fn regions(&self) -> Vec<Vec<usize>> {
        jigsaw(self.constraints()).map_or_else(|| self.shape().boxes(), <[_]>::to_vec)
    }

    /// The cages that can be drawn as areas, because they overlap no earlier one, with their sums.
    #[doc(hidden)]
    pub fn drawn_cages(&self) -> Vec<(&[usize], Option<u32>)> {
        let mut cages: Vec<(&[usize], Option<u32>)> = Vec::new();
        for constraint in self.constraints() {
            if let Constraint::Cage(cells, sum) = constraint
                && !cages
                    .iter()
                    .any(|(earlier, _)| earlier.iter().any(|cell| cells.contains(cell)))
            {
                cages.push((cells, *sum));
            }
        }
        cages
    }

    /// Some of its rules in words, a line for each heading.
    #[doc(hidden)]
    pub fn listing(&self, is_wanted: impl Fn(&Constraint) -> bool) -> Vec<String> {
        let mut lines: Vec<(String, Vec<String>)> = Vec::new();
        for (heading, cells) in self
            .constraints()
            .iter()
            .filter(|one| is_wanted(one))
            .map(|one| one.listed(self.shape(), self.constraints()))
        {
            match lines.iter_mut().find(|(known, _)| *known == heading) {
                Some((_, items)) => items.push(cells),
                None => lines.push((heading, vec![cells])),
            }
        }
        let line = |(heading, items): (String, Vec<String>)| match items.join(", ") {
            items if items.is_empty() => heading,
            items => format!("{heading}: {items}"),
        };
        lines.into_iter().map(line).collect()
    }

    /// A grid's marks as seeds of its cover. A clue of the wrong parity stays, for a group to find.
    pub(crate) fn seeds(&self, on_grid: &Marks) -> Marks {
        let helpers = std::iter::repeat_n(None, self.0.helpers);
        let mut seeds: Marks = on_grid
            .beliefs()
            .map(|(_, belief)| belief)
            .chain(helpers)
            .collect();
        for constraint in self.constraints() {
            let (Constraint::Odd(cell) | Constraint::Even(cell)) = *constraint else {
                continue;
            };
            let is_wrong =
                |digit: &u8| (digit % 2 == 1) != matches!(constraint, Constraint::Odd(_));
            for wrong in self
                .shape()
                .digits()
                .filter(is_wrong)
                .map(|digit| self.shape().candidate(cell, digit))
            {
                seeds.set(wrong, seeds.belief(wrong) == Some(true));
            }
        }
        seeds
    }
}

fn jigsaw(constraints: &[Constraint]) -> Option<&[Vec<usize>]> {
    constraints.iter().find_map(|one| {
        if let Constraint::Regions(regions) = one {
            Some(&regions[..])
        } else {
            None
        }
    })
}

fn fit(constraint: &Constraint, shape: Shape, all: &[Constraint]) -> Result<(), String> {
    let (cells, kind, side) = (constraint.cells(), constraint.kind(), shape.side());
    if let Some(cell) = cells.iter().find(|&&cell| cell >= shape.cells()) {
        return Err(format!(
            "the {kind} constraint has cell {cell}, but the cells are 0 to {}",
            shape.cells() - 1
        ));
    }
    let mut seen = HashSet::new();
    let repeated = match constraint {
        Constraint::Palindrome(_) => None,
        // A line may cross itself, or end where it began.
        Constraint::Thermometer(_) | Constraint::Whisper(..) => cells
            .windows(2)
            .find(|two| two[0] == two[1])
            .map(|two| two[0]),
        _ => cells.iter().copied().find(|&cell| !seen.insert(cell)),
    };
    if let Some(cell) = repeated {
        return Err(format!(
            "the {kind} constraint has {} twice",
            shape.cell_name(cell)
        ));
    }
    let wrong_size = |noun: &str, cells: &[usize], limit: &str| {
        let place = cells.iter().min().map_or(String::new(), |&first| {
            format!(" at {}", shape.cell_name(first))
        });
        Err(format!(
            "the {noun}{place} has {} cells, {limit} {side}",
            cells.len()
        ))
    };
    match constraint {
        Constraint::Regions(regions) if jigsaw(all) != Some(regions) => {
            Err("there are two sets of regions".to_owned())
        }
        Constraint::Regions(regions) => regions
            .iter()
            .find(|region| region.len() != side)
            .map_or(Ok(()), |region| wrong_size("region", region, "not")),
        Constraint::ExtraRegion(_) if cells.len() > side => {
            wrong_size("extra region", &cells, "more than")
        }
        Constraint::Cage(..) if cells.is_empty() => Err("a cage has no cells".to_owned()),
        Constraint::Windoku if shape.box_height() != shape.box_width() => {
            Err("windoku needs square boxes, as at 4×4, 9×9, 16×16 and 25×25".to_owned())
        }
        Constraint::Disjoint
            if jigsaw(all).map_or(!shape.has_boxes(), |regions| regions.len() != side) =>
        {
            Err("disjoint groups need every cell to be in a box or a region".to_owned())
        }
        _ => Ok(()),
    }
}

impl PartialEq for Variant {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || (self.shape(), self.constraints()) == (other.shape(), other.constraints())
    }
}

impl Eq for Variant {}

impl Hash for Variant {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.shape(), self.constraints()).hash(state);
    }
}

impl fmt::Debug for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Variant")
            .field("shape", &self.shape())
            .field("constraints", &self.constraints())
            .finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn constraints_that_do_not_fit_are_named() {
        let (six, large) = (Shape::with_side(6).unwrap(), Shape::with_side(25).unwrap());
        for (shape, constraint, error) in [
            (
                six,
                Constraint::Odd(36),
                "the odd-even constraint has cell 36, but the cells are 0 to 35",
            ),
            (
                six,
                Constraint::Cage(vec![7, 8, 7], None),
                "the killer constraint has r2c2 twice",
            ),
            (
                six,
                Constraint::Regions(vec![vec![3, 2]]),
                "the region at r1c3 has 2 cells, not 6",
            ),
            (
                six,
                Constraint::ExtraRegion((0..7).collect()),
                "the extra region at r1c1 has 7 cells, more than 6",
            ),
            (six, Constraint::Windoku, "windoku needs square boxes"),
            (
                large,
                Constraint::Cage((0..12).collect(), Some(156)),
                "with the 156 cage in r1c1, the cages' sums",
            ),
        ] {
            let refusal = Variant::new(shape, [constraint]).unwrap_err().to_string();
            assert!(refusal.starts_with(error), "{refusal}");
        }
    }
}
