//! Prints the tables of times beside peers: whole processes on one core, taking turns. See docs/performance.md.
#![expect(clippy::print_stdout, reason = "a benchmark's result is its output")]

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::Parser;

/// Files have one puzzle a line, and are given by absolute path. A row is left out if it lacks its file or its peer.
#[derive(Parser)]
struct Arguments {
    /// The sudonet binary of the first release
    #[arg(long)]
    released: Option<PathBuf>,
    /// The Go original, which takes a file and prints one solution a line
    #[arg(long)]
    go: Option<PathBuf>,
    /// Puzzles that singles solve
    #[arg(long)]
    easy: Option<PathBuf>,
    /// Puzzles that nets do not solve
    #[arg(long)]
    hardest: Option<PathBuf>,
    /// Hard puzzles given as pencil marks
    #[arg(long)]
    pencil_marks: Option<PathBuf>,
    /// Puzzles with no solution, one or many
    #[arg(long)]
    verdicts: Option<PathBuf>,
    /// Time these variants instead, against the first of --hardest: a name, flags and an input a line, between tabs
    #[arg(long)]
    variants: Option<PathBuf>,
    /// Time `explain` on these puzzles instead, against --hodoku, and `rate` on them and on --hardest against --released
    #[arg(long)]
    paths: Option<PathBuf>,
    /// A program that takes a file, and prints a line for each puzzle that HoDoKu has solved
    #[arg(long)]
    hodoku: Option<PathBuf>,
    /// The two sides take turns until this many seconds have passed, and each one's median counts
    #[arg(long, default_value_t = 30.0)]
    seconds: f64,
    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

struct Target<'a> {
    work: &'a str,
    text: Option<String>,
    flags: &'a str,
    peer: Peer<'a>,
}

#[derive(Clone, Copy)]
enum Peer<'a> {
    Go,
    Released(&'a str),
}

struct Run {
    seconds: f64,
    megabytes: f64,
    answers: Vec<String>,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let read = |file: &Option<PathBuf>| {
        file.as_ref()
            .map(|file| fs::read_to_string(file).with_context(|| file.display().to_string()))
            .transpose()
    };
    let (easy, hardest, default) = (
        read(&arguments.easy)?,
        read(&arguments.hardest)?,
        Peer::Released(""),
    );
    let first = hardest
        .as_ref()
        .and_then(|text| text.lines().next())
        .map(str::to_owned);
    if let (Some(rows), Some(released), Some(first)) =
        (read(&arguments.variants)?, &arguments.released, &first)
    {
        return time_variants(&rows, released, first);
    }
    if let Some(paths) = read(&arguments.paths)? {
        return time_coaching(&paths, hardest.as_deref(), &arguments);
    }
    let targets = [
        (
            "easy × 20",
            easy.map(|text| (text.trim_end().to_owned() + "\n").repeat(20)),
            "--engine worlds",
            Peer::Go,
        ),
        ("hardest", hardest.clone(), "--engine worlds", default),
        (
            "hardest",
            hardest,
            "--rules all,nested-nets --search none",
            default,
        ),
        ("first of hardest", first, "", default),
        (
            "pencil marks",
            read(&arguments.pencil_marks)?,
            "",
            Peer::Released("--engine direct"),
        ),
        ("verdicts", read(&arguments.verdicts)?, "", default),
        (
            "empty 16×16",
            Some(".".repeat(256)),
            "--size 16",
            Peer::Released("--size 16"),
        ),
    ];
    println!("| Work | Flags | Against | Turns | Its time | Time | Memory | Speed-up |");
    println!("|---|---|---|--:|--:|--:|--:|--:|");
    // A peer's run can take minutes, so one race serves all the rows that have its work and its peer.
    let targets = targets.map(|(work, text, flags, peer)| Target {
        work,
        text,
        flags,
        peer,
    });
    targets
        .chunk_by(|one, next| one.work == next.work)
        .try_for_each(|rows| race(rows, &arguments))
}

