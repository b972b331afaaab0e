//! The names by which a setter knows a puzzle's constraints.

use std::collections::HashMap;
use std::fmt;

use sudonet_grid::Constraint;

/// A clue as f-puzzles' JSON has it. It displays as `killercage[3]` for an item of a list, and as
/// `antiknight` for a rule on the whole grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClueName {
    key: &'static str,
    place: Option<usize>,
}

impl ClueName {
    pub(crate) fn of_key(key: &'static str) -> Self {
        Self { key, place: None }
    }

    pub(crate) fn of_item(key: &'static str, place: usize) -> Self {
        let place = Some(place);
        Self { key, place }
    }

    /// Its f-puzzles key, in lower case.
    pub fn key(self) -> &'static str {
        self.key
    }

    /// Its place in the key's list, counting from 0.
    pub fn place(self) -> Option<usize> {
        self.place
    }
}

impl fmt::Display for ClueName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place {
            Some(place) => write!(f, "{}[{place}]", self.key),
            None => f.write_str(self.key),
        }
    }
}

/// A constraint, and the part of the input that made it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Clue {
    pub name: ClueName,
    pub constraint: Constraint,
}

/// The names of each constraint. One that no clue of the input made gets the name that it would
/// have if it were added to that input.
pub(crate) fn names(constraints: &[Constraint], clues: &[Clue]) -> Vec<Vec<ClueName>> {
    let mut written: HashMap<&Constraint, Vec<ClueName>> = HashMap::new();
    let mut next_place: HashMap<&str, usize> = HashMap::new();
    for clue in clues {
        let names = written.entry(&clue.constraint).or_default();
        // An item may make the same constraint twice.
        if names.last() != Some(&clue.name) {
            names.push(clue.name);
        }
        if let Some(place) = clue.name.place {
            next_place.insert(clue.name.key, place + 1);
        }
    }

    let mut names = Vec::new();
    for constraint in constraints {
        if let Some(known) = written.remove(constraint) {
            names.push(known);
        } else if let Some(key) = list_key(constraint) {
            let place = next_place.entry(key).or_default();
            names.push(vec![ClueName::of_item(key, *place)]);
            *place += 1;
        } else {
            // f-puzzles has no key for `jigsaw` or `windoku`.
            let key = switch_key(constraint).unwrap_or(constraint.kind());
            names.push(vec![ClueName::of_key(key)]);
        }
    }
    names
}

/// The key of the list that would hold a constraint, unless it is a rule on the whole grid.
///
/// This is the reverse of the table in `fpuzzles/keys.rs`. `Constraint` is non-exhaustive, so the
/// compiler cannot report a kind that is missing here. A test in `constraints.rs` does.
fn list_key(constraint: &Constraint) -> Option<&'static str> {
    Some(match constraint {
        Constraint::NoDifference(1) => return None,
        Constraint::NoDifference(_) | Constraint::NoRatio(_) | Constraint::NoXv => "negative",
        Constraint::Odd(_) => "odd",
        Constraint::Even(_) => "even",
        Constraint::Minimum(_) => "minimum",
        Constraint::Maximum(_) => "maximum",
        Constraint::RowIndexer(_) => "rowindexer",
        Constraint::ColumnIndexer(_) => "columnindexer",
        Constraint::BoxIndexer(_) => "boxindexer",
        Constraint::Thermometer(_) => "thermometer",
        Constraint::SlowThermometer(_) => "slowthermometer",
        Constraint::Palindrome(_) => "palindrome",
        Constraint::DoubleArrow(_) => "doublearrow",
        Constraint::RegionSum(_) => "regionsumline",
        Constraint::Zipper(_) => "zipperline",
        Constraint::Renban(_) => "renban",
        Constraint::Nabner(_) => "nabner",
        Constraint::Between(_) => "betweenline",
        Constraint::Lockout(_) => "lockout",
        Constraint::Entropic(_) => "entropicline",
        Constraint::Modular(_) => "modularline",
        Constraint::Sandwich(..) => "sandwichsum",
        Constraint::XSum(..) => "xsum",
        Constraint::Skyscraper(..) => "skyscraper",
        Constraint::ExtraRegion(_) => "extraregion",
        Constraint::Cage(..) => "killercage",
        Constraint::WhiteDot(..) => "difference",
        Constraint::BlackDot(..) => "ratio",
        Constraint::X(_) | Constraint::V(_) => "xv",
        Constraint::Whisper(..) => "whispers",
        Constraint::Arrow(..) => "arrow",
        Constraint::Quadruple(..) => "quadruple",
        Constraint::Clone(..) => "clone",
        Constraint::LittleKiller(..) => "littlekillersum",
        _ => return None,
    })
}

/// The key that switches on a rule on the whole grid, if f-puzzles has one.
pub(crate) fn switch_key(constraint: &Constraint) -> Option<&'static str> {
    Some(match constraint {
        Constraint::RisingDiagonal => "diagonal+",
        Constraint::FallingDiagonal => "diagonal-",
        Constraint::AntiKnight => "antiknight",
        Constraint::AntiKing => "antiking",
        Constraint::Disjoint => "disjointgroups",
        Constraint::NoDifference(1) => "nonconsecutive",
        _ => return None,
    })
}
