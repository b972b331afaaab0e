//! What players call a proof, by its shape.

use sudonet_grid::{CandidateId, GroupId, Meaning, Rule};

use crate::board::Board;
use crate::proof::Net;

/// A step's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the technique of that name")]
pub enum Technique {
    /// A single, locked candidates, a subset or a fish, which go by their rule's name.
    Rule(Rule),
    Skyscraper,
    TwoStringKite,
    TurbotFish,
    EmptyRectangle,
    FinnedXWing,
    XyWing,
    XyzWing,
    WWing,
    XChain,
    XyChain,
    RemotePair,
    Aic,
    ForcingNet,
    NestedNet,
    Guess,
}

/// Which way a house runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Run {
    Row,
    Column,
    Area,
}

impl Technique {
    /// Its name in JSON, and for people.
    pub fn names(self) -> (&'static str, String) {
        let (name, title) = match self {
            Self::Rule(rule) => return (rule.name(), rule.title()),
            Self::Skyscraper => ("skyscraper", "Skyscraper"),
            Self::TwoStringKite => ("two-string-kite", "Two-string kite"),
            Self::TurbotFish => ("turbot-fish", "Turbot fish"),
            Self::EmptyRectangle => ("empty-rectangle", "Empty rectangle"),
            Self::FinnedXWing => ("finned-x-wing", "Finned X-wing"),
            Self::XyWing => ("xy-wing", "XY-wing"),
            Self::XyzWing => ("xyz-wing", "XYZ-wing"),
            Self::WWing => ("w-wing", "W-wing"),
            Self::XChain => ("x-chain", "X-chain"),
            Self::XyChain => ("xy-chain", "XY-chain"),
            Self::RemotePair => ("remote-pair", "Remote pair"),
            Self::Aic => ("aic", "Alternating inference chain"),
            Self::ForcingNet => ("forcing-net", "Forcing net"),
            Self::NestedNet => ("nested-net", "Nested net"),
            Self::Guess => ("guess", "Guess"),
        };
        (name, title.to_owned())
    }

    pub(crate) fn of(net: &Net, supposed: CandidateId, board: &Board<'_>) -> Self {
        let (groups, chain): (Vec<GroupId>, _) =
            (net.groups().collect(), net.as_chain(board, supposed));
        let widths: Vec<u32> = groups
            .iter()
            .map(|&group| board.choices_of(group).unwrap_or(0))
            .collect();
        let (digit, is_linked) = (
            board.digit(supposed),
            chain.is_some() && widths.iter().all(|&width| width == 2),
        );
        let runs: Option<Vec<Run>> = groups
            .iter()
            .map(|&group| {
                board
                    .house(group)
                    .filter(|&(same, _)| Some(same) == digit)
                    .map(|(_, run)| run)
            })
            .collect();
        let digits = |group: GroupId| {
            board
                .open_in(group)
                .map(|member| board.digit(member))
                .collect::<Vec<_>>()
        };
        let is_cell = |position: usize| board.cover.is_cell(groups[position]);
        // A variant's rule may tie different digits, and then the plain names do not fit.
        let keeps_digits = chain.iter().all(|sides| {
            let (near, far) = (
                sides.iter().map(|[near, _]| near[0]),
                sides.iter().map(|[_, far]| far[0]),
            );
            near.chain([supposed])
                .zip([supposed].into_iter().chain(far))
                .all(|(one, other)| board.digit(one) == board.digit(other))
        });
        let are_cells = (0..groups.len()).all(is_cell);
        match (runs.as_deref(), &widths[..]) {
            (_, [_]) => Self::Rule(Rule::Locked),
            (Some(&[first, second]), _) if let Some(sides) = &chain => {
                let (is_parallel, has_area) = (
                    first == second && first != Run::Area,
                    first == Run::Area || second == Run::Area,
                );
                let is_in_line = |group: &GroupId| {
                    board.house(*group).is_some_and(|(_, run)| run != Run::Area)
                        && board.cover.holds(*group, sides[1][0][0])
                };
                let has_base_line = board.cover.groups_of(sides[0][1][0]).iter().any(is_in_line);
                let has_wide_area = [first, second]
                    .iter()
                    .zip(&widths)
                    .any(|(&run, &width)| run == Run::Area && width > 2);
                match () {
                    () if is_parallel && has_base_line && is_linked => Self::Skyscraper,
                    () if is_parallel && has_base_line => Self::FinnedXWing,
                    () if !is_parallel && !has_area => Self::TwoStringKite,
                    () if has_wide_area && first != second && widths.contains(&2) => {
                        Self::EmptyRectangle
                    }
                    () => Self::TurbotFish,
                }
            }
            (Some(_), _) if is_linked => Self::XChain,
            (_, [2, 2, 2]) if is_linked && keeps_digits && are_cells => Self::XyWing,
            (_, [2, 2, 2])
                if is_linked
                    && keeps_digits
                    && is_cell(0)
                    && is_cell(2)
                    && digits(groups[0]) == digits(groups[2]) =>
            {
                Self::WWing
            }
            (_, [2, 2, 3])
                if are_cells
                    && groups.iter().all(|&group| digits(group).contains(&digit))
                    && net
                        .links
                        .iter()
                        .all(|&(_, forced)| board.digit(forced) != digit) =>
            {
                Self::XyzWing
            }
            _ if is_linked
                && keeps_digits
                && are_cells
                && groups.len() > 2
                && groups
                    .iter()
                    .all(|&group| digits(group) == digits(groups[0])) =>
            {
                Self::RemotePair
            }
            _ if is_linked && keeps_digits && are_cells => Self::XyChain,
            _ if is_linked => Self::Aic,
            _ => Self::ForcingNet,
        }
    }
}

impl Board<'_> {
    pub(crate) fn digit(&self, candidate: CandidateId) -> Option<u8> {
        self.layout.locate(candidate).map(|(_, digit)| digit)
    }

    /// A group's digit and the run of its house, if it is a digit's places in a house.
    pub(crate) fn house(&self, group: GroupId) -> Option<(u8, Run)> {
        let (Meaning::Digit { cells, digit, .. }, side) =
            (self.layout.meaning(group), self.layout.shape()?.side())
        else {
            return None;
        };
        let run = match () {
            () if cells[0] / side == cells[cells.len() - 1] / side => Run::Row,
            () if cells.iter().all(|cell| cell % side == cells[0] % side) => Run::Column,
            () => Run::Area,
        };
        Some((*digit, run))
    }
}
