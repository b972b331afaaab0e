//! What to tell a player who asks for help: a mistake, the next step, or why there is none.

use std::time::Instant;

use serde_json::{Value, json};
use sudonet_coach::{Path, Review};
use sudonet_formats::{Symbols, marked_up, marks_line};
use sudonet_grid::{Problem, Puzzle, Question, Status};
use sudonet_runner::Options;
use sudonet_steps::{Step, Technique, mark_names};

use crate::coaching::{path_to_digit, spend_time_since};
use crate::json::{json_line, without_nulls};
use crate::{Error, Game, Outlines, Severity, player_path};

const COLUMNS: usize = 100;

const LONE_MARKS: &str = " Some lone digits are marks, in cells that you have yet to fill.";
const AFTER_A_DIGIT: &str = "For the next hint, write the digit in and give your grid as PROGRESS.";
const AFTER_A_REMOVAL: &str = "For the step after this, take it in your own marks, or give back \
                               what `--format marks` writes.";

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
pub struct Hint {
    advice: Advice,
    /// Whether the puzzle as it was set has several solutions.
    is_ambiguous: bool,
}

#[derive(Debug)]
enum Advice {
    Step(Box<NextStep>),
    NoStep(NoStep),
}

#[derive(Debug)]
struct NextStep {
    /// It has at least one step, and only the last may place a digit.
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

impl Advice {
    fn for_mistakes(game: &Game, review: &Review) -> Self {
        let shape = game.puzzle().shape();
        let wrong = review.wrong.iter().map(|&cell| shape.cell_name(cell));
        let erased = mark_names(&review.erased, shape.cover());
        Self::NoStep(NoStep {
            wrong: wrong.collect(),
            erased: erased.into_iter().map(str::to_owned).collect(),
            sentences: review.sentences.clone(),
            status: None,
        })
    }

    fn for_right_work(game: &Game, options: &Options) -> Result<Self, Error> {
        let position = game.position();
        let problem = Problem::from(&position);
        let mut path = if game.has_marks() {
            player_path(&problem, Question::Hint, options)?
        } else {
            path_to_digit(&problem, options)?
        };
        if !path.steps.is_empty() {
            // The hint has its own words for a puzzle with several solutions.
            path.ending.clear();
            return Ok(Self::Step(Box::new(NextStep {
                path,
                position,
                problem,
            })));
        }
        if path.status == Some(Status::Solved) {
            let words = "The grid is complete, and right.";
            return Ok(Self::ending(vec![words.to_owned()], path.status));
        }
        Ok(Self::ending(path.ending, path.status))
    }

    /// No step, though no mistake was found.
    fn ending(sentences: Vec<String>, status: Option<Status>) -> Self {
        Self::NoStep(NoStep {
            sentences,
            status,
            ..NoStep::default()
        })
    }
}

impl Hint {
    /// Checks a game, and finds its next step. If the player has no pencil marks, it goes on to the
    /// next digit. One timeout covers it all.
    pub fn for_game(game: &Game, options: &Options) -> Result<Self, Error> {
        let mut options = options.clone();
        let Some(review) = game.check(&mut options)? else {
            let words = "A budget ran out before the grid could be checked.";
            return Ok(Self {
                advice: Advice::ending(vec![words.to_owned()], Some(Status::Limit)),
                is_ambiguous: false,
            });
        };
        let started = Instant::now();
        let advice = if review.sentences.is_empty() {
            Advice::for_right_work(game, &options)?
        } else {
            Advice::for_mistakes(game, &review)
        };
        spend_time_since(started, &mut options);
        Ok(Self {
            advice,
            is_ambiguous: game.is_ambiguous(&review, &options)?,
        })
    }

    /// What the player should know about the puzzle itself: that it has several solutions.
    pub fn note(&self) -> Option<&'static str> {
        self.is_ambiguous
            .then_some("The puzzle has more than one solution.")
    }

    /// [`Severity::Fine`] if it gives a step, or if the grid is complete and right.
    pub fn severity(&self) -> Severity {
        match &self.advice {
            Advice::Step(_) => Severity::Fine,
            Advice::NoStep(no_step) => no_step.status.map_or(Severity::Unsolved, Severity::from),
        }
    }

    /// The hint as lines of text. A whole step comes with a picture of the player's marks.
    pub fn text(&self, detail: Detail) -> String {
        let note = match self.note() {
            Some(note) => format!("{note}\n"),
            None => String::new(),
        };
        let wrapped = |words: &str| format!("{}\n{note}", textwrap::fill(words, COLUMNS));
        match &self.advice {
            Advice::Step(next) if detail == Detail::Whole => {
                format!("{}{note}\n{}", next.in_words(), next.picture())
            }
            Advice::Step(next) => wrapped(&next.nudge(detail)),
            Advice::NoStep(no_step) => wrapped(&no_step.sentences.join("\n")),
        }
    }

    /// The hint as a line of JSON. `ignored` names the parts of the puzzle that were not read.
    pub fn json(&self, detail: Detail, ignored: &[String]) -> String {
        let mut fields = match &self.advice {
            Advice::Step(next) => next.to_json(detail),
            Advice::NoStep(no_step) => json!({
                "wrong": no_step.wrong,
                "erased": no_step.erased,
                "status": no_step.status.map(Status::name),
                "text": no_step.sentences.join(" "),
            }),
        };
        fields["note"] = json!(self.note());
        if self.is_ambiguous && matches!(self.advice, Advice::Step(_)) {
            fields["status"] = json!(Status::Multiple.name());
        }
        if !ignored.is_empty() {
            fields["ignored"] = json!(ignored);
        }
        json_line(fields)
    }

