//! What a job tells its server.
//!
//! A job's standard output is its result, just as in a terminal. On standard error it writes a
//! [`Report`] wherever a terminal would get a sentence, so the server never has to read prose.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// A job ends after this long, whatever it is doing.
pub(crate) const TIME_LIMIT: Duration = Duration::from_secs(40);

/// One line of a job's standard error. A job sends any number of warnings, and then says how it
/// ended.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub enum Report {
    /// Something that the visitor should know, though the job goes on.
    Warning(String),
    /// The result is complete. Its verdict need not be `solved`.
    Finished,
    /// There is no result.
    Failed(Failure),
}

/// Why a job has no result.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, thiserror::Error)]
pub enum Failure {
    /// The text holds nothing that reads as a puzzle.
    #[error("no puzzle found; for DLX text, choose dlx under \"Size, variants and format\"")]
    NoPuzzle,
    /// A flag has a value that it cannot take.
    #[error("invalid value '{value}' for '{flag}': {cause}")]
    BadFlag {
        /// The flag, as `--help` shows it.
        flag: String,
        /// What it was given.
        value: String,
        /// What is wrong with that.
        cause: String,
    },
    /// The job reached its time limit.
    #[error("stopped at the limit of {} seconds", TIME_LIMIT.as_secs())]
    OutOfTime,
    /// The command refused the puzzle or the flags, in these words.
    #[error("{0}")]
    Refused(String),
}

impl Report {
    /// The report as one line of JSON, with no line break.
    pub fn to_line(&self) -> String {
        serde_json::to_string(self).expect("a report holds only strings")
    }

    /// `None` for any other line, such as a panic's message.
    pub(crate) fn from_line(line: &str) -> Option<Self> {
        serde_json::from_str(line).ok()
    }
}
