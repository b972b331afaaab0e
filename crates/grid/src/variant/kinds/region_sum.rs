//! A region sum line: the walls of the boxes or regions cut it into stretches with the same sum.
//!
//! A loop has no ends, so its last stretch may run on into its first.

use crate::figure::{Colour, Drawing, Instruction};
use crate::variant::automata::{Used, each_once, equal_sums, sums_of_different};
use crate::variant::check::Solution;
use crate::variant::kind::{Kind, Repeats, cell_names};
use crate::variant::mention::{Mention, Wording, line_in_words};
use crate::variant::setting::Setting;
use crate::variant::strokes::coloured_line;
use crate::variant::wiring::Wiring;
use crate::{Automaton, Shape, Statement};

const SKY: Colour = Colour::new(0x9fd6fb, 0x1f5680);

/// Past this estimate of one diagram's size, each two stretches get a diagram instead.
const MOST_ROUGH_EDGES: usize = 300_000;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Tally {
    /// What each stretch adds up to.
    sum: u32,
    /// What the rest of this stretch must add.
    owed: u32,
    /// The digits of this stretch. It is within one region, so they differ.
    used: Used,
}

pub(in crate::variant) struct RegionSum<'a> {
    pub(in crate::variant) line: &'a [usize],
}

impl Kind for RegionSum<'_> {
    fn name(&self) -> &'static str {
        "region-sum-line"
    }

    fn cells(&self) -> Vec<usize> {
        self.line.to_vec()
    }

    fn repeats(&self) -> Repeats {
        Repeats::NotInARow
    }

    fn validate(&self, setting: &Setting) -> Result<(), String> {
        if setting.regions.is_empty() {
            return Err("a region sum line needs boxes or regions".to_owned());
        }
        Ok(())
    }

    fn wire(&self, wiring: &mut Wiring<'_>) {
        let shape = wiring.shape();
        let mut stretches = self.stretches(wiring.setting);
        if stretches.len() < 2 {
            return;
        }
        let region = if wiring.setting.is_jigsaw {
            "region"
        } else {
            "box"
        };
        let subject = line_in_words(shape, "region sum line", self.line);
        let as_sum = |stretch: &Vec<usize>| cell_names(shape, stretch, "+");
        let sums: Vec<String> = stretches.iter().map(as_sum).collect();
        let sentence = format!(
            "{subject} has the same sum in each {region} ({})",
            sums.join(" = ")
        );
        let statement = Statement::new("Region sum line", subject, sentence);

        // The shortest stretch has the fewest sums to remember, so it goes first.
        stretches.sort_by_key(Vec::len);
        let cells = stretches.concat();
        let most = *sums_of_different(shape, stretches[0].len()).end() as usize;
        let rough_edges = cells.len() * most * most * shape.side() / 2;
        if rough_edges <= MOST_ROUGH_EDGES {
            wiring.add(&cells, all_equal(shape, &stretches), statement);
            return;
        }
        for two in stretches.windows(2) {
            wiring.add(&two.concat(), equal_sums(two[0].len()), statement.clone());
        }
    }

    fn holds(&self, solution: &Solution<'_>) -> bool {
        let region_of = |cell: &usize| {
            let mut regions = solution.setting.regions.iter();
            regions.position(|region| region.contains(cell))
        };
        let mut line = self.line.to_vec();
        line.retain(|cell| region_of(cell).is_some());
        if self.line.first() == self.line.last() {
            // Start a loop just after a wall.
            let wall = line
                .iter()
                .position(|cell| region_of(cell) != region_of(&line[0]));
            line.rotate_left(wall.unwrap_or(0));
        }
        let mut sums: Vec<u32> = Vec::new();
        for stretch in line.chunk_by(|cell, next| region_of(cell) == region_of(next)) {
            sums.push(solution.sorted_digits(stretch).iter().sum());
        }
        sums.windows(2).all(|two| two[0] == two[1])
    }

    fn mention(&self, wording: &Wording<'_>) -> Mention {
        wording.line("region sum line", self.line)
    }

    fn instruction(&self, _: &Setting) -> Instruction {
        let text = "The heavy borders cut a plain grey line into stretches. The digits of each \
                    stretch of one line add up to the same sum.";
        Instruction::new("Region sum lines", text).told_by_colour()
    }

    fn heading(&self, _setting: &Setting) -> String {
        "Region sum lines, with the same sum in each stretch between walls".to_owned()
    }

    fn drawing(&self, setting: &Setting) -> Drawing {
        coloured_line(setting.shape, self.line, 16.0, SKY)
    }

    fn needs_words(&self, _shape: Shape) -> bool {
        true
    }
}

impl RegionSum<'_> {
    /// The cells of each stretch, each once. A cell that is in no region is passed over.
    fn stretches(&self, setting: &Setting) -> Vec<Vec<usize>> {
        let mut stretches: Vec<Vec<usize>> = Vec::new();
        for &cell in self.line {
            let Some(region) = setting.region_of(cell) else {
                continue;
            };
            match stretches.last_mut() {
                Some(stretch) if region.contains(&stretch[0]) => stretch.push(cell),
                _ => stretches.push(vec![cell]),
            }
        }
        let is_loop = self.line.first() == self.line.last();
        if let [first, .., last] = stretches.as_mut_slice()
            && is_loop
            && setting.region_of(first[0]) == setting.region_of(last[0])
        {
            first.append(last);
            stretches.pop();
        }
        stretches.iter().map(|stretch| each_once(stretch)).collect()
    }
}

/// Reads one stretch after another. The first sets the sum.
fn all_equal(shape: Shape, stretches: &[Vec<usize>]) -> Automaton<'static, Tally> {
    let setters = stretches[0].len();
    // For each cell, how many come after it in its stretch.
    let mut cells_left = Vec::new();
    for stretch in stretches {
        cells_left.extend((0..stretch.len()).rev());
    }
    let step = move |&before: &Tally, place: usize, digit: u32| {
        let left = cells_left[place];
        let mut tally = before;
        tally.used = before.used.with(digit, shape)?;
        if place < setters {
            tally.sum += digit;
        } else {
            tally.owed = before.owed.checked_sub(digit)?;
            if !sums_of_different(shape, left).contains(&tally.owed) {
                return None;
            }
        }
        if left == 0 {
            tally.owed = tally.sum;
            tally.used = Used::default();
        }
        Some(tally)
    };
    Automaton::new(Tally::default(), step, |_| true)
}
