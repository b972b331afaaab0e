//! Plays a recorded run of the actors on a terminal.
//!
//! The run is recorded first, at full speed, into a [`DemoBuilder`]. The [`Demo`] then replays it
//! slowly on a [`Screen`], or gives a few still frames as text.
//!
//! ```
//! use sudonet_demo::DemoBuilder;
//! use sudonet_grid::Puzzle;
//! use sudonet_network::{Order, Simulator};
//! use sudonet_trace::{Header, Recorder};
//! use tracing_subscriber::layer::SubscriberExt;
//!
//! let puzzle: Puzzle = "12..3..2.14..32.".parse()?;
//! let header = Header::for_puzzle(&puzzle);
//! let (recorder, recording) = Recorder::start(header, DemoBuilder::default())?;
//! tracing::subscriber::with_default(tracing_subscriber::registry().with(recorder), || {
//!     Simulator::new(&puzzle.cover(), Order::LockStep(0)).solve(&puzzle.seeds())
//! })?;
//! let demo = recording.finish(None)?.build()?;
//! assert!(demo.stills().contains("Solved."));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Stage | Source |
//! |---|---|
//! | what was recorded | `run.rs` |
//! | what to show and say | `story.rs` cuts the run into scenes (`scene.rs`, `captions.rs`) |
//! | where it goes | `plan.rs` fits the parts to a window, and `frame.rs` draws them |
//! | the puzzle | `board.rs` and `cell.rs`, or `table.rs` if there is no grid |
//! | the other parts | `panel.rs`, `legend.rs`, `notes.rs` |
//! | what they draw with | `surface.rs` over `ratatui`, `ink.rs`, `text.rs` |
//! | playing | `playhead.rs` obeys the keys; `screen.rs` alone touches the terminal and the clock |

mod board;
mod captions;
mod cell;
mod frame;
mod ink;
mod legend;
mod notes;
mod panel;
mod plan;
mod playhead;
mod run;
mod scene;
mod screen;
mod story;
mod surface;
mod table;
#[cfg(test)]
mod tests;
mod text;

use std::io;

use sudonet_grid::{Rule, Rules};
use sudonet_trace::{Entry, Error, ReplayBuilder, Sink, TrailFinder};

pub use playhead::SPEEDS;
pub use screen::{Ending, Screen, restore_terminal};

use run::Run;
use scene::Scene;

/// A puzzle that shows the network well. Singles get part of the way, and one hidden pair is
/// enough for them to finish.
pub const PUZZLE: &str =
    "3.4.6.....1.7...8.........5....25.6...8.4...16..19..42.....6.9.4.3.5.6..1.....8..";

/// The rules that [`PUZZLE`] needs.
pub const RULES: Rules = Rules::SINGLES.with(Rule::HiddenPair);

/// Takes a trace, live or saved, and makes a [`Demo`] of it.
#[derive(Debug, Default)]
pub struct DemoBuilder {
    replay: ReplayBuilder,
    trail: TrailFinder,
}

impl Sink for DemoBuilder {
    fn accept(&mut self, entry: Entry) -> Result<(), Error> {
        self.trail.watch(&entry);
        self.replay.accept(entry)
    }
}

impl DemoBuilder {
    /// The demo of the entries so far.
    pub fn build(self) -> Result<Demo, Error> {
        let run = Run::new(self.replay.build_problem()?, self.trail.trail());
        let scenes = story::scenes(&run);
        Ok(Demo { run, scenes })
    }
}

/// A run, cut into scenes.
#[derive(Debug)]
pub struct Demo {
    run: Run,
    scenes: Vec<Scene>,
}

impl Demo {
    /// The scenes that matter most, as plain text.
    pub fn stills(&self) -> String {
        frame::stills(&self.run, &self.scenes)
    }

    /// Plays to the end or until the viewer quits, and leaves the terminal as it was found.
    /// A `speed` outside [`SPEEDS`] is taken as the nearest one inside.
    pub fn play(&self, screen: Screen, speed: f64) -> io::Result<Ending> {
        screen.play(&self.run, &self.scenes, speed)
    }
}
