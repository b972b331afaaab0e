//! What only a program that calls the library can do.

use std::ops::ControlFlow;

use sudonet_grid::{Limit, Puzzle};
use sudonet_lab::analysis::{Analyser, Clues, Findings, Stage};
use sudonet_runner::{Engine, Options};

#[test]
fn a_caller_sees_progress_and_can_cancel() {
    let mut options = Options::default();
    options.engine = Engine::Direct;
    let blank: Puzzle = ".".repeat(81).parse().unwrap();
    let mut last_settled = 0;
    let analyser = Analyser::new(&options).unwrap();
    let analysis = analyser.analyse(&Clues::from(&blank), |progress| {
        if progress.stage == Stage::Candidates {
            assert!(progress.settled >= last_settled);
            assert_eq!(progress.total, 729);
            last_settled = progress.settled;
        }
        if last_settled > 300 {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    });
    let analysis = analysis.unwrap();
    assert_eq!(analysis.limit, Some(Limit::Time));
    let Findings::Ambiguous(found) = analysis.findings else {
        panic!("a blank grid has many solutions");
    };
    assert_eq!(found.proved.live().count(), last_settled);
    assert_eq!(found.unknown.len(), 729 - last_settled);
}
