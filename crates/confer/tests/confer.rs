//! What each rule removes by messages, under every schedule, and the order in which rules take
//! turns.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sudonet_confer::{Conference, Remark};
use sudonet_grid::{Cover, Marks, Outcome, Pattern, Reason, Rule, Rules, Shape};
use sudonet_network::{ActorStats, Address, Order, SendOnce};

/// Each word is a candidate, and its letters are its groups. Capitals are required, and the others
/// optional. With a pattern, the first letters are the bases of a family and the second its hosts.
fn cover(words: &str, family: Option<Pattern>) -> Cover {
    let mut builder = Cover::builder();
    let candidates: Vec<_> = words
        .split_whitespace()
        .map(|word| (word, builder.candidate(word)))
        .collect();
    let letters: BTreeSet<char> = words.chars().filter(char::is_ascii_alphabetic).collect();
    let mut bases = Vec::new();
    let mut hosts = Vec::new();
    for letter in letters {
        let members = candidates
            .iter()
            .filter(|(word, _)| word.contains(letter))
            .map(|&(_, id)| id);
        let group = if letter.is_uppercase() {
            builder.group(letter, members)
        } else {
            builder.optional_group(letter, members)
        };
        let is_base = candidates.iter().any(|(word, _)| word.starts_with(letter));
        if is_base {
            bases.push(group);
        } else {
            hosts.push(group);
        }
    }
    if let Some(pattern) = family {
        builder.family(pattern, &bases, &hosts);
    }
    builder.build().unwrap()
}

/// The names of what is ruled out, or `None` after a contradiction.
fn removed(cover: &Cover, outcome: &Outcome) -> Option<String> {
    let marks = outcome.marks()?;
    let names = cover
        .candidates()
        .filter(|&id| !marks.is_live(id))
        .map(|id| cover.candidate_name(id));
    Some(names.collect::<Vec<_>>().join(" "))
}

/// Runs every schedule twice on the same actors. All must remove just these, within the mailboxes'
/// bounds.
fn check(cover: &Cover, rules: Rules, expected: Option<&str>) {
    let conference = Conference::new(cover, rules);
    let seeds = Marks::open(cover);
    let verify = |outcome: Outcome, actors: Vec<(Address, ActorStats)>| {
        assert_eq!(removed(cover, &outcome).as_deref(), expected, "{rules}");
        for (actor, counts) in actors {
            assert!(
                counts.mailbox_peak <= counts.mailbox_bound,
                "{rules}: {actor:?}"
            );
        }
    };

    let mut orders = vec![Order::FirstInFirstOut, Order::LastInFirstOut];
    for seed in 0..4 {
        orders.extend([Order::Random(seed), Order::LockStep(seed)]);
    }
    for order in orders {
        let one_at_a_time = conference.simulator(order);
        let by_mailbox = conference.simulator(order).by_mailbox();
        for mut simulator in [one_at_a_time, by_mailbox] {
            for _ in 0..2 {
                let outcome = conference.simulate(&mut simulator, &seeds).unwrap();
                verify(outcome, simulator.actor_stats().collect());
            }
        }
    }

    let runtime = tokio::runtime::Builder::new_multi_thread()
        .worker_threads(2)
        .build()
        .unwrap();
    runtime.block_on(async {
        let mut network = conference.spawn().unwrap();
        for _ in 0..2 {
            let outcome = conference.solve(&mut network, &seeds).await.unwrap();
            verify(outcome, network.actor_stats().collect());
        }
    });
}

#[test]
fn each_rule_removes_just_its_candidates_where_all_easier_rules_stall() {
    use Rule::*;
    let mut cases = vec![
        (Locked, None, "Ax Ax Bx By Bz", "Bx"),
        // Either candidate of A takes x or y, and the last of B needs both.
        (Chains, None, "Ax Ay B B Bxy", "Bxy"),
        (Nets, None, "Ax Ay Az B B Bxyz", "Bxyz"),
        // Three guests need the three chairs, but each has a choice left when D takes one.
        (NestedNets, None, "Ax Ay Az Bx By Bz Cx Cy Cz D D Dx", "Dx"),
    ];
    for (pattern, [two, three, four]) in [
        (Some(Pattern::Naked), [NakedPair, NakedTriple, NakedQuad]),
        (
            Some(Pattern::Hidden),
            [HiddenPair, HiddenTriple, HiddenQuad],
        ),
        (Some(Pattern::Fish), [XWing, Swordfish, Jellyfish]),
    ] {
        cases.extend([
            (two, pattern, "Ax Ay Bx By Cx Cy Cu Cv", "Cx Cy"),
            (three, pattern, "Ax Ay By Bz Cx Cz Dx Dz Du Dv", "Dx Dz"),
            (
                four,
                pattern,
                "Aw Ax Bx By Cy Cz Dw Dx Dy Dz Ew Ez Eu Ev",
                "Ew Ez",
            ),
        ]);
    }
    for (rule, family, words, expected) in cases {
        let cover = cover(words, family);
        let easier = Rules::ALL.iter().filter(|&other| other < rule).collect();
        check(&cover, easier, Some(""));
        check(&cover, Rules::SINGLES.with(rule), Some(expected));
        let conference = Conference::new(&cover, Rules::ALL.with(rule));
        let mut simulator = conference.simulator(Order::FirstInFirstOut);
        conference
            .simulate(&mut simulator, &Marks::open(&cover))
            .unwrap();
        // More expensive rules would find the same, so the count shows that they waited their turn.
        let count = expected.split_whitespace().count() as u64;
        assert_eq!(
            simulator.stats().deductions_by(Reason::Rule(rule)),
            count,
            "{rule}"
        );
    }
}

