//! `sudonet hint`

use std::ffi::OsString;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueEnum};
use serde_json::{Value, json};
use sudonet_coach::{Path, Review, review};
use sudonet_formats::{Record, Symbols, WarningKind, marked_up, marks_line};
use sudonet_grid::{Grid, Marks, Problem, ProblemVerdict, Puzzle, Question, Shape, Status, caveat};
use sudonet_runner::{Options, RuleList};
use sudonet_steps::mark_names;

use crate::args::{Global, Guessing};
use crate::exit::Exit;
use crate::input::{Input, Item};
use crate::reading::Reading;
use crate::{coaching, output, partly_read};

const GOING_ON: &str = "# For the step after this, take it in your own marks, or give back what `--format marks` writes.\n";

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
    #[arg(short, long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=3))]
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

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
    /// The pencil marks once the step is taken, to give back as PROGRESS
    Marks,
}

/// The puzzle as it was set, and the digits and marks that the player has.
struct Game {
    set: Puzzle,
    digits: Grid,
    marks: Option<Marks>,
}

impl Hint {
    pub(super) fn run(
        mut self,
        Global {
            shape, mut reading, ..
        }: Global,
    ) -> Result<Exit> {
        let mut options = self.guessing.options();
        options.rules = self.rules.unwrap_or(options.rules);
        let mut record = first_record(self.puzzle.clone(), shape, reading)?;
        let mut game = Game::of(&record)?;
        // A player's mistakes say nothing about a missing rule, so only the puzzle as set is tested.
        record.puzzle = Ok(game.set.clone());
        if let Some(invalid) = partly_read::refusal(&record, &options)? {
            bail!(invalid);
        }
        self.ignored = record.ignored().into_iter().map(str::to_owned).collect();
        if let Some(caveat) = caveat(&self.ignored).filter(|_| !matches!(self.format, Format::Json))
        {
            output::complain(&caveat);
        }
        if self.progress.is_some() {
            let variant = game
                .set
                .variant()
                .map(|variant| variant.constraints().to_vec().leak() as &[_]);
            reading.added = variant.unwrap_or_default();
            game.go_on_to(&Game::of(&first_record(
                self.progress.clone(),
                game.set.shape(),
                reading,
            )?)?)?;
        }
        let Some(mistakes) = game.check(&mut options)? else {
            self.give_no_step(
                &["A budget ran out before the grid could be checked.".to_owned()],
                json!({"wrong": [], "erased": [], "status": "limit"}),
            )?;
            return Ok(Exit::Unsolved);
        };
        if mistakes.sentences.is_empty() {
            return self.give_step(&game.position(), &options);
        }
        let wrong: Vec<String> = mistakes
            .wrong
            .iter()
            .map(|&cell| game.set.shape().cell_name(cell))
            .collect();
        let erased = mark_names(&mistakes.erased, game.set.shape().cover());
        self.give_no_step(
            &mistakes.sentences,
            json!({"wrong": wrong, "erased": erased}),
        )?;
        Ok(Exit::Unsolved)
    }

    fn json_line(&self, mut fields: Value) -> String {
        if !self.ignored.is_empty() {
            fields["ignored"] = json!(self.ignored);
        }
        output::json_line(fields)
    }

    fn give_no_step(&self, sentences: &[String], mut fields: Value) -> Result<()> {
        let prose = textwrap::fill(&sentences.join("\n"), 100);
        fields["text"] = sentences.join(" ").into();
        match self.format {
            Format::Json => output::print(self.json_line(fields))?,
            Format::Text => output::print(prose + "\n")?,
            // The output is somebody's next file of marks.
            Format::Marks => output::remark(&prose),
        }
        Ok(())
    }

    fn give_step(&self, position: &Puzzle, options: &Options) -> Result<Exit> {
        let problem = Problem::from(position);
        let Path {
            steps,
            ending,
            status,
            marks,
            ..
        } = coaching::path(&problem, Question::Hint, options)?;
        let Some(step) = steps
            .iter()
            .find(|step| step.placed.is_some() || !step.removed.is_empty())
        else {
            let said = if status == Some(Status::Solved) {
                vec!["The grid is complete, and right.".to_owned()]
            } else {
                ending
            };
            self.give_no_step(
                &said,
                json!({"wrong": [], "erased": [], "status": status.map(Status::name)}),
            )?;
            return Ok(if status == Some(Status::Solved) {
                Exit::Success
            } else {
                Exit::Unsolved
            });
        };
        let place = step.place.as_deref().unwrap_or_default();
        let brief = if self.level == 1 {
            format!("{}.", step.title)
        } else {
            format!("{}: look at {place}.", step.title)
        };
        let text = match (self.format, self.level) {
            (Format::Json, level) => {
                let mut fields = step.to_json(1, problem.cover());
                if level < 3 {
                    let place = (level == 2).then_some(place);
                    let (rule, technique) = (&fields["rule"], &fields["technique"]);
                    fields = json!({"step": 1, "rule": rule, "technique": technique, "where": place, "text": brief});
                }
                (fields["wrong"], fields["erased"]) = (json!([]), json!([]));
                self.json_line(fields)
            }
            (Format::Marks, _) => {
                marks_line(
                    position.shape(),
                    &marks.first(position.shape().cover().candidates().len()),
                ) + "\n"
            }
            (Format::Text, 1 | 2) => brief + "\n",
            (Format::Text, _) => {
                let cells: Vec<usize> = step
                    .evidence
                    .iter()
                    .map(|&mark| position.shape().locate(mark).0)
                    .collect();
                let (struck, key) = match step.placed {
                    Some(_) => (&[][..], "* marks the cell."),
                    None if cells.is_empty() => {
                        (&step.removed[..], "- is before each mark that goes.")
                    }
                    None => (
                        &step.removed[..],
                        "* marks the step's cells, and - each mark that goes.",
                    ),
                };
                let picture = marked_up(
                    position,
                    &problem.marks_after_clues(),
                    &cells,
                    struck,
                    Symbols::Usual,
                );
                // Steps that touch only a cage's combinations may come first.
                format!(
                    "{}\n{picture}# {key}\n{GOING_ON}",
                    steps.iter().map(ToString::to_string).collect::<String>()
                )
            }
        };
        output::print(text).map(|()| Exit::Success)
    }
}

