//! Which options go together, and which rules they mean on a given cover.

use sudonet_confer::Conference;
use sudonet_grid::{Cover, Problem, Rule, Rules, Rung, Shape};

use crate::unsupported::{MOST_NETWORK_BYTES, MOST_WAVE_BYTES};
use crate::{Branch, Engine, Options, RuleList, Search, Unsupported};

/// The cost of chains and nets grows with a cover's candidates, and with its crossings. With more
/// of either than this, they are too slow to be among the default rules.
const MOST_CANDIDATES_FOR_WAVES: usize = 1000;
const MOST_CROSSINGS_FOR_WAVES: u64 = 200_000;
/// A variant keeps them with more crossings. Singles deduce little from its rules, so leaving the
/// work to search would cost more.
const MOST_CROSSINGS_FOR_WAVES_IN_VARIANT: u64 = 2_000_000;
/// With more crossings than this, even `locked` is too slow, and the default is singles alone.
const MOST_CROSSINGS_FOR_LOCKED: u64 = 20_000_000;

impl Options {
    /// The rules that these options mean for a shape, or what their engine lacks.
    pub fn rules_for(&self, shape: Shape) -> Result<Rules, Unsupported> {
        self.rules_on(shape.cover())
    }

    /// The rules that these options mean for any cover, or what their engine lacks.
    pub fn rules_on(&self, cover: &Cover) -> Result<Rules, Unsupported> {
        self.check_cover(cover)?;
        self.check_search()?;
        let rules = match self.rules {
            RuleList::Default => default_rules(cover).intersection(self.engine.rules()),
            RuleList::All => self.engine.rules(),
            // Only `direct` can do without singles. For the others, they are how marks spread.
            RuleList::Only(rules) if self.engine == Engine::Direct => rules,
            RuleList::Only(rules) => rules.union(Rules::SINGLES),
        };
        self.check_rules(cover, rules)?;
        Ok(rules)
    }

    /// `rounds` and `lanes` are written for plain 9×9 sudoku, and take nothing else.
    fn check_cover(&self, cover: &Cover) -> Result<(), Unsupported> {
        let engine = self.engine;
        if !matches!(engine, Engine::Rounds | Engine::Lanes) || cover == Shape::CLASSIC.cover() {
            return Ok(());
        }
        Err(match cover.shape() {
            Some(shape) if shape.cover() == cover => Unsupported::Size(engine, shape),
            _ if cover.variant().is_some() => Unsupported::Variant(engine),
            _ => Unsupported::Problem(engine),
        })
    }

    fn check_search(&self) -> Result<(), Unsupported> {
        let engine = self.engine;
        let chooses_search = matches!(self.search, Search::Backtrack | Search::Worlds);
        if engine == Engine::Lanes && (chooses_search || self.branch != Branch::Group) {
            return Err(Unsupported::SearchOnLanes);
        }
        if engine == Engine::Worlds && self.search == Search::Backtrack {
            return Err(Unsupported::BacktrackOnWorlds);
        }
        let is_network = matches!(engine, Engine::Network | Engine::Worlds);
        if !is_network && self.search == Search::Worlds {
            return Err(Unsupported::SearchOnWorlds(engine));
        }
        if !is_network && self.simulate.is_some() {
            return Err(Unsupported::Simulator(engine));
        }
        Ok(())
    }

    fn check_rules(&self, cover: &Cover, rules: Rules) -> Result<(), Unsupported> {
        let sends_waves = rules.contains(Rule::Chains) || rules.contains(Rule::Nets);
        if self.engine == Engine::Network && sends_waves {
            let needed = Conference::wave_bytes(cover);
            if needed > MOST_WAVE_BYTES {
                return Err(Unsupported::NoRoomForWaves(needed));
            }
        }
        let mut available = self.engine.rules();
        if available == Rules::ALL {
            available = available.with(Rule::NestedNets);
        }
        let lacking = rules.iter().filter(|&rule| !available.contains(rule));
        match lacking.max() {
            Some(hardest) => Err(Unsupported::Rule(self.engine, hardest)),
            None => Ok(()),
        }
    }

    /// Whether the network is to run nested nets. The memory that they take depends on a problem's
    /// seeds, and not just on its cover, so each problem needs its own check for
    /// [room](Self::has_room_for).
    pub fn nests(&self) -> bool {
        self.engine == Engine::Network
            && matches!(self.rules, RuleList::Only(rules) if rules.contains(Rule::NestedNets))
    }

    /// Refuses a problem whose network or nested nets would take too much memory.
    pub fn has_room_for(&self, problem: &Problem) -> Result<(), Unsupported> {
        let for_engine = self.engine.bytes_for(problem.cover());
        if self.engine != Engine::Direct && for_engine > MOST_NETWORK_BYTES {
            return Err(Unsupported::NoRoom(self.engine, for_engine));
        }
        if self.nests() {
            let for_nested_nets = Conference::nested_wave_bytes(problem);
            if for_nested_nets > MOST_WAVE_BYTES {
                return Err(Unsupported::NoRoomForNestedNets(for_nested_nets));
            }
        }
        Ok(())
    }

    /// These options, on the fastest engine that has what they ask for.
    #[must_use]
    pub fn on_fastest_engine(&self, shape: Shape) -> Self {
        let on = |engine| Self {
            engine,
            ..self.clone()
        };
        // `lanes` would add singles to such a list, and so deduce more than was asked for.
        let drops_singles =
            matches!(self.rules, RuleList::Only(rules) if !rules.includes(Rules::SINGLES));
        if !drops_singles && on(Engine::Lanes).rules_for(shape).is_ok() {
            on(Engine::Lanes)
        } else if self.search == Search::Worlds {
            on(Engine::Network)
        } else {
            on(Engine::Direct)
        }
    }
}

/// The rules that are quick enough on a cover to run without being asked for.
fn default_rules(cover: &Cover) -> Rules {
    let most_crossings = match cover.variant() {
        Some(_) => MOST_CROSSINGS_FOR_WAVES_IN_VARIANT,
        None => MOST_CROSSINGS_FOR_WAVES,
    };
    let crossings = cover.crossings();
    if crossings > MOST_CROSSINGS_FOR_LOCKED {
        Rules::SINGLES
    } else if cover.candidates().len() > MOST_CANDIDATES_FOR_WAVES || crossings > most_crossings {
        Rung::QuadsFish.rules()
    } else {
        Rules::ALL
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The rules that a list means, or else the refusal.
    fn resolve(engine: Engine, side: usize, list: Option<&str>) -> String {
        let options = Options {
            engine,
            rules: list.map_or(RuleList::Default, |list| list.parse().unwrap()),
            ..Options::default()
        };
        match options.rules_for(Shape::with_side(side).unwrap()) {
            Ok(rules) => rules.to_string(),
            Err(refusal) => refusal.to_string(),
        }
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
        ] {
            assert_eq!(resolve(engine, side, list), expected);
        }
    }

    #[test]
    fn a_refusal_says_what_would_work() {
        assert_eq!(
            resolve(Engine::Rounds, 9, Some("fish")),
            "the rounds engine has no rule jellyfish; it has singles,locked,quads"
        );
        assert_eq!(
            resolve(Engine::Rounds, 6, None),
            "the rounds engine solves size 9 only, with 3×3 boxes, but this is size 6 with 2×3 \
             boxes; network, direct and worlds solve every size"
        );
        assert_eq!(
            Unsupported::NoRoom(Engine::Worlds, 1_000_000_001).to_string(),
            "the worlds engine has no room for this problem, which would take 1.1 GB; the limit \
             is 1 GB, so solve it on the direct engine"
        );
    }
}
