//! `sudonet hint`

use std::ffi::OsString;

use anyhow::{Context, Result, bail};
use clap::{Args, ValueEnum, value_parser};
use serde_json::{Value, json};
use sudonet_coach::{Path, Review};
use sudonet_formats::{Record, Symbols, WarningKind, marked_up, marks_line};
use sudonet_grid::{Problem, Puzzle, Question, Shape, Status, caveat};
use sudonet_lab::{Game, Item, player_path, refusal_if_partly_read};
use sudonet_runner::{Options, RuleList};
use sudonet_steps::{Step, mark_names};

use crate::args::{Global, Guessing};
use crate::exit::Exit;
use crate::input::Input;
use crate::output;
use crate::reading::Reading;

const GOING_ON: &str = "# For the step after this, take it in your own marks, or give back what \
                        `--format marks` writes.\n";

const EXAMPLES: &str =
    "It first checks your work. If that is wrong it says where, gives no step, and exits with 1.

Examples:
  sudonet hint puzzle.txt
  sudonet hint puzzle.txt my-grid.txt --level 1
  sudonet hint puzzle.txt my-marks.txt --format marks > next-marks.txt
  sudonet hint saved-game.sdk --format json";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Hint {
    /// The puzzle as it was set, or a saved game that holds your work too; - for standard input
    puzzle: Option<OsString>,

    /// Your grid, or your pencil marks
    progress: Option<OsString>,

    /// How much to give away: 1 names the technique, 2 adds where, and 3 gives the step
    #[arg(short, long, default_value_t = 3, value_parser = value_parser!(u8).range(1..=3))]
    level: u8,

    /// How to write the hint
    #[arg(short, long, default_value = "text")]
    format: Format,

    /// The rules to use, such as `locked,pairs` [default: all]
    #[arg(long, value_name = "LIST", help_heading = "Solving")]
    rules: Option<RuleList>,

    #[command(flatten)]
    guessing: Guessing,

    /// The parts of the puzzle's record that were not read.
    #[arg(skip)]
    ignored: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Json,
    /// The pencil marks once the step is taken, to give back as PROGRESS
    Marks,
}

impl Hint {
    pub(super) fn run(mut self, global: Global) -> Result<Exit> {
        let mut options = self.guessing.options();
        options.rules = self.rules.unwrap_or(options.rules);
        let game = self.read_game(global, &options)?;
        match game.check(&mut options)? {
            Some(review) if review.sentences.is_empty() => {
                self.give_step(&game.position(), &options)
            }
            Some(review) => self.tell_mistakes(&review, game.puzzle().shape()),
            None => {
                let words = "A budget ran out before the grid could be checked.";
                self.tell_ending(&[words.to_owned()], Some(Status::Limit))
            }
        }
    }

    fn read_game(&mut self, global: Global, options: &Options) -> Result<Game> {
        let mut record = first_record(self.puzzle.take(), global.shape, global.reading)?;
        let mut game = Game::of(&record)?;
        // A player's mistakes say nothing about a missing rule, so test only the puzzle as set.
        record.puzzle = Ok(game.puzzle().clone());
        if let Some(invalid) = refusal_if_partly_read(&record, options)? {
            bail!(invalid);
        }
        self.ignored = record.ignored().into_iter().map(str::to_owned).collect();
        if self.format != Format::Json
            && let Some(caveat) = caveat(&self.ignored)
        {
            output::complain(&caveat);
        }

        if let Some(progress) = self.progress.take() {
            // The player's grid is read with the puzzle's shape and rules, not those of the flags.
            let mut reading = global.reading;
            reading.added = match game.puzzle().variant() {
                Some(variant) => variant.constraints().to_vec().leak(),
                None => &[],
            };
            let record = first_record(Some(progress), game.puzzle().shape(), reading)?;
            game.go_on_to(&Game::of(&record)?)?;
        }
        Ok(game)
    }

    fn tell_mistakes(&self, review: &Review, shape: Shape) -> Result<Exit> {
        let wrong: Vec<String> = review
            .wrong
            .iter()
            .map(|&cell| shape.cell_name(cell))
            .collect();
        let erased = mark_names(&review.erased, shape.cover());
        self.give_no_step(&review.sentences, json!({"wrong": wrong, "erased": erased}))?;
        Ok(Exit::Unsolved)
    }

