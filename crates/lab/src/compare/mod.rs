//! Runs several configurations on the same puzzles, and checks that their verdicts agree.

mod admission;
mod choices;
mod row;

use std::time::Instant;

use sudonet_grid::{Puzzle, Rule, Rules, Rung, Shape, Verdict};
use sudonet_runner::{Branch, Engine, Options, RuleList, Search};

pub use self::admission::{Admission, most_to_compare};
pub use self::choices::Choices;
pub use self::row::Row;
use crate::{Error, Worker};

/// Runs configurations one after another, and remembers what each found.
///
/// ```
/// use sudonet_grid::Puzzle;
/// use sudonet_lab::Comparison;
///
/// let puzzle: Puzzle = "12..3..2.14..32.".parse()?;
/// let mut comparison = Comparison::new(puzzle.shape(), [&puzzle]);
/// for options in Comparison::rivals(puzzle.shape(), &Default::default()) {
///     assert_eq!(comparison.run(&options)?.finished, 1);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Comparison<'a> {
    shape: Shape,
    puzzles: Vec<&'a Puzzle>,
    earlier: Vec<Column>,
}

#[derive(Debug)]
struct Column {
    name: String,
    /// Its rules, if search was off.
    rules_alone: Option<Rules>,
    verdicts: Vec<Verdict>,
}

impl<'a> Comparison<'a> {
    /// A comparison over puzzles of one shape.
    pub fn new(shape: Shape, puzzles: impl IntoIterator<Item = &'a Puzzle>) -> Self {
        Self {
            shape,
            puzzles: puzzles.into_iter().collect(),
            earlier: Vec::new(),
        }
    }

    /// The rival designs that can serve a shape, with the budgets of `base`.
    pub fn rivals(shape: Shape, base: &Options) -> Vec<Options> {
        let singles = RuleList::Only(Rules::SINGLES);
        let pairs = RuleList::Only(Rung::Pairs.rules());
        let nested = RuleList::Only(Rung::NestedNets.rules());
        let none = RuleList::Only(Rules::NONE);
        let all = RuleList::Default;
        let rivals = [
            (Engine::Network, singles, Search::None, Branch::Group),
            (Engine::Network, pairs, Search::None, Branch::Group),
            (Engine::Network, all, Search::None, Branch::Group),
            (Engine::Network, all, Search::Fork, Branch::Group),
            (Engine::Network, all, Search::Worlds, Branch::Group),
            (Engine::Network, nested, Search::None, Branch::Group),
            (Engine::Network, singles, Search::Fork, Branch::Cell),
            (Engine::Worlds, all, Search::Worlds, Branch::Group),
            (Engine::Rounds, all, Search::None, Branch::Group),
            (Engine::Rounds, all, Search::Fork, Branch::Group),
            (Engine::Direct, all, Search::None, Branch::Group),
            (Engine::Direct, all, Search::Backtrack, Branch::Group),
            (Engine::Direct, singles, Search::Backtrack, Branch::Group),
            (Engine::Direct, none, Search::Backtrack, Branch::FirstCell),
            (Engine::Lanes, all, Search::Fork, Branch::Group),
        ];
        let mut serving = Vec::new();
        for (engine, rules, search, branch) in rivals {
            let mut options = base.clone();
            options.engine = engine;
            options.rules = rules;
            options.search = search;
            options.branch = branch;
            let Ok(rules) = options.rules_for(shape) else {
                continue;
            };
            // Above 9×9, most puzzles are too large for nested nets.
            if shape.side() <= 9 || !rules.contains(Rule::NestedNets) {
                serving.push(options);
            }
        }
        serving
    }

