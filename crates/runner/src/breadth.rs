//! Search on worlds: every guess is a world, and the guesses of many problems share each run.
//!
//! A problem keeps its untried choices on a stack, and gives a run the top few. Breadth is wasted
//! where solutions abound, so that is few at first, and more as its branches come to their ends.

use std::time::{Duration, Instant};

use sudonet_direct::descent::{Guess, NO_CHOICE};
use sudonet_grid::{Contradiction, Cover, Flaw, GroupId, Limit, Marks, Outcome, Stats};
use sudonet_network::Error;
use sudonet_worlds::{Fate, Quiet, World, Worlds};
use tokio::sync::mpsc;

use crate::finding::{End, Finding};
use crate::plunge::{self, Untried};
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
    untried: Vec<Untried>,
    width: usize,
    /// The runs in a row whose deepest world has stalled.
    calm_runs: u32,
    /// Its share of the runs so far.
    time: Duration,
    finding: Finding<Marks>,
}

/// Where a world of a run lies in its problem's search.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Root,
    /// The one that depth-first search would have tried.
    Deepest,
    Beside,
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
                let seeds: Vec<_> = tried.iter().map(|(world, guess)| (world, *guess)).collect();
                let run = worlds.run(&seeds);
                let quiet = match self.time_left(&jobs) {
                    Some(left) => tokio::time::timeout(left, run).await.ok(),
                    None => Some(run.await),
                };
                let Some(quiet) = quiet.transpose()? else {
                    jobs[0].end(End::Limit(Limit::Time));
                    break;
                };
                let time_each = started.elapsed() / tried.len() as u32;
                for (job, share) in shares {
                    jobs[job].time += time_each * share.len() as u32;
                    let deepest = share.end - 1;
                    for position in share {
                        let job = &mut jobs[job];
                        let place = match tried[position].1 {
                            None => Place::Root,
                            Some(_) if position == deepest => Place::Deepest,
                            Some(_) => Place::Beside,
                        };
                        self.follow(job, &quiet, position, place).await;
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

    /// How long a run may take, if it serves one problem. One run of a large cover takes seconds.
    fn time_left(&self, jobs: &[Job<'_>]) -> Option<Duration> {
        match jobs {
            [only] => Some(self.options.timeout?.saturating_sub(only.time)),
            _ => None,
        }
    }

    async fn follow(&self, job: &mut Job<'_>, quiet: &Quiet, position: usize, place: Place) {
        let cover = self.cover;
        let fate = quiet.fates[position];
        let is_root = place == Place::Root;
        let marks = || quiet.world(position).marks(cover);
        if place == Place::Deepest {
            job.calm_runs = match fate {
                Fate::Stalled(_) => job.calm_runs + 1,
                _ => 0,
            };
        }
        match fate {
            _ if job.finding.solutions >= self.enough => {}
            Fate::Stalled(_) if self.options.search == Search::None => {
                job.end(End::Stalled(marks()))
            }
            Fate::Stalled(pair) => {
                let world = quiet.world(position);
                let group = self.pick(&world, pair);
                let has_plunged = place == Place::Deepest && self.plunge(job, &world, group);
                if !has_plunged {
                    let flaw = self.split(job, &world, group);
                    if is_root {
                        job.finding.end = End::Exhausted(Some(flaw));
                    }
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

    /// The group to guess in, given the first with two choices. `None` if no group needs a guess.
    fn pick(&self, world: &World, pair: Option<GroupId>) -> Option<GroupId> {
        let cover = self.cover;
        if pair.is_some() && self.options.branch == Branch::Group {
            return pair;
        }
        let choices = |group| {
            world
                .choices_in(cover, group)
                .filter(|_| !cover.is_optional(group))
                .unwrap_or(NO_CHOICE)
        };
        let choices: Vec<u32> = cover.groups().map(choices).collect();
        self.options.branch.pick(cover, &choices)
    }

    /// Stacks a world for each choice, the first on top. Returns the flaw, should they all fail.
    fn split(&self, job: &mut Job<'_>, world: &World, group: Option<GroupId>) -> Flaw {
        let cover = self.cover;
        let (guesses, flaw) = match group {
            Some(group) => {
                let members = world.open_in(cover, group).map(|member| (member, true));
                (members.collect(), Flaw::Exhausted(group))
            }
            None => self.options.branch.guesses(cover, &world.marks(cover)),
        };
        for guess in guesses.into_iter().rev() {
            job.untried.push(Untried::new(world.clone(), Some(guess)));
        }
        flaw
    }

    /// Stacks the worlds of several guesses at once, if it is time to. Returns whether it did.
    fn plunge(&self, job: &mut Job<'_>, world: &World, group: Option<GroupId>) -> bool {
        let most = plunge::reach(self.cover, job.calm_runs).min(job.guesses_left(self.options));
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
            untried: vec![Untried::new(World::new(seeds), None)],
            calm_runs: 0,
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
        let guesses_left = self.guesses_left(options);
        let is_root = matches!(self.untried[..], [Untried { guess: None, .. }]);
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
        self.untried
            .drain(self.untried.len() - taken..)
            .map(|untried| (untried.world(), untried.guess))
    }

    fn guesses_left(&self, options: &Options) -> usize {
        usize::try_from(options.max_guesses - self.finding.guesses).unwrap_or(usize::MAX)
    }

    fn end(&mut self, end: End) {
        (self.untried, self.finding.end) = (Vec::new(), end);
    }
}
