//! Which scene is showing, and what the keys do to that.

use std::ops::RangeInclusive;
use std::time::Duration;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::scene::Scene;

/// How fast a demo can be played. At 2 it takes half the time.
pub const SPEEDS: RangeInclusive<f64> = 0.1..=100.0;

/// What a key asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Request {
    GoOn,
    Quit,
    Interrupt,
}

/// It is told how much time has passed, and reads no clock.
pub(crate) struct Playhead<'a> {
    scenes: &'a [Scene],
    position: usize,
    /// How much of the scene's hold is used up.
    spent: Duration,
    speed: f64,
    is_paused: bool,
}

impl<'a> Playhead<'a> {
    pub(crate) fn new(scenes: &'a [Scene], speed: f64) -> Self {
        Self {
            scenes,
            position: 0,
            spent: Duration::ZERO,
            speed: allowed(speed),
            is_paused: false,
        }
    }

    /// `None` once the last one is over.
    pub(crate) fn scene(&self) -> Option<&'a Scene> {
        self.scenes.get(self.position)
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.is_paused
    }

    pub(crate) fn advance(&mut self, elapsed: Duration) {
        if self.is_paused {
            return;
        }
        self.spent += elapsed.mul_f64(self.speed);
        while let Some(scene) = self.scene()
            && self.spent >= scene.hold
        {
            self.spent -= scene.hold;
            self.position += 1;
        }
    }

    pub(crate) fn press(&mut self, key: KeyEvent) -> Request {
        match key.code {
            // In raw mode Ctrl-C is a key, not a signal.
            KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => {
                return Request::Interrupt;
            }
            KeyCode::Char('q' | 'Q') | KeyCode::Esc => return Request::Quit,
            KeyCode::Char(' ') => self.is_paused = !self.is_paused,
            KeyCode::Right | KeyCode::Char('l') => self.step_to(self.position + 1),
            KeyCode::Left | KeyCode::Char('h') => self.step_to(self.position.saturating_sub(1)),
            KeyCode::Char('+' | '=') => self.speed = allowed(self.speed * 2.0),
            KeyCode::Char('-') => self.speed = allowed(self.speed / 2.0),
            _ => {}
        }
        Request::GoOn
    }

    fn step_to(&mut self, position: usize) {
        self.position = position.min(self.scenes.len() - 1);
        self.spent = Duration::ZERO;
        self.is_paused = true;
    }

    /// How long until the next scene, on the clock.
    pub(crate) fn time_left(&self) -> Duration {
        let Some(scene) = self.scene() else {
            return Duration::ZERO;
        };
        scene.hold.saturating_sub(self.spent).div_f64(self.speed)
    }

    pub(crate) fn footer(&self) -> String {
        let space = if self.is_paused { "play" } else { "pause" };
        format!(
            "q quit · space {space} · ← → step · + - speed {}×",
            self.speed
        )
    }
}

/// The nearest speed that is allowed. Unlike `clamp`, this turns NaN into a number too.
fn allowed(speed: f64) -> f64 {
    speed.max(*SPEEDS.start()).min(*SPEEDS.end())
}
