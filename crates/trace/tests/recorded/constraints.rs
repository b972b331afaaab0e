//! Traces with constraint actors: a setter's rules, and an embedder's own.

use sudonet_grid::{
    Automaton, CandidateId, Constraint, Cover, Grid, GroupId, Marks, Problem, Puzzle, Reason, Rule,
    Shape, Status, Variant, View,
};
use sudonet_runner::Options;
use sudonet_trace::{Entry, Replay, Step};

use crate::fixtures::{reopened, solved, told};

/// Rules that the grid 123456 456123 214365 365214 531642 642531 meets. They leave it open enough
/// to need chains, nets and guesses.
fn setters_rules() -> Vec<Constraint> {
    vec![
        Constraint::Cage(vec![0, 1, 6], Some(7)),
        Constraint::Cage(vec![2, 7, 8], Some(14)),
        Constraint::Cage(vec![28, 29, 35], Some(7)),
        Constraint::Arrow(vec![16], vec![16, 21, 14]),
        Constraint::Thermometer(vec![9, 10, 11, 17]),
        Constraint::Renban(vec![24, 30, 31]),
        Constraint::Sandwich(View::FromLeft(0), 14),
        Constraint::LittleKiller(vec![18, 25, 32], 8),
        Constraint::Whisper(vec![26, 27], 3),
    ]
}

fn setters_problem() -> Problem {
    let shape = Shape::with_side(6).unwrap();
    Problem::new(Variant::new(shape, setters_rules()).unwrap().cover())
}

/// A 4×4 with these clues, whose diagonal multiplies to `product`.
fn with_product(clues: &str, product: u32) -> Problem {
    let puzzle: Puzzle = clues.parse().unwrap();
    let step = |so_far: &u32, _place, digit| Some(so_far * digit);
    let rule = Automaton::new(1, step, |&last| last == product);
    let sentence = format!("the diagonal multiplies to {product}");
    let diagonal = [0, 5, 10, 15].map(GroupId::new);
    let mut builder = puzzle.cover().to_builder();
    builder
        .constraint("the product rule", sentence, &diagonal, rule)
        .unwrap();
    let problem = Problem::new(builder.build().unwrap());
    problem.with_seeds(puzzle.seeds()).unwrap()
}

/// `None` for a seed is tokio.
fn run(problem: &Problem, rules: &str, seed: Option<u64>) -> Vec<Entry> {
    let mut options = Options::default();
    options.rules = rules.parse().unwrap();
    options.simulate = seed;
    solved(problem, &options, None)
}

fn version_of(entries: &[Entry]) -> u64 {
    let header = serde_json::to_value(&entries[0]).unwrap();
    header["version"].as_u64().unwrap()
}

/// The members that a constraint has on no path of live candidates.
fn off_path(cover: &Cover, constraint: GroupId, marks: &Marks) -> Vec<CandidateId> {
    let members = cover.members(constraint);
    let live: Vec<bool> = members.iter().map(|&one| marks.is_live(one)).collect();
    let on_path = cover.diagram(constraint).unwrap().on_path(&live).unwrap();
    let mut off = Vec::new();
    for (position, &member) in members.iter().enumerate() {
        if !on_path[position] {
            off.push(member);
        }
    }
    off
}

/// Takes the steps on a grid of marks, and checks each single and each constraint's step there.
fn follow(replay: &Replay, steps: &[Step]) -> Marks {
    let cover = replay.problem.cover();
    let mut marks = replay.problem.marks_after_clues();
    for step in steps {
        let first_base = step.bases.first().copied();
        let constraint = first_base.filter(|&base| cover.diagram(base).is_some());
        if let (None, Some(constraint)) = (step.rule, constraint) {
            let off = off_path(cover, constraint, &marks);
            let is_news = |&removed: &CandidateId| marks.is_live(removed);
            assert!(step.removed.iter().any(is_news), "{step:?}");
            assert!(step.removed.iter().all(|it| off.contains(it)), "{step:?}");
        }
        if matches!(step.rule, Some(Rule::NakedSingle | Rule::HiddenSingle)) {
            let mut live = cover.members(step.bases[0]).to_vec();
            live.retain(|&member| marks.is_live(member));
            assert_eq!(live, [step.placed.unwrap()], "{step:?}");
        }
        for &removed in &step.removed {
            marks.set(removed, false);
        }
        if let Some(placed) = step.placed {
            marks.set(placed, true);
        }
    }
    marks
}

#[test]
fn every_step_by_a_constraint_follows_from_those_before() {
    let problem = setters_problem();
    let mut has_chain_through_constraint = false;
    for rules in ["singles", "all"] {
        for seed in [None, Some(0), Some(1)] {
            let replay = reopened(&run(&problem, rules, seed));
            let marks = follow(&replay, &replay.explain().steps);
            assert_eq!(Some(&marks), replay.solution.as_ref(), "{rules} {seed:?}");
            assert!(!told(&replay).contains("own condition"));

            let cover = replay.problem.cover();
            let mut links = replay.facts.iter().flat_map(|fact| &fact.chain);
            has_chain_through_constraint |= links.any(|link| cover.diagram(link.group).is_some());
        }
    }
    assert!(has_chain_through_constraint);
}

