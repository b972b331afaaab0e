//! On covers with constraints, every engine ends with the same marks, and none loses a solution.

use std::collections::BTreeSet;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sudonet_confer::Conference;
use sudonet_grid::{
    Automaton, CandidateId, Constraint, Cover, Grid, GroupId, Marks, Outcome, Puzzle, Rules,
    Variant, View,
};
use sudonet_network::{ActorStats, Address, Network, Simulator};
use sudonet_worlds::Worlds;

use crate::fixtures::{generate, orders, runtime, solution};

/// Each list of rules finds all that the one before it does.
const LADDER: [&str; 5] = [
    "singles",
    "singles,chains",
    "singles,chains,nets",
    "all",
    "all,nested-nets",
];

struct Trial {
    cover: Cover,
    seeds: Marks,
    /// Candidates that are true in some solution, as found with no engine.
    in_a_solution: BTreeSet<CandidateId>,
}

impl Trial {
    /// Holds every engine to `direct`. Returns the lists of rules that found more than the one
    /// before them.
    fn check(&self, seed: u64) -> Vec<&'static str> {
        let mut gains = Vec::new();
        let mut earlier = Some(self.seeds.clone());
        for list in LADDER {
            let rules: Rules = list.parse().unwrap();
            let (expected, _) = sudonet_direct::solve(&self.cover, rules, &self.seeds);
            for &candidate in &self.in_a_solution {
                let is_kept = expected.marks().is_some_and(|it| it.is_live(candidate));
                assert!(is_kept, "seed {seed}: {list} lost {candidate:?}");
            }
            if rules == Rules::SINGLES {
                self.check_send_once(&expected, seed);
                self.check_worlds(&expected, seed);
            }
            self.check_conferring(rules, &expected, seed);
            if earlier.as_ref() != expected.marks() {
                gains.push(list);
            }
            earlier = expected.marks().cloned();
        }
        gains
    }

    fn check_send_once(&self, expected: &Outcome, seed: u64) {
        let solve = async { Network::spawn(&self.cover)?.solve(&self.seeds).await };
        let outcome = runtime(seed as usize % 3).block_on(solve).unwrap();
        assert_eq!(outcome.marks(), expected.marks(), "seed {seed}");
        for order in orders(seed) {
            let mut simulator = Simulator::new(&self.cover, order);
            let outcome = simulator.solve(&self.seeds).unwrap();
            assert_eq!(outcome.marks(), expected.marks(), "seed {seed}, {order:?}");
            self.check_counts(simulator.actor_stats());
        }
    }

    fn check_conferring(&self, rules: Rules, expected: &Outcome, seed: u64) {
        let conference = Conference::new(&self.cover, rules);
        let solve = async {
            let mut network = conference.spawn()?;
            conference.solve(&mut network, &self.seeds).await
        };
        let outcome = runtime(seed as usize % 3).block_on(solve).unwrap();
        assert_eq!(outcome.marks(), expected.marks(), "seed {seed}, {rules}");

        let order = orders(seed)[seed as usize % 4];
        let mut simulator = conference.simulator(order);
        // One message at a time, a wave on a whole grid is too slow for a test.
        if self.cover.shape().is_some() {
            simulator = simulator.by_mailbox();
        }
        let outcome = conference.simulate(&mut simulator, &self.seeds).unwrap();
        assert_eq!(outcome.marks(), expected.marks(), "seed {seed}, {rules}");
        for (actor, counts) in simulator.actor_stats() {
            assert!(counts.mailbox_peak <= counts.mailbox_bound, "{actor:?}");
        }
    }

    /// Runs the seeds beside every guess that could follow them, so that the worlds differ.
    fn check_worlds(&self, expected: &Outcome, seed: u64) {
        let mut all_seeds = vec![self.seeds.clone()];
        let mut all_expected = vec![expected.clone()];
        for open in self.seeds.with(None) {
            for truth in [true, false] {
                let mut seeds = self.seeds.clone();
                seeds.set(open, truth);
                let (outcome, _) = sudonet_direct::solve(&self.cover, Rules::SINGLES, &seeds);
                all_seeds.push(seeds);
                all_expected.push(outcome);
            }
        }
        let mut worlds = Worlds::simulated(&self.cover, orders(seed)[seed as usize % 4]);
        let outcomes = runtime(0).block_on(worlds.solve(&all_seeds)).unwrap();
        assert_eq!(outcomes.len(), all_expected.len());
        for (outcome, expected) in outcomes.iter().zip(&all_expected) {
            assert_eq!(outcome.marks(), expected.marks(), "seed {seed}");
        }
        for (actor, counts) in worlds.actor_stats() {
            assert!(counts.mailbox_peak <= counts.mailbox_bound, "{actor:?}");
        }
    }

    /// Under send-once, a whole run's mail fits each mailbox, and no link carries two messages.
    fn check_counts(&self, actors: impl Iterator<Item = (Address, ActorStats)>) {
        for (actor, counts) in actors {
            assert!(
                counts.received as usize <= counts.mailbox_bound,
                "{actor:?}"
            );
            if let Address::Group(group) = actor {
                let links = self.cover.members(group).len();
                assert!(counts.sent as usize <= links, "{actor:?}");
            }
        }
    }
}

