//! Random 4×4 puzzles, as a setter might leave them half made.

use serde_json::{Value, json};
use sudonet_grid::Grid;

/// A seeded source of small numbers.
pub(super) struct Dice(pub(super) u64);

impl Dice {
    pub(super) fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005);
        self.0 = self.0.wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }
}

pub(super) fn cell_name(cell: usize) -> String {
    format!("r{}c{}", cell / 4 + 1, cell % 4 + 1)
}

/// A 4×4 puzzle in f-puzzles' JSON. Most of its clues hold in `grid`, and some are repeated or
/// unfinished.
pub(super) fn draft(dice: &mut Dice, grid: &Grid) -> Value {
    let digits = grid.cells();
    let mut board = json!({"size": 4, "grid": vec![vec![json!({}); 4]; 4]});
    for _ in 0..2 + dice.below(10) {
        let one = dice.below(12);
        let other = if one % 4 < 3 && dice.below(2) == 0 {
            one + 1
        } else {
            one + 4
        };
        let cells = [cell_name(one), cell_name(other)];
        let slip = u8::from(dice.below(12) == 0);
        let digit = (digits[one] - 1 + slip) % 4 + 1;
        let sum = digits[one] + digits[other];
        let (key, item) = match dice.below(10) {
            0..=2 => {
                board["grid"][one / 4][one % 4] = json!({"value": digit, "given": true});
                continue;
            }
            3 => {
                board["grid"][one / 4][one % 4] =
                    json!({"givenPencilMarks": [digit, digit % 4 + 1]});
                continue;
            }
            4 | 5 => ("killercage", json!({"cells": cells, "value": sum + slip})),
            6 | 7 => {
                let gap = digits[one].abs_diff(digits[other]);
                ("difference", json!({"cells": cells, "value": gap}))
            }
            8 if sum == 5 => ("xv", json!({"cells": cells, "value": "V"})),
            _ if digit == 1 => ("minimum", json!({"cell": cells[0]})),
            _ => ("maximum", json!({"cell": cells[dice.below(2)]})),
        };
        let mut items = board[key].as_array().cloned().unwrap_or_default();
        match dice.below(10) {
            0 => items.push(item.clone()),
            1 => items.push(json!({})),
            _ => {}
        }
        items.push(item);
        board[key] = items.into();
    }
    match dice.below(8) {
        0 => board["negative"] = json!(["difference"]),
        1 => board["negative"] = json!(["xv"]),
        2 => board["diagonal+"] = json!(true),
        _ => {}
    }
    board
}
