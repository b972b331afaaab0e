//! A puzzle as a list of clues, and the puzzle that any part of that list makes.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use sudonet_formats::{ClueName, NamedClue, Record, Source, Symbols};
use sudonet_grid::{CandidateId, Constraint, Grid, Puzzle, Variant, list};

use super::words;
use crate::Error;
use crate::game::unplayed;

/// A puzzle's clues, each with its names: first the cells in reading order, then the constraints.
///
/// Jigsaw regions are no clue. They belong to the grid, as boxes do.
#[derive(Clone, Debug)]
pub struct Clues {
    puzzle: Puzzle,
    clues: Vec<Clue>,
    regions: Option<Vec<Vec<usize>>>,
}

#[derive(Clone, Debug)]
struct Clue {
    named: NamedClue,
    part: Part,
}

#[derive(Clone, Debug)]
enum Part {
    Given(CandidateId),
    /// The candidates that one cell's pencil marks rule out.
    Struck(Vec<CandidateId>),
    Constraints(Vec<Constraint>),
    /// f-puzzles' negative constraint for one colour, which forbids each value that its dots have.
    Negative(Colour),
}

/// The two kinds of dot. In f-puzzles' notation, one `negative` item stands for as many rules as
/// the dots have values, so deleting a dot can change it. Any other clue stays as it is.
#[derive(Clone, Copy, Debug)]
enum Colour {
    White,
    Black,
}

impl Colour {
    /// What its negative constraint comes to beside these constraints.
    fn forbidden(self, others: &[Constraint]) -> Vec<Constraint> {
        let mut values = BTreeSet::new();
        for constraint in others {
            if let (Self::White, Constraint::WhiteDot(_, value))
            | (Self::Black, Constraint::BlackDot(_, value)) = (self, constraint)
            {
                values.insert(*value);
            }
        }
        match self {
            Self::White if values.is_empty() => vec![Constraint::NoDifference(1)],
            Self::White => values.into_iter().map(Constraint::NoDifference).collect(),
            Self::Black if values.is_empty() => vec![Constraint::NoRatio(2)],
            Self::Black => values.into_iter().map(Constraint::NoRatio).collect(),
        }
    }
}

impl From<&Puzzle> for Clues {
    /// Names the constraints as f-puzzles would, if they were written in their order.
    fn from(puzzle: &Puzzle) -> Self {
        let record = Record::new(Source::new("", 1), puzzle.clone());
        Self::new(puzzle, &record.clue_names(), record.symbols())
    }
}

impl Clues {
    /// The clues of a record, named by their places in its input. `None` if it is invalid.
    ///
    /// In a saved game, the player's digits and marks are no clues.
    pub fn of(record: &Record) -> Option<Self> {
        let record = unplayed(record);
        let puzzle = record.puzzle.as_ref().ok()?;
        Some(Self::new(puzzle, &record.clue_names(), record.symbols()))
    }

    /// The puzzle that all of them make.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The cages, lines and other rules, as an analysis names them.
    pub fn constraints(&self) -> Vec<NamedClue> {
        let mut named = Vec::new();
        for clue in &self.clues {
            if matches!(clue.part, Part::Constraints(_) | Part::Negative(_)) {
                named.push(clue.named.clone());
            }
        }
        named
    }

    fn new(puzzle: &Puzzle, names: &[Vec<ClueName>], symbols: Symbols) -> Self {
        let all = puzzle.variant().map_or(&[][..], Variant::constraints);
        let mut regions = None;
        let mut by_name: BTreeMap<ClueName, Vec<Constraint>> = BTreeMap::new();
        for (constraint, names) in all.iter().zip(names) {
            if let Constraint::Regions(cells) = constraint {
                regions = Some(cells.clone());
                continue;
            }
            for &name in names {
                by_name.entry(name).or_default().push(constraint.clone());
            }
        }

        let mut clues = cell_clues(puzzle, symbols);
        for (name, constraints) in by_name {
            let named = words::named(name, &constraints, puzzle.shape(), symbols);
            let part = part_of(name, constraints, all);
            clues.push(Clue { named, part });
        }
        tell_twins_apart(&mut clues);
        Self {
            puzzle: puzzle.clone(),
            clues,
            regions,
        }
    }

    pub(super) fn count(&self) -> usize {
        self.clues.len()
    }

    pub(super) fn cells(&self, clue: usize) -> &[usize] {
        &self.clues[clue].named.cells
    }

    pub(super) fn given(&self, clue: usize) -> Option<CandidateId> {
        match self.clues[clue].part {
            Part::Given(candidate) => Some(candidate),
            _ => None,
        }
    }

    pub(super) fn named(&self, some: impl IntoIterator<Item = usize>) -> Vec<NamedClue> {
        let some = some.into_iter();
        some.map(|clue| self.clues[clue].named.clone()).collect()
    }

    /// The other clues that make exceptions to the rules of these, as a dot does to a negative
    /// constraint. Without them, these may forbid a grid that the whole puzzle allows.
    pub(super) fn exceptions_to(&self, some: &[usize]) -> Vec<usize> {
        let shape = self.puzzle.shape();
        let mut rules = Vec::new();
        for &clue in some {
            match &self.clues[clue].part {
                Part::Constraints(own) => rules.extend_from_slice(own),
                Part::Negative(colour) => rules.extend(colour.forbidden(&[])),
                Part::Given(_) | Part::Struck(_) => {}
            }
        }
        let mut exceptions = Vec::new();
        for (number, clue) in self.clues.iter().enumerate() {
            if let Part::Constraints(own) = &clue.part
                && !some.contains(&number)
                && own.iter().any(|one| one.makes_exception_to(&rules, shape))
            {
                exceptions.push(number);
            }
        }
        exceptions
    }

