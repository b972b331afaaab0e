//! The first entry of a trace, which carries its problem.

use serde::{Deserialize, Serialize};
use sudonet_grid::{CandidateId, Cover, Grid, Marks, Problem, Puzzle, Shape, printable};
use sudonet_network::events::Schedule;

use crate::saved_problem::SavedProblem;

pub(crate) const FORMAT: &str = "sudonet-trace";
/// Raised when an older reader would misread a trace. Older versions must stay readable.
pub(crate) const VERSION: u64 = 2;

/// The first entry. If it lacks the cover that the run really has, a [`Recorder`](crate::Recorder)
/// adds that.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Header {
    format: String,
    pub(crate) version: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    puzzle: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    puzzle_marks: Option<String>,
    /// The puzzle's title.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// The engine's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub engine: Option<String>,
    /// The list of rules.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rules: Option<String>,
    /// The simulator's seed, if it was not run on tokio.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    /// What carried the messages, in words. Absent for a seed, and for tokio on one thread.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub schedule: Option<String>,
    /// The plan of faults, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub faults: Option<String>,
    /// The parts of the puzzle's file that were not read.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ignored: Vec<String>,
    /// Absent for a plain sudoku, which `puzzle` describes in full.
    #[serde(skip_serializing_if = "Option::is_none")]
    problem: Option<Box<SavedProblem>>,
}

impl Default for Header {
    fn default() -> Self {
        Self {
            format: FORMAT.to_owned(),
            version: VERSION,
            puzzle: None,
            puzzle_marks: None,
            label: None,
            engine: None,
            rules: None,
            seed: None,
            schedule: None,
            faults: None,
            ignored: Vec::new(),
            problem: None,
        }
    }
}

impl Header {
    /// The header for a run on this puzzle.
    pub fn for_puzzle(puzzle: &Puzzle) -> Self {
        let mut header = Self {
            puzzle: Some(puzzle.clues().to_string()),
            ..Self::default()
        };
        if let Some(marks) = puzzle.pencil_marks() {
            header.puzzle_marks = Some(spell_marks(marks, puzzle.shape()));
        }
        let cover = puzzle.cover();
        let usual_shape = Shape::with_side(puzzle.shape().side());
        let is_plain = usual_shape.is_some_and(|shape| *shape.cover() == cover);
        if !is_plain {
            header.problem = Some(SavedProblem::of(&cover, &puzzle.seeds()));
        }
        header
    }

    /// The header for a run on any problem.
    pub fn for_problem(problem: &Problem) -> Self {
        Self {
            problem: Some(SavedProblem::of(problem.cover(), problem.seeds())),
            ..Self::default()
        }
    }

    /// The clues, if the header was made for a puzzle.
    pub fn puzzle(&self) -> Option<Puzzle> {
        let line = self.puzzle.as_ref()?;
        let saved = self.problem.as_ref().filter(|saved| saved.is_on_grid());
        let clues = match saved {
            Some(saved) => read_clues(line, saved.shape()?)?,
            None => line.parse().ok()?,
        };
        let mut puzzle = match &self.puzzle_marks {
            Some(marks) => Puzzle::from_marks(clues.shape(), &read_marks(marks)).ok()?,
            None => Puzzle::from(clues),
        };
        if let Some(saved) = saved
            && saved.has_constraints()
        {
            puzzle = puzzle.with_variant(&saved.variant()?).ok()?;
        }
        Some(puzzle)
    }

    /// What was run, unless the trace does not say. A saved cover keeps its groups, but not the
    /// families of them in which subsets and fish are sought.
    pub fn problem(&self) -> Option<Problem> {
        match &self.problem {
            Some(saved) => saved.restore(),
            None => self.puzzle().as_ref().map(Problem::from),
        }
    }

    /// Whether the engine was `rounds`, whose messages differ from the network's.
    pub(crate) fn is_rounds(&self) -> bool {
        self.engine.as_deref() == Some("rounds")
    }

    /// Makes its free text safe to show, since a saved trace may have come from anyone.
    pub(crate) fn make_printable(&mut self) {
        let fields = [
            &mut self.label,
            &mut self.engine,
            &mut self.rules,
            &mut self.faults,
        ];
        for text in fields.into_iter().flatten() {
            *text = printable(text).into_owned();
        }
    }

    /// Whether it says what was run, but in a form that cannot be read.
    pub(crate) fn is_damaged(&self) -> bool {
        (self.problem.is_some() || self.puzzle.is_some()) && self.problem().is_none()
    }

    /// Names the schedule of the run itself, unless the header does already.
    pub(crate) fn adopt_schedule(&mut self, schedule: Schedule) {
        let words = match schedule {
            Schedule::Tokio => return,
            Schedule::Simulator if self.seed.is_some() => return,
            Schedule::Simulator => "simulator",
            Schedule::OwnTransport => "own transport",
        };
        self.schedule.get_or_insert_with(|| words.to_owned());
    }

    /// Takes the cover of the run itself, and keeps the seeds and the grid if they fit it.
    pub(crate) fn adopt(&mut self, cover: &Cover) {
        let claimed = self.problem();
        let has_cover = claimed
            .as_ref()
            .is_some_and(|claimed| claimed.cover() == cover);
        if has_cover && self.problem.is_none() {
            return;
        }
        let mut seeds = Marks::open(cover);
        match claimed.filter(|claimed| fits(claimed, cover)) {
            Some(claimed) => {
                for (candidate, truth) in claimed.seeds().decided() {
                    if candidate.index() < cover.candidates().len() {
                        seeds.set(candidate, truth);
                    }
                }
                let mut saved = SavedProblem::of(cover, &seeds);
                if let Some(shape) = claimed.cover().shape() {
                    saved.assume_shape(shape);
                }
                self.problem = Some(saved);
            }
            None => {
                self.puzzle = None;
                self.puzzle_marks = None;
                self.problem = Some(SavedProblem::of(cover, &seeds));
            }
        }
    }
}

/// Whether a problem's seeds mean the same on this cover: it has the same grid, or else as many
/// candidates.
fn fits(problem: &Problem, cover: &Cover) -> bool {
    let has_same_grid = cover.shape().is_some() && cover.shape() == problem.cover().shape();
    has_same_grid || problem.cover().candidates().len() == cover.candidates().len()
}

fn read_clues(line: &str, shape: Shape) -> Option<Grid> {
    let mut cells = Vec::new();
    for symbol in line.chars() {
        match symbol {
            '.' => cells.push(0),
            _ => cells.push(shape.digit(symbol)?),
        }
    }
    Grid::new(shape, cells).ok()
}

/// A character for each candidate: its digit, or a dot if it is ruled out.
fn spell_marks(marks: &Marks, shape: Shape) -> String {
    let symbol = |(candidate, belief): (CandidateId, Option<bool>)| {
        if belief == Some(false) {
            return '.';
        }
        let (_, digit) = shape.locate(candidate);
        Shape::symbol(digit)
    };
    marks.beliefs().map(symbol).collect()
}

fn read_marks(text: &str) -> Marks {
    let belief = |symbol| if symbol == '.' { Some(false) } else { None };
    text.chars().map(belief).collect()
}
