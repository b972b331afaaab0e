//! What a job tells its server.
//!
//! A job's standard output is its result, just as in a terminal. On standard error it writes a
//! [`Report`] wherever a terminal would get a sentence, so the server never has to read prose.

use serde::{Deserialize, Serialize};
use sudonet_formats::Complaint;

use crate::failure::Failure;

/// One line of a job's standard error. A job sends any number of warnings, and then says how it
/// ended.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub enum Report {
    /// Something that the visitor should know, though the job goes on.
    Warning(Complaint),
    /// The result is complete. Its verdict need not be `solved`.
    Finished,
    /// There is no result.
    Failed(Failure),
}

impl Report {
    /// The report as one line of JSON, with no line break.
    pub fn to_line(&self) -> String {
        serde_json::to_string(self).expect("a report holds only strings and numbers")
    }

    /// `None` for any other line, such as a panic's message.
    pub(crate) fn from_line(line: &str) -> Option<Self> {
        serde_json::from_str(line).ok()
    }
}
