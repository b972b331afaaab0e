//! The first entry of a trace, which carries its problem.

use serde::{Deserialize, Serialize};
use sudonet_grid::{
    CandidateId, Constraint, Cover, Grid, GroupKind, Marks, Problem, Puzzle, Shape, Variant,
    printable,
};
use sudonet_network::events::Schedule;

pub(crate) const FORMAT: &str = "sudonet-trace";
/// Raised when an older reader would misread a trace. Older versions must stay readable.
pub(crate) const VERSION: u64 = 2;

/// The first entry. A [`Recorder`](crate::Recorder) adds the cover that the run really has, if this lacks it.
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
    /// Absent for a plain sudoku, which `puzzle` says all of.
    #[serde(skip_serializing_if = "Option::is_none")]
    problem: Option<Box<SavedProblem>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct SavedProblem {
    /// The height and width of a box.
    #[serde(skip_serializing_if = "Option::is_none")]
    grid: Option<[usize; 2]>,
    /// A variant's rules, by which its groups are worded and drawn.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    constraints: Vec<Constraint>,
    /// For each candidate, `1`, `0` or `.`.
    seeds: String,
    candidates: Vec<String>,
    groups: Vec<SavedGroup>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct SavedGroup {
    name: String,
    #[serde(with = "KindName")]
    kind: GroupKind,
    members: Vec<usize>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "GroupKind", rename_all = "lowercase")]
enum KindName {
    Required,
    Optional,
    Own,
}

impl Default for Header {
    fn default() -> Self {
        let (puzzle, puzzle_marks, label, engine, rules, seed, faults, problem) =
            Default::default();
        Self {
            format: FORMAT.to_owned(),
            version: VERSION,
            puzzle,
            puzzle_marks,
            label,
            engine,
            rules,
            seed,
            faults,
            schedule: None,
            ignored: Vec::new(),
            problem,
        }
    }
}

impl Header {
    /// The header for a run on this puzzle.
    pub fn for_puzzle(puzzle: &Puzzle) -> Self {
        let mark = |(candidate, belief)| {
            Shape::symbol(if belief == Some(false) {
                0
            } else {
                puzzle.shape().locate(candidate).1
            })
        };
        let puzzle_marks = puzzle
            .pencil_marks()
            .map(|marks| marks.beliefs().map(mark).collect());
        let (cover, usual) = (puzzle.cover(), Shape::with_side(puzzle.shape().side()));
        let is_plain = usual.is_some_and(|usual| *usual.cover() == cover);
        let problem = (!is_plain).then(|| SavedProblem::of(&cover, &puzzle.seeds()));
        Self {
            puzzle: Some(puzzle.clues().to_string()),
            puzzle_marks,
            problem,
            ..Self::default()
        }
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
        let (line, saved) = (
            self.puzzle.as_ref()?,
            self.problem.as_ref().filter(|saved| saved.grid.is_some()),
        );
        let clues: Grid = match saved {
            Some(saved) => {
                let shape = saved.shape()?;
                let digit = |symbol| {
                    if symbol == '.' {
                        Some(0)
                    } else {
                        shape.digit(symbol)
                    }
                };
                Grid::new(shape, line.chars().map(digit).collect::<Option<Vec<u8>>>()?).ok()?
            }
            None => line.parse().ok()?,
        };
        let marks = self
            .puzzle_marks
            .as_ref()
            .map(|marks| marks.chars().map(|mark| (mark == '.').then_some(false)));
        let puzzle = match marks {
            Some(marks) => Puzzle::from_marks(clues.shape(), &marks.collect()).ok()?,
            None => clues.into(),
        };
        match saved.filter(|saved| !saved.constraints.is_empty()) {
            Some(saved) => puzzle.with_variant(&saved.variant()?).ok(),
            None => Some(puzzle),
        }
    }

    /// What was run, unless the trace does not say. Its cover has no families.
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
        if self.problem.is_none()
            && claimed
                .as_ref()
                .is_some_and(|claimed| claimed.cover() == cover)
        {
            return;
        }
        let fits = |claimed: &Problem| {
            let is_extended = cover.shape().is_some() && cover.shape() == claimed.cover().shape();
            is_extended || claimed.seeds().beliefs().len() == cover.candidates().len()
        };
        let claimed = claimed.filter(fits);
        let given = claimed
            .iter()
            .flat_map(|claimed| claimed.seeds().beliefs().map(|(_, belief)| belief));
        let seeds: Marks = given
            .chain(std::iter::repeat(None))
            .take(cover.candidates().len())
            .collect();
        let mut saved = SavedProblem::of(cover, &seeds);
        match claimed {
            Some(claimed) => saved.grid = saved.grid.or(claimed.cover().shape().map(box_of)),
            None => (self.puzzle, self.puzzle_marks) = (None, None),
        }
        self.problem = Some(saved);
    }
}

impl SavedProblem {
    fn of(cover: &Cover, seeds: &Marks) -> Box<Self> {
        let group = |group| SavedGroup {
            name: cover.group_name(group).to_owned(),
            kind: cover.kind(group),
            members: cover
                .members(group)
                .iter()
                .map(|member| member.index())
                .collect(),
        };
        Box::new(Self {
            grid: cover.shape().map(box_of),
            constraints: cover
                .variant()
                .map_or(Vec::new(), |variant| variant.constraints().to_vec()),
            seeds: seeds
                .beliefs()
                .map(|(_, belief)| belief.map_or('.', |truth| if truth { '1' } else { '0' }))
                .collect(),
            candidates: cover
                .candidates()
                .map(|candidate| cover.candidate_name(candidate).to_owned())
                .collect(),
            groups: cover.groups().map(group).collect(),
        })
    }

    fn shape(&self) -> Option<Shape> {
        self.grid
            .and_then(|[height, width]| Shape::with_boxes(height, width))
    }

    fn variant(&self) -> Option<Variant> {
        Variant::new(self.shape()?, self.constraints.iter().cloned()).ok()
    }

    fn restore(&self) -> Option<Problem> {
        let mut builder = Cover::builder();
        self.candidates
            .iter()
            .for_each(|name| _ = builder.candidate(name));
        for SavedGroup {
            name,
            kind,
            members,
        } in &self.groups
        {
            builder.group_of_kind(
                *kind,
                name.clone(),
                members.iter().copied().map(CandidateId::new).collect(),
            );
        }
        if !self.constraints.is_empty() {
            builder.on_variant(self.variant()?);
        } else if self.grid.is_some() {
            builder.on_grid(self.shape()?);
        }
        let seeds = self
            .seeds
            .chars()
            .map(|seed| (seed != '.').then_some(seed == '1'))
            .collect();
        Problem::new(builder.build().ok()?).with_seeds(seeds).ok()
    }
}

fn box_of(shape: Shape) -> [usize; 2] {
    [shape.box_height(), shape.box_width()]
}
