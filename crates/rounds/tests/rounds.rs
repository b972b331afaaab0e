//! What the monitors deduce, how many rounds and messages that takes, and how their tasks end.

use std::pin::pin;
use std::task::{Context, Poll, Waker};

use sudonet_grid::{
    Contradiction, Cover, Marks, Outcome, Puzzle, Reason, Rule, Rules, Shape, Stats,
};
use sudonet_network::Error;
use sudonet_rounds::{RULES, solve};
use tokio::runtime::Builder;

/// The demo's puzzle, which needs `locked` and pairs.
const DEMO: &str =
    "3.4.6.....1.7...8.........5....25.6...8.4...16..19..42.....6.9.4.3.5.6..1.....8..";

fn grid() -> &'static Cover {
    Shape::CLASSIC.cover()
}

/// Marks on an empty grid. `r1c2=35` leaves that cell only 3 and 5, `r1#4=27` leaves the 4s of that
/// row only its second and seventh cell, and `r1c2#3` is a clue.
fn marks(text: &str) -> Marks {
    let mut marks = Marks::open(grid());
    for word in text.split_whitespace() {
        let Some((group, kept)) = word.split_once('=') else {
            marks.set(grid().find_candidate(word).unwrap(), true);
            continue;
        };
        let members = ('1'..).zip(grid().members(grid().find_group(group).unwrap()));
        for (place, &member) in members {
            if !kept.contains(place) {
                marks.set(member, false);
            }
        }
    }
    marks
}

/// Solves on one thread and on several. The barriers must make them agree, even on the number of
/// rounds.
fn run(rules: Rules, seeds: &Marks) -> (Outcome, Stats) {
    let solve_on = |mut builder: Builder| {
        let runtime = builder.worker_threads(3).build().unwrap();
        runtime.block_on(solve(rules, seeds)).unwrap()
    };
    let (outcome, stats) = solve_on(Builder::new_current_thread());
    let (threaded, threaded_stats) = solve_on(Builder::new_multi_thread());
    assert_eq!(outcome.marks(), threaded.marks());
    assert_eq!(stats.rounds, threaded_stats.rounds);
    assert_eq!(stats.tasks, 81);
    assert_eq!(
        stats.messages_for(Reason::Control),
        stats.rounds * (81 + 27)
    );
    (outcome, stats)
}

#[test]
fn each_rule_acts_in_one_round_where_all_easier_rules_stall() {
    for (rule, text, removed) in [
        (Rule::Locked, "b7#5=789", 6),
        (Rule::Locked, "c9#5=79", 6),
        (Rule::NakedPair, "r1c1=29 r1c5=29", 7 * 2),
        (Rule::NakedPair, "r8c8=29 r9c9=29", 7 * 2),
        (Rule::NakedTriple, "r1c1=15 r4c1=16 r7c1=56", 6 * 3),
        (Rule::NakedQuad, "r9c1=23 r9c4=35 r9c7=57 r9c9=237", 5 * 4),
        (Rule::HiddenPair, "r1#1=15 r1#4=15", 2 * 7),
        (Rule::HiddenTriple, "b1#4=15 b1#8=59 b1#9=19", 3 * 6),
        (Rule::HiddenQuad, "c1#4=14 c1#6=47 c1#8=27 c1#9=127", 4 * 5),
    ] {
        let seeds = marks(text);
        let easier = RULES.iter().filter(|&other| other < rule).collect();
        let (outcome, stats) = run(easier, &seeds);
        assert_eq!(outcome, Outcome::Stalled(seeds.clone()), "{text}");
        assert_eq!(stats.rounds, 1, "{text}");

        let rules = Rules::SINGLES.with(rule);
        let (outcome, stats) = run(rules, &seeds);
        let (expected, _) = sudonet_direct::solve(grid(), rules, &seeds);
        assert_eq!(outcome, expected, "{text}");
        // Each removal is proposed once and forwarded once, and a second round finds nothing.
        let reason = Reason::Rule(rule);
        assert_eq!(stats.deductions_by(reason), removed, "{text}");
        assert_eq!(stats.messages_for(reason), 2 * removed, "{text}");
        assert_eq!(stats.rounds, 2, "{text}");
    }
}

#[test]
fn rules_that_need_more_than_one_house_are_not_used() {
    // An X-wing and an XY-wing.
    for seeds in ["r6#4=17 r7#4=17", "r1c1=12 r1c5=13 r5c1=23"].map(marks) {
        assert_eq!(run(Rules::ALL, &seeds).0, Outcome::Stalled(seeds));
    }
}

