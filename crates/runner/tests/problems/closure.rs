//! The rules on any exact cover: sound, the same on both engines, and beside groups of our own.

use std::convert::Infallible;

use proptest::prelude::*;
use sudonet_confer::Conference;
use sudonet_grid::{Contradiction, Cover, GroupId, Marks, Outcome, Pattern, Problem, Rules};
use sudonet_network::{Group, Message, Order, Outbox};
use sudonet_runner::{Count, Engine, Search};

use crate::fixtures::*;

/// Runs the rules on `direct`. Checks that the simulator ends with the same marks, and overfills no
/// mailbox.
fn closure(problem: &Problem, rules: &str, seed: u64) -> Outcome {
    let rules: Rules = rules.parse().unwrap();
    let (direct, _stats) = sudonet_direct::solve(problem.cover(), rules, problem.seeds());
    let conference = Conference::new(problem.cover(), rules);
    let mut simulator = conference.simulator(Order::Random(seed));
    let simulated = conference
        .simulate(&mut simulator, problem.seeds())
        .unwrap();
    for (_, counts) in simulator.actor_stats() {
        assert!(counts.mailbox_peak <= counts.mailbox_bound);
    }
    assert_eq!(simulated.marks(), direct.marks(), "{rules}");
    direct
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_rules_are_sound_and_the_same_on_both_engines(problem in problems(8, 13), seed: u64) {
        let solutions = all_solutions(&problem);
        for rules in ["singles", "locked", "chains", "nets", "nested-nets"] {
            let outcome = closure(&problem, rules, seed);
            for chosen in solutions.iter().flat_map(Marks::live) {
                prop_assert!(outcome.marks().is_some_and(|marks| marks.is_live(chosen)));
            }
        }
    }
}

#[test]
fn nested_nets_go_where_nets_stall() {
    // There is one hole too few. To show that takes two nested suppositions with four pigeons, and
    // three with five. Nets make one, and nested nets make two.
    for (pigeons, is_refuted) in [(4, true), (5, false)] {
        let mut options = Vec::new();
        for hole in 0..pigeons - 1 {
            for pigeon in 0..pigeons {
                options.push(1 << pigeon | 1 << (pigeons + hole));
            }
        }
        let problem = problem(2 * pigeons - 1, pigeons, &options);
        assert!(matches!(closure(&problem, "nets", 0), Outcome::Stalled(_)));
        assert_eq!(
            matches!(closure(&problem, "nested-nets", 0), Outcome::Unsolvable(_)),
            is_refuted
        );
    }
}

#[test]
fn locked_needs_no_family_and_groups_have_any_size() {
    // Every option of the first item also has the second. So the second's other 150 options are
    // ruled out, which leaves the third item just one.
    let options = [vec![0b011; 150], vec![0b110; 150], vec![0b100]].concat();
    let problem = problem(3, 3, &options);
    let live = |rules| closure(&problem, rules, 0).marks().unwrap().live().count();
    assert_eq!(
        [live("singles"), live("locked"), live("nets")],
        [301, 151, 151]
    );
}

#[test]
fn a_family_may_have_large_groups() {
    // Guests 0 and 1 take only chairs 0 and 1, each in any of 70 ways.
    let mut builder = Cover::builder();
    let mut guests = Vec::new();
    let mut ways_by_chair = vec![Vec::new(); 4];
    for acceptable_chairs in [2, 2, 4, 4] {
        let mut ways = Vec::new();
        for on_chair in &mut ways_by_chair[..acceptable_chairs] {
            for _ in 0..70 {
                let way = builder.candidate("way");
                ways.push(way);
                on_chair.push(way);
            }
        }
        guests.push(builder.group("guest", ways));
    }
    let mut chairs = Vec::new();
    for ways in ways_by_chair {
        chairs.push(builder.group("chair", ways));
    }
    builder.family(Pattern::Naked, &guests, &chairs);
    let outcome = closure(&Problem::new(builder.build().unwrap()), "pairs", 0);
    assert_eq!(outcome.marks().unwrap().live().count(), 8 * 70);
}

/// Wants an even number of its three candidates true.
#[derive(Clone, Default)]
struct Even {
    heard: usize,
    is_odd: bool,
}

impl Group for Even {
    type Note = Infallible;

    fn mailbox(&self) -> usize {
        3
    }

    fn receive(&mut self, message: &Message, out: &mut Outbox<'_>) -> bool {
        self.heard += 1;
        self.is_odd ^= message.truth() == Some(true);
        if self.heard == 2 {
            out.tell_all(self.is_odd);
        }
        self.heard <= 2
    }

    fn judge(&self, cover: &Cover, group: GroupId, marks: &Marks) -> Option<Contradiction> {
        let mut is_odd = false;
        for &member in cover.members(group) {
            // Nothing is broken while a member is still open.
            is_odd ^= marks.belief(member)?;
        }
        is_odd.then_some(Contradiction::Broken(group))
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn an_own_group_sits_among_conferring_ones(plain in problems(6, 11), simulate: Option<u64>) {
        let three = plain.cover().candidates().take(3);
        let mut builder = plain.cover().to_builder();
        let own = builder.group("even", three.clone());
        let problem = Problem::new(builder.build().unwrap());

        let is_even = |solution: &&Marks| {
            let trues = three.clone().filter(|&member| solution.is_live(member));
            trues.count() % 2 == 0
        };
        let expected = all_solutions(&plain).iter().filter(is_even).count();

        let mut options = options(Engine::Network, "all", Search::Fork);
        options.simulate = simulate;
        let make_group = |group| (group == own).then(Even::default);
        let mut solver = solver(&problem, &options).with_own_groups(make_group).unwrap();
        block_on(async {
            let count = solver.count(&problem, 5000).await;
            assert_eq!(count, Ok(Count::Exactly(expected as u64)));
            let answer = solver.solve(&problem).await.unwrap();
            assert_eq!(answer.verdict.status(), status_for(expected));
        });
    }
}
