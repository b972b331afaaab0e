//! A skyscraper clue: it counts the digits that are higher than all before them.

use crate::figure::{Drawing, Instruction};
use crate::variant::check::Solution;
use crate::variant::kind::Kind;
use crate::variant::mention::{Mention, Wording};
use crate::variant::setting::Setting;
use crate::variant::view::View;
use crate::variant::wiring::Wiring;
use crate::{Automaton, Shape, Statement, counted};

#[derive(Clone, PartialEq, Eq, Hash)]
struct Skyline {
    highest: u32,
    seen: u32,
}

pub(in crate::variant) struct Skyscraper {
    pub(in crate::variant) view: View,
    pub(in crate::variant) count: u32,
}

impl Kind for Skyscraper {
    fn name(&self) -> &'static str {
        "skyscraper"
    }

    fn weight(&self, shape: Shape) -> usize {
        shape.side()
    }

    fn validate(&self, setting: &Setting) -> Result<(), String> {
        self.view.validate(setting.shape, self.name())
    }

    fn wire(&self, wiring: &mut Wiring<'_>) {
        let shape = wiring.shape();
        let side = shape.side() as u32;
        let view = self.view.in_words();
        let subject = format!("the skyscraper clue of {} in {view}", self.count);
        let sentence = format!("{view} shows {}", counted(self.count.into(), "skyscraper"));
        // Players also give the name "Skyscraper" to a pattern of one digit.
        let statement = Statement::new("Skyscraper clue", subject, sentence);

        let step = |before: &Skyline, place: usize, digit: u32| {
            let highest = before.highest.max(digit);
            let seen = before.seen + u32::from(digit > before.highest);
            // The digits differ, so the highest is at least the number that have been read.
            let could_differ = digit != before.highest && highest as usize > place;
            let is_in_reach = (seen..=seen + side - highest).contains(&self.count);
            (could_differ && is_in_reach).then_some(Skyline { highest, seen })
        };
        let start = Skyline {
            highest: 0,
            seen: 0,
        };
        let skyline = Automaton::new(start, step, |last| last.seen == self.count);
        let cells = self.view.cells(shape);
        wiring.add_labelled(self.name().to_owned(), &cells, skyline, statement);
    }

    fn holds(&self, solution: &Solution<'_>) -> bool {
        let digits = solution.seen_from(self.view);
        let is_seen = |&place: &usize| digits[..place].iter().all(|&nearer| nearer < digits[place]);
        (0..digits.len()).filter(is_seen).count() == self.count as usize
    }

    fn mention(&self, wording: &Wording<'_>) -> Mention {
        wording.outside(&format!("{} skyscraper clue", self.count), self.view)
    }

    fn instruction(&self, _: &Setting) -> Instruction {
        let text = "Each counts the digits in its row or column that are greater than all before \
                    them, looking from that side. The nearest digit always counts.";
        Instruction::new("Skyscrapers", text)
    }

    fn heading(&self, _setting: &Setting) -> String {
        "Skyscrapers".to_owned()
    }

    fn place(&self, _shape: Shape) -> String {
        format!("{} in {}", self.count, self.view.in_words())
    }

    fn drawing(&self, setting: &Setting) -> Drawing {
        self.view.drawing(setting.shape, self.count)
    }
}
