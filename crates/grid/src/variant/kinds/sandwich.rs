//! A sandwich: in a row or column, the digits between the 1 and the highest add up to the clue.

use crate::figure::{Drawing, Instruction};
use crate::variant::automata::{Used, sums_of_different};
use crate::variant::check::Solution;
use crate::variant::kind::Kind;
use crate::variant::mention::{Mention, Wording};
use crate::variant::setting::Setting;
use crate::variant::view::View;
use crate::variant::wiring::Wiring;
use crate::{Automaton, Shape, Statement};

/// How far the reading has come. The 1 and the highest digit are the crusts.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Part {
    Before,
    Inside {
        first_crust: u32,
        owed: u32,
        used: Used,
    },
    After,
}

pub(in crate::variant) struct Sandwich {
    pub(in crate::variant) view: View,
    pub(in crate::variant) sum: u32,
}

impl Kind for Sandwich {
    fn name(&self) -> &'static str {
        "sandwich"
    }

    fn weight(&self, shape: Shape) -> usize {
        shape.side()
    }

    fn validate(&self, setting: &Setting) -> Result<(), String> {
        self.view.validate(setting.shape, self.name())
    }

    fn wire(&self, wiring: &mut Wiring<'_>) {
        let shape = wiring.shape();
        let highest = shape.side() as u32;
        let house = self.view.house_in_words();
        let subject = format!("the {} sandwich in {house}", self.sum);
        let crusts = format!("the 1 and the {} of {house}", Shape::symbol(highest as u8));
        let sentence = match self.sum {
            0 => format!("{crusts} have nothing between them"),
            sum => format!("the digits between {crusts} add up to {sum}"),
        };
        let statement = Statement::new("Sandwich", subject, sentence);

        let step = |part: &Part, place: usize, digit: u32| {
            let is_crust = digit == 1 || digit == highest;
            match *part {
                Part::Before if is_crust => Some(Part::Inside {
                    first_crust: digit,
                    owed: self.sum,
                    used: Used::default(),
                }),
                Part::Inside {
                    first_crust, owed, ..
                } if is_crust => (digit != first_crust && owed == 0).then_some(Part::After),
                Part::Inside {
                    first_crust,
                    owed,
                    used,
                } => {
                    let owed = owed.checked_sub(digit)?;
                    let used = used.with(digit, shape)?;
                    // The other crust needs one of the cells that are left.
                    let room = shape.side().checked_sub(place + 2)?;
                    let is_in_reach = owed <= *sums_of_different(shape, room).end();
                    is_in_reach.then_some(Part::Inside {
                        first_crust,
                        owed,
                        used,
                    })
                }
                Part::After if is_crust => None,
                Part::Before | Part::After => Some(part.clone()),
            }
        };
        let sandwich = Automaton::new(Part::Before, step, |part| *part == Part::After);
        wiring.add(&self.view.cells(shape), sandwich, statement);
    }

    fn holds(&self, solution: &Solution<'_>) -> bool {
        let digits = solution.seen_from(self.view);
        let is_crust = |&digit: &u32| digit == 1 || digit as usize == solution.side();
        let filling = digits.split(is_crust).nth(1);
        filling.is_some_and(|filling| filling.iter().sum::<u32>() == self.sum)
    }

    fn mention(&self, wording: &Wording<'_>) -> Mention {
        wording.outside(&format!("{} sandwich", self.sum), self.view)
    }

    fn instruction(&self, setting: &Setting) -> Instruction {
        let highest = setting.shape.side();
        let text = format!(
            "Each is the sum of the digits that lie between the 1 and the {highest} in its row \
             or column."
        );
        Instruction::new("Sandwich sums", &text)
    }

    fn heading(&self, _setting: &Setting) -> String {
        "Sandwich sums".to_owned()
    }

    fn place(&self, _shape: Shape) -> String {
        format!("{} in {}", self.sum, self.view.house_in_words())
    }

    fn drawing(&self, setting: &Setting) -> Drawing {
        self.view.drawing(setting.shape, self.sum)
    }
}
