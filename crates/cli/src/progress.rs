//! A progress bar on a terminal, once the work has turned out to be long.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle, TermLike};

use crate::{interrupt, output};

/// Work that ends sooner than this never shows a bar.
const PATIENCE: Duration = Duration::from_millis(500);

/// What progress is measured against.
pub(crate) enum Total {
    Unknown,
    Items(u64),
    /// The lines of a file, which are counted only if the bar is ever shown.
    Lines(PathBuf),
}

/// Words beside the bar, which any thread may set, on how far the work on one record has come.
#[derive(Clone)]
pub(crate) struct Note(ProgressBar);

impl Note {
    pub(crate) fn new() -> Self {
        Self(ProgressBar::hidden())
    }

    /// `words` is called only if the bar is on the screen.
    pub(crate) fn set(&self, words: impl FnOnce() -> String) {
        if !self.0.is_hidden() {
            self.0.set_prefix(words() + "  ");
        }
    }
}

/// Clears itself when dropped, and on a signal.
pub(crate) struct Progress(ProgressBar);

impl Progress {
    pub(crate) fn start(total: Total, wanted: bool) -> Self {
        Self::start_with(Note::new(), total, wanted)
    }

    /// A bar that shows this note, if its total is unknown.
    pub(crate) fn start_with(Note(bar): Note, total: Total, wanted: bool) -> Self {
        let to_clear = bar.clone();
        interrupt::on_interrupt(move || to_clear.finish_and_clear());
        let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        if wanted && io::stderr().is_terminal() && !is_dumb {
            let to_reveal = bar.clone();
            thread::spawn(move || reveal(&to_reveal, total));
        }
        Self(bar)
    }

    /// Moves the bar, and gives the count of `things` beside it.
    pub(crate) fn reach(&self, position: u64, count: u64, things: &str) {
        self.0.set_position(position);
        self.0
            .set_message(format!("{} {things}", sudonet_grid::grouped(count)));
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
    let template = if length.is_some() {
        "{wide_bar} {percent}% {msg}, {eta} left"
    } else {
        "{spinner} {elapsed} {prefix}{msg}"
    };
    if let Ok(style) = ProgressStyle::with_template(template)
        && !bar.is_finished()
    {
        bar.set_length(length.unwrap_or(u64::MAX));
        bar.set_style(style);
        bar.set_draw_target(ProgressDrawTarget::term_like_with_hz(Box::new(OneLine), 20));
        bar.enable_steady_tick(Duration::from_millis(100));
    }
}

/// The line of standard error that the cursor is on. It is a little narrower than the terminal, to
/// leave room for the echo of `^C`. On a full line that would wrap, and the bar could not be
/// erased.
#[derive(Debug)]
struct OneLine;

impl TermLike for OneLine {
    fn width(&self) -> u16 {
        let columns = crossterm::terminal::size().map_or(80, |(columns, _)| columns);
        columns.max(40) - 5
    }

    fn write_str(&self, text: &str) -> io::Result<()> {
        io::stderr().write_all(text.as_bytes())
    }

    fn write_line(&self, text: &str) -> io::Result<()> {
        self.write_str(text)
    }

    fn clear_line(&self) -> io::Result<()> {
        self.write_str("\r\x1b[2K")
    }

    fn move_cursor_up(&self, _: usize) -> io::Result<()> {
        Ok(())
    }

    fn move_cursor_down(&self, _: usize) -> io::Result<()> {
        Ok(())
    }

    fn move_cursor_right(&self, _: usize) -> io::Result<()> {
        Ok(())
    }

    fn move_cursor_left(&self, _: usize) -> io::Result<()> {
        Ok(())
    }

    fn flush(&self) -> io::Result<()> {
        Ok(())
    }
}

fn count_lines(path: &Path) -> io::Result<u64> {
    let mut file = BufReader::new(File::open(path)?);
    let mut lines = 0;
    while file.skip_until(b'\n')? > 0 {
        lines += 1;
    }
    Ok(lines)
}
