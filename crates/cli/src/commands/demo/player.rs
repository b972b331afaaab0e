//! Shows the scenes on a terminal, obeys the keys, and leaves the terminal as it was found.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{env, panic};

use anyhow::{Context, Result};
use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::style::Print;
use crossterm::terminal::{self, BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate};
use crossterm::{execute, queue};

use super::canvas::{Canvas, Palette};
use super::run::Run;
use super::story::Scene;
use super::{SPEEDS, frame};
use crate::{interrupt, output};

/// Scenes that are shorter than this share a frame.
const SHORTEST_FRAME: Duration = Duration::from_millis(16);
/// For a terminal that does not know its size.
const STANDARD_WINDOW: (u16, u16) = (80, 24);

/// Whether the terminal needs restoring. A signal or a panic may get there before the drop does.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// Plays to the end or until `q`, and leaves the last frame in the scrollback.
pub(super) fn play(mut screen: Screen, run: &Run, scenes: &[Scene], speed: f64) -> Result<()> {
    let ending = watch(&mut screen, run, Playhead::new(scenes, speed));
    let palette = screen.palette;
    drop(screen);
    if ending.context("cannot use the terminal")? == Ending::Interrupted {
        interrupt::pass_on_ctrl_c();
    }
    scenes.last().map_or(Ok(()), |verdict| {
        output::print(frame::draw(run, verdict, window(), "").text(palette))
    })
}

fn watch(screen: &mut Screen, run: &Run, mut playhead: Playhead<'_>) -> io::Result<Ending> {
    let mut then = Instant::now();
    while let Some(scene) = playhead.scene() {
        screen.show(&frame::draw(run, scene, window(), &playhead.footer()))?;
        let has_event =
            playhead.is_paused || event::poll(playhead.time_left().max(SHORTEST_FRAME))?;
        let event = has_event.then(event::read).transpose()?;
        playhead.advance(std::mem::replace(&mut then, Instant::now()).elapsed());
        match event {
            Some(Event::Resize(..)) => screen.shown.clear(),
            Some(Event::Key(key)) if key.kind != KeyEventKind::Release => {
                if let Some(ending) = playhead.press(key) {
                    return Ok(ending);
                }
            }
            _ => {}
        }
    }
    Ok(Ending::Done)
}

/// The last column stays empty, because terminals disagree on where the cursor is after it.
fn window() -> (usize, usize) {
    let (columns, rows) = terminal::size()
        .ok()
        .filter(|&(columns, rows)| columns > 0 && rows > 0)
        .unwrap_or(STANDARD_WINDOW);
    (usize::from(columns) - 1, usize::from(rows))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Done,
    Interrupted,
}

/// Which scene is showing. It is told how much time has passed, and reads no clock.
pub(super) struct Playhead<'a> {
    scenes: &'a [Scene],
    position: usize,
    /// How much of the scene's hold is used up.
    spent: Duration,
    speed: f64,
    is_paused: bool,
}

impl<'a> Playhead<'a> {
    pub(super) fn new(scenes: &'a [Scene], speed: f64) -> Self {
        Self {
            scenes,
            position: 0,
            spent: Duration::ZERO,
            speed,
            is_paused: false,
        }
    }

    pub(super) fn scene(&self) -> Option<&'a Scene> {
        self.scenes.get(self.position)
    }

    pub(super) fn advance(&mut self, elapsed: Duration) {
        if self.is_paused {
            return;
        }
        self.spent += elapsed.mul_f64(self.speed);
        while let Some(rest) = self
            .scene()
            .and_then(|scene| self.spent.checked_sub(scene.hold))
        {
            (self.position, self.spent) = (self.position + 1, rest);
        }
    }

    pub(super) fn press(&mut self, key: KeyEvent) -> Option<Ending> {
        match key.code {
            // In raw mode Ctrl-C is a key, not a signal.
            KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => {
                return Some(Ending::Interrupted);
            }
            KeyCode::Char('q' | 'Q') | KeyCode::Esc => return Some(Ending::Done),
            KeyCode::Char(' ') => self.is_paused = !self.is_paused,
            KeyCode::Right | KeyCode::Char('l') => self.step_to(self.position + 1),
            KeyCode::Left | KeyCode::Char('h') => self.step_to(self.position.saturating_sub(1)),
            KeyCode::Char('+' | '=') => self.speed = (self.speed * 2.0).min(*SPEEDS.end()),
            KeyCode::Char('-') => self.speed = (self.speed / 2.0).max(*SPEEDS.start()),
            _ => {}
        }
        None
    }

    fn step_to(&mut self, position: usize) {
        (self.position, self.spent, self.is_paused) =
            (position.min(self.scenes.len() - 1), Duration::ZERO, true);
    }

    fn time_left(&self) -> Duration {
        self.scene().map_or(Duration::ZERO, |scene| {
            scene.hold.saturating_sub(self.spent).div_f64(self.speed)
        })
    }

    fn footer(&self) -> String {
        format!(
            "q quit · space {} · ← → step · + - speed {}×",
            if self.is_paused { "play" } else { "pause" },
            self.speed
        )
    }
}

/// The alternate screen, in raw mode, until this is dropped.
pub(super) struct Screen {
    palette: Palette,
    /// The lines on the screen. Only those that change are drawn again, so nothing flickers.
    shown: Vec<String>,
}

impl Screen {
    /// `None` unless standard output is a terminal that can be drawn on.
    pub(super) fn open() -> Option<Self> {
        if !io::stdout().is_terminal() || env::var_os("TERM").is_some_and(|name| name == "dumb") {
            return None;
        }
        interrupt::on_interrupt(restore);
        // The message of a panic would vanish with the alternate screen.
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        terminal::enable_raw_mode().ok()?;
        IS_TAKEN.store(true, Ordering::SeqCst);
        let in_colour = env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let screen = Self {
            palette: if in_colour {
                Palette::Colour
            } else {
                Palette::Monochrome
            },
            shown: Vec::new(),
        };
        execute!(io::stdout(), terminal::EnterAlternateScreen, Hide)
            .ok()
            .map(|()| screen)
    }

    fn show(&mut self, canvas: &Canvas) -> io::Result<()> {
        let (lines, mut update) = (canvas.lines(self.palette), Vec::new());
        queue!(update, BeginSynchronizedUpdate)?;
        if lines.len() != self.shown.len() {
            self.shown.clear();
            queue!(update, Clear(ClearType::All))?;
        }
        for (row, line) in lines
            .iter()
            .enumerate()
            .filter(|&(row, line)| self.shown.get(row) != Some(line))
        {
            queue!(
                update,
                MoveTo(0, row as u16),
                Print(line),
                Clear(ClearType::UntilNewLine)
            )?;
        }
        queue!(update, EndSynchronizedUpdate)?;
        self.shown = lines;
        // Under the lock, so that a frame cannot land after a signal has restored the terminal.
        let mut stdout = io::stdout().lock();
        if IS_TAKEN.load(Ordering::SeqCst) {
            stdout.write_all(&update)?;
        }
        stdout.flush()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

/// If this fails the terminal is gone, and there is nobody to tell.
fn restore() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        // The mode comes first, since a write to a terminal that has stalled never returns.
        _ = terminal::disable_raw_mode();
        _ = execute!(io::stdout(), Show, terminal::LeaveAlternateScreen);
    }
}
