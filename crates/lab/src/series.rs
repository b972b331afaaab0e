//! A seed's series of puzzles, made on several threads and written out.

use std::num::NonZeroUsize;

use serde_json::json;
use sudonet_coach::Level;
use sudonet_formats::{Format, Record, Source, Symbols, fpuzzles_json, killer_string};
use sudonet_grid::{Puzzle, Shape, Variant};
use sudonet_runner::{Engine, Options};

use crate::json::json_line;
use crate::{
    Batch, Booklet, Entry, Error, Feed, Generator, KillerGenerator, Needs, Rater, Recipe, Results,
    Symmetry,
};

/// Which puzzles to make. Neither the engine nor the number of threads changes them.
#[derive(Clone, Debug)]
pub struct Series {
    /// The size of the grid.
    pub shape: Shape,
    /// The rules, if they are not plain sudoku's.
    pub variant: Option<Variant>,
    /// Whether each puzzle is a killer: it has cages of its own, and no givens.
    pub is_killer: bool,
    /// What a solver must need to finish each puzzle.
    pub needs: Needs,
    /// The levels that the puzzles must have, in order. Every count is then of each level.
    pub levels: Vec<Level>,
    /// The symmetry that their clues or cages must have, if any.
    pub symmetry: Option<Symmetry>,
    /// Chooses among all the series of this kind.
    pub seed: u64,
    /// How many full grids to try for each puzzle. `None` leaves it to the generator.
    pub attempts: Option<u32>,
    /// What proves that there is one solution. `None` means the fastest engine that can.
    pub engine: Option<Engine>,
    /// How digits are written.
    pub symbols: Symbols,
    /// How many threads make puzzles.
    pub jobs: NonZeroUsize,
}

/// One puzzle to make.
#[derive(Clone, Copy)]
struct Order {
    level: Option<Level>,
    /// Its place among the seed's puzzles of that level, from 0.
    position: u64,
    /// Its place in the output, from 1.
    number: u64,
}

/// The generator of one thread.
enum Maker {
    Givens(Box<Generator>),
    Killers(Box<KillerGenerator>),
}

impl Maker {
    fn recipe(&mut self) -> &mut Recipe {
        match self {
            Self::Givens(generator) => &mut generator.recipe,
            Self::Killers(generator) => &mut generator.recipe,
        }
    }

    fn refuse_the_impossible(&self) -> Result<(), Error> {
        match self {
            Self::Givens(generator) => generator.refuse_the_impossible(),
            Self::Killers(generator) => generator.refuse_the_impossible(),
        }
    }

    fn generate(&mut self, seed: u64, position: u64) -> Result<Puzzle, Error> {
        match self {
            Self::Givens(generator) => generator.generate(seed, position),
            Self::Killers(generator) => generator.generate(seed, position),
        }
    }
}

impl Series {
    /// How many puzzles there are in all, with `count` of each level.
    pub fn total(&self, count: u64) -> u64 {
        count.saturating_mul(self.parts().len() as u64)
    }

    /// The first `count` puzzles, each as a line. A killer's line holds all its rules.
    pub fn lines(&self, count: u64) -> Result<Results<Vec<u8>>, Error> {
        let Self {
            is_killer, symbols, ..
        } = *self;
        self.start(self.parts(), count, || {
            Ok(move |puzzle: Puzzle, _| {
                let line = if is_killer {
                    killer_line(&puzzle)?
                } else {
                    symbols.line(puzzle.clues())
                };
                Ok((line + "\n").into_bytes())
            })
        })
    }

    /// The first `count` puzzles, each as a framed grid.
    pub fn grids(&self, count: u64) -> Result<Results<Vec<u8>>, Error> {
        let Self { seed, symbols, .. } = *self;
        self.start(self.parts(), count, || {
            Ok(move |puzzle, number| Ok(as_grid(puzzle, seed, number, symbols)))
        })
    }

    /// The first `count` puzzles, each as a line of JSON with its rules, solution and score.
    pub fn json_lines(&self, count: u64) -> Result<Results<Vec<u8>>, Error> {
        let Self { seed, symbols, .. } = *self;
        self.start(self.parts(), count, || {
            let mut rater = self.rater()?;
            Ok(move |puzzle, number| {
                let entry = Entry::new(puzzle, &mut rater)?;
                Ok(as_json(&entry, seed, number, symbols)?.into_bytes())
            })
        })
    }

    /// A booklet of the first `count` different puzzles. `on_added` hears how many it has so far.
    pub fn booklet(&self, count: u64, mut on_added: impl FnMut(u64)) -> Result<Booklet, Error> {
        let mut booklet = Booklet::new(self.seed, self.symbols);
        if count == 0 {
            return Ok(booklet);
        }
        let mut added = 0;
        for level in self.parts() {
            // Repeats are skipped, so we cannot know how far into the series we must go.
            let entries = self.start(vec![level], u64::MAX, || {
                let mut rater = self.rater()?;
                Ok(move |puzzle, _| Entry::new(puzzle, &mut rater))
            })?;
            let goal = added + count;
            for entry in entries {
                let is_new = booklet.add(entry?)?;
                if is_new {
                    added += 1;
                    on_added(added);
                }
                if added == goal {
                    break;
                }
            }
        }
        Ok(booklet)
    }

