//! An indexer: its digit says where in a house another digit goes. That digit is the number of the
//! indexer's own place in the house.
//!
//! So a 7 in a column indexer at r2c1 puts a 1 in r2c7. A row indexer looks along its column, and
//! a box indexer through its box or region, in reading order.

use crate::figure::{Colour, Drawing, Element, Instruction};
use crate::shape::HouseKind;
use crate::variant::check::Solution;
use crate::variant::kind::Kind;
use crate::variant::mention::{Mention, Wording};
use crate::variant::setting::Setting;
use crate::variant::wiring::Wiring;
use crate::{Automaton, Shape, Statement};

/// What an indexer's digit is the number of.
#[derive(Clone, Copy)]
pub(in crate::variant) enum Index {
    Row,
    Column,
    Box,
}

pub(in crate::variant) struct Indexer {
    index: Index,
    cell: usize,
}

impl Indexer {
    pub(in crate::variant) fn new(index: Index, cell: usize) -> Self {
        Self { index, cell }
    }

    /// The cells that it can point to, in reading order. Empty if it is in no region.
    fn house(&self, setting: &Setting) -> Vec<usize> {
        let shape = setting.shape;
        let [row, column, _] = shape.houses_of(self.cell);
        let mut cells = match self.index {
            Index::Row => shape.cells_of(HouseKind::Column, column),
            Index::Column => shape.cells_of(HouseKind::Row, row),
            Index::Box => setting.region_of(self.cell).unwrap_or_default().to_vec(),
        };
        cells.sort_unstable();
        cells
    }

    fn statement(&self, setting: &Setting, digit: u8) -> Statement {
        let [row, column, _] = setting.shape.houses_of(self.cell);
        let region = if setting.is_jigsaw { "region" } else { "box" };
        let title = match self.index {
            Index::Row => "Row indexer",
            Index::Column => "Column indexer",
            Index::Box => "Box indexer",
        };
        let house = match self.index {
            Index::Row => format!("column {}", column + 1),
            Index::Column => format!("row {}", row + 1),
            Index::Box => format!("its {region}"),
        };
        let cell = setting.shape.cell_name(self.cell);
        let subject = format!("the {} in {cell}", title.to_lowercase());
        let sentence = format!(
            "{subject} says where {} goes in {house}",
            Shape::symbol(digit)
        );
        Statement::new(title, subject, sentence)
    }
}

impl Kind for Indexer {
    fn name(&self) -> &'static str {
        "indexer"
    }

    fn cells(&self) -> Vec<usize> {
        vec![self.cell]
    }

    fn validate(&self, setting: &Setting) -> Result<(), String> {
        if self.house(setting).is_empty() {
            let cell = setting.shape.cell_name(self.cell);
            return Err(format!("the box indexer in {cell} is in no box or region"));
        }
        Ok(())
    }

    fn wire(&self, wiring: &mut Wiring<'_>) {
        let house = self.house(wiring.setting);
        let own_place = house.partition_point(|&cell| cell < self.cell) as u32 + 1;
        let statement = self.statement(wiring.setting, own_place as u8);

        // It reads its own cell, and then the whole house. The state is the place that it points
        // to, or 0 once that is passed.
        let step = |&target: &u32, place: usize, digit| {
            if place == 0 {
                return Some(digit);
            }
            let is_target = place as u32 == target;
            match (is_target, digit == own_place) {
                (true, true) => Some(0),
                (false, false) => Some(target),
                _ => None,
            }
        };
        let cells = [vec![self.cell], house].concat();
        wiring.add(&cells, Automaton::new(0, step, |_| true), statement);
    }

    fn holds(&self, solution: &Solution<'_>) -> bool {
        let side = solution.side();
        let row = solution.row(self.cell);
        let column = solution.column(self.cell);
        let pointer = solution.at(self.cell) as usize - 1;
        let has = |cell, digit: usize| solution.at(cell) as usize == digit;
        match self.index {
            Index::Row => has(pointer * side + column, row + 1),
            Index::Column => has(row * side + pointer, column + 1),
            Index::Box => solution.setting.regions.iter().any(|region| {
                let cells_before = |cell| region.iter().filter(|&&other| other < cell).count();
                let is_right = |&cell: &usize| {
                    cells_before(cell) == pointer && has(cell, cells_before(self.cell) + 1)
                };
                region.contains(&self.cell) && region.iter().any(is_right)
            }),
        }
    }

    fn mention(&self, wording: &Wording<'_>) -> Mention {
        let noun = match self.index {
            Index::Row => "row indexer",
            Index::Column => "column indexer",
            Index::Box => "box indexer",
        };
        wording.area(noun, &[self.cell])
    }

    fn instruction(&self, _: &Setting) -> Instruction {
        let (name, text) = match self.index {
            Index::Row => (
                "Row indexers",
                "A shaded cell's digit says which row of its column holds the number of the \
                 cell's own row. So a 4 in row 1 puts a 1 in row 4 of that column.",
            ),
            Index::Column => (
                "Column indexers",
                "A shaded cell's digit says which column of its row holds the number of the \
                 cell's own column. So a 4 in column 1 puts a 1 in column 4 of that row.",
            ),
            Index::Box => (
                "Box indexers",
                "Number the cells of an outlined area in reading order. A shaded cell's digit \
                 says which of them holds the shaded cell's own number. So a 4 in the first cell \
                 puts a 1 in the fourth.",
            ),
        };
        Instruction::new(name, text).told_by_colour()
    }

    fn heading(&self, _setting: &Setting) -> String {
        let heading = match self.index {
            Index::Row => "Row indexers, which say what row holds their own row's number",
            Index::Column => {
                "Column indexers, which say what column holds their own column's number"
            }
            Index::Box => {
                "Box indexers, which say what place in the box holds their own place's number"
            }
        };
        heading.to_owned()
    }

    fn drawing(&self, _setting: &Setting) -> Drawing {
        let hue = match self.index {
            Index::Row => 0x2f9be0,
            Index::Column => 0xe0403c,
            Index::Box => 0x35b54a,
        };
        Drawing::Elements(vec![Element::Shading {
            cells: vec![self.cell],
            inset: 0.0,
            colour: Colour::tint(hue),
        }])
    }

    fn needs_words(&self, _shape: Shape) -> bool {
        true
    }
}
