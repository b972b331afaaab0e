//! What can be deduced by looking at one row, column or box.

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
    /// Each family that it has bases in, with the set of those bases.
    families: Vec<(&'static Family, u64)>,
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
        let cover = shape.cover();
        let digit_groups: Vec<GroupId> = cover.groups().skip(shape.cells()).collect();
        let house = |digits: &[GroupId]| {
            let own_bases = |family: &Family| {
                let is_own = |base: usize| {
                    digits.contains(&family.bases()[base]) || family.hosts() == digits
                };
                (0..family.bases().len())
                    .filter(|&base| is_own(base))
                    .fold(0, |own, base| own | 1 << base)
            };
            let within = cover
                .families()
                .iter()
                .filter(|family| family.pattern() != Pattern::Fish);
            let families = within
                .map(|family| (family, own_bases(family)))
                .filter(|&(_, own)| own != 0)
                .collect();
            Self {
                cover,
                digits: digits.to_vec(),
                widest_overlap: shape.box_width(),
                families,
            }
        };
        digit_groups.chunks(shape.side()).map(house).collect()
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
        let mut found: Vec<Deduction> = self
            .digits
            .iter()
            .filter_map(|&group| self.hidden_single(group, &belief))
            .collect();
        let mut live = Vec::with_capacity(self.digits.len());
        for &base in self.digits.iter().filter(|_| rules.contains(Rule::Locked)) {
            live.clear();
            live.extend(
                self.cover
                    .members(base)
                    .iter()
                    .copied()
                    .filter(|&member| belief(member) != Some(false)),
            );
            // A base with one live candidate is a single, and is left to that rule.
            if !(2..=self.widest_overlap).contains(&live.len()) {
                continue;
            }
            let losers = locked::outsiders(self.cover, base, &live);
            for (host, candidate) in losers.filter(|&(_, loser)| belief(loser) != Some(false)) {
                let (bases, hosts) = (vec![base], vec![host]);
                add(
                    &mut found,
                    Deduction {
                        candidate,
                        truth: false,
                        rule: Rule::Locked,
                        bases,
                        hosts,
                    },
                );
            }
        }
        for &(family, own) in &self.families {
            if rules.sizes(family.pattern()).next().is_none() {
                continue;
            }
            let mut spans: Vec<u64> = family
                .spans(self.cover, |candidate| belief(candidate) != Some(false))
                .collect();
            for (base, span) in spans.iter_mut().enumerate() {
                let live = self
                    .cover
                    .members(family.bases()[base])
                    .iter()
                    .filter(|&&member| belief(member) != Some(false));
                *span *= u64::from(own >> base & 1 == 1 && live.count() > 1);
            }
            for (size, rule) in rules.sizes(family.pattern()) {
                fits(&spans, size, &mut |fit| {
                    for candidate in outsiders(self.cover, family, fit)
                        .filter(|&loser| belief(loser) != Some(false))
                    {
                        let bases = bits(fit.bases).map(|base| family.bases()[base]).collect();
                        let hosts = bits(fit.hosts).map(|host| family.hosts()[host]).collect();
                        add(
                            &mut found,
                            Deduction {
                                candidate,
                                truth: false,
                                rule,
                                bases,
                                hosts,
                            },
                        );
                    }
                });
            }
        }
        found
    }

    fn hidden_single(
        &self,
        group: GroupId,
        belief: impl Fn(CandidateId) -> Option<bool>,
    ) -> Option<Deduction> {
        let mut live = self
            .cover
            .members(group)
            .iter()
            .filter(|&&member| belief(member) != Some(false));
        let &candidate = live
            .next()
            .filter(|&&last| belief(last).is_none() && live.next().is_none())?;
        Some(Deduction {
            candidate,
            truth: true,
            rule: Rule::HiddenSingle,
            bases: vec![group],
            hosts: Vec::new(),
        })
    }
}

fn add(found: &mut Vec<Deduction>, new: Deduction) {
    if !found
        .iter()
        .any(|known| (known.candidate, known.truth) == (new.candidate, new.truth))
    {
        found.push(new);
    }
}
