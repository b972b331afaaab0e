//! Search on worlds: every guess is a world, and the guesses of many problems share each run.
//!
//! A problem keeps its untried choices on a stack, and gives a run the top few. Breadth is wasted
//! where solutions abound, so that is few at first, and more as its branches come to their ends.

use std::time::{Duration, Instant};

use sudonet_direct::descent::{Guess, NO_CHOICE};
use sudonet_grid::{Contradiction, Cover, Flaw, Limit, Marks, Outcome, Stats};
use sudonet_network::Error;
use sudonet_worlds::{Fate, Quiet, World, Worlds};
use tokio::sync::mpsc;

use crate::finding::{End, Finding};
use crate::{Branch, Options, Search};

/// The worlds that a problem may have in one run: at first, and for each branch that has ended.
const FIRST_WIDTH: usize = 32;
const WIDTH_PER_END: usize = 16;
/// Until a branch ends, a stack with more marks than this goes on one world at a time, to spare memory.
const MOST_STACKED_MARKS: usize = 1 << 27;

pub(crate) struct Breadth<'a> {
    pub(crate) cover: &'a Cover,
    pub(crate) options: &'a Options,
    pub(crate) enough: u64,
    pub(crate) listing: Option<&'a mpsc::Sender<Marks>>,
}

/// One problem's search.
struct Job<'a> {
    seeds: &'a Marks,
    /// Only the root has no guess.
    untried: Vec<(World, Option<Guess>)>,
    width: usize,
    /// Its share of the runs so far.
    time: Duration,
    finding: Finding<Marks>,
}

impl Breadth<'_> {
    /// A finding for each of the seeds. Runs serve earlier problems first, so few stacks are deep at once.
    pub(crate) async fn run(
        &self,
        worlds: &mut Worlds,
        seeds: &[&Marks],
    ) -> Result<Vec<Finding<Marks>>, Error> {
        let (mut jobs, mut stats): (Vec<Job<'_>>, _) = (
            seeds.iter().map(|&seeds| Job::new(seeds)).collect(),
            Stats::default(),
        );
        let mut unfinished: Vec<usize> = (0..jobs.len()).collect();
        while !unfinished.is_empty() {
            let (started, mut tried, mut shares) = (Instant::now(), Vec::new(), Vec::new());
            for &job in &unfinished {
                let (before, room) = (tried.len(), worlds.capacity() - tried.len());
                tried.extend(jobs[job].take(self.options, room));
                shares.extend((tried.len() > before).then_some((job, before..tried.len())));
                if tried.len() == worlds.capacity() {
                    break;
                }
            }
            if !tried.is_empty() {
                let quiet = worlds
                    .run(
                        &tried
                            .iter()
                            .map(|(world, guess)| (world, *guess))
                            .collect::<Vec<_>>(),
                    )
                    .await?;
                let time_each = started.elapsed() / tried.len() as u32;
                for (job, share) in shares {
                    jobs[job].time += time_each * share.len() as u32;
                    for position in share {
                        self.follow(
                            &mut jobs[job],
                            &quiet,
                            position,
                            tried[position].1.is_none(),
                        )
                        .await;
                    }
                }
                stats += &quiet.stats;
                stats.solve_time += started.elapsed();
            }
            unfinished.retain(|&job| !jobs[job].untried.is_empty());
            // A run of the simulator, or one that sends nothing, would never let a cancellation in.
            tokio::task::yield_now().await;
        }
        let shares = stats.shares(jobs.len());
        Ok(jobs
            .into_iter()
            .zip(shares)
            .map(|(job, share)| Finding {
                stats: Some(Box::new(share)),
                ..job.finding
            })
            .collect())
    }

    async fn follow(&self, job: &mut Job<'_>, quiet: &Quiet, position: usize, is_root: bool) {
        let (cover, fate) = (self.cover, quiet.fates[position]);
        let marks = || quiet.world(position).marks(cover);
        match fate {
            _ if job.finding.solutions >= self.enough => {}
            Fate::Stalled(_) if self.options.search == Search::None => {
                job.end(End::Stalled(marks()))
            }
            Fate::Stalled(pair) => {
                let (world, stacked) = (quiet.world(position), job.untried.len());
                let choices = |group| {
                    world
                        .choices_in(cover, group)
                        .filter(|_| !cover.is_optional(group))
                        .unwrap_or(NO_CHOICE)
                };
                let by_count = || {
                    self.options
                        .branch
                        .pick(cover, &cover.groups().map(choices).collect::<Vec<_>>())
                };
                let flaw = match pair
                    .filter(|_| self.options.branch == Branch::Group)
                    .or_else(by_count)
                {
                    Some(group) => {
                        job.untried.extend(
                            world
                                .open_in(cover, group)
                                .map(|member| (world.clone(), Some((member, true)))),
                        );
                        Flaw::Exhausted(group)
                    }
                    None => {
                        let (guesses, flaw) = self.options.branch.guesses(cover, &marks());
                        job.untried.extend(
                            guesses
                                .into_iter()
                                .map(|guess| (world.clone(), Some(guess))),
                        );
                        flaw
                    }
                };
                job.untried[stacked..].reverse();
                if is_root {
                    job.finding.end = End::Exhausted(Some(flaw));
                }
            }
            Fate::Broken if is_root => {
                if let Outcome::Unsolvable(found) =
                    Outcome::judge(cover, job.seeds, marks(), Contradiction::in_group)
                {
                    job.end(End::Exhausted(Some(Flaw::Contradiction(found))));
                }
            }
            Fate::Broken => job.width += WIDTH_PER_END,
            Fate::Solved => {
                (job.width, job.finding.solutions) =
                    (job.width + WIDTH_PER_END, job.finding.solutions + 1);
                if let Some(slot) = job.finding.first_two.iter_mut().find(|slot| slot.is_none()) {
                    *slot = Some(marks());
                }
                if let Some(listing) = self.listing {
                    _ = listing.send(marks()).await;
                }
                if job.finding.solutions == self.enough {
                    job.end(End::Enough);
                }
            }
        }
    }
}