fn first_record(argument: Option<OsString>, shape: Shape, reading: Reading) -> Result<Record> {
    let input = Input::only(argument)?;
    let mut items = input.items(shape, reading);
    let Item::Sudoku(record) = items.next().context("no puzzle found")?? else {
        bail!("hint takes sudoku only; `explain --hint` reads DLX text");
    };
    if !matches!(input, Input::Stdin) && items.next().is_some() {
        output::complain(&format!(
            "{} holds more than one record; this is the first",
            input.name()
        ));
    }
    let about_rules = record
        .warnings()
        .iter()
        .filter(|warning| !matches!(warning.kind, WarningKind::EntriesLeftOut(_)));
    about_rules.for_each(|warning| output::complain(&format!("warning: {warning}")));
    if record.symbols() != Symbols::Usual {
        output::complain(
            "a hint names the digits 1 to 9 and then A onwards, in place of the puzzle's own",
        );
    }
    Ok(record)
}

impl Game {
    fn of(record: &Record) -> Result<Self> {
        let puzzle = record.puzzle.clone()?;
        let Some(position) = record.position() else {
            return Ok(Self {
                digits: puzzle.clues().clone(),
                marks: puzzle.pencil_marks().cloned(),
                set: puzzle,
            });
        };
        let digits = position
            .givens
            .cells()
            .iter()
            .zip(position.entries.cells())
            .map(|(&given, &entry)| given.max(entry));
        let digits = Grid::new(puzzle.shape(), digits.collect::<Vec<_>>())?;
        let givens = Puzzle::from(position.givens.clone());
        // In f-puzzles a setter may give marks too, and the record's puzzle is then as it was set.
        let set = if puzzle.variant().is_some()
            && puzzle.pencil_marks() != position.marks.as_ref()
            && position
                .entries
                .filled()
                .all(|(cell, _)| puzzle.clues().cells()[cell] == 0)
        {
            puzzle
        } else {
            puzzle
                .variant()
                .into_iter()
                .try_fold(givens, Puzzle::with_variant)?
        };
        Ok(Self {
            set,
            digits,
            marks: position.marks.clone(),
        })
    }

    /// The player's mistakes, or `None` if a budget ran out first. Its searches all share one
    /// timeout, and leave the rest of it in `options`.
    fn check(&self, options: &mut Options) -> Result<Option<Review>> {
        let mut ran_out = false;
        let mut search = |problem: &Problem| {
            let started = Instant::now();
            let answer = coaching::verdict(problem, options)?;
            if let Some(timeout) = &mut options.timeout {
                *timeout = timeout.saturating_sub(started.elapsed());
            }
            ran_out = matches!(answer.verdict, ProblemVerdict::Limit(_));
            Ok(answer)
        };
        match review(&self.set, &self.digits, self.marks.as_ref(), &mut search) {
            Err(_) if ran_out => Ok(None),
            reviewed => Ok(Some(reviewed?)),
        }
    }

    fn go_on_to(&mut self, progress: &Self) -> Result<()> {
        let sides = [&self.set, &progress.set].map(|puzzle| puzzle.shape().side());
        ensure!(
            sides[0] == sides[1],
            "the puzzle is {0}×{0}, but your grid is {1}×{1}",
            sides[0],
            sides[1]
        );
        (self.digits, self.marks) = (
            Grid::new(self.set.shape(), progress.digits.cells())?,
            progress.marks.clone(),
        );
        Ok(())
    }

    /// The puzzle, narrowed to the player's digits and marks.
    fn position(&self) -> Puzzle {
        let (shape, mut marks) = (self.set.shape(), self.set.seeds());
        self.marks
            .iter()
            .flat_map(|own| own.with(Some(false)))
            .for_each(|erased| marks.set(erased, false));
        self.set
            .clues()
            .filled()
            .chain(self.digits.filled())
            .for_each(|(cell, digit)| marks.set(shape.candidate(cell, digit), true));
        self.set.narrowed_to(&marks)
    }
}
