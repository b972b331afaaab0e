//! What can go wrong in the server.

use std::io;
use std::process::ExitStatus;

use sudonet_formats::Complaint;

use crate::failure::Failure;

/// Why the server could not start or answer, or a page could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Another program has the port that was asked for.
    #[error("port {0} is in use; give another --port, or --port 0 for any that is free")]
    PortInUse(u16),
    /// The system refused this port for another reason.
    #[error("cannot listen on port {0}")]
    Listen(u16, #[source] io::Error),
    /// As many jobs are running as the server allows.
    #[error("three runs are under way already; try again when one is over")]
    Busy,
    /// Text that should hold only cells looks like a path.
    #[error("expected a letter or a digit for each cell, but found a slash")]
    Slash,
    /// A job reported that it failed.
    #[error("{}{failure}", each_on_a_line(.warnings))]
    Failed {
        /// What it had warned of until then.
        warnings: Vec<Complaint>,
        /// Why it failed.
        failure: Failure,
    },
    /// A job ended without saying why.
    #[error("the run ended with {0}")]
    Crashed(ExitStatus),
    /// A run needs more memory than all the kept runs may have together.
    #[error("this run is over the limit of 128 MB that the server keeps")]
    TooLarge,
    /// Working out a page's path or its second solution failed.
    #[error(transparent)]
    Lab(#[from] sudonet_lab::Error),
    /// The system failed to run a job, to serve or to write.
    #[error(transparent)]
    Io(#[from] io::Error),
}

fn each_on_a_line(warnings: &[Complaint]) -> String {
    let mut lines = String::new();
    for warning in warnings {
        lines.push_str(&warning.to_string());
        lines.push('\n');
    }
    lines
}
