//! Times whole processes side by side: sudonet, and any peers. See docs/performance.md.
#![expect(clippy::print_stdout, reason = "a benchmark's result is its output")]

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::{Parser, ValueEnum};
use sudonet_grid::{Grid, Outcome, Puzzle};
use sudonet_network::Network;

/// The binary's allocator, for the `fresh` contest.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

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
    if arguments.contests.is_empty() && arguments.runs.is_empty() {
        arguments.contests.push(Contest::Lanes);
    }
    if arguments.solve_fresh {
        return arguments
            .files
            .iter()
            .try_for_each(|file| solve_fresh(file));
    }
    if arguments.peers.is_empty() {
        println!("nothing to race: give --peer COMMAND and puzzle files; see docs/performance.md");
        return Ok(());
    }
    arguments
        .files
        .iter()
        .try_for_each(|file| race(file, &arguments))
}

fn contenders(arguments: &Arguments) -> Result<Vec<Contender>> {
    let words = |text: &str| {
        text.split_whitespace()
            .map(str::to_owned)
            .collect::<Vec<_>>()
    };
    let mut all: Vec<_> = arguments
        .peers
        .iter()
        .map(|peer| Contender {
            name: peer.clone(),
            words: words(peer),
        })
        .collect();
    for (&contest, jobs) in arguments
        .contests
        .iter()
        .flat_map(|contest| arguments.jobs.iter().map(move |jobs| (contest, jobs)))
    {
        let solve = |how: &str| {
            (
                env!("CARGO_BIN_EXE_sudonet").to_owned(),
                format!("solve -q --format line --jobs {jobs} {how}"),
            )
        };
        let (program, flags) = match contest {
            Contest::Fresh if *jobs > 1 => continue,
            Contest::Fresh => (
                std::env::current_exe()?.display().to_string(),
                "--solve-fresh".to_owned(),
            ),
            Contest::Warm => solve("--rules singles"),
            Contest::Lanes => solve("--engine lanes"),
        };
        all.push(Contender {
            name: format!("sudonet {contest:?}, jobs {jobs}"),
            words: [vec![program], words(&flags)].concat(),
        });
    }
    for run in &arguments.runs {
        let words = [vec![env!("CARGO_BIN_EXE_sudonet").to_owned()], words(run)].concat();
        all.push(Contender {
            name: format!("sudonet {run}"),
            words,
        });
    }
    let pin = arguments
        .cores
        .as_ref()
        .map(|cores| words(&format!("taskset -c {cores}")))
        .unwrap_or_default();
    Ok(all
        .into_iter()
        .map(|contender| Contender {
            words: [pin.clone(), contender.words].concat(),
            ..contender
        })
        .collect())
}

fn race(file: &Path, arguments: &Arguments) -> Result<()> {
    let (contenders, scratch) = (contenders(arguments)?, tempfile::tempdir()?);
    let (input, output) = (
        scratch.path().join(file.file_name().context("no file")?),
        scratch.path().join("solutions"),
    );
    let text = fs::read_to_string(file).with_context(|| file.display().to_string())?;
    // One pass over a small file is mostly start-up, so it takes several to find the length.
    let (mut repeats, is_one_problem) = (1, file.extension().is_some_and(|ending| ending == "dlx"));
    loop {
        fs::write(&input, (text.trim_end().to_owned() + "\n").repeat(repeats))?;
        match RUN_TIME
            .div_duration_f64(contenders[0].time(&input, &output)?)
            .round() as usize
        {
            _ if is_one_problem => break,
            0 | 1 => break,
            factor => repeats *= factor,
        }
    }
    let expected = fs::read(&output)?;
    let mut times = vec![Vec::new(); contenders.len()];
    for _ in 0..arguments.rounds.max(1) {
        for (contender, times) in contenders.iter().zip(&mut times) {
            times.push(contender.time(&input, &output)?);
            ensure!(
                fs::read(&output)? == expected,
                "{} gives other answers than {}",
                contender.name,
                contenders[0].name
            );
        }
    }
    times.iter_mut().for_each(|times| times.sort());
    let (puzzles, median) = (
        if is_one_problem {
            1
        } else {
            text.lines().count() * repeats
        },
        |times: &Vec<Duration>| times[times.len() / 2],
    );
    let fastest_peer = times[..arguments.peers.len()]
        .iter()
        .map(median)
        .min()
        .context("no peer")?;
    println!(
        "{}: {puzzles} puzzles; µs a puzzle as median (least to most); throughput over the fastest peer",
        file.display()
    );
    for (contender, times) in contenders.iter().zip(&times) {
        let [middle, least, most] = [median(times), times[0], times[times.len() - 1]]
            .map(|time| time.as_secs_f64() * 1e6 / puzzles as f64);
        let ratio = fastest_peer.div_duration_f64(median(times));
        println!(
            "  {:<36} {middle:>9.2} ({least:.2} to {most:.2})  {ratio:.2}×",
            contender.name
        );
    }
    Ok(())
}

impl Contender {
    fn time(&self, input: &Path, output: &Path) -> Result<Duration> {
        let (program, flags) = self.words.split_first().context("an empty command")?;
        let (output, started) = (File::create(output)?, Instant::now());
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

fn solve_fresh(file: &Path) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    tokio::runtime::Builder::new_current_thread()
        .build()?
        .block_on(async {
            for line in fs::read_to_string(file)?.lines() {
                let puzzle: Puzzle = line.parse()?;
                let mut network = Network::spawn(puzzle.shape().cover())?;
                let Outcome::Solved(marks) = network.solve(&puzzle.seeds()).await? else {
                    anyhow::bail!("singles do not solve {line}")
                };
                network.shutdown().await?;
                let grid = Grid::from_marks(puzzle.shape(), &marks);
                ensure!(puzzle.is_solved_by(&grid), "a wrong solution to {line}");
                writeln!(out, "{grid}")?;
            }
            Ok(out.flush()?)
        })
}
