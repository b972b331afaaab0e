//! Replays explanations as a sceptical player would, on a grid of pencil marks.

use std::collections::BTreeSet;

use sudonet_grid::{CandidateId, Cover, Grid, GroupId, Marks, Puzzle, Question, Rule, Rules, Rung};
use sudonet_runner::RuleList;
use sudonet_trace::{Link, Replay, Step};

use crate::fixtures::{DRIVERS, Driver, every_rung, generate, replay, with_clue};

struct Player<'a> {
    replay: &'a Replay,
    cover: &'a Cover,
    live: BTreeSet<CandidateId>,
    placed: BTreeSet<CandidateId>,
}

impl<'a> Player<'a> {
    /// A player who has checked and taken these steps.
    fn after(replay: &'a Replay, steps: &[Step]) -> Self {
        let seeds = replay.problem.seeds();
        let mut player = Self {
            replay,
            cover: replay.problem.cover(),
            live: seeds.live().collect(),
            placed: BTreeSet::new(),
        };
        for clue in seeds.with(Some(true)) {
            player.place(clue);
        }
        for step in steps {
            player.follow(step);
        }
        player
    }

    /// The links that rule a candidate out.
    fn chain_against(&self, loser: CandidateId) -> &[Link] {
        let mut facts = self.replay.facts.iter();
        let fact = facts.find(|fact| fact.candidate == loser && !fact.truth);
        &fact.unwrap().chain
    }

    fn place(&mut self, candidate: CandidateId) {
        self.placed.insert(candidate);
        for &other in self
            .cover
            .groups_of(candidate)
            .iter()
            .flat_map(|&group| self.cover.members(group))
        {
            if other != candidate {
                self.live.remove(&other);
            }
        }
    }

    /// The group's live candidates, apart from one.
    fn rivals(&self, group: GroupId, candidate: CandidateId) -> Vec<CandidateId> {
        assert!(self.cover.members(group).contains(&candidate));
        self.cover
            .members(group)
            .iter()
            .copied()
            .filter(|other| *other != candidate && self.live.contains(other))
            .collect()
    }

    fn follow(&mut self, step: &Step) {
        match step.rule {
            None => {}
            Some(single @ (Rule::NakedSingle | Rule::HiddenSingle)) => {
                assert_eq!(
                    self.rivals(step.bases[0], step.placed.unwrap()),
                    [],
                    "{step:?}"
                );
                assert_eq!(
                    self.cover.group_name(step.bases[0]).contains('#'),
                    single == Rule::HiddenSingle
                );
            }
            Some(rule @ (Rule::Chains | Rule::Nets)) => self.check_chain(rule, step),
            Some(rule) => self.check_pattern(rule, step),
        }
        if let Some(placed) = step.placed.filter(|_| !self.is_stuck()) {
            let rivals = self
                .cover
                .groups_of(placed)
                .iter()
                .flat_map(|&group| self.rivals(group, placed));
            let open: BTreeSet<_> = rivals
                .filter(|rival| !self.placed.contains(rival))
                .collect();
            assert!(open.iter().eq(&step.removed), "{open:?} for {step:?}");
        }
        match step.placed {
            Some(placed) => self.place(placed),
            None => self
                .live
                .retain(|candidate| !step.removed.contains(candidate)),
        }
        assert!(
            step.removed
                .iter()
                .all(|removed| !self.live.contains(removed)),
            "{step:?}"
        );
    }

    fn check_pattern(&self, rule: Rule, step: &Step) {
        let size = match rule {
            Rule::Locked => 1,
            Rule::NakedPair | Rule::HiddenPair | Rule::XWing => 2,
            Rule::NakedTriple | Rule::HiddenTriple | Rule::Swordfish => 3,
            _ => 4,
        };
        let union = |groups: &[GroupId]| -> BTreeSet<_> {
            groups
                .iter()
                .flat_map(|&group| self.cover.members(group))
                .collect()
        };
        let bases = union(&step.bases);
        let hosts = union(&step.hosts);
        let side = self.cover.members(step.bases[0]).len();
        assert_eq!(
            (step.bases.len(), step.hosts.len(), bases.len()),
            (size, size, size * side),
            "{step:?}"
        );
        assert!(
            bases
                .iter()
                .all(|member| hosts.contains(member) || !self.live.contains(member)),
            "{step:?}"
        );
        assert!(
            !step.removed.is_empty()
                && step
                    .removed
                    .iter()
                    .all(|removed| hosts.contains(removed) && !bases.contains(removed))
        );
    }

    fn check_chain(&self, rule: Rule, step: &Step) {
        let mut supposed = BTreeSet::from([(step.removed[0], true)]);
        for link in self.chain_against(step.removed[0]) {
            let rivals = self.rivals(link.group, link.candidate);
            let follows = if link.truth {
                rivals
                    .iter()
                    .all(|&rival| supposed.contains(&(rival, false)))
                    && (rule == Rule::Nets || rivals.len() <= 1)
            } else {
                self.cover
                    .members(link.group)
                    .iter()
                    .any(|&other| other != link.candidate && supposed.contains(&(other, true)))
            };
            assert!(follows, "{link:?} in {step:?}");
            supposed.insert((link.candidate, link.truth));
        }
        assert!(
            step.removed.len() == 1
                && supposed
                    .iter()
                    .any(|&(candidate, truth)| supposed.contains(&(candidate, !truth)))
        );
    }

