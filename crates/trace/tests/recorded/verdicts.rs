//! Whatever a program records opens again, and no verdict is told that its events do not show.

use sudonet_grid::{Grid, Puzzle, Rules};
use sudonet_runner::{Engine, Options, RuleList, Search, Solver};
use sudonet_trace::{
    Entry, Error, Filter, Header, JsonWriter, Recorder, ReplayBuilder, TextWriter, read_saved,
};
use tracing::instrument::WithSubscriber;
use tracing_subscriber::layer::SubscriberExt;

use crate::fixtures::feed;

/// The trace as the first release saved it, with no `unique`. `None` if the options do not go
/// together.
fn saved(options: &Options) -> Option<String> {
    let puzzle = &ambiguous(options.engine);
    let mut solver = Solver::new(puzzle.shape(), options).ok()?;
    let mut header = Header::for_puzzle(puzzle);
    header.engine = Some(options.engine.to_string());
    header.rules = Some("singles".to_owned());
    let (recorder, recording) = Recorder::start(header, Vec::new()).unwrap();
    let runtime = tokio::runtime::Builder::new_current_thread()
        .build()
        .unwrap();
    let subscriber = tracing_subscriber::registry().with(recorder);
    let answer = runtime
        .block_on(solver.solve(puzzle).with_subscriber(subscriber))
        .unwrap();
    let entries = match recording.finish(Some(&answer)) {
        Err(Error::Starved) => return None,
        entries => entries.unwrap(),
    };
    let mut bytes = Vec::new();
    feed(&entries, JsonWriter::new(&mut bytes));
    Some(
        String::from_utf8(bytes)
            .unwrap()
            .replace(",\"unique\":false", ""),
    )
}

fn options(engine: Engine, search: Search) -> Options {
    let mut options = Options::default();
    options.engine = engine;
    options.search = search;
    options.rules = RuleList::Only(Rules::SINGLES);
    options
}

/// A puzzle with two solutions. It is 9×9 only for `lanes`, which takes no other size.
fn ambiguous(engine: Engine) -> Puzzle {
    let cells = match engine {
        Engine::Lanes => {
            "4.3921.579.7345.21251876493548132976729564138136798245372689514814253769695417382"
        }
        _ => "12..3..2.1...32.",
    };
    cells.parse::<Grid>().unwrap().into()
}

#[test]
fn a_trace_of_any_engine_and_search_opens_whole() {
    let mut opened = 0;

    for engine in [
        Engine::Network,
        Engine::Direct,
        Engine::Lanes,
        Engine::Worlds,
    ] {
        for search in [
            Search::Fork,
            Search::Backtrack,
            Search::Worlds,
            Search::None,
        ] {
            for first in [false, true] {
                let mut options = options(engine, search);
                options.first = first;
                let Some(text) = saved(&options) else {
                    continue;
                };
                let entries = read_saved(text.as_bytes(), Vec::new())
                    .unwrap_or_else(|error| panic!("{options:?}: {error}"));
                assert_eq!(entries.len(), text.lines().count());
                assert!(matches!(entries.last(), Some(Entry::End(end)) if end.status.is_some()));
                opened += 1;
            }
        }
    }
    assert!(opened >= 20, "{opened}");
}

#[test]
fn a_verdict_with_no_events_behind_it_is_not_told() {
    for options in [
        options(Engine::Lanes, Search::Fork),
        options(Engine::Network, Search::Worlds),
    ] {
        let text = saved(&options).unwrap();
        let edited = text.replace("\"multiple\"", "\"solved\"");
        assert_ne!(edited, text);
        let mut shown = Vec::new();
        read_saved(
            edited.as_bytes(),
            TextWriter::new(&mut shown, Filter::default()),
        )
        .unwrap();
        let shown = String::from_utf8(shown).unwrap();
        assert!(shown.contains("# no event shows the verdict;"), "{shown}");
        let replay = read_saved(edited.as_bytes(), ReplayBuilder::default());
        assert!(replay.and_then(ReplayBuilder::build_problem).is_err());
    }
}
