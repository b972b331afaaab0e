//! Each world ends as the send-once network does on its seeds alone, under any delivery.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sudonet_grid::{Cover, Marks, Outcome, Shape};
use sudonet_network::{Order, Simulator};
use sudonet_worlds::{Fate, World, Worlds};

/// Up to 70 options, so that they pass one word, in groups of every size from 0.
fn covers() -> impl Strategy<Value = Cover> {
    (1..12usize, 1..70usize).prop_flat_map(|(items, options)| {
        let option = prop::collection::btree_set(0..items, 1..=items.min(3));
        (
            prop::collection::vec(option, options),
            prop::collection::vec(prop::bool::weighted(0.3), items),
        )
            .prop_map(|(options, optional)| {
                let mut builder = Cover::builder();
                let ids: Vec<_> = options.iter().map(|_| builder.candidate("")).collect();
                for (item, is_optional) in optional.into_iter().enumerate() {
                    let members = ids
                        .iter()
                        .copied()
                        .filter(|id| options[id.index()].contains(&item));
                    if is_optional {
                        builder.optional_group("", members)
                    } else {
                        builder.group("", members)
                    };
                }
                builder.build().unwrap()
            })
    })
}

fn seeds(cover: &Cover, worlds: usize, seed: u64) -> Vec<Marks> {
    let mut state = seed | 1;
    let mut roll = move || {
        state = state.wrapping_mul(0x2545_f491_4f6c_dd1d).wrapping_add(1);
        (state >> 40) % 100
    };
    let world = |_| {
        let (trues, falses) = (roll() / 16, roll());
        cover
            .candidates()
            .map(|_| {
                Some(roll())
                    .filter(|&roll| roll < trues + falses)
                    .map(|roll| roll < trues)
            })
            .collect()
    };
    (0..worlds).map(world).collect()
}

fn check(
    cover: &Cover,
    mut worlds: Worlds,
    seeds: &[Marks],
    runtime: &tokio::runtime::Runtime,
) -> [usize; 3] {
    let (outcomes, mut alone) = (
        runtime.block_on(worlds.solve(seeds)).unwrap(),
        Simulator::new(cover, Order::FirstInFirstOut),
    );
    assert!(
        worlds
            .actor_stats()
            .iter()
            .all(|(_, counts)| counts.mailbox_peak <= counts.mailbox_bound)
    );
    let packed: Vec<World> = seeds
        .iter()
        .take(worlds.capacity())
        .map(World::new)
        .collect();
    let quiet = runtime
        .block_on(worlds.run(&packed.iter().map(|world| (world, None)).collect::<Vec<_>>()))
        .unwrap();
    let mut reached = [0; 3];
    for (position, (outcome, seeds)) in outcomes.iter().zip(seeds).enumerate() {
        assert_eq!(outcome.marks(), alone.solve(seeds).unwrap().marks());
        let open_in = |marks: &Marks, group| {
            cover
                .members(group)
                .iter()
                .filter(|&&member| marks.belief(member).is_none())
                .count()
        };
        let (kind, fate) = match outcome {
            Outcome::Solved(_) => (0, Fate::Solved),
            Outcome::Stalled(marks) => (
                1,
                Fate::Stalled(
                    cover
                        .groups()
                        .find(|&group| !cover.is_optional(group) && open_in(marks, group) == 2),
                ),
            ),
            Outcome::Unsolvable(_) => (2, Fate::Broken),
        };
        assert!(quiet.fates.get(position).is_none_or(|&found| found == fate));
        reached[kind] += 1;
    }
    assert_eq!(outcomes.len(), seeds.len());
    reached
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(13), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_cover_under_random_delivery(cover in covers(), worlds in 1..600usize, seed: u64) {
        let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
        check(&cover, Worlds::simulated(&cover, Order::Random(seed)), &seeds(&cover, worlds, seed), &runtime);
    }
}

#[test]
fn more_worlds_than_one_run_holds_on_several_threads() {
    let (cover, runtime) = (
        Shape::with_side(4).unwrap().cover(),
        tokio::runtime::Builder::new_multi_thread().build().unwrap(),
    );
    let worlds = runtime.block_on(async { Worlds::spawn(cover) }).unwrap();
    let seeds = seeds(cover, worlds.capacity() + 900, 1);
    assert!(
        check(cover, worlds, &seeds, &runtime)
            .iter()
            .all(|&reached| reached > 0)
    );
}
