//! Prints tables of sudonet's time and memory on its hardest work. Each run is a whole process on
//! one core. See docs/performance.md, and the `peers` benchmark to race any two commands.
#![expect(clippy::print_stdout, reason = "a benchmark's result is its output")]

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use clap::Parser;

const SUDONET: &str = env!("CARGO_BIN_EXE_sudonet");
const SOLVE: &str = "solve -q --format line --jobs 1";
const ANALYSE: &str = "analyse -q --format marks --jobs 1";
/// How often each variant is solved. The median time counts.
const VARIANT_TURNS: usize = 3;

/// Files have one puzzle a line, and are given by absolute path. Work that lacks its file is left
/// out.
#[derive(Parser)]
struct Arguments {
    /// Puzzles that singles solve
    #[arg(long)]
    easy: Option<PathBuf>,
    /// The Go original, to run on --easy too. It takes a file and prints one solution a line
    #[arg(long)]
    go: Option<PathBuf>,
    /// Puzzles that nets do not solve
    #[arg(long)]
    hardest: Option<PathBuf>,
    /// Hard puzzles given as pencil marks
    #[arg(long)]
    pencil_marks: Option<PathBuf>,
    /// Puzzles with no solution, one or many
    #[arg(long)]
    verdicts: Option<PathBuf>,
    /// Time these variants instead: a name and an input on each line, between tabs
    #[arg(long)]
    variants: Option<PathBuf>,
    /// A program to race on --variants. It takes a file with a line's third field, and prints the
    /// one solution
    #[arg(long)]
    peer: Option<PathBuf>,
    /// Time the true candidates of --variants instead. A --peer prints them as one line of marks
    #[arg(long, conflicts_with = "explain")]
    true_candidates: bool,
    /// Race `solve` against `explain` on --variants
    #[arg(long, conflicts_with = "peer")]
    explain: bool,
    /// Time `explain` and `rate` on these puzzles instead, and `rate` on --hardest
    #[arg(long)]
    paths: Option<PathBuf>,
    /// A program to run on --paths too, which prints a line for each puzzle that HoDoKu has solved
    #[arg(long)]
    hodoku: Option<PathBuf>,
    /// The rows of one work take turns for this many seconds, and each one's median counts
    #[arg(long, default_value_t = 30.0)]
    seconds: f64,
    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

/// One way to do a piece of work.
struct Contender {
    name: String,
    program: PathBuf,
    arguments: String,
}

struct Run {
    seconds: f64,
    megabytes: f64,
    /// The first word of each line. The rest, such as which two of many solutions, may differ.
    answers: Vec<String>,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    if let Some(file) = &arguments.variants {
        time_variants(&read(file)?, &arguments)
    } else if let Some(file) = &arguments.paths {
        time_coaching(&read(file)?, &arguments)
    } else {
        time_solving(&arguments)
    }
}

fn time_solving(arguments: &Arguments) -> Result<()> {
    let seconds = arguments.seconds;
    println!("| Work | Flags | Turns | Time | Memory |");
    println!("|---|---|--:|--:|--:|");
    if let Some(file) = &arguments.easy {
        let text = format!("{}\n", read(file)?.trim_end()).repeat(20);
        let mut contenders = vec![solving("--engine worlds")];
        if let Some(program) = &arguments.go {
            contenders.push(peer("Go", program));
        }
        race("easy × 20", &text, &contenders, seconds)?;
    }
    if let Some(file) = &arguments.hardest {
        let text = read(file)?;
        let contenders = [
            solving("--engine worlds"),
            solving("--rules all,nested-nets --search none"),
        ];
        race("hardest", &text, &contenders, seconds)?;
        let first = text.lines().next().context("--hardest is empty")?;
        race("first of hardest", first, &[solving("")], seconds)?;
    }
    if let Some(file) = &arguments.pencil_marks {
        race("pencil marks", &read(file)?, &[solving("")], seconds)?;
    }
    if let Some(file) = &arguments.verdicts {
        race("verdicts", &read(file)?, &[solving("")], seconds)?;
    }
    race(
        "empty 16×16",
        &".".repeat(256),
        &[solving("--size 16")],
        seconds,
    )
}

/// Prints a row for each contender. They take turns, so that a busy moment slows them all alike.
fn race(work: &str, text: &str, contenders: &[Contender], seconds: f64) -> Result<()> {
    let started = Instant::now();
    let mut runs: Vec<Vec<Run>> = contenders.iter().map(|_| Vec::new()).collect();
    while runs[0].is_empty() || started.elapsed().as_secs_f64() < seconds {
        for (contender, runs) in contenders.iter().zip(&mut runs) {
            runs.push(contender.run(text)?);
        }
    }
    for (contender, own) in contenders.iter().zip(&runs) {
        let name = &contender.name;
        let agrees = own.iter().all(|run| run.answers == runs[0][0].answers);
        ensure!(agrees, "{work}: the answers of {name} differ");
        let turns = own.len();
        let time = median_seconds(own);
        let memory = own.iter().map(|run| run.megabytes).fold(0.0, f64::max);
        println!("| {work} | {name} | {turns} | {time:.2} s | {memory:.0} MB |");
    }
    Ok(())
}

/// Solves or analyses each variant, and prints a row for each and then the median.
fn time_variants(rows: &str, arguments: &Arguments) -> Result<()> {
    println!("| Variant | Time | Memory | The other's time | Ratio |");
    println!("|---|--:|--:|--:|--:|");
    let contender = if arguments.true_candidates {
        sudonet(ANALYSE)
    } else {
        solving("")
    };
    let mut times = Vec::new();
    let mut ratios = Vec::new();
    for row in rows.lines() {
        let fields: Vec<&str> = row.split('\t').collect();
        let [name, input, for_peer @ ..] = &fields[..] else {
            bail!("expected a name and an input in {row:?}");
        };
        let mut own = Vec::new();
        let mut others = Vec::new();
        for _ in 0..VARIANT_TURNS {
            let run = contender.run(input)?;
            if let Some(program) = &arguments.peer {
                let text = for_peer.first().context("no input for the peer")?;
                let other = peer("the peer", program).run(text)?;
                ensure!(other.answers == run.answers, "{name}: the answers differ");
                others.push(other);
            } else if arguments.explain {
                others.push(sudonet("explain").run(input)?);
            }
            own.push(run);
        }
        let time = median_seconds(&own);
        let memory = own[0].megabytes;
        times.push(time);
        if others.is_empty() {
            println!("| {name} | {time:.3} s | {memory:.0} MB | | |");
        } else {
            let other = median_seconds(&others);
            let ratio = time / other;
            ratios.push(ratio);
            println!("| {name} | {time:.3} s | {memory:.0} MB | {other:.3} s | {ratio:.2} |");
        }
    }
    ensure!(!times.is_empty(), "there are no variants");
    println!("The median time is {:.3} s.", median(times));
    if !ratios.is_empty() {
        let logs: f64 = ratios.iter().map(|ratio| ratio.ln()).sum();
        let mean = (logs / ratios.len() as f64).exp();
        println!("The geometric mean of the ratios is {mean:.2}.");
    }
    Ok(())
}

fn time_coaching(paths: &str, arguments: &Arguments) -> Result<()> {
    println!("| Work | Time |");
    println!("|---|--:|");
    if let Some(program) = &arguments.hodoku {
        let seconds = peer("HoDoKu", program).run(paths)?.seconds;
        println!("| HoDoKu, --paths | {seconds:.2} s |");
    }
    // `explain` takes one puzzle, so its time is that of a process for each.
    let mut seconds = 0.0;
    for puzzle in paths.lines() {
        seconds += sudonet("explain").run(puzzle)?.seconds;
    }
    println!("| explain, --paths | {seconds:.2} s |");
    println!("| rate, --paths | {:.2} s |", seconds_to_rate(paths)?);
    if let Some(file) = &arguments.hardest {
        println!(
            "| rate, --hardest | {:.2} s |",
            seconds_to_rate(&read(file)?)?
        );
    }
    Ok(())
}

fn seconds_to_rate(text: &str) -> Result<f64> {
    let mut runs = Vec::new();
    for _ in 0..3 {
        runs.push(sudonet("rate -q --jobs 1").run(text)?);
    }
    Ok(median_seconds(&runs))
}

fn median_seconds(runs: &[Run]) -> f64 {
    median(runs.iter().map(|run| run.seconds).collect())
}

fn median(mut seconds: Vec<f64>) -> f64 {
    seconds.sort_by(f64::total_cmp);
    f64::midpoint(seconds[(seconds.len() - 1) / 2], seconds[seconds.len() / 2])
}

fn read(file: &Path) -> Result<String> {
    fs::read_to_string(file).with_context(|| file.display().to_string())
}

fn sudonet(arguments: &str) -> Contender {
    Contender {
        name: arguments.to_owned(),
        program: SUDONET.into(),
        arguments: arguments.to_owned(),
    }
}

fn solving(flags: &str) -> Contender {
    Contender {
        name: flags.to_owned(),
        ..sudonet(&format!("{SOLVE} {flags}"))
    }
}

fn peer(name: &str, program: &Path) -> Contender {
    Contender {
        name: name.to_owned(),
        program: program.to_owned(),
        arguments: String::new(),
    }
}

impl Contender {
    /// Runs on a file of this text, under GNU time for the peak memory.
    fn run(&self, text: &str) -> Result<Run> {
        let scratch = tempfile::tempdir()?;
        let input = scratch.path().join("puzzles.txt");
        let output = scratch.path().join("answers");
        let memory = scratch.path().join("memory");
        fs::write(&input, text)?;

        let mut command = Command::new("time");
        command.args(["-q", "-f", "%M", "-o"]).arg(&memory);
        command.args(["taskset", "-c", "0"]);
        command.arg(&self.program);
        command.args(self.arguments.split_whitespace()).arg(input);
        command.stdout(File::create(&output)?).stderr(Stdio::null());
        let started = Instant::now();
        // Any verdict but `solved` sets the exit code, so only the answers can show a failure.
        command.status().context("GNU time")?;
        let seconds = started.elapsed().as_secs_f64();

        let answers: Vec<String> = read(&output)?
            .lines()
            .filter_map(|line| line.split_whitespace().next())
            .map(str::to_owned)
            .collect();
        let program = self.program.display();
        ensure!(
            !answers.is_empty(),
            "{program} {} answered nothing",
            self.arguments
        );
        let kilobytes: f64 = read(&memory)?.trim().parse()?;
        Ok(Run {
            seconds,
            megabytes: kilobytes / 1024.0,
            answers,
        })
    }
}
