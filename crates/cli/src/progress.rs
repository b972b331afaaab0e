//! A progress bar on a terminal, once the work has turned out to be long.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::output;

const PATIENCE: Duration = Duration::from_millis(500);

/// What progress is measured against.
pub(crate) enum Total {
    Unknown,
    Items(u64),
    /// The lines of a file, which are counted only if the bar is ever shown.
    Lines(PathBuf),
}

/// Clears itself when dropped, and on a signal. The echo of Ctrl-C moves the cursor past it, so then
/// its last state stays on the screen.
pub(crate) struct Progress(ProgressBar);

impl Progress {
    pub(crate) fn start(total: Total, wanted: bool) -> Self {
        let bar = ProgressBar::hidden();
        let (to_clear, to_reveal) = (bar.clone(), bar.clone());
        if wanted && io::stderr().is_terminal() {
            output::finish_writing_on_interrupt(move || to_clear.finish_and_clear());
            thread::spawn(move || reveal(&to_reveal, total));
        } else {
            output::finish_writing_on_interrupt(|| {});
        }
        Self(bar)
    }

    pub(crate) fn reach(&self, position: u64, puzzles: u64) {
        self.0.set_position(position);
        self.0.set_message(format!("{} done", output::grouped(puzzles)));
    }

    /// Takes the bar off the screen while something else is written there.
    pub(crate) fn aside<T>(&self, write: impl FnOnce() -> T) -> T {
        self.0.suspend(write)
    }

    /// Prints results, which disturb the bar only if they go to a terminal too.
    pub(crate) fn print(&self, records: &[u8]) -> anyhow::Result<()> {
        if !self.0.is_hidden() && io::stdout().is_terminal() {
            self.aside(|| output::print(records))
        } else {
            output::print(records)
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}

fn reveal(bar: &ProgressBar, total: Total) {
    thread::sleep(PATIENCE);
    let length = match total {
        Total::Unknown => None,
        Total::Items(count) => Some(count),
        Total::Lines(path) => count_lines(&path).ok(),
    };
    let template =
        if length.is_some() { "{wide_bar} {percent}% {msg}, {eta} left" } else { "{spinner} {elapsed} {msg}" };
    if let Ok(style) = ProgressStyle::with_template(template)
        && !bar.is_finished()
    {
        bar.set_length(length.unwrap_or(u64::MAX));
        bar.set_style(style);
        bar.set_draw_target(ProgressDrawTarget::stderr());
        bar.enable_steady_tick(Duration::from_millis(100));
    }
}

fn count_lines(path: &Path) -> io::Result<u64> {
    let (mut file, mut lines) = (BufReader::new(File::open(path)?), 0);
    while file.skip_until(b'\n')? > 0 {
        lines += 1;
    }
    Ok(lines)
}