/// A rule that is only a list of the digits that some cells may hold together.
struct Table {
    cells: Vec<usize>,
    allowed: BTreeSet<Vec<u32>>,
}

const CELLS: usize = 6;
const DIGITS: u32 = 4;

/// Every way to put digits in this many cells.
fn fillings(cells: usize) -> Vec<Vec<u32>> {
    if cells == 0 {
        return vec![Vec::new()];
    }
    let mut longer = Vec::new();
    for filling in fillings(cells - 1) {
        for digit in 1..=DIGITS {
            longer.push([&filling[..], &[digit]].concat());
        }
    }
    longer
}

impl Table {
    /// A cell may come twice, as on a line that crosses itself.
    fn random(rng: &mut ChaCha8Rng) -> Self {
        let length = rng.random_range(2..=4);
        let cells = (0..length).map(|_| rng.random_range(0..CELLS)).collect();
        let mut allowed = BTreeSet::from_iter(fillings(length));
        allowed.retain(|_| rng.random_bool(0.65));
        Self { cells, allowed }
    }

    fn allows(&self, filling: &[u32]) -> bool {
        let digits: Vec<u32> = self.cells.iter().map(|&cell| filling[cell]).collect();
        self.allowed.contains(&digits)
    }

    fn automaton(&self) -> Automaton<'_, Vec<u32>> {
        let step = |read: &Vec<u32>, _place, digit| Some([&read[..], &[digit]].concat());
        Automaton::new(Vec::new(), step, |read| self.allowed.contains(read))
    }
}

/// A few cells under random tables. The first two must differ, so that some diagrams are folded.
/// Nothing else joins the cells, so a chain or a net has to go through a constraint.
fn random_tables(rng: &mut ChaCha8Rng) -> Trial {
    let candidate =
        |cell: usize, digit: u32| CandidateId::new(cell * DIGITS as usize + digit as usize - 1);
    let mut builder = Cover::builder();
    for cell in 0..CELLS {
        let members: Vec<_> = (0..DIGITS).map(|_| builder.candidate("")).collect();
        builder.group(format!("cell {cell}"), members);
    }
    for digit in 1..=DIGITS {
        builder.optional_group("", [candidate(0, digit), candidate(1, digit)]);
    }
    let mut solutions = fillings(CELLS);
    solutions.retain(|filling| filling[0] != filling[1]);
    for _ in 0..rng.random_range(8..20) {
        let table = Table::random(rng);
        let layers: Vec<GroupId> = table.cells.iter().copied().map(GroupId::new).collect();
        let rule = table.automaton();
        builder.constraint("table", "", &layers, rule).unwrap();
        solutions.retain(|filling| table.allows(filling));
    }
    let cover = builder.build().unwrap();

    let mut seeds = Marks::open(&cover);
    if rng.random_bool(0.3) {
        let digit = rng.random_range(1..=DIGITS);
        seeds.set(candidate(2, digit), true);
        solutions.retain(|filling| filling[2] == digit);
    }
    let mut in_a_solution = BTreeSet::new();
    for filling in solutions {
        for (cell, digit) in filling.into_iter().enumerate() {
            in_a_solution.insert(candidate(cell, digit));
        }
    }
    Trial {
        cover,
        seeds,
        in_a_solution,
    }
}

