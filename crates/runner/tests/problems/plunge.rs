//! Search on worlds, where it goes thousands of guesses deep.

use sudonet_grid::{Cover, CoverBuilder, Problem, Status};
use sudonet_runner::{Count, Options, ProblemSolver, Search};

fn on_worlds(problem: &Problem) -> ProblemSolver {
    let mut options = Options::default();
    options.search = Search::Worlds;
    ProblemSolver::new(problem.cover(), &options).unwrap()
}

fn problem(builder: CoverBuilder) -> Problem {
    Problem::new(builder.build().unwrap())
}

/// Pairs that have nothing to do with each other. Each needs one of its two, or at most one.
fn pairs(count: usize, are_optional: bool) -> Problem {
    let mut builder = Cover::builder();
    for pair in 0..count {
        let both = ["a", "b"].map(|side| builder.candidate(format!("{side}{pair}")));
        if are_optional {
            builder.optional_group(format!("pair{pair}"), both);
        } else {
            builder.group(format!("pair{pair}"), both);
        }
    }
    problem(builder)
}

#[tokio::test]
async fn ten_times_the_choices_take_under_twenty_times_the_messages() {
    for are_optional in [false, true] {
        let mut messages = Vec::new();
        for count in [400, 4000] {
            let problem = pairs(count, are_optional);
            let answer = on_worlds(&problem).solve(&problem).await.unwrap();
            assert_eq!(answer.verdict.status(), Status::Multiple);
            messages.push(answer.stats.unwrap().messages());
        }
        assert!(messages[1] < 20 * messages[0], "{messages:?}");
    }
}

/// In a row of switches, none may be on after one that is off. So there is one solution for each
/// number of switches that are on.
#[tokio::test]
async fn a_plunge_loses_no_solution_and_repeats_none() {
    const SWITCHES: u64 = 300;
    // The second time, `off` comes first in every third group. Then some plunges guess wrongly.
    for odd_one_out in [None, Some(2)] {
        let mut builder = Cover::builder();
        let mut last_off = None;
        for switch in 0..SWITCHES {
            let mut names = ["on", "off"];
            let is_swapped = switch > 100 && Some(switch % 3) == odd_one_out;
            if is_swapped {
                names.reverse();
            }
            let both = names.map(|name| builder.candidate(format!("{name}{switch}")));
            builder.group(format!("switch{switch}"), both);
            if let Some(last_off) = last_off {
                let on = both[usize::from(is_swapped)];
                builder.optional_group(format!("order{switch}"), [last_off, on]);
            }
            last_off = Some(both[usize::from(!is_swapped)]);
        }
        let problem = problem(builder);
        let count = on_worlds(&problem).count(&problem, 1000).await.unwrap();
        assert_eq!(count, Count::Exactly(SWITCHES + 1));
    }
}
