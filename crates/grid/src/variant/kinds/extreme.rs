//! A minimum or a maximum: the cell is less, or greater, than each cell beside it that lacks the
//! same mark.

use std::cmp::Ordering;

use crate::figure::{Colour, Drawing, Element, Instruction, Point};
use crate::variant::check::Solution;
use crate::variant::kind::Kind;
use crate::variant::mention::{Mention, Wording};
use crate::variant::setting::Setting;
use crate::variant::strokes::PENCIL;
use crate::variant::wiring::Wiring;
use crate::{Automaton, Statement, list};

pub(in crate::variant) struct Extreme {
    cell: usize,
    /// How it compares with its neighbours.
    order: Ordering,
}

impl Extreme {
    pub(in crate::variant) fn minimum(cell: usize) -> Self {
        Self {
            cell,
            order: Ordering::Less,
        }
    }

    pub(in crate::variant) fn maximum(cell: usize) -> Self {
        Self {
            cell,
            order: Ordering::Greater,
        }
    }

    fn is_minimum(&self) -> bool {
        self.order == Ordering::Less
    }

    /// The cells that have the same mark.
    fn peers<'a>(&self, setting: &'a Setting) -> &'a [usize] {
        if self.is_minimum() {
            &setting.minimums
        } else {
            &setting.maximums
        }
    }

    /// The cells that share a side with it.
    fn beside(&self, setting: &Setting) -> Vec<usize> {
        let side = setting.shape.side();
        let row = self.cell / side;
        let column = self.cell % side;
        let mut cells = Vec::new();
        if row > 0 {
            cells.push(self.cell - side);
        }
        if column > 0 {
            cells.push(self.cell - 1);
        }
        if column + 1 < side {
            cells.push(self.cell + 1);
        }
        if row + 1 < side {
            cells.push(self.cell + side);
        }
        cells
    }

    /// The cells that it is compared with.
    fn neighbours(&self, setting: &Setting) -> Vec<usize> {
        let mut cells = self.beside(setting);
        cells.retain(|cell| !self.peers(setting).contains(cell));
        cells
    }
}

impl Kind for Extreme {
    fn name(&self) -> &'static str {
        "min-max"
    }

    fn cells(&self) -> Vec<usize> {
        vec![self.cell]
    }

    fn announce(&self, setting: &mut Setting) {
        if self.is_minimum() {
            setting.minimums.push(self.cell);
        } else {
            setting.maximums.push(self.cell);
        }
    }

    fn has_exception(&self, setting: &Setting) -> bool {
        let peers = self.peers(setting);
        self.beside(setting).iter().any(|cell| peers.contains(cell))
    }

    fn wire(&self, wiring: &mut Wiring<'_>) {
        let shape = wiring.shape();
        let neighbours = self.neighbours(wiring.setting);
        if neighbours.is_empty() {
            return;
        }
        let [title, comparison] = if self.is_minimum() {
            ["Minimum", "less"]
        } else {
            ["Maximum", "greater"]
        };
        let names: Vec<String> = neighbours
            .iter()
            .map(|&cell| shape.cell_name(cell))
            .collect();
        let subject = format!(
            "the {} in {}",
            title.to_lowercase(),
            shape.cell_name(self.cell)
        );
        let sentence = format!("{subject} is {comparison} than {}", list(&names, "and"));
        let statement = Statement::new(title, subject, sentence);

        // The state is the marked cell's own digit, which is read first.
        let step = |&own: &u32, place, digit| {
            if place == 0 {
                return Some(digit);
            }
            (own.cmp(&digit) == self.order).then_some(own)
        };
        let cells = [vec![self.cell], neighbours].concat();
        wiring.add(&cells, Automaton::new(0, step, |_| true), statement);
    }

    fn holds(&self, solution: &Solution<'_>) -> bool {
        let own = solution.at(self.cell);
        solution.cells().all(|other| {
            let rows = solution.row(self.cell).abs_diff(solution.row(other));
            let columns = solution.column(self.cell).abs_diff(solution.column(other));
            if rows + columns != 1 {
                true
            } else if self.is_minimum() {
                own < solution.at(other) || solution.setting.minimums.contains(&other)
            } else {
                own > solution.at(other) || solution.setting.maximums.contains(&other)
            }
        })
    }

    fn mention(&self, wording: &Wording<'_>) -> Mention {
        if self.is_minimum() {
            wording.area("minimum", &[self.cell])
        } else {
            wording.area("maximum", &[self.cell])
        }
    }

    fn instruction(&self, _: &Setting) -> Instruction {
        let (name, way, comparison) = if self.is_minimum() {
            ("Minimums", "in", "less")
        } else {
            ("Maximums", "out", "greater")
        };
        let text = format!(
            "A grey cell with arrowheads that point {way} is {comparison} than the cell across \
             each arrowhead."
        );
        Instruction::new(name, &text)
    }

    fn heading(&self, _setting: &Setting) -> String {
        let heading = if self.is_minimum() {
            "Minimums"
        } else {
            "Maximums"
        };
        heading.to_owned()
    }

    /// A grey cell, with a chevron at each edge that points to the lesser digit.
    fn drawing(&self, setting: &Setting) -> Drawing {
        let side = setting.shape.side();
        let mut elements = vec![Element::Shading {
            cells: vec![self.cell],
            inset: 0.0,
            colour: Colour::GREY,
        }];
        let centre = Point::centre(side, self.cell);
        for neighbour in self.neighbours(setting) {
            let beyond = Point::centre(side, neighbour);
            let chevron = if self.is_minimum() {
                Element::arrowhead(beyond, centre.towards(beyond, 34.0), 3.0, PENCIL)
            } else {
                Element::arrowhead(centre, centre.towards(beyond, 46.0), 3.0, PENCIL)
            };
            elements.push(chevron);
        }
        Drawing::Elements(elements)
    }
}
