//! A seed's series of puzzles, made on several threads and written out.

use std::num::NonZeroUsize;

use serde_json::json;
use sudonet_coach::Level;
use sudonet_formats::{Format, Record, Source, Symbols};
use sudonet_grid::{Puzzle, Shape, Variant};
use sudonet_runner::{Engine, Options};

use crate::json::json_line;
use crate::{Batch, Booklet, Entry, Error, Feed, Generator, Needs, Rater, Results, Symmetry};

/// Which puzzles to make. Neither the engine nor the number of threads changes them.
#[derive(Clone, Debug)]
pub struct Series {
    /// The size of the grid.
    pub shape: Shape,
    /// The rules, if they are not plain sudoku's.
    pub variant: Option<Variant>,
    /// What a solver must need to finish each puzzle.
    pub needs: Needs,
    /// The level that the puzzles must have, if any.
    pub level: Option<Level>,
    /// The symmetry that their clues must have, if any.
    pub symmetry: Option<Symmetry>,
    /// Chooses among all the series of this kind.
    pub seed: u64,
    /// How many full grids to try for each puzzle. `None` leaves it to the [`Generator`].
    pub attempts: Option<u32>,
    /// What proves that there is one solution. `None` means the fastest engine that can.
    pub engine: Option<Engine>,
    /// How digits are written.
    pub symbols: Symbols,
    /// How many threads make puzzles.
    pub jobs: NonZeroUsize,
}

impl Series {
    /// The first `count` puzzles, each as a line.
    pub fn lines(&self, count: u64) -> Result<Results<Vec<u8>>, Error> {
        let symbols = self.symbols;
        self.start(count, || {
            Ok(move |puzzle: Puzzle, _| {
                let line = symbols.line(puzzle.clues()) + "\n";
                Ok(line.into_bytes())
            })
        })
    }

    /// The first `count` puzzles, each as a framed grid.
    pub fn grids(&self, count: u64) -> Result<Results<Vec<u8>>, Error> {
        let Self { seed, symbols, .. } = *self;
        self.start(count, || {
            Ok(move |puzzle, number| Ok(as_grid(puzzle, seed, number, symbols)))
        })
    }

    /// The first `count` puzzles, each as a line of JSON with its solution and score.
    pub fn json_lines(&self, count: u64) -> Result<Results<Vec<u8>>, Error> {
        let Self { seed, symbols, .. } = *self;
        self.start(count, || {
            let mut rater = self.rater()?;
            Ok(move |puzzle, number| {
                let entry = Entry::new(puzzle, &mut rater)?;
                Ok(as_json(&entry, seed, number, symbols).into_bytes())
            })
        })
    }

    /// A booklet of the first `count` different puzzles. `on_added` hears how many it has so far.
    pub fn booklet(&self, count: u64, mut on_added: impl FnMut(u64)) -> Result<Booklet, Error> {
        // Repeats are skipped, so we cannot know how far into the series we must go.
        let length = if count == 0 { 0 } else { u64::MAX };
        let entries = self.start(length, || {
            let mut rater = self.rater()?;
            Ok(move |puzzle, _| Entry::new(puzzle, &mut rater))
        })?;

        let mut booklet = Booklet::new(self.seed, self.symbols);
        let mut added = 0;
        for entry in entries {
            let is_new = booklet.add(entry?)?;
            if is_new {
                added += 1;
                on_added(added);
            }
            if added == count {
                break;
            }
        }
        Ok(booklet)
    }

    /// Starts the threads on the first `length` puzzles. Each thread gets a function from
    /// `make_finisher`, which turns a puzzle and its number, from 1, into a result.
    fn start<R, F>(
        &self,
        length: u64,
        make_finisher: impl Fn() -> Result<F, Error>,
    ) -> Result<Results<R>, Error>
    where
        R: Send + 'static,
        F: FnMut(Puzzle, u64) -> Result<R, Error> + Send + 'static,
    {
        let read = move |feed: &Feed<u64, R>| {
            for position in 0..length {
                if !feed.push(position) {
                    break;
                }
            }
        };
        let seed = self.seed;
        Batch::new(self.jobs).start(read, || {
            let mut generator = self.generator()?;
            let mut finish = make_finisher()?;
            Ok(move |chunk: Vec<u64>| {
                // `Batch::new` makes chunks of one item.
                let position = chunk[0];
                let puzzle = generator.generate(seed, position)?;
                finish(puzzle, position + 1)
            })
        })
    }

    fn generator(&self) -> Result<Generator, Error> {
        let mut options = Options::default().on_fastest_engine(self.shape);
        let mut generator = match &self.variant {
            Some(variant) => {
                options.engine = self.engine.unwrap_or(Engine::Direct);
                Generator::for_variant(variant, &options, self.needs)?
            }
            None => {
                options.engine = self.engine.unwrap_or(options.engine);
                Generator::new(self.shape, &options, self.needs)?
            }
        };
        if let Some(attempts) = self.attempts {
            generator.limit_attempts(attempts);
        }
        generator.level = self.level;
        generator.symmetry = self.symmetry;
        Ok(generator)
    }

    fn rater(&self) -> Result<Rater, Error> {
        let mut options = Options::default();
        options.engine = Engine::Direct;
        Rater::new(self.shape, &options)
    }
}

fn as_grid(puzzle: Puzzle, seed: u64, number: u64, symbols: Symbols) -> Vec<u8> {
    let source = Source::new(&format!("seed {seed}"), number);
    let record = Record::new(source, puzzle).spelt(symbols);
    let mut out = Vec::new();
    Format::Grid.write(&mut out, &record, None);
    out
}

fn as_json(entry: &Entry, seed: u64, number: u64, symbols: Symbols) -> String {
    let Entry {
        puzzle,
        solution,
        score,
    } = entry;
    let variants = puzzle.variant_names().join(",");
    json_line(json!({
        "puzzle": symbols.line(puzzle.clues()),
        "solution": symbols.line(solution),
        "size": puzzle.shape().side(),
        "variant": if variants.is_empty() { None } else { Some(variants) },
        "clues": puzzle.clues().filled().count(),
        "score": score.map(|score| score.value()),
        "level": score.map(|score| score.level().name()),
        "seed": seed,
        "number": number,
    }))
}
