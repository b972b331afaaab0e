//! Runs one of sudonet's own commands for a visitor, in a process of its own.

use std::io;
use std::path::PathBuf;
use std::process::{self, Output, Stdio};

use sudonet_experiments::Experiment;
use sudonet_formats::Complaint;
use tokio::io::AsyncWriteExt;
use tokio::process::{Child, Command};
use tokio::sync::Semaphore;

use crate::error::Error;
use crate::failure::{Failure, TIME_LIMIT};
use crate::leash::SERVER_ID;
use crate::report::Report;
use crate::settings::{Flag, Settings};

/// Search stops well before the job's own limit, so that there is still a run to show.
const SEARCH_LIMIT: &str = "--timeout=15s";

const MOST_AT_ONCE: usize = 3;

/// What a visitor can ask for.
#[derive(Clone, Copy)]
pub(crate) enum Job<'a> {
    /// The replay page.
    Trace,
    /// The text's [`Reading`](crate::Reading).
    Read,
    /// The way to the next digit, from the player's grid.
    Hint { progress: &'a str, level: u8 },
    /// A new puzzle.
    Generate,
    /// The true candidates, the redundant clues or a clash.
    Analyse,
    /// An experiment's [`Findings`](crate::Findings). It is not named by a string, so that a
    /// visitor's text never stands where it could be taken for a flag.
    Experiment(Experiment),
}

/// What a job that finished has written.
#[derive(Debug)]
pub(crate) struct Written {
    pub(crate) output: String,
    pub(crate) warnings: Vec<Complaint>,
}

/// Starts jobs, a few at a time.
pub(crate) struct Jobs {
    program: PathBuf,
    turns: Semaphore,
}

impl Job<'_> {
    fn arguments(self, settings: &Settings) -> Result<Vec<String>, Error> {
        let command: &[&str] = match self {
            // A saved trace is only replayed, so `trace` would reject `--timeout` for it.
            Self::Trace if sudonet_trace::is_saved(settings.text.as_bytes()) => {
                &["trace", "-", "--format=html"]
            }
            Self::Trace => &["trace", "-", "--format=html", SEARCH_LIMIT],
            // Run as a job, `play` starts no server. It prints what it reads in standard input.
            Self::Read => &["play"],
            Self::Hint { .. } => &["hint", "-", "--format=json", SEARCH_LIMIT],
            Self::Generate => &["generate", "--seed=random", "--jobs=1"],
            Self::Analyse => &["analyse", "-", "--format=json", "--jobs=1", SEARCH_LIMIT],
            Self::Experiment(experiment) => &["experiment", experiment.name(), "-"],
        };
        let mut arguments: Vec<String> = command.iter().map(ToString::to_string).collect();
        arguments.push("--quiet".to_owned());
        if let Self::Hint { progress, level } = self {
            arguments.push(never_a_file(progress)?);
            arguments.push(format!("--level={level}"));
        }
        for Flag { name, value } in &settings.flags {
            if !self.takes(name) {
                continue;
            }
            if name == "regions" {
                arguments.push(format!("--regions={}", never_a_file(value)?));
            } else {
                arguments.push(format!("--{name}={value}"));
            }
        }
        Ok(arguments)
    }

    /// Whether a visitor may set this flag. None of these names a file to write.
    fn takes(self, flag: &str) -> bool {
        match flag {
            "size" | "box" | "variant" | "regions" | "ignore" => true,
            "input-format" | "symbols" => !matches!(self, Self::Hint { .. } | Self::Generate),
            "rules" | "engine" | "search" | "seed" | "fault" => matches!(self, Self::Trace),
            "level" => matches!(self, Self::Generate),
            _ => false,
        }
    }
}

/// Some arguments are read as a file if there is one of that name. This refuses a path, and adds a
/// line break so that the text cannot name a file in the server's own folder either.
fn never_a_file(cells: &str) -> Result<String, Error> {
    if cells.contains(['/', '\\']) {
        return Err(Error::Slash);
    }
    Ok(format!("{cells}\n"))
}

