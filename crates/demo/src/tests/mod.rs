//! Each test records a real run, and looks at its scenes.

mod mail;
mod problems;
mod story;
mod variants;
mod windows;

use std::time::Duration;

use sudonet_grid::{Problem, Puzzle, Rules};
use sudonet_network::{Address, Faults};
use sudonet_runner::{Options, ProblemSolver, RuleList, Search};
use sudonet_trace::{Entry, Header, Recorder, Sink};
use tracing_subscriber::layer::SubscriberExt;
use unicode_width::UnicodeWidthStr;

use crate::ink::Palette;
use crate::scene::{Kind, Scene};
use crate::surface::Size;
use crate::{Demo, DemoBuilder, PUZZLE, RULES, frame};

/// An 80×24 window, less its last column.
const STANDARD: Size = Size::new(79, 24);
const LARGE: Size = Size::new(119, 45);

/// How to run a problem.
struct Setup {
    problem: Problem,
    options: Options,
    faults: Option<Faults>,
}

impl Setup {
    fn of(problem: Problem) -> Self {
        Self {
            problem,
            options: Options::default(),
            faults: None,
        }
    }

    fn of_puzzle(text: &str) -> Self {
        Self::of(Problem::from(&text.parse::<Puzzle>().unwrap()))
    }

    fn built_in() -> Self {
        Self::of_puzzle(PUZZLE).rules(RULES)
    }

    fn with(mut self, change: impl FnOnce(&mut Options)) -> Self {
        change(&mut self.options);
        self
    }

    fn rules(self, rules: Rules) -> Self {
        self.with(|options| options.rules = RuleList::Only(rules))
    }

    fn singles(self) -> Self {
        self.rules(Rules::SINGLES)
    }

    fn search(self, search: Search) -> Self {
        self.with(|options| options.search = search)
    }

    fn faults(mut self, change: impl FnOnce(&mut Faults)) -> Self {
        change(self.faults.get_or_insert_default());
        self.with(|options| options.simulate = Some(0))
    }

    fn crash(self, name: &str) -> Self {
        let cover = self.problem.cover().clone();
        let actor = Address::all(&cover).find(|actor| actor.name(&cover) == name);
        self.faults(|faults| faults.crashed.push(actor.unwrap()))
    }

    fn record(self) -> Vec<Entry> {
        let mut solver = ProblemSolver::new(self.problem.cover(), &self.options).unwrap();
        if let Some(faults) = self.faults {
            solver = solver.with_faults(faults).unwrap();
        }
        let mut header = Header::for_problem(&self.problem);
        header.engine = Some(self.options.engine.to_string());
        header.seed = self.options.simulate;
        let (recorder, recording) = Recorder::start(header, Vec::new()).unwrap();
        let runtime = tokio::runtime::Builder::new_current_thread()
            .build()
            .unwrap();
        let subscriber = tracing_subscriber::registry().with(recorder);
        let answer = tracing::subscriber::with_default(subscriber, || {
            runtime.block_on(solver.solve(&self.problem)).unwrap()
        });
        recording.finish_problem(&answer).unwrap()
    }

    fn play(self) -> Demo {
        demo_of(&self.record())
    }
}

fn demo_of(entries: &[Entry]) -> Demo {
    let mut builder = DemoBuilder::default();
    for entry in entries {
        builder.accept(entry.clone()).unwrap();
    }
    builder.build().unwrap()
}

impl Demo {
    fn first(&self, kind: Kind) -> &Scene {
        self.scenes.iter().find(|scene| scene.kind == kind).unwrap()
    }

    fn pauses(&self) -> impl Iterator<Item = &Scene> {
        self.scenes.iter().filter(|scene| scene.kind != Kind::Tick)
    }

    fn length(&self) -> Duration {
        self.scenes.iter().map(|scene| scene.hold).sum()
    }

    /// Also checks that the frame fits the window.
    #[track_caller]
    fn lines_in(&self, window: Size, scene: &Scene) -> Vec<String> {
        let lines = frame::draw(&self.run, scene, window, Palette::Text, "keys").lines();
        assert!(lines.len() <= window.height, "{window:?}");
        assert!(
            lines.iter().all(|line| line.width() <= window.width),
            "{window:?}"
        );
        lines
    }

    fn text_in(&self, window: Size, kind: Kind) -> String {
        self.lines_in(window, self.first(kind)).join("\n")
    }

    fn screen(&self, kind: Kind) -> String {
        self.text_in(STANDARD, kind)
    }
}

#[track_caller]
fn assert_has(text: &str, wanted: &[&str]) {
    for words in wanted {
        assert!(text.contains(words), "no {words:?} in\n{text}");
    }
}

#[track_caller]
fn assert_lacks(text: &str, unwanted: &[&str]) {
    for words in unwanted {
        assert!(!text.contains(words), "{words:?} in\n{text}");
    }
}