impl<'a> Job<'a> {
    fn new(seeds: &'a Marks) -> Self {
        let finding = Finding {
            end: End::Exhausted(None),
            solutions: 0,
            first_two: [None, None],
            guesses: 0,
            stats: None,
        };
        Self {
            seeds,
            untried: vec![(World::new(seeds), None)],
            width: FIRST_WIDTH,
            time: Duration::ZERO,
            finding,
        }
    }

    /// Its worlds for the next run, the next to try last; none if a budget has run out.
    fn take(
        &mut self,
        options: &Options,
        room: usize,
    ) -> impl Iterator<Item = (World, Option<Guess>)> {
        let guesses_left =
            usize::try_from(options.max_guesses - self.finding.guesses).unwrap_or(usize::MAX);
        let is_root = matches!(self.untried[..], [(_, None)]);
        if !is_root && options.timeout.is_some_and(|timeout| self.time >= timeout) {
            self.end(End::Limit(Limit::Time));
        } else if !is_root && guesses_left == 0 {
            self.end(End::Limit(Limit::Guesses));
        }
        // A small budget must go on depth, or it would never reach a solution.
        let affordable =
            (guesses_left / self.seeds.beliefs().len().isqrt().max(1).saturating_mul(4)).max(1);
        let is_deep = self
            .untried
            .len()
            .saturating_mul(self.seeds.beliefs().len())
            > MOST_STACKED_MARKS;
        let width = if is_deep && self.width == FIRST_WIDTH {
            1
        } else {
            self.width
        };
        let taken = self.untried.len().min(width).min(room).min(affordable);
        self.finding.guesses += if is_root { 0 } else { taken as u64 };
        self.untried.drain(self.untried.len() - taken..)
    }

    fn end(&mut self, end: End) {
        (self.untried, self.finding.end) = (Vec::new(), end);
    }
}
