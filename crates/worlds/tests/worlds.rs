//! Each world ends as the send-once network does on its seeds alone, under any delivery.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sudonet_grid::{CandidateId, Constraint, Cover, Marks, Outcome, Puzzle, Shape, Variant};
use sudonet_network::{Error, Order, Simulator};
use sudonet_worlds::{Fate, Seed, World, Worlds};
use tokio::runtime::{Builder, Runtime};

/// Up to 70 options, so that they pass one word, in groups of every size from 0.
fn covers() -> impl Strategy<Value = Cover> {
    (1..12usize, 1..70usize).prop_flat_map(|(items, options)| {
        let option = prop::collection::btree_set(0..items, 1..=items.min(3));
        let options = prop::collection::vec(option, options);
        let optional = prop::collection::vec(prop::bool::weighted(0.3), items);
        (options, optional).prop_map(|(options, optional)| cover_of(&options, &optional))
    })
}

/// A candidate for each option, and a group for each item.
fn cover_of(options: &[BTreeSet<usize>], optional: &[bool]) -> Cover {
    let mut builder = Cover::builder();
    let ids: Vec<_> = options.iter().map(|_| builder.candidate("")).collect();
    for (item, &is_optional) in optional.iter().enumerate() {
        let members = ids
            .iter()
            .copied()
            .filter(|id| options[id.index()].contains(&item));
        if is_optional {
            builder.optional_group("", members);
        } else {
            builder.group("", members);
        }
    }
    builder.build().unwrap()
}

/// Random marks, each with its own share of true and of false candidates.
fn seeds(cover: &Cover, worlds: usize, seed: u64) -> Vec<Marks> {
    let mut state = seed | 1;
    let mut percent = move || {
        state = state.wrapping_mul(0x2545_f491_4f6c_dd1d).wrapping_add(1);
        (state >> 40) % 100
    };
    let mut seeds = vec![Marks::open(cover); worlds];
    for marks in &mut seeds {
        let trues = percent() / 16;
        let falses = percent();
        for candidate in cover.candidates() {
            let roll = percent();
            if roll < trues + falses {
                marks.set(candidate, roll < trues);
            }
        }
    }
    seeds
}

fn fate_of(cover: &Cover, outcome: &Outcome) -> Fate {
    match outcome {
        Outcome::Solved(_) => Fate::Solved,
        Outcome::Unsolvable(_) => Fate::Broken,
        Outcome::Stalled(marks) => {
            let is_pair = |&group: &_| {
                let members = cover.members(group).iter();
                let open = members.filter(|&&member| marks.belief(member).is_none());
                !cover.is_optional(group) && open.count() == 2
            };
            Fate::Stalled(cover.groups().find(is_pair))
        }
    }
}

/// Compares each world with a send-once network of its own, and returns the fates.
fn check(cover: &Cover, mut worlds: Worlds, seeds: &[Marks], runtime: &Runtime) -> Vec<Fate> {
    let outcomes = runtime.block_on(worlds.solve(seeds)).unwrap();
    assert_eq!(outcomes.len(), seeds.len());
    for (actor, counts) in worlds.actor_stats() {
        assert!(counts.mailbox_peak <= counts.mailbox_bound, "{actor:?}");
    }
    let mut alone = Simulator::new(cover, Order::FirstInFirstOut);
    let mut fates = Vec::new();
    for (outcome, seeds) in outcomes.iter().zip(seeds) {
        assert_eq!(outcome.marks(), alone.solve(seeds).unwrap().marks());
        fates.push(fate_of(cover, outcome));
    }

    let in_one_run = seeds.len().min(worlds.capacity());
    let packed: Vec<World> = seeds[..in_one_run].iter().map(World::new).collect();
    let packed: Vec<Seed<'_>> = packed.iter().map(Seed::from).collect();
    let quiet = runtime.block_on(worlds.run(&packed)).unwrap();
    assert_eq!(quiet.fates, fates[..in_one_run]);
    fates
}

fn seeded() -> ProptestConfig {
    ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(13),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_cover_under_random_delivery(cover in covers(), count in 1..600usize, seed: u64) {
        let runtime = Builder::new_current_thread().build().unwrap();
        let worlds = Worlds::simulated(&cover, Order::Random(seed));
        check(&cover, worlds, &seeds(&cover, count, seed), &runtime);
    }
}

#[test]
fn more_worlds_than_one_run_holds_on_several_threads() {
    let cover = Shape::with_side(4).unwrap().cover();
    let runtime = Builder::new_multi_thread().build().unwrap();
    let worlds = runtime.block_on(async { Worlds::spawn(cover) }).unwrap();
    let seeds = seeds(cover, worlds.capacity() + 900, 1);
    let fates = check(cover, worlds, &seeds, &runtime);
    assert!(fates.contains(&Fate::Solved));
    assert!(fates.contains(&Fate::Broken));
    assert!(fates.iter().any(|fate| matches!(fate, Fate::Stalled(_))));
}

#[tokio::test]
async fn a_seed_of_another_cover_is_refused() {
    let cover = Shape::with_side(4).unwrap().cover();
    let mut worlds = Worlds::spawn(cover).unwrap();
    let larger = World::new(&Marks::open(Shape::CLASSIC.cover()));
    let unknown_guess = Seed {
        world: &World::new(&Marks::open(cover)),
        guess: Some((CandidateId::new(64), true)),
    };
    for seed in [Seed::from(&larger), unknown_guess] {
        assert_eq!(worlds.run(&[seed]).await.unwrap_err(), Error::WrongCover);
    }
}

#[tokio::test]
async fn runs_of_few_hops_go_on_to_the_marks_of_one_whole_run() {
    let cover = Shape::CLASSIC.cover();
    let clues = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
    let seeds = World::new(&clues.parse::<Puzzle>().unwrap().seeds());
    let mut worlds = Worlds::simulated(cover, Order::FirstInFirstOut);
    let whole = worlds.run(&[Seed::from(&seeds)]).await.unwrap();
    assert!(!whole.is_unfinished(0));

    let mut quiet = worlds.run_for(&[Seed::from(&seeds)], 1).await.unwrap();
    assert!(quiet.is_unfinished(0));
    while quiet.is_unfinished(0) {
        assert!(matches!(quiet.fates[0], Fate::Stalled(_)));
        let so_far = quiet.world(0);
        quiet = worlds.run_for(&[Seed::from(&so_far)], 1).await.unwrap();
    }
    assert_eq!(quiet.fates, [Fate::Solved]);
    assert_eq!(quiet.world(0).marks(cover), whole.world(0).marks(cover));
}

#[tokio::test]
async fn a_constraints_breaks_are_counted_among_the_worlds_asked_for() {
    let shape = Shape::CLASSIC;
    let cover = Variant::new(shape, [Constraint::Even(0)]).unwrap().cover();
    let open = World::new(&Marks::open(&cover));
    // Every third world guesses an odd digit.
    let seed = |position: usize| Seed {
        world: &open,
        guess: Some((shape.candidate(0, [1, 2, 4][position % 3]), true)),
    };
    let seeds: Vec<Seed<'_>> = (0..300).map(seed).collect();
    let mut worlds = Worlds::simulated(&cover, Order::FirstInFirstOut);
    let quiet = worlds.run(&seeds).await.unwrap();
    assert_eq!(quiet.breaks(0..300), [100]);
    assert_eq!(quiet.breaks(61..259), [66]);
    assert_eq!(quiet.breaks(1..3), [0]);
}
