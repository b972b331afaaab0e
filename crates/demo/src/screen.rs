//! Shows the scenes on a terminal, and leaves the terminal as it was found.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};
use std::{env, panic};

use crossterm::cursor::{Hide, Show};
use crossterm::event::{self, Event, KeyEventKind};
use crossterm::terminal::{self, BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate};
use crossterm::{execute, queue};
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::{Terminal, TerminalOptions, Viewport};

use crate::frame;
use crate::ink::Palette;
use crate::playhead::{Playhead, Request};
use crate::run::Run;
use crate::scene::Scene;
use crate::surface::Size;

/// Scenes that are shorter than this share a frame.
const SHORTEST_FRAME: Duration = Duration::from_millis(16);

/// Whether the terminal needs restoring. A signal or a panic may get there before the drop does.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// How a demo on a screen ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It played to the end, or the viewer quit.
    Done {
        /// The verdict's frame, to print so that it stays in the scrollback.
        last_frame: String,
    },
    /// The viewer pressed Ctrl-C, which sent no signal because the terminal was in raw mode.
    Interrupted,
}

/// The alternate screen, in raw mode, until this is dropped.
#[derive(Debug)]
pub struct Screen {
    palette: Palette,
    /// It sends only what has changed since the last frame. `None` while the screen needs clearing.
    terminal: Option<Terminal<CrosstermBackend<WholeFrames>>>,
}

impl Screen {
    /// `None` unless standard output is a terminal that can be drawn on.
    ///
    /// It makes a panic restore the terminal first. A program that can be killed by a signal
    /// should have its handler call [`restore_terminal`].
    pub fn open() -> Option<Self> {
        let is_dumb = env::var_os("TERM").is_some_and(|name| name == "dumb");
        if is_dumb || !io::stdout().is_terminal() {
            return None;
        }
        // The message of a panic would vanish with the alternate screen.
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            restore_terminal();
            report(panic);
        }));
        terminal::enable_raw_mode().ok()?;
        IS_TAKEN.store(true, SeqCst);

        let in_colour = env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        // This comes first, so that its drop restores the mode if the next step fails.
        let screen = Self {
            palette: if in_colour {
                Palette::Colour
            } else {
                Palette::Monochrome
            },
            terminal: None,
        };
        execute!(io::stdout(), terminal::EnterAlternateScreen, Hide).ok()?;
        Some(screen)
    }

    pub(crate) fn play(mut self, run: &Run, scenes: &[Scene], speed: f64) -> io::Result<Ending> {
        let mut playhead = Playhead::new(scenes, speed);
        let mut last_look = Instant::now();
        while let Some(scene) = playhead.scene() {
            let surface = frame::draw(run, scene, window(), self.palette, &playhead.footer());
            self.show(&surface.buffer)?;

            let event = next_event(&playhead)?;
            let now = Instant::now();
            playhead.advance(now - last_look);
            last_look = now;
            match event {
                Some(Event::Resize(..)) => self.terminal = None,
                Some(Event::Key(key)) if key.kind != KeyEventKind::Release => {
                    match playhead.press(key) {
                        Request::GoOn => {}
                        Request::Quit => break,
                        Request::Interrupt => return Ok(Ending::Interrupted),
                    }
                }
                _ => {}
            }
        }
        let last_frame = match scenes.last() {
            Some(verdict) => frame::draw(run, verdict, window(), self.palette, "").text(),
            None => String::new(),
        };
        Ok(Ending::Done { last_frame })
    }

    fn show(&mut self, buffer: &Buffer) -> io::Result<()> {
        let terminal = match self.terminal.take() {
            Some(mut terminal) => {
                if terminal.get_frame().area() == buffer.area {
                    terminal
                } else {
                    cleared(buffer.area)?
                }
            }
            None => cleared(buffer.area)?,
        };
        let terminal = self.terminal.insert(terminal);
        terminal.draw(|frame| frame.buffer_mut().clone_from(buffer))?;
        Ok(())
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore_terminal();
    }
}

/// Undoes [`Screen::open`], from any thread. It does nothing if no screen is open.
pub fn restore_terminal() {
    if IS_TAKEN.swap(false, SeqCst) {
        // The mode comes first, since a write to a terminal that has stalled never returns.
        // If either step fails the terminal is gone, and there is nobody to tell.
        _ = terminal::disable_raw_mode();
        _ = execute!(io::stdout(), Show, terminal::LeaveAlternateScreen);
    }
}

/// A blank screen. Its area is fixed, because `ratatui` draws nothing if it has to ask a terminal
/// that does not know its size.
fn cleared(area: Rect) -> io::Result<Terminal<CrosstermBackend<WholeFrames>>> {
    let mut out = WholeFrames::default();
    queue!(out, Clear(ClearType::All))?;
    let viewport = Viewport::Fixed(area);
    Terminal::with_options(CrosstermBackend::new(out), TerminalOptions { viewport })
}

/// Waits for a key or a resize, but no longer than the scene lasts.
fn next_event(playhead: &Playhead<'_>) -> io::Result<Option<Event>> {
    if playhead.is_paused() || event::poll(playhead.time_left().max(SHORTEST_FRAME))? {
        return Ok(Some(event::read()?));
    }
    Ok(None)
}

/// The last column stays empty, because terminals disagree on where the cursor is after it.
fn window() -> Size {
    match terminal::size() {
        Ok((columns, rows)) if columns > 0 && rows > 0 => {
            Size::new(usize::from(columns) - 1, usize::from(rows))
        }
        _ => Size::new(79, 24),
    }
}

/// Standard output, which gets each frame in one piece, and none once the terminal is restored.
#[derive(Debug, Default)]
struct WholeFrames {
    pending: Vec<u8>,
}

impl Write for WholeFrames {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.pending.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        let update = std::mem::take(&mut self.pending);
        // The check is under the lock, so that a signal cannot restore the terminal in between.
        let mut stdout = io::stdout().lock();
        if update.is_empty() || !IS_TAKEN.load(SeqCst) {
            return Ok(());
        }
        queue!(stdout, BeginSynchronizedUpdate)?;
        stdout.write_all(&update)?;
        execute!(stdout, EndSynchronizedUpdate)
    }
}
