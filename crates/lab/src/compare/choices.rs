//! The configurations that come from lists of engines, rules and searches.

use sudonet_grid::Shape;
use sudonet_runner::{Engine, Options, RuleList, Search};

use crate::Error;

/// What to vary in a comparison.
#[derive(Clone, Copy, Debug)]
pub struct Choices<'a> {
    /// If this is empty, every engine runs the configurations that it can.
    pub engines: &'a [Engine],
    /// If this is empty, the rules do not vary.
    pub rules: &'a [RuleList],
    /// If this is empty, the search does not vary.
    pub searches: &'a [Search],
}

impl Choices<'_> {
    /// Whether nothing at all was chosen.
    pub fn is_empty(&self) -> bool {
        self.engines.is_empty() && self.rules.is_empty() && self.searches.is_empty()
    }

    /// Every combination of the choices, with the other options of `base`. It fails if an engine
    /// that was chosen by name cannot run one of them.
    pub fn combinations(&self, shape: Shape, base: &Options) -> Result<Vec<Options>, Error> {
        let mut configurations = Vec::new();
        for &engine in given_or(self.engines, Engine::ALL) {
            for &rules in given_or(self.rules, &[base.rules]) {
                for &search in given_or(self.searches, &[base.search]) {
                    let mut options = base.clone();
                    options.engine = engine;
                    options.rules = rules;
                    options.search = search;
                    match options.rules_for(shape) {
                        Ok(_) => configurations.push(options),
                        Err(_) if self.engines.is_empty() => {}
                        Err(lacking) => return Err(lacking.into()),
                    }
                }
            }
        }
        Ok(configurations)
    }
}

fn given_or<'a, T>(given: &'a [T], default: &'a [T]) -> &'a [T] {
    if given.is_empty() { default } else { given }
}
