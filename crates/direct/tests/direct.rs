//! Each rule removes what its definition says, and no more. The other engines are tested against
//! this one.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sudonet_direct::solve;
use sudonet_grid::{CandidateId, Contradiction, Cover, Marks, Outcome, Reason, Rule, Rules, Shape};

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

/// The names in a list such as `r12c3#45`, which has each of those digits in each of those cells.
fn names(list: &str) -> Vec<String> {
    let mut names = Vec::new();
    for word in list.split_whitespace() {
        let parts: Vec<&str> = word[1..].split(['c', '#']).collect();
        let [rows, columns, digits] = parts.try_into().unwrap();
        for row in rows.chars() {
            for column in columns.chars() {
                for digit in digits.chars() {
                    names.push(format!("r{row}c{column}#{digit}"));
                }
            }
        }
    }
    names.sort();
    names
}

/// The candidates to which the rules give this value, and the seeds did not.
fn decided(rules: Rules, seeds: &Marks, truth: bool) -> Vec<&'static str> {
    let (outcome, _) = solve(grid(), rules, seeds);
    let mut names = Vec::new();
    for (candidate, value) in outcome.marks().unwrap().decided() {
        if value == truth && seeds.belief(candidate).is_none() {
            names.push(grid().candidate_name(candidate));
        }
    }
    names
}

#[test]
fn each_rule_removes_just_its_candidates_where_all_easier_rules_stall() {
    for (rule, seeds, removed) in [
        (Rule::Locked, "b7#5=789", "r9c456789#5"),
        (Rule::Locked, "r6#5=13", "r45c123#5"),
        (Rule::NakedPair, "r1c1=29 r1c5=29", "r1c2346789#29"),
        (
            Rule::NakedPair,
            "r1c1=29 r2c2=29",
            "r1c23#29 r2c13#29 r3c123#29",
        ),
        (
            Rule::NakedTriple,
            "r1c1=15 r4c1=16 r7c1=56",
            "r235689c1#156",
        ),
        (
            Rule::NakedQuad,
            "r1c1=23 r1c4=35 r1c7=57 r1c9=237",
            "r1c23568#2357",
        ),
        (Rule::HiddenPair, "r1#1=15 r1#4=15", "r1c15#2356789"),
        (
            Rule::HiddenTriple,
            "b1#4=15 b1#8=59 b1#9=19",
            "r1c1#123567 r2c2#123567 r3c3#123567",
        ),
        (
            Rule::HiddenQuad,
            "c1#4=14 c1#6=47 c1#8=27 c1#9=127",
            "r1247c1#12357",
        ),
        (Rule::XWing, "r6#4=17 r7#4=17", "r1234589c17#4"),
        (Rule::Swordfish, "c1#4=14 c4#4=47 c7#4=17", "r147c235689#4"),
        (
            Rule::Jellyfish,
            "r1#4=14 r2#4=27 r4#4=24 r7#4=17",
            "r35689c1247#4",
        ),
        // A skyscraper, an XY-wing, and an XYZ-wing, whose cell of three digits is no link of a
        // chain.
        (Rule::Chains, "r1#1=14 r4#1=15", "r23c5#1 r56c4#1"),
        (Rule::Chains, "r1c1=12 r1c5=13 r5c1=23", "r5c5#3"),
        (Rule::Nets, "r1c1=123 r1c5=13 r2c2=23", "r1c23#3"),
    ] {
        let marks = marks(seeds);
        let rules = Rules::SINGLES.with(rule);
        let removed = names(removed);
        let easier = Rules::ALL.iter().filter(|&other| other < rule).collect();
        assert_eq!(
            solve(grid(), easier, &marks).0,
            Outcome::Stalled(marks.clone()),
            "{seeds}"
        );
        assert_eq!(decided(rules, &marks, false), removed, "{seeds}");
        // More expensive rules would find the same, so the count shows that they waited their turn.
        let (_, stats) = solve(grid(), Rules::ALL, &marks);
        assert_eq!(
            stats.deductions_by(Reason::Rule(rule)),
            removed.len() as u64,
            "{seeds}"
        );
    }
}

#[test]
fn each_single_places_only_its_own_kind() {
    let seeds = marks("r4c3=7 r9#4=9");
    for (rules, placed) in [
        ("none", ""),
        ("naked-single", "r4c3#7"),
        ("hidden-single", "r9c9#4"),
        ("singles", "r4c3#7 r9c9#4"),
    ] {
        assert_eq!(
            decided(rules.parse().unwrap(), &seeds, true),
            names(placed),
            "{rules}"
        );
    }
}

