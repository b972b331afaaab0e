//! How a job knows that it must stop, in case its server is killed too suddenly to end it.

use std::time::{Duration, Instant};
use std::{env, thread};

use crate::failure::{Failure, TIME_LIMIT};

/// In a job, this variable holds the server's process id. It is not a flag, because a flag would
/// become part of the public command line.
pub(crate) const SERVER_ID: &str = "SUDONET_IN_SERVER";

const BETWEEN_CHECKS: Duration = Duration::from_millis(100);

/// A job's tie to the server that started it.
#[derive(Clone, Copy, Debug)]
pub struct Leash {
    server: u32,
}

impl Leash {
    /// `None` unless this process is a job.
    pub fn of_this_process() -> Option<Self> {
        let server = env::var(SERVER_ID).ok()?.parse().ok()?;
        Some(Self { server })
    }

    /// Blocks until the job must stop. Returns the failure to report, or `None` if the server has
    /// gone and nobody is left to hear it.
    pub fn wait(self) -> Option<Failure> {
        let started = Instant::now();
        while is_child_of(self.server) {
            if started.elapsed() >= TIME_LIMIT {
                return Some(Failure::OutOfTime);
            }
            thread::sleep(BETWEEN_CHECKS);
        }
        None
    }
}

/// When a parent dies, Unix gives its children another.
#[cfg(unix)]
fn is_child_of(server: u32) -> bool {
    std::os::unix::process::parent_id() == server
}

/// Other systems do not tell, so there only the time limit ends an orphan.
#[cfg(not(unix))]
fn is_child_of(_: u32) -> bool {
    true
}
