//! Search on worlds: every guess is a world, and the guesses of many problems share each run.
//!
//! Each problem is a [`Job`] with a stack of untried choices. The loop has three steps: fill a run
//! with the top few choices of each job, run the network once on them all, and then follow up each
//! world by what became of it.

use std::ops::Range;
use std::time::{Duration, Instant};

use sudonet_direct::descent::NO_CHOICE;
use sudonet_grid::search::{End, Finding};
use sudonet_grid::{Contradiction, Cover, Flaw, GroupId, GroupKind, Limit, Marks, Outcome, Stats};
use sudonet_network::Error;
use sudonet_worlds::{Fate, Quiet, Seed, World, Worlds};

use crate::branch::Split;
use crate::job::{Job, Trial};
use crate::networks::Networks;
use crate::plan::Plan;
use crate::plunge::{self, Untried};
use crate::trouble::Trouble;
use crate::{Branch, Search};

/// How far news travels in a run with constraints. About one world in six needs more, and goes on
/// in the next run. That halves the messages.
const HOPS: u32 = 6;

/// A search on worlds, of problems that share one cover.
pub(crate) struct Breadth<'a> {
    pub(crate) cover: &'a Cover,
    pub(crate) plan: &'a Plan,
    /// The simulator's seed, if the search runs in it.
    pub(crate) simulate: Option<u64>,
}

/// The worlds of one run, and which job each belongs to.
#[derive(Default)]
struct Run {
    trials: Vec<Trial>,
    shares: Vec<Share>,
}

impl Run {
    /// Whether it holds some problem's own seeds. Their marks may be the answer, so they must run
    /// to their end, and on the problem's own cover.
    fn has_root(&self) -> bool {
        self.trials.iter().any(|trial| trial.guess.is_none())
    }
}

/// One job's worlds in a run.
struct Share {
    job: usize,
    positions: Range<usize>,
}

/// Where a world of a run lies in its problem's search.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    /// It is the problem's own seeds.
    Root,
    /// It is the guess that depth-first search would have tried.
    Deepest,
    /// It is any other guess.
    Beside,
}

