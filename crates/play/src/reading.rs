//! What the workbench shows of a text before it is run.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Value, json};
use sudonet_formats::{NamedClue, Position, Record, Symbols, fpuzzles_json};
use sudonet_grid::figure::{Palette, Picture};
use sudonet_grid::{Constraint, Cover, Grid, Puzzle, Rules, Shape, Variant};
use sudonet_lab::analysis::Clues;
use sudonet_runner::{Engine, Options, Unsupported};

/// A puzzle, as `workbench/board.js` needs it to draw a grid that can be typed in.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Reading {
    /// 0 for a problem with no grid.
    side: usize,
    clues: String,
    picture: Option<Picture>,
    /// The number of each cell's box or region.
    regions: Vec<usize>,
    /// For each constraint that the picture numbers, what an analysis calls its clues.
    clue_names: Vec<Vec<String>>,
    drawn: Vec<DrawnClue>,
    /// The puzzle as f-puzzles' JSON, for the workbench to change. The rules that flags add are not
    /// in it.
    fpuzzles: Option<Value>,
    /// Whether the puzzle has rules, boxes or marks that rows of digits cannot hold.
    holds_more: bool,
    title: Option<String>,
    saved_work: Option<SavedWork>,
    rules: DefaultRules,
}

/// The player's digits and pencil marks in a saved game, by the names of their cells.
#[derive(Debug, Default, Serialize)]
struct SavedWork {
    digits: BTreeMap<String, char>,
    marks: BTreeMap<String, String>,
}

impl From<&Position> for SavedWork {
    fn from(position: &Position) -> Self {
        let shape = position.givens.shape();
        let side = shape.side();
        let mut work = Self::default();
        for (cell, &entry) in position.entries.cells().iter().enumerate() {
            let name = format!("r{}c{}", cell / side + 1, cell % side + 1);
            if entry != 0 {
                work.digits.insert(name, Shape::symbol(entry));
            } else if let Some(marks) = &position.marks
                && position.givens.cells()[cell] == 0
            {
                let is_live = |&digit: &u8| marks.is_live(shape.candidate(cell, digit));
                let live: String = shape.digits().filter(is_live).map(Shape::symbol).collect();
                // A cell in which every digit is live has not been marked.
                if live.len() < side {
                    work.marks.insert(name, live);
                }
            }
        }
        work
    }
}

/// A cage, a line or another rule, under the name that an analysis gives it.
#[derive(Debug, Serialize)]
struct DrawnClue {
    name: String,
    words: String,
    cells: Vec<usize>,
}

impl From<NamedClue> for DrawnClue {
    fn from(NamedClue { name, words, cells }: NamedClue) -> Self {
        Self { name, words, cells }
    }
}

/// The names of the rules that each engine uses unless it is given others.
#[derive(Debug, Serialize)]
struct DefaultRules {
    network: Vec<String>,
    rounds: Vec<String>,
}

impl Reading {
    /// A grid with no clues, which is what no text stands for.
    pub fn empty(shape: Shape, variant: Option<&Variant>) -> Result<Self, Unsupported> {
        let mut reading = match variant {
            Some(variant) => Self::of_cover(&variant.cover())?,
            None => Self::of_cover(shape.cover())?,
        };
        reading.clues = ".".repeat(shape.cells());
        reading.holds_more = false;
        if let Ok(blank) = Grid::new(shape, vec![0; shape.cells()]) {
            reading.fpuzzles = as_fpuzzles(&blank.into(), &[]);
        }
        Ok(reading)
    }

    /// A problem that cannot be typed into a grid.
    pub fn of_cover(cover: &Cover) -> Result<Self, Unsupported> {
        let mut reading = Self {
            side: 0,
            clues: String::new(),
            picture: None,
            regions: Vec::new(),
            clue_names: Vec::new(),
            drawn: Vec::new(),
            fpuzzles: None,
            holds_more: true,
            title: None,
            saved_work: None,
            rules: DefaultRules {
                network: names(Options::default().rules_on(cover)?),
                rounds: names(Engine::Rounds.rules()),
            },
        };
        if let Some(figure) = cover.layout().figure() {
            reading.side = figure.side();
            reading.regions = figure.regions().to_vec();
            reading.picture = Some(figure.picture(Palette::Screen));
        }
        Ok(reading)
    }

    /// A record's sudoku, as it was set. The flags alone would have given it `shape`, and the
    /// constraints in `added`.
    pub fn of_sudoku(
        puzzle: &Puzzle,
        record: &Record,
        shape: Shape,
        added: &[Constraint],
    ) -> Result<Self, Unsupported> {
        let usual_shape = Shape::with_side(puzzle.shape().side());
        let has_own_boxes = puzzle.shape() != shape && Some(puzzle.shape()) != usual_shape;
        let has_own_rules = puzzle
            .variant()
            .is_some_and(|variant| variant.constraints() != added);

        let mut reading = Self::of_cover(&puzzle.cover())?;
        reading.clues = Symbols::Usual.line(puzzle.clues());
        reading.holds_more = record.fpuzzles().is_some()
            || has_own_boxes
            || has_own_rules
            || puzzle.pencil_marks().is_some();
        reading.title.clone_from(&record.label);
        reading.saved_work = record.position().map(SavedWork::from);
        for own in record.clue_names() {
            let own = own.iter().map(ToString::to_string);
            reading.clue_names.push(own.collect());
        }
        if let Some(clues) = Clues::of(record) {
            let drawn = clues.constraints().into_iter();
            reading.drawn = drawn.map(DrawnClue::from).collect();
        }
        reading.fpuzzles = record.fpuzzles().cloned();
        if reading.fpuzzles.is_none() {
            reading.fpuzzles = as_fpuzzles(puzzle, added);
        }
        if let (Some(Value::Object(json)), Some(title)) = (&mut reading.fpuzzles, &record.label) {
            json.entry("title").or_insert_with(|| json!(title));
        }
        Ok(reading)
    }
}

/// A puzzle from another notation as f-puzzles' JSON, without the constraints in `added`.
fn as_fpuzzles(puzzle: &Puzzle, added: &[Constraint]) -> Option<Value> {
    let shape = puzzle.shape();
    let mut own = puzzle
        .variant()
        .map_or(&[][..], Variant::constraints)
        .to_vec();
    own.retain(|constraint| !added.contains(constraint));
    let variant = Variant::recorded(shape, own).ok()?;
    let unmarked = Puzzle::from(puzzle.clues().clone());
    let mut json = fpuzzles_json(&unmarked.with_variant(&variant).ok()?).ok()?;

    let Some(marks) = puzzle.pencil_marks() else {
        return Some(json);
    };
    for cell in 0..shape.cells() {
        let is_live = |&digit: &u8| marks.is_live(shape.candidate(cell, digit));
        let digits: Vec<u8> = shape.digits().filter(is_live).collect();
        // f-puzzles reads no marks as all marks.
        if digits.is_empty() {
            return None;
        }
        if digits.len() > 1 && digits.len() < shape.side() {
            let row = &mut json["grid"][cell / shape.side()];
            row[cell % shape.side()]["givenPencilMarks"] = json!(digits);
        }
    }
    Some(json)
}

fn names(rules: Rules) -> Vec<String> {
    rules.iter().map(|rule| rule.to_string()).collect()
}
