//! `sudonet hint`

use std::ffi::OsString;

use anyhow::{Context, Result, bail};
use clap::{Args, ValueEnum, value_parser};
use sudonet_formats::{Record, Symbols, WarningKind};
use sudonet_grid::{Shape, caveat};
use sudonet_lab::{Detail, Game, Item, warning_text};
use sudonet_runner::RuleList;

use crate::args::{Global, Guessing};
use crate::exit::Exit;
use crate::input::Input;
use crate::output;
use crate::reading::Reading;

const EXAMPLES: &str =
    "It first checks your work. If that is wrong it says where, gives no step, and exits with 1.
Unless PROGRESS has pencil marks, it goes as far as the next digit, with the steps that this needs.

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

    /// How much to give away: 1 names the technique, 2 adds where, and 3 gives the steps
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
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Json,
    /// The pencil marks once the hint is taken, to give back as PROGRESS
    Marks,
}

impl Hint {
    pub(super) fn run(self, global: Global) -> Result<Exit> {
        let mut options = self.guessing.options();
        options.rules = self.rules.unwrap_or(options.rules);
        let detail = match self.level {
            1 => Detail::Technique,
            2 => Detail::Place,
            _ => Detail::Whole,
        };

        let record = first_record(self.puzzle, global.shape, global.reading)?;
        let mut game = Game::unless_partly_read(&record, &options)?;
        let ignored: Vec<String> = record.ignored().into_iter().map(str::to_owned).collect();
        if self.format != Format::Json
            && let Some(caveat) = caveat(&ignored)
        {
            output::complain(&caveat);
        }
        if let Some(progress) = self.progress {
            let progress = read_progress(progress, &game, global.reading)?;
            game.go_on_to(&progress)?;
        }

        let hint = sudonet_lab::Hint::for_game(&game, &options)?;
        match self.format {
            Format::Text => output::print(hint.text(detail))?,
            Format::Json => output::print(hint.json(detail, &ignored))?,
            Format::Marks => match hint.marks() {
                Some(marks) => {
                    if let Some(note) = hint.note() {
                        output::remark(note);
                    }
                    output::print(marks)?;
                }
                // Standard output is the player's next file of marks, so words must stay out of it.
                None => output::remark(hint.text(detail).trim_end()),
            },
        }
        Ok(hint.severity().into())
    }
}

/// The player's grid is read with the puzzle's shape and rules, not those of the flags.
fn read_progress(argument: OsString, game: &Game, mut reading: Reading) -> Result<Game> {
    reading.added = match game.puzzle().variant() {
        Some(variant) => variant.constraints().to_vec().leak(),
        None => &[],
    };
    let record = first_record(Some(argument), game.puzzle().shape(), reading)?;
    Ok(Game::of(&record)?)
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
            output::tell(&warning_text(warning));
        }
    }
    if record.symbols() != Symbols::Usual {
        output::complain(
            "a hint names the digits 1 to 9 and then A onwards, in place of the puzzle's own",
        );
    }
    Ok(record)
}