impl Breadth<'_> {
    /// A finding for each of the seeds, in order.
    pub(crate) async fn run(
        &self,
        worlds: &mut Worlds,
        seeds: &[&Marks],
    ) -> Result<Vec<Finding<Marks>>, Error> {
        let trouble = Trouble::for_search(self.cover, self.plan.branch);
        let mut jobs: Vec<Job<'_>> = seeds
            .iter()
            .map(|&seeds| Job::new(seeds, trouble.clone()))
            .collect();
        let mut unfinished: Vec<usize> = (0..jobs.len()).collect();
        let mut stats = Stats::default();
        let mut networks = Networks::new(worlds, self.simulate);
        while !unfinished.is_empty() {
            let started = Instant::now();
            let run = self.fill(&mut jobs, &unfinished, networks.strongest().capacity());
            if !run.trials.is_empty() {
                let worlds = if run.has_root() {
                    networks.own()
                } else {
                    networks.strongest()
                };
                let Some(quiet) = run_within(worlds, &run, self.time_for_run(&jobs)).await? else {
                    // Only the run of a lone job has a time limit.
                    jobs[0].end(End::Limit(Limit::Time));
                    break;
                };
                learn(&mut jobs, worlds.cover(), &run, &quiet);
                self.follow_all(&mut jobs, &run, &quiet).await;
                self.restart_long_jobs(&mut jobs, &run, &mut networks)?;
                charge(&mut jobs, &run, started.elapsed());
                stats += &quiet.stats;
                stats.solve_time += started.elapsed();
            }
            unfinished.retain(|&job| !jobs[job].is_done());
            // A run in the simulator never yields, nor does one that sends nothing. Without this,
            // such a search could not be cancelled.
            tokio::task::yield_now().await;
        }
        networks.shutdown().await?;

        let mut findings = Vec::with_capacity(jobs.len());
        let shares = stats.shares(jobs.len());
        for (mut job, share) in jobs.into_iter().zip(shares) {
            job.finding.stats = Some(Box::new(share));
            findings.push(job.finding);
        }
        Ok(findings)
    }

    /// Chooses the worlds of the next run. Earlier jobs go first, so that only a few of them have a
    /// deep stack at any time.
    fn fill(&self, jobs: &mut [Job<'_>], unfinished: &[usize], capacity: usize) -> Run {
        let mut run = Run::default();
        for &job in unfinished {
            let start = run.trials.len();
            if start == capacity {
                break;
            }
            jobs[job].add_trials(&self.plan.budget, capacity - start, &mut run.trials);
            let positions = start..run.trials.len();
            if !positions.is_empty() {
                run.shares.push(Share { job, positions });
            }
        }
        run
    }

    /// How long the next run may take. One run of a large cover takes seconds, so a lone job must
    /// be able to stop in the middle. A shared run is always finished, for the other jobs' sake.
    fn time_for_run(&self, jobs: &[Job<'_>]) -> Option<Duration> {
        match jobs {
            [only] => self.plan.budget.time_left(only.time),
            _ => None,
        }
    }

    /// Follows up each world of a run.
    async fn follow_all(&self, jobs: &mut [Job<'_>], run: &Run, quiet: &Quiet) {
        for share in &run.shares {
            let job = &mut jobs[share.job];
            let deepest = share.positions.end - 1;
            for position in share.positions.clone() {
                if job.finding.has_enough(&self.plan.budget) {
                    break;
                }
                let guess = run.trials[position].guess;
                if quiet.is_unfinished(position) && quiet.fates[position] != Fate::Broken {
                    job.resume(quiet.world(position), guess);
                    continue;
                }
                let place = match guess {
                    None => Place::Root,
                    Some(_) if position == deepest => Place::Deepest,
                    Some(_) => Place::Beside,
                };
                self.follow(job, quiet, position, place).await;
            }
        }
    }

    /// Has each job of a run start again from its root, if that is due.
    fn restart_long_jobs(
        &self,
        jobs: &mut [Job<'_>],
        run: &Run,
        networks: &mut Networks<'_>,
    ) -> Result<(), Error> {
        for share in &run.shares {
            let job = &mut jobs[share.job];
            if let Some(root) = job.restart() {
                networks.strengthen()?;
                self.guess(job, &root, None, Place::Root);
            }
        }
        Ok(())
    }

    /// Acts on what became of the world at one position of a run.
    async fn follow(&self, job: &mut Job<'_>, quiet: &Quiet, position: usize, place: Place) {
        let fate = quiet.fates[position];
        if place == Place::Deepest {
            job.calm_runs = match fate {
                Fate::Stalled(_) => job.calm_runs + 1,
                Fate::Broken | Fate::Solved => 0,
            };
        }
        let marks = || quiet.world(position).marks(self.cover);
        match fate {
            Fate::Stalled(_) if self.plan.search == Search::None => job.end(End::Stalled(marks())),
            Fate::Stalled(pair) => self.guess(job, &quiet.world(position), pair, place),
            Fate::Broken if place == Place::Root => {
                // The run says only that the world broke. Its marks show where.
                let outcome =
                    Outcome::judge(self.cover, job.seeds, marks(), Contradiction::in_group);
                if let Outcome::Unsolvable(found) = outcome {
                    job.end(End::Exhausted(Some(Flaw::Contradiction(found))));
                }
            }
            Fate::Broken => job.widen(),
            Fate::Solved => {
                job.widen();
                if job
                    .found_before
                    .as_ref()
                    .is_some_and(|before| *before == marks())
                {
                    return;
                }
                job.finding.add_solution(marks);
                self.plan.list(marks).await;
                if job.finding.has_enough(&self.plan.budget) {
                    job.end(End::Enough);
                }
            }
        }
    }

    /// Stacks the guesses to try on a world that stalled. `pair` is its first group with just two
    /// choices, if it has one.
    fn guess(&self, job: &mut Job<'_>, world: &World, pair: Option<GroupId>, place: Place) {
        let most_troubled = job.trouble.as_mut().and_then(|trouble| {
            let choices_in = |group| world.choices_in(self.cover, group).unwrap_or(NO_CHOICE);
            trouble.pick(self.cover, choices_in, |candidate| world.is_open(candidate))
        });
        let group = most_troubled.or_else(|| self.pick(world, pair));
        if place == Place::Deepest && self.try_plunge(job, world, group) {
            return;
        }
        let split = self.split(world, group);
        // In reverse, so that the first guess is on top.
        for guess in split.guesses.into_iter().rev() {
            job.untried.push(Untried::new(world.clone(), Some(guess)));
        }
        if place == Place::Root {
            job.finding.end = End::Exhausted(Some(split.flaw));
            if job.trouble.is_some() {
                job.root = Some(world.clone());
            }
        }
    }

    /// The group to guess in. `None` if no group still needs a true candidate.
    fn pick(&self, world: &World, pair: Option<GroupId>) -> Option<GroupId> {
        // After singles, no open group has fewer than two choices. So there is no need to count.
        if pair.is_some() && self.plan.branch == Branch::Group {
            return pair;
        }
        let choices_in = |group| match world.choices_in(self.cover, group) {
            Some(choices) if self.cover.kind(group) == GroupKind::Required => choices,
            _ => NO_CHOICE,
        };
        let choices: Vec<u32> = self.cover.groups().map(choices_in).collect();
        self.plan.branch.pick(self.cover, &choices)
    }

    fn split(&self, world: &World, group: Option<GroupId>) -> Split {
        let Some(group) = group else {
            return self.plan.branch.split(self.cover, &world.marks(self.cover));
        };
        let open = world.open_in(self.cover, group);
        Split {
            guesses: open.map(|member| (member, true)).collect(),
            flaw: Flaw::Exhausted(group),
        }
    }

    /// Makes several guesses at once, if enough runs in a row have stalled with no contradiction
    /// and no solution. Returns whether it did.
    fn try_plunge(&self, job: &mut Job<'_>, world: &World, group: Option<GroupId>) -> bool {
        let reach = plunge::reach(self.cover, job.calm_runs);
        let most = reach.min(job.guesses_left(&self.plan.budget));
        if most < 2 {
            return false;
        }
        let guesses = plunge::choose(self.cover, world, group, most);
        if guesses.len() < 2 {
            return false;
        }
        // The last guess is counted when its world is tried.
        job.finding.guesses += guesses.len() as u64 - 1;
        job.untried.extend(plunge::worlds(world, guesses));
        true
    }
}

/// Charges each job its share of the time that a run took, with all that was done after it.
fn charge(jobs: &mut [Job<'_>], run: &Run, took: Duration) {
    let time_per_world = took / run.trials.len() as u32;
    for share in &run.shares {
        jobs[share.job].time += time_per_world * share.positions.len() as u32;
    }
}

/// Tells each job's [`Trouble`] which of its guesses failed in a run, and which constraints broke.
fn learn(jobs: &mut [Job<'_>], cover: &Cover, run: &Run, quiet: &Quiet) {
    for share in &run.shares {
        let Some(trouble) = &mut jobs[share.job].trouble else {
            continue;
        };
        for position in share.positions.clone() {
            if quiet.fates[position] == Fate::Broken
                && let Some((guess, _)) = run.trials[position].guess
            {
                trouble.guess_failed(cover, guess);
            }
        }
        let breaks = quiet.breaks(share.positions.clone());
        for (&constraint, times) in cover.constraints().iter().zip(breaks) {
            trouble.constraint_broke(cover, constraint, times);
        }
    }
}

/// Runs the network once. `None` if that takes longer than `time`.
async fn run_within(
    worlds: &mut Worlds,
    run: &Run,
    time: Option<Duration>,
) -> Result<Option<Quiet>, Error> {
    let seeds: Vec<_> = run
        .trials
        .iter()
        .map(|trial| Seed {
            world: &trial.world,
            guess: trial.guess,
        })
        .collect();
    let hops = if run.has_root() || worlds.cover().constraints().is_empty() {
        u32::MAX
    } else {
        HOPS
    };
    let running = worlds.run_for(&seeds, hops);
    let Some(time) = time else {
        return Ok(Some(running.await?));
    };
    match tokio::time::timeout(time, running).await {
        Ok(quiet) => Ok(Some(quiet?)),
        Err(_elapsed) => Ok(None),
    }
}
