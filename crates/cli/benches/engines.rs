//! Criterion benchmarks of the parts, on generated puzzles: `cargo bench --bench engines`.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use sudonet_formats::{Format, Reader};
use sudonet_grid::{Puzzle, Rung, Shape};
use sudonet_lab::{Generator, Worker};
use sudonet_network::Network;
use sudonet_runner::{Engine, Options, RuleList};
use tokio::runtime::Builder;

/// The binary's allocator, since set-up is mostly allocation.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> anyhow::Result<()> {
    let mut criterion = Criterion::default().configure_from_args();
    network(&mut criterion)?;
    rungs(&mut criterion)?;
    reader(&mut criterion)?;
    criterion.final_summary();
    Ok(())
}

fn generate(shape: Shape, rung: Rung, count: u64) -> anyhow::Result<Vec<Puzzle>> {
    let mut generator = Generator::new(
        shape,
        &Options::default().on_fastest_engine(shape),
        rung.name().parse()?,
    )?;
    Ok((0..count)
        .map(|position| generator.generate(0, position))
        .collect::<Result<_, _>>()?)
}

/// Throughput is in messages, to show their cost against the grid's size.
fn network(criterion: &mut Criterion) -> anyhow::Result<()> {
    let runtime = Builder::new_current_thread().build()?;
    let _inside = runtime.enter();
    let mut group = criterion.benchmark_group("network");
    for &shape in &Shape::ALL[2..] {
        let cover = shape.cover();
        let side = shape.side();
        let seeds = generate(shape, Rung::Singles, 1)?[0].seeds();
        let mut warm = Network::spawn(cover)?;
        runtime.block_on(warm.solve(&seeds))?;
        group.throughput(Throughput::Elements(warm.stats().messages()));
        group.bench_function(format!("warm solve/{side}"), |bencher| {
            bencher.iter(|| runtime.block_on(warm.solve(&seeds)))
        });
        runtime.block_on(warm.shutdown())?;
        let fresh = async |solves: bool| {
            let mut network = Network::spawn(cover)?;
            if solves {
                black_box(network.solve(&seeds).await?);
            }
            network.shutdown().await
        };
        group.bench_function(format!("fresh solve/{side}"), |bencher| {
            bencher.iter(|| runtime.block_on(fresh(true)))
        });
        group.bench_function(format!("set-up and tear-down/{side}"), |bencher| {
            bencher.iter(|| runtime.block_on(fresh(false)))
        });
    }
    Ok(())
}

/// Throughput is in puzzles. An engine that lacks a rung's rules is left out of it.
fn rungs(criterion: &mut Criterion) -> anyhow::Result<()> {
    let mut group = criterion.benchmark_group("rung");
    group.sample_size(10);
    for &rung in Rung::ALL {
        let count = if rung == Rung::Search { 1 } else { 10 };
        let puzzles = generate(Shape::CLASSIC, rung, count)?;
        let puzzles: Vec<&Puzzle> = puzzles.iter().collect();
        group.throughput(Throughput::Elements(puzzles.len() as u64));
        for &engine in Engine::ALL {
            if !engine.rules().includes(rung.rules()) {
                continue;
            }
            let mut options = Options::default();
            options.engine = engine;
            options.rules = RuleList::Only(rung.rules());
            let mut worker = Worker::new(Shape::CLASSIC, &options)?;
            group.bench_function(format!("{rung}/{engine}"), |bencher| {
                bencher.iter(|| worker.solve_all(&puzzles))
            });
        }
    }
    Ok(())
}

/// Throughput is in records, of text that sudonet itself prints.
fn reader(criterion: &mut Criterion) -> anyhow::Result<()> {
    let shape = Shape::CLASSIC;
    let lines: String = generate(shape, Rung::Singles, 1000)?
        .iter()
        .map(|puzzle| format!("{}\n", puzzle.clues()))
        .collect();
    let records = Reader::from_text(&lines, "generated", shape).collect::<Result<Vec<_>, _>>()?;
    let puzzles: Vec<&Puzzle> = records.iter().flat_map(|record| &record.puzzle).collect();
    let answers =
        Worker::new(shape, &Options::default().on_fastest_engine(shape))?.solve_all(&puzzles)?;
    let mut group = criterion.benchmark_group("reader");
    group.throughput(Throughput::Elements(records.len() as u64));
    for &format in Format::ALL {
        let mut text = Vec::from(format.header());
        for (record, answer) in records.iter().zip(&answers) {
            format.write(&mut text, record, Some(answer));
        }
        let text = String::from_utf8(text)?;
        group.bench_function(format.name(), |bencher| {
            bencher.iter(|| Reader::from_text(&text, "bench", shape).count())
        });
    }
    Ok(())
}
