//! How a job ends itself, in case its server is killed too suddenly to end it.

use std::time::{Duration, Instant};
use std::{env, process, thread};

use crate::exit::Exit;
use crate::output;

/// Holds the server's process id, in the server's own processes. There `play` describes standard
/// input and serves nothing. A flag would be public.
pub(super) const IN_SERVER: &str = "SUDONET_IN_SERVER";

/// A job ends here, whatever it is doing.
pub(super) const TIME_LIMIT: Duration = Duration::from_secs(40);

const BETWEEN_LOOKS: Duration = Duration::from_millis(100);

/// If this process is a job, makes it end with its server, and at the time limit.
pub(crate) fn end_with_server() {
    let Some(server) = env::var(IN_SERVER).ok().and_then(|id| id.parse().ok()) else {
        return;
    };
    let started = Instant::now();
    thread::spawn(move || {
        while is_child_of(server) {
            if started.elapsed() >= TIME_LIMIT {
                output::complain(&out_of_time());
                break;
            }
            thread::sleep(BETWEEN_LOOKS);
        }
        process::exit(Exit::Error as i32)
    });
}

pub(super) fn out_of_time() -> String {
    format!("stopped at the limit of {} seconds", TIME_LIMIT.as_secs())
}

/// An orphan is given another parent.
#[cfg(unix)]
fn is_child_of(server: u32) -> bool {
    std::os::unix::process::parent_id() == server
}

/// There is no telling, so only the time limit ends an orphan.
#[cfg(not(unix))]
fn is_child_of(_: u32) -> bool {
    true
}
