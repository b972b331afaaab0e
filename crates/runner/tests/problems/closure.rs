use std::convert::Infallible;

use proptest::prelude::*;
use sudonet_confer::Conference;
use sudonet_grid::{Contradiction, Cover, GroupId, Marks, Outcome, Pattern, Problem, Rules};
use sudonet_network::{Group, Message, Order, Outbox};
use sudonet_runner::{Count, Engine, Search};

use crate::fixtures::*;

/// The marks on `direct`, which the simulator must match within its mailboxes' bounds.
fn closure(problem: &Problem, rules: &str, seed: u64) -> Outcome {
    let rules: Rules = rules.parse().unwrap();
    let (conference, direct) = (
        Conference::new(problem.cover(), rules),
        sudonet_direct::solve(problem.cover(), rules, problem.seeds()).0,
    );
    let mut simulator = conference.simulator(Order::Random(seed));
    let simulated = conference
        .simulate(&mut simulator, problem.seeds())
        .unwrap();
    assert!(
        simulator
            .actor_stats()
            .all(|(_, counts)| counts.mailbox_peak <= counts.mailbox_bound)
    );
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
            prop_assert!(solutions.iter().flat_map(Marks::live).all(|chosen| outcome.marks().is_some_and(|marks| marks.is_live(chosen))));
        }
    }
}

#[test]
fn nested_nets_go_where_nets_stall() {
    // Four pigeons do not fit three holes, but one supposition is too few to show it; five need three.
    for (pigeons, is_refuted) in [(4, true), (5, false)] {
        let options: Vec<u32> = (0..pigeons * (pigeons - 1))
            .map(|at| 1 << (at % pigeons) | 1 << (pigeons + at / pigeons))
            .collect();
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
    // Every option of the first item has the second, so the second's own 150 go, and with them all choice of the third.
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
    let seats = [2, 2, 4, 4].map(|chairs| {
        (0..chairs)
            .map(|_| {
                (0..70)
                    .map(|_| builder.candidate("way"))
                    .collect::<Vec<_>>()
            })
            .collect::<Vec<_>>()
    });
    let guests = seats
        .each_ref()
        .map(|guest| builder.group("guest", guest.concat()));
    let chairs = [0, 1, 2, 3].map(|chair| {
        builder.group(
            "chair",
            seats
                .iter()
                .filter_map(|guest| guest.get(chair))
                .flatten()
                .copied(),
        )
    });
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
        (self.heard, self.is_odd) = (
            self.heard + 1,
            self.is_odd ^ (message.truth() == Some(true)),
        );
        if self.heard == 2 {
            out.tell_all(self.is_odd);
        }
        self.heard <= 2
    }

    fn judge(&self, cover: &Cover, group: GroupId, marks: &Marks) -> Option<Contradiction> {
        let beliefs: Option<Vec<bool>> = cover
            .members(group)
            .iter()
            .map(|&member| marks.belief(member))
            .collect();
        beliefs?
            .into_iter()
            .fold(false, |odd, truth| odd ^ truth)
            .then_some(Contradiction::Broken(group))
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn an_own_group_sits_among_conferring_ones(plain in problems(6, 11), simulate: Option<u64>) {
        let (mut builder, three) = (plain.cover().to_builder(), plain.cover().candidates().take(3));
        let own = builder.group("even", three.clone());
        let is_even = |solution: &&Marks| three.clone().filter(|&member| solution.is_live(member)).count() % 2 == 0;
        let (problem, mut options) = (Problem::new(builder.build().unwrap()), options(Engine::Network, "all", Search::Fork));
        options.simulate = simulate;
        let mut solver = solver(&problem, &options).with_own_groups(|group| (group == own).then(Even::default)).unwrap();
        let expected = all_solutions(&plain).iter().filter(is_even).count();
        let (count, answer) = block_on(async { (solver.count(&problem, 5000).await, solver.solve(&problem).await) });
        prop_assert_eq!(count, Ok(Count::Exactly(expected as u64)));
        prop_assert_eq!(answer.unwrap().verdict.status(), ["unsolvable", "solved", "multiple"][expected.min(2)]);
    }
}