#[test]
fn each_sweep_has_the_words_of_its_own_moment() {
    let cage = Constraint::Cage(vec![0, 1], Some(5));
    let shape = Shape::with_side(4).unwrap();
    let variant = Variant::new(shape, [cage]).unwrap();
    let clues: Puzzle = "........1.......".parse().unwrap();
    let problem = Problem::from(&clues.with_variant(&variant).unwrap());
    let replay = reopened(&run(&problem, "singles", Some(0)));

    let cover = replay.problem.cover();
    let mut reasons = Vec::new();
    for fact in &replay.facts {
        if fact.constraint() == Some(cover.constraints()[0]) {
            reasons.push(fact.why(cover.layout()));
        }
    }
    reasons.dedup();
    assert!(reasons[0].contains("r1c1 is not 1"), "{reasons:?}");
    assert!(reasons.len() > 1, "{reasons:?}");
}

#[test]
fn constraints_that_race_for_a_cell_are_one_step() {
    // The cage and the rule of 45 in each of its houses all rule digits out of r2c3 at once.
    let cages = [
        Constraint::Cage(vec![0, 1], Some(3)),
        Constraint::Cage(vec![2, 3, 7], Some(9)),
        Constraint::Cage(vec![4, 8], Some(5)),
        Constraint::Cage(vec![5, 6], Some(5)),
    ];
    let variant = Variant::new(Shape::with_side(4).unwrap(), cages).unwrap();
    for seed in 0..4 {
        let replay = reopened(&run(&Problem::new(variant.cover()), "singles", Some(seed)));
        let cover = replay.problem.cover();
        let steps = replay.explain().steps;
        for (position, step) in steps.iter().enumerate() {
            let layers = step.bases.first().map(|&base| cover.layers(base));
            if let Some(&[cell]) = layers {
                let marks = follow(&replay, &steps[..=position]);
                let live = cover.members(cell).iter().filter(|&&it| marks.is_live(it));
                assert_eq!(live.count(), 1, "seed {seed}: {step:?}");
            }
        }
    }
}

#[test]
fn only_a_trace_with_constraint_actors_is_version_3() {
    let shape = Shape::with_side(4).unwrap();
    let version_with = |constraint| {
        let cover = Variant::new(shape, [constraint]).unwrap().cover();
        version_of(&run(&Problem::new(cover), "singles", Some(0)))
    };
    assert_eq!(version_with(Constraint::FallingDiagonal), 2);
    assert_eq!(version_with(Constraint::Cage(vec![0, 1], Some(3))), 3);
}

#[test]
fn an_own_rule_is_saved_explained_and_shown_in_its_own_words() {
    let problem = with_product(".13.............", 12);
    for rules in ["singles", "all"] {
        let entries = run(&problem, rules, Some(0));
        assert_eq!(version_of(&entries), 3);
        let replay = reopened(&entries);
        let marks = follow(&replay, &replay.explain().steps);
        let grid = Grid::from_first_marks(Shape::with_side(4).unwrap(), &marks);
        assert_eq!(grid.to_string(), "2134431214233241");
        assert_eq!(replay.status(), Some(Status::Solved));

        let mut page = Vec::new();
        replay.write_page(&mut page).unwrap();
        let page = String::from_utf8(page).unwrap();
        let words = told(&replay);
        assert!(words.contains("The product rule: the diagonal multiplies to 12"));
        assert!(page.contains("the diagonal multiplies to 12, and "));
        assert!(!words.contains("own condition") && !page.contains("by its own condition"));
    }
}

#[test]
fn an_own_rule_takes_part_in_nets() {
    let replay = reopened(&run(&with_product("1...............", 8), "all", Some(0)));
    let cover = replay.problem.cover();
    let mut link_words = Vec::new();
    for fact in &replay.facts {
        if matches!(fact.reason, Reason::Rule(Rule::Chains | Rule::Nets)) {
            link_words.extend(fact.links(cover.layout()).into_iter().map(|link| link.1));
        }
    }
    let has_sentence = |words: &String| words.contains("(as the diagonal multiplies to 8)");
    assert!(link_words.iter().any(has_sentence), "{link_words:?}");
}

#[test]
fn an_own_rule_that_fails_is_named() {
    for (clues, product, words) in [
        (
            "3...............",
            8,
            "Contradiction: the diagonal multiplies to 8, but r1c1 is 3.",
        ),
        (
            "................",
            7,
            "the product rule is impossible: the diagonal multiplies to 7",
        ),
    ] {
        let replay = reopened(&run(&with_product(clues, product), "singles", Some(0)));
        let told = told(&replay);
        assert!(told.contains(words), "{told}");
        assert!(told.ends_with("The puzzle has no solution."), "{told}");
    }
}
