//! The engines, and what each of them has.

use sudonet_grid::{Rules, Rung, Shape};

use crate::{Branch, Options, RuleList, Search};

/// What applies the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// A task per candidate and per group.
    Network,
    /// 81 cell monitors and a round looper.
    Rounds,
    /// Plain sequential code.
    Direct,
    /// The send-once network as vector instructions, one puzzle per bit, with its own search.
    Lanes,
}

/// Options that ask an engine for something that it lacks. The message says what it does have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the {engine} engine has no {lacks}; it has {has}")]
pub struct Unsupported {
    engine: Engine,
    lacks: String,
    has: String,
}

impl Engine {
    /// The rules that it has.
    pub fn rules(self) -> Rules {
        match self {
            Self::Network | Self::Direct => Rules::ALL,
            Self::Rounds => sudonet_rounds::RULES,
            Self::Lanes => Rung::Locked.rules(),
        }
    }
}

impl Options {
    /// The rules that these options mean for a shape, or what their engine lacks.
    pub fn rules_for(&self, shape: Shape) -> Result<Rules, Unsupported> {
        let engine = self.engine;
        let refuse = |lacks: String, has: &str| Err(Unsupported { engine, lacks, has: has.to_owned() });
        if shape != Shape::CLASSIC && matches!(engine, Engine::Rounds | Engine::Lanes) {
            return refuse(format!("size {}", shape.side()), "size 9 only, where network and direct have every size");
        }
        if engine == Engine::Lanes && (self.search == Search::Backtrack || self.branch != Branch::Group) {
            return refuse("choice of search or branch".to_owned(), "its own search, which `none` turns off");
        }
        if engine != Engine::Network && self.simulate.is_some() {
            return refuse("simulator".to_owned(), "one way to run, where network also takes a seed");
        }
        let rules = match self.rules {
            RuleList::Default if shape.side() > 9 => Rung::QuadsFish.rules(),
            RuleList::Default | RuleList::All => engine.rules(),
            RuleList::Only(rules) if engine == Engine::Direct => rules,
            RuleList::Only(rules) => rules.union(Rules::SINGLES),
        };
        match rules.iter().filter(|&rule| !engine.rules().contains(rule)).last() {
            Some(rule) => refuse(format!("rule {rule}"), &engine.rules().to_string()),
            None => Ok(rules),
        }
    }

    /// These options, on the fastest engine that has what they ask for.
    #[must_use]
    pub fn on_fastest_engine(&self, shape: Shape) -> Self {
        let on_lanes = Self { engine: Engine::Lanes, ..self.clone() };
        let drops_singles = matches!(self.rules, RuleList::Only(rules) if !rules.includes(Rules::SINGLES));
        let serves = !drops_singles && on_lanes.rules_for(shape).is_ok();
        if serves { on_lanes } else { Self { engine: Engine::Direct, ..on_lanes } }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn resolve(engine: Engine, side: usize, list: Option<&str>) -> String {
        let rules = list.map_or(RuleList::Default, |list| list.parse().unwrap());
        let resolved = Options { engine, rules, ..Options::default() }.rules_for(Shape::with_side(side).unwrap());
        resolved.map_or_else(|error| error.to_string(), |rules| rules.to_string())
    }

    #[test]
    fn a_list_means_what_its_engine_has() {
        for (engine, side, list, expected) in [
            (Engine::Network, 9, None, "all"),
            (Engine::Network, 16, None, "singles,locked,quads,fish"),
            (Engine::Network, 16, Some("all"), "all"),
            (Engine::Network, 9, Some("naked-single"), "singles"),
            (Engine::Direct, 9, Some("naked-single"), "naked-single"),
            (Engine::Direct, 9, Some("none"), "none"),
            (Engine::Lanes, 9, Some("all"), "singles,locked"),
            (Engine::Rounds, 9, Some("fish"), "the rounds engine has no rule jellyfish; it has singles,locked,quads"),
        ] {
            assert_eq!(resolve(engine, side, list), expected);
        }
        assert!(resolve(Engine::Rounds, 4, None).contains("no size 4; it has size 9"));
    }
}
