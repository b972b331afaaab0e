//! The engines, and what each of them has.

use strum::VariantArray;
use sudonet_grid::{Cover, Rules, Rung};

use crate::UnknownName;

/// What applies the rules.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
#[strum(parse_err_ty = UnknownName, parse_err_fn = UnknownName::among::<Engine>)]
#[non_exhaustive]
pub enum Engine {
    /// An actor for each candidate and each group, each in a task of its own.
    Network,
    /// An actor for each of the 81 cells, and one that leads them through rounds.
    Rounds,
    /// Plain sequential code, with no actors.
    Direct,
    /// The network compiled to vector instructions, with one puzzle in each bit. It has a search
    /// of its own.
    Lanes,
    /// The network's actors, but each message has a bit for each of thousands of puzzles or
    /// guesses.
    Worlds,
}

impl Engine {
    /// Every engine.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The rules that it has. `network` and `direct` also have nested nets, which run only when
    /// asked for by name.
    pub fn rules(self) -> Rules {
        match self {
            Self::Network | Self::Direct => Rules::ALL,
            Self::Rounds => sudonet_rounds::RULES,
            Self::Worlds => Rules::SINGLES,
            Self::Lanes => Rung::Locked.rules(),
        }
    }

    /// About how many bytes it needs to solve a cover, not counting what chains or nets need.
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
        // These figures were measured.
        match self {
            // A task and a mailbox for each actor, and room for the messages on each link.
            Self::Network | Self::Worlds => 3500 * actors + 300 * links,
            // Just the cover's tables.
            Self::Rounds | Self::Direct | Self::Lanes => 400 * actors + 50 * links,
        }
    }
}