/// A constraint on a 6×6, which a given grid may or may not meet.
fn random_constraint(rng: &mut ChaCha8Rng) -> Constraint {
    let mut cells: Vec<usize> = (0..36).collect();
    cells.shuffle(rng);
    cells.truncate(rng.random_range(3..=4));
    let sum = rng.random_range(0..20);
    let line = rng.random_range(0..6);
    let kinds = [
        Constraint::Cage(cells.clone(), Some(sum)),
        Constraint::LittleKiller(cells.clone(), sum),
        Constraint::Arrow(vec![cells[0]], cells.clone()),
        Constraint::Thermometer(cells.clone()),
        Constraint::Renban(cells.clone()),
        Constraint::Between(cells.clone()),
        Constraint::Zipper(cells.clone()),
        Constraint::Entropic(cells.clone()),
        Constraint::Sandwich(View::FromLeft(line), sum),
        Constraint::XSum(View::FromTop(line), sum),
    ];
    kinds.choose(rng).unwrap().clone()
}

/// A 6×6 with a few clues, and random constraints that its solution meets.
fn random_variant(rng: &mut ChaCha8Rng) -> Trial {
    let grid = solution(&generate(6, None, rng.random()));
    let shape = grid.shape();
    let mut clues = grid.cells().to_vec();
    for clue in &mut clues {
        if rng.random_bool(0.92) {
            *clue = 0;
        }
    }
    let plain = Puzzle::from(Grid::new(shape, clues).unwrap());
    let under = |constraints: &[Constraint]| {
        let variant = Variant::new(shape, constraints.to_vec()).unwrap();
        plain.clone().with_variant(&variant).unwrap()
    };
    let mut constraints = Vec::new();
    while constraints.len() < 8 {
        let constraint = random_constraint(rng);
        if under(std::slice::from_ref(&constraint)).is_solved_by(&grid) {
            constraints.push(constraint);
        }
    }
    let puzzle = under(&constraints);
    let true_candidate = |(cell, digit)| shape.candidate(cell, digit);
    Trial {
        cover: puzzle.cover(),
        seeds: puzzle.seeds(),
        in_a_solution: grid.filled().map(true_candidate).collect(),
    }
}

/// Checks some trials, and returns the lists of rules that gained anything on one with a solution.
fn check_many(count: u64, make: fn(&mut ChaCha8Rng) -> Trial) -> BTreeSet<&'static str> {
    let mut gains = BTreeSet::new();
    for seed in 0..count {
        let trial = make(&mut ChaCha8Rng::seed_from_u64(seed));
        let gained = trial.check(seed);
        if !trial.in_a_solution.is_empty() {
            gains.extend(gained);
        }
    }
    gains
}

#[test]
fn engines_agree_on_random_tables_and_keep_every_solution() {
    let gains = check_many(60, random_tables);
    for list in [
        "singles",
        "singles,chains",
        "singles,chains,nets",
        "all,nested-nets",
    ] {
        assert!(gains.contains(list), "{list} never found anything");
    }
}

#[test]
fn engines_agree_on_random_variants_and_keep_the_solution() {
    let gains = check_many(8, random_variant);
    for list in ["singles", "singles,chains", "singles,chains,nets"] {
        assert!(gains.contains(list), "{list} never found anything");
    }
}
