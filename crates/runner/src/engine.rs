//! The engines, and what each of them has.

use sudonet_confer::Conference;
use sudonet_grid::{Cover, Problem, Rule, Rules, Rung, Shape};

use crate::{Branch, Options, RuleList, Search};

/// Above this many candidates or crossings, a wave takes too long to be among the default rules.
const MOST_FOR_DEFAULT_WAVES: (usize, u64) = (1000, 200_000);
/// Up to 9×9 a variant gets waves for longer, as search with singles alone is far dearer on its weak groups.
const MOST_FOR_A_VARIANTS_WAVES: (usize, u64) = (2000, 2_000_000);
/// Above this many crossings, so does `locked`.
const MOST_FOR_DEFAULT_LOCKED: u64 = 20_000_000;
/// The memory that a wave may need.
const MOST_WAVE_BYTES: u64 = 2_000_000_000;
/// The memory that a network's tasks and their messages may need.
const MOST_NETWORK_BYTES: u64 = 1_000_000_000;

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
    /// The send-once network's tasks, with a bit for each of thousands of puzzles or guesses in every message.
    Worlds,
}

/// Options that ask an engine for something that it lacks. The message says what it does have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the {engine} engine has no {lacks}; it has {has}")]
pub struct Unsupported {
    engine: Engine,
    lacks: String,
    has: String,
}

impl Unsupported {
    pub(crate) fn new(engine: Engine, lacks: &str, has: &str) -> Self {
        Self {
            engine,
            lacks: lacks.to_owned(),
            has: has.to_owned(),
        }
    }
}

impl Engine {
    /// The rules that it has. `network` and `direct` also have nested nets, for those who ask.
    pub fn rules(self) -> Rules {
        match self {
            Self::Network | Self::Direct => Rules::ALL,
            Self::Rounds => sudonet_rounds::RULES,
            Self::Worlds => Rules::SINGLES,
            Self::Lanes => Rung::Locked.rules(),
        }
    }

    /// About how many bytes it needs to solve a cover, not counting waves of chains or nets.
    ///
    /// ```
    /// use sudonet_grid::Shape;
    /// use sudonet_runner::Engine;
    ///
    /// let cover = Shape::CLASSIC.cover();
    /// assert!(Engine::Direct.bytes_for(cover) < Engine::Network.bytes_for(cover));
    /// ```
    pub fn bytes_for(self, cover: &Cover) -> u64 {
        let actors = (cover.candidates().len() + cover.groups().len()) as u64;
        let links = cover.links() as u64;
        // Measured: a task with its mailbox, and a link's messages; or else just the cover's
        // tables.
        match self {
            Self::Network | Self::Worlds => 3500 * actors + 300 * links,
            Self::Rounds | Self::Direct | Self::Lanes => 400 * actors + 50 * links,
        }
    }
}

impl Options {
    /// The rules that these options mean for a shape, or what their engine lacks.
    pub fn rules_for(&self, shape: Shape) -> Result<Rules, Unsupported> {
        self.rules_on(shape.cover())
    }