#[test]
fn with_no_rule_a_clue_removes_its_neighbours_and_nothing_looks_ahead() {
    let seeds = marks("r1c1#7");
    let neighbours = names("r1c1#12345689 r1c23456789#7 r23456789c1#7 r23c23#7");
    assert_eq!(decided(Rules::NONE, &seeds, false), neighbours);
    let (_, stats) = solve(grid(), Rules::NONE, &seeds);
    assert_eq!(
        [Reason::Clue, Reason::Exclusion].map(|reason| stats.deductions_by(reason)),
        [1, 28]
    );
    assert!(matches!(
        solve(grid(), Rules::NONE, &marks("r1c1#7 r1c9=7")).0,
        Outcome::Stalled(_)
    ));
}

#[test]
fn a_contradiction_names_what_broke() {
    let group = |name| grid().find_group(name).unwrap();
    let candidate = |name| grid().find_candidate(name).unwrap();
    for (rules, seeds, expected) in [
        (
            "none",
            "r1c1#7 r1c9#7",
            Contradiction::TwoTrue(group("r1#7"), ["r1c1#7", "r1c9#7"].map(candidate)),
        ),
        ("singles", "r5c5=", Contradiction::AllFalse(group("r5c5"))),
        (
            "singles",
            "r1c1#7 r1c9=7",
            Contradiction::AllFalse(group("r1c9")),
        ),
        (
            "singles",
            "r1c1#7 r2#7=23",
            Contradiction::AllFalse(group("r2#7")),
        ),
    ] {
        assert_eq!(
            solve(grid(), rules.parse().unwrap(), &marks(seeds)).0,
            Outcome::Unsolvable(expected),
            "{seeds}"
        );
    }
}

#[test]
fn only_a_required_group_forces_anything() {
    for is_required in [false, true] {
        let mut builder = Cover::builder();
        let [a, b, c] = ["a", "b", "c"].map(|name| builder.candidate(name));
        builder.group("outer", [a, b, c]);
        if is_required {
            builder.group("inner", [a, b]);
        } else {
            builder.optional_group("inner", [a, b]);
        }
        let cover = builder.build().unwrap();
        let mut expected = Marks::open(&cover);
        if is_required {
            expected.set(c, false);
        }
        for rule in [Rule::Locked, Rule::Chains, Rule::Nets] {
            let (outcome, _) = solve(&cover, Rules::SINGLES.with(rule), &Marks::open(&cover));
            assert_eq!(outcome, Outcome::Stalled(expected.clone()), "{rule}");
        }
    }
}

#[test]
#[should_panic(expected = "the seeds belong to another cover")]
fn seeds_of_another_cover_are_refused() {
    solve(
        grid(),
        Rules::SINGLES,
        &Marks::open(Shape::with_side(4).unwrap().cover()),
    );
}

/// Options of three items each, about as many as leave a solution or two. The last items are
/// optional.
fn covers() -> impl Strategy<Value = Cover> {
    const ITEMS: usize = 24;
    let options = prop::collection::vec(prop::collection::btree_set(0..ITEMS, 3), 50..90);
    (options, ITEMS - 3..=ITEMS).prop_map(|(options, required)| {
        let mut builder = Cover::builder();
        let ids: Vec<_> = options.iter().map(|_| builder.candidate("")).collect();
        for item in 0..ITEMS {
            let members = ids
                .iter()
                .copied()
                .filter(|id| options[id.index()].contains(&item));
            if item < required {
                builder.group("", members);
            } else {
                builder.optional_group("", members);
            }
        }
        builder.build().unwrap()
    })
}

/// The definition of a supposing rule: while the inner rules break on some supposition, rule it
/// out.
fn by_supposing(cover: &Cover, inner: Rules) -> Option<Marks> {
    let mut marks = Marks::open(cover);
    loop {
        marks = solve(cover, inner, &marks).0.marks()?.clone();
        let breaks = |&supposed: &CandidateId| {
            let mut trial = marks.clone();
            trial.set(supposed, true);
            solve(cover, inner, &trial).0.marks().is_none()
        };
        let Some(refuted) = marks.live().find(breaks) else {
            return Some(marks);
        };
        marks.set(refuted, false);
    }
}

fn seeded() -> ProptestConfig {
    ProptestConfig {
        cases: 80,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn nets_suppose_over_singles_and_nested_nets_over_nets(cover in covers()) {
        let nets = Rules::SINGLES.with(Rule::Nets);
        for (rule, inner) in [(Rule::Nets, Rules::SINGLES), (Rule::NestedNets, nets)] {
            let (outcome, _) = solve(&cover, inner.with(rule), &Marks::open(&cover));
            prop_assert_eq!(outcome.marks().cloned(), by_supposing(&cover, inner), "{}", rule);
        }
    }
}
