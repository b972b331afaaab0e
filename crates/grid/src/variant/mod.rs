//! Variant sudoku. A house is more groups, and any other rule is a constraint actor.
//!
//! | File | Holds |
//! |---|---|
//! | `constraint` | the list of kinds, and the one `match` on them |
//! | `kinds/` | a file for each kind: its validity, actors, test, words and drawing |
//! | `kind` | the trait that each of those implements |
//! | `setting` | what a constraint may know of the others |
//! | `cover` | puts the groups and the constraint actors together |
//! | `encoding`, `tie` | what groups are built from |
//! | `wiring` | what constraint actors are built from |
//! | `automata`, `strokes` | parts of automata and of drawings that kinds share |
//! | `mention` | how a sentence points to one clue |
//! | `view` | where a clue stands outside the grid |
//! | `rule_of_45` | the sums that follow from the cages |
//! | `differences` | more such sums, for a long search |
//! | `check` | what the checker's tests are built from |

mod automata;
mod check;
mod constraint;
mod cover;
mod differences;
mod encoding;
mod kind;
mod kinds;
mod mention;
mod rule_of_45;
mod setting;
mod strokes;
mod tie;
mod view;
mod wiring;

use std::any::Any;
use std::collections::HashSet;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, Weak};

use parking_lot::Mutex;

use self::check::Solution;
pub use self::constraint::Constraint;

use self::kind::{Kind, Repeats};
pub use self::mention::Mention;
use self::setting::Setting;
pub use self::tie::Tie;
pub use self::view::View;
use self::wiring::Wiring;
use crate::figure::{Clue, Figure, Words};
use crate::{Grid, Shape};

/// The most cells that one puzzle's constraints may list, for each cell of its grid.
const MOST_LISTED_EACH: usize = 16;

/// A grid's size, and the rules that it has besides its rows, columns and boxes. Clones share one
/// list.
///
/// ```
/// use sudonet_grid::{Constraint, Puzzle, Variant};
///
/// let clues: Puzzle = "1...............".parse()?;
/// let rules = [Constraint::Cage(vec![0, 1], Some(4)), Constraint::Even(2)];
/// let variant = Variant::new(clues.shape(), rules)?;
/// let puzzle = clues.with_variant(&variant)?;
/// assert!(puzzle.is_solved_by(&"1324241331424231".parse()?));
/// assert!(!puzzle.is_solved_by(&"1234341221434321".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Variant(Arc<Parts>);

struct Parts {
    constraints: Vec<Constraint>,
    setting: Setting,
    /// Its cover, kept only while that is in use, since a file may hold thousands of variants.
    cover: Mutex<Option<Weak<dyn Any + Send + Sync>>>,
}

/// Why constraints do not fit a grid. It names the constraint and the cell.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct VariantError {
    pub(crate) message: String,
    pub(crate) constraint: Option<Box<Constraint>>,
}

impl VariantError {
    /// The constraint that is to blame, if one is.
    pub fn constraint(&self) -> Option<&Constraint> {
        self.constraint.as_deref()
    }
}

impl Variant {
    /// Checks that the constraints fit the grid. One that fits but cannot be met makes puzzles
    /// unsolvable.
    pub fn new(
        shape: Shape,
        constraints: impl IntoIterator<Item = Constraint>,
    ) -> Result<Self, VariantError> {
        let variant = Self::recorded(shape, constraints)?;
        validate_diagrams(variant.constraints(), &variant.0.setting)?;
        Ok(variant)
    }

    /// A variant that only words, draws and checks a cover that is made already, such as a saved
    /// trace's. It builds no diagram, so the limits on edges do not apply. To solve, use
    /// [`new`](Self::new): this one's own [`cover`](Self::cover) lacks any rule past those limits.
    pub fn recorded(
        shape: Shape,
        constraints: impl IntoIterator<Item = Constraint>,
    ) -> Result<Self, VariantError> {
        let mut seen = HashSet::new();
        let mut constraints: Vec<Constraint> = constraints.into_iter().collect();
        constraints.retain(|constraint| seen.insert(constraint.clone()));

        let mut setting = Setting::new(shape);
        for constraint in &constraints {
            constraint.as_kind().announce(&mut setting);
        }
        validate(&constraints, &setting)?;
        Ok(Self(Arc::new(Parts {
            constraints,
            setting,

            cover: Mutex::default(),
        })))
    }

    /// Its size.
    pub fn shape(&self) -> Shape {
        self.0.setting.shape
    }

    /// Its rules, in the order given, each once.
    pub fn constraints(&self) -> &[Constraint] {
        &self.0.constraints
    }