#[test]
fn singles_are_always_on_and_news_moves_one_step_a_round() {
    // The last round is the one that finds nothing.
    for (text, placed, rounds) in [
        ("", "", 1),
        ("r1c1#7", "r1c1#7", 2),
        ("r4c3=7", "r4c3#7", 3),
        ("r9#4=9", "r9c9#4", 3),
        ("r1c1#7 r1c5=67", "r1c1#7 r1c5#6", 4),
        ("r1c1#7 r1c5=67 r5c5=56", "r1c1#7 r1c5#6 r5c5#5", 6),
    ] {
        let (outcome, stats) = run(Rules::NONE, &marks(text));
        let trues = outcome.marks().unwrap().with(Some(true));
        let names: Vec<_> = trues.map(|id| grid().candidate_name(id)).collect();
        assert_eq!(names.join(" "), placed, "{text}");
        assert_eq!(stats.rounds, rounds, "{text}");
        // A cell that is set clears its 20 peers, each by way of the looper.
        assert_eq!(
            stats.messages_for(Reason::Exclusion),
            names.len() as u64 * 20 * 2,
            "{text}"
        );
    }
}

#[test]
fn a_puzzle_is_solved_with_a_deduction_for_each_candidate() {
    let puzzle: Puzzle = DEMO.parse().unwrap();
    assert!(matches!(
        run(Rules::SINGLES, &puzzle.seeds()).0,
        Outcome::Stalled(_)
    ));
    let (outcome, stats) = run(RULES, &puzzle.seeds());
    assert!(matches!(outcome, Outcome::Solved(_)));
    let reasons = RULES
        .iter()
        .map(Reason::Rule)
        .chain([Reason::Clue, Reason::Exclusion]);
    let deductions: u64 = reasons.map(|reason| stats.deductions_by(reason)).sum();
    assert_eq!(deductions, 729);
}

#[test]
fn a_contradiction_ends_the_rounds() {
    let empty =
        |name| Outcome::Unsolvable(Contradiction::AllFalse(grid().find_group(name).unwrap()));
    for (text, group) in [
        ("r5c5=", "r5c5"),
        ("r2#7=", "r2#7"),
        ("r1c1#7 r2#7=23", "r2#7"),
        ("r1c1#7 r1c9#7", "r1c1"),
    ] {
        assert_eq!(run(Rules::SINGLES, &marks(text)).0, empty(group), "{text}");
    }
}

#[test]
fn a_round_in_which_every_cell_speaks_fits_the_mailboxes() {
    let mut ones = Marks::open(grid());
    for cell in 0..81 {
        ones.set(Shape::CLASSIC.candidate(cell, 1), true);
    }
    let (outcome, stats) = run(RULES, &ones);
    assert_eq!(outcome.marks(), None);
    assert_eq!(stats.deepest_mailbox, 81 * 20);
}

#[test]
fn misuse_is_an_error() {
    for (side, error) in [(4, Error::WrongCover), (9, Error::NoRuntime)] {
        let seeds = Marks::open(Shape::with_side(side).unwrap().cover());
        assert_eq!(
            pin!(solve(RULES, &seeds)).poll(&mut Context::from_waker(Waker::noop())),
            Poll::Ready(Err(error))
        );
    }
}

#[tokio::test]
async fn no_monitor_outlives_a_solve_that_ends_or_is_cancelled() {
    let seeds = DEMO.parse::<Puzzle>().unwrap().seeds();
    let metrics = tokio::runtime::Handle::current().metrics();
    let take_turns = async |turns| {
        for _ in 0..turns {
            tokio::task::yield_now().await;
        }
    };
    for turns in [0, 1, 3, 10] {
        let mut solving = Box::pin(solve(RULES, &seeds));
        tokio::select! {
            biased;
            _ = &mut solving => panic!("it ended within {turns} turns"),
            () = take_turns(turns) => {}
        }
        assert_eq!(metrics.num_alive_tasks(), 81);
        drop(solving);
        // An aborted task ends at its next turn.
        take_turns(10).await;
        assert_eq!(metrics.num_alive_tasks(), 0);
    }
    solve(RULES, &seeds).await.unwrap();
    assert_eq!(metrics.num_alive_tasks(), 0);
}