    /// The level of each part of the series. With no levels, there is one part.
    fn parts(&self) -> Vec<Option<Level>> {
        if self.levels.is_empty() {
            return vec![None];
        }
        self.levels.iter().copied().map(Some).collect()
    }

    /// Starts the threads on `length` puzzles for each part. Each thread gets a function from
    /// `make_finisher`, which turns a puzzle and its number, from 1, into a result.
    fn start<R, F>(
        &self,
        parts: Vec<Option<Level>>,
        length: u64,
        make_finisher: impl Fn() -> Result<F, Error>,
    ) -> Result<Results<R>, Error>
    where
        R: Send + 'static,
        F: FnMut(Puzzle, u64) -> Result<R, Error> + Send + 'static,
    {
        self.refuse_the_impossible()?;
        let read = move |feed: &Feed<Order, R>| {
            let mut number = 0;
            for (index, &level) in parts.iter().enumerate() {
                // A level that is listed again goes on from where it stopped.
                let earlier = parts[..index].iter().filter(|&&other| other == level);
                let first = earlier.count() as u64 * length;
                for position in first..first + length {
                    number += 1;
                    if !feed.push(Order {
                        level,
                        position,
                        number,
                    }) {
                        return;
                    }
                }
            }
        };
        let seed = self.seed;
        Batch::new(self.jobs).start(read, || {
            let mut maker = self.maker()?;
            let mut finish = make_finisher()?;
            Ok(move |chunk: Vec<Order>| {
                // `Batch::new` makes chunks of one item.
                let order = chunk[0];
                maker.recipe().level = order.level;
                finish(maker.generate(seed, order.position)?, order.number)
            })
        })
    }

    /// Checks every level, so that none is refused after the puzzles of another are out.
    fn refuse_the_impossible(&self) -> Result<(), Error> {
        let mut maker = self.maker()?;
        for level in self.parts() {
            maker.recipe().level = level;
            maker.refuse_the_impossible()?;
        }
        Ok(())
    }

    fn maker(&self) -> Result<Maker, Error> {
        let mut maker = if self.is_killer {
            Maker::Killers(Box::new(self.killer_generator()?))
        } else {
            Maker::Givens(Box::new(self.generator()?))
        };
        let recipe = maker.recipe();
        recipe.symmetry = self.symmetry;
        if let Some(attempts) = self.attempts {
            recipe.attempts = attempts;
        }
        Ok(maker)
    }

    fn generator(&self) -> Result<Generator, Error> {
        let mut options = Options::default().on_fastest_engine(self.shape);
        match &self.variant {
            Some(variant) => {
                options.engine = self.engine.unwrap_or(Engine::Direct);
                Generator::for_variant(variant, &options, self.needs)
            }
            None => {
                options.engine = self.engine.unwrap_or(options.engine);
                Generator::new(self.shape, &options, self.needs)
            }
        }
    }

    fn killer_generator(&self) -> Result<KillerGenerator, Error> {
        let mut options = Options::default();
        options.engine = self.engine.unwrap_or(Engine::Direct);
        let other_rules = match &self.variant {
            Some(variant) => variant.clone(),
            None => Variant::new(self.shape, [])?,
        };
        KillerGenerator::new(&other_rules, &options, self.needs)
    }

    fn rater(&self) -> Result<Rater, Error> {
        let mut options = Options::default();
        options.engine = Engine::Direct;
        Rater::new(self.shape, &options)
    }
}

/// A killer string, or f-puzzles' JSON if the puzzle has rules that such a string cannot hold.
fn killer_line(puzzle: &Puzzle) -> Result<String, Error> {
    match killer_string(puzzle) {
        Some(string) => Ok(string),
        None => Ok(fpuzzles_json(puzzle)?.to_string()),
    }
}

fn as_grid(puzzle: Puzzle, seed: u64, number: u64, symbols: Symbols) -> Vec<u8> {
    let source = Source::new(&format!("seed {seed}"), number);
    let record = Record::new(source, puzzle).spelt(symbols);
    let mut out = Vec::new();
    Format::Grid.write(&mut out, &record, None);
    out
}

fn as_json(entry: &Entry, seed: u64, number: u64, symbols: Symbols) -> Result<String, Error> {
    let Entry {
        puzzle,
        solution,
        score,
    } = entry;
    let variants = puzzle.variant_names().join(",");
    let with_rules = if variants.is_empty() {
        None
    } else {
        Some(fpuzzles_json(puzzle)?)
    };
    Ok(json_line(json!({
        "puzzle": symbols.line(puzzle.clues()),
        "solution": symbols.line(solution),
        "size": puzzle.shape().side(),
        "variant": if variants.is_empty() { None } else { Some(variants) },
        "clues": puzzle.clues().filled().count(),
        "score": score.map(|score| score.value()),
        "level": score.map(|score| score.level().name()),
        "seed": seed,
        "number": number,
        "fpuzzles": with_rules,
    })))
}