    /// The names of the kinds of its constraints, each once.
    pub fn kinds(&self) -> Vec<&'static str> {
        let mut names = Vec::new();
        for constraint in self.constraints() {
            let name = constraint.kind();
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    /// Whether its rules only say which cells are equal or differ, so that swapping two digits
    /// everywhere in a solution gives another.
    pub fn treats_digits_alike(&self) -> bool {
        self.each_kind().all(|kind| kind.treats_digits_alike())
    }

    /// Its picture, and its rules in words.
    pub fn figure(&self) -> Figure {
        let shape = self.shape();
        let mut clues = Vec::new();
        for kind in self.each_kind() {
            clues.push(Clue {
                words: Words {
                    kind: kind.name(),
                    heading: kind.heading(&self.0.setting),
                    place: kind.place(shape),
                },
                instruction: kind.instruction(&self.0.setting),
                drawing: kind.drawing(&self.0.setting),
                needs_words: kind.needs_words(shape),
            });
        }
        Figure::new(shape.side(), self.region_numbers(), clues)
    }

    /// For each cell, the number of its jigsaw region or box. Cells in none share the last number.
    /// Empty if there are no regions.
    pub(crate) fn region_numbers(&self) -> Vec<usize> {
        let regions = &self.0.setting.regions;
        if regions.is_empty() {
            return Vec::new();
        }
        let mut numbers = vec![regions.len(); self.shape().cells()];
        for (number, region) in regions.iter().enumerate() {
            for &cell in region {
                numbers[cell] = number;
            }
        }
        numbers
    }

    /// Checks a full grid against the rules as a setter states them, and never by their groups.
    pub(crate) fn is_met_by(&self, grid: &Grid) -> bool {
        if grid.shape() != self.shape() || grid.cells().contains(&0) {
            return false;
        }
        let solution = Solution {
            setting: &self.0.setting,
            digits: grid.cells(),
        };
        solution.is_sudoku() && self.each_kind().all(|kind| kind.holds(&solution))
    }

    fn each_kind(&self) -> impl Iterator<Item = Box<dyn Kind + '_>> {
        self.constraints().iter().map(Constraint::as_kind)
    }
}

/// Checks each constraint, and the limits on all of them together.
fn validate(constraints: &[Constraint], setting: &Setting) -> Result<(), VariantError> {
    let shape = setting.shape;
    let most_listed = MOST_LISTED_EACH * shape.cells();
    let mut listed = 0;
    for constraint in constraints {
        let kind = constraint.as_kind();
        let fits = validate_cells(&*kind, shape).and_then(|()| kind.validate(setting));
        fits.map_err(|message| blame(constraint, message))?;
        listed += kind.weight(shape);
        if listed > most_listed {
            let message =
                format!("the constraints take in more than the limit of {most_listed} cells");
            return Err(blame(constraint, message));
        }
    }
    Ok(())
}

/// Only building a diagram shows how large it is. That needs every constraint to be valid, since
/// one may read what another has announced.
fn validate_diagrams(constraints: &[Constraint], setting: &Setting) -> Result<(), VariantError> {
    let mut wiring = Wiring::new(setting);
    for constraint in constraints {
        constraint.as_kind().wire(&mut wiring);
        if let Some(message) = wiring.refusal {
            return Err(blame(constraint, message));
        }
    }
    Ok(())
}

fn blame(constraint: &Constraint, message: String) -> VariantError {
    VariantError {
        message,
        constraint: Some(Box::new(constraint.clone())),
    }
}

/// Checks that a constraint's cells are on the grid, and repeat only as its kind allows.
fn validate_cells(kind: &dyn Kind, shape: Shape) -> Result<(), String> {
    let name = kind.name();
    let cells = kind.cells();
    if let Some(cell) = cells.iter().find(|&&cell| cell >= shape.cells()) {
        let last = shape.cells() - 1;
        return Err(format!(
            "the {name} constraint has cell {cell}, but the cells are 0 to {last}"
        ));
    }
    let mut seen = HashSet::new();
    let mut previous = None;
    for cell in cells {
        let is_wrongly_repeated = match kind.repeats() {
            Repeats::Never => seen.contains(&cell),
            Repeats::NotInARow => previous == Some(cell),
            Repeats::Freely => false,
        };
        if is_wrongly_repeated {
            let cell = shape.cell_name(cell);
            return Err(format!("the {name} constraint has {cell} twice"));
        }
        seen.insert(cell);
        previous = Some(cell);
    }
    Ok(())
}

impl PartialEq for Variant {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || (self.shape() == other.shape() && self.constraints() == other.constraints())
    }
}

impl Eq for Variant {}

impl Hash for Variant {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.shape().hash(state);
        self.constraints().hash(state);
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
    fn only_some_constraints_make_exceptions_to_a_rule() {
        use Constraint::{BlackDot, Maximum, Minimum, NoDifference, NoRatio, NoXv, V, WhiteDot};

        let shape = Shape::with_side(4).unwrap();
        for (constraint, rule, expected) in [
            (WhiteDot([0, 1], 1), NoRatio(2), true),
            (BlackDot([0, 1], 2), NoDifference(1), true),
            (WhiteDot([0, 1], 1), NoXv, false),
            (V([0, 1]), NoXv, true),
            (V([0, 1]), NoDifference(1), false),
            (Minimum(0), Minimum(4), true),
            (Maximum(2), Maximum(3), true),
            (Minimum(0), Maximum(1), false),
            (Minimum(0), Minimum(5), false),
            // The end of one row is not beside the start of the next.
            (Maximum(3), Maximum(4), false),
        ] {
            let case = format!("{constraint:?} to {rule:?}");
            let found = constraint.makes_exception_to(&[rule], shape);
            assert_eq!(found, expected, "{case}");
        }
    }

    #[test]
    fn constraints_that_do_not_fit_are_named() {
        let six = Shape::with_side(6).unwrap();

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
        ] {
            let refusal = Variant::new(shape, [constraint]).unwrap_err().to_string();
            assert!(refusal.starts_with(error), "{refusal}");
        }
    }
}
