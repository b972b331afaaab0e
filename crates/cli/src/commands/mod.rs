//! The commands. Each module holds one command's arguments and help, and the calls that they make.

mod analyse;
mod compare;
mod count;
mod demo;
mod experiment;
mod explain;
mod generate;
mod hint;
mod list;
mod play;
mod print;
mod rate;
mod solve;
mod trace;

use anyhow::{Result, ensure};
use clap::{CommandFactory, Parser, Subcommand};
use tracing_subscriber::layer::SubscriberExt;

use crate::args::Global;
use crate::exit::Exit;
use crate::geometry::Geometry;
use crate::{logging, output};

/// The commands, under the README's headings.
const SECTIONS: [(&str, &[&str]); 3] = [
    (
        "Watch and inspect the actors",
        &["demo", "play", "trace", "experiment", "compare"],
    ),
    (
        "For puzzle people",
        &[
            "solve", "explain", "hint", "analyse", "generate", "print", "rate", "count",
        ],
    ),
    ("For your shell", &["completions"]),
];

const EXAMPLES: &str = "Examples:
  sudonet demo                            watch 1,053 tasks solve a puzzle
  sudonet play                            take a tour of them in a browser
  sudonet trace puzzle.txt --actor r3c5   read one actor's mail
  sudonet experiment mailboxes            shrink their mailboxes until they deadlock
  sudonet solve puzzles.txt               solve every puzzle in a file
  sudonet solve --variant diagonal x.txt  add rules; killers and f-puzzles links need no flag
  sudonet count queens.dlx                count the solutions of any exact cover
  sudonet explain puzzle.txt r3c5         ask why a cell holds its digit
  sudonet hint puzzle.txt my-grid.txt     check your work, and get the next step

`sudonet help solve` has one command's options and examples. To embed the network, use the \
sudonet-network crate.

Exit codes: 0 if every puzzle is solved; 1 if one is stalled, unsolvable, ambiguous or over its
budget; 2 for a record that cannot be read, or a usage or IO error.";

const COMPLETIONS_EXAMPLES: &str = "Examples:
  sudonet completions bash > ~/.local/share/bash-completion/completions/sudonet
  sudonet completions fish > ~/.config/fish/completions/sudonet.fish";

/// A sudoku solver that is a network of actors
#[derive(Parser)]
#[command(name = "sudonet", version, after_help = EXAMPLES, max_term_width = 100)]
#[command(help_template = help_template())]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Command,

    #[command(flatten)]
    geometry: Geometry,

    #[command(flatten)]
    global: Global,
}

#[derive(Subcommand)]
enum Command {
    /// See the actors in a browser, and experiment on them
    Play(play::Play),
    /// Watch the network solve a puzzle, tick by tick
    Demo(demo::Demo),
    /// Record every message of one solve
    Trace(trace::Trace),
    /// Try small mailboxes, slow links, lost mail, crashes and ways to detect the end
    Experiment(experiment::Experimenting),
    /// Run engines, rules and searches side by side
    Compare(compare::Compare),
    /// Give each puzzle its verdict
    Solve(solve::Solve),
    /// Tell a solve as numbered steps, in a player's words
    Explain(explain::Explain),
    /// Check a player's work, and give the next step
    Hint(hint::Hint),
    /// Count each puzzle's solutions
    Count(count::Count),
    /// Give each puzzle its score, its level and the lowest rung of rules that finishes it
    Rate(rate::Rate),
    /// Make puzzles that have one solution
    Generate(generate::Generate),
    /// Make a booklet of your own puzzles
    Print(print::Print),
    /// Find a puzzle's true candidates, and its redundant clues or those that clash
    Analyse(analyse::Analyse),
    /// Print a completion script for a shell
    #[command(after_help = COMPLETIONS_EXAMPLES)]
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

/// The layout of `--help`. It lists the commands itself, because clap has no headings for them.
fn help_template() -> String {
    let commands = Command::augment_subcommands(clap::Command::default());
    let mut template = "{about}\n\n{usage-heading} {usage}\n\n".to_owned();
    for (heading, names) in SECTIONS {
        template += &format!("{heading}:\n");
        for name in names {
            let about = commands
                .find_subcommand(name)
                .and_then(clap::Command::get_about);
            template += &format!("  {name:<11}  {}\n", about.cloned().unwrap_or_default());
        }
        template.push('\n');
    }
    template + "For every command:\n{options}{after-help}"
}

pub(crate) fn run(cli: Cli) -> Result<Exit> {
    let Cli {
        command,
        geometry,
        mut global,
    } = cli;
    ensure!(
        !geometry.is_killer() || matches!(command, Command::Generate(_)),
        "--variant killer is only for `generate`. Leave it out: a killer brings its own cages, in \
         f-puzzles' JSON, a Solo id or a killer string"
    );
    let (shape, added) = geometry.resolve()?;
    global.shape = shape;
    // These last as long as the process, and leaking them lets every thread copy `global`.
    global.reading.added = added.leak();
    global.reading.ignore = geometry.ignore.clone().leak();
    global.reading.admit(shape)?;

    if let Some(logs) = logging::layer(global.verbose) {
        tracing::subscriber::set_global_default(tracing_subscriber::registry().with(logs))?;
    }
    match command {
        Command::Demo(demo) => demo.run(global),
        Command::Play(play) => play.run(global, &geometry),
        Command::Solve(solve) => solve.run(global),
        Command::Trace(trace) => trace.run(global),
        Command::Experiment(experiment) => experiment.run(global),
        Command::Explain(explain) => explain.run(global),
        Command::Hint(hint) => hint.run(global),
        Command::Count(count) => count.run(global),
        Command::Rate(rate) => rate.run(global),
        Command::Generate(generate) => generate.run(global, &geometry),
        Command::Print(print) => print.run(global),
        Command::Analyse(analyse) => analyse.run(global),
        Command::Compare(compare) => compare.run(global),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "sudonet", &mut script);
            output::print(script)?;
            Ok(Exit::Success)
        }
    }
}