    /// Ways to divide the grid, each as the number of each cell's area: rows, columns, boxes or
    /// regions, bands and stacks.
    pub(super) fn partitions(&self) -> [Vec<usize>; 5] {
        let shape = self.puzzle.shape();
        let side = shape.side();
        let by = |area_of: &dyn Fn(usize) -> usize| (0..shape.cells()).map(area_of).collect();
        let box_of = |cell: usize| match &self.regions {
            Some(regions) => {
                let region = regions.iter().position(|region| region.contains(&cell));
                region.unwrap_or(side)
            }
            None => shape.houses_of(cell)[2],
        };
        [
            by(&|cell| cell / side),
            by(&|cell| cell % side),
            by(&box_of),
            by(&|cell| cell / side / shape.box_height()),
            by(&|cell| cell % side / shape.box_width()),
        ]
    }

    /// The puzzle that a setter would be left with on deleting all but these clues.
    pub(super) fn only(&self, some: &[usize]) -> Result<Puzzle, Error> {
        let shape = self.puzzle.shape();
        let mut some = some.to_vec();
        some.sort_unstable();

        let mut digits = vec![0; shape.cells()];
        let mut struck: Vec<CandidateId> = Vec::new();
        let mut constraints = Vec::from_iter(self.regions.clone().map(Constraint::Regions));
        let mut negatives = Vec::new();
        for &clue in &some {
            match &self.clues[clue].part {
                Part::Given(candidate) => {
                    let (cell, digit) = shape.locate(*candidate);
                    digits[cell] = digit;
                }
                Part::Struck(candidates) => struck.extend(candidates),
                Part::Constraints(own) => constraints.extend_from_slice(own),
                Part::Negative(colour) => negatives.push(*colour),
            }
        }
        for colour in negatives {
            constraints.extend(colour.forbidden(&constraints));
        }

        let mut puzzle = Puzzle::from(Grid::new(shape, digits)?);
        if !struck.is_empty() {
            let mut marks = puzzle.seeds();
            for candidate in struck {
                marks.set(candidate, false);
            }
            puzzle = Puzzle::from_marks(shape, &marks)?;
        }
        let is_gone = |clue: usize| some.binary_search(&clue).is_err();
        let lacks_a_rule = (0..self.count()).any(|clue| self.is_rule(clue) && is_gone(clue));
        match self.puzzle.variant() {
            // Its cover is built already.
            Some(whole) if !lacks_a_rule => Ok(puzzle.with_variant(whole)?),
            Some(_) if !constraints.is_empty() => {
                Ok(puzzle.with_variant(&Variant::new(shape, constraints)?)?)
            }
            _ => Ok(puzzle),
        }
    }

    fn is_rule(&self, clue: usize) -> bool {
        matches!(
            self.clues[clue].part,
            Part::Constraints(_) | Part::Negative(_)
        )
    }
}

/// A clue for each given, and for each other cell whose pencil marks leave out a digit.
fn cell_clues(puzzle: &Puzzle, symbols: Symbols) -> Vec<Clue> {
    let shape = puzzle.shape();
    let seeds = puzzle.seeds();
    let mut clues = Vec::new();
    for (cell, &given) in puzzle.clues().cells().iter().enumerate() {
        let name = shape.cell_name(cell);
        let mut live = Vec::new();
        let mut struck = Vec::new();
        for digit in shape.digits() {
            let candidate = shape.candidate(cell, digit);
            if seeds.is_live(candidate) {
                live.push(symbols.spell(digit));
            } else {
                struck.push(candidate);
            }
        }
        let words;
        let part;
        if given != 0 {
            words = format!("the given {} in {name}", symbols.spell(given));
            part = Part::Given(shape.candidate(cell, given));
        } else if live.is_empty() {
            words = format!("the lack of any mark in {name}");
            part = Part::Struck(struck);
        } else if !struck.is_empty() {
            words = format!("the marks {} in {name}", list(&live, "and"));
            part = Part::Struck(struck);
        } else {
            continue;
        }
        let cells = vec![cell];
        let named = NamedClue { name, words, cells };
        clues.push(Clue { named, part });
    }
    clues
}

fn part_of(name: ClueName, own: Vec<Constraint>, all: &[Constraint]) -> Part {
    if name.key() == "negative" {
        for colour in [Colour::White, Colour::Black] {
            let forbidden = colour.forbidden(all);
            if forbidden.len() == own.len() && own.iter().all(|one| forbidden.contains(one)) {
                return Part::Negative(colour);
            }
        }
    }
    Part::Constraints(own)
}

/// Adds its name to the words of each clue that has the same words as another.
fn tell_twins_apart(clues: &mut [Clue]) {
    let mut counts: HashMap<String, usize> = HashMap::new();
    for clue in clues.iter() {
        *counts.entry(clue.named.words.clone()).or_default() += 1;
    }
    for Clue { named, .. } in clues {
        if counts[&named.words] > 1 {
            named.words = format!("{} ({})", named.words, named.name);
        }
    }
}