#[test]
fn an_optional_group_forces_nothing_and_a_required_one_can_break() {
    for (rules, words, expected) in [
        ("singles", "A Ax Bx Cy C", Some("Ax")),
        ("singles", "Ax Bx", None),
        ("locked", "AX AX BX BX", None),
        ("chains", "Ax Ay Bx By Cx Cy", None),
        // All of x is in A, and x has just two, but it may stay empty.
        ("all,nested-nets", "Ax Ax A", Some("")),
        ("locked", "AX AX A", Some("A")),
    ] {
        check(&cover(words, None), rules.parse().unwrap(), expected);
    }
}

/// Whether the guests can all sit, each on one of its own set of chairs that is not yet taken.
fn can_seat(guests: &[u8], taken: u8) -> bool {
    let Some((first, rest)) = guests.split_first() else {
        return true;
    };
    (0..8)
        .map(|chair| 1 << chair)
        .any(|chair| first & !taken & chair != 0 && can_seat(rest, taken | chair))
}

/// By Hall's theorem, a guest cannot have a chair only if N others need N chairs with it among
/// them. So with five guests, subsets up to four must find every such chair.
fn check_quads(wishes: &[BTreeSet<u8>]) {
    let as_bits = |chairs: &BTreeSet<u8>| chairs.iter().map(|chair| 1 << chair).sum();
    let guests: Vec<u8> = wishes.iter().map(as_bits).collect();
    let mut words = Vec::new();
    let mut impossible = Vec::new();
    for (guest, chairs) in wishes.iter().enumerate() {
        let mut others = guests.clone();
        others.remove(guest);
        for chair in chairs {
            let word = String::from_iter([b'A' + guest as u8, b'u' + chair].map(char::from));
            if !can_seat(&others, 1 << chair) {
                impossible.push(word.clone());
            }
            words.push(word);
        }
    }
    let impossible = impossible.join(" ");
    let expected = can_seat(&guests, 0).then_some(impossible.as_str());
    let cover = cover(&words.join(" "), Some(Pattern::Naked));
    check(&cover, "quads".parse().unwrap(), expected);
}

fn seeded() -> ProptestConfig {
    ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn among_five_guests_quads_remove_all_that_is_in_no_solution(
        wishes in prop::collection::vec(prop::collection::btree_set(0..6u8, 1..=4), 5),
    ) {
        check_quads(&wishes);
    }
}

#[test]
fn phases_climb_the_rungs_and_start_again_after_any_progress() {
    let grid = Shape::CLASSIC.cover();
    let no_family = &cover("A A A", None);
    // The number of candidates that are out at each quiet, and the rung that is then announced.
    for (cover, rules, out, expected) in [
        (grid, "singles", &[0][..], ""),
        (
            grid,
            "all",
            &[0; 7],
            "locked pairs triples quads-fish chains nets",
        ),
        (
            grid,
            "locked,x-wing,nets",
            &[0, 0, 1, 1, 1, 1],
            "locked quads-fish locked quads-fish nets",
        ),
        (
            no_family,
            "all,nested-nets",
            &[0; 5],
            "locked chains nets nested-nets",
        ),
    ] {
        let mut phases = Conference::new(cover, rules.parse().unwrap()).phases();
        let mut rungs = Vec::new();
        for &out in out {
            let mut marks = Marks::open(cover);
            for candidate in cover.candidates().take(out) {
                marks.set(candidate, false);
            }
            let Some(remark) = phases.after(&Outcome::Stalled(marks)) else {
                continue;
            };
            let (Remark::Phase(phase) | Remark::NestedPhase { phase, .. }) = remark else {
                panic!("{remark:?}")
            };
            rungs.push(phase.rung.name());
            assert_eq!(phase.number as usize, rungs.len());
        }
        assert_eq!(rungs.join(" "), expected);
    }
}

#[test]
fn no_rule_runs_without_a_phase_or_reasons_from_an_own_group() {
    let cover = cover("Ax Ax Bx By Bz", None);
    let conference = Conference::new(&cover, Rules::ALL);
    let seeds = Marks::open(&cover);
    assert_eq!(
        conference.simulator(Order::FirstInFirstOut).solve(&seeds),
        Ok(Outcome::Stalled(seeds.clone()))
    );
    for (own, expected) in [("A", ""), ("x", ""), ("y", "Bx")] {
        let make = |group| (cover.group_name(group) == own).then(|| SendOnce::new(&cover, group));
        let conference = conference.clone().with_own_groups(make);
        let outcome = conference
            .simulate(&mut conference.simulator(Order::FirstInFirstOut), &seeds)
            .unwrap();
        assert_eq!(removed(&cover, &outcome).unwrap(), expected, "{own}");
    }
}

#[test]
fn mailbox_bounds_are_those_of_the_protocol_page() {
    let cover = Shape::CLASSIC.cover();
    let subsets: Rules = Rules::ALL
        .iter()
        .filter(|&rule| rule < Rule::Chains)
        .collect();
    for (rules, expected) in [(subsets, [37, 31, 25]), (Rules::ALL, [39_376; 3])] {
        let simulator = Conference::new(cover, rules).simulator(Order::FirstInFirstOut);
        let bound = |name| {
            let mut actors = simulator.actor_stats();
            let (_, counts) = actors.find(|(actor, _)| actor.name(cover) == name).unwrap();
            counts.mailbox_bound
        };
        assert_eq!(["r1c1", "r1#1", "b1#1"].map(bound), expected);
        assert_eq!(bound("r1c1#1"), 5);
    }
}