fn race(rows: &[Target<'_>], arguments: &Arguments) -> Result<()> {
    let solve = |flags: &str| format!("solve -q --format line --jobs 1 {flags}");
    let (peer, peer_flags, against) = match rows[0].peer {
        Peer::Go => (&arguments.go, String::new(), "Go".to_owned()),
        Peer::Released(flags) => (
            &arguments.released,
            solve(flags),
            format!("released {flags}"),
        ),
    };
    let (Some(peer), Some(text)) = (peer, &rows[0].text) else {
        return Ok(());
    };
    let (scratch, started) = (tempfile::tempdir()?, Instant::now());
    fs::write(scratch.path().join("puzzles.txt"), text)?;
    let (mut theirs, mut ours) = (Vec::new(), Vec::from_iter(rows.iter().map(|_| Vec::new())));
    while theirs.is_empty() || started.elapsed().as_secs_f64() < arguments.seconds {
        let expected = run(peer, &peer_flags, scratch.path())?;
        for (row, runs) in rows.iter().zip(&mut ours) {
            let found = run(
                Path::new(env!("CARGO_BIN_EXE_sudonet")),
                &solve(row.flags),
                scratch.path(),
            )?;
            ensure!(
                found.answers == expected.answers,
                "{}: the answers differ from those of {against}",
                row.work
            );
            runs.push(found);
        }
        theirs.push(expected);
    }
    for (Target { work, flags, .. }, runs) in rows.iter().zip(&ours) {
        let (its_time, time) = (median_seconds(&theirs), median_seconds(runs));
        let (speed_up, memory) = (
            its_time / time,
            runs.iter().map(|run| run.megabytes).fold(0.0, f64::max),
        );
        let turns = runs.len();
        println!(
            "| {work} | {flags} | {against} | {turns} | {its_time:.2} s | {time:.2} s | {memory:.0} MB \
             | {speed_up:.2}× |"
        );
    }
    Ok(())
}

/// Each variant follows a run of the released binary on one hard puzzle, whose median is the unit of time.
fn time_variants(rows: &str, released: &Path, hardest: &str) -> Result<()> {
    let (scratch, solve) = (tempfile::tempdir()?, "solve -q --format line --jobs 1");
    let (mut units, mut ours) = (Vec::new(), Vec::new());
    for row in rows.lines() {
        let [name, flags, input] = row
            .split('\t')
            .collect::<Vec<_>>()
            .try_into()
            .ok()
            .context("expected three fields")?;
        fs::write(scratch.path().join("puzzles.txt"), hardest)?;
        units.push(run(released, solve, scratch.path())?);
        fs::write(scratch.path().join("puzzles.txt"), input)?;
        ours.push((
            run(
                Path::new(env!("CARGO_BIN_EXE_sudonet")),
                &format!("{solve} {flags}"),
                scratch.path(),
            )?,
            name,
        ));
    }
    ensure!(!ours.is_empty(), "there are no variants");
    ours.sort_by(|one, other| other.0.seconds.total_cmp(&one.0.seconds));
    let (unit, (median, _)) = (median_seconds(&units), &ours[ours.len() / 2]);
    println!("| Variant | Time | Memory | Against {unit:.2} s |\n|---|--:|--:|--:|");
    for (
        Run {
            seconds, megabytes, ..
        },
        name,
    ) in ours
        .iter()
        .take(5)
        .map(|(run, name)| (run, *name))
        .chain([(median, "median")])
    {
        println!(
            "| {name} | {seconds:.2} s | {megabytes:.0} MB | {:.2}× |",
            seconds / unit
        );
    }
    Ok(())
}

/// `explain` takes one puzzle, so its time is that of a process for each.
fn time_coaching(paths: &str, more: Option<&str>, arguments: &Arguments) -> Result<()> {
    let (scratch, ours) = (
        tempfile::tempdir()?,
        Path::new(env!("CARGO_BIN_EXE_sudonet")),
    );
    let time = |program: &Path, flags: &str, text: &str| {
        fs::write(scratch.path().join("puzzles.txt"), text)?;
        run(program, flags, scratch.path()).map(|run| run.seconds)
    };
    let row = |work: &str, theirs: f64, ours: f64| {
        println!(
            "| {work} | {theirs:.2} s | {ours:.2} s | {:.2}× |",
            ours / theirs
        )
    };
    println!("| Work | The peer | sudonet | Ratio |\n|---|--:|--:|--:|");
    if let Some(hodoku) = &arguments.hodoku {
        row(
            "explain",
            time(hodoku, "", paths)?,
            paths
                .lines()
                .map(|puzzle| time(ours, "explain", puzzle))
                .sum::<Result<f64>>()?,
        );
    }
    for (work, text) in [("rate, --paths", Some(paths)), ("rate, --hardest", more)] {
        let (Some(released), Some(text), rate) = (&arguments.released, text, "rate -q --jobs 1")
        else {
            continue;
        };
        let turns = (0..3)
            .map(|_| Ok((time(released, rate, text)?, time(ours, rate, text)?)))
            .collect::<Result<Vec<_>>>()?;
        row(
            work,
            turns.iter().map(|turn| turn.0).sum::<f64>() / 3.0,
            turns.iter().map(|turn| turn.1).sum::<f64>() / 3.0,
        );
    }
    Ok(())
}

fn median_seconds(runs: &[Run]) -> f64 {
    let mut seconds: Vec<f64> = runs.iter().map(|run| run.seconds).collect();
    seconds.sort_by(f64::total_cmp);
    f64::midpoint(seconds[(seconds.len() - 1) / 2], seconds[seconds.len() / 2])
}

/// Runs a program on the scratch folder's puzzles, under GNU time for its peak memory.
fn run(program: &Path, flags: &str, scratch: &Path) -> Result<Run> {
    let [input, output, memory] =
        ["puzzles.txt", "answers", "memory"].map(|name| scratch.join(name));
    let mut command = Command::new("time");
    command
        .args(["-q", "-f", "%M", "-o"])
        .arg(&memory)
        .args(["taskset", "-c", "0"])
        .arg(program);
    command
        .args(flags.split_whitespace())
        .arg(input)
        .stdout(File::create(&output)?)
        .stderr(Stdio::null());
    let started = Instant::now();
    // A puzzle with no solution or with many sets the exit code, so it is the answers that show a failure.
    command.status().context("GNU time")?;
    let seconds = started.elapsed().as_secs_f64();
    // What follows the first word, such as which two of many solutions, may differ.
    let answers: Vec<String> = fs::read_to_string(output)?
        .lines()
        .filter_map(|line| line.split_whitespace().next())
        .map(str::to_owned)
        .collect();
    ensure!(
        !answers.is_empty(),
        "{} {flags} answered nothing",
        program.display()
    );
    Ok(Run {
        seconds,
        megabytes: fs::read_to_string(memory)?.trim().parse::<f64>()? / 1024.0,
        answers,
    })
}
