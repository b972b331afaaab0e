//! Consecutive solves on one warm network, on a multi-thread runtime.

use sudonet_grid::{Puzzle, Rules, Shape, Status, Verdict};
use sudonet_runner::{Engine, Search, Solver};

use crate::fixtures::{contradictory, direct, generate, options, runtime};

/// Resident memory in kB, where the system tells.
fn resident() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let size = status
        .lines()
        .find_map(|line| line.strip_prefix("VmRSS:"))?;
    size.trim().strip_suffix(" kB")?.parse().ok()
}

/// Returns the resident memory after each tenth of the solves.
fn soak(solves: usize) -> Vec<u64> {
    let mixed = |seed: u64| -> [(Puzzle, Status); 3] {
        let easy = generate(9, Some("singles"), seed);
        [
            (contradictory(&easy, seed as usize), Status::Unsolvable),
            (easy, Status::Solved),
            (generate(9, Some("locked"), seed), Status::Stalled),
        ]
    };
    let puzzles: Vec<_> = (0..20).flat_map(mixed).collect();
    let mut solver = Solver::new(
        Shape::CLASSIC,
        &options(Engine::Network, Rules::SINGLES, Search::None),
    )
    .unwrap();
    let runtime = runtime(4);
    let mut memory = Vec::new();
    for (done, (puzzle, status)) in (1..=solves).zip(puzzles.iter().cycle()) {
        let verdict = runtime.block_on(solver.solve(puzzle)).unwrap().verdict;
        assert_eq!(verdict.status(), *status, "solve {done}");
        if let Verdict::Stalled(marks) = verdict {
            assert_eq!(Some(&marks), direct(puzzle, Rules::SINGLES).marks());
        }
        if done % (solves / 10) == 0 {
            memory.extend(resident());
        }
    }
    assert_eq!(runtime.metrics().num_alive_tasks(), 1053);
    memory
}

#[test]
fn a_short_soak_has_no_hang_and_no_wrong_verdict() {
    soak(600);
}

#[test]
#[ignore = "slow, and its memory check needs the process to itself"]
#[expect(clippy::print_stdout, reason = "the figures are the point of a soak")]
fn a_long_soak_has_flat_memory() {
    let memory = soak(20_000);
    println!("resident kB after each 2,000 solves: {memory:?}");
    assert!(
        memory
            .iter()
            .all(|&later| later <= memory[0] + memory[0] / 5)
    );
}
