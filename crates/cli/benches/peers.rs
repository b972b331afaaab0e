//! Times whole processes side by side: sudonet, and any peers. See docs/performance.md.
#![expect(clippy::print_stdout, reason = "a benchmark's result is its output")]

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use clap::{Parser, ValueEnum};
use sudonet_grid::{Grid, Outcome, Puzzle};
use sudonet_network::Network;

/// The binary's allocator, for the `fresh` contest.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const SUDONET: &str = env!("CARGO_BIN_EXE_sudonet");

/// A small file is repeated until the first peer takes about this long.
const RUN_TIME: Duration = Duration::from_millis(1500);

#[derive(Parser)]
struct Arguments {
    /// Files of one puzzle a line, or of DLX text, by absolute path
    files: Vec<PathBuf>,

    /// A command that takes such a file as its last argument and prints one solution a line
    #[arg(long = "peer", value_name = "COMMAND")]
    peers: Vec<String>,

    /// How sudonet runs; may be repeated [default: lanes]
    #[arg(long = "contest")]
    contests: Vec<Contest>,

    /// Or any arguments for sudonet, which get the file after them; may be repeated
    #[arg(long = "run", value_name = "ARGUMENTS")]
    runs: Vec<String>,

    /// Race the peers against each other only, such as two builds of sudonet
    #[arg(long, conflicts_with_all = ["contests", "runs"])]
    peers_only: bool,

    /// Pin every process to these cores with taskset, as in `0` or `0,1`
    #[arg(long)]
    cores: Option<String>,

    /// sudonet's --jobs; may be repeated
    #[arg(long, default_value = "1")]
    jobs: Vec<usize>,

    /// The contenders take turns this many times, and each one's median counts
    #[arg(long, default_value_t = 7)]
    rounds: usize,

    /// Be the `fresh` contender
    #[arg(long, hide = true)]
    solve_fresh: bool,

    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Contest {
    /// A new send-once network for each puzzle, on one thread
    Fresh,
    /// A warm send-once network for each job
    Warm,
    /// The lanes engine
    Lanes,
}

struct Contender {
    name: String,
    words: Vec<String>,
}

fn main() -> Result<()> {
    let mut arguments = Arguments::parse();
    if arguments.contests.is_empty() && arguments.runs.is_empty() && !arguments.peers_only {
        arguments.contests.push(Contest::Lanes);
    }
    if arguments.solve_fresh {
        let runtime = tokio::runtime::Builder::new_current_thread().build()?;
        for file in &arguments.files {
            runtime.block_on(solve_fresh(file))?;
        }
        return Ok(());
    }
    if arguments.peers.is_empty() {
        println!("nothing to race: give --peer COMMAND and puzzle files; see docs/performance.md");
        return Ok(());
    }
    let contenders = contenders(&arguments)?;
    for file in &arguments.files {
        race(file, &contenders, &arguments)?;
    }
    Ok(())
}

/// The peers, and then each way to run sudonet.
fn contenders(arguments: &Arguments) -> Result<Vec<Contender>> {
    let mut all = Vec::new();
    for peer in &arguments.peers {
        all.push(Contender {
            name: peer.clone(),
            words: words(peer),
        });
    }
    let this_benchmark = std::env::current_exe()?.display().to_string();
    for &contest in &arguments.contests {
        for &jobs in &arguments.jobs {
            let solve = format!("solve -q --format line --jobs {jobs}");
            let words = match contest {
                Contest::Fresh if jobs > 1 => continue,
                Contest::Fresh => command(&this_benchmark, "--solve-fresh"),
                Contest::Warm => command(SUDONET, &format!("{solve} --rules singles")),
                Contest::Lanes => command(SUDONET, &format!("{solve} --engine lanes")),
            };
            let name = format!("sudonet {contest:?}, jobs {jobs}");
            all.push(Contender { name, words });
        }
    }
    for run in &arguments.runs {
        all.push(Contender {
            name: format!("sudonet {run}"),
            words: command(SUDONET, run),
        });
    }
    if let Some(cores) = &arguments.cores {
        for contender in &mut all {
            let mut pinned = words(&format!("taskset -c {cores}"));
            pinned.append(&mut contender.words);
            contender.words = pinned;
        }
    }
    Ok(all)
}

fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(str::to_owned).collect()
}