    fn is_stuck(&self) -> bool {
        !self.placed.is_subset(&self.live)
            || self.cover.groups().any(|group| {
                self.cover
                    .members(group)
                    .iter()
                    .all(|member| !self.live.contains(member))
            })
    }
}

#[test]
fn every_step_follows_from_those_before() {
    for (rung, puzzle, rules) in (1..=2).flat_map(every_rung) {
        for driver in DRIVERS {
            let replay = replay(&puzzle, rules, driver);
            let steps = replay.explain().steps;
            let player = Player::after(&replay, &steps);
            assert!(
                player.placed.len() == 81 && !player.is_stuck(),
                "{rung} on {driver:?}"
            );
            let hardest = steps
                .iter()
                .map(|step| step.rule.map_or(Rung::Search, Rule::rung))
                .max();
            assert!(
                hardest == Some(rung) || matches!(driver, Driver::Rounds),
                "{hardest:?} for {rung} on {driver:?}"
            );
            let solution =
                Grid::from_first_marks(puzzle.shape(), replay.solution.as_ref().unwrap());
            for cell in (0..81).step_by(10) {
                let placed = puzzle.shape().candidate(cell, solution.cells()[cell]);
                let cover = replay.problem.cover();
                let mut groups = cover.groups_of(placed).iter().copied();
                let group = groups.find(|&group| cover.is_cell(group)).unwrap();
                let reasons = replay.answer(Question::Group(group)).steps;
                assert!(Player::after(&replay, &reasons).placed.contains(&placed));
                let guesses = |steps: &[Step]| -> Vec<_> {
                    steps
                        .iter()
                        .filter(|step| step.rule.is_none())
                        .map(|step| step.placed)
                        .collect()
                };
                assert!(guesses(&steps).starts_with(&guesses(&reasons)));
                assert!(
                    reasons
                        .last()
                        .is_none_or(|last| last.placed == Some(placed))
                );
            }
        }
    }
}

#[test]
fn an_unsolvable_puzzle_is_explained_up_to_its_contradiction() {
    let mut guessed = 0;
    let mut reasoned = 0;
    let puzzle = generate(9, Rung::Nets, 1);
    let solved = replay(&puzzle, RuleList::All, Driver::Tokio(0));
    let solution = Grid::from_first_marks(puzzle.shape(), &solved.solution.unwrap());
    let (stall, _) = sudonet_direct::solve(puzzle.shape().cover(), Rules::SINGLES, &puzzle.seeds());
    let live = stall
        .marks()
        .unwrap()
        .live()
        .map(|live| puzzle.shape().locate(live));
    // Wrong clues that singles cannot see through at once, and one that clashes.
    let (clue, digit) = puzzle.clues().filled().next().unwrap();
    let wrong_clues = live
        .filter(|&(cell, digit)| solution.cells()[cell] != digit)
        .step_by(5)
        .chain([(clue + 9, digit)]);
    for (case, (cell, digit)) in wrong_clues.enumerate() {
        let wrong = with_clue(&puzzle, cell, digit);
        let driver = DRIVERS[case % DRIVERS.len()];
        let rules = if case % 3 == 0 {
            RuleList::All
        } else {
            RuleList::Only(Rules::SINGLES)
        };
        let replay = replay(&wrong, rules, driver);
        assert!(
            wrong
                .seeds()
                .decided()
                .all(|(clue, _)| replay.facts.iter().any(|fact| fact.candidate == clue))
        );
        let explanation = replay.explain();
        assert!(
            Player::after(&replay, &explanation.steps).is_stuck(),
            "{wrong:?} on {driver:?}"
        );
        let text = explanation.to_string();
        let guesses = explanation.steps.iter().any(|step| step.rule.is_none());
        assert!(
            text.contains("Contradiction: ") && text.contains("Guess: ") == guesses,
            "{text}"
        );
        if guesses {
            guessed += 1;
        } else if !explanation.steps.is_empty() {
            reasoned += 1;
        }
    }
    assert!(
        guessed > 0 && reasoned > 0,
        "{guessed} with guesses, {reasoned} without"
    );
}

#[test]
fn a_hint_is_one_step_by_the_easiest_rule_that_makes_progress() {
    for (rung, puzzle, _) in
        every_rung(3).filter(|&(rung, ..)| rung > Rung::Singles && rung < Rung::Search)
    {
        // The position in which the rung below has run out.
        let whole = replay(&puzzle, RuleList::All, Driver::Simulator(0));
        let turn = whole
            .ticks
            .iter()
            .position(|tick| tick.phase == Some(rung))
            .unwrap();
        let marks: Marks = whole.marks_at(turn as u32);
        for (position, expected) in [
            (Puzzle::from_marks(puzzle.shape(), &marks).unwrap(), rung),
            (generate(9, Rung::Singles, 3), Rung::Singles),
        ] {
            let replay = replay(&position, RuleList::All, Driver::Simulator(0));
            let steps = replay.answer(Question::Hint).steps;
            assert_eq!(
                steps
                    .iter()
                    .map(|step| step.rule.unwrap().rung())
                    .collect::<Vec<_>>(),
                [expected]
            );
            Player::after(&replay, &steps);
        }
    }
}

#[test]
fn other_sizes_are_explained_too() {
    for side in [4, 6, 16] {
        let puzzle = generate(side, Rung::Singles, 1);
        let replay = replay(&puzzle, RuleList::Default, Driver::Simulator(0));
        assert_eq!(
            Player::after(&replay, &replay.explain().steps).placed.len(),
            side * side
        );
    }
}
