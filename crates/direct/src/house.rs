//! What can be deduced by looking at one row, column or box. The `rounds` engine works this way.

use sudonet_grid::{CandidateId, Cover, Family, GroupId, Pattern, Rule, Rules, Shape, bits, fits};

use crate::locked;
use crate::subsets::outsiders;

/// A row, column or box.
#[derive(Debug)]
pub struct House {
    cover: &'static Cover,
    /// Its group for each digit.
    digits: Vec<GroupId>,
    /// The most cells that it shares with another house.
    widest_overlap: usize,
    shares: Vec<Share>,
}

/// A house's part of one family of groups, in which it looks for subsets.
#[derive(Debug)]
struct Share {
    family: &'static Family,
    /// A bit for each base of the family that belongs to the house.
    own_bases: u64,
}

/// A candidate's value, and the groups that show it.
#[derive(Debug)]
pub struct Deduction {
    /// The candidate.
    pub candidate: CandidateId,
    /// Its value.
    pub truth: bool,
    /// The rule that shows it.
    pub rule: Rule,
    /// The groups that are confined.
    pub bases: Vec<GroupId>,
    /// The groups that they are confined to; none for a single.
    pub hosts: Vec<GroupId>,
}

impl House {
    /// The rows, then the columns, then the boxes.
    pub fn all(shape: Shape) -> Vec<Self> {
        let digit_groups: Vec<GroupId> = shape.cover().groups().skip(shape.cells()).collect();
        digit_groups
            .chunks(shape.side())
            .map(|digits| Self::new(shape, digits))
            .collect()
    }

    fn new(shape: Shape, digits: &[GroupId]) -> Self {
        let cover = shape.cover();
        let mut shares = Vec::new();
        for family in cover.families() {
            // A fish spans several houses.
            if family.pattern() == Pattern::Fish {
                continue;
            }
            let mut own_bases = 0;
            for (position, base) in family.bases().iter().enumerate() {
                if digits.contains(base) || family.hosts() == digits {
                    own_bases |= 1 << position;
                }
            }
            if own_bases != 0 {
                shares.push(Share { family, own_bases });
            }
        }
        Self {
            cover,
            digits: digits.to_vec(),
            widest_overlap: shape.box_width(),
            shares,
        }
    }

    /// Its name, such as `r3` or `b2`.
    pub fn name(&self) -> &str {
        self.cover.group_name(self.digits[0]).trim_end_matches("#1")
    }

    /// Its hidden singles, its subsets, and its intersections with other houses. Each value of a
    /// candidate is given once at most.
    pub fn analyse(
        &self,
        rules: Rules,
        belief: impl Fn(CandidateId) -> Option<bool>,
    ) -> Vec<Deduction> {
        let mut found = Vec::new();
        for &group in &self.digits {
            if let Some(single) = self.hidden_single(group, &belief) {
                found.push(single);
            }
        }
        let is_live = |candidate| belief(candidate) != Some(false);
        if rules.contains(Rule::Locked) {
            self.add_locked(is_live, &mut found);
        }
        for share in &self.shares {
            self.add_subsets(share, rules, is_live, &mut found);
        }
        found
    }

    fn add_locked(&self, is_live: impl Fn(CandidateId) -> bool, found: &mut Vec<Deduction>) {
        let mut live = Vec::with_capacity(self.digits.len());
        for &base in &self.digits {
            let members = self.cover.members(base).iter().copied();
            live.clear();
            live.extend(members.filter(|&member| is_live(member)));
            // A base with one live candidate is a single, and is left to that rule.
            if !(2..=self.widest_overlap).contains(&live.len()) {
                continue;
            }
            for (host, candidate) in locked::outsiders(self.cover, base, &live) {
                if !is_live(candidate) {
                    continue;
                }
                let deduction = Deduction {
                    candidate,
                    truth: false,
                    rule: Rule::Locked,
                    bases: vec![base],
                    hosts: vec![host],
                };
                add(found, deduction);
            }
        }
    }

    fn add_subsets(
        &self,
        share: &Share,
        rules: Rules,
        is_live: impl Fn(CandidateId) -> bool,
        found: &mut Vec<Deduction>,
    ) {
        let family = share.family;
        if rules.sizes(family.pattern()).next().is_none() {
            return;
        }
        let mut spans: Vec<u64> = family.spans(self.cover, &is_live).collect();
        // An empty span keeps a base out of every subset: one of another house, or a single.
        for (base, span) in spans.iter_mut().enumerate() {
            let is_own = share.own_bases >> base & 1 == 1;
            let members = self.cover.members(family.bases()[base]).iter();
            // A base that spans two hosts is no single, so most need no count.
            let is_single = || {
                span.is_power_of_two() && members.filter(|&&member| is_live(member)).count() == 1
            };
            if !is_own || is_single() {
                *span = 0;
            }
        }
        for (size, rule) in rules.sizes(family.pattern()) {
            fits(&spans, size, &mut |fit| {
                for candidate in outsiders(self.cover, family, fit) {
                    if !is_live(candidate) {
                        continue;
                    }
                    let deduction = Deduction {
                        candidate,
                        truth: false,
                        rule,
                        bases: bits(fit.bases).map(|base| family.bases()[base]).collect(),
                        hosts: bits(fit.hosts).map(|host| family.hosts()[host]).collect(),
                    };
                    add(found, deduction);
                }
            });
        }
    }

    fn hidden_single(
        &self,
        group: GroupId,
        belief: impl Fn(CandidateId) -> Option<bool>,
    ) -> Option<Deduction> {
        let members = self.cover.members(group).iter().copied();
        let mut live = members.filter(|&member| belief(member) != Some(false));
        let candidate = live.next()?;
        if belief(candidate).is_some() || live.next().is_some() {
            return None;
        }
        Some(Deduction {
            candidate,
            truth: true,
            rule: Rule::HiddenSingle,
            bases: vec![group],
            hosts: Vec::new(),
        })
    }
}

/// Adds a deduction, unless another has given that candidate that value.
fn add(found: &mut Vec<Deduction>, new: Deduction) {
    let says_the_same =
        |known: &Deduction| known.candidate == new.candidate && known.truth == new.truth;
    if !found.iter().any(says_the_same) {
        found.push(new);
    }
}
