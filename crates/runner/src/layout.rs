//! Tests whether any grid fits a layout, such as a jigsaw's regions, before the real search.
//!
//! The test is a series of short searches, each with one house filled in order and no other clue.
//! If one of them runs out of branches, no grid fits; [`blank`] says why. A house near the fault
//! shows it at once, and others may not, so each is tried in turn.

use std::time::Instant;

use sudonet_grid::search::{Budget, End, Finding};
use sudonet_grid::{Flaw, Limit, Marks, Problem, Shape};
use sudonet_network::events::SEARCH;

use crate::finder::{Finder, add_work};
use crate::plan::Plan;
use crate::{Error, Search, blank};

/// The most guesses that the puzzle itself gets to find a solution, before the houses are tried.
const GUESSES_BEFORE_HOUSES: u64 = 20_000;

/// One short search.
struct Test<'a> {
    seeds: &'a Marks,
    guesses: u64,
    about: About,
}

/// What has no solution, if a test finds none.
#[derive(Clone, Copy, PartialEq)]
enum About {
    /// Only this puzzle: the test starts from its clues.
    Puzzle,
    /// Every puzzle on the layout: the test starts from one house in order.
    Layout,
}

/// The problem's shape, if its layout is worth testing before it is searched.
pub(crate) fn shape_to_test(finder: &Finder, problem: &Problem) -> Option<Shape> {
    let shape = blank::nearly_blank(problem)?;
    // A trace has room for only one search, which must be that of the puzzle itself.
    let is_traced = tracing::enabled!(target: SEARCH, tracing::Level::DEBUG);
    if is_traced || finder.options.search == Search::None || finder.propagator.has_own_groups {
        return None;
    }
    Some(shape)
}

/// Runs the tests until one shows whether any grid fits. Unless that proves that there is no
/// solution, the real search follows, with what is left of the budget.
pub(crate) async fn test_then_find(
    finder: &mut Finder,
    seeds: &Marks,
    shape: Shape,
    mut plan: Plan,
) -> Result<Finding<Marks>, Error> {
    let started = Instant::now();
    let houses = blank::houses_in_order(&finder.cover, shape);

    // The latest test's finding, with the work of all the tests so far.
    let mut tested = Finding::NOTHING;
    for test in tests(seeds, &houses, plan.budget.guesses) {
        let short_plan = finder.plan(Budget {
            solutions: 1,
            guesses: test.guesses,
            time: plan.budget.time_left(started.elapsed()),
        });
        let earlier = tested;
        tested = finder.find(test.seeds, short_plan).await?;
        add_work(&mut tested, &earlier);
        if tested.solutions > 0 || tested.end == End::Limit(Limit::Time) {
            break;
        }
        if let End::Exhausted(flaw) = &mut tested.end {
            if test.about == About::Layout {
                *flaw = Some(Flaw::NoGrid);
            }
            return Ok(tested);
        }
    }

    plan.budget.time = plan.budget.time_left(started.elapsed());
    plan.budget.guesses = tested.guesses_left(&plan.budget);
    let mut finding = finder.find(seeds, plan).await?;
    add_work(&mut finding, &tested);
    Ok(finding)
}

/// The tests, in the order in which to run them. Together they take at most half of the guesses.
fn tests<'a>(seeds: &'a Marks, houses: &'a [Marks], all_guesses: u64) -> Vec<Test<'a>> {
    let share = all_guesses / 2 / (houses.len() as u64 + 1);
    // The puzzle itself goes first, since most have a solution.
    let mut tests = vec![Test {
        seeds,
        guesses: share.min(GUESSES_BEFORE_HOUSES),
        about: About::Puzzle,
    }];
    // Every house is tried by the rules alone, which is cheap, before any is tried with search.
    for guesses in [0, share] {
        for house in houses {
            tests.push(Test {
                seeds: house,
                guesses,
                about: About::Layout,
            });
        }
    }
    tests
}
