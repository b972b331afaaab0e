//! The clues outside a grid, as text around its frame.

use sudonet_grid::figure::Figure;

/// The room that a figure's outside clues take in a terminal.
///
/// It suits a frame with a wall of one character before each cell and after the last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TextMargin {
    /// The lines above the frame.
    pub top: usize,
    /// The columns after it.
    pub right: usize,
    /// The lines below it.
    pub bottom: usize,
    /// The columns before it.
    pub left: usize,
    /// How wide a cell must be, so that the clues above and below it stay clear of the next.
    pub cell_width: usize,
}

/// Some clues, and where they start. The margin's top left corner is the origin.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MarginText {
    /// The column.
    pub x: usize,
    /// The line.
    pub y: usize,
    /// The clues.
    pub text: String,
}

impl TextMargin {
    /// The least that holds all of a figure's outside clues.
    pub fn of(figure: &Figure) -> Self {
        let beyond = figure.side() + 1;
        let mut margin = Self::default();
        for row in 0..=beyond {
            margin.left = margin.left.max(width(&before(figure, row)));
            margin.right = margin.right.max(width(&after(figure, row)));
        }
        for column in 1..beyond {
            let above = figure.outside(0, column);
            let below = figure.outside(beyond, column);
            margin.top = margin.top.max(above.len());
            margin.bottom = margin.bottom.max(below.len());
            for clue in above.iter().chain(&below) {
                margin.cell_width = margin.cell_width.max(width(clue));
            }
        }
        // A clue at a corner stands at the side, but needs a line beyond the frame too.
        for column in [0, beyond] {
            margin.top = margin.top.max(figure.outside(0, column).len().min(1));
            margin.bottom = margin
                .bottom
                .max(figure.outside(beyond, column).len().min(1));
        }
        margin
    }

    /// Places the clues around a frame of `height` lines, whose cells are `cell_width` wide.
    /// `line_of` gives the frame's line through the middle of a row. Both count from 0.
    pub fn place(
        self,
        figure: &Figure,
        cell_width: usize,
        height: usize,
        line_of: impl Fn(usize) -> usize,
    ) -> Vec<MarginText> {
        let beyond = figure.side() + 1;
        let start_of = |column: usize| self.left + 1 + (column - 1) * (cell_width + 1);
        let mut placed = Vec::new();
        for row in 0..=beyond {
            let y = match row {
                0 => self.top.saturating_sub(1),
                _ if row == beyond => self.top + height,
                _ => self.top + line_of(row - 1),
            };
            let text = before(figure, row);
            let x = self.left - width(&text);
            placed.push(MarginText { x, y, text });
            let text = after(figure, row);
            let x = start_of(beyond);
            placed.push(MarginText { x, y, text });
        }
        for column in 1..beyond {
            let centred =
                |text: &str| start_of(column) + cell_width.saturating_sub(width(text)) / 2;
            for (depth, text) in figure.outside(0, column).into_iter().enumerate() {
                let x = centred(&text);
                let y = self.top - 1 - depth;
                placed.push(MarginText { x, y, text });
            }
            for (depth, text) in figure.outside(beyond, column).into_iter().enumerate() {
                let x = centred(&text);
                let y = self.top + height + depth;
                placed.push(MarginText { x, y, text });
            }
        }
        placed.retain(|clues| !clues.text.is_empty());
        placed
    }
}

/// The clues to the left of a row, each with a space after it.
fn before(figure: &Figure, row: usize) -> String {
    let clues = figure.outside(row, 0);
    clues.into_iter().rev().map(|clue| clue + " ").collect()
}

/// The clues to the right of a row, each with a space before it.
fn after(figure: &Figure, row: usize) -> String {
    let mut text = String::new();
    for clue in figure.outside(row, figure.side() + 1) {
        text.push(' ');
        text += &clue;
    }
    text
}

fn width(text: &str) -> usize {
    text.chars().count()
}
