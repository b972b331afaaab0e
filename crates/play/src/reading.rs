//! What the workbench shows of a text before it is run.

use serde::Serialize;
use sudonet_formats::Symbols;
use sudonet_grid::figure::{Palette, Picture};
use sudonet_grid::{Constraint, Cover, Puzzle, Rules, Shape, Variant};
use sudonet_runner::{Engine, Options, Unsupported};

/// A puzzle, as `workbench/grid.js` needs it to draw a grid that can be typed in.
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
    /// Whether the text says more than its clues do, so that rewriting it from the grid would lose
    /// something.
    holds_more: bool,
    rules: DefaultRules,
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
            holds_more: true,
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

    /// A sudoku that was written in `symbols`. The flags alone would have given it `shape`, and
    /// the constraints in `added`.
    pub fn of_puzzle(
        puzzle: &Puzzle,
        symbols: Symbols,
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
        reading.holds_more = symbols != Symbols::Usual
            || has_own_boxes
            || has_own_rules
            || puzzle.pencil_marks().is_some();
        Ok(reading)
    }

    /// Adds the names that the puzzle's record gives to its constraints.
    pub fn with_clue_names(mut self, names: &[Vec<impl ToString>]) -> Self {
        for own in names {
            let own = own.iter().map(ToString::to_string);
            self.clue_names.push(own.collect());
        }
        self
    }
}

fn names(rules: Rules) -> Vec<String> {
    rules.iter().map(|rule| rule.to_string()).collect()
}
