//! Gives a net the name that players know its shape by.

use sudonet_grid::{CandidateId, GroupId, Rule};
use sudonet_steps::Technique;

use crate::board::{Board, Direction};
use crate::proof::{Net, StrongLink};

/// The technique that refutes `supposed` by this net.
pub(crate) fn technique(net: &Net, supposed: CandidateId, board: &Board<'_>) -> Technique {
    let groups: Vec<GroupId> = net.groups().collect();
    let widths = groups
        .iter()
        .map(|&group| board.choices_of(group).unwrap_or(0))
        .collect();
    let shape = NetShape {
        board,
        net,
        supposed,
        groups,
        widths,
        chain: net.as_chain(board, supposed),
    };
    shape.technique()
}

struct NetShape<'a> {
    board: &'a Board<'a>,
    net: &'a Net,
    supposed: CandidateId,
    groups: Vec<GroupId>,
    /// How many live candidates each group has.
    widths: Vec<u32>,
    chain: Option<Vec<StrongLink>>,
}

impl NetShape<'_> {
    fn technique(&self) -> Technique {
        if self.groups.len() == 1 {
            return Technique::Rule(Rule::Locked);
        }
        let directions = self.directions();
        if let Some(&[first, second]) = directions.as_deref()
            && let Some(chain) = &self.chain
        {
            return self.of_two_houses(first, second, chain);
        }
        if !self.is_plain_chain() {
            return if self.is_xyz_wing() {
                Technique::XyzWing
            } else {
                Technique::ForcingNet
            };
        }
        if directions.is_some() {
            Technique::XChain
        } else if self.keeps_digits() {
            self.of_chain()
        } else {
            Technique::Aic
        }
    }

    /// The name of a chain of one digit through two houses.
    fn of_two_houses(
        &self,
        first: Direction,
        second: Direction,
        chain: &[StrongLink],
    ) -> Technique {
        let has_area = first == Direction::Area || second == Direction::Area;
        let is_parallel = first == second && !has_area;
        if is_parallel && self.share_a_line(chain[0].far[0], chain[1].near[0]) {
            return if self.is_plain_chain() {
                Technique::Skyscraper
            } else {
                Technique::FinnedXWing
            };
        }
        if !is_parallel && !has_area {
            return Technique::TwoStringKite;
        }
        let has_wide_area = (first == Direction::Area && self.widths[0] > 2)
            || (second == Direction::Area && self.widths[1] > 2);
        if has_wide_area && first != second && self.widths.contains(&2) {
            Technique::EmptyRectangle
        } else {
            Technique::TurbotFish
        }
    }

    /// The name of a plain chain that is about several digits.
    fn of_chain(&self) -> Technique {
        let first_digits = self.digits(self.groups[0]);
        let has_first_digits = |&group: &GroupId| self.digits(group) == first_digits;
        if let [first, _, last] = self.groups[..] {
            if self.is_all_cells() {
                return Technique::XyWing;
            }
            let cover = self.board.cover;
            if cover.is_cell(first) && cover.is_cell(last) && has_first_digits(&last) {
                return Technique::WWing;
            }
        }
        if !self.is_all_cells() {
            Technique::Aic
        } else if self.groups.len() > 2 && self.groups.iter().all(has_first_digits) {
            Technique::RemotePair
        } else {
            Technique::XyChain
        }
    }

    fn is_xyz_wing(&self) -> bool {
        let digit = self.board.digit(self.supposed);
        let has_digit = |&group: &GroupId| self.digits(group).contains(&digit);
        let mut forced_digits = self
            .net
            .links
            .iter()
            .map(|link| self.board.digit(link.forced));
        self.widths == [2, 2, 3]
            && self.is_all_cells()
            && self.groups.iter().all(has_digit)
            && forced_digits.all(|forced| forced != digit)
    }

    /// Whether it is a chain, and each of its groups has just two live candidates.
    fn is_plain_chain(&self) -> bool {
        self.chain.is_some() && self.widths.iter().all(|&width| width == 2)
    }

    fn is_all_cells(&self) -> bool {
        self.groups
            .iter()
            .all(|&group| self.board.cover.is_cell(group))
    }

    /// Whether the chain stays on one digit as it passes from each group to the next. A variant's
    /// rule may tie different digits together, and then the usual names do not fit.
    fn keeps_digits(&self) -> bool {
        let supposed_digit = self.board.digit(self.supposed);
        let mut digit = supposed_digit;
        for link in self.chain.iter().flatten() {
            if self.board.digit(link.near[0]) != digit {
                return false;
            }
            digit = self.board.digit(link.far[0]);
        }
        digit == supposed_digit
    }

    /// The direction of each group's house, if all the groups are places for the supposed digit.
    fn directions(&self) -> Option<Vec<Direction>> {
        let digit = self.board.digit(self.supposed)?;
        let mut directions = Vec::new();
        for &group in &self.groups {
            let house = self.board.house(group)?;
            if house.digit != digit {
                return None;
            }
            directions.push(house.direction);
        }
        Some(directions)
    }

    fn share_a_line(&self, one: CandidateId, other: CandidateId) -> bool {
        let cover = self.board.cover;
        cover
            .groups_of(one)
            .iter()
            .any(|&group| self.board.is_line(group) && cover.holds(group, other))
    }

    fn digits(&self, group: GroupId) -> Vec<Option<u8>> {
        self.board
            .open_in(group)
            .map(|member| self.board.digit(member))
            .collect()
    }
}
