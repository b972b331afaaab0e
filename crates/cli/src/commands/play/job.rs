//! Runs one of sudonet's own commands for a visitor.
//!
//! Each gets a process of its own, so that ending it ends all of its work and frees all of its memory.

use std::process::Stdio;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use tokio::io::AsyncWriteExt;
use tokio::process::Command;
use tokio::sync::Semaphore;

use super::leash::{IN_SERVER, TIME_LIMIT, out_of_time};

/// Search stops here, and still has a run to show.
const SEARCH_LIMIT: &str = "--timeout=15s";

static TURNS: Semaphore = Semaphore::const_new(3);

/// The flags that a visitor may set. None of them names a file to write.
const FOR_READING: [&str; 4] = ["size", "box", "input-format", "symbols"];
const FOR_VARIANTS: [&str; 3] = ["variant", "regions", "ignore"];
const FOR_SOLVING: [&str; 5] = ["rules", "engine", "search", "seed", "fault"];

/// A puzzle as it was typed, and flags by their long names.
#[derive(Clone, Deserialize, Serialize)]
pub(super) struct Settings {
    pub(super) text: String,
    pub(super) flags: Vec<(String, String)>,
}

/// What a command wrote.
pub(super) struct Written {
    pub(super) output: String,
    pub(super) warnings: Vec<String>,
}

impl Settings {
    /// The replay page.
    pub(super) async fn trace(&self) -> Result<Written> {
        let limit = (!sudonet_trace::is_saved(self.text.as_bytes())).then_some(SEARCH_LIMIT);
        let command = [&["trace", "-", "--format=html"], limit.as_slice()].concat();
        self.run(&command, &[&FOR_READING, &FOR_VARIANTS, &FOR_SOLVING])
            .await
    }

    /// What `reading.rs` makes of the text.
    pub(super) async fn read(&self) -> Result<Written> {
        self.run(&["play"], &[&FOR_READING, &FOR_VARIANTS]).await
    }

    pub(super) async fn hint(&self, progress: &str, level: u8) -> Result<Written> {
        let command = [
            "hint",
            "-",
            &never_a_file(progress)?,
            "--format=json",
            &format!("--level={level}"),
            SEARCH_LIMIT,
        ];
        self.run(&command, &[&["size", "box"], &FOR_VARIANTS]).await
    }

    pub(super) async fn generate(&self) -> Result<Written> {
        self.run(
            &["generate", "--seed=random", "--jobs=1"],
            &[&["size", "box", "level"], &FOR_VARIANTS],
        )
        .await
    }

    async fn run(&self, command: &[&str], allowed: &[&[&str]]) -> Result<Written> {
        let mut process = Command::new(std::env::current_exe()?);
        process
            .args(command)
            .arg("--quiet")
            .env(IN_SERVER, std::process::id().to_string())
            .env_remove("RUST_LOG")
            .kill_on_drop(true);
        for (name, value) in self
            .flags
            .iter()
            .filter(|(name, _)| allowed.concat().contains(&name.as_str()))
        {
            process.arg(format!(
                "--{name}={}",
                if name == "regions" {
                    never_a_file(value)?
                } else {
                    value.clone()
                }
            ));
        }
        let _turn = TURNS
            .try_acquire()
            .context("three runs are under way already; try again when one is over")?;
        let mut child = process
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        let mut input = child.stdin.take().context("the run has no input")?;
        // A command may rightly end before it has read everything.
        let feed = async move { _ = input.write_all(self.text.as_bytes()).await };
        let both = tokio::time::timeout(TIME_LIMIT, async {
            tokio::join!(feed, child.wait_with_output()).1
        });
        let Ok(ended) = both.await else {
            bail!(out_of_time())
        };
        let ended = ended?;
        let (output, said) = (
            String::from_utf8(ended.stdout)?,
            String::from_utf8_lossy(&ended.stderr),
        );
        let warnings = Vec::from_iter(said.lines().filter_map(for_a_visitor));
        // 1 is the exit code of every verdict but `solved`.
        if matches!(ended.status.code(), Some(0 | 1)) && !output.is_empty() {
            return Ok(Written { output, warnings });
        }
        ensure!(!warnings.is_empty(), "the run ended with {}", ended.status);
        bail!("{}", warnings.join("\n"))
    }
}

/// A line of standard error, without what only a terminal's user needs.
fn for_a_visitor(line: &str) -> Option<String> {
    let line = line
        .trim()
        .trim_start_matches("sudonet: ")
        .trim_start_matches("error: ");
    let line = line
        .replace("stdin: ", "")
        .replace("stdin:", "line ")
        .replace("stdin holds", "the text holds");
    let line = line.replace(
        "no puzzle found",
        "no puzzle found; for DLX text, choose dlx under \"Size, variants and format\"",
    );
    (!line.is_empty() && !line.starts_with("For more information")).then_some(line)
}

/// Some arguments are read as a file if there is one of that name. No file's name is like what this returns.
fn never_a_file(cells: &str) -> Result<String> {
    ensure!(
        !cells.contains(['/', '\\']),
        "expected a letter or a digit for each cell, but found a slash"
    );
    Ok(format!("{cells}\n"))
}