/// The program's path may hold spaces, so it is not split.
fn command(program: &str, flags: &str) -> Vec<String> {
    let mut command = vec![program.to_owned()];
    command.extend(words(flags));
    command
}

fn race(file: &Path, contenders: &[Contender], arguments: &Arguments) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let input = scratch.path().join(file.file_name().context("no file")?);
    let output = scratch.path().join("solutions");
    let first = &contenders[0];
    let puzzles = write_input(file, &input, || first.time(&input, &output))?;
    let expected = fs::read(&output)?;

    let mut times = vec![Vec::new(); contenders.len()];
    for _ in 0..arguments.rounds.max(1) {
        for (contender, times) in contenders.iter().zip(&mut times) {
            times.push(contender.time(&input, &output)?);
            if fs::read(&output)? != expected {
                bail!("{} gives other answers than {}", contender.name, first.name);
            }
        }
    }
    for times in &mut times {
        times.sort();
    }

    let of_peers = &times[..arguments.peers.len()];
    let fastest_peer = of_peers
        .iter()
        .map(|times| median(times))
        .min()
        .context("no peer")?;
    let microseconds_each = |time: Duration| time.as_secs_f64() * 1e6 / puzzles as f64;
    println!(
        "{}: {puzzles} puzzles; µs a puzzle as median (least to most); throughput over the \
         fastest peer",
        file.display()
    );
    for (Contender { name, .. }, times) in contenders.iter().zip(&times) {
        let middle = microseconds_each(median(times));
        let least = microseconds_each(times[0]);
        let most = microseconds_each(times[times.len() - 1]);
        let ratio = fastest_peer.div_duration_f64(median(times));
        println!("  {name:<36} {middle:>9.2} ({least:.2} to {most:.2})  {ratio:.2}×");
    }
    Ok(())
}

/// Copies a file's puzzles to `input`, as many times as it takes for a run to last about
/// [`RUN_TIME`]. Returns how many puzzles that is.
fn write_input(file: &Path, input: &Path, time: impl Fn() -> Result<Duration>) -> Result<usize> {
    let text = fs::read_to_string(file).with_context(|| file.display().to_string())?;
    let text = format!("{}\n", text.trim_end());
    let is_one_problem = file.extension().is_some_and(|ending| ending == "dlx");
    let mut repeats = 1;
    // One pass over a small file is mostly start-up, so it takes several to find the length.
    loop {
        fs::write(input, text.repeat(repeats))?;
        let factor = RUN_TIME.div_duration_f64(time()?).round() as usize;
        if is_one_problem {
            return Ok(1);
        }
        if factor <= 1 {
            return Ok(text.lines().count() * repeats);
        }
        repeats *= factor;
    }
}

fn median(sorted: &[Duration]) -> Duration {
    sorted[sorted.len() / 2]
}

impl Contender {
    fn time(&self, input: &Path, output: &Path) -> Result<Duration> {
        let (program, flags) = self.words.split_first().context("an empty command")?;
        let output = File::create(output)?;
        let started = Instant::now();
        let status = Command::new(program)
            .args(flags)
            .arg(input)
            .stdout(output)
            .status()
            .with_context(|| self.name.clone())?;
        ensure!(status.success(), "{} ended with {status}", self.name);
        Ok(started.elapsed())
    }
}

/// Spawns a network for each puzzle, as the Go original does.
async fn solve_fresh(file: &Path) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    for line in fs::read_to_string(file)?.lines() {
        let puzzle: Puzzle = line.parse()?;
        let mut network = Network::spawn(puzzle.shape().cover())?;
        let Outcome::Solved(marks) = network.solve(&puzzle.seeds()).await? else {
            bail!("singles do not solve {line}");
        };
        network.shutdown().await?;
        let grid = Grid::from_marks(puzzle.shape(), &marks);
        ensure!(puzzle.is_solved_by(&grid), "a wrong solution to {line}");
        writeln!(out, "{grid}")?;
    }
    Ok(out.flush()?)
}
