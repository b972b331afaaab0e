//! What to tell a player who asks for help: a mistake, the next step, or why there is none.

use serde_json::{Value, json};
use sudonet_coach::Path;
use sudonet_formats::{Symbols, marked_up, marks_line};
use sudonet_grid::{Problem, Puzzle, Question, Status};
use sudonet_runner::Options;
use sudonet_steps::{Step, mark_names};

use crate::json::json_line;
use crate::{Error, Game, Severity, player_path};

const COLUMNS: usize = 100;

const GOING_ON: &str = "# For the step after this, take it in your own marks, or give back what \
                        `--format marks` writes.\n";

/// How much of a step a hint gives away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// Only the name of the technique.
    Technique,
    /// The technique, and where to look.
    Place,
    /// The whole step.
    Whole,
}

/// Help with a game. The player's work is checked first, and a step is given only if it is right.
#[derive(Debug)]
pub struct Hint(Advice);

#[derive(Debug)]
enum Advice {
    Step(Box<NextStep>),
    NoStep(NoStep),
}

#[derive(Debug)]
struct NextStep {
    /// It has at least one step.
    path: Path,
    position: Puzzle,
    problem: Problem,
}

/// Why no step is given.
#[derive(Debug, Default)]
struct NoStep {
    sentences: Vec<String>,
    /// The names of the cells that hold a wrong digit.
    wrong: Vec<String>,
    /// The names of the true candidates that the player has erased.
    erased: Vec<String>,
    /// The verdict that explains it, if any. A mistake has none.
    status: Option<Status>,
}

impl Hint {
    /// Checks a game, and finds its next step. One timeout covers both.
    pub fn for_game(game: &Game, options: &Options) -> Result<Self, Error> {
        let mut options = options.clone();
        let Some(review) = game.check(&mut options)? else {
            let words = "A budget ran out before the grid could be checked.";
            return Ok(Self::ending(vec![words.to_owned()], Some(Status::Limit)));
        };
        if !review.sentences.is_empty() {
            let shape = game.puzzle().shape();
            let wrong = review.wrong.iter().map(|&cell| shape.cell_name(cell));
            let erased = mark_names(&review.erased, shape.cover());
            return Ok(Self(Advice::NoStep(NoStep {
                wrong: wrong.collect(),
                erased: erased.into_iter().map(str::to_owned).collect(),
                sentences: review.sentences,
                status: None,
            })));
        }

        let position = game.position();
        let problem = Problem::from(&position);
        let path = player_path(&problem, Question::Hint, &options)?;
        if !path.steps.is_empty() {
            let next = NextStep {
                path,
                position,
                problem,
            };
            return Ok(Self(Advice::Step(Box::new(next))));
        }
        if path.status == Some(Status::Solved) {
            let words = "The grid is complete, and right.";
            return Ok(Self::ending(vec![words.to_owned()], path.status));
        }
        Ok(Self::ending(path.ending, path.status))
    }

    /// No step, though no mistake was found.
    fn ending(sentences: Vec<String>, status: Option<Status>) -> Self {
        Self(Advice::NoStep(NoStep {
            sentences,
            status,
            ..NoStep::default()
        }))
    }

    /// [`Severity::Fine`] if it gives a step, or if the grid is complete and right.
    pub fn severity(&self) -> Severity {
        match &self.0 {
            Advice::Step(_) => Severity::Fine,
            Advice::NoStep(no_step) => no_step.status.map_or(Severity::Unsolved, Severity::from),
        }
    }

    /// The hint as lines of text. A whole step comes with a picture of the player's marks.
    pub fn text(&self, detail: Detail) -> String {
        match &self.0 {
            Advice::Step(next) if detail == Detail::Whole => next.in_full(),
            Advice::Step(next) => next.nudge(detail) + "\n",
            Advice::NoStep(no_step) => {
                textwrap::fill(&no_step.sentences.join("\n"), COLUMNS) + "\n"
            }
        }
    }

    /// The hint as a line of JSON. `ignored` names the parts of the puzzle that were not read.
    pub fn json(&self, detail: Detail, ignored: &[String]) -> String {
        let mut fields = match &self.0 {
            Advice::Step(next) => next.to_json(detail),
            Advice::NoStep(no_step) => json!({
                "wrong": no_step.wrong,
                "erased": no_step.erased,
                "status": no_step.status.map(Status::name),
                "text": no_step.sentences.join(" "),
            }),
        };
        if !ignored.is_empty() {
            fields["ignored"] = json!(ignored);
        }
        json_line(fields)
    }

    /// A line of the player's pencil marks once the step is taken. `None` if there is no step.
    pub fn marks(&self) -> Option<String> {
        match &self.0 {
            Advice::Step(next) => Some(marks_line(next.position.shape(), &next.path.marks) + "\n"),
            Advice::NoStep(_) => None,
        }
    }
}

impl NextStep {
    fn step(&self) -> &Step {
        &self.path.steps[0]
    }

    /// Where to look, if the step has a place and the player wants to know it.
    fn place(&self, detail: Detail) -> Option<&str> {
        if detail == Detail::Technique {
            return None;
        }
        self.step().place.as_deref()
    }

    /// Words that do not give the step away.
    fn nudge(&self, detail: Detail) -> String {
        let title = &self.step().title;
        match self.place(detail) {
            Some(place) => format!("{title}: look at {place}."),
            None => format!("{title}."),
        }
    }

    fn to_json(&self, detail: Detail) -> Value {
        let mut fields = self.step().to_json(1, self.problem.cover());
        if detail != Detail::Whole {
            fields = json!({
                "step": 1,
                "rule": fields["rule"],
                "technique": fields["technique"],
                "where": self.place(detail),
                "text": self.nudge(detail),
            });
        }
        fields["wrong"] = json!([]);
        fields["erased"] = json!([]);
        fields
    }

    /// The path's steps in words, and then the player's marks with the first step pointed out.
    fn in_full(&self) -> String {
        let step = self.step();
        let starred = match &step.placed {
            Some(placed) => std::slice::from_ref(placed),
            None => &step.evidence,
        };
        let mut cells = Vec::new();
        for &mark in starred {
            let (cell, _) = self.position.shape().locate(mark);
            cells.push(cell);
        }
        let struck = match step.placed {
            Some(_) => &[],
            None => &step.removed[..],
        };
        let key = if step.placed.is_some() {
            "* marks the cell."
        } else if cells.is_empty() {
            "- is before each mark that goes."
        } else {
            "* marks the step's cells, and - each mark that goes."
        };
        let marks = self.problem.marks_after_clues();
        let picture = marked_up(&self.position, &marks, &cells, struck, Symbols::Usual);
        let words: String = self.path.steps.iter().map(ToString::to_string).collect();
        format!("{words}\n{picture}# {key}\n{GOING_ON}")
    }
}