    /// Runs one configuration. It fails if a verdict contradicts an earlier one.
    pub fn run(&mut self, options: &Options) -> Result<Row, Error> {
        let rules = options.rules_for(self.shape)?;
        let started = Instant::now();
        let answers = Worker::new(self.shape, options)?.solve_all(&self.puzzles)?;
        let mut row = Row {
            rules,
            finished: 0,
            over_budget: 0,
            guesses: 0,
            messages: 0,
            time: started.elapsed(),
        };
        for answer in &answers {
            match answer.verdict {
                Verdict::Stalled(_) => {}
                Verdict::Limit(_) => row.over_budget += 1,
                _ => row.finished += 1,
            }
            row.guesses += answer.guesses;
            if let Some(stats) = &answer.stats {
                row.messages += stats.messages();
            }
        }
        self.admit(Column {
            name: format!(
                "{} (rules {rules}, search {})",
                options.engine, options.search
            ),
            rules_alone: (options.search == Search::None).then_some(rules),
            verdicts: answers.into_iter().map(|answer| answer.verdict).collect(),
        })?;
        Ok(row)
    }

    /// Checks a configuration's verdicts against those of each earlier one, and then keeps them.
    fn admit(&mut self, new: Column) -> Result<(), Error> {
        for old in &self.earlier {
            let same_rules = old.rules_alone.is_some() && old.rules_alone == new.rules_alone;
            for (index, puzzle) in self.puzzles.iter().enumerate() {
                let one = &old.verdicts[index];
                let other = &new.verdicts[index];
                if !(allows(one, other, same_rules) && allows(other, one, same_rules)) {
                    return Err(Error::Disagreement {
                        puzzle: puzzle.clues().clone(),
                        configurations: [old.name.clone(), new.name.clone()],
                        verdicts: Box::new([one.clone(), other.clone()]),
                    });
                }
            }
        }
        self.earlier.push(new);
        Ok(())
    }
}

/// Whether `other` can be right if `one` is. With the same rules and no search, even the marks of a
/// stall must match.
fn allows(one: &Verdict, other: &Verdict, same_rules: bool) -> bool {
    let solutions = match other {
        Verdict::Solved { grid, .. } => std::slice::from_ref(grid),
        Verdict::Multiple(grids) => grids,
        Verdict::Limit(_) => return true,
        _ => &[],
    };
    match one {
        Verdict::Solved { grid, unique: true } => solutions.iter().all(|solution| solution == grid),
        Verdict::Unsolvable(_) => solutions.is_empty(),
        Verdict::Stalled(_) if same_rules => one == other,
        Verdict::Stalled(marks) => solutions.iter().all(|grid| {
            grid.filled()
                .all(|(cell, digit)| marks.is_live(grid.shape().candidate(cell, digit)))
        }),
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    use sudonet_grid::{Flaw, Grid, GroupId, Limit, Marks};

    use super::*;

    #[test]
    fn verdicts_that_cannot_both_be_right_fail_loudly() {
        let puzzle: Puzzle = "12..3..2.1...32.".parse().unwrap();
        let grids =
            ["1234341221434321", "1243341221344321"].map(|grid| grid.parse::<Grid>().unwrap());
        let [first, second] = grids
            .clone()
            .map(|grid| Verdict::Solved { grid, unique: true });
        let open = Verdict::Stalled(puzzle.seeds());
        let mut marks = Marks::open(puzzle.shape().cover());
        marks.set(puzzle.shape().candidate(2, 3), false);
        let narrowed = Verdict::Stalled(marks);
        let none = Verdict::Unsolvable(Flaw::Exhausted(GroupId::new(0)));
        for (one, other, rules_alone, agree) in [
            (&first, &first, None, true),
            (&first, &second, None, false),
            (&first, &none, None, false),
            (&first, &Verdict::Multiple(grids), None, false),
            (&first, &Verdict::Limit(Limit::Time), None, true),
            (&narrowed, &first, None, false),
            (&narrowed, &second, None, true),
            (&narrowed, &open, None, true),
            (&narrowed, &open, Some(Rules::ALL), false),
            (&none, &open, Some(Rules::ALL), false),
        ] {
            let mut comparison = Comparison::new(puzzle.shape(), [&puzzle]);
            let column = |verdict: &Verdict| Column {
                name: String::new(),
                rules_alone,
                verdicts: vec![verdict.clone()],
            };
            comparison.admit(column(one)).unwrap();
            assert_eq!(
                comparison.admit(column(other)).is_ok(),
                agree,
                "{one:?} and {other:?}"
            );
        }
    }
}