impl Jobs {
    /// Jobs that run `program`, the `sudonet` binary.
    pub(crate) fn new(program: PathBuf) -> Self {
        Self {
            program,
            turns: Semaphore::new(MOST_AT_ONCE),
        }
    }

    /// Runs a job to its end. Dropping the future kills the job.
    pub(crate) async fn run(&self, job: Job<'_>, settings: &Settings) -> Result<Written, Error> {
        let arguments = job.arguments(settings)?;
        let _turn = self.turns.try_acquire().map_err(|_| Error::Busy)?;
        let child = Command::new(&self.program)
            .args(arguments)
            .env(SERVER_ID, process::id().to_string())
            .env_remove("RUST_LOG")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .kill_on_drop(true)
            .spawn()?;
        match tokio::time::timeout(TIME_LIMIT, feed_and_wait(child, &settings.text)).await {
            Ok(ended) => written(ended?),
            Err(_elapsed) => Err(Error::Failed {
                warnings: Vec::new(),
                failure: Failure::OutOfTime,
            }),
        }
    }
}

/// Writes and reads at the same time, so that neither side waits for ever on a full pipe.
async fn feed_and_wait(mut child: Child, text: &str) -> io::Result<Output> {
    let input = child.stdin.take();
    let feed = async move {
        if let Some(mut input) = input {
            // A command may rightly end before it has read everything.
            _ = input.write_all(text.as_bytes()).await;
        }
    };
    let ((), ended) = tokio::join!(feed, child.wait_with_output());
    ended
}

/// The job's result, if its reports say that it has one.
fn written(ended: Output) -> Result<Written, Error> {
    let mut warnings = Vec::new();
    let reports = String::from_utf8_lossy(&ended.stderr);
    for report in reports.lines().filter_map(Report::from_line) {
        match report {
            Report::Warning(warning) => warnings.push(warning),
            Report::Failed(failure) => return Err(Error::Failed { warnings, failure }),
            // As when singles cannot finish an experiment's puzzle.
            Report::Finished if ended.stdout.is_empty() => {
                let failure = Failure::AsWarned;
                return Err(Error::Failed { warnings, failure });
            }
            Report::Finished => {
                let output = String::from_utf8(ended.stdout).map_err(io::Error::other)?;
                return Ok(Written { output, warnings });
            }
        }
    }
    Err(Error::Crashed(ended.status))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ended_with(reports: &[Report]) -> Result<Written, Error> {
        let mut stderr = "a line that is no report\n".to_owned();
        for report in reports {
            stderr += &report.to_line();
            stderr.push('\n');
        }
        written(Output {
            status: process::ExitStatus::default(),
            stdout: b"result".to_vec(),
            stderr: stderr.into_bytes(),
        })
    }

    #[test]
    fn only_a_job_that_says_it_finished_has_a_result() {
        let warning = Report::Warning(Complaint::new("error: two\nlines"));
        let finished = ended_with(&[warning.clone(), Report::Finished]).unwrap();
        assert_eq!(finished.output, "result");
        assert_eq!(finished.warnings, [Complaint::new("error: two\nlines")]);

        let failed = ended_with(&[warning.clone(), Report::Failed(Failure::OutOfTime)]);
        assert_eq!(
            failed.unwrap_err().to_string(),
            "error: two\nlines\nstopped at the limit of 40 seconds"
        );
        assert!(matches!(ended_with(&[warning]), Err(Error::Crashed(_))));
    }

    #[test]
    fn a_job_gets_only_the_flags_that_it_takes() {
        let settings = Settings {
            text: String::new(),
            flags: vec![
                Flag::new("size", "4"),
                Flag::new("output", "page.html"),
                Flag::new("engine", "rounds"),
            ],
        };
        let arguments = Job::Read.arguments(&settings).unwrap();
        assert_eq!(arguments, ["play", "--quiet", "--size=4"]);
    }
}
