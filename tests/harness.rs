//! Runs the binary, and holds what it wrote.

use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::Duration;

use serde_json::Value;

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_sudonet");

pub(crate) fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The text of a file in `puzzles/`.
pub(crate) fn all_of(set: &str) -> String {
    std::fs::read_to_string(root().join(format!("puzzles/{set}.txt"))).unwrap()
}

/// The first puzzle of a file in `puzzles/`.
pub(crate) fn first_of(set: &str) -> String {
    all_of(set).lines().next().unwrap().to_owned()
}

/// The binary in the repository's root, with arguments that hold no spaces.
pub(crate) fn command(arguments: &str) -> Command {
    let mut command = Command::new(BINARY);
    command
        .args(arguments.split_whitespace())
        .current_dir(root())
        .env_remove("RUST_LOG");
    command
}

#[derive(Debug)]
pub(crate) struct Ran {
    pub(crate) out: String,
    pub(crate) err: String,
    pub(crate) code: i32,
}

impl Ran {
    pub(crate) fn of(command: Command, stdin: &str) -> Self {
        let output = assert_cmd::Command::from_std(command)
            .write_stdin(stdin)
            .timeout(Duration::from_secs(120))
            .output()
            .unwrap();
        Self {
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
            code: output.status.code().expect("it hung, or was killed"),
        }
    }

    pub(crate) fn lines(&self) -> Vec<&str> {
        self.out.lines().collect()
    }

    pub(crate) fn json(&self) -> Vec<Value> {
        self.out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    /// It exited with this code, and standard error has these words.
    #[track_caller]
    pub(crate) fn assert_complained(&self, code: i32, words: &str) {
        assert_eq!(self.code, code, "{self:?}");
        assert!(self.err.contains(words), "wanted {words:?}: {self:?}");
    }

    /// It ended with an error in these words, before it wrote any result.
    #[track_caller]
    pub(crate) fn assert_refused(&self, words: &str) {
        self.assert_complained(2, words);
        assert!(self.out.is_empty(), "{self:?}");
    }
}

pub(crate) fn run(arguments: &str) -> Ran {
    pipe("", arguments)
}

pub(crate) fn pipe(stdin: &str, arguments: &str) -> Ran {
    Ran::of(command(arguments), stdin)
}

pub(crate) fn signal(child: &Child, name: &str) {
    let kill = format!("kill -{name} {}", child.id());
    let status = Command::new("sh").args(["-c", &kill]).status().unwrap();
    assert!(status.success());
}
