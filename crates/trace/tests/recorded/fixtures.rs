use sudonet_grid::{Answer, Grid, Problem, Puzzle, Rules, Rung, Shape};
use sudonet_lab::Generator;
use sudonet_network::Faults;
use sudonet_runner::{Engine, Options, ProblemSolver, RuleList, Solver};
use sudonet_trace::{
    Entry, Header, JsonWriter, Message, Recorder, Replay, ReplayBuilder, Sink, read_saved,
};
use tracing::instrument::WithSubscriber;
use tracing_subscriber::layer::SubscriberExt;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Driver {
    Simulator(u64),
    /// With this many workers; 0 is a current-thread runtime.
    Tokio(usize),
    Rounds,
}

pub(crate) const DRIVERS: [Driver; 4] = [
    Driver::Simulator(1),
    Driver::Tokio(0),
    Driver::Tokio(3),
    Driver::Rounds,
];

pub(crate) fn generate(side: usize, rung: Rung, seed: u64) -> Puzzle {
    let shape = Shape::with_side(side).unwrap();
    let options = Options::default().on_fastest_engine(shape);
    Generator::new(shape, &options, rung.name().parse().unwrap())
        .unwrap()
        .generate(seed, 0)
        .unwrap()
}

/// A puzzle for each rung, with rules that make it need that rung.
pub(crate) fn every_rung(seed: u64) -> impl Iterator<Item = (Rung, Puzzle, RuleList)> {
    Rung::ALL.iter().map(move |&rung| match rung {
        Rung::Search => (
            rung,
            generate(9, Rung::Chains, seed),
            RuleList::Only(Rules::SINGLES),
        ),
        _ => (rung, generate(9, rung, seed), RuleList::All),
    })
}

pub(crate) fn with_clue(puzzle: &Puzzle, cell: usize, digit: u8) -> Puzzle {
    let mut cells = puzzle.clues().cells().to_vec();
    cells[cell] = digit;
    Grid::new(puzzle.shape(), cells).unwrap().into()
}

pub(crate) fn record(puzzle: &Puzzle, rules: RuleList, driver: Driver) -> (Vec<Entry>, Answer) {
    let mut options = Options::default();
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    options.rules = rules;
    match driver {
        Driver::Simulator(seed) => options.simulate = Some(seed),
        Driver::Rounds => options.engine = Engine::Rounds,
        Driver::Tokio(0) => {}
        Driver::Tokio(workers) => {
            runtime = tokio::runtime::Builder::new_multi_thread();
            runtime.worker_threads(workers);
        }
    }
    let mut header = Header::for_puzzle(puzzle);
    header.engine = Some(options.engine.to_string());
    let mut solver = Solver::new(puzzle.shape(), &options).unwrap();
    let runtime = runtime.build().unwrap();
    let (recorder, recording) = Recorder::start(header, Vec::new()).unwrap();
    let subscriber = tracing_subscriber::registry().with(recorder);
    let answer =
        tracing::subscriber::with_default(subscriber, || runtime.block_on(solver.solve(puzzle)))
            .unwrap();
    (recording.finish(Some(&answer)).unwrap(), answer)
}

pub(crate) fn feed<S: Sink>(entries: &[Entry], mut sink: S) -> S {
    for entry in entries {
        sink.accept(entry.clone()).unwrap();
    }
    sink
}

pub(crate) fn replay(puzzle: &Puzzle, rules: RuleList, driver: Driver) -> Replay {
    feed(&record(puzzle, rules, driver).0, ReplayBuilder::default())
        .build_problem()
        .unwrap()
}

pub(crate) fn messages(entries: &[Entry]) -> impl Iterator<Item = &Message> {
    entries.iter().filter_map(|entry| {
        if let Entry::Message(message) = entry {
            Some(message)
        } else {
            None
        }
    })
}

/// By way of a saved trace.
pub(crate) fn reopened(entries: &[Entry]) -> Replay {
    let mut saved = Vec::new();
    feed(entries, JsonWriter::new(&mut saved));
    read_saved(&saved[..], ReplayBuilder::default())
        .unwrap()
        .build_problem()
        .unwrap()
}

pub(crate) fn solved(problem: &Problem, options: &Options, faults: Option<Faults>) -> Vec<Entry> {
    let (recorder, recording) = Recorder::start(Header::for_problem(problem), Vec::new()).unwrap();
    let mut solver = ProblemSolver::new(problem.cover(), options).unwrap();
    if let Some(faults) = faults {
        solver = solver.with_faults(faults).unwrap();
    }
    let runtime = tokio::runtime::Builder::new_current_thread()
        .build()
        .unwrap();
    let answer = runtime
        .block_on(
            solver
                .solve(problem)
                .with_subscriber(tracing_subscriber::registry().with(recorder)),
        )
        .unwrap();
    recording.finish_problem(&answer).unwrap()
}

pub(crate) fn told(replay: &Replay) -> String {
    replay
        .explain()
        .to_string()
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}
