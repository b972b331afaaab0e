//! The first entry of a trace, which carries its problem.

use serde::{Deserialize, Serialize};
use sudonet_grid::{CandidateId, Cover, Grid, Marks, Problem, Puzzle, Shape, printable};
use sudonet_network::events::Schedule;

use crate::saved_problem::SavedProblem;

pub(crate) const FORMAT: &str = "sudonet-trace";
/// Raised when an older reader would misread a trace. Older versions must stay readable.
pub(crate) const VERSION: u64 = 3;
/// A trace with no constraint actor has nothing that is new in version 3, so older readers may
/// have it.
const VERSION_WITHOUT_CONSTRAINTS: u64 = 2;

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
            version: VERSION_WITHOUT_CONSTRAINTS,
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
            header.carry(SavedProblem::of(&cover, &puzzle.seeds()));
        }
        header
    }

    /// The header for a run on any problem.
    pub fn for_problem(problem: &Problem) -> Self {
        let mut header = Self::default();
        header.carry(SavedProblem::of(problem.cover(), problem.seeds()));
        header
    }

    /// Takes a problem, and the oldest version that can hold it.
    fn carry(&mut self, problem: Box<SavedProblem>) {
        self.version = if problem.has_constraint_actors() {
            VERSION
        } else {
            VERSION_WITHOUT_CONSTRAINTS
        };
        self.problem = Some(problem);
    }

    /// The digits that are given, if the header was made for a puzzle.
    pub(crate) fn clues(&self) -> Option<Grid> {
        let line = self.puzzle.as_ref()?;
        match self.problem.as_ref().filter(|saved| saved.is_on_grid()) {
            Some(saved) => read_clues(line, saved.shape()?),
            None => line.parse().ok(),
        }
    }

    /// The puzzle, if the header was made for one and it is within this release's limits. Its cover
    /// is built afresh, so the ids in the trace belong to [`problem`](Self::problem), not to this.
    pub fn puzzle(&self) -> Option<Puzzle> {
        let clues = self.clues()?;
        let mut puzzle = match &self.puzzle_marks {
            Some(marks) => Puzzle::from_marks(clues.shape(), &read_marks(marks)).ok()?,
            None => Puzzle::from(clues),
        };
        if let Some(saved) = &self.problem
            && saved.is_variant()
        {
            puzzle = puzzle.with_variant(&saved.variant()?).ok()?;
        }
        Some(puzzle)
    }

    /// What was run, unless the trace does not say. A saved cover keeps its groups, but not the
    /// families of them in which subsets and fish are sought.
    pub fn problem(&self) -> Option<Problem> {
        self.checked_problem().ok()?
    }

    /// The same, or what is wrong with it.
    pub(crate) fn checked_problem(&self) -> Result<Option<Problem>, String> {
        if let Some(saved) = &self.problem {
            return saved.restore().map(Some);
        }
        if self.puzzle.is_none() {
            return Ok(None);
        }
        let puzzle = self.puzzle().ok_or("its puzzle is not a sudoku")?;
        Ok(Some(Problem::from(&puzzle)))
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
                self.carry(saved);
            }
            None => {
                self.puzzle = None;
                self.puzzle_marks = None;
                self.carry(SavedProblem::of(cover, &seeds));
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