    /// The same for any cover.
    #[doc(hidden)]
    pub fn rules_on(&self, cover: &Cover) -> Result<Rules, Unsupported> {
        let engine = self.engine;
        let refuse = |lacks: String, has: &str| Err(Unsupported::new(engine, &lacks, has));
        if matches!(engine, Engine::Rounds | Engine::Lanes) && cover != Shape::CLASSIC.cover() {
            return match cover.shape().filter(|shape| shape.cover() == cover) {
                Some(shape) => {
                    let boxes = if shape.side() == 9 {
                        " with other boxes"
                    } else {
                        ""
                    };
                    refuse(
                        format!("size {}{boxes}", shape.side()),
                        "size 9 only, where network and direct have every size",
                    )
                }
                None if cover.variant().is_some() => refuse(
                    "variants".to_owned(),
                    "plain 9×9 only, where network, direct and worlds take any",
                ),
                None => refuse(
                    "problem but plain sudoku".to_owned(),
                    "size 9 only, where network and direct take any cover",
                ),
            };
        }
        if engine == Engine::Lanes
            && (matches!(self.search, Search::Backtrack | Search::Worlds)
                || self.branch != Branch::Group)
        {
            return refuse(
                "choice of search or branch".to_owned(),
                "its own search, which `none` turns off",
            );
        }
        if engine == Engine::Worlds && self.search == Search::Backtrack {
            return refuse(
                "choice of search".to_owned(),
                "its own, which `none` turns off",
            );
        }
        let is_actors = matches!(engine, Engine::Network | Engine::Worlds);
        if self.search == Search::Worlds && !is_actors {
            return refuse(
                "search on worlds".to_owned(),
                "fork and backtrack, where network has all three",
            );
        }
        if !is_actors && self.simulate.is_some() {
            return refuse(
                "simulator".to_owned(),
                "one way to run, where network also takes a seed",
            );
        }
        let (candidates, crossings) = (cover.candidates().len(), cover.crossings());
        let is_small_variant = cover.variant().is_some_and(|variant| {
            !variant.constraints().is_empty() && variant.shape().side() <= 9
        });
        let most = if is_small_variant {
            MOST_FOR_A_VARIANTS_WAVES
        } else {
            MOST_FOR_DEFAULT_WAVES
        };
        let rules = match self.rules {
            RuleList::Default if crossings > MOST_FOR_DEFAULT_LOCKED => Rules::SINGLES,
            RuleList::Default if candidates > most.0 || crossings > most.1 => {
                Rung::QuadsFish.rules().intersection(engine.rules())
            }
            RuleList::Default | RuleList::All => engine.rules(),
            RuleList::Only(rules) if engine == Engine::Direct => rules,
            RuleList::Only(rules) => rules.union(Rules::SINGLES),
        };
        let supposes = rules.contains(Rule::Chains) || rules.contains(Rule::Nets);
        if engine == Engine::Network && supposes && Conference::wave_bytes(cover) > MOST_WAVE_BYTES
        {
            let needed = Conference::wave_bytes(cover) as f64 / 1e9;
            return refuse(
                format!("room for chains or nets here, which would take {needed:.1} GB"),
                "a limit of 2 GB",
            );
        }
        let has = if engine.rules() == Rules::ALL {
            Rules::ALL.with(Rule::NestedNets)
        } else {
            engine.rules()
        };
        match rules.iter().filter(|&rule| !has.contains(rule)).last() {
            Some(rule) => refuse(format!("rule {rule}"), &engine.rules().to_string()),
            None => Ok(rules),
        }
    }

    /// Whether the room that these options need depends on a problem's seeds, as that of nested nets does.
    #[doc(hidden)]
    pub fn nests(&self) -> bool {
        self.engine == Engine::Network
            && matches!(self.rules, RuleList::Only(rules) if rules.contains(Rule::NestedNets))
    }

    /// Refuses a problem whose network or nested nets would not fit in memory. For those it goes by
    /// the marks after the clues.
    #[doc(hidden)]
    pub fn has_room_for(&self, problem: &Problem) -> Result<(), Unsupported> {
        let for_tasks = self.engine.bytes_for(problem.cover());
        if self.engine != Engine::Direct && for_tasks > MOST_NETWORK_BYTES {
            let lacks = format!(
                "room for this problem, which would take {:.1} GB",
                (for_tasks as f64 / 1e8).ceil() / 10.0
            );
            let has = "a limit of 1 GB, so solve it on the direct engine";
            return Err(Unsupported::new(self.engine, &lacks, has));
        }
        let needed = if self.nests() {
            Conference::nested_wave_bytes(problem)
        } else {
            0
        };
        if needed <= MOST_WAVE_BYTES {
            return Ok(());
        }
        let lacks = format!(
            "room for nested nets here, which would take {:.1} GB",
            needed as f64 / 1e9
        );
        Err(Unsupported::new(
            self.engine,
            &lacks,
            "a limit of 2 GB, so use the direct engine",
        ))
    }

    /// These options, on the fastest engine that has what they ask for.
    #[must_use]
    pub fn on_fastest_engine(&self, shape: Shape) -> Self {
        let on_lanes = Self {
            engine: Engine::Lanes,
            ..self.clone()
        };
        let drops_singles =
            matches!(self.rules, RuleList::Only(rules) if !rules.includes(Rules::SINGLES));
        let serves = !drops_singles && on_lanes.rules_for(shape).is_ok();
        if serves {
            on_lanes
        } else if self.search == Search::Worlds {
            Self {
                engine: Engine::Network,
                ..on_lanes
            }
        } else {
            Self {
                engine: Engine::Direct,
                ..on_lanes
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn resolve(engine: Engine, side: usize, list: Option<&str>) -> String {
        let rules = list.map_or(RuleList::Default, |list| list.parse().unwrap());
        let resolved = Options {
            engine,
            rules,
            ..Options::default()
        }
        .rules_for(Shape::with_side(side).unwrap());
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
            (
                Engine::Rounds,
                9,
                Some("fish"),
                "the rounds engine has no rule jellyfish; it has singles,locked,quads",
            ),
        ] {
            assert_eq!(resolve(engine, side, list), expected);
        }
        assert!(resolve(Engine::Rounds, 4, None).contains("no size 4; it has size 9"));
    }
}