    /// Says why there is no next step, though no mistake was found.
    fn tell_ending(&self, sentences: &[String], status: Option<Status>) -> Result<Exit> {
        let fields = json!({"wrong": [], "erased": [], "status": status.map(Status::name)});
        self.give_no_step(sentences, fields)?;
        Ok(status.map_or(Exit::Unsolved, Exit::from))
    }

    fn give_no_step(&self, sentences: &[String], mut fields: Value) -> Result<()> {
        let prose = textwrap::fill(&sentences.join("\n"), 100);
        fields["text"] = sentences.join(" ").into();
        match self.format {
            Format::Json => output::print(self.json_line(fields))?,
            Format::Text => output::print(prose + "\n")?,
            // Standard output is the player's next file of marks, so words must stay out of it.
            Format::Marks => output::remark(&prose),
        }
        Ok(())
    }

    fn give_step(&self, position: &Puzzle, options: &Options) -> Result<Exit> {
        let problem = Problem::from(position);
        let path = player_path(&problem, Question::Hint, options)?;
        let Some(step) = path.steps.first() else {
            if path.status == Some(Status::Solved) {
                let words = "The grid is complete, and right.";
                return self.tell_ending(&[words.to_owned()], path.status);
            }
            return self.tell_ending(&path.ending, path.status);
        };
        let shape = position.shape();
        output::print(match self.format {
            Format::Json => self.as_json(step, &problem),
            Format::Marks => marks_line(shape, &path.marks) + "\n",
            Format::Text if self.level < 3 => self.nudge(step) + "\n",
            Format::Text => in_full(&path, step, position, &problem),
        })?;
        Ok(Exit::Success)
    }

    /// The words of levels 1 and 2, which do not give the step away.
    fn nudge(&self, step: &Step) -> String {
        match &step.place {
            Some(place) if self.level > 1 => format!("{}: look at {place}.", step.title),
            _ => format!("{}.", step.title),
        }
    }

    fn as_json(&self, step: &Step, problem: &Problem) -> String {
        let mut fields = step.to_json(1, problem.cover());
        if self.level < 3 {
            let place = if self.level == 2 {
                step.place.as_deref()
            } else {
                None
            };
            fields = json!({
                "step": 1,
                "rule": fields["rule"],
                "technique": fields["technique"],
                "where": place,
                "text": self.nudge(step),
            });
        }
        fields["wrong"] = json!([]);
        fields["erased"] = json!([]);
        self.json_line(fields)
    }

    fn json_line(&self, mut fields: Value) -> String {
        if !self.ignored.is_empty() {
            fields["ignored"] = json!(self.ignored);
        }
        output::json_line(fields)
    }
}

/// The path's steps in words, and then the player's marks with `step` pointed out.
fn in_full(path: &Path, step: &Step, position: &Puzzle, problem: &Problem) -> String {
    let mut cells = Vec::new();
    let marked = match &step.placed {
        Some(placed) => std::slice::from_ref(placed),
        None => &step.evidence,
    };
    for &mark in marked {
        let (cell, _) = position.shape().locate(mark);
        cells.push(cell);
    }
    let struck = if step.placed.is_some() {
        &[]
    } else {
        &step.removed[..]
    };
    let key = if step.placed.is_some() {
        "* marks the cell."
    } else if cells.is_empty() {
        "- is before each mark that goes."
    } else {
        "* marks the step's cells, and - each mark that goes."
    };
    let marks = problem.marks_after_clues();
    let picture = marked_up(position, &marks, &cells, struck, Symbols::Usual);
    let words: String = path.steps.iter().map(ToString::to_string).collect();
    format!("{words}\n{picture}# {key}\n{GOING_ON}")
}

fn first_record(argument: Option<OsString>, shape: Shape, reading: Reading) -> Result<Record> {
    let input = Input::only(argument)?;
    let mut items = input.items(shape, reading);
    let Item::Sudoku(record) = items.next().context("no puzzle found")?? else {
        bail!("hint takes sudoku only; `explain --hint` reads DLX text");
    };
    if !matches!(input, Input::Stdin) && items.next().is_some() {
        let name = input.name();
        output::complain(&format!(
            "{name} holds more than one record; this is the first"
        ));
    }
    for warning in record.warnings() {
        // Other commands leave a player's digits out, and warn of that. A hint uses them.
        if !matches!(warning.kind, WarningKind::EntriesLeftOut(_)) {
            output::complain(&output::warning_text(warning));
        }
    }
    if record.symbols() != Symbols::Usual {
        output::complain(
            "a hint names the digits 1 to 9 and then A onwards, in place of the puzzle's own",
        );
    }
    Ok(record)
}