    /// A line of the player's pencil marks once the hint is taken. `None` if there is no step.
    pub fn marks(&self) -> Option<String> {
        match &self.advice {
            Advice::Step(next) => Some(marks_line(next.position.shape(), &next.path.marks) + "\n"),
            Advice::NoStep(_) => None,
        }
    }
}

impl NextStep {
    /// The step that the hint leads to, and the steps that it needs first.
    fn steps(&self) -> (&Step, &[Step]) {
        self.path.steps.split_last().expect("it has a step")
    }

    /// The step that a nudge is about.
    fn hardest(&self) -> &Step {
        self.path.hardest().expect("it has a step")
    }

    /// Where to look, if the step has a place and the player wants to know it.
    fn place(&self, detail: Detail) -> Option<&str> {
        if detail == Detail::Technique {
            return None;
        }
        self.hardest().place.as_deref()
    }

    /// Words that do not give the step away.
    fn nudge(&self, detail: Detail) -> String {
        let Step {
            title, technique, ..
        } = self.hardest();
        // A net has no one place, so its step says where it starts from.
        let is_net = matches!(technique, Technique::ForcingNet | Technique::NestedNet);
        let nudge = match self.place(detail) {
            Some(place) if is_net => format!("{title}: look for one {place}."),
            Some(place) => format!("{title}: look at {place}."),
            None => format!("{title}."),
        };
        match self.path.steps.len() {
            1 => nudge,
            count => format!("{nudge} That is the hardest of {count} steps to the next digit."),
        }
    }

    fn to_json(&self, detail: Detail) -> Value {
        let mut fields = match detail {
            Detail::Whole => self.whole_json(),
            Detail::Technique | Detail::Place => self.nudge_json(detail),
        };
        fields["wrong"] = json!([]);
        fields["erased"] = json!([]);
        fields
    }

    fn whole_json(&self) -> Value {
        let (last, earlier) = self.steps();
        let mut after = Vec::new();
        for (number, step) in (1..).zip(earlier) {
            after.push(without_nulls(self.step_json(step, number)));
        }
        let mut fields = self.step_json(last, earlier.len() + 1);
        fields["after"] = json!(after);
        let marks = self.problem.marks_after_clues();
        fields["marks"] = json!(marks_line(self.position.shape(), &marks));
        fields
    }

    /// A step, with what a picture of it needs.
    fn step_json(&self, step: &Step, number: usize) -> Value {
        let cover = self.problem.cover();
        let outlines = Outlines::of(step, cover);
        let mut fields = step.to_json(number, cover);
        fields["evidence"] = json!(mark_names(&step.evidence, cover));
        fields["outlines"] = json!({
            "bases": self.cell_names(&outlines.bases),
            "hosts": self.cell_names(&outlines.hosts),
            "added_up": self.cell_names(&outlines.added_up),
        });
        fields
    }

    fn cell_names(&self, outlines: &[Vec<usize>]) -> Vec<Vec<String>> {
        let shape = self.position.shape();
        let mut named = Vec::new();
        for cells in outlines {
            named.push(cells.iter().map(|&cell| shape.cell_name(cell)).collect());
        }
        named
    }

    fn nudge_json(&self, detail: Detail) -> Value {
        let hardest = self.hardest().to_json(1, self.problem.cover());
        json!({
            "step": 1,
            "rule": hardest["rule"],
            "technique": hardest["technique"],
            "where": self.place(detail),
            "text": self.nudge(detail),
        })
    }

    /// The steps in words. Several are numbered.
    fn in_words(&self) -> String {
        match &self.path.steps[..] {
            [step] => step.to_string(),
            _ => self.path.to_string(),
        }
    }

    /// The player's marks, with the last step pointed out, and the marks that go on the way to it.
    fn picture(&self) -> String {
        let (last, earlier) = self.steps();
        let starred = match &last.placed {
            Some(placed) => std::slice::from_ref(placed),
            None => &last.evidence,
        };
        let mut cells = Vec::new();
        for &mark in starred {
            let (cell, _) = self.position.shape().locate(mark);
            cells.push(cell);
        }
        let mut struck = Vec::new();
        for step in earlier {
            struck.extend(&step.removed);
        }
        if last.placed.is_none() {
            struck.extend(&last.removed);
        }
        struck.sort_unstable();

        let key = match (last.placed, struck.is_empty()) {
            (Some(_), true) => "* marks the cell.",
            (Some(_), false) => "* marks the cell, and - each mark that goes on the way.",
            (None, _) if cells.is_empty() => "- is before each mark that goes.",
            (None, _) => "* marks the step's cells, and - each mark that goes.",
        };
        let going_on = match last.placed {
            Some(_) => AFTER_A_DIGIT,
            None => AFTER_A_REMOVAL,
        };
        let marks = self.problem.marks_after_clues();
        let picture = marked_up(&self.position, &marks, &cells, &struck, Symbols::Usual);
        let warning = if self.has_lone_mark(&cells) {
            LONE_MARKS
        } else {
            ""
        };
        format!("{picture}# {key}{warning}\n# {going_on}\n")
    }

    /// Whether an empty cell, other than these, has one mark. It is drawn as a filled cell is.
    fn has_lone_mark(&self, starred: &[usize]) -> bool {
        let shape = self.position.shape();
        let marks = self.problem.marks_after_clues();
        (0..shape.cells()).any(|cell| {
            let is_open = |&digit: &u8| marks.belief(shape.candidate(cell, digit)).is_none();
            !starred.contains(&cell) && shape.digits().filter(is_open).count() == 1
        })
    }
}
